//! One problem that questions are asked about, with all that its questions share.

use std::sync::{Arc, OnceLock};

use super::Mistake;
use super::answer::Constants;
use super::replay::{Deviation, Method, walk};
use crate::analysis::bound::{Bound, stability_bound};
use crate::analysis::trajectory::verdict;
use crate::analysis::{ClosedForm, Downhill, Verdict, downhill};
use crate::budget::{Budget, Cost};
use crate::descent::{self, Convention, Optimizer, Problem, Schedule};
use crate::error::{At, Code, Error, Result};
use crate::loss::{Loss, Network, Reduction, Role, Settings};
use crate::number::{Number, Scalar, distance, lane_of, norm};
use crate::request::{
    Input, LossKind, LossRequest, MANY_STEPS, ProblemRequest, Setup, Shaped, Variation, invalid, missing, read,
};

/// Fractions grow with every step, so a longer run is made in doubles.
const MOST_EXACT_STEPS: usize = 256;
const MOST_EXACT_NANOSECONDS: f64 = 30e6;

/// The teacher's error of asking what has no answer.
pub fn no_answer(detail: impl Into<String>) -> Error {
    invalid("ask", detail)
}

/// Whose stability bound is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Own,
    PlainDescent,
}

pub struct Task {
    pub setup: Setup,
    /// The values that its symbols have here.
    pub constants: Constants,
    /// Whether it comes from a template. Students hold its exercises, so they may not be refused for a doubt that the teacher could settle.
    pub is_drawn: bool,
    /// The problem as some students misread it.
    pub misread: Vec<(Mistake, Problem)>,
    /// The first iterates, in fractions while they last.
    exact: Vec<Vec<Number>>,
    setup_nanoseconds: f64,
    step_nanoseconds: f64,
    /// For the problem's own rule, and for plain descent.
    bounds: [OnceLock<Bound>; 2],
    verdict: OnceLock<Verdict>,
}

fn cached<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// The name of a table's kind, if it leaves its reduction to the default.
fn kind_without_reduction(loss: &LossRequest) -> Option<&'static str> {
    loss.table().filter(|table| table.reduction.is_none()).map(|_| match loss {
        LossRequest::Kind(LossKind::Logistic(_)) => "logistic",
        LossRequest::Kind(LossKind::Fit(_)) => "fit",
        LossRequest::Kind(LossKind::Network(_)) => "network",
        _ => "least_squares",
    })
}

fn with_other_reduction(problem: &Problem, budget: &Budget) -> Result<Option<(Mistake, Problem)>> {
    let Some(model) = problem.loss.design().filter(|_| problem.loss.fit().is_none()) else { return Ok(None) };
    let (mistake, reduction) = match model.settings.reduction {
        Reduction::Mean => (Mistake::SumForMean, Reduction::Sum),
        Reduction::HalfMean => (Mistake::SumForMean, Reduction::HalfSum),
        Reduction::Sum => (Mistake::MeanForSum, Reduction::Mean),
        Reduction::HalfSum => (Mistake::MeanForSum, Reduction::HalfMean),
    };
    let table = model.with(Settings { reduction, ..model.settings.clone() });
    let loss = match problem.loss.network() {
        Some(own) => {
            let widths: Vec<usize> =
                [table.weights()].into_iter().chain(own.layers.iter().map(|layer| layer.units)).collect();
            Network::new(table, &widths, own.activation, own.error, own.role).into()
        }
        None => Loss::from_model(table, budget)?,
    };
    Ok(Some((mistake, Problem { loss: Arc::new(loss), ..problem.clone() }.optimizer(problem.optimizer.clone()))))
}

fn with_other_rules(setup: &Setup, budget: &Budget) -> Result<Vec<(Mistake, Problem)>> {
    let own = &setup.problem.optimizer;
    let mut rules = Vec::new();
    let conventions = [Convention::Pytorch, Convention::Keras, Convention::Optax, Convention::D2l];
    for convention in
        conventions.into_iter().filter(|other| *other != own.convention && own.active_settings().count() > 0)
    {
        let variation = Variation { convention: Some(convention), ..Variation::default() };
        rules.push((Mistake::OtherConvention, setup.varied(&variation, budget)?.problem.optimizer));
    }
    if own.method.switch().is_some() {
        rules.push((Mistake::OtherConvention, Optimizer { switch: !own.switch, ..own.clone() }));
    }
    if matches!(own.method, descent::Method::Adam | descent::Method::Adamw) {
        rules.push((Mistake::NoBiasCorrection, Optimizer { corrects_bias: false, ..own.clone() }));
    }
    Ok(rules.into_iter().map(|(mistake, optimizer)| (mistake, setup.problem.clone().optimizer(optimizer))).collect())
}

