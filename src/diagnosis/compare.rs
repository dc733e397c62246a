//! Runs of one model at several rates, side by side.

use serde::Serialize;
use utoipa::ToSchema;

use super::findings::quantile;
use super::{Action, Curve, Diagnosis, Report, diagnose};
use crate::number::{brief, round_to};

/// One of the runs of `logs`.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Compared {
    /// The rate that it used.
    pub learning_rate: f64,
    /// What its loss is doing.
    pub diagnosis: Diagnosis,
    /// What its log alone advises.
    pub action: Action,
    /// Its loss where the shortest run that trains ends, with the noise taken out; null if that is not finite.
    pub final_loss: Option<f64>,
    /// Its losses, for tables and charts.
    #[serde(skip)]
    pub curve: Curve,
}

fn trains(report: &Report) -> bool {
    use Diagnosis::*;
    !matches!(report.diagnosis, Diverging | SuddenNan | Collapsed | Flat) && report.last.is_some()
}

/// The loss at the end of the first `count` points: the last, or under noise the median of the last tenth.
fn level(loss: &[f64], count: usize) -> f64 {
    let loss = &loss[..count.clamp(1, loss.len())];
    let recent = &loss[loss.len() - (loss.len() / 10).max(3).min(loss.len())..];
    let is_smooth = recent.is_sorted_by(|a, b| a >= b) || recent.is_sorted_by(|a, b| a <= b);
    if is_smooth || !loss[loss.len() - 1].is_finite() {
        loss[loss.len() - 1]
    } else {
        quantile(recent.iter().copied(), 0.5)
    }
}

/// The report of the best of these runs, each with its rate; if none trains, of the lowest rate's. None for no runs.
pub fn compare(runs: Vec<(f64, Curve)>) -> Option<Report> {
    let mut reports: Vec<(f64, Report)> =
        runs.into_iter().map(|(rate, curve)| (rate, diagnose(curve, Some(rate)))).collect();
    let trained = || reports.iter().map(|(_, report)| report).filter(|report| trains(report));
    // A longer run has had more time to fall, so all are compared at the same step, or else at the same point.
    let shares_axis =
        trained().all(|report| report.curve.axis().is_some() && report.curve.axis() == reports[0].1.curve.axis());
    let place = |curve: &Curve, index: usize| if shares_axis { curve.position(index) } else { index as f64 };
    let ends = trained().map(|report| place(&report.curve, report.points - 1));
    let (common_end, longest_end) = crate::number::range(ends);
    let logs: Vec<Compared> = reports
        .iter()
        .map(|(rate, Report { diagnosis, action, curve, points, .. })| {
            let count = (0..*points).take_while(|&index| place(curve, index) <= common_end).count();
            let final_loss = Some(level(&curve.loss, count)).filter(|loss| loss.is_finite());
            let curve = Curve { loss: curve.loss.clone(), counter: curve.counter.clone(), ..Curve::default() };
            Compared { learning_rate: *rate, diagnosis: *diagnosis, action: *action, final_loss, curve }
        })
        .collect();

    let final_loss = |place: usize| logs[place].final_loss.unwrap_or(f64::INFINITY);
    let candidates = (0..logs.len()).filter(|&place| trains(&reports[place].1));
    let best = candidates.min_by(|&a, &b| final_loss(a).total_cmp(&final_loss(b)));
    let lowest_rate = (0..logs.len()).min_by(|&a, &b| reports[a].0.total_cmp(&reports[b].0))?;
    let (rate, mut report) = reports.swap_remove(best.unwrap_or(lowest_rate));
    match best {
        Some(best) => advise_on_best(&mut report, &logs[best], &logs),
        None => report.summary = format!("No run trains. At the lowest rate, {}: {}", brief(rate), report.summary),
    }
    if common_end < longest_end {
        report.notes.push("The runs differ in length, and were compared where the shortest that trains ends.".into());
    }
    Some(Report { best_rate: best.map(|_| rate), logs, ..report })
}

/// The other runs know more than the best run's own log: a rate that one of them tried is not advised again.
fn advise_on_best(report: &mut Report, best: &Compared, logs: &[Compared]) {
    let rate = best.learning_rate;
    let rates = || logs.iter().map(|log| log.learning_rate);
    let above = rates().filter(|&other| other > rate).reduce(f64::min);
    let below = rates().filter(|&other| other < rate).reduce(f64::max);
    let neighbour = match report.action {
        Action::RaiseRate => above,
        Action::LowerRate => below,
        _ => None,
    };
    let lead = format!(
        "Of {} runs, the one at {} ends lowest, at {}.",
        logs.len(),
        brief(rate),
        brief(best.final_loss.unwrap_or(f64::INFINITY))
    );
    let rest = match (neighbour, report.action, above, below) {
        (Some(other), ..) => {
            let between = round_to(rate.sqrt() * other.sqrt(), 2);
            report.suggested_rate = Some(between);
            let fault = if other > rate { "It is slow" } else { "It does not settle" };
            format!("{fault}, and the run at {} is worse, so try {} between them.", brief(other), brief(between))
        }
        (None, Action::Keep, None, _) => {
            format!("{} It is the highest rate tried, so a higher one may be better still.", report.summary)
        }
        (None, Action::Keep, _, None) => {
            format!("{} It is the lowest rate tried, so a lower one may be better still.", report.summary)
        }
        _ => report.summary.clone(),
    };
    report.summary = format!("{lead} {rest}");
}
