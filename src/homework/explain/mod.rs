//! Worked solutions: what is done at each step, the mathematics, and why.

mod backpropagation;
mod breaks;
mod check;
mod conclusion;
mod iterates;
mod latex;
mod model;
mod plain;
mod quadratic;
mod rule;
mod shape;
mod update;

use serde::Serialize;
use utoipa::ToSchema;

use super::Ask;
use super::answer_key::Question;
use super::closed::{Closed, Motion, closed_form};
use super::task::{Rule, Task};
use crate::analysis::trajectory::verdict;
use crate::analysis::{Starts, Verdict};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::formula::name_in_latex;
use crate::number::Number;
use crate::request::Setup;
use latex::Symbols;

/// Past this many parameters, formulas and matrices are left out and vectors are cut short.
const MOST_SHOWN: usize = 6;
/// The updates that are worked in full.
const WORKED_STEPS: usize = 4;

/// One step of a solution.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = SolutionStep)]
pub struct Step {
    /// What it finds.
    pub title: String,
    /// The step in plain text: a sentence, then a line for each line of mathematics.
    pub text: String,
    /// The mathematics alone, as LaTeX for math mode.
    pub latex: String,
    /// The mathematics as MathML, if the request had `mathml` and it is not too large to typeset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathml: Option<String>,
    /// With `mathml`, each line again as pieces of inline MathML, between which a narrow page may break it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathml_lines: Option<Vec<Vec<String>>>,
    #[serde(skip)]
    lines: Vec<String>,
    /// The reason for it.
    pub why: String,
    /// The sentence alone, to stand above the typeset mathematics.
    pub lead: String,
}

/// The result, found again in another way.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = SolutionCheck)]
pub struct Check {
    /// The check in plain text.
    pub text: String,
    /// Its mathematics, as LaTeX for math mode.
    pub latex: String,
    /// The mathematics as MathML, if the request had `mathml` and it is not too large to typeset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathml: Option<String>,
    /// With `mathml`, each line again as pieces of inline MathML, between which a narrow page may break it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathml_lines: Option<Vec<Vec<String>>>,
    #[serde(skip)]
    lines: Vec<String>,
    /// Its sentence alone.
    pub lead: String,
}

impl Check {
    fn new(lead: impl Into<String>, lines: &[String]) -> Self {
        let lead = lead.into();
        let text = std::iter::once(lead.clone())
            .chain(lines.iter().map(|line| plain::plain(line)))
            .collect::<Vec<_>>()
            .join("\n");
        let rows: Vec<String> = lines.iter().flat_map(|line| breaks::rows(line)).collect();
        let latex = match &rows[..] {
            [only] => only.clone(),
            _ => format!("\\begin{{aligned}} & {} \\end{{aligned}}", rows.join(" \\\\ & ")),
        };
        Self { text, latex, mathml: None, mathml_lines: None, lines: lines.to_vec(), lead }
    }

    /// Each line's LaTeX, in the pieces that it may be broken into.
    pub fn pieces(&self) -> Vec<Vec<String>> {
        self.lines.iter().map(|line| breaks::pieces(line)).collect()
    }
}

impl Step {
    fn new(title: &str, lead: impl Into<String>, lines: &[String], why: impl Into<String>) -> Self {
        let Check { text, latex, mathml, mathml_lines, lines, lead } = Check::new(lead, lines);
        Self { title: title.into(), text, latex, mathml, mathml_lines, lines, why: why.into(), lead }
    }

    /// As [`Check::pieces`].
    pub fn pieces(&self) -> Vec<Vec<String>> {
        self.lines.iter().map(|line| breaks::pieces(line)).collect()
    }
}

/// A problem, worked step by step.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The result, checked a second way.
    pub check: Check,
    /// What the rate does.
    pub verdict: Verdict,
    /// What was left out of a table, or assumed about it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// The working for one question.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Solution {
    /// The steps that lead to its answer.
    pub steps: Vec<Step>,
    /// The answer, in a sentence.
    pub answer: String,
}

