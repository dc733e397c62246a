//! jiter's JSON parser as a serde deserializer that reads a large table on two cores.
//!
//! The second core starts at what looks like the beginning of a row near the middle. Its rows are
//! used only if the first arrives at that very byte inside a list, so a wrong guess changes nothing.

use std::fmt;
use std::sync::OnceLock;

use jiter::{Jiter, JiterError, LinePosition, Peek};
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Visitor};

/// Below this many bytes, waking another core takes longer than it saves.
const LARGE: usize = 256 << 10;

#[derive(Debug)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(what: T) -> Self {
        Self(what.to_string())
    }
}

/// Equally long rows of numbers, and the byte after their list's closing bracket.
struct Rows {
    numbers: Vec<f64>,
    width: usize,
    end: usize,
}

/// The rest of a list of rows, from the row at `start` on.
struct Ahead<'a> {
    text: &'a [u8],
    start: usize,
    rows: OnceLock<Option<Rows>>,
}

impl<'a> Ahead<'a> {
    fn guess(text: &'a str) -> Option<Self> {
        let middle =
            (text.len() / 2..text.len()).find(|&place| text.is_char_boundary(place)).filter(|_| text.len() >= LARGE)?;
        let rest = text[middle..].split_once("],")?.1.trim_ascii_start();
        rest.starts_with('[').then(|| Self {
            text: text.as_bytes(),
            start: text.len() - rest.len(),
            rows: OnceLock::new(),
        })
    }

    fn read(&self) -> Option<Rows> {
        let (mut jiter, mut numbers, mut width) = (Jiter::new(&self.text[self.start..]), Vec::new(), None);
        loop {
            let (before, mut next) = (numbers.len(), jiter.next_array().ok()?);
            while let Some(peek) = next {
                numbers.push(jiter.known_float(peek).ok().filter(|number| number.is_finite())?);
                next = jiter.array_step().ok()?;
            }
            let length = numbers.len() - before;
            if length == 0 || length != *width.get_or_insert(length) {
                return None;
            }
            if jiter.array_step().ok()?.is_none() {
                return Some(Rows { numbers, width: length, end: self.start + jiter.current_index() });
            }
        }
    }

    /// Whichever core gets here first does the reading.
    fn rows(&self) -> Option<&Rows> {
        self.rows.get_or_init(|| self.read()).as_ref()
    }
}

pub struct Parser<'a> {
    text: &'a [u8],
    /// It reads the text from `offset` on.
    jiter: Jiter<'a>,
    offset: usize,
    /// What the value at hand begins with.
    peek: Peek,
    ahead: Option<&'a Ahead<'a>>,
}

/// Gives `read` a parser at the text's one value.
pub fn parse<T>(text: &str, read: impl FnOnce(&mut Parser) -> Result<T, Fault>) -> Result<T, Fault> {
    let ahead = Ahead::guess(text);
    let whole = || {
        let mut parser = Parser {
            text: text.as_bytes(),
            jiter: Jiter::new(text.as_bytes()),
            offset: 0,
            peek: Peek::Null,
            ahead: ahead.as_ref(),
        };
        parser.peek = parser.run(Jiter::peek)?;
        let value = read(&mut parser)?;
        parser.run(Jiter::finish).map(|()| value)
    };
    let Some(ahead) = &ahead else { return whole() };
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| _ = ahead.rows());
        whole()
    })
}

#[cold]
fn fault(text: &[u8], place: usize, what: impl fmt::Display) -> Fault {
    Fault(format!("{what} at {}", LinePosition::find(text, place)))
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn run<'s, T>(&'s mut self, step: impl FnOnce(&'s mut Jiter<'a>) -> Result<T, JiterError>) -> Result<T, Fault> {
        let (text, offset) = (self.text, self.offset);
        step(&mut self.jiter).map_err(|error| fault(text, offset + error.index, error.error_type))
    }

    #[inline(never)]
    fn visit_other<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Fault> {
        match self.peek {
            Peek::Array => visitor.visit_seq(Items { parser: self, is_first: true, spliced: None }),
            Peek::Object => visitor.visit_map(Entries { parser: self, is_first: true }),
            Peek::String => visitor.visit_str(self.run(Jiter::known_str)?),
            Peek::Null => self.run(Jiter::known_null).and_then(|()| visitor.visit_unit()),
            peek @ (Peek::True | Peek::False) => visitor.visit_bool(self.run(|jiter| jiter.known_bool(peek))?),
            _ => Err(fault(self.text, self.offset + self.jiter.current_index(), "expected a value")),
        }
    }
}

