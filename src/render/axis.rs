//! A scale and its ticks, for any range that doubles can hold.

use crate::number::{figures, range, round_to};
use crate::request::Scale;

/// The share of a logarithmic axis that lies between its zero, if it has one, and its lowest positive value.
const ZERO_GAP: f64 = 0.11;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Linear,
    /// A loss that reaches exactly zero is shown there, below a break.
    Log {
        has_zero: bool,
    },
    /// Linear within 10^`unit` of zero and logarithmic beyond, for what grows while it changes sign.
    Signed {
        unit: i32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    kind: Kind,
    /// The ends, after [`Kind::stretch`]. They differ, and either may be the greater.
    from: f64,
    to: f64,
}

pub struct Tick {
    pub value: f64,
    /// Such as `0.25`, `1e-300` or `2.5e11`.
    pub label: String,
}

impl Kind {
    fn stretch(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log { .. } => libm::log10(value),
            Self::Signed { unit } => {
                let decades = libm::log10(value.abs()) - f64::from(unit);
                (if decades > 0.0 { 1.0 + decades } else { libm::exp10(decades) }).copysign(value)
            }
        }
    }
}

/// The double that `1e{exponent}` reads as.
fn power(exponent: i32) -> f64 {
    format!("1e{exponent}").parse().unwrap_or(f64::NAN)
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let unit = power(libm::log10(rough).floor() as i32);
    [1.0, 2.0, 5.0].map(|digit| digit * unit).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * unit)
}

/// The lowest and the highest finite value, if there is one.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    Some(range(values.into_iter().filter(|value| value.is_finite()))).filter(|(low, high)| low <= high)
}

impl Axis {
    /// From one finite value to another. Ends that doubles can hardly tell apart are moved apart.
    pub fn linear(from: f64, to: f64) -> Self {
        let size = from.abs().max(to.abs());
        if (to - from).abs() > (1e-13 * size).max(1e-320) {
            return Self { kind: Kind::Linear, from, to };
        }
        let reach = if size < 1e-320 { 1.0 } else { size / 2.0 };
        Self { kind: Kind::Linear, from: (from - reach).max(f64::MIN), to: (to + reach).min(f64::MAX) }
    }

    /// From one positive value to another.
    pub fn log(from: f64, to: f64) -> Self {
        let (from, to) = (libm::log10(from), libm::log10(to));
        let reach = if (to - from).abs() < 1e-12 { 0.5 } else { 0.0 };
        Self { kind: Kind::Log { has_zero: false }, from: from - reach, to: to + reach }
    }

    pub fn scaled(scale: Scale, from: f64, to: f64) -> Self {
        if scale == Scale::Log { Self::log(from, to) } else { Self::linear(from, to) }
    }

    /// Linear up to about `core` from zero, and logarithmic beyond.
    pub fn signed(low: f64, high: f64, core: f64) -> Self {
        let kind = Kind::Signed { unit: (libm::log10(core).floor() as i32).clamp(-320, 300) };
        let Self { from, to, .. } = Self::linear(kind.stretch(low), kind.stretch(high));
        Self { kind, from, to }
    }

    /// For losses: logarithmic if `scale` says so, or if a linear axis would squash most of them together.
    pub fn for_losses(losses: impl Iterator<Item = f64> + Clone, scale: Option<Scale>) -> Self {
        let Some((low, high)) = extent(losses.clone()) else { return Self::linear(0.0, 1.0) };
        let sizes = extent(losses.clone().map(f64::abs).filter(|size| *size > 0.0));
        let Some((least, most)) = sizes else { return Self::linear(0.0, 1.0) };
        let is_squashed = || {
            let finite = losses.clone().filter(|loss| loss.is_finite());
            let small = finite.clone().filter(|loss| loss.abs() < 0.02 * most).count();
            most > 100.0 * least && 2 * small > finite.count()
        };
        if !scale.map_or_else(is_squashed, |scale| scale == Scale::Log) {
            let starts_at_zero = low > 0.0 && low < 0.9 * high;
            return Self::linear(if starts_at_zero { 0.0 } else { low }, high);
        }
        if low < 0.0 {
            return Self::signed(low, high, least);
        }
        Self { kind: Kind::Log { has_zero: low == 0.0 }, ..Self::log(least, most) }
    }

    /// With this share of its length added at each end.
    #[must_use]
    pub fn padded(self, share: f64) -> Self {
        let margin = share * self.to - share * self.from;
        let finite = |end: f64| end.clamp(f64::MIN, f64::MAX);
        Self { from: finite(self.from - margin), to: finite(self.to + margin), ..self }
    }

    pub fn is_linear(&self) -> bool {
        self.kind == Kind::Linear
    }

    /// Where a break is to be marked.
    pub fn break_share(&self) -> Option<f64> {
        (self.kind == Kind::Log { has_zero: true }).then_some(0.85 * ZERO_GAP)
    }

    /// `name`, and the kind of scale unless it is linear.
    pub fn title(&self, name: &str) -> String {
        match self.kind {
            Kind::Linear => name.into(),
            Kind::Log { .. } => format!("{name} (log scale)"),
            Kind::Signed { .. } => format!("{name} (signed log scale)"),
        }
    }

    /// The ends of a linear axis.
    pub fn ends(&self) -> (f64, f64) {
        (self.from, self.to)
    }

