//! A graph as text that parses back, or as LaTeX.

use super::graph::{Graph, Id, Node};
use super::names::{is_greek, stem_and_number};
use super::operation::{Binary, Function, Unary};
use crate::number::{Number, Scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Text,
    Latex,
}

/// How tightly a piece holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Power,
    Atom,
}

#[derive(Clone)]
struct Piece {
    text: String,
    binding: Binding,
}

fn piece(binding: Binding, text: String) -> Piece {
    Piece { text, binding }
}

/// `theta1` as `\theta_{1}`, and `weight` as `\mathrm{weight}`.
pub fn name_in_latex(name: &str) -> String {
    let (stem, number) = stem_and_number(name);
    let stem = match stem {
        _ if is_greek(stem) => format!("\\{stem}"),
        _ if stem.chars().count() == 1 && stem.chars().all(char::is_alphabetic) => stem.into(),
        _ => {
            let plain: Vec<&str> = stem.split(|c: char| !c.is_alphanumeric()).collect();
            format!("\\mathrm{{{}}}", plain.join("\\_"))
        }
    };
    if number.is_empty() { stem } else { format!("{stem}_{{{number}}}") }
}

impl Notation {
    fn brackets(self, text: &str) -> String {
        match self {
            Self::Text => format!("({text})"),
            Self::Latex => format!("\\left({text}\\right)"),
        }
    }

    /// In brackets, unless it binds at least as tightly as `binding`. Only a leading piece may start with a minus.
    fn tight(self, piece: Piece, binding: Binding, is_leading: bool) -> String {
        if piece.binding >= binding && (is_leading || !piece.text.starts_with('-')) {
            piece.text
        } else {
            self.brackets(&piece.text)
        }
    }

    fn number(self, number: &Number) -> Piece {
        // A fraction's two parts are read back one by one, and each must fit a double.
        let in_full = Some(number.to_string()).filter(|text| text.split('/').all(|part| part.len() <= 300));
        let text = in_full.unwrap_or_else(|| Number::inexact(number.value()).to_string());
        let (sign, size) = text.strip_prefix('-').map_or(("", text.as_str()), |size| ("-", size));
        match (self, size.split_once('/'), size.split_once('e')) {
            (Self::Latex, Some((above, below)), _) => {
                piece(Binding::Product, format!("{sign}\\frac{{{above}}}{{{below}}}"))
            }
            (Self::Latex, _, Some((digits, exponent))) => {
                piece(Binding::Product, format!("{sign}{digits} \\cdot 10^{{{}}}", exponent.trim_start_matches('+')))
            }
            (_, fraction, _) => {
                piece(if fraction.is_some() || number.value() < 0.0 { Binding::Product } else { Binding::Atom }, text)
            }
        }
    }

    fn call(self, function: Function, arguments: &[String]) -> Piece {
        let (name, list) = (function.name(), arguments.join(", "));
        let text = match (self, name) {
            (Self::Text, _) => format!("{name}({list})"),
            (_, "sqrt") => format!("\\sqrt{{{list}}}"),
            (_, "abs") => format!("\\left|{list}\\right|"),
            (_, "exp") => return piece(Binding::Power, format!("e^{{{list}}}")),
            (_, "log") => format!("\\ln{}", self.brackets(&list)),
            (_, "log2" | "log10") => format!("\\log_{{{}}}{}", &name[3..], self.brackets(&list)),
            (_, "sin" | "cos" | "tan" | "sinh" | "cosh" | "tanh" | "min" | "max") => {
                format!("\\{name}{}", self.brackets(&list))
            }
            _ => format!("\\operatorname{{{name}}}{}", self.brackets(&list)),
        };
        piece(Binding::Atom, text)
    }

    fn power(self, base: Piece, exponent: Piece) -> Piece {
        let base = self.tight(base, Binding::Atom, false);
        let text = match self {
            Self::Text => format!("{base}^{}", self.tight(exponent, Binding::Atom, false)),
            Self::Latex => format!("{base}^{{{}}}", exponent.text),
        };
        piece(Binding::Power, text)
    }

    fn product(self, left: Piece, right: Piece) -> Piece {
        let (mut left, right) = (self.tight(left, Binding::Product, true), self.tight(right, Binding::Product, false));
        let needs_dot = right.starts_with(|c: char| c.is_ascii_digit())
            || right.starts_with("\\frac")
            || right.starts_with("\\left(");
        let is_coefficient = !left.contains(char::is_alphabetic) && right.starts_with("\\left(");
        left += match self {
            Self::Text => "*",
            Self::Latex if needs_dot && !is_coefficient => " \\cdot ",
            // Without a space, a word would run into its neighbour.
            Self::Latex if left.contains("\\mathrm") || right.starts_with("\\mathrm") => " \\, ",
            Self::Latex => " ",
        };
        piece(Binding::Product, left + &right)
    }

