//! Which column holds the answers to each question.

use super::Expected;
use crate::error::{Code, Result, listed, nearest, quoted};
use crate::homework::answer_key::Question;
use crate::homework::exercise::prompt;
use crate::homework::key::Key;
use crate::table::Sheet;

/// The ways that a header may name a question, the surest first.
#[derive(Clone, Copy)]
enum Way {
    Id,
    IdInAnyCase,
    Prompt,
    /// `q1. Find…`, `(a) …`
    IdAndMark,
    /// Moodle's `Response 2`.
    Response,
    /// `Question 1`, `Q1: …`
    AnnouncedId,
    /// Canvas puts its own number before the prompt.
    EndsWithPrompt,
    /// `q1 Find…`. Last, since `a` also starts "A comment".
    IdAndSpace,
}

const WAYS: [Way; 8] = [
    Way::Id,
    Way::IdInAnyCase,
    Way::Prompt,
    Way::IdAndMark,
    Way::Response,
    Way::AnnouncedId,
    Way::EndsWithPrompt,
    Way::IdAndSpace,
];

fn plain(text: &str) -> String {
    text.to_lowercase().replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A question, as headers are compared with it.
struct Wanted<'a> {
    question: &'a Question,
    number: usize,
    id: String,
    prompt: String,
}

impl Wanted<'_> {
    fn is_named(&self, written: &str, header: &str, way: Way) -> bool {
        // The `.` of `1.2` does not end the id `1`.
        let ends_id = |rest: &str| {
            rest.strip_prefix(['.', ')', ':', ']', '-', '–', '|'])
                .is_some_and(|rest| !rest.starts_with(char::is_numeric))
                || [" - ", " – ", " (", " :"].iter().any(|mark| rest.starts_with(mark))
        };
        let after_id = || header.trim_start_matches(['(', '[']).strip_prefix(&self.id);
        match way {
            Way::Id => written == &*self.question.id,
            Way::IdInAnyCase => header == self.id,
            Way::Prompt => header == self.prompt,
            Way::IdAndMark => after_id().is_some_and(ends_id),
            Way::Response => header.strip_prefix("response ").is_some_and(|number| number.parse() == Ok(self.number)),
            Way::AnnouncedId => ["question", "part", "answer", "q"].iter().any(|word| {
                let rest = header
                    .strip_prefix(word)
                    .and_then(|rest| rest.trim_start_matches([' ', '(']).strip_prefix(&self.id));
                rest.is_some_and(|rest| rest.is_empty() || ends_id(rest))
            }),
            Way::EndsWithPrompt => self.prompt.len() > 10 && header.ends_with(&self.prompt),
            Way::IdAndSpace => after_id().is_some_and(|rest| rest.starts_with(' ')),
        }
    }
}

/// Each question's column. One that the teacher marks may have none.
pub fn find(sheet: &Sheet, expected: &Expected) -> Result<Vec<Option<usize>>> {
    let key = expected.key;
    let written = sheet.header().unwrap_or_default();
    let headers: Vec<String> = written.iter().map(|header| plain(header)).collect();
    let named = |question: &Question| expected.columns.get(&*question.id).map(|header| sheet.find(header)).transpose();
    let mut columns = key.questions.iter().map(named).collect::<Result<Vec<_>>>()?;
    let mut is_taken = vec![false; headers.len()];
    columns.iter().flatten().filter(|column| **column < headers.len()).for_each(|column| is_taken[*column] = true);
    let wanted = |(question, number)| Wanted {
        question,
        number,
        id: plain(&question.id),
        prompt: plain(&prompt::shown(question, key)),
    };
    let mut wanted: Vec<Wanted> = key.questions.iter().zip(1..).map(wanted).collect();
    // The id `1 a` has the first claim on a header that `1` also starts.
    wanted.sort_by_key(|wanted| std::cmp::Reverse(wanted.id.len()));
    for way in WAYS {
        for wanted in &wanted {
            let column = &mut columns[wanted.number - 1];
            if column.is_some() {
                continue;
            }
            let fits = |place: &usize| !is_taken[*place] && wanted.is_named(&written[*place], &headers[*place], way);
            match (0..headers.len()).filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [only] => {
                    is_taken[only] = true;
                    *column = Some(only);
                }
                ref several => {
                    let names = listed(several.iter().map(|place| &written[*place]), "and");
                    let id = quoted(&wanted.question.id);
                    let detail = format!(
                        "The columns {names} could each hold the answers to {id}. Keep one, or name it in `columns`."
                    );
                    return Err(Code::BadTable.because(detail));
                }
            }
        }
    }
    let is_missing =
        |(question, column): &(&Question, &Option<usize>)| column.is_none() && !matches!(question.key, Key::Manual);
    let Some((question, _)) = key.questions.iter().zip(&columns).find(is_missing) else { return Ok(columns) };
    let free = written.iter().zip(&is_taken).filter(|(_, is_taken)| !**is_taken).map(|(header, _)| header.as_str());
    let hint = match nearest(&question.id, free) {
        Some(near) => format!("Did you mean {}?", quoted(near)),
        None => format!("The columns are {}.", listed(sheet.names(), "and")),
    };
    let id = quoted(&question.id);
    Err(Code::BadTable
        .because(format!("There is no column {id}. {hint} Start its header with the id, or name it in `columns`.")))
}
