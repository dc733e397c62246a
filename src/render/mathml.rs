//! LaTeX as MathML, which browsers typeset with no script or font from elsewhere.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::words::harmless;
use crate::budget::{Budget, Cost};
use crate::error::Result;

/// No page could show a longer formula.
const LONGEST: usize = 20_000;
/// The converter recurses on groups.
const DEEPEST: usize = 48;

fn depth(latex: &str) -> usize {
    let opened = |depth: &mut usize, (place, character): (usize, char)| {
        let opens = character == '{' || latex[place..].starts_with("\\left");
        let closes = character == '}' || latex[place..].starts_with("\\right");
        *depth = (*depth + usize::from(opens)).saturating_sub(usize::from(closes));
        Some(*depth)
    };
    latex.char_indices().scan(0, opened).max().unwrap_or(0)
}

/// A `<math>` element, unless the formula is empty, or too large or too odd to typeset.
pub fn mathml(latex: &str, budget: &Budget) -> Result<Option<String>> {
    convert(latex, MathDisplay::Block, budget)
}

/// An inline `<math>` element for each piece of each line, unless one cannot be typeset.
pub fn mathml_lines(lines: &[Vec<String>], budget: &Budget) -> Result<Option<Vec<Vec<String>>>> {
    let piece = |latex: &String| convert(&format!("\\displaystyle {latex}"), MathDisplay::Inline, budget);
    lines.iter().map(|line| line.iter().map(piece).collect::<Result<Option<_>>>()).collect()
}

fn convert(latex: &str, display: MathDisplay, budget: &Budget) -> Result<Option<String>> {
    static CONVERTER: LazyLock<Option<LatexToMathML>> =
        LazyLock::new(|| LatexToMathML::new(MathCoreConfig { xml_namespace: true, ..Default::default() }).ok());
    if latex.is_empty() || latex.len() > LONGEST || depth(latex) > DEEPEST {
        return Ok(None);
    }
    budget.spend((Cost::time(150.0) + Cost::memory(40.0)) * latex.len() as f64)?;
    let latex: String = latex.chars().map(harmless).collect();
    Ok(CONVERTER.as_ref().and_then(|converter| converter.convert_with_local_counter(&latex, display).ok()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typeset(latex: &str) -> Option<String> {
        mathml(latex, &Budget::default()).unwrap()
    }

    #[test]
    fn a_fraction_is_typeset() {
        assert!(typeset(r"\eta = \frac{2}{49}").unwrap().contains("<mfrac><mn>2</mn><mn>49</mn></mfrac>"));
    }

    #[test]
    fn text_stays_text() {
        let typeset = typeset(r"\text{<b>R\&D</b>} < 1").unwrap();
        assert!(typeset.contains("&lt;b&gt;R&amp;D") && !typeset.contains("<b>"), "{typeset}");
    }

    #[test]
    fn deep_nesting_is_left_alone() {
        let nested = |depth: usize| r"\sqrt{".repeat(depth) + "x" + &"}".repeat(depth);
        assert!(typeset(&nested(DEEPEST)).is_some() && typeset(&nested(2000)).is_none());
    }
}
