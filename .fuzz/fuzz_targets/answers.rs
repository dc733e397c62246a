//! Whatever a student types, in any form of answer, is read or is unreadable, and words can be checked against a run.

#![no_main]

use stepsize::homework::answer::{Constants, Form, Layout, Options, Reading, RunFacts, Topic, read_with};
use stepsize::request::Input;
use stepsize::{Number, Scalar};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let options = Options::new(["too small", "1/2", "a, b"].map(String::from).to_vec());
    let mut forms = vec![Form::List, Form::Interval, Form::Count, Form::Bound, Form::Matrix(2)];
    forms.push(Form::Choice(options.into()));
    forms.extend([Topic::Behavior, Topic::Convergence, Topic::Remedy].map(Form::Words));
    for names in [&["w"][..], &["x", "y"], &["w1", "w2", "intercept"]] {
        let layout = Layout::of(names);
        let variables = names.iter().map(|name| name.to_string()).collect();
        forms.push(Form::Iterate(layout.clone(), 2));
        forms.push(Form::Table { layout: layout.clone(), steps: 3, start: vec![Number::one(); names.len()] });
        forms.push(Form::Formulas { layout, variables, key_length: 20 });
    }
    forms.push(Form::Numbers(Layout::unnamed(2)));
    let constants = Constants { names: vec!["a".into()], values: vec![Number::typed(1.3)] };
    let run = RunFacts { rate: Some(0.8), points: vec![vec![1.0], vec![4.2]], ..RunFacts::of_multiplier(-0.6) };
    for answer in [Input::Text(text.into())].into_iter().chain(Input::from_json(text)) {
        for form in &forms {
            match read_with(&answer, form, &constants) {
                Ok(Reading::Words(account)) => drop(account.describes(&run)),
                Err(reason) => assert!(!reason.feedback(form).is_empty()),
                Ok(_) => {}
            }
        }
    }
});
