use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Diagnosis::*;
use super::*;

const NAN: f64 = f64::NAN;

fn drawn(points: usize, loss_at: impl FnMut(f64) -> f64) -> Vec<f64> {
    (0..points).map(|step| step as f64).map(loss_at).collect()
}

/// The curve times a factor that is uniform within `spread` of 1.
fn noisy(seed: u64, spread: f64, loss: &[f64]) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    loss.iter().map(|value| value * (1.0 + spread * (f64::from(random.next_u32()) / 2_147_483_648.0 - 1.0))).collect()
}

fn judge(loss: &[f64]) -> Diagnosis {
    diagnose(loss.to_vec().into(), None).diagnosis
}

#[test]
fn clean_curves_get_their_names() {
    for (loss, expected) in [
        (drawn(40, |t| 1.0 + 4.0 * 0.5f64.powf(t)), Converged),
        (drawn(40, |t| 0.16f64.powf(t)), Converged),
        (drawn(60, |t| -3.0 + 0.7f64.powf(t)), Converged),
        (drawn(200, |t| 0.1f64.powf(t.min(240.0 - t))), Converged),
        (drawn(20, |t| 0.9f64.powf(t)), Falling),
        (drawn(40, |t| 10.0 * 0.998f64.powf(t)), Slow),
        (drawn(40, |t| 10.0 - 1e-7 * t), Slow),
        (drawn(200, |t| 1000.0 * 0.5f64.powf(t) + 30.0 * 0.9999f64.powf(t)), Slow),
        (drawn(30, |t| 2.0 + 3.0 * (t % 2.0)), Oscillating),
        (drawn(30, |t| 1.0 + (t % 3.0)), Oscillating),
        (drawn(60, |t| 50.0 * 0.3f64.powf(t) + 1.0 + 0.1 * (t % 2.0)), Oscillating),
        (drawn(90, |t| if t == 0.0 { 0.7 } else { (2.0 + 9.0 * (t % 3.0)) * (1.0 + 0.97f64.powf(t)) }), Oscillating),
        (drawn(20, |t| 1.3f64.powf(t)), Diverging),
        (drawn(50, |t| 1.001f64.powf(t)), Diverging),
        (drawn(60, |t| 0.8f64.powf(t) + 1e-6 * 1.2f64.powf(t)), Diverging),
        (drawn(30, |t| if t == 0.0 { 0.7 } else { 18.0 }), Collapsed),
        (drawn(30, |t| -(1.5f64.powf(t))), Diverging),
        (vec![3.0, 40.0, 9e6, f64::INFINITY, NAN], Diverging),
        (vec![0.9, 0.7, 0.6, 0.55, 0.5, 0.48, 0.47, 0.46, 0.45, 3.0, 900.0, NAN], Diverging),
        (vec![0.9, 0.7, 0.6, 0.5, NAN], SuddenNan),
        (vec![0.9, 0.7, 0.6, 0.5, f64::INFINITY], SuddenNan),
        (vec![NAN; 5], SuddenNan),
        (vec![2.5; 12], Flat),
        (vec![0.0; 12], Collapsed),
        (vec![1.0], Undetermined),
        (vec![1.0, 0.9, 0.8], Undetermined),
        (vec![1.0, 0.9, 1.1, 1.05, 0.95], Undetermined),
    ] {
        assert_eq!(judge(&loss), expected, "{loss:?}");
    }
}

#[test]
fn the_trend_is_judged_against_the_noise() {
    for seed in 0..30 {
        for (spread, loss, expected) in [
            (0.5, drawn(300, |t| 2.0 * 0.99f64.powf(t)), &[Falling][..]),
            (0.3, drawn(500, |t| 1.0 - 0.001 * t), &[Falling]),
            (0.2, drawn(400, |t| 0.2 + 2.0 * 0.9f64.powf(t)), &[Converged, Falling]),
            (0.02, drawn(300, |t| 2.3 - 0.0005 * t), &[Slow]),
            (0.02, vec![2.3; 300], &[Flat]),
            (0.3, drawn(200, |t| 1.02f64.powf(t)), &[Diverging]),
            (0.95, vec![2.0; 100], &[Oscillating]),
        ] {
            let found = judge(&noisy(seed, spread, &loss));
            assert!(expected.contains(&found), "seed {seed}: {found:?}, not {expected:?}");
        }
    }
}

#[test]
fn a_nan_that_the_run_recovers_from_is_noted() {
    let report = diagnose(vec![1.0, 0.8, NAN, 0.5, 0.4, 0.3].into(), None);
    assert_eq!((report.diagnosis, report.points, report.lowest), (Falling, 6, Some(0.3)));
    assert!(report.notes[0].contains("point 3 of 6"));
}

#[test]
fn geometric_growth_gives_the_critical_rate() {
    // Curvature 15 at a rate of 0.14 has the multiplier −1.1, and the critical rate 2/15.
    let loss_at = |step: f64| 7.0 + 1.21f64.powf(step);
    let every_fifth =
        Curve { counter: Some(Counter::new("step", drawn(9, |t| 5.0 * t))), ..drawn(9, |t| loss_at(5.0 * t)).into() };
    for curve in [drawn(12, loss_at).into(), every_fifth] {
        let estimate = diagnose(curve, Some(0.14)).estimate.unwrap();
        assert!((estimate.multiplier + 1.1).abs() < 1e-9 && (estimate.critical_rate - 2.0 / 15.0).abs() < 1e-9);
    }
    assert_eq!(diagnose(drawn(12, loss_at).into(), None).estimate, None);
    assert_eq!(diagnose(drawn(6, |t| 2f64.powf(3f64.powf(t))).into(), Some(0.1)).estimate, None);
}

