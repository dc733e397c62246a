//! Exact derivatives: one table of slopes, and the chain rule in either direction.

use std::collections::HashSet;

use super::graph::{Graph, Id, Node};
use super::operation::{Binary, Unary};
use crate::number::{Number, Scalar};

/// Arithmetic that drops zeros and ones, and gathers constant factors in front.
///
/// It does not look into the nodes of its set, which are computed anyway.
struct Tidy<'a>(&'a mut Graph, HashSet<Id>);

impl Tidy<'_> {
    /// A node as an exact factor times the rest.
    fn split(&self, id: Id) -> (Number, Option<Id>) {
        let exact = |id| self.0.known(id).filter(|known| known.is_exact()).cloned();
        match (exact(id), self.0.node(id)) {
            (Some(factor), _) => (factor, None),
            _ if self.1.contains(&id) => (Number::one(), Some(id)),
            (_, Node::Unary(Unary::Neg, rest)) => (-Number::one(), Some(rest)),
            (_, Node::Binary(Binary::Mul, factor, rest)) => {
                exact(factor).map_or((Number::one(), Some(id)), |factor| (factor, Some(rest)))
            }
            _ => (Number::one(), Some(id)),
        }
    }

    fn join(&mut self, factor: Number, rest: Option<Id>) -> Id {
        match (factor.whole(), rest) {
            (Some(0), _) | (_, None) => self.0.constant(factor),
            (Some(1), Some(rest)) => rest,
            (Some(-1), Some(rest)) => self.0.unary(Unary::Neg, rest),
            (_, Some(rest)) => {
                let factor = self.0.constant(factor);
                self.0.binary(Binary::Mul, factor, rest)
            }
        }
    }

    fn product(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        let ((a_factor, a_rest), (b_factor, b_rest)) = (self.split(a), self.split(b));
        let factor = a_factor * b_factor;
        if !factor.is_zero() && !factor.value().is_normal() {
            return self.0.binary(operator, a, b);
        }
        let rest = match (a_rest, b_rest) {
            (Some(a), Some(b)) if !factor.is_zero() => Some(match self.0.node(b) {
                Node::Binary(Binary::Div, one, divisor) if operator == Binary::Mul && self.0.is(one, 1) => {
                    self.0.binary(Binary::Div, a, divisor)
                }
                _ if a == b => self.0.add(Node::Power(a, 2)),
                _ => self.0.binary(operator, a, b),
            }),
            _ => a_rest.or(b_rest),
        };
        self.join(factor, rest)
    }

    fn times(&mut self, a: Id, b: Id) -> Id {
        self.product(Binary::Mul, a, b)
    }

    fn scaled(&mut self, factor: f64, a: Id) -> Id {
        let factor = self.0.constant(Number::typed(factor));
        self.times(factor, a)
    }

    fn sum(&mut self, a: Id, b: Id) -> Id {
        let ((a_factor, a_rest), (b_factor, b_rest)) = (self.split(a), self.split(b));
        if a_factor.is_zero() {
            b
        } else if b_factor.is_zero() {
            a
        } else if a_rest == b_rest {
            self.join(a_factor + b_factor, a_rest)
        } else if b_factor < Number::zero() {
            let size = self.join(-b_factor, b_rest);
            self.0.binary(Binary::Sub, a, size)
        } else {
            self.0.binary(Binary::Add, a, b)
        }
    }

    /// `whole + factor · a`.
    fn line(&mut self, whole: i32, factor: f64, a: Id) -> Id {
        let (whole, part) = (self.0.whole(whole), self.scaled(factor, a));
        self.sum(whole, part)
    }

    fn inverse(&mut self, a: Id) -> Id {
        let one = self.0.whole(1);
        self.0.binary(Binary::Div, one, a)
    }

    fn power(&mut self, a: Id, exponent: i32) -> Id {
        match exponent {
            0 => self.0.whole(1),
            1 => a,
            _ => self.0.add(Node::Power(a, exponent)),
        }
    }

    fn select(&mut self, test: Id, then: Id, otherwise: Id) -> Id {
        if then == otherwise { then } else { self.0.add(Node::Select(test, then, otherwise)) }
    }

    /// The slope of `result = function(a)`. At a kink it is PyTorch's.
    fn unary_slope(&mut self, function: Unary, a: Id, result: Id) -> Id {
        match function {
            Unary::Neg => self.0.whole(-1),
            Unary::Exp => result,
            Unary::Log => self.inverse(a),
            Unary::Log2 | Unary::Log10 => {
                let base = self.0.whole(if function == Unary::Log2 { 2 } else { 10 });
                let log = self.0.unary(Unary::Log, base);
                let divisor = self.times(a, log);
                self.inverse(divisor)
            }
            Unary::Sqrt => {
                let inverse = self.inverse(result);
                self.scaled(0.5, inverse)
            }
            Unary::Abs => self.0.unary(Unary::Sign, a),
            Unary::Sign | Unary::Floor => self.0.whole(0),
            Unary::Sin => self.0.unary(Unary::Cos, a),
            Unary::Cos => {
                let sine = self.0.unary(Unary::Sin, a);
                self.scaled(-1.0, sine)
            }
            Unary::Tan | Unary::Tanh => {
                let square = self.power(result, 2);
                self.line(1, if function == Unary::Tan { 1.0 } else { -1.0 }, square)
            }
            Unary::Atan => {
                let square = self.power(a, 2);
                let divisor = self.line(1, 1.0, square);
                self.inverse(divisor)
            }
            Unary::Sinh => self.0.unary(Unary::Cosh, a),
            Unary::Cosh => self.0.unary(Unary::Sinh, a),
            Unary::Sigmoid => {
                let rest = self.line(1, -1.0, result);
                self.times(result, rest)
            }
            Unary::Softplus => self.0.unary(Unary::Sigmoid, a),
            Unary::Relu => self.0.unary(Unary::Sign, result),
        }
    }

    /// The slope of `result = a operator b` in `a` or in `b`.
    fn binary_slope(&mut self, operator: Binary, (a, b): (Id, Id), result: Id, in_a: bool) -> Id {
        match (operator, in_a) {
            (Binary::Add, _) | (Binary::Sub, true) => self.0.whole(1),
            (Binary::Sub, false) => self.0.whole(-1),
            (Binary::Mul | Binary::Gate, true) => b,
            (Binary::Mul | Binary::Gate, false) => a,
            (Binary::Div, true) => self.inverse(b),
            (Binary::Div, false) => {
                // (a / b) / b, since b² can overflow where the slope does not.
                let quotient = self.0.binary(Binary::Div, result, b);
                self.scaled(-1.0, quotient)
            }
            (Binary::Pow, true) => {
                let minus_one = self.0.whole(-1);
                let lower = self.sum(b, minus_one);
                let power = self.0.binary(Binary::Pow, a, lower);
                self.times(b, power)
            }
            (Binary::Pow, false) => {
                let log = self.0.unary(Unary::Log, a);
                self.product(Binary::Gate, result, log)
            }
            (Binary::Min | Binary::Max, _) => {
                // 1 for the side that is chosen, and ½ each at a tie.
                let gap = self.0.binary(Binary::Sub, a, b);
                let sign = self.0.unary(Unary::Sign, gap);
                let twice = self.line(1, if (operator == Binary::Max) == in_a { 1.0 } else { -1.0 }, sign);
                self.scaled(0.5, twice)
            }
            _ => self.0.whole(0),
        }
    }

    /// The slope of a node, other than a selection, in its operand at `place`.
    fn slope(&mut self, id: Id, place: usize) -> Id {
        match self.0.node(id) {
            Node::Unary(function, a) => self.unary_slope(function, a, id),
            Node::Binary(operator, a, b) => self.binary_slope(operator, (a, b), id, place == 0),
            Node::Power(a, exponent) => {
                let lower = self.power(a, exponent - 1);
                self.scaled(exponent.into(), lower)
            }
            _ => self.0.whole(0),
        }
    }
}

