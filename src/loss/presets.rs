//! Well-known losses that go by a name.

use serde::Serialize;
use utoipa::ToSchema;

/// A loss that can be asked for by name.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct Preset {
    /// What to send as `loss`.
    pub name: &'static str,
    /// The loss itself.
    pub formula: &'static str,
    /// Where a run begins, unless the request says otherwise.
    #[schema(value_type = Vec<f64>)]
    pub start: &'static [f64],
    /// A rate that shows gradient descent at work on it.
    pub learning_rate: f64,
    /// What it is known for.
    pub description: &'static str,
}

pub const PRESETS: [Preset; 5] = [
    Preset {
        name: "rosenbrock",
        formula: "(1 - x)^2 + 100(y - x^2)^2",
        start: &[-1.2, 1.0],
        learning_rate: 0.001,
        description: "A narrow, curved valley with its minimum at (1, 1).",
    },
    Preset {
        name: "himmelblau",
        formula: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
        start: &[0.0, 0.0],
        learning_rate: 0.01,
        description: "Four equal minima, one at (3, 2); the start and the rate choose among them.",
    },
    Preset {
        name: "beale",
        formula: "(1.5 - x + x y)^2 + (2.25 - x + x y^2)^2 + (2.625 - x + x y^3)^2",
        start: &[1.0, 1.0],
        learning_rate: 0.02,
        description: "A flat floor between steep walls, with its minimum at (3, 0.5).",
    },
    Preset {
        name: "double_well",
        formula: "(x^2 - 1)^2",
        start: &[1.2],
        learning_rate: 0.1,
        description: "Minima at -1 and 1. Past a rate of 0.25 it cycles, then turns chaotic.",
    },
    Preset {
        name: "saddle",
        formula: "x^2 - y^2",
        start: &[1.0, 0.01],
        learning_rate: 0.1,
        description: "Falls towards (0, 0) along x and away from it along y, for ever.",
    },
];
