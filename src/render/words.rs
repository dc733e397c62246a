//! Names and phrases that charts and text share.

use crate::analysis::compare::Comparison;
use crate::analysis::gradient::Derivatives;
use crate::analysis::landscape::{Landscape, Side};
use crate::analysis::phase_map::{MapAxis, PhaseMap};
use crate::analysis::sweep::Sweep;
use crate::analysis::{Behavior, Outcome, Status, count};
use crate::descent::Problem;
use crate::diagnosis::{Action, Curve, Diagnosis, Report};
use crate::error::name_of;
use crate::formula::Notation;
use crate::loss::{Link, Role};
use crate::number::{Scalar, brief, figures, norm};

/// A caller's character, unless it would steer a terminal, turn the line around or break XML.
pub fn harmless(character: char) -> char {
    match character {
        _ if character.is_whitespace() => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}

/// At most `most` characters of a text, made [`harmless`], with an ellipsis where it is cut.
pub fn clipped(text: &str, most: usize) -> String {
    let is_long = text.chars().nth(most).is_some();
    text.chars().take(most - usize::from(is_long)).map(harmless).chain(is_long.then_some('…')).collect()
}

/// A variant's name as words: "sweet spot".
pub fn spoken(variant: impl serde::Serialize) -> String {
    name_of(variant).replace('_', " ")
}

/// Four figures, or a word for what is not finite.
pub fn amount(value: f64) -> String {
    match value {
        f64::INFINITY => "∞".into(),
        f64::NEG_INFINITY => "-∞".into(),
        _ if value.is_nan() => "undefined".into(),
        _ => brief(value).to_string(),
    }
}

/// With enough figures to tell it from a fence nearby.
pub fn rate(rate: f64) -> String {
    figures(rate, 6).to_string()
}

/// A printed formula as it is written by hand: `2*(x - 1)^2` is 2(x − 1)².
fn typeset(formula: &str) -> String {
    let (characters, mut written): (Vec<char>, _) = (formula.chars().collect(), String::new());
    let at = |place: usize| characters.get(place).copied().unwrap_or(' ');
    let is_raised = |place: usize| {
        at(place) == '^' && matches!(at(place + 1), '2'..='4') && !matches!(at(place + 2), '0'..='9' | '.' | '^' | 'e')
    };
    let is_coefficient = |star: usize| {
        let opening = characters[..star].iter().rfind(|character| !matches!(character, '0'..='9' | '.'));
        at(star.wrapping_sub(1)).is_ascii_digit()
            && opening.is_none_or(|character| matches!(character, ' ' | '(' | '-'))
    };
    for (place, character) in characters.iter().enumerate() {
        match character {
            _ if is_raised(place) => {}
            _ if is_raised(place.wrapping_sub(1)) => written.push(['²', '³', '⁴'][*character as usize - '2' as usize]),
            '*' if is_coefficient(place) && !matches!(at(place + 1), '0'..='9' | 'e') => {}
            '*' => written.push('·'),
            '-' => written.push('−'),
            _ => written.push(*character),
        }
    }
    written
}

/// What is minimised, to follow "on".
pub fn loss(problem: &Problem) -> String {
    let loss = &problem.loss;
    if let Some(network) = loss.network() {
        let widths = [network.layers[0].inputs].into_iter().chain(network.layers.iter().map(|layer| layer.units));
        let kind = match network.role {
            Role::Network => format!(
                "a {} network",
                clipped(&widths.map(|width| width.to_string()).collect::<Vec<_>>().join("-"), 30)
            ),
            Role::Softmax => "softmax regression".into(),
            Role::LinearFit => "a linear fit".into(),
        };
        return format!("{kind} over {}", count(network.table.rows(), "row"));
    }
    if let Some(fit) = loss.fit().filter(|fit| fit.model.printed_size() < 200.0) {
        return format!("a fit of {}", typeset(&clipped(&fit.model.print(Notation::Text), 48)));
    }
    let short = loss.formula().filter(|formula| formula.printed_size() < 2000.0);
    let printed = short.map(|formula| formula.print(Notation::Text)).filter(|text| text.len() <= 64);
    match (printed, loss.model(), loss.quadratic().map(|quadratic| quadratic.curvatures())) {
        (Some(text), ..) => typeset(&text),
        (_, Some(model), _) => {
            let kind = if model.settings.link == Link::Logistic { "logistic regression" } else { "least squares" };
            format!("{kind} over {}", count(model.rows(), "row"))
        }
        (_, _, Some(curvatures @ ([_] | [_, _]))) => {
            let listed: Vec<String> = curvatures.iter().map(|one| amount(one.value())).collect();
            format!("a quadratic of curvature {}", listed.join(" and "))
        }
        (_, _, Some(_)) => format!("a quadratic in {}", count(loss.size(), "parameter")),
        _ => format!("a loss in {}", count(loss.size(), "parameter")),
    }
}

pub fn optimizer(problem: &Problem) -> &'static str {
    problem.optimizer.method.title()
}

