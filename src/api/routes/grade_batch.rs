use crate::api::openapi::Fields;
use crate::api::{Call, Endpoint, Readable, View, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::batch::{Batch, Submissions, grade_batch};
use crate::homework::grade::Assignment;
use crate::render::{Format, course};
use crate::request::{Input, read_both, read_query};
use crate::table::decode;

pub struct WholeClass(Assignment, Submissions);

impl Readable for WholeClass {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let Call { accept, reveal_limit, .. } = call;
        let mut fields = if call.holds_table() {
            let mut fields = read_query(call.query);
            fields.overlay(Input::Object(vec![("csv".into(), Input::Text(decode(&call.body).into_owned()))]));
            fields
        } else {
            call.json_fields()?
        };
        let view = View::take(&mut fields, accept, offered)?;
        let (assignment, submissions) = read_both(&fields)?;
        Ok((Self(Assignment { reveal_limit, ..assignment }, submissions), view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<Assignment>();
        let description = "A form's export, in place of `csv`. The query then holds the other fields, so over a network send an `exercise` and its secret as JSON instead.";
        fields.take_file("text/csv", description, "student,a,b\ns1,-0.064,1\ns2,0.064,1/2\n");
        fields.add::<Submissions>();
    }
}

pub struct GradeBatchRoute;

impl Endpoint for GradeBatchRoute {
    const PATH: &str = "/grade/batch";
    const SUMMARY: &str = "Grade a class";
    const DESCRIPTION: &str = "Grades every student as /grade would, with keys and wrong methods worked out once, and counts what \
        the class misunderstood. `format=csv` is a gradebook.";
    const EXAMPLE: &str = r#"{"problem": {"loss": "w^2", "start": 1, "learning_rate": 0.7},
        "questions": [{"id": "a", "ask": {"iterate": {"step": 3}}}, {"id": "b", "ask": "critical_rate", "points": 2}],
        "csv": "student,a,b\ns1,-0.064,1\ns2,0.064,1/2\n"}"#;
    const TAKES_GET: bool = false;
    const WRITERS: &[(Format, Writer<Batch>)] = &[(Format::Csv, |reply, _, _, out| course::gradebook(reply, out))];

    type Request = WholeClass;
    type Reply = Batch;

    fn answer(WholeClass(assignment, submissions): WholeClass, budget: &Budget) -> Result<Batch> {
        grade_batch(assignment, submissions, budget)
    }
}
