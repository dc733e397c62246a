//! `/grade/batch`, and the script in the teacher's guide.

use serde_json::{Value, json};

use crate::support::{ask, post, post_file, refused, with};

fn paper() -> Value {
    json!({
        "problem": {"loss": "w^2", "start": 1, "learning_rate": 0.7},
        "questions": [{"id": "a", "ask": {"iterate": {"step": 3}}}, {"id": "b", "ask": "critical_rate", "points": 2}]
    })
}

fn from_csv(csv: &str) -> Value {
    ask("/grade/batch", with(&paper(), json!({"csv": csv})))
}

fn earned(batch: &Value) -> Vec<f64> {
    batch["students"].as_array().unwrap().iter().map(|student| student["earned"].as_f64().unwrap()).collect()
}

#[test]
fn each_student_gets_what_they_would_alone_and_the_class_is_counted() {
    let answers = [
        json!({"a": "-0.064", "b": 1}),
        json!({"a": 0.064, "b": "1/2"}),
        json!({"a": "8/125", "b": "?"}),
        json!({"b": 0.5}),
    ];
    let submissions: Vec<Value> =
        (0..200).map(|place| json!({"student": format!("s{place}"), "answers": answers[place % 4]})).collect();
    let batch = ask("/grade/batch", with(&paper(), json!({"submissions": submissions})));
    for place in [0, 1, 2, 199] {
        let alone = ask("/grade", with(&paper(), json!({"answers": answers[place % 4]})));
        assert_eq!(batch["students"][place], with(&alone, json!({"student": format!("s{place}")})));
    }
    assert_eq!(
        batch["questions"][0],
        json!({"id": "a", "correct": 50, "answered": 150, "ungradable": 0, "mistakes": {"sign_lost": 100}})
    );
    let mistakes = json!({"one_over_curvature": 100, "gradient_doubled": 100});
    assert_eq!(
        batch["questions"][1],
        json!({"id": "b", "correct": 50, "answered": 200, "ungradable": 50, "mistakes": mistakes})
    );
}

#[test]
fn an_export_is_read_however_it_was_saved() {
    for csv in [
        "student,a,b\ns1,-0.064,1\ns2,0.064,1\n",
        "\u{feff}Name;B;A\r\ns1;1;-0,064\r\ns2;1;0,064\r\n",
        "Quiz 1\n\nid\ta\tb\tcomment\n001\t-8/125\t1\t\n002\t\t1\thard, this\n",
        ",a,b\ns1,\"w_3\n= -0,064\",1\n#2,[1; 2; 3; 4],1\n",
        ",student,a,b\n,s1,-0.064,1\n,s2,,1\n",
    ] {
        assert_eq!(earned(&from_csv(csv)), [3.0, 2.0], "{csv}");
    }
    let form = with(&paper(), json!({"csv": "Timestamp,Email,a,b\n9:00,s1,-0.064,1\n", "student_column": "email"}));
    assert_eq!(ask("/grade/batch", form)["students"][0]["student"], "s1");
    let query: String = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(paper().as_object().unwrap().iter().map(|(name, value)| (name, value.to_string())))
        .finish();
    assert_eq!(
        earned(&post_file(&format!("/grade/batch?{query}"), "text/csv", "student,a,b\ns1,0,1\n").ok().json()),
        [2.0]
    );
    for csv in ["student,a\ns1,1\n", "a,b\n1,1\n", "student,a,b,a\ns1,1,1,1\n"] {
        assert_eq!(refused("/grade/batch", with(&paper(), json!({"csv": csv})), "bad_table")["field"], "csv");
    }
}

#[test]
fn a_spreadsheets_closing_totals_are_not_students() {
    let batch = from_csv("student,a,b\ns1,-0.064,1\nMax,0,1\nTotal,-0.064,2\nClass average:,-0.032,1\n");
    assert_eq!(earned(&batch), [3.0, 2.0]);
    assert_eq!(batch["notes"], json!(["Left out as totals: `Total` and `Class average:`."]));
    assert_eq!(earned(&from_csv("student,a,b\nTotal,-0.064,1\nMean,0,1\n")), [3.0, 2.0]);
}

#[test]
fn no_answer_fails_the_request_or_reaches_another_student() {
    let odd = [
        "\x01\x01\x01\x01\x01".to_string(),
        "9".repeat(5 << 20),
        "(".repeat(900),
        "9^9^9^9^9".into(),
        "=cmd|' /C calc'!A0".into(),
    ];
    let rows: String = odd.iter().map(|answer| format!("s1,{answer},1\n")).collect();
    let batch = from_csv(&format!("student,a,b\n{rows}s2,-0.064,1\n"));
    assert_eq!(earned(&batch), [2.0, 2.0, 2.0, 2.0, 2.0, 3.0]);
    assert_eq!(batch["questions"][0]["ungradable"], 5);
    assert!(batch["notes"][0].as_str().unwrap().contains("`s1`"));
    let submissions =
        json!([{"student": "s1", "answers": {"a": {"b": [[1], {}]}, "z": 1}}, {"student": "s2", "answers": {"b": 1}}]);
    assert_eq!(earned(&ask("/grade/batch", with(&paper(), json!({"submissions": submissions})))), [0.0, 2.0]);
}

#[test]
fn a_gradebook_keeps_names_as_text() {
    let submissions = json!([{"student": "=1+1", "answers": {"b": 1}}, {"student": "s2, \"x\""}]);
    let book = post("/grade/batch?format=csv", with(&paper(), json!({"submissions": submissions}))).ok();
    let rows = "'=1+1,0.6666666666666666,2.0,3.0,0.0,2.0,\n\"s2, \"\"x\"\"\",0.0,0.0,3.0,0.0,0.0,\n";
    assert_eq!(book.text(), format!("student,score,earned,possible,a,b,review\n{rows}"));
}

#[cfg(unix)]
#[test]
fn the_teachers_script_grades_its_class() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("class");
    std::fs::create_dir_all(&folder).unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/class.sh");
    let run = std::process::Command::new("sh")
        .arg(script)
        .env("STEPSIZE", env!("CARGO_BIN_EXE_stepsize"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let gradebook = std::fs::read_to_string(folder.join("gradebook.csv")).unwrap();
    assert_eq!(
        gradebook.lines().map(|row| row.split(',').nth(2).unwrap()).collect::<Vec<_>>(),
        ["earned", "4.0", "3.0", "1.0", "0.0"]
    );
    assert!(include_str!("../../docs/teachers.md").replace("\r\n", "\n").contains(&gradebook));
}
