//! Rounding, and numbers for sentences.

use std::fmt;

use super::{Number, ROUNDING, Scalar};

/// A number to four significant figures.
pub fn brief(value: f64) -> impl fmt::Display {
    figures(value, 4)
}

/// A number to `count` significant figures, with no trailing zeros, and an exponent only where it is far from 1.
pub fn figures(value: f64, count: usize) -> impl fmt::Display {
    Figures(round_to(value, count))
}

/// A positive limit to four figures, never rounded up: whatever is below the printed number is below the limit.
pub fn limit(value: f64) -> impl fmt::Display {
    Figures(round_down(&Number::inexact(value * (1.0 + 4.0 * ROUNDING)), 4))
}

struct Figures(f64);

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || (1e-4..1e6).contains(&self.0.abs()) {
            let mut buffer = zmij::Buffer::new();
            let digits = buffer.format_finite(self.0 + 0.0);
            out.pad(digits.strip_suffix(".0").unwrap_or(digits))
        } else if self.0.is_infinite() {
            out.pad(if self.0 > 0.0 { "infinity" } else { "-infinity" })
        } else {
            out.pad(&format!("{:e}", self.0))
        }
    }
}

/// The nearest decimal with `count` significant figures.
pub fn round_to(value: f64, count: usize) -> f64 {
    if value == 0.0 || !value.is_finite() {
        return value;
    }
    let places = count as i32 - 1 - libm::log10(value.abs()).floor() as i32;
    if count <= 15 && (0..=22).contains(&places) {
        // Both sides of the division are exact doubles, so it gives the decimal's own double.
        let scale = Scalar::powi(10.0, places);
        return (value * scale).round() / scale;
    }
    let rounded = format!("{value:.*e}", count.saturating_sub(1)).parse().ok();
    rounded.filter(|rounded: &f64| rounded.is_finite()).unwrap_or(value)
}

/// The largest decimal with `count` significant figures that is strictly below the positive `fence`.
pub fn round_down(fence: &Number, count: usize) -> f64 {
    let nearest = round_to(fence.value(), count);
    if Number::typed(nearest).side_of(fence).is_lt() || !nearest.is_normal() {
        return nearest;
    }
    // Just below a power of ten, the last place is ten times finer.
    let exponent = libm::log10(nearest * (1.0 - 1e-13)).floor();
    round_to(nearest - libm::pow(10.0, exponent + 1.0 - count as f64), count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_few_figures() {
        let printed = [0.038022259, -2.0, 7.76798e-11, 1234567.0, 0.0, 99999.9].map(|x| brief(x).to_string());
        assert_eq!(printed, ["0.03802", "-2", "7.768e-11", "1.235e6", "0", "100000"]);
    }

    #[test]
    fn a_printed_limit_is_never_too_high() {
        assert_eq!(
            [2.0 / 3.0, 0.1, 0.999_999_999_999_999_8, 7.76798e-11].map(|x| limit(x).to_string()),
            ["0.6666", "0.1", "1", "7.767e-11"]
        );
    }

    #[test]
    fn infinity_is_a_word() {
        assert_eq!(brief(f64::NEG_INFINITY).to_string(), "-infinity");
    }

    #[test]
    fn rounding_down_stays_strictly_inside() {
        let below = |fence, count| round_down(&Number::typed(fence), count);
        assert_eq!([below(1.0, 2), below(0.1, 2), below(0.25, 2), below(0.0389, 2)], [0.99, 0.099, 0.24, 0.038]);
        assert_eq!([below(0.996, 2), below(2e-300, 1), below(1e30, 3)], [0.99, 1e-300, 9.99e29]);
    }
}
