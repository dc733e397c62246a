//! A graph compiled to a list of instructions, each of which runs over a whole row of lanes.
//!
//! Sums of scaled terms are one instruction, which saves the trips through memory between their
//! parts. Every operation is still rounded by itself, so the bits are those of the graph.

use super::graph::{Graph, Id, Node};
use super::operation::{Binary, Unary, select};
use crate::number::{Number, Row, Scalar, vectorised};

/// A node while compiling, then a row of the frame.
type Slot = usize;

#[derive(Clone, Debug)]
enum Term {
    Constant(Number),
    /// k · a
    Scaled(Number, Slot),
    /// k · (a · b)
    Product(Number, Slot, Slot),
    /// k · (a + c)
    Plus(Number, Slot, Number),
    /// k · (c − a)
    Minus(Number, Slot, Number),
}

#[derive(Clone, Debug)]
enum Instruction {
    Term(Term),
    Sum(Term, Term),
    Unary(Unary, Slot),
    Binary(Binary, Slot, Slot),
    Power(Slot, i32),
    Select(Slot, Slot, Slot),
}

impl Term {
    fn slots(&mut self) -> [Option<&mut Slot>; 2] {
        match self {
            Self::Constant(_) => [None, None],
            Self::Scaled(_, a) | Self::Plus(_, a, _) | Self::Minus(_, a, _) => [Some(a), None],
            Self::Product(_, a, b) => [Some(a), Some(b)],
        }
    }

    fn negated(mut self) -> Self {
        let (Self::Constant(k) | Self::Scaled(k, _) | Self::Product(k, ..) | Self::Plus(k, ..) | Self::Minus(k, ..)) =
            &mut self;
        *k = -k.clone();
        self
    }
}

impl Instruction {
    fn slots(&mut self) -> impl Iterator<Item = &mut Slot> {
        let slots = match self {
            Self::Term(term) => [term.slots(), [None, None]],
            Self::Sum(left, right) => [left.slots(), right.slots()],
            Self::Unary(_, a) | Self::Power(a, _) => [[Some(a), None], [None, None]],
            Self::Binary(_, a, b) => [[Some(a), Some(b)], [None, None]],
            Self::Select(a, b, c) => [[Some(a), Some(b)], [Some(c), None]],
        };
        slots.into_iter().flatten().flatten()
    }
}

/// Chooses the instruction for each node, taking in operands that nothing else needs.
struct Fuser<'a> {
    graph: &'a Graph,
    uses: Vec<u32>,
}

