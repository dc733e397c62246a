//! Any text is a formula or an error; a formula compiles, expands, and prints as one that parses back.

#![no_main]

use stepsize::budget::{Budget, Limits};
use stepsize::formula::{Declared, Formula, Notation};
use stepsize::loss::Loss;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let formula = match Formula::parse(text, Declared::NONE, &Limits::DEFAULT) {
        Ok(formula) => formula,
        Err(error) => return assert!(error.position().is_none_or(|position| position <= text.chars().count())),
    };
    let roomy = Limits { formula_length: usize::MAX, formula_depth: 1000, ..Limits::DEFAULT };
    let printed = formula.print(Notation::Text);
    if let Err(error) = Formula::parse(&printed, Declared::All(formula.variables()), &roomy) {
        panic!("{printed}: {error}");
    }
    if formula.derivative(0).printed_size() < 1e5 {
        formula.derivative(0).print(Notation::Latex);
    }
    if let Ok(loss) = Loss::from_formula(formula, &Budget::default()) {
        let point = vec![0.7; loss.size()];
        loss.probe().value_and_gradient(&point);
        loss.hessian(&point);
        loss.undefined_at(&point);
        loss.quadratic();
    }
});
