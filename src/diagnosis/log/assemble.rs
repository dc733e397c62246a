//! The chosen loss → one run of it, with its steps and the series that were logged beside it.

use std::ops::Range;

use super::names::{self, Companion, counter_rank, distance_from_loss};
use super::runs::{self, Count, Run};
use super::series::{Collection, Series};
use crate::diagnosis::curve::{Counter, Curve, Reading, Track};
use crate::error::{Code, Error, Result, quoted};

const MOST_LISTED: usize = 50;
const MOST_COUNTERS: usize = 4;
const MOST_OTHER_RUNS: usize = 6;

impl Collection {
    /// The series called `column` or else the training loss, in the run of this number or else the last.
    pub fn into_curve(mut self, column: Option<&str>, run: Option<usize>) -> Result<Curve> {
        self.series.retain(Series::is_present);
        self.add_sums();
        let mut abreast = match column {
            Some(typed) => vec![self.find(typed)?],
            None => self.training_losses()?,
        };
        if abreast.len() == 1 {
            return self.curve_of(abreast[0], run);
        }
        let (count, number) = (abreast.len(), run.unwrap_or(1));
        if !(1..=count).contains(&number) {
            return Err(no_such_run(count));
        }
        self.notes.push(format!("The log holds {count} runs side by side. This is run {number}; `run` picks another."));
        let others = (1..).zip(&abreast).filter(|(other, _)| *other != number).take(MOST_OTHER_RUNS);
        let other_runs = others.map(|(other, &place)| (other, self.series[place].values.clone())).collect();
        let curve = self.curve_of(abreast.remove(number - 1), None)?;
        Ok(Curve { earlier_runs: number - 1, later_runs: count - number, other_runs, ..curve })
    }

    fn curve_of(mut self, place: usize, run: Option<usize>) -> Result<Curve> {
        let mut loss = self.series.remove(place);
        if let Some(fault) = loss.fault {
            return Err(fault);
        }
        let mut notes = std::mem::take(&mut self.notes);
        notes.append(&mut loss.notes);
        let is_twin = |one: &&Series| !loss.name.is_empty() && one.name.eq_ignore_ascii_case(&loss.name);
        if let Some(twin) = self.series.iter().find(is_twin) {
            notes.push(format!("{} is spelled differently, and was taken for another series.", quoted(&twin.name)));
        }

        let counts = self.counts_at(&loss.rows);
        let runs = runs::split(&loss.values, &counts);
        let chosen = choose_run(&runs, run, &mut notes)?;
        let Run { points, resumed_at } = &runs[chosen];
        let count = best_count(&counts, points);
        let others = self.series.iter().filter(|one| one.values.len() > 1 && distance_from_loss(&one.name).is_some());
        let near_runs = (chosen.saturating_sub(MOST_OTHER_RUNS)..runs.len()).filter(|&other| other != chosen);
        let losses_of = |run: usize| loss.values[runs[run].points.clone()].to_vec();
        let mut curve = Curve {
            column: Some(loss.name.clone()).filter(|name| !name.is_empty()),
            other_columns: others.take(MOST_LISTED).map(|one| one.name.clone()).collect(),
            loss: losses_of(chosen),
            counter: count.map(|count| Counter::new(count.name, count.steps[points.clone()].to_vec())),
            earlier_runs: chosen,
            later_runs: runs.len() - chosen - 1,
            other_runs: near_runs.take(MOST_OTHER_RUNS).map(|other| (other + 1, losses_of(other))).collect(),
            notes,
            ..Curve::default()
        };
        if let Some(index) = resumed_at {
            let place = curve.place(index - points.start);
            curve.notes.push(format!("The count goes back at {place} and the loss carries on: one run, resumed."));
        }

        let counter = count.and_then(|count| self.series.iter().find(|one| one.name == count.name));
        let alignment = Alignment { loss: &loss, points: points.clone(), counter, curve: &curve };
        let track = |kind: Companion| alignment.track(self.companion(kind, &loss.name)?, kind);
        let validation = track(Companion::Validation);
        let accuracy = track(Companion::Accuracy).map(as_shares);
        let rate = track(Companion::Rate);
        let gradient_norm = track(Companion::GradientNorm);
        let error = track(Companion::Error);
        Ok(Curve { validation, accuracy, rate, gradient_norm, error, ..curve })
    }

    /// The counters that move during these rows, the finest first.
    fn counts_at(&self, rows: &[u32]) -> Vec<Count<'_>> {
        let rank = |one: &Series| counter_rank(&one.name).or((one.is_numbered() && one.counts()).then_some(9));
        let is_usable = |one: &&Series| {
            one.fault.is_none() && rank(one).is_some() && one.values.iter().all(|step| step.is_finite())
        };
        let mut counters: Vec<&Series> = self.series.iter().filter(is_usable).collect();
        // A counter on the loss's own rows outranks those of other lines, unless they count something coarser.
        let is_own = |one: &Series| rows.last().is_some_and(|&row| one.on_row(row).is_some());
        let coarsest_own = counters.iter().filter(|one| is_own(one) && one.values.len() > 1).map(|one| rank(one)).max();
        counters.retain(|one| is_own(one) || coarsest_own.is_none_or(|own| rank(one) > own));
        counters.sort_by_key(|one| (rank(one), std::cmp::Reverse(one.values.len())));
        let counts = counters.into_iter().filter(|one| one.values.len() > 1).take(4 * MOST_COUNTERS).map(|one| Count {
            name: &one.name,
            steps: one.carried_to(rows),
            is_within_epoch: names::counts_batches(&one.name),
        });
        counts.filter(|count| count.steps.iter().any(|&step| step != count.steps[0])).take(MOST_COUNTERS).collect()
    }

    fn companion(&self, kind: Companion, loss: &str) -> Option<&Series> {
        let usable = self.series.iter().filter(|one| one.fault.is_none() && !one.values.is_empty());
        let ranked = usable.filter_map(|one| {
            let distance = kind.distance(&one.name, loss)?;
            // Of the rates of several groups, the biases' is the one that starts high.
            let peak = if kind == Companion::Rate { one.values.iter().copied().fold(0.0, f64::max) } else { 0.0 };
            Some(((one.values.len() == 1, distance, peak.to_bits()), one))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, one)| one)
    }
}

