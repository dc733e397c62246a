//! Question banks: Moodle XML and QTI.

use std::io::{Cursor, Read};

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::support::{get, post, with};

/// The raw contents of each element called `name`. The document must be well formed.
fn contents<'a>(xml: &'a str, name: &str) -> Vec<&'a str> {
    let (mut reader, mut found) = (Reader::from_str(xml), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start)
                if xml[..reader.buffer_position() as usize].rsplit('<').next().unwrap().split([' ', '>']).next()
                    == Some(name) =>
            {
                let span = reader.read_to_end(start.name()).unwrap();
                found.push(&xml[span.start as usize..span.end as usize]);
            }
            Event::Eof => return found,
            _ => {}
        }
    }
}

fn exported(format: &str, request: Value) -> String {
    let reply = post("/exercises", with(&request, json!({"format": format}))).ok();
    if format == "moodle" {
        return reply.text().into();
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(reply.bytes)).unwrap();
    let mut file = |name: &str| {
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).map(|_| text).unwrap()
    };
    let manifest = file("imsmanifest.xml");
    file(manifest.split("href=\"").nth(1).unwrap().split('"').next().unwrap())
}

fn one_problem() -> Value {
    json!({"count": 1, "template": {
        "title": "a/b <&>",
        "statement": "<script>]]> & \u{1}\"w\"",
        "problem": {"loss": "w^2", "start": 1, "learning_rate": 0.7},
        "questions": [{"ask": {"iterate": {"step": 3}}}, {"ask": "converges"}, {"ask": "gradient_formula"}]
    }})
}

#[test]
fn moodle_gets_the_key_first_and_a_hint_for_each_wrong_answer() {
    let xml = exported("moodle", one_problem());
    let answers = contents(contents(&xml, "question")[1], "answer");
    assert_eq!((contents(answers[0], "text")[0], contents(answers[0], "tolerance")[0]), ("-0.064", "0.00005"));
    // 2.4³, from adding the gradient.
    assert!(answers.iter().any(|answer| contents(answer, "text")[0] == "13.824" && answer.contains("uphill")));
    assert_eq!(xml.matches("fraction=\"100\"").count(), 2);
    assert!(contents(&xml, "graderinfo")[0].contains("2*w"));
    assert!(contents(&xml, "category")[0].contains("a//b &lt;&amp;&gt;/Question 1"));
}

#[test]
fn qti_has_a_condition_for_the_key_alone() {
    let xml = exported("qti", one_problem());
    assert_eq!((contents(&xml, "vargte"), contents(&xml, "varlte")), (vec!["-0.06405"], vec!["-0.06395"]));
    assert_eq!(contents(&xml, "varequal"), ["-0.064", "1"]);
    assert!(contents(&xml, "itemfeedback")[0].contains("about 13.82"));
}

#[test]
fn a_teachers_text_stays_text() {
    for format in ["moodle", "qti"] {
        let xml = exported(format, one_problem());
        assert!(
            xml.contains("&lt;p&gt;&amp;lt;script&amp;gt;]]&amp;gt; &amp;amp; &amp;quot;w") && !xml.contains('\u{1}'),
            "{xml}"
        );
    }
}

#[test]
fn every_built_in_exports_different_variants_that_mark_themselves() {
    for template in get("/presets").json()["templates"].as_array().unwrap() {
        let request = json!({"template": template["name"], "count": 20});
        let (moodle, qti) = (exported("moodle", request.clone()), exported("qti", request));
        let texts = contents(&moodle, "questiontext");
        assert_eq!(
            texts.iter().collect::<std::collections::HashSet<_>>().len(),
            20 * contents(&moodle, "category").len()
        );
        assert_eq!([moodle.matches("fraction=\"100\"").count(), contents(&qti, "setvar").len()], [texts.len(); 2]);
    }
}
