//! A tape's instructions, and the loop over lanes for each.

use super::operation::{Binary, Unary, select};
use crate::number::{Number, Row, Scalar};

/// A node while compiling, then a row of the frame.
pub type Slot = usize;

#[derive(Clone, Debug)]
pub enum Term {
    Constant(Number),
    /// a
    Plain(Slot),
    /// k · a
    Scaled(Number, Slot),
    /// k · (a · b)
    Product(Number, Slot, Slot),
    /// k · a²
    Square(Number, Slot),
    /// k · (a + c)
    Plus(Number, Slot, Number),
    /// k · (c − a)
    Minus(Number, Slot, Number),
}

#[derive(Clone, Debug)]
pub enum Instruction {
    Term(Term),
    /// With the terms in the order of their [`Term::rank`], and times a constant if there is one.
    Sum(Option<Box<Number>>, Term, Term),
    Unary(Unary, Slot),
    Binary(Binary, Slot, Slot),
    Power(Slot, i32),
    Select(Slot, Slot, Slot),
}

impl Term {
    fn slots(&mut self) -> [Option<&mut Slot>; 2] {
        match self {
            Self::Constant(_) => [None, None],
            Self::Plain(a) | Self::Scaled(_, a) | Self::Square(_, a) | Self::Plus(_, a, _) | Self::Minus(_, a, _) => {
                [Some(a), None]
            }
            Self::Product(_, a, b) => [Some(a), Some(b)],
        }
    }

    /// A sum is the same in either order, so only one order of each pair of kinds needs a loop.
    #[inline(always)]
    pub fn rank(&self) -> u8 {
        match self {
            Self::Constant(_) => 0,
            Self::Plain(_) => 1,
            Self::Scaled(..) => 2,
            Self::Product(..) => 3,
            Self::Square(..) => 4,
            Self::Plus(..) => 5,
            Self::Minus(..) => 6,
        }
    }

    pub fn negated(mut self) -> Self {
        match &mut self {
            Self::Plain(a) => return Self::Scaled(-Number::one(), *a),
            Self::Constant(k)
            | Self::Scaled(k, _)
            | Self::Square(k, _)
            | Self::Product(k, ..)
            | Self::Plus(k, ..)
            | Self::Minus(k, ..) => *k = -k.clone(),
        }
        self
    }
}

impl Instruction {
    pub fn slots(&mut self) -> impl Iterator<Item = &mut Slot> {
        let slots = match self {
            Self::Term(term) => [term.slots(), [None, None]],
            Self::Sum(_, left, right) => [left.slots(), right.slots()],
            Self::Unary(_, a) | Self::Power(a, _) => [[Some(a), None], [None, None]],
            Self::Binary(_, a, b) => [[Some(a), Some(b)], [None, None]],
            Self::Select(a, b, c) => [[Some(a), Some(b)], [Some(c), None]],
        };
        slots.into_iter().flatten().flatten()
    }
}

pub struct Frame<'a, T, const N: usize> {
    pub inputs: &'a [Row<T, N>],
    pub rows: &'a mut [Row<T, N>],
    pub home: Slot,
    pub live: usize,
}

impl<T: Scalar, const N: usize> Frame<'_, T, N> {
    /// Writes `value` of the operands at `slots` to the instruction's home, in every lane.
    #[inline(always)]
    fn write<const K: usize>(&mut self, slots: [Slot; K], value: impl Fn([T; K]) -> T) {
        if const { N == 1 } {
            let operand = |slot: Slot| self.inputs.get(slot).unwrap_or_else(|| &self.rows[slot]).get(0);
            self.rows[self.home][0] = value(std::array::from_fn(|k| operand(slots[k])));
            return;
        }
        let (before, rest) = self.rows.split_at_mut(self.home);
        let (home, after) = rest.split_at_mut(1);
        let mut operands = [&self.inputs[0]; K];
        for (operand, slot) in operands.iter_mut().zip(slots) {
            *operand = match slot.checked_sub(self.home + 1) {
                Some(later) => &after[later],
                None if slot < self.inputs.len() => &self.inputs[slot],
                None => &before[slot],
            };
        }
        home[0].fill(
            self.live,
            #[inline(always)]
            |lane| value(std::array::from_fn(|k| operands[k].get(lane))),
        );
    }
}

