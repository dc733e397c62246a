use crate::api::openapi::Fields;
use crate::api::{Call, Endpoint, Readable, View, Writer};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::homework::grade::{Answers, Assignment, Grade, grade};
use crate::render::{Format, course};
use crate::request::{Input, read, read_both, read_query};

/// An autograder that asked for results gets its error as results too.
fn as_asked(error: Error, format: Format) -> Error {
    if format == Format::Gradescope { error.for_autograder() } else { error }
}

/// The same for an error that may come before the body is read.
pub fn as_asked_by_query(error: Error, query: &str) -> Error {
    let format = read_query(query).take("format").unwrap_or(Input::Null);
    as_asked(error, read(&format).unwrap_or(Format::Json))
}

pub struct OneStudent {
    assignment: Assignment,
    answers: Answers,
    format: Format,
}

impl Readable for OneStudent {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let Call { accept, reveal_limit, .. } = call;
        let mut fields = call.json_fields()?;
        let view = View::take(&mut fields, accept, offered)?;
        let format = view.format;
        let (assignment, answers) = read_both(&fields).map_err(|error| as_asked(error, format))?;
        Ok((Self { assignment: Assignment { reveal_limit, ..assignment }, answers, format }, view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<Assignment>();
        fields.add::<Answers>();
    }
}

pub struct GradeRoute;

impl Endpoint for GradeRoute {
    const PATH: &str = "/grade";
    const SUMMARY: &str = "Grade one student";
    const DESCRIPTION: &str = "Works out each question's key, reads the answer as it was typed, names the mistake by replaying \
        wrong methods, and gives credit for correct work after a slip. An answer that cannot be read is `ungradable`, not an \
        error. `format=gradescope` is an autograder's results.json.";
    const EXAMPLE: &str = r#"{"problem": {"loss": "w^2", "start": 1, "learning_rate": 0.7}, "questions": [
        {"id": "a", "ask": {"iterate": {"step": 3}}, "answer": "0.064"},
        {"id": "b", "ask": "critical_rate", "answer": "1", "points": 2}]}"#;
    const TAKES_GET: bool = false;
    const WRITERS: &[(Format, Writer<Grade>)] =
        &[(Format::Gradescope, |reply, _, _, out| course::gradescope(reply, out))];

    type Request = OneStudent;
    type Reply = Grade;

    fn answer(OneStudent { assignment, answers, format }: OneStudent, budget: &Budget) -> Result<Grade> {
        grade(assignment, answers, budget).map_err(|error| as_asked(error, format))
    }
}
