//! A graph compiled to a list of instructions, each of which runs over a whole row of lanes.
//!
//! Sums of scaled terms are one instruction, which saves the trips through memory between their
//! parts. Every operation is still rounded by itself, so the bits are those of the graph.

use super::graph::{Graph, Id, Node};
use super::instruction::{Frame, Instruction, Slot, Term, execute};
use super::operation::{Binary, Unary};
use crate::number::{Number, Row, Scalar, vectorised};

/// Chooses the instruction for each node, taking in operands that nothing else needs.
struct Fuser<'a> {
    graph: &'a Graph,
    uses: Vec<u32>,
}

impl Fuser<'_> {
    /// `k · id`, with `id`'s own operation taken in if only this term needs it.
    fn scaled(&self, k: Number, id: Id) -> Term {
        self.taken_in(&k, id).unwrap_or(Term::Scaled(k, id.index()))
    }

    fn taken_in(&self, k: &Number, id: Id) -> Option<Term> {
        let (k, known) = (k.clone(), |id| self.graph.known(id).cloned());
        match self.graph.node(id) {
            _ if self.uses[id.index()] != 1 => None,
            Node::Power(a, 2) => Some(Term::Square(k, a.index())),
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
        let multiple = is_free.then(|| self.multiple(id)).flatten();
        multiple.or_else(|| self.taken_in(&Number::one(), id)).unwrap_or(Term::Plain(id.index()))
    }

    /// `factor · id`, if `id` is a sum or a difference.
    fn sum(&self, factor: Option<Box<Number>>, id: Id) -> Option<Instruction> {
        let (left, right) = match self.graph.node(id) {
            Node::Binary(Binary::Add, a, b) => (self.term(a), self.term(b)),
            Node::Binary(Binary::Sub, a, b) => (self.term(a), self.term(b).negated()),
            _ => return None,
        };
        Some(if left.rank() <= right.rank() {
            Instruction::Sum(factor, left, right)
        } else {
            Instruction::Sum(factor, right, left)
        })
    }

    fn instruction(&self, id: Id) -> Instruction {
        if let Some(term) = self.multiple(id) {
            let inner = self
                .graph
                .node(id)
                .operands()
                .find(|operand| self.uses[operand.index()] == 1 && self.graph.known(*operand).is_none());
            let scaled_sum = if let (Term::Scaled(k, _), Some(inner)) = (&term, inner) {
                self.sum(Some(k.clone().into()), inner)
            } else {
                None
            };
            return scaled_sum.unwrap_or(Instruction::Term(term));
        }
        if let Some(sum) = self.sum(None, id) {
            return sum;
        }
        match self.graph.node(id) {
            Node::Binary(Binary::Mul, a, b) => Instruction::Term(Term::Product(Number::one(), a.index(), b.index())),
            Node::Power(a, 2) => Instruction::Term(Term::Square(Number::one(), a.index())),
            Node::Binary(operator, a, b) => Instruction::Binary(operator, a.index(), b.index()),
            Node::Unary(function, a) => Instruction::Unary(function, a.index()),
            Node::Power(a, exponent) => Instruction::Power(a.index(), exponent),
            Node::Select(a, b, c) => Instruction::Select(a.index(), b.index(), c.index()),
            Node::Variable(_) | Node::Constant(_) | Node::Pi => Instruction::Term(Term::Plain(id.index())),
        }
    }
}

/// Instructions over a frame of rows: the inputs' places, then the outputs, then scratch.
#[derive(Clone, Debug)]
pub struct Tape {
    instructions: Vec<(Slot, Instruction)>,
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
                copies.push((inputs + place, Instruction::Term(Term::Plain(home))));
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
        Self { instructions, rows }
    }

    /// The rows that a frame must have. The outputs follow one row for each input.
    pub fn rows(&self) -> usize {
        self.rows
    }

    // This is a very large function, and each copy of it adds much to the time of a build.
    #[inline(never)]
    pub fn run<T: Scalar, const N: usize>(&self, inputs: &[Row<T, N>], frame: &mut [Row<T, N>], live: usize) {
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
