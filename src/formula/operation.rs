//! What each operation computes, and where it is undefined.

use crate::number::Scalar;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Exp,
    Log,
    Log2,
    Log10,
    Sqrt,
    Abs,
    Sign,
    Sin,
    Cos,
    Tan,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Sigmoid,
    Softplus,
    Relu,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Min,
    Max,
    /// A product that is zero whenever its first factor is, even against NaN: a branch not taken does no harm.
    Gate,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
}

/// What a function's name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    One(Unary),
    Two(Binary),
    If,
    Mod,
}

/// The first name of each is the one that is printed.
pub const FUNCTIONS: [(&str, Function); 25] = [
    ("exp", Function::One(Unary::Exp)),
    ("log", Function::One(Unary::Log)),
    ("ln", Function::One(Unary::Log)),
    ("log2", Function::One(Unary::Log2)),
    ("log10", Function::One(Unary::Log10)),
    ("sqrt", Function::One(Unary::Sqrt)),
    ("abs", Function::One(Unary::Abs)),
    ("sin", Function::One(Unary::Sin)),
    ("cos", Function::One(Unary::Cos)),
    ("tan", Function::One(Unary::Tan)),
    ("atan", Function::One(Unary::Atan)),
    ("arctan", Function::One(Unary::Atan)),
    ("sinh", Function::One(Unary::Sinh)),
    ("cosh", Function::One(Unary::Cosh)),
    ("tanh", Function::One(Unary::Tanh)),
    ("sigmoid", Function::One(Unary::Sigmoid)),
    ("softplus", Function::One(Unary::Softplus)),
    ("relu", Function::One(Unary::Relu)),
    ("sign", Function::One(Unary::Sign)),
    ("floor", Function::One(Unary::Floor)),
    ("mod", Function::Mod),
    ("min", Function::Two(Binary::Min)),
    ("max", Function::Two(Binary::Max)),
    ("pow", Function::Two(Binary::Pow)),
    ("if", Function::If),
];

impl Function {
    pub fn named(word: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, function)| *function)
    }

    pub fn name(self) -> &'static str {
        FUNCTIONS.iter().find(|(_, function)| *function == self).map_or("", |(name, _)| name)
    }
}

fn sigmoid(x: f64) -> f64 {
    let small = libm::exp(-x.abs());
    (if x < 0.0 { small } else { 1.0 }) / (1.0 + small)
}

#[inline(always)]
fn truth<T: Scalar>(holds: bool) -> T {
    if holds { T::one() } else { T::zero() }
}

impl Unary {
    #[inline(always)]
    pub fn apply<T: Scalar>(self, x: T) -> T {
        match self {
            Self::Neg => -x,
            Self::Sqrt => x.sqrt(),
            Self::Abs => x.abs(),
            Self::Sign => x.sign(),
            Self::Relu if x < T::zero() => T::zero(),
            Self::Relu => x,
            Self::Floor => T::typed(x.value().floor()),
            Self::Exp => x.through(libm::exp),
            Self::Log => x.through(libm::log),
            Self::Log2 => x.through(libm::log2),
            Self::Log10 => x.through(libm::log10),
            Self::Sin => x.through(libm::sin),
            Self::Cos => x.through(libm::cos),
            Self::Tan => x.through(libm::tan),
            Self::Atan => x.through(libm::atan),
            Self::Sinh => x.through(libm::sinh),
            Self::Cosh => x.through(libm::cosh),
            Self::Tanh => x.through(libm::tanh),
            Self::Sigmoid => x.through(sigmoid),
            Self::Softplus => x.through(|x| x.max(0.0) + libm::log1p(libm::exp(-x.abs()))),
        }
    }

    /// Whether it is one machine instruction or a few, rather than a library call.
    pub fn is_cheap(self) -> bool {
        matches!(self, Self::Neg | Self::Sqrt | Self::Abs | Self::Sign | Self::Relu)
    }

    pub fn undefined_at(self, x: f64) -> Option<&'static str> {
        match self {
            Self::Log | Self::Log2 | Self::Log10 if x < 0.0 => Some("log of a negative number"),
            Self::Log | Self::Log2 | Self::Log10 if x == 0.0 => Some("log of zero"),
            Self::Sqrt if x < 0.0 => Some("sqrt of a negative number"),
            Self::Sqrt if x == 0.0 => Some("sqrt of zero, where its slope is infinite"),
            _ => None,
        }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply<T: Scalar>(self, a: T, b: T) -> T {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Pow => a.pow(b),
            // As in PyTorch, NaN on either side gives NaN.
            Self::Min if a < b || a.value().is_nan() => a,
            Self::Max if a > b || a.value().is_nan() => a,
            Self::Min | Self::Max => b,
            Self::Gate if a.is_zero() => a,
            Self::Gate => a * b,
            // NaN passes through a comparison, so that an undefined condition is not taken for a false one.
            _ if a.partial_cmp(&b).is_none() => T::typed(f64::NAN),
            Self::Less => truth(a < b),
            Self::LessOrEqual => truth(a <= b),
            Self::Equal => truth(a == b),
            Self::NotEqual => truth(a != b),
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::LessOrEqual | Self::Equal | Self::NotEqual)
    }

    pub fn undefined_at(self, a: f64, b: f64) -> Option<&'static str> {
        match self {
            Self::Div if b == 0.0 => Some("division by zero"),
            Self::Pow if a == 0.0 && b < 0.0 => Some("division by zero, in a negative power of zero"),
            Self::Pow if a < 0.0 && b.fract() != 0.0 && b.is_finite() => {
                Some("a fractional power of a negative number")
            }
            Self::Pow if a == 0.0 && 0.0 < b && b < 1.0 => Some("a root of zero, where its slope is infinite"),
            _ => None,
        }
    }
}

/// `if(condition, then, otherwise)`, where the condition is 1, 0 or NaN.
#[inline(always)]
pub fn select<T: Scalar>(condition: T, then: T, otherwise: T) -> T {
    if condition.value().is_nan() {
        condition
    } else if condition.is_zero() {
        otherwise
    } else {
        then
    }
}