impl Solution {
    /// In bytes, roughly.
    pub(super) fn length(&self) -> usize {
        self.steps.iter().map(|step| 2 * step.text.len() + step.latex.len() + step.why.len() + 80).sum::<usize>()
            + self.answer.len()
    }
}

/// A problem, and what is written about it.
struct Worksheet<'a> {
    task: &'a Task,
    symbols: Symbols,
    budget: &'a Budget<'a>,
}

/// A point of the run, with what the update that led there used and left behind.
struct Snapshot {
    point: Vec<Number>,
    memory: Vec<Number>,
    /// The gradient before noise, clipping and decay, and after them.
    slope: Vec<Number>,
    gradient: Vec<Number>,
    rate: Number,
    /// Under minibatches.
    rows: Option<Vec<u32>>,
}

/// The first updates of a run, and where it is at its last step.
struct WorkedRun {
    snapshots: Vec<Snapshot>,
    end: Option<(usize, Vec<Number>)>,
    closed: Option<Vec<Closed>>,
}

impl<'a> Worksheet<'a> {
    fn new(task: &'a Task, budget: &'a Budget<'a>) -> Result<Self> {
        let loss = task.loss();
        let is_small = task.loss().size() <= MOST_SHOWN;
        let printing = loss.formula().map_or(0.0, |formula| formula.cost().0 + formula.cost().1)
            * loss.size().min(MOST_SHOWN) as f64;
        budget.spend(
            Cost::time(60e3 + 2000.0 * printing)
                + task.exact_cost(2)
                + loss.shape().hessian() * if is_small { 40.0 } else { 0.0 },
        )?;
        Ok(Self { task, symbols: Symbols::new(loss), budget })
    }

    fn is_small(&self) -> bool {
        self.task.loss().size() <= MOST_SHOWN
    }

    fn work_out(&self, rate: &Number, steps: usize) -> Result<WorkedRun> {
        let task = self.task;
        let worked = if steps <= WORKED_STEPS + 1 { steps } else { WORKED_STEPS - 1 };
        let is_exact = steps <= task.exact_limit().min(12);
        self.budget.spend(
            task.exact_cost(worked + 1) * 2.0 + if is_exact { task.exact_cost(steps) } else { task.walk_cost(steps) },
        )?;
        let mut snapshots = self.snapshots(rate, worked.max(1))?;
        let closed =
            snapshots.get(1).filter(|_| self.is_small()).and_then(|first| closed_form(task, rate, &first.point));
        // A run that is over after two updates is clearer without a formula.
        let closed =
            closed.filter(|forms| forms.iter().flat_map(|form| &form.0).all(|(_, motion)| *motion != Motion::Pulse));
        snapshots.truncate(worked + 1);
        let end = match is_exact {
            _ if steps == worked => None,
            true => task.walk_exactly(rate, steps, self.budget)?.into_iter().nth(steps),
            false => self.rounded_end(rate, steps)?,
        };
        Ok(WorkedRun { snapshots, end: end.map(|point| (steps, point)), closed })
    }
}

/// Works a problem through.
pub fn explain(mut setup: Setup, budget: &Budget) -> Result<Explanation> {
    let rate = setup.rate()?.clone();
    let verdict = verdict(&setup.problem, &rate, Starts::Given, budget)?;
    setup.has_start = true;
    let task = Task::of(setup);
    let sheet = Worksheet::new(&task, budget)?;
    let run = sheet.work_out(&rate, task.problem().steps)?;
    let mut steps = vec![sheet.shape(), sheet.multipliers(&rate).unwrap_or_else(|| sheet.rule(Some(&rate)))];
    steps.extend(sheet.backpropagation(&run));
    steps.push(sheet.iterates(&run));
    steps.extend(sheet.closed(&run).into_iter().chain(sheet.bound()));
    steps.push(sheet.conclusion(&rate, &verdict));
    let check = sheet.check(&run);
    Ok(Explanation { steps, check, verdict, notes: task.setup.problem.loss.notes.clone() })
}

