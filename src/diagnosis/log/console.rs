//! Console text: each number is filed under the words before it, so `Epoch 3: loss = 0.52` has an epoch and a loss.

use super::names::{is_counter_word, is_loss_word, is_phase_word};
use super::series::Collection;
use crate::table::{Kind, read_cell};

/// Words that stand between a name and its number without being part of the name.
const FILLERS: [&str; 10] = ["is", "was", "of", "the", "current", "now", "set", "at", "after", "on"];
const WRAPPERS: [&str; 8] = ["tensor", "tf.Tensor", "array", "np.float32", "np.float64", "Array", "numpy", "Variable"];
const LONGEST_NAME: usize = 4;

pub fn read(text: &str) -> Collection {
    // A progress bar redraws its line, and the last drawing counts; unless the whole run is one bar.
    let settled = scan(text.lines().filter_map(|line| line.rsplit('\r').find(|frame| !frame.trim().is_empty())));
    if settled.longest_loss(None) > 2 || !text.contains('\r') {
        return settled;
    }
    scan(text.lines().flat_map(|line| line.split('\r')))
}

/// The start of the text alone, to learn cheaply whether it is of this kind.
pub fn read_top(text: &str) -> Collection {
    let end = (0..=text.len().min(1 << 16)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    read(&text[..end])
}

fn scan<'a>(lines: impl Iterator<Item = &'a str>) -> Collection {
    let mut scanner = Scanner::default();
    for (row, line) in lines.enumerate() {
        scanner.line(row, line);
    }
    scanner.collection
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(f64),
    /// Any other character but a space.
    Mark(char),
}

/// Splits off the first token. Colour codes are passed over.
fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    *rest = rest.trim_start_matches([' ', '\u{a0}']);
    while let Some(code) = rest.strip_prefix("\u{1b}[") {
        *rest = code.split_once(char::is_alphabetic).map_or("", |(_, after)| after.trim_start_matches(' '));
    }
    let first = rest.chars().next()?;
    let (token, length) = if let Some((value, length)) = leading_number(rest) {
        (Token::Number(value), length)
    } else if first.is_alphabetic() || first == '_' {
        let length = rest.find(|c: char| !c.is_alphanumeric() && !"_/.".contains(c)).unwrap_or(rest.len());
        (Token::Word(rest[..length].trim_end_matches(['.', '/'])), length)
    } else {
        (Token::Mark(first), first.len_utf8())
    };
    *rest = &rest[length..];
    Some(token)
}

/// The number that `text` starts with, and its length.
fn leading_number(text: &str) -> Option<(f64, usize)> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    let bytes = unsigned.as_bytes();
    let run_from =
        |start: usize, test: fn(&u8) -> bool| start + bytes[start..].iter().take_while(|byte| test(byte)).count();
    let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let mut end = match bytes {
        [b'n' | b'N' | b'i' | b'I', ..] => run_from(0, |byte| byte.is_ascii_alphanumeric() || *byte == b'_'),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => run_from(0, u8::is_ascii_digit),
        _ => return None,
    };
    // `0,52` and `1,234.5` are one number each, but `0.5,0.4` is two.
    let whole = end;
    while bytes.get(end) == Some(&b',') && digit_at(end + 1) && digit_at(0) {
        end = run_from(end + 1, u8::is_ascii_digit);
    }
    if bytes.get(end) == Some(&b'.') && !bytes[0].is_ascii_alphabetic() {
        end = run_from(end + 1, u8::is_ascii_digit);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let digits = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'-' | b'+')));
        end = if digit_at(digits) { run_from(digits, u8::is_ascii_digit) } else { end };
    }
    let (value, end) = match (unsigned[..end].parse(), bytes[0].is_ascii_digit()) {
        (Ok(value), _) => (value, end),
        (Err(_), false) => return None,
        (Err(_), true) => match read_cell(&unsigned[..end]) {
            // Format strings group thousands far more often than they write three places after a decimal comma.
            (Kind::CommaOrGroup, value) => ((value * 1000.0).round(), end),
            (Kind::Word, _) => (unsigned[..whole].parse().ok()?, whole),
            (_, value) => (value, end),
        },
    };
    Some((sign * value, text.len() - unsigned.len() + end))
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
        while let Some(token) = next_token(&mut rest) {
            match token {
                Token::Word(word) if WRAPPERS.contains(&word) => line.is_wrapped = true,
                Token::Word(word) => {
                    self.in_list = false;
                    self.words.push(word);
                }
                // The second half of `3/10` is a total.
                Token::Number(_) if previous == Token::Mark('/') => {}
                Token::Number(value) => self.number(value, &mut line),
                Token::Mark('[') if self.opens_list(row, &line, rest) => {
                    self.spell_name(line.phase);
                    self.in_list = true;
                }
                Token::Mark(']') if self.in_list => self.in_list = false,
                Token::Mark(',' | ';' | '|' | '\t' | '-' | '{' | ']') if !self.awaits_number(token, previous) => {
                    line.phase = line.phase.or(self.words.iter().copied().find(|word| is_phase_word(word)));
                    self.words.clear();
                }
                Token::Mark(_) => {}
            }
            previous = token;
        }
    }

    /// `loss:` may be set apart from its number by a tab.
    fn awaits_number(&self, token: Token, previous: Token) -> bool {
        token == Token::Mark('\t') && matches!(previous, Token::Mark(':' | '=')) && !self.words.is_empty()
    }

    /// A list of losses as Python prints it, and not the brackets of `Epoch [1/10]` or `[1, 2000] loss: 2.2`.
    fn opens_list(&self, row: usize, line: &Line, rest: &str) -> bool {
        let is_alone = row == 0 && line.numbers == 0 && self.words.is_empty();
        let mut after = rest.chars().take(200).skip_while(|&c| c != ']').skip(1);
        let ends_line = after.all(|c| !c.is_alphanumeric());
        match self.words.last() {
            Some(word) => !is_counter_word(word) && !is_phase_word(word),
            None => is_alone && ends_line,
        }
    }

    fn number(&mut self, value: f64, line: &mut Line<'a>) {
        if line.numbers == 0 {
            line.phase = line.phase.or(self.words.iter().copied().find(|word| is_phase_word(word)));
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
    }

    /// Turns the last few words into the current name.
    fn spell_name(&mut self, phase: Option<&'a str>) {
        self.words.retain(|word| !is_filler(word));
        let words = &self.words[self.words.len().saturating_sub(LONGEST_NAME)..];
        let has_phase = || words.iter().flat_map(|word| word.split(['_', '/'])).any(is_phase_word);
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

fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}
