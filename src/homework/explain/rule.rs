//! The update rule, in symbols.

use super::latex::is;
use super::{Step, Worksheet};
use crate::descent::{Convention, Method, Noise};
use crate::number::Number;

/// A rule's equations: those of what it remembers, and the next point.
struct Equations {
    memory: Vec<String>,
    next: String,
}

/// `x_{t+1} = keep · x_t + (1 − keep) · input`.
fn average(symbol: &str, keep: &str, input: &str) -> String {
    format!("{symbol}_{{t+1}} = {keep} {symbol}_{{t}} + \\left(1 - {keep}\\right) {input}")
}

impl Worksheet<'_> {
    /// Whether the rule is given anything but the true gradient at the point.
    pub fn has_stages(&self) -> bool {
        self.task.problem().noise.is_some()
    }

    /// Whether the rate differs from one update to the next.
    pub fn has_varying_rate(&self) -> bool {
        let problem = self.task.problem();
        problem.schedule.is_some() || problem.is_guarded
    }

    /// How the gradient that the rule is given comes about.
    fn gradient_line(&self) -> String {
        let problem = self.task.problem();
        let [g, v] = ["g", "v"].map(|name| self.symbols.spare(name));
        let now = self.symbols.at("t");
        let at = if problem.optimizer.looks_ahead() { format!("{now} + \\beta {v}_{{t}}") } else { now };
        let source = match problem.noise {
            Some(Noise::Minibatch { .. }) => format!("\\nabla f_{{B_{{t}}}}({at})"),
            Some(Noise::Gaussian { .. }) => format!("{} + \\xi_{{t}}", self.symbols.gradient(&at)),
            None => self.symbols.gradient(&at),
        };
        format!("{g}_{{t}} = {source}")
    }

    /// `g` is the gradient, and `eta` the rate.
    fn equations(&self, g: &str, eta: &str) -> Equations {
        let optimizer = &self.task.problem().optimizer;
        let now = self.symbols.at("t");
        let [v, m, s] = ["v", "m", "s"].map(|name| self.symbols.spare(name));
        let is_keras = optimizer.convention == Convention::Keras;
        let push = if optimizer.switch && optimizer.method == Method::Momentum {
            format!("\\left(1 - \\beta\\right) {g}")
        } else {
            g.into()
        };
        let summed = format!("{v}_{{t+1}} = \\beta {v}_{{t}} + {push}");
        let stepped = format!("{v}_{{t+1}} = \\beta {v}_{{t}} - {eta} {push}");
        let root = match optimizer.convention {
            Convention::Pytorch => format!("\\sqrt{{{s}_{{t+1}}}} + \\epsilon"),
            _ => format!("\\sqrt{{{s}_{{t+1}} + \\epsilon}}"),
        };
        let over_root = format!("{now} - {eta} \\frac{{{g}}}{{{root}}}");
        let square = format!("{g}^{{2}}");
        let (memory, next) = match optimizer.method {
            Method::Gd => (vec![], format!("{now} - {eta} {g}")),
            Method::Newton | Method::Preconditioned if self.symbols.is_single() => {
                (vec![], format!("{now} - {eta} \\frac{{{g}}}{{f''({now})}}"))
            }
            Method::Newton => (vec![], format!("{now} - {eta} H^{{-1}} {g}")),
            Method::Preconditioned => (vec![], format!("{now} - {eta} \\operatorname{{diag}}(H)^{{-1}} {g}")),
            Method::Nesterov if optimizer.looks_ahead() => (vec![stepped], format!("{now} + {v}_{{t+1}}")),
            Method::Momentum if is_keras => (vec![stepped], format!("{now} + {v}_{{t+1}}")),
            Method::Momentum => (vec![summed], format!("{now} - {eta} {v}_{{t+1}}")),
            Method::Nesterov if is_keras => (vec![stepped], format!("{now} + \\beta {v}_{{t+1}} - {eta} {g}")),
            Method::Nesterov => (vec![summed], format!("{now} - {eta} \\left({g} + \\beta {v}_{{t+1}}\\right)")),
            Method::Adagrad => (vec![format!("{s}_{{t+1}} = {s}_{{t}} + {square}")], over_root),
            Method::Rmsprop => (vec![average(&s, "\\rho", &square)], over_root),
            Method::Adam | Method::Adamw => {
                let corrected = |symbol: &str, beta: u8| {
                    format!("\\hat{{{symbol}}}_{{t+1}} = \\frac{{{symbol}_{{t+1}}}}{{1 - \\beta_{{{beta}}}^{{t+1}}}}")
                };
                let kept =
                    if optimizer.method == Method::Adamw { format!("\\left(1 - {eta} d\\right) {now}") } else { now };
                let floor = if is_keras { "\\epsilon / \\sqrt{1 - \\beta_{2}^{t+1}}" } else { "\\epsilon" };
                let memory = vec![
                    average(&m, "\\beta_{1}", g),
                    average(&s, "\\beta_{2}", &square),
                    corrected(&m, 1),
                    corrected(&s, 2),
                ];
                (
                    memory,
                    format!(
                        "{kept} - {eta} \\frac{{\\hat{{{m}}}_{{t+1}}}}{{\\sqrt{{\\hat{{{s}}}_{{t+1}}}} + {floor}}}"
                    ),
                )
            }
            _ => (vec![], format!("{now} - {eta} \\operatorname{{direction}}({g})")),
        };
        Equations { memory, next }
    }

    fn settings(&self, rate: Option<&Number>) -> Vec<String> {
        let optimizer = &self.task.problem().optimizer;
        let symbol = |name: &str| match name {
            "beta1" => "\\beta_{1}".into(),
            "beta2" => "\\beta_{2}".into(),
            "decay" => "\\rho".into(),
            "initial" => format!("{}_{{0}}", self.symbols.spare("s")),
            "weight_decay" => "d".into(),
            "beta" | "epsilon" => format!("\\{name}"),
            other => crate::formula::name_in_latex(other),
        };
        let settings = optimizer.active_settings();
        let settings = settings.map(|(setting, value)| format!("{} {}", symbol(setting.name), is(value)));
        rate.map(|rate| format!("\\eta {}", is(rate))).into_iter().chain(settings).collect()
    }

    pub fn rule_lines(&self, rate: Option<&Number>) -> Vec<String> {
        let eta = if self.has_varying_rate() { "\\eta_{t}" } else { "\\eta" };
        let next = self.symbols.at("t+1");
        let direct = self.equations(&self.symbols.gradient(&self.symbols.at("t")), eta);
        if direct.memory.is_empty() && !self.has_stages() {
            return vec![[vec![format!("{next} = {}", direct.next)], self.settings(rate)].concat().join(", \\quad ")];
        }
        let equations = self.equations(&format!("{}_{{t}}", self.symbols.spare("g")), eta);
        let mut lines = vec![self.gradient_line()];
        lines.extend(equations.memory.chunks(2).map(|pair| pair.join(", \\quad ")));
        lines.push(format!("{next} = {}", equations.next));
        lines.extend(Some(self.settings(rate).join(", \\quad ")).filter(|line| !line.is_empty()));
        lines
    }

    pub fn rule(&self, rate: Option<&Number>) -> Step {
        let problem = self.task.problem();
        let extras = [
            (problem.schedule.is_some(), " The rate ηₜ is η times the schedule's factor for step t."),
            (
                problem.is_guarded,
                " An update that raises the loss is made again at half the rate, which then stays halved.",
            ),
            (
                matches!(problem.noise, Some(Noise::Minibatch { .. })),
                " Each gradient is taken on a minibatch Bₜ of the rows.",
            ),
            (matches!(problem.noise, Some(Noise::Gaussian { .. })), " The noise ξₜ is drawn afresh at each step."),
        ];
        let sentences = extras.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| sentence);
        let lead = "Write down how each point comes from the one before.".to_string() + &sentences.collect::<String>();
        let why = match problem.optimizer.method {
            Method::Gd => "The gradient points uphill, so the update goes the other way, by the rate times the slope.",
            Method::Momentum | Method::Nesterov => {
                "The velocity starts at zero and remembers earlier gradients: steady ones add up, and alternating ones partly cancel."
            }
            Method::Newton | Method::Preconditioned => {
                "Dividing by the curvature gives long steps where the loss is flat, and short ones where it is steep."
            }
            Method::Adam | Method::Adamw => {
                "Both averages start at zero, which the hats correct for. Dividing by the root of the second takes the gradient's scale out of the step."
            }
            Method::Adagrad | Method::Rmsprop => {
                "Dividing by the root of the squared gradients takes their scale out of the step, for each parameter by itself."
            }
            _ => "The rule turns the gradient into a direction, and the rate says how far to go along it.",
        };
        Step::new("The update rule", lead, &self.rule_lines(rate), why)
    }
}
