//! Notation that reads as vectors or matrices. Read as scalars, it would be another problem.

use std::collections::HashSet;

use super::token::{Kind, Token, ambiguous};
use crate::error::{Error, Result};

pub fn refusal(position: usize, what: &str) -> Error {
    let detail = format!(
        "{what} reads as vectors or matrices, and every name in a formula is one number. For a sum over rows use \
         `least_squares` or `fit`, and for a matrix `quadratic`; or write out the entries, as in `w1^2 + w2^2`."
    );
    ambiguous(position, detail)
}

fn word(token: &Token) -> Option<&str> {
    if let Kind::Word(word) = &token.kind { Some(word) } else { None }
}

/// What stands between the bar that opens `tokens` and the one that closes it.
fn between_bars(tokens: &[Token]) -> &[Token] {
    let mut open = 0;
    let closes = |token: &Token| {
        open += i32::from(matches!(token.kind, Kind::Open('|' | '‖')))
            - i32::from(matches!(token.kind, Kind::Close('|' | '‖')));
        open == 0
    };
    &tokens[1..tokens.iter().position(closes).unwrap_or(1)]
}

/// What a norm that opens `tokens` encloses.
fn inside_norm(tokens: &[Token]) -> Option<&[Token]> {
    match (&tokens[0].kind, &tokens.get(1)?.kind) {
        (Kind::Open('‖'), _) => Some(between_bars(tokens)),
        (Kind::Open('|'), Kind::Open('|')) => {
            let inner = between_bars(&tokens[1..]);
            (inner.len() + 2 == between_bars(tokens).len()).then_some(inner)
        }
        _ => None,
    }
}

/// A name that is `declared` is one number, whatever it looks like.
pub fn refuse(tokens: &[Token], declared: &HashSet<&str>) -> Result<()> {
    let is_declared = |word: &str| declared.contains(word) || word.chars().all(|c| declared.contains(&*c.to_string()));
    for (place, token) in tokens.iter().enumerate() {
        let ahead = |count: usize| tokens.get(place + count).map(|token| &token.kind);
        let exponent = tokens[place + 1..].iter().find(|token| !matches!(token.kind, Kind::Open(_) | Kind::Caret));
        let is_stranger = |word: &str| !is_declared(word) && super::operation::Function::named(word).is_none();
        match &token.kind {
            Kind::Caret
                if exponent.and_then(word).is_some_and(|word| word.starts_with('T')) && !declared.contains("T") =>
            {
                return Err(refusal(token.position, "`^T`"));
            }
            Kind::Word(word) if word.contains('ᵀ') => return Err(refusal(token.position, "`ᵀ`")),
            Kind::Word(word) if is_declared(word) => {}
            Kind::Word(word)
                if matches!(word.as_str(), "sum" | "mean" | "dot" | "norm" | "matmul")
                    && ahead(1) == Some(&Kind::Open(')')) =>
            {
                return Err(refusal(token.position, &format!("`{word}(…)`")));
            }
            Kind::Word(word)
                if word == "E" && ahead(1) == Some(&Kind::Caret) && !matches!(ahead(2), Some(Kind::Number(_))) =>
            {
                let detail = "`E` may be 2.718… or a variable. Write `exp(…)`, or declare it, as in `f(E, x) = …`.";
                return Err(ambiguous(token.position, detail));
            }
            _ if inside_norm(&tokens[place..])
                .is_some_and(|inside| inside.iter().filter_map(word).any(is_stranger)) =>
            {
                return Err(refusal(token.position, "A norm"));
            }
            _ => {}
        }
    }
    Ok(())
}
