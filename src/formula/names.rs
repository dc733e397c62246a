//! Which names a formula's words are, and in what order its variables stand.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::operation::{FUNCTIONS, Function};
use super::token::{self, Kind, Token, ambiguous, syntax};
use super::{Declared, vectors};
use crate::error::{Code, Result, listed, nearest, quoted};
use crate::number::Number;

#[rustfmt::skip]
pub const GREEK: [(char, &str); 32] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "epsilon"), ('ϵ', "epsilon"), ('ζ', "zeta"),
    ('η', "eta"), ('θ', "theta"), ('ϑ', "theta"), ('ι', "iota"), ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"),
    ('µ', "mu"), ('ν', "nu"), ('ξ', "xi"), ('π', "pi"), ('ρ', "rho"), ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"),
    ('φ', "phi"), ('ϕ', "phi"), ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"), ('Θ', "Theta"), ('Δ', "Delta"),
    ('Λ', "Lambda"), ('Φ', "Phi"), ('Ω', "Omega"),
];

pub fn greek_name(letter: char) -> Option<&'static str> {
    if letter.is_ascii() {
        return None;
    }
    GREEK.iter().find(|(greek, _)| *greek == letter).map(|(_, name)| *name)
}

/// The one spelling of a name: `w_{1}` and `w₁` are `w1`, and `θ` is `theta`. `None` for text that is no name.
pub fn canonical_name(text: &str) -> Option<String> {
    match token::read(text.get(..text.len().min(200)).filter(|start| *start == text)?).ok()?.as_mut_slice() {
        [Token { kind: Kind::Word(word), .. }, _end] => Some(std::mem::take(word)),
        _ => None,
    }
}

/// A name without its closing digits, and those digits.
pub fn stem_and_number(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

pub fn is_greek(stem: &str) -> bool {
    GREEK.iter().any(|(_, name)| *name == stem)
}

/// One letter, Latin or Greek, with any subscript.
fn is_letter(name: &str) -> bool {
    let stem = name.split_once('_').map_or(stem_and_number(name).0, |(stem, _)| stem);
    stem.chars().count() == 1 || is_greek(stem)
}

/// A word cut into letters with their numbers: `wx1` is `w` and `x1`, and `theta0x` is `theta0` and `x`.
fn letters(word: &str) -> Vec<&str> {
    let (mut rest, mut letters) = (word, Vec::new());
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let stem = if is_greek(&rest[..run]) && (run > 2 || run < rest.len()) { run } else { first.len_utf8() };
        let end = match rest[stem..].starts_with('_') {
            true => rest.len(),
            false => rest[stem..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |digits| stem + digits),
        };
        letters.push(&rest[..end]);
        rest = &rest[end..];
    }
    letters
}

/// How a word such as `sinx` or `pix` was probably meant.
fn run_together(word: &str) -> Option<String> {
    let is_short = |rest: &str| rest.chars().filter(|c| c.is_alphabetic()).count() <= 2 || is_letter(rest);
    let mut functions: Vec<&str> = FUNCTIONS.iter().filter(|f| matches!(f.1, Function::One(_))).map(|f| f.0).collect();
    functions.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let call = functions.into_iter().find_map(|name| {
        let (before, after) = word.split_once(name)?;
        let fits =
            (before.is_empty() || is_letter(before)) && !after.is_empty() && !after.contains('_') && is_short(after);
        fits.then(|| format!("{before} {name}({after})").trim_start().to_string())
    });
    call.or_else(|| match word.split_once("pi")? {
        ("", after) if is_short(after) && after.starts_with(char::is_alphabetic) => Some(format!("pi*{after}")),
        (before, "") if is_letter(before) => Some(format!("{before}*pi")),
        _ => None,
    })
}

struct Words<'a> {
    declared: HashSet<&'a str>,
    /// The declared names, and those that stand somewhere as a whole word and not before a bracket.
    alone: HashSet<&'a str>,
}

