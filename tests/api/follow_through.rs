//! One slip costs once. The students here work their answers out by themselves, on a bowl in one parameter.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, seeded};

const TEMPLATES: [&str; 10] =
    ["case_a", "case_b", "case_c", "case_d", "case_e", "case_f", "case_g", "case_h", "least_squares", "momentum"];

fn number(value: &Value) -> f64 {
    let fraction =
        || value.as_str().unwrap().split_once('/').map(|(a, b)| a.parse::<f64>().unwrap() / b.parse::<f64>().unwrap());
    value.as_f64().or_else(fraction).unwrap()
}

/// One parameter of a built-in exercise: f = curvature/2 · (w − minimum)² + floor.
#[derive(Clone, Copy)]
struct Axis {
    curvature: f64,
    minimum: f64,
    start: f64,
    floor: f64,
}

fn axes(problem: &Value) -> Vec<Axis> {
    let Some(loss) = problem["loss"].as_str() else {
        let column = |name: &str| {
            problem["loss"]["least_squares"][name].as_array().unwrap().iter().map(number).collect::<Vec<_>>()
        };
        let mean = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64;
        let (x, y) = (column("x"), column("y"));
        let minimum = mean(&x, &y) / mean(&x, &x);
        let floor = mean(&y, &y) - minimum * mean(&x, &y);
        return vec![Axis { curvature: 2.0 * mean(&x, &x), minimum, start: number(&problem["start"]), floor }];
    };
    let put_in: Vec<f64> = loss.split(['(', ')']).filter_map(|part| part.parse().ok()).collect();
    let axis = |factor: f64, minimum: f64, start: &Value| Axis {
        curvature: 2.0 * factor,
        minimum,
        start: number(start),
        floor: 0.0,
    };
    match loss.contains('y') {
        true => vec![axis(put_in[0], 0.0, &problem["start"]["x"]), axis(put_in[1], 0.0, &problem["start"]["y"])],
        false => vec![axis(put_in[0], put_in.get(1).copied().unwrap_or(0.0), &problem["start"])],
    }
}

/// A student whose gradient is `factor` times the true one throughout.
struct Student {
    axes: Vec<Axis>,
    rate: f64,
    beta: f64,
    factor: f64,
    /// Whether the factor is in their loss too.
    loss_factor: f64,
}

impl Student {
    fn point(&self, step: u64) -> Vec<f64> {
        let run = |axis: &Axis| {
            let update = |(w, velocity): (f64, f64), _| {
                let velocity = self.beta * velocity + self.factor * axis.curvature * (w - axis.minimum);
                (w - self.rate * velocity, velocity)
            };
            let end = (0..step).fold((axis.start, 0.0), update).0;
            if (end - axis.minimum).abs() < 1e-13 { axis.minimum } else { end }
        };
        self.axes.iter().map(run).collect()
    }

    fn answer(&self, ask: &Value) -> Value {
        let (name, settings) = ask.as_object().map_or_else(
            || (ask.as_str().unwrap(), ask),
            |ask| ask.iter().map(|(name, settings)| (name.as_str(), settings)).next().unwrap(),
        );
        let step = settings["step"].as_u64().unwrap_or(0);
        let offsets = |step| {
            self.point(step).into_iter().zip(&self.axes).map(|(w, axis)| (w - axis.minimum, axis)).collect::<Vec<_>>()
        };
        let (flattest, steepest) =
            (self.factor * self.axes[0].curvature, self.factor * self.axes.last().unwrap().curvature);
        let multiplier = ((1.0 - self.rate * steepest) * 1e9).round() / 1e9;
        let critical = 2.0 * (1.0 + self.beta) / steepest;
        match name {
            "gradient" => offsets(step).iter().map(|(offset, axis)| self.factor * axis.curvature * offset).collect(),
            "iterate" => json!(self.point(step)),
            "table" => (1..=settings["steps"].as_u64().unwrap()).map(|step| json!(self.point(step))).collect(),
            "loss" => json!(
                self.loss_factor
                    * offsets(step)
                        .iter()
                        .map(|(offset, axis)| axis.curvature / 2.0 * offset * offset + axis.floor)
                        .sum::<f64>()
            ),
            "multiplier" => json!(multiplier),
            "steps_to" => {
                json!((0..2000).find(|&step| offsets(step)[0].0.abs() < number(&settings["below"]) * (1.0 - 1e-9)))
            }
            "behavior" => json!(match multiplier {
                _ if multiplier.abs() > 1.0 => "it diverges",
                -1.0 => "it bounces between two points",
                ..0.0 => "it overshoots and converges",
                0.0 => "one step",
                ..=0.75 => "sweet spot",
                1.0 => "it never moves",
                _ => "too slow",
            }),
            "converges" => json!(steepest > 0.0 && self.rate < critical * (1.0 - 1e-9)),
            "remedy" => json!(match multiplier {
                0.0..=0.75 => "keep it",
                0.75..=1.0 => "raise it",
                _ => "lower it",
            }),
            "critical_rate" => json!(critical),
            "convergent_range" => json!(format!("({}, {})", critical.min(0.0), critical.max(0.0))),
            "one_step_rate" => json!(1.0 / steepest),
            "best_rate" => json!(2.0 / (flattest + steepest)),
            "condition_number" => json!(steepest / flattest),
            "minimizer" => json!(self.axes[0].minimum),
            other => panic!("no student answers {other}"),
        }
    }
}