    /// How far along a value lies: 0 at the first end and 1 at the last. Not finite if it has no place.
    #[inline]
    pub fn share(&self, value: f64) -> f64 {
        // Quarters keep the differences of huge ends finite.
        let shrink = if self.from.abs().max(self.to.abs()) > 1.0 { 0.25 } else { 1.0 };
        let share = (shrink * self.kind.stretch(value) - shrink * self.from) / (shrink * self.to - shrink * self.from);
        match self.kind {
            Kind::Log { has_zero: true } if value == 0.0 => 0.4 * ZERO_GAP,
            Kind::Log { has_zero: true } => ZERO_GAP + (1.0 - ZERO_GAP) * share,
            _ if value.is_finite() && share.is_infinite() && self.is_linear() => 1e300_f64.copysign(share),
            _ => share,
        }
    }

    /// At most about `most` round values on the axis, ascending.
    pub fn ticks(&self, most: usize) -> Vec<Tick> {
        let (low, high, most) = (self.from.min(self.to), self.from.max(self.to), most.max(2) as f64);
        let mut ticks = match self.kind {
            Kind::Linear => even_ticks(low, high, most),
            Kind::Log { has_zero } => {
                has_zero.then(zero).into_iter().chain(logarithmic_ticks(low, high, most)).collect()
            }
            Kind::Signed { unit } => {
                let stride = round_step(((high - low) / most).max(1.0)) as i32;
                let exponents = (unit..=308).filter(|exponent| exponent % stride == 0 && exponent - unit + 1 >= stride);
                let sizes: Vec<f64> = exponents.take(most as usize + 2).map(power).collect();
                let values = sizes.iter().rev().map(|size| -size).chain([0.0]).chain(sizes.iter().copied());
                values.map(decade_tick).collect()
            }
        };
        ticks.retain(|tick| tick.value.is_finite() && (-1e-9..=1.0 + 1e-9).contains(&self.share(tick.value)));
        ticks
    }
}

fn zero() -> Tick {
    Tick { value: 0.0, label: "0".into() }
}

fn decade_tick(value: f64) -> Tick {
    let is_plain = value == 0.0 || (0.5..50.0).contains(&value.abs());
    Tick { value, label: if is_plain { figures(value, 1).to_string() } else { format!("{value:.0e}") } }
}

fn even_ticks(low: f64, high: f64, most: f64) -> Vec<Tick> {
    let step = round_step((high / most - low / most).max(1e-322));
    let first = (low / step - 1e-9).ceil();
    let digits = (libm::log10(low.abs().max(high.abs()) / step).max(0.0) as usize + 2).min(15);
    // All ticks of an axis are written in the same way.
    let is_plain = step >= 1e-4 && low.abs().max(high.abs()) < 2e7;
    let tick = |place: usize| {
        let value = round_to((first + place as f64) * step, digits) + 0.0;
        Tick {
            value,
            label: if is_plain || value == 0.0 || (0.01..1e6).contains(&value.abs()) {
                value.to_string()
            } else {
                format!("{value:e}")
            },
        }
    };
    (0..most as usize + 2).map(tick).collect()
}

/// The ends are logarithms.
fn logarithmic_ticks(low: f64, high: f64, most: f64) -> Vec<Tick> {
    if high - low < 0.8 {
        return even_ticks(libm::exp10(low), libm::exp10(high).min(f64::MAX), most);
    }
    let digits: &[f64] = match most / (high - low) {
        3.0.. if high - low < 2.0 => &[1.0, 2.0, 5.0],
        _ if high - low < 2.0 => &[1.0, 3.0],
        _ => &[1.0],
    };
    let stride = if digits.len() > 1 { 1 } else { round_step(((high - low) / most).max(1.0)) as i32 };
    let exponents = (low.floor() as i32..=high.ceil() as i32).filter(|exponent| exponent % stride == 0);
    let values = exponents.flat_map(|exponent| digits.iter().map(move |digit| digit * power(exponent)));
    let is_plain = low > -4.7 && high < 5.0;
    let tick = |value| if is_plain { Tick { value, label: figures(value, 1).to_string() } } else { decade_tick(value) };
    values.filter(|value| *value > 0.0).map(tick).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> Vec<String> {
        axis.ticks(6).into_iter().map(|tick| tick.label).collect()
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels(Axis::linear(-0.31, 0.3)), ["-0.2", "0", "0.2"]);
        assert_eq!(labels(Axis::linear(0.0, 2.1e-300)), ["0", "5e-301", "1e-300", "1.5e-300", "2e-300"]);
        assert_eq!(labels(Axis::linear(f64::MIN, f64::MAX)), ["-1e308", "0", "1e308"]);
        assert_eq!(labels(Axis::log(1e-300, 1e300)), ["1e-300", "1e-200", "1e-100", "1", "1e100", "1e200", "1e300"]);
        assert_eq!(labels(Axis::log(0.001, 1.0)), ["0.001", "0.01", "0.1", "1"]);
        assert_eq!(labels(Axis::signed(-1e12, 1e11, 1.0)), ["-1e10", "-1e5", "0", "1e5", "1e10"]);
    }

    #[test]
    fn close_ends_get_distinct_labels() {
        assert_eq!(labels(Axis::linear(2015.0001, 2015.0002))[..2], ["2015.0001", "2015.00012"]);
        assert_eq!(Axis::linear(5.0, 5.0).share(5.0), 0.5);
    }

    #[test]
    fn losses_go_logarithmic_only_where_it_helps() {
        let axis = |losses: &[f64]| Axis::for_losses(losses.iter().copied(), None);
        assert!(axis(&[1.0, 0.9, 0.8]).is_linear());
        assert!(axis(&[1.0, 0.0, 0.0]).is_linear());
        let reaching_zero = axis(&[1.0, 1e-9, 1e-30, 0.0]);
        assert!(0.0 < reaching_zero.share(0.0) && reaching_zero.share(0.0) < reaching_zero.share(1e-30));
    }
}
