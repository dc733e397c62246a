//! The steps that only a quadratic has: multipliers, the closed form and the bound.

use super::latex::{
    self, FIGURES, Symbols, apart_from, base, brackets, factor, figures_apart, is, is_to_figures, near_one, number,
    sum, sum_to_figures, to_figures,
};
use super::{MOST_SHOWN, Step, WorkedRun, Worksheet};
use crate::analysis::ClosedForm;
use crate::descent::{Family, Method, Recurrence};
use crate::homework::closed::{Closed, Motion, directions, multiplier_of};
use crate::homework::spell::simplest;
use crate::number::{Number, Scalar, round_to};

fn motion(motion: &Motion, step: &str, figures: usize) -> String {
    match motion {
        Motion::Constant => String::new(),
        Motion::Steady => step.into(),
        Motion::Pulse => format!("\\left[{step} = 1\\right]"),
        Motion::Power(root) => format!("{}^{{{step}}}", base(root, figures)),
        Motion::RampedPower(root) => format!("{step} \\cdot {}^{{{step}}}", base(root, figures)),
        Motion::Wave { radius, angle, is_sine } => {
            let wave = if *is_sine { "\\sin" } else { "\\cos" };
            format!(
                "{}^{{{step}}} {wave}{}",
                base(radius, figures),
                brackets(&format!("{} \\cdot {step}", to_figures(angle, figures)))
            )
        }
    }
}

/// A closed form at `step`, with enough figures that its terms, as written, add up to the iterate at step number `checked`.
pub fn written(form: &Closed, step: &str, checked: usize) -> String {
    let truth = form.at(checked).value();
    let suffices = |figures: &usize| {
        let rounded = |value: &Number, figures| Number::inexact(round_to(value.value(), figures));
        let as_written = form.map(|value| match near_one(value) {
            Some((one, gap)) => one + rounded(&gap, FIGURES),
            None => rounded(value, *figures),
        });
        (as_written.at(checked).value() - truth).abs() <= 2e-5 * truth.abs()
    };
    let figures = (FIGURES..=12).find(suffices).unwrap_or(FIGURES);
    sum_to_figures(form.0.iter().map(|(coefficient, how)| (coefficient.clone(), motion(how, step, figures))), figures)
}

/// `=`, or `≈` if the closed form is written with rounded numbers.
pub fn relation(form: &Closed) -> &'static str {
    let is_whole = |number: &Number| is(number).starts_with('=');
    let is_exact = form.0.iter().all(|(coefficient, how)| match how {
        Motion::Wave { .. } => false,
        Motion::Power(root) | Motion::RampedPower(root) => is_whole(coefficient) && is_whole(root),
        _ => is_whole(coefficient),
    });
    if is_exact { "=" } else { "\\approx" }
}

/// The edge of the convergent range, in symbols and with β put in, as a numerator and what multiplies the curvature.
fn fence(recurrence: &Recurrence) -> [(String, String); 2] {
    let with = |beta: &str| match recurrence {
        Recurrence::Plain => ("2".to_string(), String::new()),
        Recurrence::HeavyBall { is_averaged: false, .. } => (format!("2\\left(1 + {beta}\\right)"), String::new()),
        Recurrence::HeavyBall { .. } => {
            (format!("2\\left(1 + {beta}\\right)"), format!("\\left(1 - {beta}\\right) \\cdot "))
        }
        Recurrence::Nesterov { .. } => {
            (format!("2\\left(1 + {beta}\\right)"), format!("\\left(1 + 2 \\cdot {beta}\\right) \\cdot "))
        }
    };
    let beta = match recurrence {
        Recurrence::Plain => String::new(),
        Recurrence::HeavyBall { beta, .. } | Recurrence::Nesterov { beta } => number(beta),
    };
    [with("\\beta"), with(&beta)]
}

