//! A file as people save it → named columns.
//!
//! [`decode`] turns bytes into text, [`Sheet`] finds the table in the text and gives its rows, [`Column`] reads a
//! column's numbers, and [`read_dataset`] picks the columns that a model is fitted on.

mod built_in;
mod category;
mod cell;
mod column;
mod dataset;
mod header;
mod labels;
mod records;
mod separator;
mod sheet;
#[cfg(test)]
mod tests;
mod totals;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub use built_in::BuiltIn;
pub use category::Category;
pub(crate) use cell::{Kind, read_cell};
pub(crate) use column::{Column, Marks};
pub use dataset::{Dataset, Missing, Selection, Target, read_dataset};
pub use header::Header;
pub use labels::{encode_labels, is_same_word};
pub use records::Row;
pub use sheet::{Rows, Sheet};
pub use totals::names_a_summary;

use crate::error::{Code, Error, Result};

/// A file's text, whatever its encoding. UTF-8 is not copied.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector is slow, and this much of a file is plenty for it.
    const EVIDENCE: usize = 1 << 16;
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + EVIDENCE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], end == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    };
    encoding.decode(bytes).0
}

/// Refuses what is plainly not a text file, such as a workbook.
pub(crate) fn refuse_binary(text: &str) -> Result<()> {
    if text.starts_with("PK\u{3}\u{4}") {
        return Err(bad_table("This is a workbook or a zip archive, not text. Save it as CSV."));
    }
    if text.bytes().take(64).filter(|&byte| byte < 8).count() > 3 {
        return Err(bad_table("This is not a text file. Save or export it as CSV, in UTF-8."));
    }
    Ok(())
}

fn bad_table(detail: impl Into<String>) -> Error {
    Code::BadTable.because(detail)
}
