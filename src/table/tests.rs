use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const ALL: Selection = Selection {
    target: None,
    features: None,
    missing: Missing::Refuse,
    holds: Target::Amounts,
    intercept: true,
    most_features: 1000,
};
const HOURS: [f64; 4] = [1.5, 2.5, 3.0, 4.25];
const SCORES: [f64; 4] = [52.5, 61.0, 64.25, 77.0];
const CLEAN: &str = "hours,score\n1.5,52.5\n2.5,61\n3,64.25\n4.25,77\n";

fn read(text: &str) -> Dataset {
    read_dataset(text, &ALL).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn assert_refused(text: &str, selection: &Selection, code: Code, parts: &[&str]) {
    let error = read_dataset(text, selection).expect_err(text);
    assert_eq!(error.code(), code, "{error}");
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[track_caller]
fn assert_study_table(text: &str, note: Option<&str>) {
    let data = read(text);
    assert_eq!((data.features, data.target), (vec![HOURS.to_vec()], SCORES.to_vec()), "{text:?}");
    assert_eq!(data.header, Some((vec!["hours".into()], "score".into())), "{text:?}");
    match note {
        Some(note) => assert!(data.notes.concat().contains(note), "{text:?}: {:?}", data.notes),
        None => assert_eq!(data.notes, ["The target is `score`, and the feature is `hours`."], "{text:?}"),
    }
}

#[test]
fn other_spellings_of_a_table_give_the_same_numbers() {
    for text in [
        CLEAN.into(),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " \t "),
        CLEAN.replace(',', ", "),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', " ").replace('.', ","),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', "\n,\n   \n"),
        format!("\u{feff}{CLEAN}"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("# Exported: today, at noon\n# Source: class\n{CLEAN}"),
        format!("# {CLEAN}"),
        format!("# {}", CLEAN.replace(',', " ")),
        format!("```csv\n{CLEAN}```\n"),
        "\"hours\", \"score\"\n\"1.5\", \"52.5\"\n\"2.5\", \"61\"\n\"3\", \"64.25\"\n\"4.25\", \"77\"".into(),
        "hours,score\n\"1,5\",\"52,5\"\n\"2,5\",61\n3,\"64,25\"\n\"4,25\",77\n".into(),
        "hours,score\n１.５,5.25E+01\n+2.5,61.\n3,64.25\n4.25,77\n".into(),
    ] {
        assert_study_table(&text, None);
    }
}

#[test]
fn what_is_left_out_is_named() {
    let rows = CLEAN.strip_prefix("hours,score\n").unwrap();
    for (text, note) in [
        (format!("Study results\n\n{CLEAN}"), "title: row 1 (`Study results`)"),
        (format!("Study results,\n,\nStudents,4\n{CLEAN}"), "title: row 1"),
        (format!("Input,Output\n{CLEAN}"), "title: row 1"),
        (format!("hours,score\nh,%\n{rows}"), "units: row 2"),
        (format!("hours,score\n-,-\n{rows}"), "units: row 2"),
        (format!("{CLEAN}Total,254.75\n"), "totals: row 6"),
        (format!("{CLEAN},254.75\n"), "totals: row 6"),
        (format!("{CLEAN}Mean,63.7\nSource: the class\n"), "footnote: row 7"),
        (CLEAN.replace("3,", "hours,score\n3,"), "header: row 4"),
        (CLEAN.replace("3,", "# 9,9\n3,"), "comment"),
        (",hours,score\n0,1.5,52.5\n1,2.5,61\n5,3,64.25\n3,4.25,77\n".into(), "row numbers"),
        ("hours,score,\n1.5,52.5,1.0\n2.5,61,2.0\n3,64.25,3.0\n4.25,77,4.0\n".into(), "row numbers: column 3"),
        ("hours score\n1 1.5 52.5\n2 2.5 61\n3 3 64.25\n4 4.25 77\n".into(), "row numbers"),
        (
            "hours,who,score\n1.5,\"A, \"\"b\"\"\nc\",52.5\n2.5,D,61\n3,E,64.25\n4.25,F,77\n".into(),
            "text: column `who`",
        ),
        ("hours,score,remark\n1.5,52.5,late\n2.5,61\n3,64.25\n4.25,77\n".into(), "`remark`"),
        ("id,hours,score\n#1,1.5,52.5\n#2,2.5,61\n#3,3,64.25\n#4,4.25,77\n".into(), "text: column `id`"),
        ("hours,score\n1.5 h,$52.5\n2.5 h,$61\n3 h,$64.25\n4.25 h,$77\n".into(), "unit, `$`"),
        ("|hours|score|\n|---|---:|\n|1.5|52.5|\n|2.5|61|\n|3|64.25|\n|4.25|77|\n".into(), "empty"),
    ] {
        assert_study_table(&text, Some(note));
    }
}

#[test]
fn a_file_without_a_header_keeps_every_row_and_column() {
    let data = read("1,2\n2,4\n3,6\n");
    assert_eq!((data.header, data.features, data.target), (None, vec![vec![1.0, 2.0, 3.0]], vec![2.0, 4.0, 6.0]));
    assert_eq!(read("0,1\n0.5,1.5\n").target, [1.0, 1.5]);
    assert_eq!(read(&("@attribute of the table\n".repeat(70) + "1,2\n3,4\n5,7\n")).target, [2.0, 4.0, 7.0]);
    assert!(read("1,2\n2,4\n3,6\n6,12\n").notes[1].contains("kept as data"));
    assert_eq!(read("7,8").target, [8.0]);
    let by_number = Selection { target: Some("1"), ..ALL };
    assert_eq!(read_dataset("5,1,2\n6,3,4\n", &by_number).unwrap().target, [5.0, 6.0]);
}

#[test]
fn numbers_can_name_columns() {
    assert_eq!(read(",0,1\n0,0.5,7\n1,0.25,8\n").target, [7.0, 8.0]);
    assert_eq!(read("0,1,2\n0.1,0.5,7.5\n0.2,0.25,8.5\n").target, [7.5, 8.5]);
    assert_eq!(read("town,2019,2020\nA,5,6\nB,7,8\n").target, [6.0, 8.0]);
}

#[test]
fn commas_and_points_are_judged_by_the_column_and_then_the_file() {
    for (text, feature) in [
        ("x,y\n\"1,200\",1\n900,2\n", [1200.0, 900.0]),
        ("x;y\n1,200;1,5\n900;2\n", [1.2, 900.0]),
        ("x;y\n1,200;1.5\n900;2\n", [1200.0, 900.0]),
        ("x;y\n1,200;1\n0,125;2\n", [1.2, 0.125]),
        ("x;y\n1.200;1\n2.300,5;2\n", [1200.0, 2300.5]),
        ("x;y\n1.200;1.5\n2.300;2\n", [1.2, 2.3]),
        ("x;y\n1.2000;1\n2.300;2\n", [1.2, 2.3]),
        ("x\ty\n1.200\t1\n2.300\t2\n", [1.2, 2.3]),
        ("x;y\n1\u{a0}200,5;1\n−3;2\n", [1200.5, -3.0]),
        ("x\ty\n1,234,567\t1\n(2,500)\t2\n", [1234567.0, -2500.0]),
        ("x\ty\n12,34,567\t1\n5-\t2\n", [1234567.0, -5.0]),
    ] {
        assert_eq!(read(text).features, [feature], "{text:?}");
    }
    assert_refused("x;y\n1,200;1\n900;2\n", &ALL, Code::Ambiguous, &["Row 2, column `x`", "1.2 or 1200"]);
    assert_refused("km;price\n240.000;3.650\n89.000;5.990\n", &ALL, Code::Ambiguous, &["240 or 240000"]);
    assert_refused("x,y\n\"1,200\",1\n1900,2\n", &ALL, Code::Ambiguous, &["`1,200`"]);
}

#[test]
fn a_fault_is_cited_with_its_row_column_and_value() {
    for (text, parts) in [
        ("a,b,y\n1,2,3\n\n2,4O,5\n3,5,9\n", &["csv: Row 4, column `b` holds `4O`"][..]),
        ("a,y\r\n\r\n4O,3\r\n2,5\r\n3,9\r\n", &["Row 3, column `a` holds `4O`"]),
        ("a,y\rabout 4,3\r2,5\r3,9\r", &["Row 2", "`about 4`"]),
        ("about 4,3\n2,5\n3,9\n", &["Row 1, column `1`"]),
        ("a,y\n1,3\n#DIV/0!,5\n3,9\n", &["Row 3", "#DIV/0!"]),
        ("a,y\n1,3\n#N/A,5\n3,9\n", &["Row 3", "missing"]),
        ("a,y\n1,inf\n2,5\n", &["Row 2", "not finite"]),
        ("a,y\n1,3\n2\n3,9\n", &["Row 3, column `y` is empty", "`drop`"]),
        ("a,y\n1,5,3,5\n2,5,4,5\n", &["Row 2", "4 cells", "2 columns"]),
        ("a,y,\n1,3,\n2,5,4,\n3,9,\n", &["Row 3"]),
        ("a b y\n1 2 3\n2 5\n3 5 9\n", &["Row 3", "`NA`"]),
        ("a,y,who\n1,3,\"A\n2,5,B\n3,9,C\n", &["Row 2", "quote"]),
        ("a,y,who\n0,1,Z\n1,3,\"A\n2,5,B\n3,9,\"C\n4,4,D\n", &["Row 3", "quote"]),
        ("a,y\n", &["no rows"]),
        ("a,y1,23,45,6", &["--data-binary"]),
        ("y\n1\n2\n", &["at least one feature"]),
        (" \n", &["empty"]),
        ("PK\u{3}\u{4}rest", &["workbook"]),
    ] {
        assert_refused(text, &ALL, Code::BadTable, parts);
    }
}

#[test]
fn columns_are_chosen_by_name() {
    let text = "TV,Radio spots,Sales,Town\n1,2,3,A\n4,,6,B\n7,8,9,C\n";
    let names = ["sales".to_owned(), "radio_spots".to_owned()];
    let selection = Selection { target: Some("tv"), features: Some(&names), missing: Missing::Drop, ..ALL };
    let data = read_dataset(text, &selection).unwrap();
    assert_eq!((data.features, data.target), (vec![vec![3.0, 9.0], vec![2.0, 8.0]], vec![1.0, 7.0]));
    assert!(data.notes[1].contains("1 of the 3 rows"));

    assert_refused(text, &Selection { target: Some("Sale"), ..ALL }, Code::BadTable, &["target:", "`Sales`"]);
    assert_refused(text, &Selection { target: Some("Town"), ..ALL }, Code::BadTable, &["target:", "`A`"]);
    assert_refused(text, &Selection { target: Some("Sales"), ..selection }, Code::BadTable, &["features:"]);
    assert_refused(text, &Selection { most_features: 1, ..ALL }, Code::OverLimit, &["max-parameters"]);
}

#[test]
fn no_two_parameters_share_a_name() {
    let (names, _) = read("x,X,x_2,,intercept,y\n1,2,3,4,5,6\n").header.unwrap();
    assert_eq!(names, ["x", "X_2", "x_2_2", "column4", "intercept_2"]);
}

#[test]
fn a_logistic_target_is_the_last_column_with_two_values() {
    let labels = Selection { holds: Target::Labels, ..ALL };
    let data = read_dataset("x,pass,town\n1,Yes,A\n2,no,B\n3,yes,C\n", &labels).unwrap();
    assert_eq!(data.target, [1.0, 0.0, 1.0]);
    assert_eq!(read_dataset("1,4\n2,2\n3,4\n", &labels).unwrap().target, [4.0, 2.0, 4.0]);
    assert_eq!(read_dataset("x,y\n1,c\n2,a\n3,b\n", &labels).unwrap().target, [2.0, 0.0, 1.0]);
    assert_eq!(encode_labels(&["10", "9", "10"]).unwrap().0, [1.0, 0.0, 1.0]);
}

#[test]
fn a_grade_called_average_is_data() {
    assert_eq!(read("grade,x,y\nGood,1,2\nPoor,2,3\nAverage,7,1\n").target, [2.0, 3.0, 1.0]);
}

#[test]
fn a_class_export_keeps_its_text() {
    let text = "Quiz 2,,\nstudent,1,2\n#17,\"0.5, then\n0.25\",\nBo,1;2,NA\n";
    let sheet = Sheet::open(text, Header::Required).unwrap();
    assert_eq!(sheet.names(), ["student", "1", "2"]);
    let prose = format!("student,a\n{}", "Ann,so it is 0.123456789\n".repeat(20));
    assert_eq!(Sheet::open(&prose, Header::Required).unwrap().names(), ["student", "a"]);
    let (mut rows, mut seen) = (sheet.rows(), Vec::new());
    while let Some(row) = rows.next_row().unwrap() {
        seen.push((row.line, row.cells().collect::<Vec<_>>().join("|")));
    }
    assert_eq!(seen, [(3, "#17|0.5, then\n0.25|".into()), (5, "Bo|1;2|NA".into())]);
}

#[test]
fn bytes_become_text_in_any_usual_encoding() {
    let text = "Größe,Gewicht der Bücher\n1,2\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf16), text);
    assert_eq!(decode(b"Gr\xf6\xdfe,Gewicht der B\xfccher\n1,2\n"), text);
    assert!(matches!(decode(text.as_bytes()), Cow::Borrowed(_)));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 1000, ..Config::default() })]

    #[test]
    fn printed_numbers_come_back_exactly(
        rows in prop::collection::vec([-1e6..1e6f64, -1.0..1.0f64], 1..20),
        (separator, mark) in prop::sample::select(vec![(",", "."), (";", ","), ("\t", ","), (" ", "."), ("|", ".")]),
        has_header: bool,
    ) {
        let mut text = if has_header { format!("x{separator}y\n") } else { String::new() };
        text.extend(rows.iter().map(|[x, y]| format!("{x}{separator}{y}\n").replace('.', mark)));
        let data = read(&text);
        prop_assert_eq!(&data.features[0], &rows.iter().map(|row| row[0]).collect::<Vec<_>>());
        prop_assert_eq!(data.target, rows.iter().map(|row| row[1]).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_is_refused_or_gives_a_full_finite_table(text in "[0-9,,;; \t\n\n\n\r\"#.a€é-]{0,40}", labels: bool) {
        if let Ok(data) = read_dataset(&text, &Selection { holds: if labels { Target::Labels } else { Target::Amounts }, missing: Missing::Drop, ..ALL }) {
            prop_assert!(!data.features.is_empty() && !data.target.is_empty());
            prop_assert!(data.features.iter().all(|feature| feature.len() == data.target.len()));
            prop_assert!(data.features.iter().flatten().chain(&data.target).all(|value| value.is_finite()));
        }
    }
}