/// "Gradient descent at rate 0.7 on w²: overshoot".
pub fn headline(problem: &Problem, learning_rate: f64, behavior: Option<Behavior>) -> String {
    let label = behavior.map_or(String::new(), |behavior| format!(": {}", spoken(behavior)));
    format!("{} at rate {} on {}{label}", optimizer(problem), rate(learning_rate), loss(problem))
}

/// How a run ended: "converged after 12 steps".
pub fn ending(outcome: &Outcome) -> String {
    let after = format!("{} after {}", spoken(outcome.status), count(outcome.steps, "step"));
    match (outcome.status, outcome.reason, outcome.period) {
        (Status::Undefined, Some(reason), _) => format!("{after} ({reason})"),
        (Status::Cycling, _, Some(period)) => format!("{after}, with period {period}"),
        _ => after,
    }
}

/// The place of each label of a ranking among the runs.
pub fn ranked(comparison: &Comparison) -> Vec<usize> {
    let places: std::collections::BTreeMap<&str, usize> =
        comparison.runs.iter().enumerate().map(|(place, run)| (run.label.as_str(), place)).collect();
    comparison.ranking.iter().filter_map(|label| places.get(label.as_str()).copied()).collect()
}

/// Who won a comparison, in a sentence or two.
pub fn standings(comparison: &Comparison) -> String {
    let names: Vec<String> = comparison.ranking.iter().take(7).map(|label| clipped(label, 36)).collect();
    let more = if names.len() < comparison.ranking.len() { ", …" } else { "." };
    let failed = comparison.runs.iter().filter(|run| run.behavior().is_some_and(Behavior::is_failure)).count();
    let failures = if failed > 0 { format!(" {} will reach no minimum.", count(failed, "run")) } else { String::new() };
    format!("From best to worst: {}{more}{failures}", names.join(", "))
}

pub fn comparison_headline(comparison: &Comparison) -> String {
    format!("{} compared on {}", count(comparison.runs.len(), "run"), loss(&comparison.source))
}

pub fn bound_headline(problem: &Problem) -> String {
    format!("{} on {}: which rates converge", optimizer(problem), loss(problem))
}

pub fn sweep_headline(sweep: &Sweep) -> String {
    format!("{} at {} on {}", optimizer(&sweep.source), count(sweep.runs.len(), "rate"), loss(&sweep.source))
}

/// What changes along a map's axis.
pub fn varied(axis: &MapAxis) -> String {
    match axis.vary.split_once('.') {
        Some(("start", name)) => format!("start of {}", clipped(name, 40)),
        Some((_, name)) => format!("factor on {}", clipped(name, 40)),
        None => axis.vary.replace('_', " "),
    }
}

/// The number of cells with each status, the commonest first.
pub fn tally(map: &PhaseMap) -> Vec<(Status, usize)> {
    let mut tally = map.statuses.map(|status| (status, 0)).to_vec();
    map.status.iter().flatten().for_each(|status| tally[usize::from(*status)].1 += 1);
    tally.retain(|(_, cells)| *cells > 0);
    tally.sort_by_key(|(_, cells)| std::cmp::Reverse(*cells));
    tally
}