impl Task {
    /// For a worked solution, which may rest on defaults.
    pub fn of(setup: Setup) -> Self {
        let cost = |steps| Problem { steps, ..setup.problem.clone() }.run_cost().nanoseconds;
        Self {
            constants: Constants::default(),
            is_drawn: false,
            misread: Vec::new(),
            exact: Vec::new(),
            setup_nanoseconds: cost(0),
            step_nanoseconds: cost(1) - cost(0) + 20.0 + 2.0 * setup.problem.start.len() as f64,
            bounds: Default::default(),
            verdict: OnceLock::new(),
            setup,
        }
    }

    /// For grading, which may not.
    pub fn for_grading(request: ProblemRequest, budget: &Budget) -> Result<Self> {
        let has_steps = request.steps.is_some();
        let unreduced = request.loss.as_ref().and_then(kind_without_reduction);
        let setup = Setup::new(request, MANY_STEPS, budget)?;
        if let Some(kind) = unreduced {
            let advice =
                "Courses differ, and a grade must not rest on a guess: give `mean`, `half_mean`, `sum` or `half_sum`.";
            return Err(missing("reduction", advice).at(kind).at("loss"));
        }
        if !has_steps && setup.problem.schedule.as_ref().is_some_and(Schedule::ends_run) {
            return Err(missing("steps", "This schedule depends on the length of the run, so give it."));
        }
        if setup.understood.learning_rate.is_some() {
            setup.rate()?;
        }
        let mut misread = with_other_rules(&setup, budget)?;
        misread.extend(with_other_reduction(&setup.problem, budget).at("loss")?);
        Ok(Self { misread, ..Self::of(setup) })
    }

    /// The same problem at another rate.
    pub fn at_rate(&self, rate: Number) -> Self {
        let mut setup = self.setup.clone();
        setup.understood.learning_rate = Some(rate);
        Self::of(setup)
    }

    /// The same descent on another loss, with as many parameters.
    pub fn with_loss(&self, loss: &Input, budget: &Budget) -> Result<Self> {
        let start = self.given_start().map(|start| Shaped::List(start.to_vec()));
        let request =
            ProblemRequest { loss: Some(read(loss)?), constants: None, start, ..self.setup.understood.clone() };
        Setup::new(request, MANY_STEPS, budget).map(Self::of)
    }

    pub fn problem(&self) -> &Problem {
        &self.setup.problem
    }

    pub fn loss(&self) -> &Loss {
        &self.setup.problem.loss
    }

    /// What the run minimises: the loss, with any penalty from weight decay.
    pub fn goal(&self) -> &Loss {
        self.problem().goal()
    }

    /// Whether the rule sees the loss as it is, with no weight decay and no rates of the parameters' own.
    pub fn is_bare(&self) -> bool {
        self.problem().optimizer.weight_decay().is_none() && self.problem().rate_scale.is_empty()
    }

    /// Each parameter's factor on the rate.
    pub fn rate_scales(&self) -> Vec<Number> {
        self.problem().rate_scales().unwrap_or_else(|| vec![Number::one(); self.loss().size()])
    }

    pub fn given_rate(&self) -> Option<&Number> {
        self.setup.understood.learning_rate.as_ref()
    }

    pub fn rate(&self) -> Result<&Number> {
        self.given_rate().ok_or_else(|| missing("learning_rate", "The answer depends on it, so give one such as 0.1."))
    }

    pub fn given_start(&self) -> Option<&[Number]> {
        self.setup.has_start.then_some(&self.problem().start)
    }

    pub fn start(&self) -> Result<&[Number]> {
        self.given_start()
            .ok_or_else(|| missing("start", "The answer depends on it, and a grade must not rest on a default."))
    }

