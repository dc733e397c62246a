//! Keys that are read off a run: an iterate, a gradient, a loss or a table.

use super::target::Among;
use super::{Given, Mark, Marking, Target};
use crate::budget::Cost;
use crate::descent::{Noise, Problem};
use crate::error::Result;
use crate::homework::answer::{Entries, Layout};
use crate::homework::answer_key::Question;
use crate::homework::follow::{Lead, MOST_METHODS, Said, Trace};
use crate::homework::replay::{Deviation, MOST_STEPS_BY_HAND, Quantity, walk, wrong_methods};
use crate::homework::task::{Task, no_answer};
use crate::homework::wrong_method::Extent;
use crate::homework::{Mistake, Mistakes, Tolerance};
use crate::loss::{Loss, Probe};
use crate::number::{Number, Row, Scalar, lane_of};

pub struct RunKey {
    pub quantity: Quantity,
    pub first: usize,
    /// One for each step.
    pub targets: Vec<Target>,
    /// For a gradient under minibatches, the rows that it is taken on.
    pub batch: Option<Vec<u32>>,
    has_default_tolerance: bool,
}

/// The rows that the update from `step` uses, if not all. They depend on the seed alone.
pub fn batch_at(step: usize, given: &Given) -> Result<Option<Vec<u32>>> {
    let problem = given.task.problem();
    let mut rows = None;
    if matches!(problem.noise, Some(Noise::Minibatch { .. })) {
        given.budget.spend(given.task.walk_cost(step + 1))?;
        let plain = Problem { optimizer: Default::default(), schedule: None, ..problem.clone() };
        walk::<f64>(&plain, &Number::zero(), None, step + 1, given.budget, |made, run| {
            rows = run.used_rows().filter(|_| made > step).map(<[u32]>::to_vec);
        })?;
    }
    Ok(rows)
}

fn on_batch<T: Scalar>(loss: &Loss, rows: &[u32], point: &[T]) -> Option<Vec<T>> {
    let point: Vec<Row<T, 1>> = point.iter().cloned().map(Row::splat).collect();
    let gradient: Vec<T> = lane_of(&loss.evaluator().on_batch(rows, &point, 1)[..point.len()], 0).collect();
    gradient.iter().all(|slope| slope.value().is_finite()).then_some(gradient)
}

fn inexact(values: &[f64]) -> Vec<Number> {
    values.iter().copied().map(Number::inexact).collect()
}

fn asked(quantity: Quantity, layout: &Layout, values: Vec<Number>) -> Vec<Number> {
    if quantity == Quantity::Loss { values } else { layout.pick(&values) }
}

impl RunKey {
    /// What [`RunKey::new`] costs, beside the iterates in fractions.
    pub fn cost(task: &Task, entries: usize, last: usize) -> Cost {
        let methods =
            if last > MOST_STEPS_BY_HAND { 8 } else { 20 + 2 * task.loss().size().min(16) } + task.misread.len();
        let numbers = (entries * task.loss().size()) as f64;
        let reading = Cost::time(entries as f64 * task.loss().evaluation_nanoseconds() + 60.0 * numbers);
        (task.walk_cost(last) * 0.7 + reading + Cost::memory(200.0 * numbers)) * methods as f64
    }

    pub fn new(quantity: Quantity, first: usize, last: usize, batch: Option<Vec<u32>>, given: &Given) -> Result<Self> {
        let mut key =
            Self { quantity, first, targets: Vec::new(), batch, has_default_tolerance: given.tolerance.is_none() };
        let Given { task, layout, budget, .. } = *given;
        let points = task.iterates(first, last, budget)?;
        let start = layout.pick(task.start()?);
        let keys: Vec<_> = points.iter().map_while(|point| key.exactly_at(task, point)).collect();
        if first + keys.len() <= last {
            return Err(no_answer(format!(
                "By step {last} the run has overflowed or become undefined, so this has no answer. Ask about an earlier step, or lower the rate."
            )));
        }
        let rate = task.given_rate().map_or(0.0, Number::value);
        let may_tighten = given.tolerance.is_none() && quantity == Quantity::Iterate;
        let uphill = if may_tighten {
            task.method(Deviation::Scaled(-1.0)).points(rate, None, first, last, budget)?
        } else {
            Vec::new()
        };
        let target = |(place, key): (usize, Vec<Number>)| {
            let key = asked(quantity, layout, key);
            let uphill = uphill.get(place).map(|point| layout.pick(&inexact(point))).unwrap_or_default();
            let tolerance = if may_tighten { Tolerance::refusing(&key, &[&start, &uphill]) } else { given.tolerance() };
            Target::new(key, tolerance)
        };
        key.targets = keys.into_iter().enumerate().map(target).collect();
        key.replay(&points, given)?;
        Ok(key)
    }

