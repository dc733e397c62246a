//! Any rate, or any start, whose run is at a target after some steps.

use super::{Given, Mark, Target};
use crate::analysis::gradient::trial_points;
use crate::budget::{Budget, Cost};
use crate::error::{At, Result};
use crate::homework::answer::Entries;
use crate::homework::replay::{Deviation, Method, misreadings};
use crate::homework::spell::simplest;
use crate::homework::task::{Task, no_answer};
use crate::homework::tolerance::{Bands, Tolerance};
use crate::number::{Number, Scalar, distance, dot, norm, solve_positive};
use crate::request::Shaped;

const MOST_NEWTON_STEPS: usize = 60;
/// What a search is charged for: most end within a few steps.
const USUAL_NEWTON_STEPS: f64 = 8.0;

/// What is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Rate,
    Start,
}

/// The equation "the run is at the target".
struct Equation {
    is_for_start: bool,
    step: usize,
    /// The parameters that the target is for; for a start, also the unknowns.
    places: Vec<usize>,
    target: Bands,
}

impl Equation {
    fn end(&self, task: &Task, method: &Method, unknown: &[f64], budget: &Budget) -> Result<Option<Vec<f64>>> {
        let mut start = task.problem().rounded_start();
        let mut rate = unknown[0];
        if self.is_for_start {
            self.places.iter().zip(unknown).for_each(|(&place, value)| start[place] = *value);
            rate = task.given_rate().map_or(0.0, Number::value);
        }
        let end = method
            .points(rate, Some(&start), self.step, self.step, budget)?
            .pop()
            .filter(|_| self.is_for_start || rate > 0.0);
        Ok(end.map(|end| self.places.iter().map(|&place| end[place]).collect()))
    }

    fn holds_at(&self, end: &[f64]) -> bool {
        self.target.accept(&end.iter().copied().map(Number::inexact).collect::<Vec<_>>())
    }

    /// A solution within `range` of `seed`, by Gauss–Newton steps that are halved until they help.
    fn solve(
        &self,
        task: &Task,
        method: &Method,
        seed: &[f64],
        range: f64,
        budget: &Budget,
    ) -> Result<Option<Vec<f64>>> {
        let goal: Vec<f64> = self.target.0.iter().map(|band| band.centre.value()).collect();
        let (mut here, Some(mut end)) = (seed.to_vec(), self.end(task, method, seed, budget)?) else {
            return Ok(None);
        };
        let mut halvings_left = MOST_NEWTON_STEPS;
        for _ in 0..MOST_NEWTON_STEPS {
            let mut slopes = Vec::new();
            for place in 0..here.len() {
                let mut nudged = here.clone();
                let nudge = 1e-7 * here[place].abs().max(f64::from(self.is_for_start));
                nudged[place] += nudge;
                let Some(there) = self.end(task, method, &nudged, budget)? else { return Ok(None) };
                slopes.push(there.iter().zip(&end).map(|(there, end)| (there - end) / nudge).collect::<Vec<f64>>());
            }
            let miss: Vec<f64> = goal.iter().zip(&end).map(|(goal, end)| goal - end).collect();
            let normal: Vec<Vec<f64>> = slopes.iter().map(|a| slopes.iter().map(|b| dot(a, b)).collect()).collect();
            let damping = 1e-14 * normal.iter().enumerate().map(|(place, row)| row[place]).sum::<f64>();
            let pull: Vec<f64> = slopes.iter().map(|slope| dot(slope, &miss)).collect();
            let Some(mut step) = solve_positive(&normal, damping, &pull) else { break };
            let better = loop {
                if halvings_left == 0 || norm(step.iter().copied()) <= 1e-16 * norm(here.iter().copied()) {
                    break None;
                }
                let there: Vec<f64> = here.iter().zip(&step).map(|(here, step)| here + step).collect();
                match self
                    .end(task, method, &there, budget)?
                    .filter(|other| distance(other, &goal) < distance(&end, &goal))
                {
                    Some(other) => break Some((there, other)),
                    None => step.iter_mut().for_each(|step| *step /= 2.0),
                }
                halvings_left -= 1;
            };
            let Some(better) = better else { break };
            (here, end) = better;
            if distance(&here, seed) > range {
                return Ok(None);
            }
        }
        let size = norm(seed.iter().chain(&goal).copied());
        here.iter_mut().filter(|entry| self.is_for_start && entry.abs() <= 1e-14 * size).for_each(|entry| *entry = 0.0);
        Ok(self.holds_at(&end).then_some(here))
    }
}

