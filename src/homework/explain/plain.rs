//! The LaTeX of a solution as plain text, so that each line is written once.

#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 42] = [
    ("alpha", "α"), ("beta", "β"), ("gamma", "γ"), ("delta", "δ"), ("epsilon", "ε"), ("eta", "η"), ("theta", "θ"),
    ("kappa", "κ"), ("lambda", "λ"), ("mu", "μ"), ("pi", "π"), ("rho", "ρ"), ("sigma", "σ"), ("phi", "φ"), ("omega", "ω"),
    ("Delta", "Δ"), ("nabla", "∇"), ("partial", "∂"), ("sum", "Σ"), ("infty", "∞"), ("cdot", "·"), ("times", "×"),
    ("approx", "≈"), ("le", "≤"), ("ge", "≥"), ("ne", "≠"), ("iff", "⇔"), ("Rightarrow", "⇒"), ("dots", "…"), ("pm", "±"),
    ("quad", " "), ("left", ""), ("right", ""), ("\\", ";"), (",", " "), ("|", "‖"), ("_", "_"), ("top", "T"),
    ("xi", "ξ"), ("in", "∈"), ("odot", "⊙"), ("leftarrow", "←"),
];

/// The inside of the braces that `text` starts with, and what follows them.
fn group(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth <= 0
    });
    end.filter(|_| text.starts_with('{')).map_or(("", text), |end| (&text[1..end], &text[end + 1..]))
}

fn tight(text: String) -> String {
    let is_bracketed = text.starts_with('(') && text.find(')') == Some(text.len() - 1);
    if is_bracketed || text.starts_with('∂') || !text.contains([' ', '/', '+', '-']) {
        text
    } else {
        format!("({text})")
    }
}

/// A subscript or an exponent, in small characters if it has them all.
fn script(mark: char, inside: String) -> String {
    let small = if mark == '_' {
        "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₜᵢ"
    } else {
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵗⁱ"
    };
    let shrunk = inside.chars().map(|c| small.chars().nth("0123456789+-()ti".find(c)?)).collect::<Option<String>>();
    shrunk.unwrap_or_else(|| if inside == "*" { inside } else { format!("{mark}{}", tight(inside)) })
}

pub fn plain(latex: &str) -> String {
    let mut text = String::new();
    let mut rest = latex;
    let argument = |rest: &mut &str| {
        let (inside, after) = group(rest);
        *rest = after;
        plain(inside)
    };
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let piece = match character {
            '_' | '^' => script(character, argument(&mut rest)),
            '&' => ",".into(),
            '\\' => {
                let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
                let name;
                (name, rest) = rest.split_at_checked(letters.max(1)).unwrap_or((rest, ""));
                match name {
                    "frac" => {
                        let fraction = format!("{}/{}", tight(argument(&mut rest)), tight(argument(&mut rest)));
                        let runs_on = rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '\\')
                            && !["\\right", "\\approx", "\\\\", "\\end", "\\quad", "\\iff", "\\le "]
                                .iter()
                                .any(|word| rest.trim_start().starts_with(word));
                        if runs_on || text.trim_end().ends_with('·') { format!("({fraction})") } else { fraction }
                    }
                    "sqrt" => format!("√{}", tight(argument(&mut rest))),
                    "hat" => argument(&mut rest) + "\u{302}",
                    "tilde" => argument(&mut rest) + "\u{303}",
                    "mathrm" | "mathbf" | "operatorname" | "text" => argument(&mut rest),
                    "begin" | "end" => {
                        argument(&mut rest);
                        if name == "begin" { "[" } else { "]" }.into()
                    }
                    _ => SYMBOLS.iter().find(|(command, _)| *command == name).map_or(name, |(_, symbol)| symbol).into(),
                }
            }
            other => other.to_string(),
        };
        text += &piece;
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace("∂ ", "∂").replace("∇ ", "∇");
    [(" ,", ","), (" ;", ";"), ("[ ", "["), (" ]", "]")]
        .iter()
        .fold(text, |text, (loose, close)| text.replace(loose, close))
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn keeps_what_the_layout_meant() {
        assert_eq!(plain(r"w_{t+1} = \frac{a + b}{2} \cdot \left(-0.4\right)^{t}"), "wₜ₊₁ = ((a + b)/2) · (-0.4)ᵗ");
        assert_eq!(plain(r"e^{2 x} \approx \frac{1}{3}"), "e^(2 x) ≈ 1/3");
        assert_eq!(plain(r"\begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}"), "[2, 1; 1, 2]");
    }
}
