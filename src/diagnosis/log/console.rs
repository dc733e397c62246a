//! Console text: each number is filed under the words before it, so `Epoch 3: loss = 0.52` has an epoch and a loss.

use super::heading::Heading;
use super::names::{is_counter_word, is_loss_word, is_phase_word, is_score_word};
use super::progress::{all_frames, settled_lines};
use super::series::Collection;
use super::token::{Token, next_token};
use crate::error::Code;

/// Words that stand between a name and its number without being part of the name.
const FILLERS: [&str; 13] = ["for", "in", "th", "is", "was", "of", "the", "current", "now", "set", "at", "after", "on"];
const WRAPPERS: [&str; 8] = ["tensor", "tf.Tensor", "array", "np.float32", "np.float64", "Array", "numpy", "Variable"];
const LONGEST_NAME: usize = 4;
/// Lists aside, a line with more is a dump of something else, and its rest is passed over.
const MOST_TOKENS: usize = 10_000;

/// Whether a heading names the numbers in the lines under it.
#[derive(Clone, Copy, PartialEq)]
enum Tables {
    Read,
    PassOver,
}

pub fn read(text: &str) -> Collection {
    read_with(text, Tables::Read)
}

fn read_with(text: &str, tables: Tables) -> Collection {
    // A progress bar redraws its line, and the last drawing counts; unless the whole run is one bar.
    let is_one_line = !text.trim().contains(['\n', '\r']);
    let mut settled = scan(Scanner { is_one_line, ..Scanner::default() }, tables, settled_lines(text));
    if is_one_line {
        // Where lines were run together, so may their numbers have been.
        let joined = "The log is one long line. With curl, use `--data-binary @FILE`, as `-d` drops the line ends.";
        let repeated = settled.series.iter_mut().filter(|one| !one.notes.is_empty());
        repeated.for_each(|one| one.fault = Some(Code::BadTable.because(joined)));
    }
    if settled.longest_loss(None) > 2 || is_one_line {
        return settled;
    }
    scan(Scanner::default(), tables, all_frames(text))
}

/// The start of the text alone, to learn cheaply whether it is of this kind and not a table.
pub fn read_top(text: &str) -> Collection {
    let end = (0..=text.len().min(1 << 16)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    read_with(&text[..end], Tables::PassOver)
}

fn scan<'a>(mut scanner: Scanner<'a>, tables: Tables, lines: impl Iterator<Item = &'a str>) -> Collection {
    let mut heading = Heading::default();
    for (row, line) in lines.enumerate() {
        if tables == Tables::PassOver || !heading.takes(row, line, &mut scanner.collection) {
            scanner.line(row, line);
        }
    }
    scanner.collection
}

#[derive(Default)]
struct Scanner<'a> {
    collection: Collection,
    /// The words since the last number or separator.
    words: Vec<&'a str>,
    /// The name of the last number, which a list's further numbers share.
    name: String,
    /// A bracketed list of numbers is open, perhaps since an earlier line.
    in_list: bool,
    /// The text is a single line, where `loss: 0.9, 0.7, 0.6` is a list without its brackets.
    is_one_line: bool,
}

/// What is known so far about one line.
#[derive(Default)]
struct Line<'a> {
    row: usize,
    /// `Test` or `train`, standing before the first number or alone, holds for all the line's losses.
    phase: Option<&'a str>,
    numbers: usize,
    /// The words of `Cost after iteration 100: 0.58`, which name the number after the next.
    postponed: Option<Vec<&'a str>>,
    is_wrapped: bool,
}

impl<'a> Scanner<'a> {
    fn line(&mut self, row: usize, text: &'a str) {
        let (mut rest, mut line) = (text, Line { row, ..Line::default() });
        let mut previous = Token::Mark('\n');
        self.words.clear();
        if let Some((name, count)) = bracketed_count(text).filter(|_| !self.in_list) {
            self.collection.file(name, row, count);
        }
        let mut tokens = 0;
        while tokens < MOST_TOKENS
            && let Some(token) = next_token(&mut rest, self.in_list)
        {
            tokens += usize::from(!self.in_list || token == Token::Mark('['));
            match token {
                Token::Word(word) if WRAPPERS.contains(&word) => line.is_wrapped = true,
                Token::Word(word) => {
                    self.in_list = false;
                    self.words.drain(..self.words.len().saturating_sub(3 * LONGEST_NAME));
                    self.words.push(word);
                }
                // The second half of `3/10` is a total.
                Token::Number(_) if previous == Token::Mark('/') => {}
                Token::Number(index) if self.is_index(index, previous, rest) => {
                    line.postponed = Some(std::mem::replace(&mut self.words, vec!["step"]));
                    self.spell_name(None);
                    self.file(row, index);
                }
                Token::Number(value) => self.number(value, &mut line),
                Token::Mark('[') if self.opens_list(row, &line, rest) => {
                    self.spell_name(line.phase);
                    self.in_list = true;
                }
                Token::Mark(']') if self.in_list => self.in_list = false,
                Token::Mark(',' | ';' | '|' | '\t' | '-' | '{' | ']') if !self.awaits_number(token, previous) => {
                    line.phase = self.phase().or(line.phase);
                    self.words.clear();
                }
                Token::Mark(_) => {}
            }
            previous = token;
        }
    }

