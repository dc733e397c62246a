//! Where a long line of mathematics may break: between equations, at a relation, and failing those at a sum's terms.

use super::plain::plain;

/// Lines are kept to about this many characters as read, which fits a printed page.
const WIDEST_LINE: usize = 72;
/// A piece wider than this is broken at its terms too, so that it fits a phone.
const WIDEST_PIECE: usize = 30;

const BETWEEN_EQUATIONS: &[&str] = &["\\quad "];
const RELATIONS: &[&str] = &["= ", "\\approx "];
const TERMS: &[&str] = &["+ ", "- "];

fn width(latex: &str) -> usize {
    plain(latex).chars().count()
}

/// Cuts before each of the marks that follows a space and stands outside all groups.
fn cut<'a>(latex: &'a str, marks: &[&str]) -> Vec<&'a str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut depth = 0_isize;
    for (place, character) in latex.char_indices() {
        let rest = &latex[place..];
        let opens = "{(".contains(character) || rest.starts_with("\\begin");
        let closes = "})".contains(character) || rest.starts_with("\\end");
        depth += isize::from(opens) - isize::from(closes);
        if depth == 0
            && place > start
            && latex[..place].ends_with(' ')
            && marks.iter().any(|mark| rest.starts_with(mark))
        {
            pieces.push(&latex[start..place]);
            start = place;
        }
    }
    pieces.push(&latex[start..]);
    pieces
}

/// The parts of one equation that should stay whole. Its left side keeps its first relation.
fn of_equation(equation: &str, widest: usize) -> Vec<&str> {
    if width(equation) <= widest {
        return vec![equation];
    }
    let mut sides = cut(equation, RELATIONS);
    if sides.len() > 1 && width(sides[0]) < 16 {
        let opening = &equation[..sides[0].len() + sides[1].len()];
        sides.splice(..2, [opening]);
    }
    sides.into_iter().flat_map(|side| if width(side) <= widest { vec![side] } else { cut(side, TERMS) }).collect()
}

fn parts(line: &str, widest: usize) -> impl Iterator<Item = &str> {
    cut(line, BETWEEN_EQUATIONS).into_iter().flat_map(move |equation| of_equation(equation, widest))
}

/// A line as pieces, between which a page may break it.
pub fn pieces(line: &str) -> Vec<String> {
    // The empty group keeps a leading sign an operator, with its spacing.
    let alone = |(place, piece): (usize, &str)| match piece.strip_prefix("\\quad ") {
        Some(equation) => equation.trim().to_string(),
        None if place > 0 => format!("{{}} {}", piece.trim()),
        None => piece.trim().to_string(),
    };
    parts(line, WIDEST_PIECE).enumerate().map(alone).collect()
}

/// A line as rows that fit a page. All but the first are indented.
pub fn rows(line: &str) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for part in parts(line, WIDEST_LINE) {
        match rows.last_mut() {
            Some(row) if width(row) + width(part) < WIDEST_LINE => *row += part,
            Some(_) if !part.starts_with("\\quad") => rows.push(format!("\\quad {{}} {part}")),
            _ => rows.push(part.into()),
        }
    }
    rows.iter().map(|row| row.trim().to_string()).collect()
}
