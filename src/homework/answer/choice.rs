//! The options that an answer picks: by letter, by text, or by both.

use super::text::{cut, inside, tidied};
use super::{Constants, Read, Unreadable, number};
use crate::request::Input;

/// An option is lettered from `a`.
pub const MOST_OPTIONS: usize = 26;

pub fn letter_of(place: usize) -> char {
    char::from(b'a' + place as u8)
}

fn folded(text: &str) -> String {
    text.to_lowercase().replace(' ', "")
}

/// The options of one question, ready to be compared with answers.
#[derive(Clone, Debug)]
pub struct Options {
    pub texts: Vec<String>,
    tidy: Vec<String>,
}

impl Options {
    pub fn new(texts: Vec<String>) -> Self {
        let tidy = |text: &String| tidied(&Input::Text(text.clone()), usize::MAX).unwrap_or_else(|_| text.clone());
        Self { tidy: texts.iter().map(tidy).collect(), texts }
    }

    /// Two options that no answer could tell apart.
    pub fn repeated(&self) -> Option<&String> {
        let mut places = 0..self.tidy.len();
        places.find(|&place| self.tidy[..place].contains(&self.tidy[place])).map(|place| &self.texts[place])
    }

    fn by_letter(&self, text: &str) -> Option<usize> {
        let lower = text.to_lowercase();
        let letter = ["option", "answer", "choice", "is", ":"]
            .iter()
            .fold(lower.as_str(), |rest, word| rest.strip_prefix(word).unwrap_or(rest).trim_start());
        let [letter] = *letter.trim_matches(['(', ')', '[', ']', '.', ':', ' ']).as_bytes() else { return None };
        Some(usize::from(letter.checked_sub(b'a')?)).filter(|place| *place < self.texts.len())
    }

    fn by_text(&self, text: &str) -> Option<usize> {
        let only = |is_same: &dyn Fn(&str) -> bool| {
            let mut places = (0..self.tidy.len()).filter(|&place| is_same(&self.tidy[place]));
            places.next().filter(|_| places.next().is_none())
        };
        let value = |text: &str| number::read(text, &Constants::default()).ok().filter(|_| !text.contains('='));
        let by_value = || value(text).and_then(|said| only(&|option| value(option).as_ref() == Some(&said)));
        only(&|option| option == text).or_else(|| only(&|option| folded(option) == folded(text))).or_else(by_value)
    }

    fn one(&self, text: &str) -> Read<usize> {
        let both = || {
            let (letter, rest) = text.split_once([')', '.', ':', ' '])?;
            Some((self.by_letter(letter)?, self.by_text(rest.trim_start_matches([' ', '-', ':', '.']))?))
        };
        match (self.by_letter(text), self.by_text(text), both()) {
            (Some(letter), Some(text), _) | (None, None, Some((letter, text))) if letter != text => {
                Err(Unreadable::SeveralAnswers)
            }
            (Some(place), ..) | (_, Some(place), _) | (.., Some((place, _))) => Ok(place),
            _ => Err(Unreadable::Garbled),
        }
    }

    /// The places of the options that `text` picks, ascending.
    pub fn read(&self, text: &str) -> Read<Vec<usize>> {
        let whole = self.one(text);
        if whole != Err(Unreadable::Garbled) {
            return whole.map(|place| vec![place]);
        }
        let list = inside(text).unwrap_or(text);
        let parted = list.replace(", and ", ",").replace(" and ", ",").replace('&', ",");
        // Letters that run together ascend, which tells `ac` from a word such as `bad`.
        let run_together = (list.is_ascii() && list.as_bytes().is_sorted())
            .then(|| (0..list.len()).map(|at| &list[at..=at]).collect());
        let ways = [
            Some(cut(list, |_, rest| rest.starts_with(';'))),
            Some(cut(list, |_, rest| rest.starts_with(','))),
            Some(cut(&parted, |_, rest| rest.starts_with([',', ';']))),
            Some(
                cut(&parted, |_, rest| rest.starts_with([',', ' ']))
                    .into_iter()
                    .filter(|item| !item.is_empty())
                    .collect(),
            ),
            run_together.filter(|_| list.bytes().all(|byte| byte.is_ascii_alphabetic())),
        ];
        let picked = |items: Vec<&str>| items.into_iter().map(|item| self.one(item)).collect::<Read<Vec<usize>>>().ok();
        let mut places = ways.into_iter().flatten().find_map(picked).ok_or(Unreadable::Garbled)?;
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }
}
