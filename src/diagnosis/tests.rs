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
        (drawn(30, |t| if t == 0.0 { 0.7 } else { 18.0 }), Diverging),
        (drawn(30, |t| -(1.5f64.powf(t))), Diverging),
        (vec![3.0, 40.0, 9e6, f64::INFINITY, NAN], Diverging),
        (vec![0.9, 0.7, 0.6, 0.55, 0.5, 0.48, 0.47, 0.46, 0.45, 3.0, 900.0, NAN], Diverging),
        (vec![0.9, 0.7, 0.6, 0.5, NAN], SuddenNan),
        (vec![0.9, 0.7, 0.6, 0.5, f64::INFINITY], SuddenNan),
        (vec![NAN; 5], SuddenNan),
        (vec![2.5; 12], Flat),
        (vec![0.0; 12], Flat),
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
        Curve { steps: Some(("step".into(), drawn(9, |t| 5.0 * t))), ..drawn(9, |t| loss_at(5.0 * t)).into() };
    for curve in [drawn(12, loss_at).into(), every_fifth] {
        let estimate = diagnose(curve, Some(0.14)).estimate.unwrap();
        assert!((estimate.multiplier + 1.1).abs() < 1e-9 && (estimate.critical_rate - 2.0 / 15.0).abs() < 1e-9);
    }
    assert_eq!(diagnose(drawn(12, loss_at).into(), None).estimate, None);
    assert_eq!(diagnose(drawn(6, |t| 2f64.powf(3f64.powf(t))).into(), Some(0.1)).estimate, None);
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