    /// What is asked for at a point, in fractions wherever they last.
    pub fn exactly_at(&self, task: &Task, point: &[Number]) -> Option<Vec<Number>> {
        self.batch.as_ref().map_or_else(|| self.quantity.at(task, point), |rows| on_batch(task.loss(), rows, point))
    }

    /// The same in doubles, on `loss`, which `probe` is of.
    pub fn near(&self, loss: &Loss, probe: &mut Probe<f64>, point: &[f64], rate: f64) -> Option<Vec<Number>> {
        match &self.batch {
            Some(rows) => on_batch(loss, rows, point).map(|gradient| inexact(&gradient)),
            None => self.quantity.near(probe, point, rate),
        }
    }

    fn last(&self) -> usize {
        self.first + self.targets.len() - 1
    }

    fn replay(&mut self, points: &[Vec<Number>], given: &Given) -> Result<()> {
        let (Given { task, layout, budget, .. }, quantity) = (given, self.quantity);
        let rate = task.given_rate().map(Number::value);
        let mut probe = task.loss().probe();
        for (mistake, method) in wrong_methods(task, self.first, self.last(), Some(&given.tolerance())) {
            if rate.is_none() && method.deviation == Deviation::Miscounted(1) {
                continue;
            }
            let is_misread = !std::sync::Arc::ptr_eq(&method.problem.loss, &task.problem().loss);
            let mut other = is_misread.then(|| method.problem.loss.probe());
            // A table's loss is written with a half or without, so there the factor reaches the loss too.
            let is_scaled =
                quantity == Quantity::Gradient || (quantity == Quantity::Loss && task.loss().design().is_some());
            let factor = match method.deviation {
                Deviation::Scaled(factor) if factor > 0.0 && is_scaled => Some(Number::typed(factor)),
                _ => None,
            };
            let reached =
                method.points(rate.unwrap_or(0.0), None, self.first, self.first + self.targets.len() - 1, budget)?;
            let probe = other.as_mut().unwrap_or(&mut probe);
            let read: Vec<_> = reached
                .iter()
                .map_while(|point| self.near(&method.problem.loss, probe, point, rate.unwrap_or(0.0)))
                .collect();
            for (target, values) in self.targets.iter_mut().zip(read) {
                let values = asked(quantity, layout, values);
                match &factor {
                    Some(factor) => [values, target.centre()].into_iter().for_each(|values| {
                        target.add(mistake, values.into_iter().map(|value| value * factor.clone()).collect());
                    }),
                    None => target.add(mistake, values),
                }
            }
        }
        if quantity == Quantity::Iterate && layout.places.len() == 1 {
            for (target, point) in self.targets.iter_mut().zip(points) {
                let point: Vec<f64> = point.iter().map(Number::value).collect();
                Quantity::Loss
                    .near(&mut probe, &point, 0.0)
                    .into_iter()
                    .for_each(|loss| target.add(Mistake::LossForParameter, loss));
            }
        }
        Ok(())
    }

    pub fn tracing_cost(&self, task: &Task, earlier: usize) -> Cost {
        let said = earlier + self.targets.len() - 1;
        if said == 0 || self.last() > MOST_STEPS_BY_HAND {
            return Cost::default();
        }
        let resting = (task.loss().size() + 1) as f64 * (task.loss().evaluation_nanoseconds() + 50.0);
        (task.walk_cost(self.last()) + Cost::time(said as f64 * resting)) * (2 + earlier.min(MOST_METHODS)) as f64
    }

