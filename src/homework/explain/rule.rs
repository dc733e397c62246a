//! The update rule, in symbols.

use super::latex::{equals, factor, is, number};
use super::{Step, Worksheet};
use crate::descent::{Clip, Convention, LineSearch, Method, Noise, Precision, Schedule};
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
        let problem = self.task.problem();
        problem.noise.is_some() || problem.clip.is_some() || self.has_coupled_decay()
    }

    /// Whether the rate differs from one update to the next.
    pub fn has_varying_rate(&self) -> bool {
        self.task.problem().changes_rate()
    }

    /// Whether weight decay is added to the gradient. Keras takes it off the parameters instead.
    fn has_coupled_decay(&self) -> bool {
        let optimizer = &self.task.problem().optimizer;
        optimizer.weight_decay().is_some() && optimizer.convention != Convention::Keras
    }

    /// What clipping does, and how a line search chooses the rate.
    fn definitions(&self) -> Vec<String> {
        let problem = self.task.problem();
        let now = self.symbols.at("t");
        let slope = self.symbols.gradient(&now);
        let padding = if problem.optimizer.convention == Convention::Pytorch { " + 10^{-6}" } else { "" };
        let clip = problem.clip.as_ref().map(|clip| match clip {
            Clip::Norm(most) => format!("\\operatorname{{clip}}(a) = a \\cdot \\operatorname{{min}}\\left(1, \\frac{{{}}}{{\\|a\\|{padding}}}\\right)", number(most)),
            Clip::Value(most) => format!("\\operatorname{{clip}}(a) = \\operatorname{{max}}\\left(-{0}, \\operatorname{{min}}\\left({0}, a\\right)\\right)", number(most)),
        });
        let search = problem.line_search.as_ref().map(|search| match search {
            LineSearch::Backtracking { c, .. } => {
                format!(
                    "f({now} + \\eta_{{t}} p_{{t}}) \\le f({now}) + {} \\cdot \\eta_{{t}} {slope} \\cdot p_{{t}}",
                    factor(c)
                )
            }
            LineSearch::Exact => format!("\\eta_{{t}} = -\\frac{{{slope} \\cdot p_{{t}}}}{{p_{{t}} \\cdot H p_{{t}}}}"),
        });
        clip.into_iter().chain(search).collect()
    }

    /// How the gradient that the rule is given comes about.
    fn gradient_line(&self) -> String {
        let problem = self.task.problem();
        let [g, v] = ["g", "v"].map(|name| self.symbols.spare(name));
        let now = self.symbols.at("t");
        let at = if problem.optimizer.looks_ahead() { format!("{now} + \\beta {v}_{{t}}") } else { now.clone() };
        let source = match problem.noise {
            Some(Noise::Minibatch { .. }) => format!("\\nabla f_{{B_{{t}}}}({at})"),
            Some(Noise::Gaussian { .. }) => format!("{} + \\xi_{{t}}", self.symbols.gradient(&at)),
            None => self.symbols.gradient(&at),
        };
        let source =
            if problem.clip.is_some() { format!("\\operatorname{{clip}}\\left({source}\\right)") } else { source };
        let decay = if self.has_coupled_decay() {
            format!(" + d \\left({at}\\right)").replace(&format!("\\left({now}\\right)"), &now)
        } else {
            String::new()
        };
        format!("{g}_{{t}} = {source}{decay}")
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
            Method::Lion => {
                let sign = format!(
                    "\\operatorname{{sign}}\\left(\\beta_{{1}} {m}_{{t}} + \\left(1 - \\beta_{{1}}\\right) {g}\\right)"
                );
                (vec![average(&m, "\\beta_{2}", g)], format!("{now} - {eta} \\left({sign} + d {now}\\right)"))
            }
            Method::Adadelta => {
                let u = self.symbols.spare("u");
                let step = format!(
                    "\\Delta_{{t}} = \\frac{{\\sqrt{{{u}_{{t}} + \\epsilon}}}}{{\\sqrt{{{s}_{{t+1}} + \\epsilon}}}} {g}"
                );
                (
                    vec![average(&s, "\\rho", &square), step, average(&u, "\\rho", "\\Delta_{t}^{2}")],
                    format!("{now} - {eta} \\Delta_{{t}}"),
                )
            }
            _ => (vec![], format!("{now} - {eta} \\operatorname{{direction}}({g})")),
        };
        let is_decoupled = optimizer.weight_decay().is_some() && is_keras;
        Equations {
            memory,
            next: if is_decoupled { format!("{next} - {eta} d {}", self.symbols.at("t")) } else { next },
        }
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
        let settings =
            optimizer.active_settings().map(|(setting, value)| format!("{} {}", symbol(setting.name), is(value)));
        let problem = self.task.problem();
        let rate = rate.filter(|_| !matches!(problem.line_search, Some(LineSearch::Exact)));
        let scales = problem.rate_scales().map(|scales| format!("\\mathbf{{c}} {}", equals(&scales)));
        rate.map(|rate| format!("\\eta {}", is(rate))).into_iter().chain(scales).chain(settings).collect()
    }

    pub fn rule_lines(&self, rate: Option<&Number>) -> Vec<String> {
        let scale = if self.task.problem().rate_scale.is_empty() { "" } else { "\\mathbf{c} " };
        let eta = &format!("{scale}{}", if self.has_varying_rate() { "\\eta_{t}" } else { "\\eta" });
        let next = self.symbols.at("t+1");
        let direct = self.equations(&self.symbols.gradient(&self.symbols.at("t")), eta);
        if direct.memory.is_empty() && !self.has_stages() {
            let update = [vec![format!("{next} = {}", direct.next)], self.settings(rate)].concat().join(", \\quad ");
            return [vec![update], self.definitions()].concat();
        }
        let equations = self.equations(&format!("{}_{{t}}", self.symbols.spare("g")), eta);
        let mut lines = vec![self.gradient_line()];
        lines.extend(equations.memory.chunks(2).map(|pair| pair.join(", \\quad ")));
        lines.push(format!("{next} = {}", equations.next));
        lines.extend(self.definitions());
        lines.extend(Some(self.settings(rate).join(", \\quad ")).filter(|line| !line.is_empty()));
        lines
    }

    pub fn rule(&self, rate: Option<&Number>) -> Step {
        let problem = self.task.problem();
        let warmup = match problem.schedule {
            Some(Schedule::Warmup { steps, .. }) => {
                format!(" For the first {steps} updates that factor is t/{steps}, from t = 0.")
            }
            _ => String::new(),
        };
        let search = match &problem.line_search {
            Some(LineSearch::Backtracking { shrink, .. }) => format!(
                " Along the update's direction pₜ, the rate ηₜ starts at η and is multiplied by {shrink} until the loss falls enough."
            ),
            Some(LineSearch::Exact) => " The rate ηₜ leads to the lowest point along the update's direction pₜ.".into(),
            None => String::new(),
        };
        let extras = [
            (problem.schedule.is_some(), " The rate ηₜ is η times the schedule's factor for step t."),
            (true, &warmup),
            (true, &search),
            (problem.clip.is_some(), " The gradient is clipped before the rule sees it."),
            (problem.optimizer.weight_decay().is_some(), " The weight decay d pulls the parameters towards zero."),
            (!problem.rate_scale.is_empty(), " Each parameter's rate is multiplied by its own entry of c."),
            (problem.precision == Precision::Float32, " Every number is rounded to single precision as it is stored."),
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
            Method::Lion => {
                "Only the sign of the mixed gradient counts, so it moves each parameter by the whole rate, however steep or flat the slope."
            }
            Method::Adadelta => {
                "The step is the gradient, scaled by the size of recent steps over the size of recent gradients."
            }
            _ => "The rule turns the gradient into a direction, and the rate says how far to go along it.",
        };
        Step::new("The update rule", lead, &self.rule_lines(rate), why)
    }
}