    fn binary(self, operator: Binary, left: Piece, right: Piece) -> Piece {
        let infix = |left: Piece, text: &str, latex: &str, right: String| {
            piece(Binding::Sum, left.text + " " + (if self == Self::Text { text } else { latex }) + " " + &right)
        };
        match operator {
            Binary::Add => infix(left, "+", "+", self.tight(right, Binding::Sum, false)),
            Binary::Sub => infix(left, "-", "-", self.tight(right, Binding::Product, false)),
            Binary::Mul | Binary::Gate => self.product(left, right),
            Binary::Div if self == Self::Latex => {
                piece(Binding::Product, format!("\\frac{{{}}}{{{}}}", left.text, right.text))
            }
            Binary::Div => piece(
                Binding::Product,
                self.tight(left, Binding::Product, true) + "/" + &self.tight(right, Binding::Power, false),
            ),
            Binary::Pow => self.power(left, right),
            Binary::Min | Binary::Max => self.call(Function::Two(operator), &[left.text, right.text]),
            Binary::Less => infix(left, "<", "<", right.text),
            Binary::LessOrEqual => infix(left, "<=", "\\le", right.text),
            Binary::Equal => infix(left, "==", "=", right.text),
            Binary::NotEqual => infix(left, "!=", "\\ne", right.text),
        }
    }

    fn select(self, test: String, then: String, otherwise: String) -> Piece {
        match self {
            Self::Text => self.call(Function::If, &[test, then, otherwise]),
            Self::Latex => piece(
                Binding::Atom,
                format!("\\begin{{cases}} {then} & {test} \\\\ {otherwise} & \\text{{otherwise}} \\end{{cases}}"),
            ),
        }
    }
}

/// Whether each node is on the way to `root`, and how often; unlike [`Graph::uses`], through constants too.
fn uses(graph: &Graph, root: Id) -> Vec<u32> {
    let mut uses = vec![0; graph.len()];
    uses[root.index()] = 1;
    for id in graph.ids().rev() {
        if uses[id.index()] > 0 {
            graph.node(id).operands().for_each(|operand| uses[operand.index()] += 1);
        }
    }
    uses
}

pub fn size(graph: &Graph, root: Id, names: &[String]) -> f64 {
    let mut sizes: Vec<f64> = Vec::with_capacity(graph.len());
    for id in graph.ids() {
        sizes.push(match (graph.node(id), graph.known(id)) {
            (Node::Variable(index), _) => names[index].len() as f64 + 12.0,
            (Node::Constant(_), Some(number)) if number.whole().is_none() => number.to_string().len() as f64 + 12.0,
            (node, _) => 24.0 + node.operands().map(|operand| sizes[operand.index()]).sum::<f64>(),
        });
    }
    sizes[root.index()]
}

pub fn print(graph: &Graph, root: Id, names: &[String], notation: Notation) -> String {
    let mut uses = uses(graph, root);
    let mut pieces: Vec<Piece> = Vec::with_capacity(graph.len());
    let atom = |text: &str| piece(Binding::Atom, text.into());
    for id in graph.ids() {
        if uses[id.index()] == 0 {
            pieces.push(atom(""));
            continue;
        }
        let mut take = |operand: Id| {
            uses[operand.index()] -= 1;
            let stored = &mut pieces[operand.index()];
            if uses[operand.index()] == 0 { std::mem::replace(stored, atom("")) } else { stored.clone() }
        };
        let is_test = |id| matches!(graph.node(id), Node::Binary(operator, ..) if operator.is_comparison());
        let printed = match graph.node(id) {
            Node::Constant(_) => graph.known(id).map_or(atom(""), |number| notation.number(number)),
            Node::Pi => atom(if notation == Notation::Text { "pi" } else { "\\pi" }),
            Node::Variable(index) if notation == Notation::Text => atom(&names[index]),
            Node::Variable(index) => atom(&name_in_latex(&names[index])),
            Node::Unary(Unary::Neg, a) => {
                piece(Binding::Product, format!("-{}", notation.tight(take(a), Binding::Product, false)))
            }
            Node::Unary(function, a) => notation.call(Function::One(function), &[take(a).text]),
            // The two halves of a chained comparison.
            Node::Binary(Binary::Min, a, b) if is_test(a) || is_test(b) => {
                let (first, second) = (take(a), take(b));
                let as_number = |test: Piece| {
                    if test.binding == Binding::Sum { notation.select(test.text, "1".into(), "0".into()) } else { test }
                };
                notation.product(as_number(first), as_number(second))
            }
            Node::Binary(operator, a, b) => notation.binary(operator, take(a), take(b)),
            Node::Power(a, exponent) => notation.power(take(a), notation.number(&Number::typed(exponent.into()))),
            Node::Select(test, then, otherwise) => {
                let condition = take(test).text + if is_test(test) { "" } else { " > 0" };
                notation.select(condition, take(then).text, take(otherwise).text)
            }
        };
        pieces.push(printed);
    }
    pieces.swap_remove(root.index()).text
}
