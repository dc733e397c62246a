//! Tokens → graph, by recursive descent. Sums and products are loops, so only nesting adds depth.

use super::graph::{Graph, Id, Node};
use super::operation::{Binary, Function, Unary};
use super::token::{Kind, Token, ambiguous, syntax};
use crate::error::{Code, Error, Result};

pub fn parse(tokens: &[Token], most_levels: usize) -> Result<(Graph, Id)> {
    let mut parser = Parser { tokens, at: 0, graph: Graph::default(), levels: 0, most_levels };
    let root = parser.sum()?;
    match parser.kind() {
        Kind::End => Ok((parser.graph, root)),
        _ => Err(parser.unexpected("an operator")),
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    graph: Graph,
    levels: usize,
    most_levels: usize,
}

impl<'a> Parser<'a> {
    fn token(&self) -> &'a Token {
        &self.tokens[self.at]
    }

    fn kind(&self) -> &'a Kind {
        &self.token().kind
    }

    fn eat(&mut self, kind: &Kind) -> bool {
        let is_there = self.kind() == kind;
        self.at += usize::from(is_there);
        is_there
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let detail = match self.kind() {
            Kind::End if self.at == 0 => "The formula is empty. Write one such as `w^2`.".into(),
            Kind::End => format!("The formula ends where {wanted} should follow."),
            Kind::Close(bracket) if self.levels == 0 => {
                format!("This `{bracket}` closes nothing. Remove it, or open a bracket before it.")
            }
            Kind::Comma => format!(
                "There is a comma where {wanted} should be. Write decimals with a point, and no thousands separators."
            ),
            Kind::Equals => "`=` can only follow a head such as `f(x)`. Give just the expression to minimise.".into(),
            Kind::Compare(..) => "A comparison can only be the condition of `if(x < 0, a, b)`.".into(),
            Kind::Vector => {
                "Vectors are not supported inside a formula. Write out the entries, as in `x1^2 + x2^2`.".into()
            }
            _ => format!("Expected {wanted} here."),
        };
        syntax(self.token().position, detail)
    }

    fn expect(&mut self, kind: &Kind, wanted: &str) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.levels += 1;
        if self.levels > self.most_levels {
            let detail = format!(
                "The formula is nested past the limit of {} levels (--max-formula-depth). Flatten it.",
                self.most_levels
            );
            return Err(Code::OverLimit.because(detail).at_position(self.token().position));
        }
        let parsed = parse(self)?;
        self.levels -= 1;
        Ok(parsed)
    }

    fn sum(&mut self) -> Result<Id> {
        let mut sum = self.product()?;
        while let kind @ (Kind::Plus | Kind::Minus) = self.kind() {
            self.at += 1;
            let term = self.product()?;
            sum = self.graph.binary(if *kind == Kind::Plus { Binary::Add } else { Binary::Sub }, sum, term);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Id> {
        let mut product = self.signed()?;
        loop {
            let operator = if self.eat(&Kind::Divide) {
                Binary::Div
            } else if self.eat(&Kind::Times) {
                Binary::Mul
            } else if self.kind().starts_operand() {
                self.refuse_unclear_product()?;
                Binary::Mul
            } else {
                return Ok(product);
            };
            let factor = self.signed()?;
            product = self.graph.binary(operator, product, factor);
        }
    }

    fn refuse_unclear_product(&self) -> Result<()> {
        let ahead = |count: usize| self.tokens.get(self.at + count).map(|token| &token.kind);
        let is_number = |count| matches!(ahead(count), Some(Kind::Number(_)));
        let is_numeric_fraction =
            *self.kind() == Kind::Frac && is_number(2) && is_number(5) && ahead(6) == Some(&Kind::Close('}'));
        let is_exponent = self.at > 1 && self.tokens[self.at - 2].kind == Kind::Caret;
        let is_index = *self.kind() == Kind::Open(')') && is_number(1) && ahead(2) == Some(&Kind::Close(')'));
        let detail = match self.tokens[self.at - 1].kind {
            Kind::Number(_) if is_number(0) || (is_numeric_fraction && !is_exponent) => {
                "Two numbers stand side by side. Write them as one (1000, 1.5), or put * or + between them."
            }
            Kind::Variable(_) if is_index && !self.token().follows_space => {
                "A name before a number in brackets may be an index or a product. Write `x1` or `x*1`."
            }
            _ => return Ok(()),
        };
        Err(ambiguous(self.token().position, detail))
    }

    fn signed(&mut self) -> Result<Id> {
        let mut is_negative = false;
        while let kind @ (Kind::Plus | Kind::Minus) = self.kind() {
            is_negative ^= *kind == Kind::Minus;
            self.at += 1;
        }
        let power = self.power()?;
        Ok(if is_negative { self.graph.unary(Unary::Neg, power) } else { power })
    }

    fn exponent(&mut self) -> Result<Id> {
        // Brackets around an exponent are not a second level.
        let is_bracketed = matches!(self.kind(), Kind::Open(_));
        self.levels -= usize::from(is_bracketed);
        let exponent = self.signed();
        self.levels += usize::from(is_bracketed);
        exponent
    }

    fn power(&mut self) -> Result<Id> {
        let is_euler = *self.kind() == Kind::Euler;
        let base = self.operand()?;
        if !self.eat(&Kind::Caret) {
            return Ok(base);
        }
        let exponent = self.nested(Self::exponent)?;
        let runs_on = match (&self.tokens[self.at - 1].kind, self.kind()) {
            (Kind::Number(_), next) => next.starts_operand(),
            (Kind::Variable(_) | Kind::Constant(_) | Kind::Pi, next) => {
                matches!(next, Kind::Variable(_) | Kind::Constant(_) | Kind::Pi)
            }
            _ => false,
        };
        if is_euler && runs_on && !self.token().follows_space {
            let detail =
                "It is not clear where this exponent ends. Write `e^(2x)` for one exponent, or `e^2*x` for a product.";
            return Err(ambiguous(self.token().position, detail));
        }
        Ok(self.graph.binary(Binary::Pow, base, exponent))
    }

    fn bracketed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Kind::Open(close) = *self.kind() else { return Err(self.unexpected("an opening bracket")) };
        let opened = self.token().position;
        self.at += 1;
        self.nested(|parser| {
            let parsed = inside(parser)?;
            if *parser.kind() == Kind::End {
                return Err(syntax(opened, format!("This bracket is never closed. Add the `{close}`.")));
            }
            parser.expect(&Kind::Close(close), &format!("an operator or `{close}`"))?;
            Ok(parsed)
        })
    }

    fn operand(&mut self) -> Result<Id> {
        let kind = self.kind();
        if let Kind::Open(close) = kind {
            let inside = self.bracketed(Self::sum)?;
            return Ok(if matches!(close, '|' | '‖') { self.graph.unary(Unary::Abs, inside) } else { inside });
        }
        if !kind.starts_operand() {
            return Err(self.unexpected("a number, a name or a bracket"));
        }
        self.at += 1;
        Ok(match kind {
            Kind::Number(number) | Kind::Constant(number) => self.graph.constant(number.clone()),
            Kind::Variable(index) => self.graph.variable(*index),
            Kind::Pi => self.graph.add(Node::Pi),
            Kind::Function(function) => self.call(*function)?,
            Kind::BeginCases => self.nested(Self::cases)?,
            Kind::Frac => {
                let (above, below) = (self.nested_operand()?, self.nested_operand()?);
                self.graph.binary(Binary::Div, above, below)
            }
            _ => {
                let one = self.graph.whole(1);
                self.graph.unary(Unary::Exp, one)
            }
        })
    }

    fn nested_operand(&mut self) -> Result<Id> {
        if matches!(self.kind(), Kind::Open(_)) { self.operand() } else { self.nested(Self::operand) }
    }

    fn call(&mut self, function: Function) -> Result<Id> {
        match function {
            Function::If => self.bracketed(|parser| {
                let test = parser.condition()?;
                parser.expect(&Kind::Comma, "a comma, as in `if(x < 0, a, b)`,")?;
                let then = parser.sum()?;
                parser.expect(&Kind::Comma, "a comma, as in `if(x < 0, a, b)`,")?;
                let otherwise = parser.sum()?;
                Ok(parser.graph.add(Node::Select(test, then, otherwise)))
            }),
            Function::Mod => self.bracketed(|parser| {
                let dividend = parser.sum()?;
                parser.expect(&Kind::Comma, "a comma and a second argument")?;
                let (divisor, graph) = (parser.sum()?, &mut parser.graph);
                let quotient = graph.binary(Binary::Div, dividend, divisor);
                let whole = graph.unary(Unary::Floor, quotient);
                let taken = graph.binary(Binary::Mul, divisor, whole);
                Ok(graph.binary(Binary::Sub, dividend, taken))
            }),
            Function::Two(operator) => self.bracketed(|parser| {
                let mut result = parser.sum()?;
                parser.expect(&Kind::Comma, "a comma and a second argument")?;
                loop {
                    let next = parser.sum()?;
                    result = parser.graph.binary(operator, result, next);
                    if operator == Binary::Pow || !parser.eat(&Kind::Comma) {
                        return Ok(result);
                    }
                }
            }),
            Function::One(Unary::Sqrt) if self.is_at_root_degree() => {
                let (degree, radicand) = (self.operand()?, self.operand()?);
                let one = self.graph.whole(1);
                let exponent = self.graph.binary(Binary::Div, one, degree);
                Ok(self.graph.binary(Binary::Pow, radicand, exponent))
            }
            Function::One(unary) => {
                let power = self.function_power()?;
                let argument = self.argument(function)?;
                let result = self.graph.unary(unary, argument);
                Ok(power.map_or(result, |power| self.graph.binary(Binary::Pow, result, power)))
            }
        }
    }

    /// `\sqrt[3]{x}`.
    fn is_at_root_degree(&self) -> bool {
        *self.kind() == Kind::Open(']')
            && self.tokens.get(self.at + 3).is_some_and(|token| token.kind == Kind::Open('}'))
    }

    /// The 2 of `sin^2(x)`.
    fn function_power(&mut self) -> Result<Option<Id>> {
        let position = self.token().position;
        if !self.eat(&Kind::Caret) {
            return Ok(None);
        }
        let power = if *self.kind() == Kind::Minus { None } else { Some(self.nested_operand()?) };
        match power.and_then(|power| self.graph.known(power)?.whole()) {
            Some(1..) => Ok(power),
            _ => Err(ambiguous(
                position,
                "This power of a function may mean its inverse. Write `sin(x)^-1` or `atan(x)`.",
            )),
        }
    }

    /// `(x)`, or with no brackets the `x^2` of `\sin x^2`.
    fn argument(&mut self, function: Function) -> Result<Id> {
        if matches!(self.kind(), Kind::Open(_)) {
            return self.operand();
        }
        let name = function.name();
        if !self.kind().starts_operand() {
            return Err(self.unexpected(&format!("the argument of `{name}`, as in `{name}(x)`,")));
        }
        let argument = self.nested(Self::power)?;
        if self.kind().starts_operand() && !matches!(self.kind(), Kind::Function(_)) {
            let detail =
                format!("It is not clear where the argument of `{name}` ends. Put it in brackets, as in `{name}(2x)`.");
            return Err(ambiguous(self.token().position, detail));
        }
        Ok(argument)
    }

    /// A comparison, or a chain of them such as `0 <= x < 1`.
    fn condition(&mut self) -> Result<Id> {
        let (mut left, mut all) = (self.sum()?, None);
        loop {
            let (operator, is_swapped) = match *self.kind() {
                Kind::Compare(operator, is_swapped) => (operator, is_swapped),
                Kind::Equals => (Binary::Equal, false),
                _ => return all.ok_or_else(|| self.unexpected("a comparison such as `< 0`")),
            };
            self.at += 1;
            let right = self.sum()?;
            let test = if is_swapped {
                self.graph.binary(operator, right, left)
            } else {
                self.graph.binary(operator, left, right)
            };
            all = Some(all.map_or(test, |earlier| self.graph.binary(Binary::Min, earlier, test)));
            left = right;
        }
    }

    /// The rows of LaTeX's `cases`. The last row holds wherever no earlier one does.
    fn cases(&mut self) -> Result<Id> {
        let mut rows = Vec::new();
        loop {
            let value = self.sum()?;
            self.eat(&Kind::Comma);
            self.expect(&Kind::Column, "`&` and a condition")?;
            self.eat(&Kind::Function(Function::If));
            rows.push((if self.eat(&Kind::Otherwise) { None } else { Some(self.condition()?) }, value));
            self.eat(&Kind::Comma);
            let has_next = self.eat(&Kind::NextCase);
            if self.eat(&Kind::EndCases) {
                let pick = |rest, (test, value): (Option<Id>, Id)| {
                    test.map_or(value, |test| self.graph.add(Node::Select(test, value, rest)))
                };
                return Ok(rows.into_iter().rev().skip(1).fold(value, pick));
            }
            if !has_next {
                return Err(self.unexpected("`\\\\` or `\\end{cases}`"));
            }
        }
    }
}
