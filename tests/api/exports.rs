//! Question banks: Moodle XML and QTI.

use std::io::{Cursor, Read};

use axum::http::Request;
use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::support::{Reply, Service, get, post, post_file, with};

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

#[test]
fn a_bank_is_a_named_download() {
    for (format, name) in [("moodle", "questions-moodle.xml"), ("qti", "questions-qti.zip")] {
        let reply = post("/exercises", with(&one_problem(), json!({"format": format}))).ok();
        assert_eq!(reply.headers["content-disposition"], format!("attachment; filename=\"{name}\""));
    }
}

#[test]
fn an_autograders_error_is_still_a_file_of_results() {
    let no_start = json!({"problem": {"loss": "w^2"}, "questions": [{"ask": {"iterate": {"step": 1}}}]});
    for (reply, cause) in [
        (post("/grade?format=gradescope", no_start.clone()), "`start` is missing"),
        (post("/grade", with(&no_start, json!({"format": "gradescope"}))), "`start` is missing"),
        (post("/grade", json!({"format": "gradescope", "answer": {}})), "`answers`"),
        (post_file("/grade?format=gradescope", "application/json", "{\"answers\": "), "not JSON"),
    ] {
        let results = reply.json();
        assert!(reply.status >= 400 && results["score"] == 0.0, "{results}");
        assert!(results["output"].as_str().unwrap().contains(cause), "{results}");
    }
    assert!(post("/grade", no_start).json().get("score").is_none());
}

#[test]
fn a_caller_without_the_key_sees_no_more_than_the_server_allows() {
    let request = json!({
        "problem": {"loss": "w^2"}, "questions": [{"ask": "critical_rate", "answer": 0.5}], "reveal": "solution"
    });
    let public = ["--api-key", "sesame", "--public", "/grade,/grade/batch,/exercises"];
    let at_level = |level| Service::with_flags(&[&public[..], &["--public-reveal", level]].concat());
    let shown = |reply: Reply| {
        let result = reply.ok().json()["results"][0].take();
        ["mistakes", "expected"].map(|field| result.get(field).is_some())
    };
    let usual = Service::with_flags(&public);
    assert_eq!(shown(usual.post("/grade", &request)), [true, false]);
    assert!(usual.post("/grade", &request).json()["notes"][0].as_str().unwrap().contains("at most `hint`"));
    assert_eq!(shown(at_level("score").post("/grade", &request)), [false, false]);
    assert_eq!(shown(at_level("solution").post("/grade", &request)), [true, true]);
    let with_key = Request::post("/grade").header("authorization", "Bearer sesame").body(request.to_string().into());
    assert_eq!(shown(usual.send(with_key.unwrap())), [true, true]);
    let class = with(&request, json!({"questions": [{"ask": "critical_rate"}], "csv": "student,1\ns1,0.5\n"}));
    assert!(!usual.post("/grade/batch", &class).ok().text().contains("expected"));
    assert!(!at_level("score").post("/grade/batch", &class).ok().text().contains("curvature"));
    assert_eq!(usual.post("/exercises?format=moodle", &one_problem()).status, 401);
    assert_eq!(usual.post("/exercises", &one_problem()).status, 200);
}

#[test]
fn the_teachers_own_keys_export_as_their_kinds() {
    let options = json!(["p", "q", "r", "s"]);
    let questions = json!([
        {"ask": {"number": {"key": "2/3"}}},
        {"ask": {"choice": {"options": options, "key": "b"}}},
        {"ask": {"choice": {"options": options, "key": ["a", "b", "d"]}}},
        {"ask": "manual"}
    ]);
    let request = json!({"count": 1, "template": {"statement": "A sheet.", "questions": questions}});
    let (moodle, qti) = (exported("moodle", request.clone()), exported("qti", request));
    assert_eq!(
        (contents(&moodle, "single"), moodle.matches("fraction=\"33.33333\"").count()),
        (vec!["true", "false"], 3)
    );
    assert!(
        contents(&moodle, "questiontext")[0].contains("A fraction is not read") && moodle.contains("type=\"essay\"")
    );
    let kinds: Vec<&str> =
        contents(&qti, "fieldentry").into_iter().filter(|entry| entry.ends_with("_question")).collect();
    assert_eq!(
        kinds,
        ["numerical_question", "multiple_choice_question", "multiple_answers_question", "essay_question"]
    );
    assert_eq!(contents(contents(&qti, "not")[0], "varequal"), ["3"]);
}

#[test]
fn a_very_small_key_is_entered_times_a_power_of_ten() {
    let mut request = one_problem();
    // 0.4¹⁰⁰ = 1.6069e-40.
    request["template"]["questions"] = json!([{"ask": {"iterate": {"step": 100}}}]);
    let xml = exported("moodle", request);
    let key = contents(&xml, "answer")[0];
    assert!(contents(key, "text")[0].starts_with("1.6069") && contents(key, "tolerance") == ["0.005"], "{key}");
    assert!(contents(&xml, "questiontext")[0].contains("multiplied by 10^40"));
}
