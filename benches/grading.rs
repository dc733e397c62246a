//! A class graded in one batch, against a request for each student. Both go from bytes to bytes, with no network.

use divan::Bencher;
use serde_json::{Value, json};
use stepsize::api::{Call, ROUTES};
use stepsize::budget::Budget;
use stepsize::render::Out;

fn main() {
    divan::main();
}

/// Ten questions, each with a right answer, a named mistake and a stray one.
fn questions() -> [(Value, [&'static str; 3]); 10] {
    [
        (json!({"gradient": {"step": 0}}), ["6", "3", "7"]),
        (json!("multiplier"), ["0.8", "1.2", "0.3"]),
        (json!({"iterate": {"step": 1}}), ["w_1 = 3.4", "4.6", "3,1"]),
        (json!({"iterate": {"step": 3}}), ["317/125", "2.92", "2.1"]),
        (json!({"loss": {"step": 2}}), ["3.69", "5.76", "4"]),
        (json!({"table": {"steps": 3}}), ["3.4, 2.92, 2.536", "3.4, 2.8, 2.2", "3.5, 3, 2.6"]),
        (json!("critical_rate"), ["1", "\\frac{1}{2}", "3"]),
        (json!("convergent_range"), ["0 < η < 1", "(0, 1]", "lr < 3"]),
        (json!("behavior"), ["too small", "diverges", "B"]),
        (json!("gradient_formula"), ["2(w - 1)", "w - 1", "2w"]),
    ]
}

/// Three answers in five are right.
fn answers(student: usize) -> Value {
    let answer = |(place, (_, answers)): (usize, (Value, [&str; 3]))| {
        ((place + 1).to_string(), json!(answers[[0, 0, 1, 0, 2][(student * 7 + place * (student / 5 + 1)) % 5]]))
    };
    Value::Object(questions().into_iter().enumerate().map(answer).collect())
}

fn request(field: &str, value: Value) -> Call<'static> {
    let problem = json!({"loss": "(w - 1)^2", "start": 4, "learning_rate": 0.1});
    let body = json!({"problem": problem, "questions": questions().map(|(ask, _)| json!({"ask": ask})), field: value});
    Call { body: body.to_string().into(), ..Call::default() }
}

fn send(path: &str, call: &Call) -> Vec<u8> {
    let route = ROUTES.iter().find(|route| route.path == path).unwrap();
    let (budget, mut out) = (Budget::default(), Out::whole());
    (route.answer)(call.clone(), &budget).unwrap().write(&budget, &mut out).unwrap();
    out.finish().unwrap()
}

#[divan::bench(args = [1000, 10_000], sample_count = 10)]
fn one_batch(bencher: Bencher, students: usize) {
    let submission = |student| json!({"student": format!("s{student}"), "answers": answers(student)});
    let call = request("submissions", (0..students).map(submission).collect());
    bencher.bench(|| send("/grade/batch", &call));
}

#[divan::bench(args = [1000], sample_count = 10)]
fn a_request_each(bencher: Bencher, students: usize) {
    let calls: Vec<Call> = (0..students).map(|student| request("answers", answers(student))).collect();
    bencher.bench(|| calls.iter().map(|call| send("/grade", call).len()).sum::<usize>());
}

#[divan::bench(args = ["case_a", "case_d", "case_h", "least_squares", "momentum"], sample_count = 50)]
fn one_exercise_graded(bencher: Bencher, template: &str) {
    let body = json!({"exercise": {"template": template, "secret": "bench", "student": "s1"}, "answers": {"a": "1", "b": "2"}});
    let call = Call { body: body.to_string().into(), ..Call::default() };
    bencher.bench(|| send("/grade", &call));
}

#[divan::bench(sample_count = 50)]
fn one_worked_solution(bencher: Bencher) {
    let call = Call { body: r#"{"loss": "w^2", "learning_rate": 0.7, "steps": 10}"#.into(), ..Call::default() };
    bencher.bench(|| send("/explain", &call));
}
