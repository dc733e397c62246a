//! A class that is graded from its handout, and files as forms export them.

use serde_json::{Value, json};

use crate::support::{Reply, ask, post, post_file, refused, with};

/// What the first release gave out. It must grade for ever.
fn released() -> Value {
    serde_json::from_str(include_str!("released/handout.json")).unwrap()
}

const HEADER: &str = "slope,steps,least,kind,cure,other";
/// Worked by hand: (w − 1)² from −2 at 0.05, and (w − 3)² + 1 from 1 at 0.5.
const ANN: &str = "2(w - 1),-1.7 -1.43,1,too slow,raise it,-0.92";
const JOSE: &str = "2w - 6,3 3,3,one step,keep it,1.72";

fn column(batch: &Value, field: &str) -> Value {
    batch["students"].as_array().unwrap().iter().map(|student| student[field].clone()).collect()
}

fn from_handout(csv: String) -> Value {
    json!({"handout": released(), "csv": csv})
}

fn from_template(csv: String) -> Value {
    let template: Value = serde_json::from_str(include_str!("released/template.json")).unwrap();
    json!({"exercise": {"template": template, "secret": "pinned"}, "csv": csv})
}

#[test]
fn a_released_handout_is_the_roster_and_the_key() {
    let csv = format!(
        "Timestamp,Name,Login,{HEADER}\n1/2/2027 9:00,Ann Lee, ANN ,{ANN}\n1/2/2027 9:05,J. Ruiz,JOSÉ,{JOSE}\n"
    );
    let batch = ask("/grade/batch", from_handout(csv.clone()));
    assert_eq!((column(&batch, "student"), column(&batch, "score")), (json!(["ann", "José"]), json!([1.0, 1.0])));
    assert_eq!((&batch["absent"], batch.get("review")), (&json!(["s3"]), None));
    let book = post("/grade/batch?format=csv", from_handout(csv)).ok();
    assert!(book.text().ends_with("s3,0.0,0.0,7.0,0.0,0.0,0.0,0.0,0.0,0.0,absent\n"), "{}", book.text());
    let stranger = refused("/grade/batch", from_handout(format!("id,{HEADER}\nanne,{ANN}\n")), "invalid_value");
    assert!(stranger["detail"].as_str().unwrap().contains("`anne` is not in the handout; the nearest id is `ann`"));
}

#[test]
fn a_file_is_read_in_any_encoding_and_with_any_separator() {
    let query =
        form_urlencoded::Serializer::new(String::new()).append_pair("handout", &released().to_string()).finish();
    let plain =
        format!("Week 3 homework,,,,,,\r\n,,,,,,\r\nstudent,{HEADER}\r\nann,{ANN}\r\n,,,,,,\r\n\r\nJosé,{JOSE}\r\n");
    for separator in [",", ";", "\t", "|"] {
        let text = plain.replace(',', separator);
        let windows: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let unicode: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [format!("\u{feff}{text}").into_bytes(), windows, unicode] {
            let batch = post_file(&format!("/grade/batch?{query}"), "text/csv", file).ok().json();
            assert_eq!(column(&batch, "score"), json!([1.0, 1.0]), "{separator:?}");
        }
    }
}

#[test]
fn timestamps_and_row_numbers_never_draw_an_exercise() {
    for opening in
        [["Timestamp,Username", "2027-01-02 09:00"], [",student", "0"], ["ID,Email", "1"], ["Zeit,Name", "02.01.2027"]]
    {
        let batch = ask("/grade/batch", from_template(format!("{},{HEADER}\n{},ann,{ANN}\n", opening[0], opening[1])));
        assert_eq!(column(&batch, "score"), json!([1.0]), "{opening:?}");
    }
    for (header, cells) in [("Timestamp,Who", "9:00,ann"), ("Timestamp,Email,Name", "9:00,a@b.c,ann"), ("#", "1")] {
        refused("/grade/batch", from_template(format!("{header},{HEADER}\n{cells},{ANN}\n")), "ambiguous");
    }
}

#[test]
fn a_paper_that_fits_another_exercise_is_flagged() {
    let misfit = json!(["fits neither its key nor any slip"]);
    let batch = ask("/grade/batch", from_template(format!("student,{HEADER}\nAnn,{ANN}\nJosé,{JOSE}\n")));
    assert_eq!(batch["review"], json!([{"student": "Ann", "place": 0, "reasons": misfit}]));
    let mut request = from_template(format!("student,{HEADER}\nann,{ANN}\nJosé,{JOSE}\n"));
    request["exercise"]["secret"] = json!("pinnned");
    assert!(ask("/grade/batch", request)["notes"][0].as_str().unwrap().contains("secret"));
}

