//! The update rule, and the first updates worked in full.

use super::latex::{equals, factor, is, nearly, number, operand, vector};
use super::{Step, WorkedRun, Worksheet};
use crate::descent::{Convention, Method};
use crate::error::Result;
use crate::homework::Ask;
use crate::homework::replay::{Deviation, Quantity, walk};
use crate::number::{Number, Scalar, lane_of};

/// A point of the run, with the rule's state on arriving there.
pub struct Snapshot {
    pub point: Vec<Number>,
    state: Vec<Number>,
}

impl Worksheet<'_> {
    pub fn snapshots(&self, rate: &Number, last: usize) -> Result<Vec<Snapshot>> {
        let mut snapshots = Vec::new();
        walk::<Number>(self.task.problem(), rate, None, last, self.budget, |_, run| {
            snapshots.push(Snapshot {
                point: lane_of(&run.state().point, 0).collect(),
                state: lane_of(&run.state().memory, 0).collect(),
            });
        })?;
        Ok(snapshots)
    }

    pub fn rounded_end(&self, rate: &Number, step: usize) -> Result<Option<Vec<Number>>> {
        let end = self.task.method(Deviation::None).points(rate.value(), None, step, step, self.budget)?.pop();
        Ok(end.map(|point| point.into_iter().map(Number::inexact).collect()))
    }

    pub fn rule_lines(&self, rate: Option<&Number>) -> Vec<String> {
        let (problem, now, next) = (self.task.problem(), self.symbols.at("t"), self.symbols.at("t+1"));
        let (optimizer, gradient) = (&problem.optimizer, self.symbols.gradient(&now));
        let (is_keras, is_single) = (optimizer.convention == Convention::Keras, self.symbols.is_single());
        let push = if optimizer.switch { "\\left(1 - \\beta\\right) g_{t}" } else { "g_{t}" };
        let root = if optimizer.convention == Convention::Pytorch {
            "\\sqrt{s_{t+1}} + \\epsilon"
        } else {
            "\\sqrt{s_{t+1} + \\epsilon}"
        };
        let decay = if optimizer.method == Method::Adamw { "\\left(1 - \\eta d\\right) " } else { "" };
        let (state, update) = match optimizer.method {
            Method::Gd => (None, format!("{now} - \\eta {gradient}")),
            Method::Newton | Method::Preconditioned if is_single => (None, format!("{now} - \\eta \\frac{{{gradient}}}{{f''({now})}}")),
            Method::Newton => (None, format!("{now} - \\eta H^{{-1}} {gradient}")),
            Method::Preconditioned => (None, format!("{now} - \\eta \\operatorname{{diag}}(H)^{{-1}} {gradient}")),
            Method::Nesterov if optimizer.switch => {
                (Some(format!("v_{{t+1}} = \\beta v_{{t}} - \\eta {}", self.symbols.gradient(&format!("{now} + \\beta v_{{t}}")))), format!("{now} + v_{{t+1}}"))
            }
            Method::Momentum if is_keras => (Some(format!("v_{{t+1}} = \\beta v_{{t}} - \\eta {push}")), format!("{now} + v_{{t+1}}")),
            Method::Momentum => (Some(format!("v_{{t+1}} = \\beta v_{{t}} + {push}")), format!("{now} - \\eta v_{{t+1}}")),
            Method::Nesterov if is_keras => (Some("v_{t+1} = \\beta v_{t} - \\eta g_{t}".into()), format!("{now} + \\beta v_{{t+1}} - \\eta g_{{t}}")),
            Method::Nesterov => (Some("v_{t+1} = \\beta v_{t} + g_{t}".into()), format!("{now} - \\eta \\left(g_{{t}} + \\beta v_{{t+1}}\\right)")),
            Method::Adagrad => (Some("s_{t+1} = s_{t} + g_{t}^{2}".into()), format!("{now} - \\eta \\frac{{g_{{t}}}}{{{root}}}")),
            Method::Rmsprop => (Some("s_{t+1} = \\rho s_{t} + \\left(1 - \\rho\\right) g_{t}^{2}".into()), format!("{now} - \\eta \\frac{{g_{{t}}}}{{{root}}}")),
            Method::Adam | Method::Adamw => (
                Some("m_{t+1} = \\beta_{1} m_{t} + \\left(1 - \\beta_{1}\\right) g_{t}, \\quad s_{t+1} = \\beta_{2} s_{t} + \\left(1 - \\beta_{2}\\right) g_{t}^{2}".into()),
                match is_keras {
                    true => format!("{decay}{now} - \\eta \\frac{{\\sqrt{{1 - \\beta_{{2}}^{{t+1}}}}}}{{1 - \\beta_{{1}}^{{t+1}}}} \\cdot \\frac{{m_{{t+1}}}}{{\\sqrt{{s_{{t+1}}}} + \\epsilon}}"),
                    false => format!("{decay}{now} - \\eta \\frac{{m_{{t+1}} / \\left(1 - \\beta_{{1}}^{{t+1}}\\right)}}{{\\sqrt{{s_{{t+1}} / \\left(1 - \\beta_{{2}}^{{t+1}}\\right)}} + \\epsilon}}"),
                },
            ),
            _ => (None, format!("{now} - \\eta d_{{t}}")),
        };
        let symbol = |name: &str| match name {
            "beta1" => "\\beta_{1}".into(),
            "beta2" => "\\beta_{2}".into(),
            "decay" => "\\rho".into(),
            "initial" => "s_{0}".into(),
            "weight_decay" => "d".into(),
            greek => format!("\\{greek}"),
        };
        let settings = optimizer
            .method
            .settings()
            .iter()
            .zip(&optimizer.settings)
            .map(|(setting, value)| format!("{} {}", symbol(setting.name), is(value)));
        let settings: Vec<String> =
            rate.map(|rate| format!("\\eta {}", is(rate))).into_iter().chain(settings).collect();
        let Some(state) = state else {
            return vec![[vec![format!("{next} = {update}")], settings].concat().join(", \\quad ")];
        };
        let state = if optimizer.looks_ahead() { state } else { format!("g_{{t}} = {gradient}, \\quad {state}") };
        vec![state, format!("{next} = {update}"), settings.join(", \\quad ")]
    }

    pub fn rule(&self, rate: Option<&Number>) -> Step {
        let problem = self.task.problem();
        let mut lead = "Write down how each point comes from the one before.".to_string();
        let extras = [
            (problem.schedule.is_some(), " The schedule multiplies η by its factor for step t."),
            (problem.is_guarded, " An update that raises the loss is made again at half the rate."),
            (problem.noise.is_some(), " The gradient that is used is the noisy one."),
        ];
        extras.into_iter().filter(|(applies, _)| *applies).for_each(|(_, sentence)| lead += sentence);
        let why = match problem.optimizer.method {
            Method::Gd => {
                "The gradient points uphill, so the update goes the other way, by the rate η times the slope."
            }
            Method::Momentum | Method::Nesterov => {
                "The velocity v starts at zero and remembers earlier gradients: steady ones add up, and alternating ones cancel."
            }
            Method::Newton | Method::Preconditioned => {
                "Dividing by the curvature gives long steps where the loss is flat, and short ones where it is steep."
            }
            _ => {
                "Dividing by the root of the squared gradients s gives each parameter a step of about η, however steep its slope."
            }
        };
        Step::new("The update rule", lead, &self.rule_lines(rate), why)
    }

    fn update_line(&self, step: usize, rate: &Number, before: &Snapshot, after: &Snapshot) -> String {
        let (problem, size) = (self.task.problem(), before.point.len());
        let gradient = Quantity::Gradient.at(self.task, &before.point).unwrap_or_default();
        let (next, result) = (self.symbols.at(step + 1), equals(&after.point));
        let against = |direction: &[Number]| {
            format!("{next} = {} - {} \\cdot {} {result}", vector(&before.point), factor(rate), operand(direction))
        };
        let is_bare = problem.is_plain() && gradient.len() == size;
        let states: &[&str] = match problem.optimizer.method {
            Method::Gd if is_bare => {
                return format!(
                    "{} {}, \\quad {}",
                    self.symbols.gradient(&self.symbols.at(step)),
                    equals(&gradient),
                    against(&gradient)
                );
            }
            Method::Momentum
                if is_bare && !problem.optimizer.switch && problem.optimizer.convention != Convention::Keras =>
            {
                let kept = format!("{} \\cdot {}", number(&problem.optimizer.settings[0]), operand(&before.state));
                return format!(
                    "v_{{{}}} = {kept} + {} {}, \\quad {}",
                    step + 1,
                    operand(&gradient),
                    equals(&after.state),
                    against(&after.state)
                );
            }
            Method::Momentum | Method::Nesterov => &["v"],
            Method::Adagrad | Method::Rmsprop => &["s"],
            Method::Adam | Method::Adamw => &["m", "s"],
            _ => &[],
        };
        let slope = (!problem.optimizer.looks_ahead() && problem.noise.is_none() && !gradient.is_empty())
            .then(|| format!("g_{{{step}}} {}", equals(&gradient)));
        let states = states
            .iter()
            .zip(after.state.chunks(size))
            .map(|(name, values)| format!("{name}_{{{}}} {}", step + 1, equals(values)));
        let stride: Vec<Number> =
            after.point.iter().zip(&before.point).map(|(after, before)| after.clone() - before.clone()).collect();
        let moved = format!("{next} = {} + {} {result}", vector(&before.point), operand(&stride));
        slope.into_iter().chain(states).chain([moved]).collect::<Vec<_>>().join(", \\quad ")
    }

    pub fn iterates(&self, run: &WorkedRun) -> Step {
        let mut lines = vec![format!("{} {}", self.symbols.at(0), equals(&run.snapshots[0].point))];
        lines.extend(
            run.snapshots
                .windows(2)
                .enumerate()
                .map(|(step, pair)| self.update_line(step, &run.rate, &pair[0], &pair[1])),
        );
        lines.extend(
            run.end.iter().map(|(step, point)| format!("\\dots \\quad {} {}", self.symbols.at(step), nearly(point))),
        );
        let why = match self.symbols.is_single() {
            true => {
                "The gradient has to be worked out afresh at each new point, because the last update has changed it."
            }
            false => {
                "The gradient has to be worked out afresh at each new point, and all of it before any parameter moves."
            }
        };
        Step::new("The first iterates", "Begin at the start, and apply the rule again and again.", &lines, why)
    }

    /// The gradient or the loss at a step, for a question that asks for it.
    pub fn reading(&self, ask: &Ask, step: usize) -> Result<Option<Step>> {
        let at = self.symbols.at(step);
        let (quantity, name, symbol) = match ask {
            Ask::Gradient { .. } => (Quantity::Gradient, "gradient", self.symbols.gradient(&at)),
            Ask::Loss { .. } => (Quantity::Loss, "loss", format!("f({at})")),
            _ => return Ok(None),
        };
        self.budget.spend(self.task.walk_cost(step))?;
        let line = |point: Vec<Number>| {
            Some(format!("{at} {}, \\quad {symbol} {}", nearly(&point), nearly(&quantity.at(self.task, &point)?)))
        };
        let why = format!("Step {step} is the point after that many updates; the start is step 0.");
        let line = self.task.iterates(step, step, self.budget)?.pop().and_then(line);
        Ok(line.map(|line| {
            Step::new(&format!("The {name} there"), format!("Put the point into the {name}."), &[line], why)
        }))
    }

    /// The two points between which a measure first gets below its bar.
    pub fn crossing(&self, rate: &Number, count: usize) -> Result<Option<Step>> {
        self.budget.spend(self.task.walk_cost(count) * 2.0)?;
        let mut lines = Vec::new();
        for step in count.saturating_sub(1)..=count {
            let Some(point) = self.rounded_end(rate, step)? else { return Ok(None) };
            let (at, value) = (
                self.symbols.at(step),
                Quantity::Loss.at(self.task, &point).unwrap_or(vec![Number::inexact(f64::NAN)]),
            );
            lines.push(format!("{at} {}, \\quad f({at}) {}", nearly(&point), nearly(&value)));
        }
        let why = "The count is the first step that is strictly below, so the step before it must still fail.";
        Ok(Some(Step::new(
            "Where it crosses",
            "Go on until the measure is below the value, and compare with the step before.",
            &lines,
            why,
        )))
    }

    /// What a rate or a start must satisfy to reach a target.
    pub fn equation(&self, ask: &Ask) -> Option<Step> {
        let (step, unknown) = match ask {
            Ask::RateReaching { step, .. } => (*step, "\\eta".to_string()),
            Ask::StartReaching { step, .. } => (*step, self.symbols.at(0)),
            _ => return None,
        };
        let lines = [format!("{}\\left({unknown}\\right) = \\mathrm{{target}}", self.symbols.at(step))];
        let why = "With the unknown kept as a symbol, each update is a formula in it, and reaching the target is an equation.";
        Some(Step::new(
            "The equation",
            "Make the updates with the unknown as a symbol, set the result equal to the target, and solve.",
            &lines,
            why,
        ))
    }
}