/// The steps that one question needs.
pub(super) fn solution(task: Option<&Task>, question: &Question, expected: &str, budget: &Budget) -> Result<Solution> {
    let ask = &question.ask;
    let Some(task) = task else {
        return Ok(Solution { steps: Vec::new(), answer: format!("The answer is {expected}.") });
    };
    let sheet = Worksheet::new(task, budget)?;
    let rate = task.given_rate();
    let multipliers = || rate.and_then(|rate| sheet.multipliers(rate));
    let run = |steps| rate.filter(|_| steps > 0).map(|rate| sheet.work_out(rate, steps)).transpose();
    let mut steps = vec![Some(sheet.shape())];
    match ask {
        Ask::Iterate { step, .. }
        | Ask::Gradient { step, .. }
        | Ask::Loss { step }
        | Ask::Table { steps: step, .. } => {
            let run = run(*step)?;
            let closed = run.as_ref().filter(|run| run.end.is_some()).and_then(|run| sheet.closed(run));
            steps.push(run.as_ref().map(|_| sheet.rule(rate)));
            steps.extend(run.iter().flat_map(|run| sheet.backpropagation(run)).map(Some));
            steps.extend([run.as_ref().map(|run| sheet.iterates(run)), closed]);
            steps.push(sheet.reading(question, *step)?);
        }
        Ask::IterateFormula { .. } | Ask::StepsTo { .. } => {
            let run = run(WORKED_STEPS - 1)?;
            let count = expected.parse().ok().filter(|_| matches!(ask, Ask::StepsTo { .. }));
            let closed = run.as_ref().and_then(|run| sheet.closed(run).or_else(|| Some(sheet.iterates(run))));
            steps.extend([multipliers().or_else(|| Some(sheet.rule(rate))), closed]);
            steps.push(rate.zip(count).map(|(rate, count)| sheet.crossing(ask, rate, count)).transpose()?.flatten());
        }
        Ask::UpdateFormula { .. } | Ask::RateReaching { .. } | Ask::StartReaching { .. } => {
            steps.push(Some(sheet.rule(rate.filter(|_| matches!(ask, Ask::StartReaching { .. })))));
            steps.push(sheet.equation(ask));
        }
        Ask::Multiplier { .. } => steps.push(multipliers()),
        Ask::Behavior | Ask::Converges | Ask::Remedy => {
            let verdict = task.verdict(budget)?;
            steps.extend([multipliers(), sheet.bound(), rate.map(|rate| sheet.conclusion(rate, verdict))]);
        }
        Ask::GradientFormula { .. } => {}
        Ask::Minimizer { local, .. } => steps.push(sheet.minimum(question, *local == Some(true))),
        Ask::Hessian { step } => {
            steps.push(run(*step)?.filter(|_| !task.loss().is_quadratic()).map(|run| sheet.iterates(&run)));
            steps.push(Some(sheet.hessian(question, *step)));
        }
        Ask::StepSize { step } => steps.extend([Some(sheet.rule(rate)), run(*step)?.map(|run| sheet.iterates(&run))]),
        Ask::Curvature => steps.push(sheet.local(None)?),
        _ => steps.push(if let Some(bound) = sheet.bound() {
            Some(bound)
        } else {
            sheet.local((!matches!(ask, Ask::RateFor { .. } | Ask::ConditionNumber)).then_some(Rule::Own))?
        }),
    }
    let is_one_of_many =
        matches!(ask, Ask::RateFor { .. } | Ask::RateReaching { .. } | Ask::StartReaching { .. } | Ask::RateSearch);
    let answer = format!("{} answer is {expected}.", if is_one_of_many { "One" } else { "The" });
    let values = (!task.constants.names.is_empty()).then(|| {
        let line = |(name, value): (&String, &Number)| format!("{} {}", name_in_latex(name), latex::is(value));
        let lines: Vec<String> = task.constants.names.iter().zip(&task.constants.values).map(line).collect();
        let lead = "The working below is for these values of the constants.";
        Step::new(
            "An example",
            lead,
            &[lines.join(", \\quad ")],
            "The same steps, with the letters kept, give the answer in general.",
        )
    });
    Ok(Solution { steps: values.into_iter().chain(steps.into_iter().flatten()).collect(), answer })
}
