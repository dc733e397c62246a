//! That reading never fails. What answers mean is tested through `/grade`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn forms() -> Vec<Form> {
    let pair = Layout::of(&["x", "y"]);
    let variables = vec!["x".to_string(), "y".into()];
    vec![
        Form::Numbers(Layout::of(&["w"])),
        Form::Numbers(pair.clone()),
        Form::Iterate(Layout::of(&["w"]), 1),
        Form::Table { layout: Layout::of(&["w"]), steps: 3, start: vec![Number::one()] },
        Form::Table { layout: pair.clone(), steps: 2, start: Vec::new() },
        Form::Count,
        Form::Bound,
        Form::Matrix(2),
        Form::Choice(Options::new(vec!["1".into(), "x".into(), "too about".into()]).into()),
        Form::Formulas { layout: pair, variables, key_length: 10 },
        Form::List,
        Form::Interval,
        Form::Words(Topic::Behavior),
        Form::Words(Topic::Convergence),
        Form::Words(Topic::Remedy),
    ]
}

#[rustfmt::skip]
const PIECES: [&str; 66] = [
    "0", "1", "064", ".", ",", ", ", ";", " ", "\n", "(", ")", "[", "]", "{", "}", "<", ">", "≤", "=", ":", "-", "−", "/",
    "^", "*", "e", "x", "y", "w_", "η", "é", "İ", "²", "\\", "\\\\", "&", "\\frac", "\\text{", "\\left", "\\begin{bmatrix}",
    "\\end{bmatrix}", "\\begin{cases}", "\\end{cases}", "∂", "∈", "∞", " and ", " or ", "not ", "no", "A", "case ", "too ",
    "about", "steps", "'", "|", "%", "between ", "converges ", "-=", "sf", " is ", "→", "it ", "lower ",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_reading_or_advice(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..10)) {
        let answer = Input::Text(pieces.concat());
        for form in forms() {
            match read(&answer, &form) {
                Ok(Reading::Numbers(entries)) => prop_assert!(entries.values.iter().all(|x| crate::number::Scalar::value(x).is_finite())),
                Err(reason) => prop_assert!(!reason.feedback(&form).contains(char::is_numeric)),
                Ok(_) => {}
            }
        }
    }
}

#[test]
fn what_would_take_long_is_not_read() {
    let heavy = ["1".repeat(1 << 20), "(".repeat(500) + "1" + &")".repeat(500), "0.7^800*".repeat(15) + "1"];
    for text in heavy {
        assert_eq!(read(&Input::Text(text), &forms()[0]).unwrap_err(), Unreadable::TooLong);
    }
    assert_eq!(read(&Input::Numbers(vec![1.0; 1 << 20]), &Form::List).unwrap_err(), Unreadable::TooLong);
}
