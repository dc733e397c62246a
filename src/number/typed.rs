//! A number as it was typed: its double and, while it has one, its fraction.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{ROUNDING, Scalar};

pub type Fraction = dashu_ratio::RBig;

/// A fraction with more bits than this above or below its bar is dropped, which bounds the cost of arithmetic.
const MOST_BITS: usize = 2400;

/// Whole numbers up to here are doubles, and their arithmetic needs no fraction.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;

/// A real number that stays exact through arithmetic, and falls back to its double at a root,
/// a transcendental function, a division by zero or a fraction of too many digits.
///
/// ```
/// use stepsize::{Number, Scalar};
///
/// let rate = Number::typed(2.0) / Number::typed(49.0);
/// assert_ne!(rate.value() * 49.0, 2.0);
/// assert_eq!(rate * Number::typed(49.0), Number::typed(2.0));
/// ```
#[derive(Clone, Debug)]
pub struct Number {
    value: f64,
    exactly: Exactly,
}

#[derive(Clone, Debug)]
enum Exactly {
    Unknown,
    /// The shortest decimal that reads back as the double; made into a fraction only on demand.
    AsPrinted,
    Is(Fraction),
}

impl Number {
    /// Reads digits such as `12.5`, `.5` or `-1e-3`, keeping every one of them.
    pub fn from_digits(text: &str) -> Option<Self> {
        let value: f64 = text.parse().ok().filter(|value: &f64| value.is_finite())?;
        Some(decimal_fraction(text).map_or(Self::inexact(value), Self::from))
    }

    /// Whether it still knows its fraction.
    pub fn is_exact(&self) -> bool {
        !matches!(self.exactly, Exactly::Unknown)
    }

    /// The fraction, in lowest terms.
    pub fn fraction(&self) -> Option<Cow<'_, Fraction>> {
        match &self.exactly {
            Exactly::Unknown => None,
            Exactly::AsPrinted if self.is_small_whole() => Some(Cow::Owned((self.value as i64).into())),
            Exactly::AsPrinted => short_decimal(self.value)
                .or_else(|| decimal_fraction(zmij::Buffer::new().format_finite(self.value)))
                .map(Cow::Owned),
            Exactly::Is(fraction) => Some(Cow::Borrowed(fraction)),
        }
    }

    /// How many times as long arithmetic on it takes as on a short fraction.
    pub fn weight(&self) -> usize {
        let bits = match &self.exactly {
            Exactly::Is(fraction) => fraction.numerator().bit_len() + fraction.denominator().bit_len(),
            Exactly::AsPrinted if self.value != 0.0 => libm::ilogb(self.value).unsigned_abs() as usize,
            _ => 0,
        };
        1 + bits / 64
    }

    /// The number as an `i32`, if it is exactly one.
    pub fn whole(&self) -> Option<i32> {
        (self.is_small_whole() && self.value.abs() < f64::from(i32::MAX)).then_some(self.value as i32)
    }

    /// Which side of `fence` the number is on: by fractions, or else with rounding counted as on it.
    pub fn side_of(&self, fence: &Self) -> Ordering {
        let is_near = (self.value - fence.value).abs() <= ROUNDING * fence.value.abs();
        if is_near && !(self.is_exact() && fence.is_exact()) {
            return Ordering::Equal;
        }
        self.partial_cmp(fence).unwrap_or(Ordering::Greater)
    }

    fn is_small_whole(&self) -> bool {
        matches!(self.exactly, Exactly::AsPrinted) && is_small_whole(self.value)
    }

    fn combine(&self, other: &Self, rounded: f64, exact: fn(&Fraction, &Fraction) -> Fraction) -> Self {
        if !(self.is_exact() && other.is_exact()) {
            return Self::inexact(rounded);
        }
        match (self.fraction(), other.fraction()) {
            (Some(left), Some(right)) => exact(&left, &right).into(),
            _ => Self::inexact(rounded),
        }
    }

    /// For `+`, `-` and `*`, under which small whole numbers stay exact as doubles.
    fn combine_in_ring(&self, other: &Self, rounded: f64, exact: fn(&Fraction, &Fraction) -> Fraction) -> Self {
        if self.is_small_whole() && other.is_small_whole() && is_small_whole(rounded) {
            return Self::typed(rounded + 0.0);
        }
        self.combine(other, rounded, exact)
    }
}