    /// Whether a number after a loss's name only says which one follows: `loss[3] = 0.5`, `Loss after 100 steps: 0.5`.
    fn is_index(&self, number: f64, previous: Token, mut rest: &str) -> bool {
        let Some(last) = self.words.last() else { return false };
        if number.fract() != 0.0 || matches!(previous, Token::Mark(':' | '=')) || is_counter_word(last) {
            return false;
        }
        let is_padding = |token: &Token| match *token {
            Token::Mark(mark) => matches!(mark, ']' | ')'),
            Token::Word(word) => is_filler(last) && (is_counter_word(word) || word == "th"),
            Token::Number(_) => false,
        };
        let next = std::iter::from_fn(|| next_token(&mut rest, false)).take(4).find(|token| !is_padding(token));
        matches!(next, Some(Token::Mark(':' | '=') | Token::Word("is")))
            && self.words.iter().any(|word| is_loss_word(word))
    }

    /// `loss:` may be set apart from its number by a tab.
    fn awaits_number(&self, token: Token, previous: Token) -> bool {
        token == Token::Mark('\t') && matches!(previous, Token::Mark(':' | '=')) && !self.words.is_empty()
    }

    /// A list of losses as Python prints it, and not the brackets of `Epoch [1/10]` or `[1, 2000] loss: 2.2`.
    fn opens_list(&self, row: usize, line: &Line, rest: &str) -> bool {
        let is_alone = row == 0 && line.numbers == 0 && self.words.is_empty();
        let mut after = rest.chars().take(200).skip_while(|&c| c != ']').skip(1);
        match self.words.last() {
            Some(word) => {
                !is_counter_word(word) && !is_phase_word(word) && !matches!(after.find(|&c| c != ' '), Some(':' | '='))
            }
            None => is_alone && after.all(|c| !c.is_alphanumeric()),
        }
    }

    fn number(&mut self, value: f64, line: &mut Line<'a>) {
        // After a time or a count, `Test: [3/10]` holds for the line, but `val acc 0.9` only for itself.
        let is_measure = |word: &&str| is_loss_word(word) || is_score_word(word);
        let only_counts = || match self.words.as_slice() {
            [.., last] => !self.words.iter().any(is_measure) && (is_phase_word(last) || is_counter_word(last)),
            [] => false,
        };
        if line.numbers == 0 || only_counts() {
            line.phase = line.phase.or(self.phase());
        }
        // MMEngine writes `Epoch(train) [3]`.
        if matches!(self.words.as_slice(), [.., counter, phase] if is_counter_word(counter) && is_phase_word(phase)) {
            self.words.pop();
        }
        line.numbers += 1;
        if self.in_list {
            return self.file(line.row, value);
        }
        if let Some(words) = line.postponed.take()
            && self.words.iter().all(|word| is_filler(word) || is_counter_word(word))
            && (self.words.is_empty() || !words.is_empty())
        {
            self.words = words;
        } else if let [before @ .., last] = self.words.as_slice()
            && (is_counter_word(last) || last.eq_ignore_ascii_case("after"))
        {
            if before.last().is_some_and(|word| word.eq_ignore_ascii_case("best")) {
                return self.words.clear();
            }
            let names_loss = before.iter().any(|word| is_loss_word(word));
            line.postponed = Some(if names_loss { before.to_vec() } else { Vec::new() });
            self.words.drain(..self.words.len() - 1);
            self.spell_name(None);
            return self.file(line.row, value);
        } else if self.words.is_empty() && !line.is_wrapped {
            return;
        }
        line.is_wrapped = false;
        self.spell_name(line.phase);
        self.file(line.row, value);
        self.in_list = self.is_one_line;
    }

    fn phase(&self) -> Option<&'a str> {
        self.words.iter().copied().find(|word| is_phase_word(word))
    }

    /// Turns the last few words into the current name.
    fn spell_name(&mut self, phase: Option<&'a str>) {
        self.words.retain(|word| !is_filler(word));
        let words = &self.words[self.words.len().saturating_sub(LONGEST_NAME)..];
        let has_phase = || words.iter().flat_map(|word| word.split(['_', '/', '-'])).any(is_phase_word);
        self.name.clear();
        for word in phase.filter(|_| !has_phase()).iter().chain(words) {
            self.name.push_str(if self.name.is_empty() { "" } else { " " });
            self.name.push_str(word);
        }
        self.words.clear();
    }

    fn file(&mut self, row: usize, value: f64) {
        let Some(series) = self.collection.named(&self.name) else { return };
        if self.in_list || series.rows.last() != Some(&(row as u32)) {
            series.push(row, value);
        } else if series.notes.is_empty() {
            series.notes.push(format!("Line {} has this name twice. The first on each line was taken.", row + 1));
        }
    }
}

/// The count that opens a line: XGBoost's `[12]`, or the epoch of `[3, 2000]`, `[3/10][50/600]` and timm's `Train: 3 [`.
fn bracketed_count(line: &str) -> Option<(&'static str, f64)> {
    if let Some((epoch, _)) = line.strip_prefix("Train: ").and_then(|rest| rest.split_once(" [")) {
        return Some(("epoch", epoch.parse::<u32>().ok()?.into()));
    }
    let (inside, after) = line.strip_prefix('[')?.split_once(']')?;
    let mut numbers = inside.split([',', '/']).map(|number| number.trim().parse::<u32>());
    let count = numbers.next()?.ok()?;
    let is_count = numbers.next().is_none_or(|total| total.is_ok()) && numbers.next().is_none();
    let name = if inside.contains(',') || after.starts_with('[') { "epoch" } else { "round" };
    (is_count && after.contains(char::is_alphabetic)).then_some((name, count.into()))
}

fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}