pub struct Reaching {
    equation: Equation,
    /// One solution, and the wrong methods' nearest to it.
    pub solution: Target,
    /// Of marking one answer.
    pub cost: Cost,
}

fn tidy(solution: Vec<f64>) -> Vec<Number> {
    solution.into_iter().map(|entry| simplest(&Number::inexact(entry))).collect()
}

impl Reaching {
    pub fn new(unknown: Unknown, step: usize, target: &Shaped<Number>, given: &Given) -> Result<Self> {
        let is_for_start = unknown == Unknown::Start;
        let Given { task, layout, budget, .. } = *given;
        let loss = task.loss();
        let field = if is_for_start { "ask.start_reaching.target" } else { "ask.rate_reaching.target" };
        let names: Vec<String> = layout.asked().map(String::from).collect();
        let has_clear_order =
            !layout.places.is_sorted() || loss.formula().is_none_or(|formula| formula.has_clear_order());
        let target = target.spread(&names, has_clear_order, Number::eq).at(field)?;
        if is_for_start {
            task.rate()?;
        }
        let start = if is_for_start && names.len() == loss.size() { Vec::new() } else { layout.pick(task.start()?) };
        let tolerance = match given.tolerance {
            None if !is_for_start => Tolerance::refusing(&target, &[&start]),
            _ => given.tolerance(),
        };
        let goal: Vec<f64> = target.iter().map(Number::value).collect();
        let equation =
            Equation { is_for_start, step, places: layout.places.clone(), target: tolerance.around_each(target) };
        let unknowns = if is_for_start { names.len() as f64 } else { 1.0 };
        let cost = (task.walk_cost(step + 1) * (unknowns + 1.0) + Cost::time(unknowns.powi(3))) * USUAL_NEWTON_STEPS;
        let rates =
            (0..24).map(|rung| vec![libm::pow(10.0, f64::from(if rung < 14 { rung - 6 } else { 7 - rung }) / 2.0)]);
        let seeds: Vec<Vec<f64>> = if is_for_start {
            [goal.clone()].into_iter().chain(trial_points(&goal)).collect()
        } else {
            rates.collect()
        };
        for seed in seeds {
            budget.spend(cost)?;
            let Some(found) = equation.solve(task, &task.method(Deviation::None), &seed, f64::INFINITY, budget)? else {
                continue;
            };
            let mut solution = Target::new(tidy(found.clone()), given.tolerance());
            for (mistake, method) in misreadings(task, step)
                .into_iter()
                .filter(|(_, method)| is_for_start || method.deviation != Deviation::NoRate)
            {
                budget.spend(cost)?;
                let other = equation.solve(task, &method, &found, f64::INFINITY, budget)?;
                other.into_iter().for_each(|other| solution.add(mistake, tidy(other)));
            }
            return Ok(Self { equation, solution, cost });
        }
        let unknown = if is_for_start { "start" } else { "rate above zero" };
        Err(no_answer(format!(
            "No {unknown} was found whose run is at this target after {step} steps. Choose a target that a run passes through."
        )))
    }

    pub fn mark(&self, entries: &Entries<Number>, task: &Task, budget: &Budget) -> Result<Mark> {
        let mark = self.solution.mark(entries);
        let right = task.method(Deviation::None);
        if !self.equation.is_for_start && entries.values[0].value() <= 0.0 {
            return Ok(Mark::wrong(mark.mistakes));
        }
        for answer in entries.readings().filter(|_| mark.right == 0) {
            let seed: Vec<f64> = answer.iter().map(Number::value).collect();
            let tolerance = &self.solution.tolerance;
            let range =
                20.0 * tolerance.around_each(answer.clone()).0.iter().map(|band| band.reach.value()).sum::<f64>();
            let is_solution = |exact: Vec<f64>| tolerance.around_each(tidy(exact)).accept(&answer);
            if self.equation.end(task, &right, &seed, budget)?.is_some_and(|end| self.equation.holds_at(&end))
                || self.equation.solve(task, &right, &seed, range, budget)?.is_some_and(is_solution)
            {
                return Ok(Mark::right());
            }
        }
        Ok(mark)
    }
}