impl Worksheet<'_> {
    /// The curvatures to work with, each with a subscript for its direction.
    fn curvatures(&self, form: &ClosedForm) -> Vec<(String, Number)> {
        let all = form.seen.curvatures();
        let is_rescaled = self.task.problem().optimizer.method.family() == Family::Rescaled;
        match all {
            [only] => vec![(String::new(), only.clone())],
            [first, .., last] if first == last => vec![(String::new(), first.clone())],
            [first, .., last] if all.len() > MOST_SHOWN => {
                vec![("_{\\min}".into(), first.clone()), ("_{\\max}".into(), last.clone())]
            }
            _ if form.seen.is_diagonal() && !is_rescaled => {
                let named = |(name, (curvature, _)): (&String, (Number, _))| (format!("_{{{name}}}"), curvature);
                self.symbols.names.iter().zip(directions(self.task).unwrap_or_default()).map(named).collect()
            }
            _ => all
                .iter()
                .enumerate()
                .map(|(place, curvature)| (format!("_{{{}}}", place + 1), simplest(curvature)))
                .collect(),
        }
    }

    fn roots(&self, form: &ClosedForm, rate: &Number) -> Step {
        let polynomial = match form.recurrence {
            Recurrence::Nesterov { .. } => {
                "z^{2} - \\left(1 + \\beta\\right)\\left(1 - \\eta \\lambda\\right) z + \\beta \\left(1 - \\eta \\lambda\\right) = 0"
            }
            Recurrence::HeavyBall { is_averaged: true, .. } => {
                "z^{2} - \\left(1 + \\beta - \\left(1 - \\beta\\right) \\eta \\lambda\\right) z + \\beta = 0"
            }
            _ => "z^{2} - \\left(1 + \\beta - \\eta \\lambda\\right) z + \\beta = 0",
        };
        let mut lines = self.rule_lines(Some(rate));
        lines.push(polynomial.into());
        for (_, curvature) in self.curvatures(form) {
            let (total, product) = form.recurrence.roots(rate.clone() * curvature.clone());
            let equation =
                sum([(Number::one(), "z^{2}".into()), (-total.clone(), "z".into()), (product.clone(), String::new())]);
            let half = total / Number::typed(2.0);
            let gap = half.clone().squared() - product.clone();
            let roots = match gap.value() < 0.0 {
                true => format!(
                    "z = {} \\pm {} i, \\quad |z| = \\sqrt{{{}}} {}",
                    number(&half),
                    number(&(-gap).sqrt()),
                    number(&product),
                    is(&product.sqrt())
                ),
                false => format!(
                    "z_{{1}} {}, \\quad z_{{2}} {}",
                    apart_from(&(half.clone() + gap.clone().sqrt()), &[1.0, -1.0]),
                    apart_from(&(half - gap.sqrt()), &[1.0, -1.0])
                ),
            };
            lines
                .push(format!("\\lambda {}: \\quad {equation} = 0 \\quad \\Rightarrow \\quad {roots}", is(&curvature)));
        }
        let mut lead = "Write the rule, and take the velocity out: the distance to the minimum then goes as zᵗ, for the roots z of this equation.".to_string();
        if !self.task.is_bare() {
            lead += " Here λ and the minimum include any weight decay, and λ any factor on the rate.";
        }
        let why = "With momentum each point depends on the two before it, so two roots take the place of one multiplier. The larger in size sets the pace; complex roots make a wave.";
        Step::new("The rule and its roots", lead, &lines, why)
    }

    /// `None` where no closed form gives any.
    pub fn multipliers(&self, rate: &Number) -> Option<Step> {
        let form = self.task.closed_form().filter(|form| form.seen.rank() > 0)?;
        if !matches!(form.recurrence, Recurrence::Plain) {
            return Some(self.roots(&form, rate));
        }
        let now = self.symbols.at("t");
        let next = self.symbols.at("t+1");
        let best = format!("{}^{{*}}", self.symbols.point);
        let is_rescaled = self.task.problem().optimizer.method.family() == Family::Rescaled;
        let mut lines = self.rule_lines(Some(rate));
        let is_centred = form.seen.has_minimum();
        if is_centred && !is_rescaled && self.task.is_bare() {
            let (one, curvature) = if self.symbols.is_single() { ("1", "\\lambda") } else { ("I", "H") };
            lines.push(format!(
                "{next} - {best} = \\left({one} - \\eta {curvature}\\right)\\left({now} - {best}\\right)"
            ));
        }
        for (subscript, curvature) in self.curvatures(&form) {
            let multiplier = multiplier_of(&(rate.clone() * curvature.clone()));
            lines.push(format!(
                "r{subscript} = 1 - \\eta \\lambda{subscript} {} 1 - {} \\cdot {} {}",
                latex::relation(&[&[rate.clone(), curvature.clone()]]),
                factor(rate),
                factor(&curvature),
                apart_from(&multiplier, &[1.0, -1.0])
            ));
        }
        let lead = match (is_rescaled, self.symbols.is_single()) {
            _ if !self.task.is_bare() => {
                "Write the update, and measure it from the point where the run would rest. Below, λ is the curvature that the rate meets: with any weight decay added, and times any factor on the rate."
            }
            (true, _) => {
                "Write the update. Dividing by the curvature rescales the loss, so λ below is the curvature that the rule sees."
            }
            (_, true) => "Write the update, and measure it from the point where the gradient vanishes.",
            _ => {
                "Write the update, and measure it from the point where the gradient vanishes, along each axis of the loss in turn."
            }
        };
        let why = match self.symbols.is_single() {
            true => {
                "The gradient is λ times the signed distance from that point, so every update multiplies the distance by the same number r. Its size says whether the run closes in, and its sign whether it changes sides."
            }
            false => {
                "Along each axis the gradient is λ times the signed distance, so each has a multiplier r of its own and none affects another. One rate has to serve them all."
            }
        };
        Some(Step::new("The multiplier", lead, &lines, why))
    }

    pub fn closed(&self, run: &WorkedRun) -> Option<Step> {
        let checked = run.snapshots.len() - 1;
        let line = |(name, form): (&String, &Closed)| {
            format!("{} {} {}", Symbols::stepped(name, "t"), relation(form), written(form, "t", checked))
        };
        let forms = run.closed.as_ref()?;
        let lines: Vec<String> = self.symbols.names.iter().zip(forms).map(line).collect();
        let moves = forms.iter().flat_map(|form| &form.0).any(|(_, how)| *how != Motion::Constant);
        let (lead, why) = match self.task.problem().optimizer.method.family() {
            _ if !moves => (
                "No update changes anything, so every iterate is the start.",
                "A step is the rate times the gradient, and no rate makes something of zero.",
            ),
            Family::Momentum => (
                "Combine the powers of the two roots so that they give the start and the first iterate.",
                "Any such combination obeys the recurrence, and two points fix it. Complex roots combine into a wave that shrinks or grows with their size.",
            ),
            _ if self.task.loss().quadratic().is_some_and(|quadratic| quadratic.rank() == 0) => {
                ("Every update is the same, so add up t of them.", "With no curvature the gradient never changes.")
            }
            _ => (
                "Apply the multiplier t times to the first distance.",
                "Multiplying by r at each of t updates is multiplying by rᵗ, so any iterate can be had without the ones before it.",
            ),
        };
        Some(Step::new("The closed form", lead, &lines, why))
    }

    pub fn bound(&self) -> Option<Step> {
        let form = self.task.closed_form()?;
        let (critical, (flattest, steepest)) = (form.critical_rate()?, form.seen.positive_range()?);
        let is_round = flattest.side_of(steepest).is_eq();
        let is_plain = matches!(form.recurrence, Recurrence::Plain);
        let (top, [(above, below), (filled_above, filled_below)]) =
            (if is_round { "\\lambda" } else { "\\lambda_{\\max}" }, fence(&form.recurrence));
        let condition = if is_plain { format!("|1 - \\eta {top}| < 1") } else { "|z| < 1".into() };
        let filled = format!(
            "\\frac{{{filled_above}}}{{{filled_below}{}}}",
            to_figures(steepest, figures_apart(steepest.value(), &[steepest.value() + flattest.value()]))
        );
        let best = Number::typed(2.0) / (flattest.clone() + steepest.clone());
        let figures = figures_apart(critical.value(), &[best.value()]);
        let value =
            if filled == number(&critical) { String::new() } else { format!(" {}", is_to_figures(&critical, figures)) };
        let range = format!(
            "0 < \\eta < \\frac{{{above}}}{{{below}{top}}} {} {filled}{value}",
            latex::relation(&[std::slice::from_ref(steepest)])
        );
        let mut lines = vec![format!("{condition} \\quad \\iff \\quad {range}")];
        if !is_round {
            let ratio = steepest.clone() / flattest.clone();
            lines.push(format!(
                "\\kappa = \\frac{{\\lambda_{{\\max}}}}{{\\lambda_{{\\min}}}} {} \\frac{{{}}}{{{}}} {}",
                latex::relation(&[&[steepest.clone(), flattest.clone()]]),
                number(steepest),
                number(flattest),
                is(&ratio)
            ));
        }
        match (self.task.problem().optimizer.method, is_round) {
            (Method::Gd, true) => {
                lines.push(format!("r = 0 \\quad \\iff \\quad \\eta = \\frac{{1}}{{\\lambda}} {}", is(&best)))
            }
            (Method::Gd, false) => lines.push(format!(
                "\\eta_{{\\mathrm{{best}}}} = \\frac{{2}}{{\\lambda_{{\\min}} + \\lambda_{{\\max}}}} {}",
                is_to_figures(&best, figures)
            )),
            _ => {}
        }
        let why = match (is_plain, is_round) {
            (true, true) => {
                "Powers of r die away only if |r| < 1. At the upper end r = −1, which never shrinks, so that end is left out."
            }
            (true, false) => {
                "The steepest axis reaches r = −1 first, so it caps the rate, while the flattest sets the pace. The best rate gives the two multipliers the same size, and the larger κ is, the nearer to 1 that size lies."
            }
            _ => {
                "Both roots must be smaller than 1 in size. As the rate grows, a root of the steepest axis is the first to reach −1."
            }
        };
        Some(Step::new("The rates that converge", "Ask when the distance shrinks, whatever the start.", &lines, why))
    }
}
