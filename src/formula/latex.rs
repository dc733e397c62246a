//! LaTeX commands → tokens.

use super::names::GREEK;
use super::operation::{Binary, Function};
use super::token::{self, Kind, Lexer};
use crate::error::{Result, quoted};

/// The plain text inside `{…}`.
fn braced(lexer: &mut Lexer) -> Result<String> {
    lexer.take_while(char::is_whitespace);
    let is_open = lexer.eat('{');
    let text = lexer.take_while(|c| c != '}');
    if !(is_open && lexer.eat('}')) {
        return lexer.fail("This command needs its argument in braces.");
    }
    Ok(text.trim().into())
}

/// `\frac13` and `\frac1x` take one character for each argument that has no braces.
fn fraction(lexer: &mut Lexer) -> Result<()> {
    lexer.push(Kind::Frac);
    for _ in 0..2 {
        lexer.take_while(char::is_whitespace);
        let character = lexer.peek(0);
        if !character.is_ascii_alphanumeric() {
            break;
        }
        lexer.at += 1;
        lexer.push(Kind::Open('}'));
        if character.is_ascii_digit() {
            lexer.push_number(&character.to_string())?;
        } else {
            lexer.push(Kind::Word(character.into()));
        }
        lexer.push(Kind::Close('}'));
    }
    Ok(())
}

/// A name in `\text{…}` must be one that can also be typed, or the formula could not be printed and read back.
fn as_one_word(text: &str) -> Option<String> {
    let name = text.replace("\\_", "_");
    if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return None;
    }
    match token::read(&name).ok()?.as_slice() {
        [token::Token { kind: Kind::Word(word), .. }, _end] => Some(word.clone()),
        _ => None,
    }
}

fn text(lexer: &mut Lexer) -> Result<()> {
    let text = braced(lexer)?;
    match text.trim_matches([' ', ',', '.', ':']) {
        "" => {}
        "if" | "for" | "when" if lexer.open_cases > 0 => {}
        "otherwise" | "else" if lexer.open_cases > 0 => lexer.push(Kind::Otherwise),
        name => match as_one_word(name) {
            Some(word) => lexer.push_name(&word)?,
            None => return lexer.fail(format!("The text {} is not part of a formula. Leave it out.", quoted(&text))),
        },
    }
    Ok(())
}

fn environment(lexer: &mut Lexer, begins: bool) -> Result<()> {
    match braced(lexer)?.trim_end_matches('*') {
        "cases" | "dcases" if begins => {
            lexer.open_cases += 1;
            lexer.push(Kind::BeginCases);
        }
        "cases" | "dcases" => {
            lexer.open_cases = lexer.open_cases.saturating_sub(1);
            lexer.push(Kind::EndCases);
        }
        "equation" | "displaymath" | "math" => {}
        other => return lexer.fail(format!("The environment {} is not supported; `cases` is.", quoted(other))),
    }
    Ok(())
}

/// Reads what follows a backslash.
pub fn command(lexer: &mut Lexer) -> Result<()> {
    let mut name = lexer.take_while(|c| c.is_ascii_alphabetic());
    if name.is_empty() && lexer.peek(0) != '\0' {
        name.push(lexer.peek(0));
        lexer.at += 1;
    }
    let kind = match name.as_str() {
        "cdot" | "times" | "ast" => Kind::Times,
        "div" => Kind::Divide,
        "{" | "lbrace" => Kind::Open('}'),
        "}" | "rbrace" => Kind::Close('}'),
        "lt" | "gt" => Kind::Compare(Binary::Less, name == "gt"),
        "le" | "leq" | "leqslant" | "ge" | "geq" | "geqslant" => {
            Kind::Compare(Binary::LessOrEqual, name.starts_with('g'))
        }
        "ne" | "neq" => Kind::Compare(Binary::NotEqual, false),
        "coloneqq" | "triangleq" => Kind::Equals,
        "\\" if lexer.open_cases > 0 => Kind::NextCase,
        "vec" | "mathbf" | "boldsymbol" | "bm" => Kind::Vector,
        "frac" | "dfrac" | "tfrac" => return fraction(lexer),
        "text" | "textrm" | "mathrm" | "mathit" | "mathcal" | "operatorname" | "mbox" => return text(lexer),
        "begin" | "end" => return environment(lexer, name == "begin"),
        "vert" => lexer.bar('|', None),
        "|" | "Vert" => lexer.bar('‖', None),
        "lvert" | "rvert" => lexer.bar('|', Some(name.starts_with('l'))),
        "lVert" | "rVert" => lexer.bar('‖', Some(name.starts_with('l'))),
        "left" | "right" if lexer.eat('|') => lexer.bar('|', Some(name == "left")),
        "top" | "intercal" | "sum" | "langle" => {
            return Err(super::vectors::refusal(lexer.token_start(), &format!("`\\{name}`")));
        }
        "left" | "right" | "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl" | "biggr" => {
            return Ok(());
        }
        "(" | ")" | "[" | "]" | "," | ";" | ":" | "!" | " " | "quad" | "qquad" | "displaystyle" | "textstyle" => {
            return Ok(());
        }
        "ell" => return lexer.push_name("l"),
        // Only a subscript joins a function's name: `\log_2 x` has a base, `\log2` an argument.
        _ if Function::named(&name).is_some() && lexer.peek(0) != '_' => Kind::Word(name),
        _ => {
            let letter = name.strip_prefix("var").unwrap_or(&name);
            if Function::named(letter).is_some() || GREEK.iter().any(|(_, greek)| *greek == letter) {
                return lexer.push_name(letter);
            }
            let shown = quoted(&format!("\\{name}"));
            return lexer.fail(format!(
                "The LaTeX command {shown} is not supported. Write the formula out in plain arithmetic."
            ));
        }
    };
    lexer.push(kind);
    Ok(())
}
