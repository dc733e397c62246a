use crate::api::{Endpoint, Plain, Writer};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::exercise::{Exercises, Roster, exercises};
use crate::render::{Format, course};

pub struct ExercisesRoute;

impl Endpoint for ExercisesRoute {
    const PATH: &str = "/exercises";
    const SUMMARY: &str = "Each student's own numbers";
    const DESCRIPTION: &str = "The same template, secret and student always give the same exercise, so /grade can draw it again \
        and nothing is stored. `format=moodle` and `format=qti` export a question bank, with keys.";
    const EXAMPLE: &str = r#"{"template": "case_d", "secret": "a long random phrase", "students": ["s1", "s2"]}"#;
    const TAKES_GET: bool = false;
    const WRITERS: &[(Format, Writer<Exercises>)] = &[
        (Format::Moodle, |reply, _, budget, out| course::moodle(&reply.bank(budget)?, out)),
        (Format::Qti, |reply, _, budget, out| course::qti(&reply.bank(budget)?, out)),
    ];

    type Request = Plain<Roster>;
    type Reply = Exercises;

    fn answer(Plain(roster): Self::Request, budget: &Budget) -> Result<Exercises> {
        exercises(roster, budget)
    }
}
