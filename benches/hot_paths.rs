//! The library's hot paths, from a request's bytes to its reply's, with no HTTP. Run with `cargo bench --bench hot_paths`.

use std::time::Duration;

use divan::Bencher;
use serde_json::{Value, json};
use stepsize::api::{Call, ROUTES};
use stepsize::budget::Budget;
use stepsize::render::Out;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::Divan::default().max_time(Duration::from_secs(1)).config_with_args().main();
}

fn time(bencher: Bencher, path: &str, request: &Value) {
    let route = ROUTES.iter().find(|route| route.path == path).expect("a route");
    let call = Call { body: request.to_string().into(), ..Call::default() };
    bencher.bench_local(|| {
        let (budget, mut sink) = (Budget::default(), |_| Ok(()));
        let mut out = Out::in_parts(&mut sink);
        (route.answer)(call.clone(), &budget)
            .and_then(|answer| answer.write(&budget, &mut out))
            .and_then(|()| out.finish())
            .expect("an answer")
    });
}

fn table(rows: usize) -> Value {
    let cell = |row: usize, column: usize| libm::sin((row * (2 * column + 3)) as f64);
    let x: Vec<Vec<f64>> = (0..rows).map(|row| (0..8).map(|column| cell(row, column)).collect()).collect();
    json!({"x": x, "y": (0..rows).map(|row| u8::from(cell(row, 0) + cell(row, 9) > 0.0)).collect::<Vec<_>>()})
}

fn rates(count: usize) -> Value {
    json!({"log": {"from": 0.001, "to": 1.2, "count": count}})
}

#[divan::bench(args = stepsize::lessons::LESSONS.iter().map(|lesson| lesson.name.as_str()), max_time = 0.05)]
fn lesson(bencher: Bencher, name: &str) {
    let lesson = stepsize::lessons::LESSONS.iter().find(|lesson| lesson.name == name).expect("a lesson");
    time(bencher, &lesson.route, &lesson.request);
}

#[divan::bench(args = [2, 100_001])]
fn one_long_run_with_points(bencher: Bencher, max_points: usize) {
    time(
        bencher,
        "/trajectory",
        &json!({"loss": "rosenbrock", "optimizer": "adam", "learning_rate": 0.001, "steps": 100_000, "max_points": max_points}),
    );
}

/// A loop that has fallen out of its vectorised closure shows here, as a time at least twice its usual one.
#[divan::bench(args = ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw"])]
fn lanes_of(bencher: Bencher, optimizer: &str) {
    let x = json!({"vary": "learning_rate", "from": 1e-5, "to": 1e-4, "count": 16});
    let y = json!({"vary": "start.x", "from": -1, "to": 1, "count": 256});
    time(bencher, "/phase-map", &json!({"loss": "rosenbrock", "optimizer": optimizer, "x": x, "y": y}));
}

#[divan::bench(args = [0, 1000])]
fn least_squares_sweep_of_steps(bencher: Bencher, steps: usize) {
    time(
        bencher,
        "/sweep",
        &json!({"loss": {"least_squares": table(10_000)}, "learning_rates": rates(256), "steps": steps}),
    );
}

#[divan::bench]
fn logistic_sweep(bencher: Bencher) {
    time(bencher, "/sweep", &json!({"loss": {"logistic": table(1000)}, "learning_rates": rates(64), "steps": 500}));
}

/// Fifty steps and their verdict, at rates from ones that fail to ones that crawl.
#[divan::bench(args = ["rosenbrock", "himmelblau", "beale", "double_well", "saddle"], consts = [1, 2, 3, 4, 5], max_time = 0.2)]
fn verdict_at_ten_to_the_minus<const DECADES: i32>(bencher: Bencher, preset: &str) {
    time(bencher, "/trajectory", &json!({"loss": preset, "learning_rate": libm::pow(0.1, DECADES.into())}));
}

#[divan::bench(args = [false, true])]
fn adamw_sweep_with_clipping_and_warm_up(bencher: Bencher, is_shaped: bool) {
    let mut sweep = json!({"loss": "rosenbrock", "optimizer": "adamw", "learning_rates": rates(256), "steps": 20_000});
    if is_shaped {
        (sweep["clip"], sweep["warmup"]) = (json!({"norm": 1}), json!(100));
    }
    time(bencher, "/sweep", &sweep);
}
