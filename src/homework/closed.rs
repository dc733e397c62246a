//! The iterates on a quadratic, as formulas in the step t.

use super::spell::{fully, plain_sum, simplest};
use super::task::Task;
use crate::analysis::Recurrence;
use crate::descent::{Family, Method};
use crate::number::{Number, ROUNDING, Scalar, dot, round_to, symmetric_modes};

/// How one term depends on t.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    Constant,
    Steady,
    Power(Number),
    /// t times the power, from a double root.
    RampedPower(Number),
    /// 1 at step 1 and 0 elsewhere, from a double root of zero.
    Pulse,
    /// A power of the radius times the cosine, or the sine, of the angle times t.
    Wave {
        radius: Number,
        angle: Number,
        is_sine: bool,
    },
}

impl Motion {
    fn at(&self, step: usize) -> Number {
        let t = Number::typed(step as f64);
        match self {
            Self::Constant => Number::one(),
            Self::Steady => t,
            Self::Pulse => Number::typed(f64::from(step == 1)),
            Self::Power(root) => root.clone().pow(t),
            Self::RampedPower(root) => t.clone() * root.clone().pow(t),
            Self::Wave { radius, angle, is_sine } => {
                radius.clone().pow(t.clone())
                    * (angle.clone() * t).through(if *is_sine { libm::sin } else { libm::cos })
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Constant => String::new(),
            Self::Steady => "t".into(),
            Self::Pulse => "0^((t - 1)^2)".into(),
            Self::Power(root) => format!("({})^t", fully(root)),
            Self::RampedPower(root) => format!("t*({})^t", fully(root)),
            Self::Wave { radius, angle, is_sine } => {
                format!("({})^t*{}({}*t)", fully(radius), if *is_sine { "sin" } else { "cos" }, fully(angle))
            }
        }
    }
}

/// One parameter's iterate: a sum of coefficients times motions.
#[derive(Clone, Debug, Default)]
pub struct Closed(pub Vec<(Number, Motion)>);

impl Closed {
    fn add(&mut self, coefficient: Number, motion: Motion) {
        match self.0.iter_mut().find(|(_, known)| *known == motion) {
            Some((sum, _)) => *sum = sum.clone() + coefficient,
            None => self.0.push((coefficient, motion)),
        }
    }

    pub fn at(&self, step: usize) -> Number {
        self.0.iter().fold(Number::zero(), |sum, (coefficient, motion)| sum + coefficient.clone() * motion.at(step))
    }

    /// The same with each of its numbers changed.
    pub fn map(&self, change: impl Fn(&Number) -> Number) -> Self {
        let motion = |motion: &Motion| match motion {
            Motion::Power(root) => Motion::Power(change(root)),
            Motion::RampedPower(root) => Motion::RampedPower(change(root)),
            Motion::Wave { radius, angle, is_sine } => {
                Motion::Wave { radius: change(radius), angle: change(angle), is_sine: *is_sine }
            }
            other => other.clone(),
        };
        Self(self.0.iter().map(|(coefficient, how)| (change(coefficient), motion(how))).collect())
    }