fn no_such_run(count: usize) -> Error {
    let choices = if count == 1 { "one run, so this must be 1".into() } else { format!("runs 1 to {count}") };
    Code::InvalidValue.because(format!("The log has {choices}.")).at("run")
}

fn choose_run(runs: &[Run], asked: Option<usize>, notes: &mut Vec<String>) -> Result<usize> {
    let count = runs.len();
    let number = match asked {
        Some(number) if (1..=count).contains(&number) => number,
        Some(_) => return Err(no_such_run(count)),
        // A start that got no further than one line has nothing to judge.
        None => runs.iter().rposition(|run| run.points.len() > 1).map_or(count, |place| place + 1),
    };
    if count > 1 {
        notes
            .push(format!("The log holds {count} runs, one after another. This is run {number}; `run` picks another."));
    }
    Ok(number - 1)
}

/// The finest counter that rises at every point, or else the finest that never starts again.
fn best_count<'a>(counts: &'a [Count<'a>], points: &Range<usize>) -> Option<&'a Count<'a>> {
    let rises = |count: &&Count| count.steps[points.clone()].is_sorted_by(|a, b| a < b);
    let goes_on = |count: &&Count| {
        let steps = &count.steps[points.clone()];
        steps.last() > steps.first() && steps.windows(2).all(|pair| pair[1] >= pair[0] || pair[1] > steps[0].max(1.0))
    };
    counts.iter().find(rises).or_else(|| counts.iter().find(goes_on))
}

fn as_shares(mut accuracy: Track) -> Track {
    if accuracy.finite().any(|value| value > 1.0) {
        accuracy.readings.iter_mut().for_each(|reading| reading.value /= 100.0);
    }
    accuracy
}

/// Finds where in a run each value of another series was logged.
struct Alignment<'a> {
    loss: &'a Series,
    points: Range<usize>,
    counter: Option<&'a Series>,
    curve: &'a Curve,
}

impl Alignment<'_> {
    fn track(&self, series: &Series, kind: Companion) -> Option<Track> {
        let rows = &self.loss.rows[self.points.clone()];
        let is_list = |one: &Series| one.rows.last().is_some_and(|&last| last as usize + 1 == one.rows.len());
        let (length, losses) = (series.rows.len(), self.loss.rows.len());
        // A list of epochs beside a list of batches.
        let is_coarser = is_list(series) && is_list(self.loss) && 2 * length <= losses && rows.len() == losses;
        // A long table may give all of one series, and then all of the next.
        let is_apart =
            length > 1 && (series.rows.first() > self.loss.rows.last() || series.rows.last() < self.loss.rows.first());
        let next_run = self.loss.rows.get(self.points.end).copied().unwrap_or(u32::MAX);
        let this_run = if self.points.start == 0 { 0 } else { *rows.first()? };
        let own_step = |row: u32| self.counter.and_then(|counter| counter.on_row(row));

        let readings = series.rows.iter().zip(&series.values).filter_map(|(&row, &value)| {
            let index = if is_coarser {
                (row as usize + 1) * losses / length - 1
            } else if is_apart {
                self.index_at(own_step(row)?)
            } else if (this_run..next_run).contains(&row) {
                rows.partition_point(|&own| own <= row).saturating_sub(1)
            } else {
                return None;
            };
            let step = own_step(row).filter(|_| !is_coarser).unwrap_or(self.curve.step(index));
            Some(Reading { index, step, value })
        });
        let mut readings: Vec<Reading> = readings.collect();
        // What the next run measures before its first update stands before that run's first loss.
        while next_run != u32::MAX
            && readings.last().is_some_and(|last| last.step <= self.curve.step(0) && last.index > 0)
        {
            readings.pop();
        }
        readings.sort_by_key(|reading| reading.index);
        if matches!(kind, Companion::Validation | Companion::Accuracy) {
            readings = means_of_batches(&readings);
        }
        (!readings.is_empty()).then(|| Track { name: series.name.clone(), readings })
    }

    /// The last point at or before a step.
    fn index_at(&self, step: f64) -> usize {
        let (mut low, mut high) = (0, self.points.len());
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if self.curve.step(middle) <= step { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

/// One reading for each pass over the held-out data, where every batch of it was logged.
fn means_of_batches(readings: &[Reading]) -> Vec<Reading> {
    let passes = readings.chunk_by(|a, b| a.index == b.index && a.step == b.step && a.index > 0);
    passes
        .map(|pass| Reading { value: pass.iter().map(|one| one.value).sum::<f64>() / pass.len() as f64, ..pass[0] })
        .collect()
}
