use crate::api::openapi::Fields;
use crate::api::{Call, Endpoint, Readable, View, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::grade::{Answers, Assignment, Grade, grade};
use crate::render::{Format, course};
use crate::request::read_both;

pub struct OneStudent(Assignment, Answers);

impl Readable for OneStudent {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let accept = call.accept;
        let mut fields = call.json_fields()?;
        let view = View::take(&mut fields, accept, offered)?;
        read_both(&fields).map(|(assignment, answers)| (Self(assignment, answers), view))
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

    fn answer(OneStudent(assignment, answers): OneStudent, budget: &Budget) -> Result<Grade> {
        grade(assignment, answers, budget)
    }
}
