//! Tables as the body of a request.

use serde_json::json;

use crate::support::{assert_near, post_file};

#[test]
fn a_spreadsheet_export_fits_the_line_and_names_what_was_left_out() {
    // Größe = 1.5, 2.5, 4 and Preis = 2 Größe + 1, in Windows-1252.
    let file: &[u8] = b"B\xfccher\r\n;;\r\nTitel;Gr\xf6\xdfe;Preis\r\nA;1,5;4\r\nB;2,5;6\r\nC;4;9\r\nSumme;8;19\r\n";
    let reply = post_file("/stability-bound", "text/csv", file).ok().json();
    assert_near(&reply["minimum"]["parameters"]["Größe"], &[2.0], 1e-12);
    assert_near(&reply["minimum"]["parameters"]["intercept"], &[1.0], 1e-12);
    let notes = reply["notes"].to_string();
    assert!(["Bücher", "Summe", "Titel"].iter().all(|name| notes.contains(name)), "{notes}");
}

#[test]
fn columns_without_a_header_are_chosen_by_number() {
    let reply = post_file("/stability-bound?target=1&features=3", "text/csv", "3,0,1\n5,7,2\n9,1,4\n").ok().json();
    assert_near(&reply["minimum"]["parameters"], &[2.0, 1.0], 1e-12);
}

#[test]
fn a_fault_names_the_field_as_it_was_sent() {
    let problem = post_file("/stability-bound?target=scor", "text/csv", "hours,score\n1,2\n").json();
    assert_eq!((&problem["code"], &problem["field"]), (&json!("bad_table"), &json!("target")));
}