impl Fuser<'_> {
    /// `k · id`, with `id`'s own operation taken in if only this term needs it.
    fn scaled(&self, k: Number, id: Id) -> Term {
        let own = (self.uses[id.index()] == 1).then(|| self.unscaled(&k, id)).flatten();
        own.unwrap_or(Term::Scaled(k, id.index()))
    }

    fn unscaled(&self, k: &Number, id: Id) -> Option<Term> {
        let (k, known) = (k.clone(), |id| self.graph.known(id).cloned());
        match self.graph.node(id) {
            Node::Power(a, 2) => Some(Term::Product(k, a.index(), a.index())),
            Node::Binary(operator, a, b) => match (operator, known(a), known(b)) {
                (Binary::Mul, None, None) => Some(Term::Product(k, a.index(), b.index())),
                (Binary::Add, None, Some(c)) => Some(Term::Plus(k, a.index(), c)),
                (Binary::Add, Some(c), None) => Some(Term::Plus(k, b.index(), c)),
                (Binary::Sub, None, Some(c)) => Some(Term::Plus(k, a.index(), -c)),
                (Binary::Sub, Some(c), None) => Some(Term::Minus(k, b.index(), c)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The node as a constant times something, if it is that.
    fn multiple(&self, id: Id) -> Option<Term> {
        let known = |id| self.graph.known(id).cloned();
        let is_power_of_two = |c: &Number| c.whole().is_some_and(|whole| whole.unsigned_abs().is_power_of_two());
        match self.graph.node(id) {
            _ if known(id).is_some() => known(id).map(Term::Constant),
            Node::Unary(Unary::Neg, a) => Some(self.scaled(-Number::one(), a)),
            Node::Binary(Binary::Mul, a, b) => {
                known(a).map(|k| self.scaled(k, b)).or_else(|| Some(self.scaled(known(b)?, a)))
            }
            Node::Binary(Binary::Div, a, b) => {
                known(b).filter(is_power_of_two).map(|c| self.scaled(Number::one() / c, a))
            }
            _ => None,
        }
    }

    fn term(&self, id: Id) -> Term {
        let is_free = self.uses[id.index()] == 1 || self.graph.known(id).is_some();
        is_free.then(|| self.multiple(id)).flatten().unwrap_or_else(|| self.scaled(Number::one(), id))
    }

    fn instruction(&self, id: Id) -> Instruction {
        if let Some(term) = self.multiple(id) {
            return Instruction::Term(term);
        }
        match self.graph.node(id) {
            Node::Binary(Binary::Add, a, b) => Instruction::Sum(self.term(a), self.term(b)),
            Node::Binary(Binary::Sub, a, b) => Instruction::Sum(self.term(a), self.term(b).negated()),
            Node::Binary(Binary::Mul, a, b) => Instruction::Term(Term::Product(Number::one(), a.index(), b.index())),
            Node::Power(a, 2) => Instruction::Term(Term::Product(Number::one(), a.index(), a.index())),
            Node::Binary(operator, a, b) => Instruction::Binary(operator, a.index(), b.index()),
            Node::Unary(function, a) => Instruction::Unary(function, a.index()),
            Node::Power(a, exponent) => Instruction::Power(a.index(), exponent),
            Node::Select(a, b, c) => Instruction::Select(a.index(), b.index(), c.index()),
            Node::Variable(_) | Node::Constant(_) | Node::Pi => {
                Instruction::Term(Term::Scaled(Number::one(), id.index()))
            }
        }
    }
}

/// Instructions over a frame of rows: the inputs' places, then the outputs, then scratch.
#[derive(Clone, Debug)]
pub struct Tape {
    instructions: Vec<(Slot, Instruction)>,
    inputs: usize,
    rows: usize,
}

impl Tape {
    /// An output that is `None` keeps its row, and is not computed.
    pub(super) fn compile(graph: &Graph, inputs: usize, outputs: &[Option<Id>]) -> Self {
        let fuser = Fuser { graph, uses: graph.uses(outputs.iter().flatten().copied()) };
        let mut homes: Vec<Option<Slot>> =
            graph.ids().map(|id| if let Node::Variable(index) = graph.node(id) { Some(index) } else { None }).collect();
        let mut is_needed = vec![false; graph.len()];
        let mut copies = Vec::new();
        for (place, output) in outputs.iter().enumerate() {
            let Some(id) = output else { continue };
            let home = *homes[id.index()].get_or_insert(inputs + place);
            is_needed[id.index()] |= home >= inputs;
            if home != inputs + place {
                copies.push((inputs + place, Instruction::Term(Term::Scaled(Number::one(), home))));
            }
        }
        // Going backwards, a scratch row is taken at its last use and given back where it is written.
        let scratch = inputs + outputs.len();
        let (mut instructions, mut free, mut rows) = (Vec::new(), Vec::new(), scratch);
        for id in graph.ids().rev() {
            let Some(home) = homes[id.index()].filter(|_| is_needed[id.index()]) else { continue };
            let mut instruction = fuser.instruction(id);
            for slot in instruction.slots() {
                let operand_home = *homes[*slot].get_or_insert_with(|| {
                    free.pop().unwrap_or_else(|| {
                        rows += 1;
                        rows - 1
                    })
                });
                is_needed[*slot] = operand_home >= inputs;
                *slot = operand_home;
            }
            free.extend((home >= scratch).then_some(home));
            instructions.push((home, instruction));
        }
        instructions.reverse();
        instructions.extend(copies);
        Self { instructions, inputs, rows }
    }

    /// The rows that a frame must have. The outputs follow one row for each input.
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn run<T: Scalar, const N: usize>(&self, inputs: &[Row<T, N>], frame: &mut [Row<T, N>], live: usize) {
        if N == 1 {
            frame[..self.inputs].iter_mut().zip(inputs).for_each(|(copy, input)| copy[0] = input.get(0));
        }
        vectorised::<N, _>(
            #[inline(always)]
            || {
                for (home, instruction) in &self.instructions {
                    execute(instruction, &mut Frame { inputs, rows: frame, home: *home, live });
                }
            },
        );
    }
}

struct Frame<'a, T, const N: usize> {
    inputs: &'a [Row<T, N>],
    rows: &'a mut [Row<T, N>],
    home: Slot,
    live: usize,
}

impl<T: Scalar, const N: usize> Frame<'_, T, N> {
    /// Writes `value` of the operands at `slots` to the instruction's home, in every lane.
    #[inline(always)]
    fn write<const K: usize>(&mut self, slots: [Slot; K], value: impl Fn([T; K]) -> T) {
        if N == 1 {
            self.rows[self.home][0] = value(std::array::from_fn(|k| self.rows[slots[k]].get(0)));
            return;
        }
        let (before, rest) = self.rows.split_at_mut(self.home);
        let (home, after) = rest.split_at_mut(1);
        let operands: [&Row<T, N>; K] = std::array::from_fn(|k| {
            let slot = slots[k];
            self.inputs.get(slot).or(before.get(slot)).unwrap_or_else(|| &after[slot - self.home - 1])
        });
        home[0].fill(
            self.live,
            #[inline(always)]
            |lane| value(std::array::from_fn(|k| operands[k].get(lane))),
        );
    }
}

/// Binds a term's two slots and its function of them, and compiles `$body` once for each kind of term.
macro_rules! with_term {
    ($term:expr, |$slots:pat_param, $value:ident| $body:expr) => {
        match $term {
            Term::Constant(k) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([None, None], |_: T, _: T| k.clone());
                $body
            }
            Term::Scaled(k, a) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([Some(*a), None], |a: T, _: T| k.clone() * a);
                $body
            }
            Term::Product(k, a, b) => {
                let k = T::from_number(k);
                let ($slots, $value) = ([Some(*a), Some(*b)], |a: T, b: T| k.clone() * (a * b));
                $body
            }
            Term::Plus(k, a, c) => {
                let (k, c) = (T::from_number(k), T::from_number(c));
                let ($slots, $value) = ([Some(*a), None], |a: T, _: T| k.clone() * (a + c.clone()));
                $body
            }
            Term::Minus(k, a, c) => {
                let (k, c) = (T::from_number(k), T::from_number(c));
                let ($slots, $value) = ([Some(*a), None], |a: T, _: T| k.clone() * (c.clone() - a));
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
fn execute<T: Scalar, const N: usize>(instruction: &Instruction, frame: &mut Frame<T, N>) {
    // An operand that a term ignores is never loaded, so any row but the home will do.
    let idle = usize::from(frame.home == 0);
    let or_idle = |slot: Option<Slot>| slot.unwrap_or(idle);
    match *instruction {
        Instruction::Term(ref term) => {
            with_term!(term, |[a, b], value| frame.write(
                [or_idle(a), or_idle(b)],
                #[inline(always)]
                |[a, b]| value(a, b)
            ));
        }
        Instruction::Sum(ref left, ref right) => with_term!(left, |[a, b], left| {
            with_term!(right, |[c, d], right| {
                let slots = [or_idle(a), or_idle(b), or_idle(c), or_idle(d)];
                frame.write(
                    slots,
                    #[inline(always)]
                    |[a, b, c, d]| left(a, b) + right(c, d),
                );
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
