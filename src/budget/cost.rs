//! The unit of all estimates.

/// An estimate of what some work will take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// Time on one core.
    pub nanoseconds: f64,
    /// Memory that is held until the reply has been written.
    pub bytes: f64,
    /// Memory that is needed only for a while, so that only the largest such need counts.
    pub scratch: f64,
    /// Numbers that it puts in the reply.
    pub numbers: f64,
}

impl Cost {
    pub fn time(nanoseconds: f64) -> Self {
        Self { nanoseconds, ..Self::default() }
    }

    pub fn memory(bytes: f64) -> Self {
        Self { bytes, ..Self::default() }
    }

    pub fn scratch(bytes: f64) -> Self {
        Self { scratch: bytes, ..Self::default() }
    }

    /// The most memory that it holds at once.
    pub fn peak_bytes(self) -> f64 {
        self.bytes + self.scratch
    }

    /// Keeping and printing `count` numbers.
    pub fn reply(count: f64) -> Self {
        Self { nanoseconds: 25.0 * count, bytes: 8.0 * count, numbers: count, scratch: 0.0 }
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nanoseconds: self.nanoseconds + other.nanoseconds,
            bytes: self.bytes + other.bytes,
            numbers: self.numbers + other.numbers,
            scratch: self.scratch.max(other.scratch),
        }
    }
}

impl std::ops::Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self {
            nanoseconds: self.nanoseconds * times,
            bytes: self.bytes * times,
            numbers: self.numbers * times,
            scratch: if times > 0.0 { self.scratch } else { 0.0 },
        }
    }
}

impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), |total, cost| total + cost)
    }
}
