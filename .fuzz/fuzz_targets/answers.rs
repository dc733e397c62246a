//! Whatever a student types, in any form of answer, is read or is unreadable.

#![no_main]

use stepsize::homework::answer::{Form, Layout, read};
use stepsize::request::Input;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut forms = vec![Form::List, Form::Interval, Form::Behavior, Form::YesOrNo, Form::Remedy];
    for names in [&["w"][..], &["x", "y"], &["w1", "w2", "intercept"]] {
        let (layout, variables) = (Layout::of(names), names.iter().map(|name| name.to_string()).collect());
        forms.extend([Form::Numbers(layout.clone()), Form::Table(layout.clone(), 3)]);
        forms.push(Form::Formulas { layout, variables, key_length: 20 });
    }
    for answer in [Input::Text(text.into())].into_iter().chain(Input::from_json(text)) {
        for form in &forms {
            assert!(read(&answer, form).err().is_none_or(|why| !why.feedback(form).is_empty()));
        }
    }
});