impl Words<'_> {
    /// The names that `word` is the product of.
    fn factors<'w>(&self, word: &'w str, is_called: bool, position: usize) -> Result<Vec<&'w str>> {
        let is_known =
            self.declared.contains(word) || word.eq_ignore_ascii_case("pi") || Function::named(word).is_some();
        let is_single = stem_and_number(word).0.chars().count() == 1;
        if is_known || is_single || (is_letter(word) && (!is_called || self.alone.contains(word))) {
            return Ok(vec![word]);
        }
        let letters = letters(word);
        let all_stand_alone = letters.len() > 1 && letters.iter().all(|letter| self.alone.contains(letter));
        if is_called && !all_stand_alone {
            return if self.alone.contains(word) && letters.len() > 2 {
                Ok(vec![word])
            } else {
                Err(unknown_function(word, position))
            };
        }
        if let Some(meant) = run_together(word).filter(|_| !all_stand_alone || word.len() > 3) {
            let detail =
                format!("{} may be several names. Write `{meant}`, or declare it as a variable.", quoted(word));
            return Err(ambiguous(position, detail));
        }
        let is_numbered = |letter: &&str| letter.ends_with(|c: char| c.is_ascii_digit());
        let is_product = match letters.split_last() {
            _ if word.contains('_') && letters.len() > 1 => false,
            Some((_, leading)) => all_stand_alone || leading.iter().filter(|letter| !is_numbered(letter)).count() <= 1,
            None => false,
        };
        Ok(if is_product { letters } else { vec![word] })
    }
}

fn unknown_function(word: &str, position: usize) -> crate::error::Error {
    let names = FUNCTIONS.map(|(name, _)| name);
    let ending =
        names.iter().filter_map(|name| Some((word.strip_suffix(name)?, name))).find(|(rest, _)| is_letter(rest));
    let advice = match (word, ending, nearest(word, names)) {
        ("sigma", ..) => "Write `sigmoid(…)` for the function, or `sigma*(…)` for a product.".into(),
        ("lg", ..) => "Write `log`, `log2` or `log10`.".into(),
        (_, Some((rest, name)), _) if rest != "a" => format!("For a product, write `{rest}*{name}(…)`."),
        (_, None, Some(name)) => format!("Did you mean `{name}`? For a product, put * before the bracket."),
        _ => format!("The functions are {}. For a product, put * before the bracket.", listed(names, "and")),
    };
    syntax(position, format!("{} is not a function. {advice}", quoted(word)))
}

/// Takes off a head such as `f(x, y) =`, and returns the names that it declares.
fn take_head(tokens: &mut Vec<Token>) -> Vec<String> {
    let is_in_head = |token: &Token| {
        matches!(token.kind, Kind::Word(_) | Kind::Open(_) | Kind::Close(_) | Kind::Comma | Kind::Vector)
    };
    let length = tokens.iter().take_while(|token| is_in_head(token)).count();
    let is_call = length > 2 && tokens[1].kind == Kind::Open(')') && tokens[length - 1].kind == Kind::Close(')');
    let is_named = matches!(&tokens[0].kind, Kind::Word(word) if Function::named(word).is_none());
    if tokens[length].kind != Kind::Equals || !is_named || !(length == 1 || is_call) {
        return Vec::new();
    }
    let head: Vec<Kind> = tokens.drain(..=length).skip(1).map(|token| token.kind).collect();
    if head.contains(&Kind::Vector) {
        return Vec::new();
    }
    head.into_iter().filter_map(|kind| if let Kind::Word(name) = kind { Some(name) } else { None }).collect()
}

/// Sorts names, and says whether anybody would have put them in that order.
fn sort(names: &mut [String]) -> bool {
    let key = |name: &str| {
        let (stem, number) = stem_and_number(name);
        (stem.to_string(), number.len(), number.to_string())
    };
    names.sort_by_cached_key(|name| key(name));
    let has_one_stem = names.windows(2).all(|pair| {
        let ((first, number), (second, _)) = (stem_and_number(&pair[0]), stem_and_number(&pair[1]));
        first == second && !number.is_empty()
    });
    // A weight and its input are as often written (x, w) as (w, x).
    let is_consecutive = names.windows(2).all(|pair| match (pair[0].as_bytes(), pair[1].as_bytes()) {
        ([first], [second]) => first + 1 == *second && !first.eq_ignore_ascii_case(&b'w'),
        _ => false,
    });
    has_one_stem || is_consecutive
}

pub struct Named {
    /// With no [`Kind::Word`] left.
    pub tokens: Vec<Token>,
    pub variables: Vec<String>,
    pub has_clear_order: bool,
}