/// The derivatives of `roots` when each variable changes by its `seed`.
///
/// With `gated`, a change of zero stays zero even where the slope is infinite.
pub fn forward(graph: &mut Graph, roots: &[Id], seed: impl Fn(&mut Graph, usize) -> Id, gated: bool) -> Vec<Id> {
    let zero = graph.whole(0);
    let uses = graph.uses(roots.iter().copied());
    let mut changes = vec![zero; graph.len()];
    let mut tidy = Tidy(graph, HashSet::new());
    for id in tidy.0.ids().filter(|id| uses[id.index()] > 0) {
        changes[id.index()] = match tidy.0.node(id) {
            Node::Variable(index) => seed(tidy.0, index),
            Node::Select(test, then, otherwise) => tidy.select(test, changes[then.index()], changes[otherwise.index()]),
            node => {
                let mut total = zero;
                for (place, operand) in node.operands().enumerate() {
                    let change = changes[operand.index()];
                    if tidy.0.is(change, 0) {
                        continue;
                    }
                    let slope = tidy.slope(id, place);
                    let part = match node {
                        Node::Binary(Binary::Gate, ..) if place == 1 => tidy.product(Binary::Gate, slope, change),
                        _ if gated => tidy.product(Binary::Gate, change, slope),
                        // The chain rule reads best with the inner derivative last, except over a divisor.
                        Node::Unary(Unary::Log | Unary::Sqrt | Unary::Atan, _) | Node::Binary(Binary::Div, ..) => {
                            tidy.times(change, slope)
                        }
                        _ => tidy.times(slope, change),
                    };
                    total = tidy.sum(total, part);
                }
                total
            }
        };
    }
    roots.iter().map(|root| changes[root.index()]).collect()
}

/// The whole gradient of `root`, in a few times the work of `root` itself.
pub fn reverse(graph: &mut Graph, root: Id, variables: usize) -> Vec<Id> {
    let zero = graph.whole(0);
    let mut gradient = vec![zero; variables];
    let mut weights = vec![zero; graph.len() + 1];
    let mut in_branch = vec![false; weights.len()];
    let ids = graph.ids();
    weights[root.index()] = graph.whole(1);
    let mut tidy = Tidy(graph, HashSet::new());
    for id in ids.rev() {
        let (weight, node) = (weights[id.index()], tidy.0.node(id));
        if tidy.0.is(weight, 0) || tidy.0.known(id).is_some() {
            continue;
        }
        if matches!(node, Node::Binary(Binary::Add | Binary::Sub, ..))
            && node.operands().all(|operand| tidy.0.known(operand).is_none())
        {
            tidy.1.insert(weight);
        }
        if let Node::Variable(index) = node {
            gradient[index] = weight;
        }
        for (place, operand) in node.operands().enumerate() {
            if tidy.0.known(operand).is_some() {
                continue;
            }
            let part = match (node, place) {
                (Node::Select(..), 0) => continue,
                (Node::Select(test, ..), 1) => tidy.select(test, weight, zero),
                (Node::Select(test, ..), _) => tidy.select(test, zero, weight),
                _ => {
                    let slope = tidy.slope(id, place);
                    tidy.product(if in_branch[id.index()] { Binary::Gate } else { Binary::Mul }, weight, slope)
                }
            };
            in_branch[operand.index()] |= in_branch[id.index()] || matches!(node, Node::Select(..));
            weights[operand.index()] = tidy.sum(weights[operand.index()], part);
        }
    }
    gradient
}
