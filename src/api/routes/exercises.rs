use crate::api::openapi::Fields;
use crate::api::{Call, Endpoint, Plain, Readable, View, Writer};
use crate::budget::Budget;
use crate::error::{Code, Result};
use crate::homework::exercise::{Exercises, Roster, exercises};
use crate::homework::grade::Reveal;
use crate::render::{Format, course};

pub struct ForClass(Roster);

impl Readable for ForClass {
    fn read(call: Call, offered: &[Format]) -> Result<(Self, View)> {
        let may_see_keys = call.reveal_limit.is_none_or(|limit| limit == Reveal::Solution);
        let (Plain(roster), view) = Plain::read(call, offered)?;
        if matches!(view.format, Format::Moodle | Format::Qti) && !may_see_keys {
            let detail = "A question bank holds the answers, so it needs the server's key. Send the header `Authorization: Bearer KEY`.";
            return Err(Code::Unauthorized.because(detail).at("format"));
        }
        Ok((Self(roster), view))
    }

    fn describe(fields: &mut Fields) {
        fields.add::<Roster>();
    }
}

pub struct ExercisesRoute;

impl Endpoint for ExercisesRoute {
    const PATH: &str = "/exercises";
    const SUMMARY: &str = "Each student's own numbers";
    const DESCRIPTION: &str = "The same template, secret and student always give the same exercise, so /grade can draw it again \
        and nothing is stored. The JSON is the teacher's copy, which /grade/batch takes as `handout`; `format=csv` and `format=html` are for \
        the students. `format=moodle` and `format=qti` export a question bank, with keys.";
    const EXAMPLE: &str = r#"{"template": "case_d", "secret": "a long random phrase", "students": ["s1", "s2"]}"#;
    const TAKES_GET: bool = false;
    const WRITERS: &[(Format, Writer<Exercises>)] = &[
        (Format::Csv, |reply, _, _, out| course::mail_merge(reply, out)),
        (Format::Html, |reply, _, _, out| course::pages(reply, out)),
        (Format::Moodle, |reply, _, budget, out| course::moodle(&reply.bank(budget)?, budget, out)),
        (Format::Qti, |reply, _, budget, out| course::qti(&reply.bank(budget)?, budget, out)),
    ];

    type Request = ForClass;
    type Reply = Exercises;

    fn answer(ForClass(roster): ForClass, budget: &Budget) -> Result<Exercises> {
        exercises(roster, budget)
    }
}
