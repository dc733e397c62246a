//! The replies that are one record: a verdict, a bound and a diagnosis.

use super::Page;
use super::runs::{MOST_PARAMETERS, assignments, behavior};
use super::sketch::sketch;
use super::table::{digits, facts, number, table, text};
use crate::analysis::bound::{Bound, ExactRates, TunedRule};
use crate::analysis::trajectory::Classification;
use crate::budget::Budget;
use crate::diagnosis::Report;
use crate::error::Result;
use crate::number::{Number, Scalar};
use crate::render::words::{self, amount, spoken};
use crate::render::{Out, View};
use crate::request::Scale;

fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.into()
}

/// The first few and the last of a list that is longer than one.
fn several(values: &[f64]) -> Option<String> {
    let (last, rest) = values.split_last().filter(|(_, rest)| !rest.is_empty())?;
    let first = rest.iter().take(MOST_PARAMETERS).copied().map(amount);
    Some(
        first
            .chain((rest.len() > MOST_PARAMETERS).then(|| "…".into()))
            .chain([amount(*last)])
            .collect::<Vec<_>>()
            .join(", "),
    )
}

pub fn classification(reply: &Classification, _: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let verdict = &reply.verdict;
    let mut page = Page::new(&words::headline(&reply.source, reply.rate.value(), Some(verdict.behavior)), 0, budget)?;
    page.block(facts(&[
        ("behaviour", Some(behavior(verdict.behavior, verdict.case))),
        ("converges", verdict.converges.map(yes_or_no)),
        ("from every start", verdict.stable.map(yes_or_no)),
        ("speed", verdict.speed.map(spoken)),
        ("multiplier", verdict.multiplier.map(digits)),
        ("in each direction", verdict.multipliers.as_deref().and_then(several)),
        ("contraction", verdict.contraction.map(digits)),
        ("critical rate", verdict.critical_rate.map(digits)),
        ("condition number", verdict.condition_number.map(digits)),
        ("suggested rate", verdict.suggested_rate.map(digits)),
        ("basis", Some(spoken(verdict.basis))),
    ]));
    page.finish(&reply.notes, &[&verdict.summary, &verdict.advice], out)
}

pub fn bound(reply: &Bound, _: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let headline = words::bound_headline(&reply.source);
    let mut page = Page::new(&headline, 0, budget)?;
    let rate = |rate: &Option<Number>, exact: fn(&ExactRates) -> &Option<String>| {
        let fraction = reply.exact.as_ref().and_then(|rates| exact(rates).as_ref());
        let fraction = fraction.filter(|fraction| fraction.contains('/') && fraction.len() < 30);
        Some(digits(rate.as_ref()?.value()) + &fraction.map_or(String::new(), |fraction| format!(" = {fraction}")))
    };
    let tuned = |rule: TunedRule| format!("rate {}, beta {}", amount(rule.learning_rate), amount(rule.beta));
    let curvatures = reply.curvature.as_ref().map(|curvature| &curvature.all[..]).unwrap_or_default();
    page.block(facts(&[
        ("critical rate", rate(&reply.critical_rate, |rates| &rates.critical_rate)),
        ("scope", Some(spoken(reply.scope))),
        ("for the whole table", reply.full_batch_critical_rate.map(digits)),
        ("highest rate", reply.highest_rate.map(|rate| crate::number::figures(rate, 12).to_string())),
        ("safe rate", rate(&reply.safe_rate, |rates| &rates.safe_rate)),
        ("best rate", rate(&reply.best_rate, |rates| &rates.best_rate)),
        ("one-step rate", rate(&reply.one_step_rate, |rates| &rates.one_step_rate)),
        ("blows up from", reply.observed_critical_rate.map(digits)),
        ("curvature", several(curvatures).or(curvatures.first().copied().map(digits))),
        ("condition number", reply.condition_number.as_ref().map(|ratio| digits(ratio.value()))),
        ("minimum", reply.minimum.as_ref().map(|point| assignments(&point.parameters))),
        (
            "in the table's units",
            reply.minimum.as_ref().and_then(|point| point.unscaled_parameters.as_ref()).map(assignments),
        ),
        ("loss there", reply.minimum.as_ref().map(|point| digits(point.loss))),
        ("best momentum", reply.tuned.map(|rules| tuned(rules.momentum))),
        ("best Nesterov", reply.tuned.map(|rules| tuned(rules.nesterov))),
    ]));
    if let Some(zones) = &reply.zones {
        page.block(table(&["rates", "behaviour"], zones.len(), |row| {
            let from = row.checked_sub(1).and_then(|below| zones[below].up_to).map_or("0".into(), amount);
            let rates = zones[row].up_to.map_or(format!("above {from}"), |to| format!("{from} to {}", amount(to)));
            vec![text(&rates), text(&spoken(zones[row].behavior))]
        }));
    }
    page.finish(&reply.notes, &[&reply.summary], out)
}

