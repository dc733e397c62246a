//! How near an answer must be, decided in decimal.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::Result;
use crate::number::{Number, ROUNDING, Scalar};
use crate::request::invalid;
use crate::request::schema::{choice, described, reference};

const MOST_DIGITS: u32 = 15;
/// Past this, a key that is not exact has only rounding to show.
const MOST_ADDED_DIGITS: u32 = 12;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tolerance {
    Significant(u32),
    Decimals(u32),
    Relative(Number),
    Absolute(Number),
}

described!(Tolerance as "Tolerance", {
    "description": "How near each number must be. Ends are included.",
    "anyOf": [
        choice("significant", "Half a unit of this significant figure of the key.", json!({ "type": "integer", "minimum": 1, "maximum": MOST_DIGITS })),
        choice("decimals", "Half a unit of this decimal place.", json!({ "type": "integer", "minimum": 0, "maximum": MOST_DIGITS })),
        choice("relative", "This share of the key.", json!({ "anyOf": [reference::<Number>()] })),
        choice("absolute", "This distance from the key.", json!({ "anyOf": [reference::<Number>()] }))
    ],
    "examples": [{ "significant": 3 }, { "decimals": 4 }]
}, Number);

/// `digit` · 10^`exponent`.
pub fn decimal(digit: u8, exponent: i32) -> Number {
    let digit = f64::from(digit);
    let power = Scalar::powi(10.0, exponent.abs());
    Number::typed(match exponent {
        // Powers of ten up to here are doubles, so one operation gives the decimal's own double.
        -22..0 => digit / power,
        0..=22 => digit * power,
        _ => format!("{digit}e{exponent}").parse().unwrap_or(f64::NAN),
    })
}

/// The exponent of the first digit of a number that is not zero.
pub fn decade(number: &Number) -> i32 {
    let size = number.clone().abs();
    let guess = libm::log10(number.value().abs()).floor() as i32;
    let reaches = |exponent| {
        let power = decimal(1, exponent);
        power.value().is_finite() && size.side_of(&power).is_ge()
    };
    guess - 1 + i32::from(reaches(guess)) + i32::from(reaches(guess + 1))
}

impl Tolerance {
    pub const DEFAULT: Self = Self::Significant(3);

    pub fn check(&self) -> Result<()> {
        match self {
            Self::Significant(0) | Self::Significant(16..) => {
                Err(invalid("significant", format!("This must be from 1 to {MOST_DIGITS}.")))
            }
            Self::Decimals(16..) => Err(invalid("decimals", format!("This must be from 0 to {MOST_DIGITS}."))),
            Self::Relative(share) if !(0.0..1.0).contains(&share.value()) => {
                Err(invalid("relative", "This must be at least 0 and below 1. For one percent, give 0.01."))
            }
            Self::Absolute(reach) if reach.value() < 0.0 => Err(invalid("absolute", "This must be 0 or more.")),
            _ => Ok(()),
        }
    }

    pub fn around(&self, key: Number) -> Band {
        let reach = match self {
            Self::Decimals(places) => decimal(5, -1 - *places as i32),
            Self::Absolute(reach) => reach.clone(),
            _ if !key.value().is_normal() => Number::typed(ROUNDING),
            Self::Significant(digits) => decimal(5, decade(&key) - *digits as i32),
            Self::Relative(share) => share.clone() * key.clone().abs(),
        };
        Band { centre: key, reach }
    }

    pub fn around_each(&self, key: impl IntoIterator<Item = Number>) -> Bands {
        Bands(key.into_iter().map(|entry| self.around(entry)).collect())
    }

    /// The default, with as many more digits as it takes to refuse each of `idle` that is not the key itself.
    pub fn refusing(key: &[Number], idle: &[&[Number]]) -> Self {
        let accepts = |digits, other: &[Number]| Self::Significant(digits).around_each(key.to_vec()).accept(other);
        let digits = |other: &&[Number]| (3..=MOST_ADDED_DIGITS).find(|&digits| !accepts(digits, other));
        Self::Significant(idle.iter().filter_map(digits).max().unwrap_or(3))
    }