fn is_small_whole(value: f64) -> bool {
    value.abs() < LARGEST_WHOLE && value == (value as i64) as f64
}

/// Only one decimal of up to 15 figures reads as any one double, so it is the one that the double prints as.
fn short_decimal(value: f64) -> Option<Fraction> {
    let powers = std::iter::successors(Some(10_u64), |power| Some(power * 10)).take(15);
    let scaled = powers.map(|power| ((value * power as f64 + 0.5_f64.copysign(value)) as i64, power));
    let mut short = scaled.take_while(|(digits, _)| digits.unsigned_abs() < 10_u64.pow(15));
    let (digits, power) = short.find(|(digits, power)| *digits as f64 / *power as f64 == value)?;
    Some(Fraction::from_parts(digits.into(), power.into()))
}

fn decimal_fraction(text: &str) -> Option<Fraction> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse::<i64>().ok()?.checked_sub(decimals.len() as i64)?;
    if exponent.unsigned_abs().max(mantissa.len() as u64) > MOST_BITS as u64 / 4 {
        return None;
    }
    let digits = whole.bytes().chain(decimals.bytes()).filter(u8::is_ascii_digit).map(|digit| digit - b'0');
    let size = if mantissa.len() < 20 {
        UBig::from(digits.fold(0u64, |sum, digit| sum * 10 + u64::from(digit)))
    } else {
        digits.fold(UBig::ZERO, |sum, digit| sum * 10u8 + digit)
    };
    let numerator = if text.starts_with('-') { -IBig::from(size) } else { size.into() };
    let power = match 10u64.checked_pow(exponent.unsigned_abs() as u32) {
        Some(power) => UBig::from(power),
        None => UBig::from(10u8).pow(exponent.unsigned_abs() as usize),
    };
    Some(if exponent < 0 { Fraction::from_parts(numerator, power) } else { (numerator * power).into() })
}

impl From<Fraction> for Number {
    fn from(fraction: Fraction) -> Self {
        let bits = fraction.numerator().bit_len().max(fraction.denominator().bit_len());
        let small = (i64::try_from(fraction.numerator()), i64::try_from(fraction.denominator()));
        let value = match small {
            (Ok(whole), Ok(1)) if bits < 53 => return Self::typed(whole as f64),
            // One division of exact doubles is correctly rounded.
            (Ok(above), Ok(below)) if bits < 53 => above as f64 / below as f64,
            _ => fraction.to_f64().value(),
        };
        let exactly = if bits <= MOST_BITS { Exactly::Is(fraction) } else { Exactly::Unknown };
        Self { value, exactly }
    }
}

impl From<f64> for Number {
    /// The decimal that prints as `value`: 0.1 is one tenth.
    fn from(value: f64) -> Self {
        Self::typed(value)
    }
}

impl Scalar for Number {
    const KEEPS_FRACTIONS: bool = true;

    fn inexact(value: f64) -> Self {
        Self { value, exactly: Exactly::Unknown }
    }

    fn typed(value: f64) -> Self {
        Self { value, exactly: if value.is_finite() { Exactly::AsPrinted } else { Exactly::Unknown } }
    }

    fn to_number(&self) -> Number {
        self.clone()
    }

    fn from_number(number: &Number) -> Self {
        number.clone()
    }

    fn value(&self) -> f64 {
        self.value
    }

    fn sqrt(self) -> Self {
        let root = self.fraction().filter(|_| self.value >= 0.0).and_then(|fraction| {
            let above = fraction.numerator().unsigned_abs().sqrt();
            let root = Fraction::from_parts(above.into(), fraction.denominator().sqrt());
            (&root * &root == *fraction).then_some(root)
        });
        root.map_or(Self::inexact(self.value.sqrt()), Self::from)
    }

    fn pow(self, exponent: Self) -> Self {
        let rounded = Self::inexact(libm::pow(self.value, exponent.value));
        let halves = (exponent.clone() + exponent).whole().filter(|halves| halves.abs() <= 2 * MOST_BITS as i32);
        let power = match halves {
            Some(halves) if halves % 2 == 0 => self.powi(halves / 2),
            Some(halves) => self.sqrt().powi(halves),
            None => return rounded,
        };
        if power.is_exact() { power } else { rounded }
    }