pub fn diagnosis(reply: &Report, view: &View, budget: &Budget, out: &mut Out) -> Result<()> {
    let curve = &reply.curve;
    let mut page = Page::new(&words::diagnosis_headline(reply), curve.loss.len(), budget)?;
    let validation = reply.validation.as_ref();
    if !reply.logs.is_empty() {
        page.block(table(&["rate", "diagnosis", "final loss"], reply.logs.len(), |row| {
            let log = &reply.logs[row];
            vec![number(log.learning_rate), text(&spoken(log.diagnosis)), number(log.final_loss.unwrap_or(f64::NAN))]
        }));
    }
    let loss = |loss: Option<f64>| Some(loss.map_or("not finite".into(), digits));
    page.block(facts(&[
        ("diagnosis", Some(spoken(reply.diagnosis))),
        ("column", reply.column.as_ref().map(|name| words::clipped(name, 60))),
        ("points", Some(reply.points.to_string())),
        ("first", loss(reply.first)),
        ("lowest", loss(reply.lowest)),
        ("last", loss(reply.last)),
        ("run", (reply.runs > 1).then(|| format!("{} of {}", reply.run, reply.runs))),
        (
            "best validation",
            validation.map(|best| format!("{} at {}", digits(best.best), curve.place_of(best.reading))),
        ),
        ("last validation", validation.and_then(|validation| loss(validation.last))),
        ("spikes at", several(&reply.spikes).or(reply.spikes.first().copied().map(amount))),
        ("suggested rate", reply.suggested_rate.map(amount)),
        ("multiplier", reply.estimate.map(|estimate| amount(estimate.multiplier))),
        ("curvature", reply.estimate.map(|estimate| amount(estimate.curvature))),
        ("critical rate", reply.estimate.map(|estimate| amount(estimate.critical_rate))),
    ]));
    let rates = curve.rate.as_ref().filter(|_| reply.marks.bottom.is_some());
    let place = |index: usize| rates.map_or(words::logged_at(curve, index), |rates| rates.at(index));
    let axis = if rates.is_some() { ("learning rate", Scale::Log) } else { (words::counter(curve), Scale::Linear) };
    let points = curve.loss.iter().enumerate().map(|(index, loss)| (place(index), *loss, '*'));
    let readings = curve.validation.iter().filter(|_| rates.is_none()).flat_map(|track| &track.readings);
    let held_out = readings.map(|reading| (place(reading.index), reading.value, 'v'));
    page.block(sketch(
        held_out.chain(points).filter(|point| point.0 > 0.0 || rates.is_none()),
        axis,
        view.look.loss_scale,
    ));
    if validation.is_some() && rates.is_none() {
        page.sentences("* is the training loss, and v the validation loss.");
    }
    reply.alternatives.iter().for_each(|other| page.sentences(&format!("Or: {} {}", other.cause, other.test)));
    page.finish(&reply.notes, &[&reply.summary], out)
}