/// Binds a term's two slots and its function of them, and compiles `$body` once for each kind of term.
///
/// An operand that a term ignores is never loaded, so any row but the home will do.
macro_rules! with_term {
    ($term:expr, |$slots:pat_param, $value:ident| $body:expr) => {
        match $term {
            Term::Constant(k) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([0; 2], |_: T, _: T| k.clone());
                $body
            }
            Term::Plain(a) => {
                let ($slots, $value) = ([*a; 2], |a: T, _: T| a);
                $body
            }
            Term::Scaled(k, a) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([*a; 2], |a: T, _: T| k.clone() * a);
                $body
            }
            Term::Product(k, a, b) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([*a, *b], |a: T, b: T| k.clone() * (a * b));
                $body
            }
            Term::Square(k, a) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([*a; 2], |a: T, _: T| k.clone() * a.squared());
                $body
            }
            Term::Plus(k, a, c) => {
                let (k, c) = (T::from_number(k), T::from_number(c));
                let ($slots, $value) = ([*a; 2], |a: T, _: T| k.clone() * (a + c.clone()));
                $body
            }
            Term::Minus(k, a, c) => {
                let (k, c) = (T::from_number(k), T::from_number(c));
                let ($slots, $value) = ([*a; 2], |a: T, _: T| k.clone() * (c.clone() - a));
                $body
            }
        }
    };
}

/// Gives each of the listed operations a loop of its own, which vectorises; the others share one.
macro_rules! specialised {
    ($operation:ident in $kind:ident: $($name:ident)|+ => $body:expr) => {
        match $operation {
            $($kind::$name => {
                let $operation = $kind::$name;
                $body
            })+
            _ => $body,
        }
    };
}

#[inline(always)]
pub fn execute<T: Scalar, const N: usize>(instruction: &Instruction, frame: &mut Frame<T, N>) {
    match *instruction {
        Instruction::Term(ref term) => {
            with_term!(term, |[a, b], value| frame.write(
                [a, b],
                #[inline(always)]
                |[a, b]| value(a, b)
            ));
        }
        Instruction::Sum(ref factor, ref first, ref second) => with_term!(first, |[a, b], left| {
            with_term!(second, |[c, d], right| {
                let slots = [a, b, c, d];
                match factor.as_deref().map(T::from_number) {
                    _ if first.rank() > second.rank() => unreachable!("the terms of a sum are in order"),
                    Some(k) => frame.write(
                        slots,
                        #[inline(always)]
                        |[a, b, c, d]| k.clone() * (left(a, b) + right(c, d)),
                    ),
                    None => frame.write(
                        slots,
                        #[inline(always)]
                        |[a, b, c, d]| left(a, b) + right(c, d),
                    ),
                }
            });
        }),
        Instruction::Unary(function, a) => {
            specialised!(function in Unary: Sqrt | Abs | Sign | Relu => frame.write([a], #[inline(always)] |[a]| function.apply(a)));
        }
        Instruction::Binary(operator, a, b) => specialised!(
            operator in Binary: Div | Gate | Min | Max | Less | LessOrEqual
                => frame.write([a, b], #[inline(always)] |[a, b]| operator.apply(a, b))
        ),
        Instruction::Power(a, 3) => frame.write(
            [a],
            #[inline(always)]
            |[a]| a.powi(3),
        ),
        Instruction::Power(a, 4) => frame.write(
            [a],
            #[inline(always)]
            |[a]| a.powi(4),
        ),
        Instruction::Power(a, exponent) => frame.write(
            [a],
            #[inline(always)]
            |[a]| a.powi(exponent),
        ),
        Instruction::Select(a, b, c) => frame.write(
            [a, b, c],
            #[inline(always)]
            |[a, b, c]| select(a, b, c),
        ),
    }
}