    pub fn text(&self) -> String {
        plain_sum(self.0.iter().map(|(coefficient, motion)| (coefficient.clone(), motion.text())))
    }
}

/// 1 − p. A tiny p is kept as a decimal, since a double would lose it beside the 1.
pub fn multiplier_of(p: &Number) -> Number {
    match p.value().abs() < 1e-9 && !p.is_exact() {
        true => Number::one() - Number::typed(round_to(p.value(), 13)),
        false => simplest(&(Number::one() - simplest(p))),
    }
}

/// The curvatures that the rate meets, each with its unit vector. Coupled parameters must share one rate.
pub fn directions(task: &Task) -> Option<Vec<(Number, Vec<Number>)>> {
    let loss = task.goal();
    let quadratic = loss.quadratic()?;
    if quadratic.is_diagonal() {
        let axis = |(place, (row, scale)): (usize, (Vec<Number>, Number))| {
            (row[place].clone() * scale, (0..row.len()).map(|other| Number::typed(f64::from(other == place))).collect())
        };
        return Some(
            loss.hessian(&task.problem().start).into_iter().zip(task.rate_scales()).enumerate().map(axis).collect(),
        );
    }
    // Both lists ascend, and the quadratic's own knows which directions are flat.
    let vectors = symmetric_modes(&loss.hessian(&task.problem().rounded_start())).into_iter();
    let vectors = vectors.map(|mode| mode.direction.into_iter().map(Number::inexact).collect());
    task.problem().rate_scale.is_empty().then(|| quadratic.curvatures().iter().map(simplest).zip(vectors).collect())
}

/// The solution of xₜ₊₁ = sum · xₜ − product · xₜ₋₁ that starts with `first` and `second`.
fn solve_recurrence((sum, product): (Number, Number), first: Number, second: Number) -> Vec<(Number, Motion)> {
    let half = sum / Number::typed(2.0);
    let gap = half.clone().squared() - product.clone();
    let lead = second - half.clone() * first.clone();
    match half.clone().squared().side_of(&product) {
        _ if product.is_zero() && half.is_zero() => vec![(first, Motion::Power(half)), (lead, Motion::Pulse)],
        std::cmp::Ordering::Equal => {
            vec![(first, Motion::Power(half.clone())), (lead / half.clone(), Motion::RampedPower(half))]
        }
        std::cmp::Ordering::Greater => {
            let term = |spread: Number| {
                (
                    (first.clone() + lead.clone() / spread.clone()) / Number::typed(2.0),
                    Motion::Power(half.clone() + spread),
                )
            };
            vec![term(gap.clone().sqrt()), term(-gap.sqrt())]
        }
        std::cmp::Ordering::Less => {
            let spread = (-gap).sqrt();
            let angle = Number::inexact(libm::atan2(spread.value(), half.value()));
            let wave = |is_sine| Motion::Wave { radius: product.clone().sqrt(), angle: angle.clone(), is_sine };
            vec![(first, wave(false)), (lead / spread, wave(true))]
        }
    }
}

/// Each parameter's iterate, given the first one. `None` where there is no such formula.
pub fn closed_form(task: &Task, rate: &Number, first_iterate: &[Number]) -> Option<Vec<Closed>> {
    let recurrence = task.closed_form()?.recurrence;
    let problem = task.problem();
    let method = problem.optimizer.method;
    if method == Method::Preconditioned && !task.loss().quadratic()?.is_diagonal() {
        return None;
    }
    let gradient = task.goal().probe().gradient(&problem.start);
    let gradient: Vec<Number> =
        gradient.into_iter().zip(task.rate_scales()).map(|(slope, scale)| slope * scale).collect();
    let stride: Vec<Number> =
        first_iterate.iter().zip(&problem.start).map(|(next, w)| next.clone() - w.clone()).collect();
    let mut forms: Vec<Closed> = problem.start.iter().map(|w| Closed(vec![(w.clone(), Motion::Constant)])).collect();
    let slope_size = gradient.iter().map(|slope| slope.value().abs()).sum::<f64>();
    for (curvature, vector) in directions(task)? {
        let slope = dot(&gradient, &vector);
        if slope.is_zero() || (!slope.is_exact() && slope.value().abs() <= 0.01 * ROUNDING * slope_size) {
            continue;
        }
        let terms = if curvature.is_zero() {
            (method == Method::Gd).then(|| vec![(-rate.clone() * slope, Motion::Steady)])?
        } else {
            let offset = slope / curvature.clone();
            let p = if method.family() == Family::Rescaled { rate.clone() } else { rate.clone() * curvature };
            let mut terms = match recurrence {
                Recurrence::Plain => vec![(offset.clone(), Motion::Power(multiplier_of(&p)))],
                _ => solve_recurrence(
                    recurrence.roots(simplest(&p)),
                    offset.clone(),
                    offset.clone() + dot(&stride, &vector),
                ),
            };
            terms.push((-offset, Motion::Constant));
            terms
        };
        for (form, share) in forms.iter_mut().zip(&vector).filter(|(_, share)| !share.is_zero()) {
            terms
                .iter()
                .for_each(|(coefficient, motion)| form.add(coefficient.clone() * share.clone(), motion.clone()));
        }
    }
    for Closed(terms) in &mut forms {
        let largest = terms.iter().fold(0.0, |largest: f64, (coefficient, _)| largest.max(coefficient.value().abs()));
        terms
            .retain(|(coefficient, _)| coefficient.is_exact() || coefficient.value().abs() > 0.01 * ROUNDING * largest);
    }
    forms.iter().all(|form| form.at(1).value().is_finite()).then_some(forms)
}