    fn through(self, function: impl Fn(f64) -> f64) -> Self {
        let result = function(self.value);
        let is_special = matches!(self.whole(), Some(0 | 1)) && [0.0, 0.5, 1.0].contains(&result);
        if is_special { Self::typed(result) } else { Self::inexact(result) }
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self.whole(), other.whole()) {
            (Some(0), _) => other,
            (_, Some(0)) => self,
            _ => self.combine_in_ring(&other, self.value + other.value, |a, b| a + b),
        }
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        match (self.whole(), other.whole()) {
            (Some(1), _) => other,
            (_, Some(1)) => self,
            (Some(0), _) if other.value.is_finite() => self,
            (_, Some(0)) if self.value.is_finite() => other,
            _ => self.combine_in_ring(&other, self.value * other.value, |a, b| a * b),
        }
    }
}

impl Div for Number {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let rounded = self.value / other.value;
        if other.is_zero() {
            Self::inexact(rounded)
        } else if self.is_small_whole() && other.is_small_whole() && self.value % other.value == 0.0 {
            Self::typed(rounded + 0.0)
        } else {
            self.combine(&other, rounded, |a, b| a / b)
        }
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        let exactly = match self.exactly {
            Exactly::Is(fraction) => Exactly::Is(-fraction),
            other => other,
        };
        Self { value: 0.0 - self.value, exactly }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        // Rounding keeps order, so fractions are needed only where the doubles are equal.
        let by_doubles = self.value.partial_cmp(&other.value)?;
        let has_fraction = |number: &Self| matches!(number.exactly, Exactly::Is(_));
        if by_doubles.is_eq()
            && (has_fraction(self) || has_fraction(other))
            && let (Some(left), Some(right)) = (self.fraction(), other.fraction())
        {
            return Some(left.cmp(&right));
        }
        Some(by_doubles)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

/// The decimal where that is the whole truth (`0.25`) or all that is known, otherwise the fraction (`2/3`).
impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.exactly {
            Exactly::Is(fraction) if *self != Self::typed(self.value) || !self.value.is_finite() => fraction.fmt(out),
            _ => {
                let mut buffer = zmij::Buffer::new();
                let digits = buffer.format(self.value);
                out.write_str(digits.strip_suffix(".0").unwrap_or(digits))
            }
        }
    }
}

/// As its double.
impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn n(text: &str) -> Number {
        Number::from_digits(text).unwrap()
    }

    #[test]
    fn a_double_is_the_decimal_that_it_prints_as() {
        let values =
            (1..3000).flat_map(|n| [1e-3, -0.37, 1e-14, 1e9 / 7.0, 1e11 + 0.125].map(|unit| f64::from(n) * unit));
        for value in values {
            assert_eq!(Number::typed(value).fraction(), n(&serde_json::json!(value).to_string()).fraction(), "{value}");
        }
    }

    #[test]
    fn decimals_mean_what_was_typed() {
        assert_eq!(Number::typed(0.1) + Number::typed(0.2), Number::typed(0.3));
        assert_eq!((n("1") / n("3")).to_string(), "1/3");
        assert_eq!((n("-1e-3") * n("250")).to_string(), "-0.25");
        assert!(n("0.66666666666666666666666") < n("2") / n("3"));
        assert_eq!(Number::typed(1e300) * Number::typed(2e-300), n("2"));
    }

    #[test]
    fn exactness_ends_where_no_fraction_exists() {
        assert_eq!(n("2.25").sqrt().to_string(), "1.5");
        assert_eq!(n("0.25").pow(n("-1.5")).whole(), Some(8));
        assert!(!n("2").sqrt().is_exact());
        assert!(!(n("1") / n("0")).is_exact());
        assert!(!n("0.7").powi(5000).is_exact());
        assert!(!n("1e-99999999999").is_exact());
    }

    #[test]
    fn only_inexact_numbers_are_rounded_onto_a_fence() {
        assert_eq!(n("2.0000000000000004").side_of(&n("2")), Ordering::Greater);
        assert_eq!(n("2").sqrt().squared().side_of(&n("2")), Ordering::Equal);
    }
}
