//! AdaGrad and RMSProp: w −= ηg / root(s), where s is a sum or a running average of g².

use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Convention, Family, Optimizer, Setting};
use crate::number::{Row, Scalar};

pub const fn epsilon(defaults: [f64; 4]) -> Setting {
    Setting::amount("epsilon", "Keeps the divisor away from zero.", defaults)
}

pub const NO_EPSILON: &str = "division by zero, from a gradient of zero with an epsilon of zero";

/// PyTorch adds ε outside the root, and the others inside.
#[inline(always)]
fn scaled_step<T: Scalar>(is_pytorch: bool, Entry { w, g, rate }: Entry<T>, s: T, epsilon: T) -> (T, [T; 1]) {
    let root = if is_pytorch { s.clone().sqrt() + epsilon } else { (s.clone() + epsilon).sqrt() };
    (w - rate * g / root, [s])
}

pub struct Adagrad;

impl Rule for Adagrad {
    const NAME: &str = "adagrad";
    const TITLE: &str = "AdaGrad";
    const SETTINGS: &[Setting] = &[
        Setting::amount("initial", "What the sum of squared gradients starts at.", [0.0, 0.1, 0.1, 0.0]),
        epsilon([1e-10, 1e-7, 1e-7, 1e-6]),
        Setting::WEIGHT_DECAY,
    ];
    const MEMORY: usize = 1;
    const FAMILY: Family = Family::Adaptive;
    const FAILURE: Option<&str> = Some(NO_EPSILON);

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        let is_pytorch = update.optimizer().convention == Convention::Pytorch;
        update.each_in_form(
            is_pytorch,
            #[inline(always)]
            |is_pytorch, entry, [_, epsilon], [s]| {
                let s = s + entry.g.clone().squared();
                scaled_step(is_pytorch, entry, s, epsilon)
            },
        )
    }

    fn begin<T: Scalar, const N: usize>(_: &Optimizer, settings: &mut [Row<T, N>], memory: &mut [Row<T, N>]) {
        memory.fill(settings[0].clone());
    }
}

pub struct Rmsprop;

impl Rule for Rmsprop {
    const NAME: &str = "rmsprop";
    const TITLE: &str = "RMSProp";
    const SETTINGS: &[Setting] = &[
        Setting::share(
            "decay",
            "The share of the average squared gradient that is kept at each step.",
            [0.99, 0.9, 0.9, 0.9],
        ),
        epsilon([1e-8, 1e-7, 1e-8, 1e-6]),
        Setting::WEIGHT_DECAY,
    ];
    const MEMORY: usize = 1;
    const FAMILY: Family = Family::Adaptive;
    const FAILURE: Option<&str> = Some(NO_EPSILON);

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        let is_pytorch = update.optimizer().convention == Convention::Pytorch;
        update.each_in_form(
            is_pytorch,
            #[inline(always)]
            |is_pytorch, entry, [decay, epsilon], [s]| {
                let s = decay.clone() * s + (T::one() - decay) * entry.g.clone().squared();
                scaled_step(is_pytorch, entry, s, epsilon)
            },
        )
    }
}
