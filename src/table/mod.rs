//! A file as people save it → named columns.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::{Code, Result};

/// What to do with a row that lacks a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    #[default]
    Refuse,
    Drop,
}

/// Which columns a model is fitted on.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    pub target: Option<&'a str>,
    pub features: Option<&'a [String]>,
    pub missing: Missing,
    /// The target holds two labels, which may be words.
    pub labels: bool,
    pub most_features: usize,
}

/// The numbers that a model is fitted on.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// The features' names, then the target's, if the file has a header.
    pub header: Option<(Vec<String>, String)>,
    /// One list for each feature.
    pub features: Vec<Vec<f64>>,
    pub target: Vec<f64>,
    /// What was left out or assumed, in sentences.
    pub notes: Vec<String>,
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub fn read_dataset(_text: &str, _selection: &Selection) -> Result<Dataset> {
    Err(Code::BadTable.because("Files cannot be read yet."))
}

/// Two labels as 0 and 1, the one that sorts last being 1, and a note that says which is which.
pub fn encode_labels(_labels: &[&str]) -> Result<(Vec<f64>, String)> {
    Err(Code::BadTable.because("Labels cannot be read yet."))
}
