//! What the losses and the update rules need from a number.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::Number;

/// One number: a plain `f64`, or a [`Number`], which stays a fraction for as long as it can.
pub trait Scalar:
    Clone
    + PartialOrd
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// Whether it is a fraction for as long as it can be.
    const KEEPS_FRACTIONS: bool;

    /// The decimal that prints as `value`: 0.1 is one tenth.
    fn typed(value: f64) -> Self;

    /// A double that is only near the number meant.
    fn inexact(value: f64) -> Self;

    /// The same number in this type.
    fn from_number(number: &Number) -> Self;

    /// The same number, with its fraction if it has one.
    fn to_number(&self) -> Number;

    /// The nearest double.
    fn value(&self) -> f64;

    /// The square root.
    fn sqrt(self) -> Self;

    /// Any power.
    fn pow(self, exponent: Self) -> Self;

    /// Applies a function that has no fraction for an answer, but for values such as exp(0).
    fn through(self, function: impl Fn(f64) -> f64) -> Self;

    /// 0.
    #[inline(always)]
    fn zero() -> Self {
        Self::typed(0.0)
    }

    /// 1.
    #[inline(always)]
    fn one() -> Self {
        Self::typed(1.0)
    }

    /// Whether it is exactly 0.
    #[inline(always)]
    fn is_zero(&self) -> bool {
        *self == Self::zero()
    }

    /// Its square.
    #[inline(always)]
    fn squared(self) -> Self {
        self.clone() * self
    }

    /// Its size.
    #[inline(always)]
    fn abs(self) -> Self {
        if self < Self::zero() { -self } else { self }
    }

    /// −1, 0 or 1.
    #[inline(always)]
    fn sign(self) -> Self {
        let one_if = |holds: bool| if holds { Self::one() } else { Self::zero() };
        one_if(self > Self::zero()) - one_if(self < Self::zero())
    }

    /// A whole power, by squaring.
    #[inline(always)]
    fn powi(self, exponent: i32) -> Self {
        let (mut product, mut square, mut rest) = (Self::one(), self, exponent.unsigned_abs());
        while rest > 0 {
            if rest % 2 == 1 {
                product = product * square.clone();
            }
            rest /= 2;
            if rest > 0 {
                square = square.squared();
            }
        }
        if exponent < 0 { Self::one() / product } else { product }
    }
}

impl Scalar for f64 {
    const KEEPS_FRACTIONS: bool = false;

    #[inline(always)]
    fn inexact(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn typed(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn from_number(number: &Number) -> Self {
        number.value()
    }

    fn to_number(&self) -> Number {
        Number::inexact(*self)
    }

    #[inline(always)]
    fn value(&self) -> f64 {
        *self
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn pow(self, exponent: Self) -> Self {
        libm::pow(self, exponent)
    }

    #[inline(always)]
    fn through(self, function: impl Fn(f64) -> f64) -> Self {
        function(self)
    }
}
