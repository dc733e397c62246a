//! The formula language: text → graph → derivative → tape.

mod derivative;
mod graph;
mod instruction;
mod latex;
mod names;
mod operation;
mod parser;
mod polynomial;
mod print;
mod tape;
#[cfg(test)]
mod tests;
mod token;
mod vectors;

pub use names::canonical_name;
pub use polynomial::Expansion;
pub use print::{Notation, name_in_latex};
pub use tape::Tape;
pub use token::refuse_lost_plus;

use std::str::FromStr;

use crate::budget::{Budget, Limits, within};
use crate::error::{Code, Error, Result, quoted};
use crate::number::{Number, Scalar};
use graph::{Graph, Id, Node};
use operation::{Binary, Unary};

/// The names that a formula's surroundings give it.
#[derive(Clone, Copy, Debug)]
pub enum Declared<'a> {
    /// These are names and come first; the formula may use others too.
    Some(&'a [String]),
    /// These are the variables, in order, used or not.
    All(&'a [String]),
}

impl Declared<'_> {
    pub const NONE: Self = Self::Some(&[]);
}

/// A formula in plain text or LaTeX, parsed with [`str::parse`].
///
/// ```
/// let formula: stepsize::Formula = r"\frac12 (w − 3)²".parse()?;
/// assert_eq!(formula.value(&[1.0]), 2.0);
/// # Ok::<(), stepsize::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    graph: Graph,
    root: Id,
    variables: Vec<String>,
    has_clear_order: bool,
}

impl Formula {
    pub fn parse(text: &str, declared: Declared, limits: &Limits) -> Result<Self> {
        Self::parse_with(text, declared, &[], limits)
    }

    /// The same, with some names held at values.
    pub fn parse_with(text: &str, declared: Declared, constants: &[(String, Number)], limits: &Limits) -> Result<Self> {
        within(text.chars().count(), limits.formula_length, "characters in a formula", "max-formula-length")?;
        let named = names::resolve(token::read(text)?, declared, constants)?;
        within(named.variables.len(), limits.parameters, "parameters", "max-parameters")?;
        let (graph, root) = parser::parse(&named.tokens, limits.formula_depth)?;
        Ok(Self { graph, root, variables: named.variables, has_clear_order: named.has_clear_order })
    }

    /// The value of a formula with no variables, such as `2/3` or `2*sqrt(2)`.
    pub fn constant(text: &str) -> Result<Number> {
        let formula = Self::parse(text, Declared::NONE, &Limits::DEFAULT)?;
        if !formula.variables.is_empty() {
            let detail = format!("{} is not a number. Write one such as 0.1, \"2/3\" or \"sqrt(2)\".", quoted(text));
            return Err(Code::InvalidValue.because(detail));
        }
        let value: Number = formula.value(&[]);
        if !value.value().is_finite() {
            let cause = formula.undefined_at(&[]).unwrap_or("a result too large for a double");
            return Err(
                Code::InvalidValue.because(format!("{} has no value ({cause}). Give a finite number.", quoted(text)))
            );
        }
        Ok(value)
    }

    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// Whether it uses none of its variables.
    pub fn is_constant(&self) -> bool {
        self.graph.known(self.root).is_some()
    }

    pub(crate) fn uses(&self, variable: usize) -> bool {
        let uses = self.graph.uses([self.root]);
        let is_it = |id: Id| matches!(self.graph.node(id), Node::Variable(index) if index == variable);
        self.graph.ids().any(|id| uses[id.index()] > 0 && is_it(id))
    }

    /// Whether a list of values can be matched to the variables without a guess.
    pub fn has_clear_order(&self) -> bool {
        self.has_clear_order
    }

    /// Gives a formula with no variables one that it does not use.
    #[must_use]
    pub fn or_variable(mut self, name: &str) -> Self {
        if self.variables.is_empty() {
            self.variables.push(name.into());
        }
        self
    }