/// Splits the words into single names, each still a [`Kind::Word`] if it is a variable.
fn split_words(tokens: &[Token], declared: &HashSet<&str>) -> Result<Vec<Token>> {
    let is_called = |index: usize| tokens[index + 1].kind == Kind::Open(')');
    let mut alone = declared.clone();
    for (index, token) in tokens.iter().enumerate() {
        if let Kind::Word(word) = &token.kind
            && (!is_called(index) || word.chars().count() == 1)
        {
            alone.insert(word);
        }
    }
    let words = Words { declared: declared.clone(), alone };
    let mut split = Vec::with_capacity(tokens.len());
    for (index, token) in tokens.iter().enumerate() {
        let Kind::Word(word) = &token.kind else {
            split.push(token.clone());
            continue;
        };
        for (place, name) in words.factors(word, is_called(index), token.position)?.into_iter().enumerate() {
            let kind = match (name, Function::named(name)) {
                _ if declared.contains(name) => Kind::Word(name.into()),
                ("pi" | "PI" | "Pi", _) => Kind::Pi,
                ("e", _) => Kind::Euler,
                (_, Some(function)) => Kind::Function(function),
                _ => Kind::Word(name.into()),
            };
            split.push(Token {
                kind,
                position: token.position + place,
                follows_space: token.follows_space && place == 0,
            });
        }
    }
    Ok(split)
}

/// Puts the constants' values in place of their names.
fn hold_fixed(tokens: &mut [Token], constants: &HashMap<&str, &Number>, variables: &[String]) -> Result<()> {
    let mut unused: BTreeSet<&str> = constants.keys().copied().collect();
    for token in tokens {
        if let Kind::Word(name) = &token.kind
            && let Some(value) = constants.get(name.as_str())
        {
            unused.remove(name.as_str());
            token.kind = Kind::Constant((*value).clone());
        }
    }
    let fault = match (unused.first(), variables.iter().find(|name| constants.contains_key(name.as_str()))) {
        (Some(name), _) => format!("The constant {} is not in the formula. Leave it out of `constants`.", quoted(name)),
        (_, Some(name)) => format!("{} is given as a constant and as a parameter. Keep one.", quoted(name)),
        _ => return Ok(()),
    };
    Err(Code::InvalidValue.because(fault))
}

pub fn resolve(mut tokens: Vec<Token>, declared: Declared, constants: &[(String, Number)]) -> Result<Named> {
    let mut head = take_head(&mut tokens);
    let constants: HashMap<&str, &Number> = constants.iter().map(|(name, value)| (name.as_str(), value)).collect();
    head.retain(|name| !constants.contains_key(name.as_str()));
    let (Declared::Some(given) | Declared::All(given)) = declared;
    let names: HashSet<&str> = head.iter().chain(given).map(String::as_str).chain(constants.keys().copied()).collect();
    vectors::refuse(&tokens, &names)?;
    let mut tokens = split_words(&tokens, &names)?;
    hold_fixed(&mut tokens, &constants, given)?;
    let mut used: HashMap<String, usize> = HashMap::new();
    for token in &tokens {
        if let Kind::Word(name) = &token.kind {
            used.entry(name.clone()).or_insert(token.position);
        }
    }
    if let Some(euler) = tokens.iter().find(|token| token.kind == Kind::Euler)
        && used.contains_key("d")
        && !names.contains("d")
    {
        let detail = "Beside `d`, `e` may be a variable or 2.718…. Write `exp(…)`, or declare the variables, as in `f(d, e) = …`.";
        return Err(ambiguous(euler.position, detail));
    }
    // In `f(x) = x1^2 + x2^2` the head names a vector.
    let is_vector = matches!(&head[..], [name] if !used.contains_key(name) && used.keys().any(|used| stem_and_number(used).0 == name));
    let (mut variables, is_complete) = match declared {
        Declared::All(names) => (names.to_vec(), true),
        _ if !head.is_empty() && !is_vector => (head.clone(), true),
        _ => (given.iter().filter(|name| used.is_empty() || used.contains_key(*name)).cloned().collect(), false),
    };
    let mut places: HashMap<String, usize> = HashMap::new();
    if let Some(twice) =
        variables.iter().enumerate().find(|(place, name)| places.insert((*name).clone(), *place).is_some())
    {
        return Err(syntax(0, format!("The variable {} is declared twice.", quoted(twice.1))));
    }
    let mut others: Vec<String> = used.keys().filter(|name| !places.contains_key(*name)).cloned().collect();
    let has_clear_order = sort(&mut others);
    if let Some(stranger) = others.first().filter(|_| is_complete) {
        let detail = format!(
            "{} is not one of the variables, which are {}. Declare it, or write its value.",
            quoted(stranger),
            listed(&variables, "and")
        );
        return Err(syntax(used[stranger], detail));
    }
    for name in others {
        places.insert(name.clone(), variables.len());
        variables.push(name);
    }
    for token in &mut tokens {
        if let Kind::Word(name) = &token.kind {
            token.kind = Kind::Variable(places[name]);
        }
    }
    Ok(Named { tokens, variables, has_clear_order })
}