fn exercise(template: &str, student: u32) -> Value {
    ask("/exercises", json!({"template": template, "secret": "pinned", "students": [student.to_string()]}))["exercises"]
        [0]
    .take()
}

/// The results, where `answer` gives each question's answer from its problem and its ask.
fn results(exercise: &Value, answer: impl Fn(&Value, &Value) -> Value) -> Vec<Value> {
    let answered = |question: &Value| {
        let mut problem = exercise["problem"].clone();
        question["problem"].as_object().into_iter().flatten().for_each(|(name, value)| problem[name] = value.clone());
        crate::support::with(question, json!({"answer": answer(&problem, &question["ask"])}))
    };
    let questions: Vec<Value> = exercise["questions"].as_array().unwrap().iter().map(answered).collect();
    serde_json::from_value(
        ask("/grade", json!({"problem": exercise["problem"], "questions": questions}))["results"].take(),
    )
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_slip_in_the_first_question_that_is_kept_to_costs_just_that_question(id in 0..10_000_u32) {
        // Case G starts at the minimum, where no slip shows in the first answer.
        for template in TEMPLATES.into_iter().filter(|template| *template != "case_g") {
            let exercise = exercise(template, id);
            let rate = number(&exercise["problem"]["learning_rate"]);
            let slips = match template {
                "least_squares" => vec![0.5, 2.0, 4.0],
                // The first question is the multiplier, where the rate may be left out and its sign lost too.
                "case_e" => vec![0.5, 2.0, -1.0, 1.0 / rate, 0.0],
                _ => vec![0.5, 2.0, -1.0],
            };
            for factor in slips {
                let answer = |problem: &Value, ask: &Value| {
                    let beta = problem["optimizer"]["momentum"]["beta"].as_f64().unwrap_or(0.0);
                    let loss_factor = if template == "least_squares" { factor } else { 1.0 };
                    let is_rate_kept = ask == "convergent_range" && (factor == 0.0 || factor == 1.0 / rate);
                    let student = |factor| Student { axes: axes(problem), rate, beta, factor, loss_factor };
                    // Where the slip leaves a question with no answer, they get the right one.
                    Some(student(factor).answer(ask)).filter(|own| !own.is_null() && !is_rate_kept).unwrap_or(student(1.0).answer(ask))
                };
                let results = results(&exercise, answer);
                let lost: Vec<&Value> = results.iter().filter(|result| result["earned"] != result["possible"]).collect();
                prop_assert_eq!(lost, [&results[0]], "{} times the gradient on {}", factor, exercise["problem"]);
            }
        }
    }

    #[test]
    fn no_constant_answer_earns_follow_through(id in 0..10_000_u32, other in -12..12_i32) {
        for template in TEMPLATES {
            let exercise = exercise(template, id);
            let Axis { minimum, start, .. } = axes(&exercise["problem"])[0];
            for constant in [0.0, 1.0, -1.0, minimum, start, f64::from(other) / 2.0] {
                let answer = |problem: &Value, ask: &Value| {
                    let point = vec![constant; axes(problem).len()];
                    match ask["table"]["steps"].as_u64() {
                        Some(steps) => json!(vec![point; steps as usize]),
                        None if ask["gradient"].is_object() || ask["iterate"].is_object() => json!(point),
                        None => json!(constant),
                    }
                };
                let results = results(&exercise, answer);
                prop_assert!(results.iter().all(|result| result["status"] != "follow_through"), "{} on {}: {:?}", constant, exercise["problem"], results);
            }
        }
    }
}

