//! Small data sets that need no file. Their points never change, and more rows only add to them.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Dataset;
use crate::number::Random;

/// `sine` has the feature `x` and a number to predict. The others have `x1`, `x2` and the labels 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Dataset)]
pub enum BuiltIn {
    Xor,
    Circle,
    Moons,
    Spiral,
    Sine,
}

impl BuiltIn {
    /// One row's features and target. Odd rows have the label 1.
    fn row(self, is_odd: bool, random: &mut Random) -> [f64; 3] {
        let (label, side) = (f64::from(is_odd), if is_odd { -1.0 } else { 1.0 });
        let (u, v, jitter) = (random.uniform(), random.uniform(), [random.normal(), random.normal()]);
        let polar = |radius: f64, angle: f64| [radius * libm::cos(angle), radius * libm::sin(angle)];
        let ([x, y], noise) = match self {
            Self::Xor => {
                let x = (2.0 * u - 1.0) * 1.9 + 0.1_f64.copysign(u - 0.5);
                ([x, side * (0.1 + 1.9 * v).copysign(x)], 0.0)
            }
            Self::Circle => (polar(if is_odd { u.sqrt() * 0.9 } else { 1.4 + 0.6 * u }, 2.0 * PI * v), 0.05),
            Self::Moons => {
                let [x, y] = polar(1.0, PI * u);
                ([1.3 * side * (x - 0.5), 1.3 * side * (y - 0.25)], 0.12)
            }
            Self::Spiral => (polar(side * (0.2 + 1.8 * u), 3.0 * PI * u), 0.04),
            Self::Sine => return [PI * (2.0 * u - 1.0), 0.0, libm::sin(PI * (2.0 * u - 1.0)) + 0.1 * jitter[0]],
        };
        [x + noise * jitter[0], y + noise * jitter[1], label]
    }

    pub fn dataset(self, rows: usize) -> Dataset {
        let (mut random, mut columns) = (Random::new(self as u64), [Vec::new(), Vec::new(), Vec::new()]);
        for row in 0..rows {
            let cells = self.row(row % 2 == 1, &mut random);
            columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push((cell * 1e4).round() / 1e4));
        }
        let [x1, x2, target] = columns;
        let words = |words: &[&str]| words.iter().map(ToString::to_string).collect();
        let (names, features, labels) = match self {
            Self::Sine => ((words(&["x"]), "y".into()), vec![x1], Vec::new()),
            _ => ((words(&["x1", "x2"]), "label".into()), vec![x1, x2], words(&["0", "1"])),
        };
        Dataset { header: Some(names), features, target, labels, ..Dataset::default() }
    }
}
