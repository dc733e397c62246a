//! Heavy-ball momentum and Nesterov's.
//!
//! Keras keeps the rate inside the velocity: v = βv − ηg rather than v = βv + g. The two differ only when the rate changes.

use super::rule::Rule;
use super::update::{Entry, Update};
use crate::descent::optimizer::{Convention, Family, Optimizer, Setting};
use crate::descent::recurrence::Recurrence;
use crate::number::Scalar;

const BETA: Setting = Setting::share("beta", "The share of the velocity that is kept at each step.", [0.9; 4]);

/// The next w and velocity, after a push of `g`.
#[inline(always)]
fn heavy_ball<T: Scalar>(keeps_rate_inside: bool, Entry { w, g, rate }: Entry<T>, beta: T, v: T) -> (T, [T; 1]) {
    if keeps_rate_inside {
        let v = beta * v - rate * g;
        (w + v.clone(), [v])
    } else {
        let v = beta * v + g;
        (w - rate * v.clone(), [v])
    }
}

pub struct Momentum;

impl Rule for Momentum {
    const NAME: &str = "momentum";
    const TITLE: &str = "Momentum";
    const SETTINGS: &[Setting] = &[BETA, Setting::WEIGHT_DECAY];
    const SWITCH: Option<(&str, &str)> = Some(("averaged", "Make the velocity a running average: v = βv + (1 − β)g."));
    const MEMORY: usize = 1;
    const HAS_MOMENTUM: bool = true;
    const FAMILY: Family = Family::Momentum;

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        let is_keras = update.optimizer().convention == Convention::Keras;
        if update.optimizer().switch {
            update.each_in_form(
                is_keras,
                #[inline(always)]
                |is_keras, entry, [beta], [v]| {
                    let g = (T::one() - beta.clone()) * entry.g;
                    heavy_ball(is_keras, Entry { g, ..entry }, beta, v)
                },
            )
        } else {
            update.each_in_form(
                is_keras,
                #[inline(always)]
                |is_keras, entry, [beta], [v]| heavy_ball(is_keras, entry, beta, v),
            )
        }
    }

    fn recurrence(optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::HeavyBall { beta: optimizer.settings[0].clone(), is_averaged: optimizer.switch })
    }
}

pub struct Nesterov;

impl Rule for Nesterov {
    const NAME: &str = "nesterov";
    const TITLE: &str = "Nesterov momentum";
    const SETTINGS: &[Setting] = &[BETA, Setting::WEIGHT_DECAY];
    const SWITCH: Option<(&str, &str)> =
        Some(("lookahead", "Use the textbook form, which takes the gradient at w + βv."));
    const MEMORY: usize = 1;
    const HAS_MOMENTUM: bool = true;
    const FAMILY: Family = Family::Momentum;

    fn update<T: Scalar, const N: usize>(update: Update<T, N>) -> bool {
        if update.optimizer().looks_ahead() {
            return update.each(
                #[inline(always)]
                |entry, [beta], [v]| heavy_ball(true, entry, beta, v),
            );
        }
        // With the gradient taken at w, it steps by the velocity that it expects next.
        let is_keras = update.optimizer().convention == Convention::Keras;
        update.each_in_form(
            is_keras,
            #[inline(always)]
            |is_keras, Entry { w, g, rate }, [beta], [v]| {
                let push = if is_keras { -(rate.clone() * g) } else { g };
                let v = beta.clone() * v + push.clone();
                let stride = push + beta * v.clone();
                (if is_keras { w + stride } else { w - rate * stride }, [v])
            },
        )
    }

    fn recurrence(optimizer: &Optimizer) -> Option<Recurrence> {
        Some(Recurrence::Nesterov { beta: optimizer.settings[0].clone() })
    }
}