fn sheet(csv: &str) -> Value {
    json!({
        "problem": {"loss": "(w - 3)^2", "start": 1, "learning_rate": 0.8},
        "questions": [
            {"id": "1", "prompt": "Find w, after one update.", "ask": {"iterate": {"step": 1}}},
            {"id": "1.1", "ask": "multiplier"},
            {"id": "proof", "ask": "manual", "points": 2}
        ],
        "csv": csv
    })
}

#[test]
fn a_questions_column_is_found_by_its_header() {
    for csv in [
        "student,1.1 The multiplier,1) Find w\ns1,-0.6,4.2\n",
        "student,\"Find w,  after one update.\",Q1.1\ns1,4.2,-0.6\n",
        "Last name,Username,Question 1,Response 1,Response 2,Response 3\nLee,s1,Find w,4.2,'-0.6,-\nOverall average,,,,,\n",
        "name,\"8841: Find w, after one update.\",(1.1)\ns1,4.2,-0.6\n",
    ] {
        let batch = ask("/grade/batch", sheet(csv));
        assert_eq!((column(&batch, "student"), column(&batch, "earned")), (json!(["s1"]), json!([2.0])), "{csv}");
    }
    let named = with(&sheet("student,r,w\ns1,-0.6,4.2\n"), json!({"columns": {"1": "w", "1.1": "r"}}));
    assert_eq!(column(&ask("/grade/batch", named), "earned"), json!([2.0]));
    for csv in ["student,1. Find w,1. Find w [Score],1.1\ns1,4.2,1,-0.6\n", "student,10,1.1\ns1,4.2,-0.6\n"] {
        refused("/grade/batch", sheet(csv), "bad_table");
    }
}

#[test]
fn the_gradebook_says_what_to_look_at() {
    let csv = "student,1,1.1\ns1,4.2 or 2.6,-0.6\ns2,7,9\nS1,4.2,-0.6\n";
    let reviews = |more: Value| {
        let book = post("/grade/batch?format=csv", with(&sheet(csv), more)).ok();
        book.text().lines().skip(1).map(|row| row.rsplit(',').next().unwrap().to_string()).collect::<Vec<_>>()
    };
    let all = [
        "unreadable: 1; pending: proof; repeated student",
        "pending: proof; fits neither its key nor any slip",
        "pending: proof; repeated student",
    ];
    assert_eq!(reviews(json!({})), all);
    let settled =
        json!({"resubmissions": "latest", "marks": {"s1": {"proof": 1.5}, "s2": {"proof": 0, "1": 0, "1.1": 1}}});
    assert_eq!(reviews(settled.clone()), ["", ""]);
    assert_eq!(column(&ask("/grade/batch", with(&sheet(csv), settled)), "earned"), json!([1.0, 3.5]));
    assert_eq!(
        refused("/grade/batch", with(&sheet(csv), json!({"marks": {"s9": {"proof": 1}}})), "unknown_field")["field"],
        "marks"
    );
}

#[test]
fn students_copies_hold_no_key_and_keep_text_as_text() {
    let template = json!({
        "title": "a title", "statement": "<b>Double</b> ${n} & stop.", "choose": {"n": [37]},
        "questions": [
            {"ask": {"number": {"key": "2*${n}"}}, "prompt": "=What is it?"},
            {"ask": {"formula": {"key": "${n} zeta"}}},
            {"ask": {"choice": {"options": ["<i>${n}", "none"], "key": "b"}}}
        ]
    });
    let given = |format: &str| -> Reply {
        post("/exercises", json!({"template": template, "secret": "x", "students": ["<s1>", "s2"], "format": format}))
            .ok()
    };
    let (pages, rows) = (given("html"), given("csv"));
    for text in [pages.text(), rows.text()] {
        assert!(
            !["74", "2*", "zeta", "a title"].iter().any(|key| text.contains(key)) && text.contains("(b) none"),
            "{text}"
        );
    }
    assert_eq!(pages.text().matches("<section>").count(), 2);
    assert!(!["<s1>", "<b>", "<i>"].iter().any(|markup| pages.text().contains(markup)));
    assert!(rows.text().starts_with("student,statement,1,2,3\n<s1>,<b>Double</b> 37 & stop.,'=What is it?,"));
    let submissions = json!([{"student": "S2", "answers": {"1": 74, "2": "37ζ", "3": "none"}}]);
    assert_eq!(
        column(&ask("/grade/batch", json!({"handout": given("json").json(), "submissions": submissions})), "score"),
        json!([1.0])
    );
}
