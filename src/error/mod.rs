//! The one error type: a code for programs, and a sentence for people that names the cure.

mod suggestion;

use std::fmt;

use serde::Serialize;
use utoipa::ToSchema;

pub use suggestion::suggestion;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of failure, for programs to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The body is not JSON.
    MalformedJson,
    /// Something that is needed was left out.
    MissingField,
    /// A field has a name that means nothing there.
    UnknownField,
    /// A value is of the wrong kind, or out of its range.
    InvalidValue,
    /// A formula cannot be read.
    FormulaSyntax,
    /// Two lengths disagree.
    DimensionMismatch,
    /// The input can be read in more than one way.
    Ambiguous,
    /// A table or a log cannot be used.
    BadTable,
    /// The parts are valid, but do not go together.
    Unsupported,
    /// The work is past a limit.
    OverLimit,
    /// The request itself is too long.
    TooLarge,
    /// There is no such route or file.
    NotFound,
    /// The route does not take this HTTP method.
    MethodNotAllowed,
    /// The server's key is missing or wrong.
    Unauthorized,
    /// A deadline has passed, or the work was cancelled.
    Timeout,
    /// The server is busy.
    Overloaded,
    /// A fault of this program.
    Internal,
}

impl Code {
    /// An error of this kind. `detail` says what is wrong and what to do, in whole sentences.
    pub fn because(self, detail: impl Into<String>) -> Error {
        Error(Box::new(Fault {
            code: self,
            detail: detail.into(),
            field: String::new(),
            position: None,
            is_for_autograder: false,
        }))
    }
}

/// Why a request was refused.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug, PartialEq)]
struct Fault {
    code: Code,
    detail: String,
    field: String,
    position: Option<usize>,
    is_for_autograder: bool,
}

impl Error {
    /// Puts `parent` in front of the field's path, so that each layer names only its own part.
    #[must_use]
    pub fn at(mut self, parent: impl fmt::Display) -> Self {
        self.0.field = match self.field() {
            Some(child) => format!("{parent}.{child}"),
            None => parent.to_string(),
        };
        self
    }

    /// Replaces the start of the field's path, for a field that the caller knows by another name.
    #[must_use]
    pub fn renaming(mut self, from: &str, to: &str) -> Self {
        if let Some(rest) = self.0.field.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('.')) {
            self.0.field = format!("{to}{rest}").trim_start_matches('.').into();
        }
        self
    }

    /// Points at a character of a formula, counted from 0.
    #[must_use]
    pub fn at_position(mut self, position: usize) -> Self {
        self.0.position = Some(position);
        self
    }

    /// Marks it as the reply to an autograder, whose platform shows nothing but a file of results.
    #[must_use]
    pub fn for_autograder(mut self) -> Self {
        self.0.is_for_autograder = true;
        self
    }

    pub(crate) fn is_for_autograder(&self) -> bool {
        self.0.is_for_autograder
    }

    /// Its kind.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What is wrong and what to do.
    pub fn detail(&self) -> &str {
        &self.0.detail
    }

    /// The path of the field at fault.
    pub fn field(&self) -> Option<&str> {
        Some(self.0.field.as_str()).filter(|path| !path.is_empty())
    }

    /// The character of a formula at fault, from 0.
    pub fn position(&self) -> Option<usize> {
        self.0.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field() {
            Some(field) => write!(out, "{field}: {}", self.detail()),
            None => out.write_str(self.detail()),
        }
    }
}

impl std::error::Error for Error {}

/// [`Error::at`] on a result.
pub trait At {
    #[must_use]
    fn at(self, parent: impl fmt::Display) -> Self;
}

impl<T> At for Result<T> {
    fn at(self, parent: impl fmt::Display) -> Self {
        self.map_err(|error| error.at(parent))
    }
}

/// A caller's text in backquotes, cut short so that an error stays small whatever was sent.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Names as a list for a sentence: "`a`, `b` or `c`" when `last_word` is "or".
pub fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>, last_word: &str) -> String {
    const MOST: usize = 24;
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(MOST).map(|name| quoted(name.as_ref())).collect();
    if let more @ 1.. = names.count() {
        shown.push(format!("{more} more"));
    }
    match shown.split_last() {
        None => "none".into(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {last_word} {last}", rest.join(", ")),
    }
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| -> String {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        letters.take(64).flat_map(char::to_lowercase).collect()
    };
    let typed = plain(typed);
    let slips_allowed = (typed.chars().count() + 1) / 4 + usize::from(typed.len() == 2);
    known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &plain(name)), name))
        .filter(|(slips, _)| *slips <= slips_allowed)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, name)| name)
}

/// The name that a unit variant has in JSON.
pub fn name_of(variant: impl serde::Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

/// "1 step", or "3 steps".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// A field whose value will not do.
pub fn invalid(field: impl fmt::Display, detail: impl Into<String>) -> Error {
    Code::InvalidValue.because(detail).at(field)
}

/// `advice` shows what to send.
pub fn missing(field: &str, advice: &str) -> Error {
    Code::MissingField.because(format!("`{field}` is missing. {advice}")).at(field)
}