/// A title and a summary.
pub fn map_caption(map: &PhaseMap) -> (String, String) {
    let (problem, cells) = (&map.source, map.x.values.len() * map.y.values.len());
    let share = |(status, some): (Status, usize)| {
        format!("{}% {}", figures(100.0 * some as f64 / cells as f64, 2), spoken(status))
    };
    let shares: Vec<String> = tally(map).into_iter().map(share).collect();
    (
        format!("{} on {}, by {} and {}", optimizer(problem), loss(problem), varied(&map.x), varied(&map.y)),
        format!("Of {} of {}: {}.", count(cells, "run"), count(problem.steps, "step"), shares.join(", ")),
    )
}

/// A title and a summary.
pub fn landscape_caption(landscape: &Landscape) -> (String, String) {
    let at = |side: &Side, value: f64| format!("{} = {}", clipped(&side.parameter, 40), amount(value));
    let lowest = landscape.lowest().map_or("The loss is not finite at any of these points.".into(), |(x, y, loss)| {
        let y = landscape.y.as_ref().zip(y).map_or(String::new(), |(side, y)| format!(", {}", at(side, y)));
        format!("Of these points the lowest has the loss {}, at {}{y}.", amount(loss), at(&landscape.x, x))
    });
    let is_slice = landscape.source.loss.size() > 1 + usize::from(landscape.y.is_some());
    let held = if is_slice { " The other parameters stay at the start." } else { "" };
    (format!("The landscape of {}", loss(&landscape.source)), lowest + held)
}

/// A title and a summary.
pub fn gradient_caption(reply: &Derivatives) -> (String, String) {
    let summary = match (&reply.check, &reply.gradient.values[..]) {
        (Some(check), _) => check.summary.clone(),
        (_, all) if all.iter().all(|slope| *slope == 0.0) => "The gradient is zero here, so no step moves.".into(),
        (_, [slope]) => {
            let (name, way) = (clipped(&reply.at.names[0], 40), if *slope > 0.0 { "lowers" } else { "raises" });
            format!(
                "At {name} = {} the slope is {}, so a step {way} {name}.",
                amount(reply.at.values[0]),
                amount(*slope)
            )
        }
        (_, all) => {
            format!("The gradient's length is {}, and a step goes against it.", amount(norm(all.iter().copied())))
        }
    };
    (format!("The gradient of {}", loss(&reply.source)), summary)
}

/// What a log counts its points in.
pub fn counter(curve: &Curve) -> &str {
    curve.axis().unwrap_or("logged point")
}

/// A point's place by that count. Without one, points count from 1, as they do in the summary.
pub fn logged_at(curve: &Curve, index: usize) -> f64 {
    curve.position(index) + f64::from(curve.axis().is_none())
}

pub fn diagnosis_headline(report: &Report) -> String {
    if !report.logs.is_empty() {
        return report
            .best_rate
            .map_or("No run trains".into(), |rate| format!("The best of these rates is {}", amount(rate)));
    }
    let finding = match report.diagnosis {
        Diagnosis::Converged => "The loss has converged",
        Diagnosis::Falling => "The loss is falling",
        Diagnosis::Slow => "The loss falls slowly",
        Diagnosis::Oscillating => "The loss oscillates",
        Diagnosis::Diverging => "The loss diverges",
        Diagnosis::SuddenNan => "The loss is suddenly not a number",
        Diagnosis::Flat => "The loss is flat",
        Diagnosis::Overfitting => "The model overfits",
        Diagnosis::Collapsed => "The run has collapsed",
        Diagnosis::RangeTest => "A range test",
        Diagnosis::Undetermined => return "The log does not tell yet".into(),
    };
    let action = match report.action {
        Action::Keep => "keep the rate",
        Action::RaiseRate => "raise the rate",
        Action::LowerRate => "lower the rate",
        Action::CheckCode => "check the code",
        Action::StopEarly => "stop early",
        Action::SetRate => "set the rate below the turn",
    };
    format!("{finding}: {action}")
}
