//! Recognising a quadratic, by multiplying a formula out.

use std::collections::BTreeMap;

use super::graph::{Graph, Id, Node};
use super::operation::{Binary, Unary};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::number::{Number, Scalar};

/// Operations on terms allowed where no part of the formula is above degree 2: a full square of 1,000 variables.
const MOST_WORK: usize = 1_500_000;
/// The same where higher powers would have to cancel, which they seldom do.
const MOST_WORK_ON_HIGHER_POWERS: usize = 2000;
const NANOSECONDS_PER_TERM: f64 = 400.0;

/// ½ wᵀHw + bᵀw + c.
#[derive(Clone, Debug)]
pub struct Expansion {
    /// The entries of H that are not zero, on and above the diagonal.
    pub hessian: Vec<(usize, usize, Number)>,
    pub linear: Vec<Number>,
    pub constant: Number,
}

/// Coefficients by their sorted list of variables: x²y is `[0, 0, 1]`.
type Polynomial = BTreeMap<Vec<u32>, Number>;

fn add_term(sum: &mut Polynomial, variables: Vec<u32>, coefficient: Number) {
    let total = sum.remove(&variables).map_or(coefficient.clone(), |old| old + coefficient);
    if !total.is_zero() {
        sum.insert(variables, total);
    }
}

fn heaviest(polynomial: &Polynomial) -> usize {
    polynomial.values().map(Number::weight).max().unwrap_or(1)
}

fn constant(value: Number) -> Polynomial {
    let mut polynomial = Polynomial::new();
    add_term(&mut polynomial, Vec::new(), value);
    polynomial
}

/// Why an expansion ended early: `None` for a formula that is no quadratic.
type Abandoned = Option<crate::error::Error>;

struct Expander<'a> {
    budget: &'a Budget<'a>,
    work: usize,
    work_on_higher_powers: usize,
    uses: Vec<u32>,
    done: Vec<Polynomial>,
}

impl Expander<'_> {
    fn charge(&mut self, terms: usize, degree: usize) -> Result<(), Abandoned> {
        self.work += terms;
        self.work_on_higher_powers += if degree > 2 { terms * degree } else { 0 };
        if self.work > MOST_WORK || self.work_on_higher_powers > MOST_WORK_ON_HIGHER_POWERS + 8 * self.uses.len() {
            return Err(None);
        }
        self.budget
            .spend(Cost::time(NANOSECONDS_PER_TERM * terms as f64))
            .and_then(|()| self.budget.still_wanted())
            .map_err(Some)
    }

    /// An operand's polynomial, moved rather than copied at its last use, so that a long sum takes linear time.
    fn take(&mut self, id: Id) -> Result<Polynomial, Abandoned> {
        self.uses[id.index()] -= 1;
        if self.uses[id.index()] == 0 {
            return Ok(std::mem::take(&mut self.done[id.index()]));
        }
        self.charge(self.done[id.index()].len(), 0)?;
        Ok(self.done[id.index()].clone())
    }

    fn product(&mut self, left: &Polynomial, right: &Polynomial) -> Result<Polynomial, Abandoned> {
        let degree = |polynomial: &Polynomial| polynomial.keys().map(Vec::len).max().unwrap_or(0);
        self.charge(left.len() * right.len() * heaviest(left).max(heaviest(right)), degree(left) + degree(right))?;
        let mut product = Polynomial::new();
        for (a_variables, a) in left {
            for (b_variables, b) in right {
                let mut variables = [a_variables.as_slice(), b_variables].concat();
                variables.sort_unstable();
                add_term(&mut product, variables, a.clone() * b.clone());
            }
        }
        Ok(product)
    }

    fn sum(&mut self, a: Id, sign: Number, b: Id) -> Result<Polynomial, Abandoned> {
        let (mut sum, addend) = (self.take(a)?, self.take(b)?);
        self.charge(addend.len() * heaviest(&addend), 0)?;
        for (variables, coefficient) in addend {
            add_term(&mut sum, variables, sign.clone() * coefficient);
        }
        Ok(sum)
    }

    fn scaled(&mut self, a: Id, factor: Number) -> Result<Polynomial, Abandoned> {
        let a = self.take(a)?;
        self.product(&a, &constant(factor))
    }

    fn expand(&mut self, graph: &Graph, id: Id) -> Result<Polynomial, Abandoned> {
        if let Some(value) = graph.known(id) {
            return Ok(constant(value.clone()));
        }
        match graph.node(id) {
            Node::Variable(index) => Ok([(vec![index as u32], Number::one())].into()),
            Node::Unary(Unary::Neg, a) => self.scaled(a, -Number::one()),
            // Only under even powers, as `is_polynomial` has checked.
            Node::Unary(Unary::Abs, a) => self.take(a),
            Node::Binary(Binary::Add, a, b) => self.sum(a, Number::one(), b),
            Node::Binary(Binary::Sub, a, b) => self.sum(a, -Number::one(), b),
            Node::Binary(Binary::Div, a, b) => self.scaled(a, Number::one() / graph.known(b).ok_or(None)?.clone()),
            Node::Binary(Binary::Mul, a, b) => {
                let (a, b) = (self.take(a)?, self.take(b)?);
                self.product(&a, &b)
            }
            Node::Power(a, exponent) => {
                let base = self.take(a)?;
                (0..exponent).try_fold(constant(Number::one()), |power, _| self.product(&power, &base))
            }
            _ => Err(None),
        }
    }
}

