//! Any text is a formula or an error; a formula compiles, expands, and prints as one that parses back.

#![no_main]

use stepsize::api::{Call, ROUTES};
use stepsize::budget::{Budget, Limits};
use stepsize::formula::{Declared, Formula, Notation};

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
    let request = serde_json::json!({"loss": text, "at": 0.7});
    let route = ROUTES.iter().find(|route| route.path == "/gradient").expect("a route");
    drop((route.answer)(Call { body: request.to_string().into(), ..Call::default() }, &Budget::default()));
});
