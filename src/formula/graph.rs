//! Expressions in an arena that holds each distinct one once.
//!
//! A node's operands always come before it, so every pass is a loop and none recurses.

use std::collections::HashMap;

use super::operation::{Binary, Unary, select};
use crate::number::{Number, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Its value is [`Graph::known`]; the bits of its double only serve to find it again.
    Constant(u64),
    Pi,
    Variable(usize),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    Power(Id, i32),
    Select(Id, Id, Id),
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = Id> {
        let operands = match self {
            Self::Constant(_) | Self::Pi | Self::Variable(_) => [None; 3],
            Self::Unary(_, a) | Self::Power(a, _) => [Some(a), None, None],
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::Select(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    /// An operation's value from its operands'; a leaf has none.
    fn apply<T: Scalar>(self, operand: impl Fn(Id) -> Option<T>) -> Option<T> {
        Some(match self {
            Self::Constant(_) | Self::Pi | Self::Variable(_) => return None,
            Self::Unary(function, a) => function.apply(operand(a)?),
            Self::Binary(operator, a, b) => operator.apply(operand(a)?, operand(b)?),
            Self::Power(a, exponent) => operand(a)?.powi(exponent),
            Self::Select(a, b, c) => select(operand(a)?, operand(b)?, operand(c)?),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    nodes: Vec<Node>,
    known: Vec<Option<Number>>,
    ids: HashMap<Node, Id>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.nodes.len() as u32).map(Id)
    }

    pub fn node(&self, id: Id) -> Node {
        self.nodes[id.index()]
    }

    /// The node's value, if it is finite and depends on no variable.
    pub fn known(&self, id: Id) -> Option<&Number> {
        self.known[id.index()].as_ref()
    }

    pub fn is(&self, id: Id, whole: i32) -> bool {
        self.known(id).and_then(Number::whole) == Some(whole)
    }

    fn push(&mut self, node: Node, known: Option<Number>) -> Id {
        let id = Id(self.nodes.len() as u32);
        self.nodes.push(node);
        self.known.push(known);
        self.ids.insert(node, id);
        id
    }

    pub fn constant(&mut self, value: Number) -> Id {
        let node = Node::Constant(value.value().to_bits());
        let is_same = |known: &Number| *known == value && known.is_exact() == value.is_exact();
        match self.ids.get(&node) {
            Some(&id) if self.known(id).is_some_and(is_same) => id,
            _ => self.push(node, Some(value)),
        }
    }

    pub fn whole(&mut self, value: i32) -> Id {
        self.constant(Number::typed(value.into()))
    }

    pub fn variable(&mut self, index: usize) -> Id {
        self.add(Node::Variable(index))
    }

    /// Adds a node as written. Only exact arithmetic on constants is done, so that `sqrt(2)` still prints as such.
    pub fn add(&mut self, node: Node) -> Id {
        if let Some(&id) = self.ids.get(&node) {
            return id;
        }
        let known = match node {
            Node::Pi => Some(Number::inexact(std::f64::consts::PI)),
            _ => node.apply(|id| self.known(id).cloned()).filter(|value| value.value().is_finite()),
        };
        match known {
            Some(value) if value.is_exact() => self.constant(value),
            known => self.push(node, known),
        }
    }

    pub fn unary(&mut self, function: Unary, a: Id) -> Id {
        self.add(Node::Unary(function, a))
    }

    pub fn binary(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        if operator == Binary::Pow {
            if matches!(self.node(a), Node::Unary(Unary::Exp, one) if self.is(one, 1)) {
                return self.unary(Unary::Exp, b);
            }
            if let Some(exponent) = self.known(b).and_then(Number::whole).filter(|whole| whole.abs() <= 1024) {
                return self.add(Node::Power(a, exponent));
            }
        }
        self.add(Node::Binary(operator, a, b))
    }

    /// How many times each node is an operand on the way to `roots`, each root counting once.
    pub fn uses(&self, roots: impl IntoIterator<Item = Id>) -> Vec<u32> {
        let mut uses = vec![0; self.len()];
        roots.into_iter().for_each(|root| uses[root.index()] += 1);
        for id in self.ids().rev() {
            if uses[id.index()] > 0 && self.known(id).is_none() {
                self.node(id).operands().for_each(|operand| uses[operand.index()] += 1);
            }
        }
        uses
    }

    /// Every node's value at `point`.
    pub fn values<T: Scalar>(&self, point: &[T]) -> Vec<T> {
        let mut values: Vec<T> = Vec::with_capacity(self.len());
        for id in self.ids() {
            let value = match (self.known(id), self.node(id)) {
                (Some(known), _) => Some(T::from_number(known)),
                (_, Node::Variable(index)) => point.get(index).cloned(),
                (_, node) => node.apply(|operand| Some(values[operand.index()].clone())),
            };
            values.push(value.unwrap_or(T::typed(f64::NAN)));
        }
        values
    }

    pub fn may_be_undefined(&self) -> bool {
        self.ids().filter(|&id| self.known(id).is_none()).any(|id| match self.node(id) {
            Node::Unary(function, _) => function.undefined_at(-1.0).is_some(),
            Node::Binary(Binary::Div, _, divisor) => self.known(divisor).is_none_or(Number::is_zero),
            Node::Binary(operator, ..) => operator == Binary::Pow,
            Node::Power(_, exponent) => exponent < 0,
            _ => false,
        })
    }

    /// The first operation that `point` is outside the domain of, on the branches that are taken.
    pub fn undefined_at(&self, root: Id, point: &[f64]) -> Option<&'static str> {
        let values = self.values(point);
        let value = |id: Id| values[id.index()];
        let mut reasons: Vec<Option<&'static str>> = Vec::with_capacity(self.len());
        for id in self.ids() {
            let reason = |operand: Id| reasons[operand.index()];
            let inherited = match self.node(id) {
                Node::Select(test, then, otherwise) => {
                    reason(test).or(reason(if value(test) == 0.0 { otherwise } else { then }))
                }
                node => node.operands().find_map(reason),
            };
            let own = match self.node(id) {
                _ if self.known(id).is_some() => None,
                Node::Unary(function, a) => function.undefined_at(value(a)),
                // The slope in the exponent holds the log of the base.
                Node::Binary(Binary::Pow, a, b) if value(a) < 0.0 && self.known(b).is_none() => {
                    Some("a varying power of a negative number")
                }
                Node::Binary(operator, a, b) => operator.undefined_at(value(a), value(b)),
                Node::Power(a, exponent) => Binary::Pow.undefined_at(value(a), exponent.into()),
                _ => None,
            };
            reasons.push(inherited.or(own));
        }
        reasons[root.index()]
    }

    /// The number of operations that vectorise, and of library calls, which do not.
    pub fn cost(&self) -> (f64, f64) {
        let (mut cheap, mut calls) = (0.0, 0.0);
        for id in self.ids().filter(|&id| self.known(id).is_none()) {
            match self.node(id) {
                Node::Unary(function, _) if !function.is_cheap() => calls += 1.0,
                Node::Binary(Binary::Pow, ..) => calls += 3.0,
                Node::Power(_, exponent) => cheap += f64::from(exponent.unsigned_abs().max(1).ilog2() + 1),
                Node::Variable(_) => {}
                _ => cheap += 1.0,
            }
        }
        (cheap, calls)
    }
}