    pub fn closed_form(&self) -> Option<ClosedForm<'_>> {
        ClosedForm::of(self.problem(), self.given_start())
    }

    pub fn method(&self, deviation: Deviation) -> Method<'_> {
        Method { problem: self.problem(), deviation }
    }

    /// A run of `steps` steps in doubles.
    pub fn walk_cost(&self, steps: usize) -> Cost {
        Cost::time(self.setup_nanoseconds + steps as f64 * self.step_nanoseconds)
    }

    /// The same in fractions, which lengthen steadily on a quadratic and at once on anything else.
    pub fn exact_cost(&self, steps: usize) -> Cost {
        let loss = self.loss();
        if loss.network().is_some() || loss.fit().is_some() {
            // These are evaluated in doubles, so only the rule's own arithmetic costs more.
            return self.walk_cost(steps + 1) + Cost::time(1000.0 * ((steps + 1) * loss.size()) as f64);
        }
        let steps = steps as f64;
        let products = if loss.formula().is_none() { 2.0 * (loss.size() as f64).squared() } else { 0.0 };
        let swelling = if loss.is_quadratic() || steps < 4.0 { 0.0 } else { 15e3 };
        Cost::time((self.step_nanoseconds / 5.0 + products) * ((steps + 1.0) * (250.0 + 5.0 * steps) + swelling))
    }

    /// The last step that is worked in fractions.
    pub fn exact_limit(&self) -> usize {
        let halvings = std::iter::successors(Some(MOST_EXACT_STEPS), |steps| steps.checked_sub(1).map(|_| steps / 2));
        let mut affordable = halvings.filter(|&steps| self.exact_cost(steps).nanoseconds <= MOST_EXACT_NANOSECONDS);
        affordable.next().filter(|_| self.loss().keeps_fractions()).unwrap_or(0)
    }

    /// The iterates from the start to `last`, or as far as they are defined. The caller has charged for it.
    pub fn walk_exactly(&self, rate: &Number, last: usize, budget: &Budget) -> Result<Vec<Vec<Number>>> {
        let mut points = Vec::new();
        walk::<Number>(self.problem(), rate, None, last, budget, |_, run| {
            points.push(lane_of(&run.state().point, 0).collect())
        })?;
        Ok(points)
    }

    /// Keeps the iterates up to `last` for [`Task::iterates`].
    pub fn remember(&mut self, last: usize, budget: &Budget) -> Result<()> {
        if let Some(rate) = self.given_rate().filter(|_| last > 0) {
            self.exact = self.walk_exactly(rate, last, budget)?;
        }
        Ok(())
    }

    /// The true iterates `first` to `last`, or as far as they are defined.
    pub fn iterates(&self, first: usize, last: usize, budget: &Budget) -> Result<Vec<Vec<Number>>> {
        if last == 0 {
            return Ok(vec![self.start()?.to_vec()]);
        }
        self.start()?;
        let mut points: Vec<_> = self.exact.iter().take(last + 1).skip(first).cloned().collect();
        if first + points.len() <= last {
            let rest =
                self.method(Deviation::None).points(self.rate()?.value(), None, first + points.len(), last, budget)?;
            points.extend(rest.into_iter().map(|point| point.into_iter().map(Number::inexact).collect()));
        }
        Ok(points)
    }

    /// Whether the search for a minimum ends in the same place from all over.
    fn has_one_minimum(&self, budget: &Budget) -> Result<bool> {
        let loss = self.loss();
        let start = self.problem().rounded_start();
        let first = downhill(loss, &start, budget)?;
        for (trial, reach) in [0.3, -0.3, 2.2, -2.2, 4.5, -4.5, 17.0, -17.0].into_iter().enumerate() {
            let entry = |place: usize| reach * libm::cos((place * (trial / 2 + 1)) as f64);
            let other: Vec<f64> = (0..start.len()).map(entry).collect();
            if !loss.probe().value(&other).is_finite() {
                continue;
            }
            let is_same = match (&first, downhill(loss, &other, budget)?) {
                (Downhill::Minimum(a), Downhill::Minimum(b)) => {
                    distance(a, &b) <= 1e-4 * norm(a.iter().copied()).max(1.0)
                }
                (first, other) => *first == other,
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn bound(&self, rule: Rule, budget: &Budget) -> Result<&Bound> {
        if self.loss().network().is_some_and(|network| network.role == Role::Network) {
            return Err(no_answer(
                "A network has many minima and its curvature changes as it trains, so no one minimum, curvature or rate is the answer. Ask about an `iterate`, a `gradient` or the `loss` at a step.",
            ));
        }
        let optimizer = &self.problem().optimizer;
        let is_plain = rule == Rule::PlainDescent
            || (optimizer.method == descent::Method::Gd && optimizer.weight_decay().is_none());
        cached(&self.bounds[usize::from(is_plain)], || {
            if !self.setup.has_start
                && !self.loss().is_quadratic()
                && self.loss().model().is_none()
                && !self.has_one_minimum(budget)?
            {
                self.start()?;
            }
            let mut problem = self.problem().clone();
            // No key rests on the search for a rate that blows up, which short runs make cheap.
            problem.steps = 1;
            if is_plain {
                problem = problem.optimizer(descent::Method::Gd);
            }
            stability_bound(&problem, 2, budget).map_err(|error| match error.code() {
                Code::Unsupported => {
                    no_answer("This optimiser has no critical rate on this loss. Ask about its iterates instead.")
                }
                _ => error,
            })
        })
    }

    /// The verdict on the given rate.
    pub fn verdict(&self, budget: &Budget) -> Result<&Verdict> {
        cached(&self.verdict, || {
            let problem = self.problem();
            let rate = self.rate()?;
            if self.closed_form().is_none() {
                self.start()?;
            }
            verdict(problem, rate, self.setup.starts(), budget)
        })
    }
}