    fn said<'a>(
        &self,
        rows: &[Option<&Entries<Number>>],
        is_right: &[bool],
        marking: &Marking<'a, '_>,
    ) -> Vec<Said<'a>> {
        let Question { task, layout, .. } = marking.question;
        let said = |(place, row): (usize, &Option<&Entries<Number>>)| {
            let entries = row.filter(|_| self.quantity != Quantity::Loss)?;
            let is_wrong = !is_right[place];
            let values = match is_wrong {
                true => entries.values.iter().map(Number::value).collect(),
                false => self.targets[place].key.0.iter().map(|band| band.centre.value()).collect(),
            };
            let step = self.first + place;
            let may_turn = is_wrong && entries.may_turn;
            Some(Said { task: *task, quantity: self.quantity, step, layout, values, may_turn, is_wrong })
        };
        rows.iter().enumerate().filter_map(said).collect()
    }

    fn follows(&self, answer: &[Number], lead: &Lead, task: &Task, layout: &Layout) -> bool {
        let tolerance = &self.targets[lead.step - self.first].tolerance;
        let values =
            self.near(task.loss(), &mut task.loss().probe(), &lead.point, task.given_rate().map_or(0.0, Number::value));
        let Some(values) = values else { return false };
        let own = lead.method.and_then(|method| match self.quantity {
            Quantity::Gradient if method.extent >= Extent::Gradient => {
                let mut gradient: Vec<f64> = values.iter().map(Number::value).collect();
                method.bend(&lead.point, &mut gradient);
                Some(inexact(&gradient))
            }
            Quantity::Loss if method.extent == Extent::Loss => Some(vec![values[0].clone() * method.factor()?.clone()]),
            _ => None,
        });
        let own = own.filter(|own| own.iter().all(|value| value.value().is_finite()));
        if own.is_some_and(|own| tolerance.around_each(asked(self.quantity, layout, own)).accept(answer)) {
            return true;
        }
        let values = asked(self.quantity, layout, values);
        // As for the key itself, the default tolerance never lets standing still pass for a small step.
        let tolerance = match self.quantity == Quantity::Iterate && self.has_default_tolerance {
            true if layout.pick(&inexact(&lead.source)) == answer => &Tolerance::refusing(&values, &[answer]),
            _ => tolerance,
        };
        tolerance.around_each(values).accept(answer)
    }

    /// The mistakes that give the whole answer or, failing any, all of its wrong entries.
    fn explain(&self, answers: &[Option<Vec<Number>>], wrong: &[usize]) -> Mistakes {
        let common = |places: &mut dyn Iterator<Item = usize>, among| {
            let each = places.filter_map(|place| Some(self.targets[place].explain(answers[place].as_ref()?, among)));
            each.reduce(|all, one| all & one).unwrap_or_default()
        };
        let of_wrong = common(&mut wrong.iter().copied(), Among::Telling);
        if answers.len() == 1 || wrong.is_empty() {
            return of_wrong;
        }
        Some(common(&mut (0..answers.len()), Among::All)).filter(|of_all| !of_all.is_empty()).unwrap_or(of_wrong)
    }

    pub fn mark(&self, rows: &[Option<&Entries<Number>>], marking: &mut Marking) -> Result<Mark> {
        let Marking { task, budget, question, .. } = *marking;
        let layout = &question.layout;
        let may_turn =
            rows.iter().flatten().any(|entries| entries.may_turn) || marking.work.said.iter().any(|said| said.may_turn);
        let earlier = marking.work.said.len();
        let mut best = None::<(Mark, Vec<Said>)>;
        for is_turned in [false, true].into_iter().filter(|is_turned| may_turn || !is_turned) {
            let answers: Vec<_> = rows.iter().map(|row| row.map(|entries| entries.turned(is_turned))).collect();
            let accepts = |(target, answer): (&Target, &Option<Vec<Number>>)| {
                answer.as_ref().is_some_and(|answer| target.key.accept(answer))
            };
            let is_right: Vec<bool> = self.targets.iter().zip(&answers).map(accepts).collect();
            let mut is_open: Vec<bool> = is_right.iter().map(|is_right| !is_right).collect();
            let right = is_right.iter().filter(|is_right| **is_right).count();
            let said = self.said(rows, &is_right, marking);
            if right < rows.len() && self.last() <= MOST_STEPS_BY_HAND {
                marking.work.said.extend(said.iter().take_while(|said| said.step < self.last()).cloned());
                let tolerance = &self.targets[0].tolerance;
                let trace = Trace {
                    task,
                    place_of_task: question.task,
                    quantity: self.quantity,
                    first: self.first,
                    last: self.last(),
                    tolerance,
                    is_turned,
                };
                for lead in trace.leads(marking.work, budget)? {
                    let place = lead.step - self.first;
                    is_open[place] = is_open[place]
                        && !answers[place].as_ref().is_some_and(|answer| self.follows(answer, &lead, task, layout));
                }
                marking.work.said.truncate(earlier);
            }
            let wrong: Vec<usize> = (0..rows.len()).filter(|&place| is_open[place]).collect();
            let mark = Mark {
                right,
                followed: rows.len() - right - wrong.len(),
                mistakes: self.explain(&answers, &wrong),
                wrong,
                ..Mark::default()
            };
            let rank = |mark: &Mark| (mark.right + mark.followed, mark.right);
            match &mut best {
                Some((other, _)) if rank(other) == rank(&mark) => other.mistakes = other.mistakes | mark.mistakes,
                Some((other, _)) if rank(other) > rank(&mark) => {}
                _ => best = Some((mark, said)),
            }
        }
        let (mark, said) = best.unwrap_or_default();
        marking.work.said.extend(said);
        Ok(mark)
    }
}
