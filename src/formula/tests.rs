use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::number::{Row, WIDE};

fn parse(text: &str) -> Result<Formula> {
    Formula::parse(text, Declared::NONE, &Limits::DEFAULT)
}

fn in_x_and_y(text: &str) -> Formula {
    Formula::parse(text, Declared::All(&["x".into(), "y".into()]), &Limits::DEFAULT)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The gradient, then the value.
fn on_tape(formula: &Formula, point: &[f64]) -> Vec<f64> {
    let tape = formula.tape(true, true);
    let mut frame = Row::zeros(tape.rows());
    tape.run(&Row::single(point), &mut frame, 1);
    frame[point.len()..=2 * point.len()].iter().map(|row| row[0]).collect()
}

#[test]
fn reads_what_people_type_and_paste() {
    let cases: &[(&str, &[f64], f64)] = &[
        ("-x**2", &[3.0], -9.0),
        ("1/2 x^2", &[3.0], 4.5),
        ("2^x^2", &[3.0], 512.0),
        ("3(x+1)(x−1)", &[2.0], 9.0),
        ("½w² + w⁻¹", &[4.0], 8.25),
        ("1e-2x^2 + 2e^{-0}", &[10.0], 3.0),
        (r"$J(\theta) = \frac13 \theta^2 \cdot 3$", &[2.0], 4.0),
        (r"g(\vec{x}) = x_1^2 + 10x_{2}^2", &[1.0, 2.0], 41.0),
        ("f(x) = x1 x2 + x1x2 + x[1]", &[2.0, 3.0], 14.0),
        ("f(y, x) = y^2 + 10x", &[1.0, 2.0], 21.0),
        ("xyz + x + y + z", &[1.0, 2.0, 3.0], 12.0),
        ("xy(x + y)", &[1.0, 2.0], 6.0),
        ("θ₀ + θ_1x", &[1.0, 2.0, 3.0], 7.0),
        ("(ue^v - 2ve^{-u})^2", &[3.0, 0.0], 9.0),
        ("||x| - 5| + |x||y|", &[-1.0, 2.0], 6.0),
        (r"\left|x\right| + \max\{0, x, 7\} + \sqrt[3]{8} + \log_2 8", &[-1.0], 13.0),
        (r"\sin^2 x + \cos^2(x)", &[0.3], 1.0),
        ("np.exp(x) + math.log(1) + ReLU(-3) + pow(x, 2)", &[0.0], 1.0),
        ("𝑥² + 2𝑥", &[3.0], 15.0),
        ("learning_rate^2 + weight", &[3.0, 1.0], 10.0),
        (r"\text{learning\_rate}^2 + \mathrm{w}_1", &[3.0, 1.0], 10.0),
        ("if(0 <= x < 1, 5, 7)", &[1.0], 7.0),
        (
            r"\begin{cases} 1 - z, & \text{if } z < 0 \\ z^2 & 0 \le z < 3 \\ 9 & \text{otherwise} \end{cases}",
            &[2.0],
            4.0,
        ),
    ];
    for (text, point, expected) in cases {
        let formula = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(formula.variables().len(), point.len(), "{text}");
        assert!((formula.value(point) - expected).abs() < 1e-12, "{text}");
    }
}

#[test]
fn never_guesses() {
    for (text, position, advice) in [
        ("sinx", 0, "sin(x)"),
        ("2pix", 1, "pi*x"),
        ("xcos(x)", 0, "x*cos"),
        ("sinn(x)", 0, "`sin`"),
        ("1 + lg(x)", 4, "log2"),
        (r"\sigma(x)", 0, "sigmoid"),
        ("1 000x", 2, "side by side"),
        ("1½", 1, "side by side"),
        ("e^-2x", 4, "e^(2x)"),
        ("sin 2x", 5, "brackets"),
        ("a + b + c + d + e", 16, "exp"),
        ("x(1)^2", 1, "x1"),
        ("0,5x", 1, "point"),
        ("x^2 + * 3", 6, "Expected"),
        ("2(x + 1", 1, "never closed"),
        ("f(x) = a x", 7, "`a`"),
        (r"\text{ot²rwise}5w^2", 0, "not part of a formula"),
        ("", 0, "empty"),
    ] {
        let error = parse(text).expect_err(text);
        assert!(error.detail().contains(advice), "{text}: {error}");
        assert_eq!(error.position(), Some(position), "{text}");
    }
}

#[test]
fn a_constant_with_huge_parts_prints_as_its_double() {
    for (text, printed) in [("0.999999999999999^21 w", "0.999999999999979*w"), ("1e308 - 2.5 + w", "1e+308 + w")] {
        assert_eq!(parse(text).unwrap().print(Notation::Text), printed);
    }
}

#[test]
fn order_is_clear_only_beyond_doubt() {
    let order = |text| parse(text).map(|formula| (formula.variables().join(" "), formula.has_clear_order())).unwrap();
    assert_eq!(order("w10 + w2 + w1"), ("w1 w2 w10".into(), true));
    assert_eq!(order("z y x"), ("x y z".into(), true));
    assert_eq!(order("m + b"), ("b m".into(), false));
    assert_eq!(order("x w"), ("w x".into(), false));
}

#[test]
fn long_formulas_do_not_recurse_and_deep_ones_are_refused() {
    let long = parse(&["x"; 4999].join("+")).unwrap();
    assert_eq!(on_tape(&long, &[2.0]), [4999.0, 9998.0]);
    assert_eq!(parse(&long.print(Notation::Text).replace(' ', "")).unwrap().value(&[1.0]), 4999.0);
    assert!(parse(&format!("{}x{}", "(".repeat(100), ")".repeat(100))).is_ok());
    for deep in [
        format!("{}x", "(".repeat(101)),
        ["x"; 200].join("^"),
        format!("{}x", "sin ".repeat(200)),
        r"\frac".repeat(200),
    ] {
        assert_eq!(parse(&deep).unwrap_err().code(), Code::OverLimit, "{deep}");
    }
}

#[test]
fn kinks_follow_pytorch_and_branches_not_taken_do_no_harm() {
    let slope = |text, x| on_tape(&parse(text).unwrap(), &[x])[0];
    assert_eq!([slope("|x|", 0.0), slope("relu(x)", 0.0), slope("max(x, 0)", 0.0)], [0.0, 0.0, 0.5]);
    assert_eq!(slope("if(x > 0, x log(x) + sqrt(x), x^2)", -1.0), -2.0);
    assert_eq!(parse("if(x > 0, log(x), 1/(x + 1))").unwrap().undefined_at(&[-1.0]), Some("division by zero"));
}

#[test]
fn recognises_quadratics_in_disguise() {
    let expand = |text| parse(text).unwrap().expand(&Budget::default()).unwrap();
    let disguised = expand("(w-1)(w-5) + (w+1)^3 - w^3").unwrap();
    assert_eq!(
        (disguised.hessian[0].2.whole(), disguised.linear[0].whole(), disguised.constant.whole()),
        (Some(8), Some(-3), Some(6))
    );
    assert!(expand("|x - 1|^2 / 3").is_some());
    for other in ["x^3", "|x| x", "|x|", "1/x", "(a+b+c+d+f+g)^1000"] {
        assert!(expand(other).is_none(), "{other}");
    }
}

/// Formulas that are smooth everywhere.
fn smooth() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(vec!["x", "y", "x", "y", "2", "0.5", "(1/3)", "(-3)", "pi"]).prop_map(String::from);
    #[rustfmt::skip]
    let shapes = vec![
        "(A + B)", "(A - B)", "(A * B)", "(A / (2 + B^2))", "(-A)", "(A^2)", "(A^3)", "sin(A)", "cos(A)", "tanh(A)", "atan(A)",
        "exp(sin(A))", "log(1 + A^2)", "log2(2 + A^2)", "sqrt(1 + A^2)", "sigmoid(A)", "softplus(A)", "((2 + sin(A))^cos(B))",
        "sinh(cos(A))", "cosh(sin(A))", "tan(sin(A))", "((1 + A^2)^-2)", "if(x < 9, A, log(-1 - B^2))", "max(A, A - 1)", "(A / 4)",
    ];
    leaf.prop_recursive(4, 16, 2, move |inner| {
        (prop::sample::select(shapes.clone()), inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    })
}

fn is_near(got: f64, expected: f64, tolerance: f64) -> bool {
    (got - expected).abs() <= tolerance * (1.0 + expected.abs())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn derivatives_agree_with_differences(text in smooth(), x in -1.0..1.0, y in -1.0..1.0) {
        let (formula, h) = (in_x_and_y(&text), 1e-6);
        let (left, middle, right) = (on_tape(&formula, &[x - h, y]), on_tape(&formula, &[x, y]), on_tape(&formula, &[x + h, y]));
        prop_assume!(middle.iter().all(|entry| entry.abs() < 100.0));
        prop_assert_eq!(middle[2], formula.value(&[x, y]));
        prop_assert!(is_near(middle[0], (right[2] - left[2]) / (2.0 * h), 1e-5));
        prop_assert!(is_near(middle[1], formula.derivative(1).value(&[x, y]), 1e-10));
        let tape = formula.curvature_tape();
        let mut frame = Row::zeros(tape.rows());
        tape.run(&Row::single(&[x, y, 1.0, 0.0]), &mut frame, 1);
        for entry in 0..2 {
            prop_assert!(is_near(frame[4 + entry][0], (right[entry] - left[entry]) / (2.0 * h), 1e-4));
        }
    }

    #[test]
    fn a_printed_formula_parses_back(text in smooth(), x in -1.0..1.0, y in -1.0..1.0) {
        let formula = in_x_and_y(&text);
        for formula in [formula.derivative(0), formula] {
            for notation in [Notation::Text, Notation::Latex] {
                let printed = formula.print(notation);
                prop_assert!(printed.len() as f64 <= 3.0 * formula.printed_size());
                prop_assert!(is_near(in_x_and_y(&printed).value(&[x, y]), formula.value(&[x, y]), 1e-9), "{}", printed);
            }
        }
    }

    #[test]
    fn lanes_give_the_bits_of_one_point(text in smooth(), x in -1.0..1.0, y in -1.0..1.0) {
        let formula = in_x_and_y(&text);
        let tape = formula.tape(true, false);
        let mut frame = Row::<f64, WIDE>::zeros(tape.rows());
        tape.run(&[Row::splat(x), Row::splat(y)], &mut frame, 20);
        prop_assert_eq!(&[frame[2][19], frame[3][19]], &on_tape(&formula, &[x, y])[..2]);
    }

    #[test]
    fn no_text_panics(text in r"(\\[a-z]{0,5}|\\frac|\\left|\\begin\{cases\}|[a-z_0-9.]{1,3}|[-+*/^()\[\]{}|,=<&² θ₁½$])*") {
        prop_assert!(parse(&text).err().is_none_or(|error| !error.detail().is_empty()));
    }
}
