//! A run between two updates, as plain numbers. From one, the run goes on bit for bit.

use super::run::Overflow;

/// Where the noise has got to.
#[derive(Clone, Debug, Default)]
pub struct DrawsSoFar {
    /// The generator's place in its stream.
    pub position: u64,
    /// The table's rows as shuffled so far, and how many of them this epoch has used.
    pub order: Vec<u32>,
    pub used: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub step: usize,
    pub point: Vec<f64>,
    pub previous: Vec<f64>,
    /// The run's own rate, which the guard may have halved, and that of its latest update.
    pub rate: f64,
    pub step_rate: f64,
    pub halvings: usize,
    /// What the rule keeps for the whole run, and for each parameter.
    pub counters: Vec<f64>,
    pub memory: Vec<f64>,
    pub draws: DrawsSoFar,
    pub overflow: Overflow,
}