impl<'de> de::Deserializer<'de> for &mut Parser<'_> {
    type Error = Fault;

    #[inline(always)]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let peek = self.peek;
        if !peek.is_num() {
            return self.visit_other(visitor);
        }
        match self.run(|jiter| jiter.known_float(peek))? {
            number if number.is_finite() => visitor.visit_f64(number),
            _ => Err(fault(self.text, self.offset + self.jiter.current_index(), "a number too large for a double")),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

struct Items<'p, 'a> {
    parser: &'p mut Parser<'a>,
    is_first: bool,
    spliced: Option<std::slice::Chunks<'a, f64>>,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Fault;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        if self.spliced.is_none() {
            let parser = &mut *self.parser;
            let Some(peek) = (if std::mem::take(&mut self.is_first) {
                parser.run(Jiter::known_array)
            } else {
                parser.run(Jiter::array_step)
            })?
            else {
                return Ok(None);
            };
            parser.peek = peek;
            let is_there =
                |ahead: &&Ahead| peek == Peek::Array && ahead.start == parser.offset + parser.jiter.current_index();
            let Some(rows) = parser.ahead.filter(is_there).and_then(Ahead::rows) else {
                return seed.deserialize(parser).map(Some);
            };
            (parser.jiter, parser.offset) = (Jiter::new(&parser.text[rows.end..]), rows.end);
            self.spliced = Some(rows.numbers.chunks(rows.width));
        }
        self.spliced
            .as_mut()
            .and_then(Iterator::next)
            .map(|row| seed.deserialize(SeqDeserializer::new(row.iter().copied())))
            .transpose()
    }
}

struct Entries<'p, 'a> {
    parser: &'p mut Parser<'a>,
    is_first: bool,
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let key = if std::mem::take(&mut self.is_first) {
            self.parser.run(Jiter::known_object)
        } else {
            self.parser.run(Jiter::next_key)
        }?;
        key.map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.parser.peek = self.parser.run(Jiter::peek)?;
        seed.deserialize(&mut *self.parser)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::request::Input;

    fn as_serde_reads_it(text: &str) -> Option<Input> {
        serde_json::from_str::<Value>(text).ok().and_then(|value| serde_json::from_value(value).ok())
    }

    #[test]
    fn a_large_text_reads_the_same_wherever_its_middle_falls() {
        let rows: Vec<Value> = (0..30_000).map(|row| json!([row, f64::from(row) / 7.0])).collect();
        let spoiled = |place: usize, odd_one: Value| [&rows[..place], &[odd_one], &rows[place..]].concat();
        let in_text = format!("{}[1],[2]]", " ".repeat(600_000));
        for value in [
            json!({"x": rows, "y": [1]}),
            json!(spoiled(29_000, json!([1]))),
            json!(spoiled(5, json!("a"))),
            json!([[rows], [rows]]),
            json!([in_text]),
        ] {
            for text in [value.to_string(), format!("{value:#}")] {
                assert!(Input::from_json(&text).ok() == as_serde_reads_it(&text));
            }
        }
        let broken = format!("{}\n x", json!(rows));
        assert!(Input::from_json(&broken).unwrap_err().detail().contains("line 2 column 2"));
    }

    #[test]
    fn agrees_with_serde_json_on_what_is_json() {
        for text in [
            "",
            "[1,]",
            "{\"a\":1,}",
            "01",
            "1.",
            "-",
            "+1",
            "1e999",
            "NaN",
            "Infinity",
            "'a'",
            "[1 2]",
            "\"\\x\"",
            "nul",
            "1e-999",
            "[\"\\u00e9\", true, null]",
            "0.1234567890123456789012",
        ] {
            assert_eq!(Input::from_json(text).ok(), as_serde_reads_it(text), "{text}");
        }
    }
}