fn statuses(problem: Value, answers: Value) -> String {
    let question = |pair: &Value| json!({"ask": pair[0], "answer": pair[1], "problem": pair.get(2)});
    let questions: Vec<Value> = answers.as_array().unwrap().iter().map(question).collect();
    let grade = ask("/grade", json!({"problem": problem, "questions": questions}));
    grade["results"].as_array().unwrap().iter().map(|result| &result["status"].as_str().unwrap()[..1]).collect()
}

#[test]
fn a_slip_with_no_name_carries_too() {
    let bowl = || json!({"loss": "(w - 3)^2", "start": 1, "learning_rate": 0.1});
    let iterate = |step: usize| json!({"iterate": {"step": step}});
    // With 2w − 3 for the gradient: w → 0.8w + 0.3, which rests at 1.5.
    let shifted = json!([
        ["gradient_formula", "2w - 3"], ["update_formula", "w - η(2w - 3)"], [iterate(2), 1.18], [{"gradient": {"step": 2}}, -0.64],
        ["iterate_formula", "1.5 - 0.5*0.8^t"], ["minimizer", 1.5], ["behavior", "converges slowly to 1.5"], [iterate(1), 1.5, {"learning_rate": 0.5}]
    ]);
    assert_eq!(statuses(bowl(), shifted), "ifffffff");
    assert_eq!(
        statuses(bowl(), json!([[{"gradient": {"step": 0}}, -1], [iterate(2), 1.18], [iterate(2), 1.195]])),
        "iff"
    );
    // With w → 0.7w + 0.9 the curvature is 3.
    let update = json!([
        ["update_formula", "w -= 0.3(w - 3)"],
        [iterate(2), 2.02],
        ["multiplier", 0.7],
        ["critical_rate", "2/3"],
        ["remedy", "keep"]
    ]);
    assert_eq!(statuses(bowl(), update), "iffff");
    // The chain rule left out of (w² − 1)²: w → w − 0.2(w² − 1).
    let quartic = json!({"loss": "(w^2 - 1)^2", "start": 2, "learning_rate": 0.1});
    assert_eq!(
        statuses(quartic, json!([["gradient_formula", "2(w^2 - 1)"], [{"table": {"steps": 2}}, "1.4, 1.208"]])),
        "if"
    );
    // Only the slope in y has lost its 2.
    let valley = json!({"loss": "x^2 + 5y^2", "start": [1, 1], "learning_rate": 0.1});
    let answers = json!([[{"gradient": {"step": 0}}, [2, 5]], [iterate(2), [0.64, 0.25]], ["condition_number", 2.5], ["critical_rate", 0.4]]);
    assert_eq!(statuses(valley, answers), "ifff");
}

#[test]
fn a_method_that_stands_still_or_was_given_up_carries_nothing() {
    let bowl = || json!({"loss": "(w - 3)^2", "start": 1, "learning_rate": 0.8});
    let table = json!({"table": {"steps": 2}});
    assert_eq!(statuses(bowl(), json!([["update_formula", "3"], [table, [3, 3]], ["behavior", "one step"]])), "iii");
    assert_eq!(
        statuses(bowl(), json!([["gradient_formula", "0"], [table, [1, 1]], ["behavior", "never moves"]])),
        "iii"
    );
    assert_eq!(
        statuses(bowl(), json!([[{"gradient": {"step": 0}}, -8], [table, [4.2, 2.28]], ["converges", "no"]])),
        "ici"
    );
    assert_eq!(statuses(bowl(), json!([["gradient_formula", "w - 3"], ["critical_rate", 1, {"loss": "2w^2"}]])), "ii");
}