fn is_polynomial(graph: &Graph, root: Id, uses: &[u32]) -> bool {
    let is_abs = |id| graph.known(id).is_none() && matches!(graph.node(id), Node::Unary(Unary::Abs, _));
    let mut varying = graph.ids().filter(|&id| uses[id.index()] > 0 && graph.known(id).is_none());
    !is_abs(root)
        && varying.all(|id| match graph.node(id) {
            Node::Power(a, exponent) => exponent >= 0 && (exponent % 2 == 0 || !is_abs(a)),
            node if node.operands().any(is_abs) => false,
            Node::Binary(Binary::Div, _, b) => graph.known(b).is_some_and(|divisor| !divisor.is_zero()),
            Node::Binary(operator, ..) => matches!(operator, Binary::Add | Binary::Sub | Binary::Mul),
            Node::Unary(function, _) => matches!(function, Unary::Neg | Unary::Abs),
            node => matches!(node, Node::Variable(_)),
        })
}

pub fn expand(graph: &Graph, root: Id, variables: usize, budget: &Budget) -> Result<Option<Expansion>> {
    let uses = graph.uses([root]);
    if !is_polynomial(graph, root, &uses) {
        return Ok(None);
    }
    let mut expander = Expander { budget, work: 0, work_on_higher_powers: 0, uses, done: Vec::new() };
    for id in graph.ids() {
        let is_used = expander.uses[id.index()] > 0;
        match if is_used { expander.expand(graph, id) } else { Ok(Polynomial::new()) } {
            Ok(polynomial) => expander.done.push(polynomial),
            Err(abandoned) => return abandoned.map_or(Ok(None), Err),
        }
    }
    let zero = Number::zero();
    let mut expansion = Expansion { hessian: Vec::new(), linear: vec![zero.clone(); variables], constant: zero };
    for (variables, coefficient) in expander.done.swap_remove(root.index()) {
        match variables[..] {
            _ if !(2.0 * coefficient.value()).is_finite() => return Ok(None),
            [] => expansion.constant = coefficient,
            [i] => expansion.linear[i as usize] = coefficient,
            [i, j] if i == j => expansion.hessian.push((i as usize, i as usize, Number::typed(2.0) * coefficient)),
            [i, j] => expansion.hessian.push((i as usize, j as usize, coefficient)),
            _ => return Ok(None),
        }
    }
    Ok(Some(expansion))
}