    /// `value` as a student would round it to this tolerance's places, halves away from zero.
    pub fn round(&self, value: f64) -> f64 {
        let places = match self {
            Self::Decimals(places) => *places as i32,
            Self::Significant(digits) if value.is_normal() => *digits as i32 - 1 - decade(&Number::inexact(value)),
            _ => return value,
        };
        let scale = Scalar::powi(10.0, places);
        // The nudge lifts a half that doubles hold as 0.4999….
        Some((value * scale * (1.0 + 1e-14)).round() / scale).filter(|rounded| rounded.is_finite()).unwrap_or(value)
    }
}

/// The numbers that count as one key.
#[derive(Clone, Debug)]
pub struct Band {
    pub centre: Number,
    pub reach: Number,
}

impl Band {
    pub fn accepts(&self, answer: &Number) -> bool {
        let centre = self.centre.value();
        let reach = self.reach.value();
        let excess = (answer.value() - centre).abs() - reach;
        let doubt = ROUNDING * centre.abs().max(reach);
        if excess.abs() <= doubt && self.centre.is_exact() && answer.is_exact() && self.reach.is_exact() {
            return (answer.clone() - self.centre.clone()).abs() <= self.reach;
        }
        excess <= doubt
    }

    /// Whether `answer` is the key rounded to fewer places.
    pub fn rounds_to(&self, answer: &Number) -> bool {
        if !(answer.value().is_normal() && self.centre.value().is_normal()) {
            return false;
        }
        let printed = format!("{:e}", answer.value().abs());
        let digits = printed.bytes().take_while(|byte| *byte != b'e').filter(u8::is_ascii_digit).count() as i32;
        // A last digit above the key's first would make 1 a rounding of 0.6, and 10 of 6.
        let last_place = (decade(answer) + 1 - digits).min(decade(&self.centre).max(-1));
        Self { centre: self.centre.clone(), reach: decimal(5, last_place - 1) }.accepts(answer)
    }
}

/// A band for each entry of a vector.
#[derive(Clone, Debug)]
pub struct Bands(pub Vec<Band>);

impl Bands {
    pub fn accept(&self, answer: &[Number]) -> bool {
        self.each(answer, Band::accepts)
    }

    pub fn each(&self, answer: &[Number], holds: impl Fn(&Band, &Number) -> bool) -> bool {
        self.0.len() == answer.len() && self.0.iter().zip(answer).all(|(band, entry)| holds(band, entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepted<const N: usize>(tolerance: Tolerance, key: f64, answers: [f64; N]) -> [bool; N] {
        answers.map(|answer| tolerance.around(Number::typed(key)).accepts(&Number::typed(answer)))
    }

    #[test]
    fn ends_are_included_and_decided_in_decimal() {
        let ends = accepted(Tolerance::Decimals(4), 0.77175, [0.7717, 0.7718, 0.7718000000000002, 0.7716]);
        assert_eq!(ends, [true, true, false, false]);
        let ends = accepted(Tolerance::Relative(Number::typed(0.1)), -0.3, [-0.33, -0.27, -0.33000000000000007]);
        assert_eq!(ends, [true, true, false]);
    }

    #[test]
    fn significant_figures_count_from_the_keys_first_digit() {
        assert_eq!(accepted(Tolerance::DEFAULT, 0.001, [0.001005, 0.000995, 0.001006]), [true, true, false]);
        assert_eq!(accepted(Tolerance::DEFAULT, 999.9999999999999, [1000.0, 1001.0]), [true, false]);
        assert_eq!(accepted(Tolerance::DEFAULT, 1.5e308, [1.504e308, 1.51e308]), [true, false]);
        assert_eq!(decade(&Number::inexact(0.09999999999999999)), -1);
    }
}