    /// The value at one point. For many points, compile a [`Tape`].
    pub fn value<T: Scalar>(&self, point: &[T]) -> T {
        self.graph.values(point).swap_remove(self.root.index())
    }

    /// The partial derivative by one variable, simplified for reading.
    pub fn derivative(&self, variable: usize) -> Self {
        let mut formula = self.clone();
        let seed = |graph: &mut Graph, index| graph.whole(i32::from(index == variable));
        formula.root = derivative::forward(&mut formula.graph, &[self.root], seed, false)[0];
        formula
    }

    pub fn print(&self, notation: Notation) -> String {
        print::print(&self.graph, self.root, &self.variables, notation)
    }

    /// An upper bound on the length of [`Formula::print`], which for a derivative can be far above the original's.
    pub fn printed_size(&self) -> f64 {
        print::size(&self.graph, self.root, &self.variables)
    }

    /// The formula multiplied out, if it comes to a quadratic within a fixed amount of work.
    pub fn expand(&self, budget: &Budget) -> Result<Option<Expansion>> {
        polynomial::expand(&self.graph, self.root, self.variables.len(), budget)
    }

    /// Whether it is free of the operations that make kinks.
    pub fn is_smooth(&self) -> bool {
        let has_kink = |node| {
            matches!(
                node,
                Node::Unary(Unary::Abs | Unary::Relu | Unary::Sign | Unary::Sqrt | Unary::Floor, _)
                    | Node::Binary(Binary::Min | Binary::Max | Binary::Pow, ..)
                    | Node::Select(..)
            )
        };
        !self.graph.ids().any(|id| has_kink(self.graph.node(id)))
    }

    /// Whether some point may lie outside the formula's domain.
    pub fn may_be_undefined(&self) -> bool {
        self.graph.may_be_undefined()
    }

    /// The operation that leaves the value or the slope undefined at `point`, if one does.
    pub fn undefined_at(&self, point: &[f64]) -> Option<&'static str> {
        self.graph.undefined_at(self.root, point)
    }

    /// The operations in one evaluation: those that vectorise, and library calls.
    pub fn cost(&self) -> (f64, f64) {
        self.graph.cost()
    }

    /// A tape from the variables to the gradient's entries and then the value, each only if asked for.
    pub fn tape(&self, gradient: bool, value: bool) -> Tape {
        let mut graph = self.graph.clone();
        let size = self.variables.len();
        let mut outputs = vec![None; size];
        if gradient {
            outputs = derivative::reverse(&mut graph, self.root, size).into_iter().map(Some).collect();
        }
        outputs.push(value.then_some(self.root));
        Tape::compile(&graph, size, &outputs)
    }

    /// A tape from the variables and then a direction, to the Hessian times that direction.
    pub fn curvature_tape(&self) -> Tape {
        self.curvature_tape_by(&(0..self.variables.len()).collect::<Vec<_>>())
    }

    /// The same, where the direction moves only some variables.
    pub(crate) fn curvature_tape_by(&self, moved: &[usize]) -> Tape {
        let mut graph = self.graph.clone();
        let size = self.variables.len();
        let gradient = derivative::reverse(&mut graph, self.root, size);
        let seed = |graph: &mut Graph, index| {
            if moved.binary_search(&index).is_ok() { graph.variable(size + index) } else { graph.whole(0) }
        };
        let product = derivative::forward(&mut graph, &gradient, seed, true);
        Tape::compile(&graph, 2 * size, &product.into_iter().map(Some).collect::<Vec<_>>())
    }
}

impl FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, Declared::NONE, &Limits::DEFAULT)
    }
}

impl FromStr for Number {
    type Err = Error;

    /// A decimal, or a constant formula such as `2/49`.
    fn from_str(text: &str) -> Result<Self> {
        Self::from_digits(text.trim()).map_or_else(|| Formula::constant(text), Ok)
    }
}