fn beside(loss: &[f64], set: impl FnOnce(&mut Curve)) -> Report {
    let mut curve = Curve::from(loss.to_vec());
    set(&mut curve);
    diagnose(curve, Some(0.1))
}

#[test]
fn a_run_at_chance_has_collapsed_only_if_it_jumped() {
    let at = |level: f64| noisy(1, 0.003, &[level; 16]);
    let chance = 7f64.ln();
    let thrown = [vec![chance, 1.2, 9.0], at(chance)].concat();
    assert_eq!(beside(&thrown, |curve| curve.classes = Some(7)).diagnosis, Collapsed);
    assert_eq!(judge(&[vec![7.2], at(10f64.ln())].concat()), Collapsed);
    let stuck = beside(&at(chance), |curve| curve.classes = Some(7));
    assert_eq!((stuck.diagnosis, stuck.rates_to_try), (Flat, Some([0.0033, 3.0])));
    assert!(stuck.summary.contains(r#"{"logs": [{"learning_rate": 0.0033"#));
    // A language model may level off at ln 10 by accident.
    assert_eq!(judge(&noisy(1, 0.01, &drawn(200, |t| 2.31 + 8.0 * 0.95f64.powf(t)))), Converged);
}

#[test]
fn zeros_are_a_collapse_unless_the_loss_came_down_to_them() {
    let zeros = |start: &[f64]| [start, &[0.0; 4]].concat();
    assert_eq!(judge(&zeros(&[2.1, 1.9, 1.75, 1.6])), Collapsed);
    assert_eq!(judge(&zeros(&[3e9, 4e21, 7e35])), Diverging);
    let rounded = zeros(&[0.7, 0.2, 0.03, 0.004, 0.0006, 0.0001]);
    assert_eq!(diagnose(rounded.clone().into(), None).action, Action::Keep);
    let with_nan = beside(&rounded, |curve| curve.gradient_norm = Some(Track::beside("grad_norm", [1.0, NAN])));
    assert_eq!((with_nan.diagnosis, with_nan.action), (Collapsed, Action::CheckCode));
}

#[test]
fn overfitting_needs_a_lasting_rise() {
    let loss = drawn(40, |t| 0.9f64.powf(t));
    let with = |held_out: Vec<f64>| beside(&loss, |curve| curve.validation = Some(Track::beside("val_loss", held_out)));
    let turned = with(drawn(40, |t| 0.3 + 0.001 * (t - 15.0).powi(2)));
    assert_eq!((turned.action, turned.validation.unwrap().best_step), (Action::StopEarly, 15.0));
    assert_eq!(with(drawn(40, |t| if t == 39.0 { 0.9 } else { 0.3 + 0.8f64.powf(t) })).action, Action::Keep);
    for seed in 0..30 {
        assert_eq!(with(noisy(seed, 0.2, &drawn(40, |t| 0.3 + 0.7f64.powf(t)))).action, Action::Keep);
    }
}

#[test]
fn a_spike_is_listed_and_the_rate_kept() {
    let loss = drawn(60, |t| 0.2 + 0.9f64.powf(t) + if t < 30.0 { 0.0 } else { 3.0 * 0.4f64.powf(t - 30.0) });
    let report = diagnose(noisy(2, 0.02, &loss).into(), None);
    assert_eq!((report.action, report.spikes), (Action::Keep, vec![30.0]));
}

#[test]
fn a_range_test_is_told_from_a_warm_up() {
    // On w² the loss is multiplied by (1 − 2η)² at each step, so it turns at a rate of 1.
    let run = |rates: Vec<f64>| {
        let losses = rates
            .iter()
            .scan(1.0, |loss, rate| Some(std::mem::replace(loss, *loss * (1.0 - 2.0 * rate).powi(2)) + 0.1));
        beside(&losses.collect::<Vec<_>>(), |curve| curve.rate = Some(Track::beside("lr", rates)))
    };
    let test = run(drawn(70, |t| 1e-5 * 10f64.powf(t / 10.0)));
    assert!(test.diagnosis == RangeTest && (0.02..0.5).contains(&test.suggested_rate.unwrap()), "{}", test.summary);
    assert_eq!(run(drawn(2000, |t| 1e-6 * (t + 1.0))).action, Action::Keep);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 500, ..Config::default() })]

    #[test]
    fn any_numbers_get_a_report(loss in prop::collection::vec(prop::num::f64::ANY, 1..50)) {
        let report = diagnose(loss.clone().into(), Some(0.1));
        prop_assert_eq!(report.points, loss.len());
        prop_assert!(report.estimate.is_none_or(|estimate| estimate.critical_rate < 0.1));
    }

    #[test]
    fn a_loss_that_never_rises_is_never_told_to_lower_its_rate(mut loss in prop::collection::vec(0.0..1e3f64, 1..60)) {
        loss.sort_by(|a, b| b.total_cmp(a));
        prop_assert_ne!(diagnose(loss.into(), None).action, Action::LowerRate);
    }
}
