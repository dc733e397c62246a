//! Where a reply is written.
//!
//! Printing doubles is most of the work of a large reply. So the text is
//! written with holes for them, each stretch is filled in on whichever core is free, and the
//! stretches are sent on in order as they are done. So whatever a writer was estimated to write, only a few stretches
//! are held at once.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{fmt, io};

use super::digits::{LONGEST_NUMBER, print_numbers, print_whole_numbers};
use crate::error::{Code, Error, Result};

/// A stretch ends at this many doubles, or bytes of text.
pub(super) const STRETCH: (usize, usize) = (8192, 128 << 10);
const STRETCHES_AHEAD: usize = 16;

/// Takes each part of a reply as it is ready.
pub type Sink<'a> = &'a mut dyn FnMut(Vec<u8>) -> Result<()>;

pub struct Out<'a> {
    text: Vec<u8>,
    holes: Holes,
    full_at: (usize, usize),
    ahead: VecDeque<Receiver<Vec<u8>>>,
    sink: Option<Sink<'a>>,
    failure: Option<Error>,
}

/// The doubles that are still to be printed.
#[derive(Default)]
struct Holes {
    numbers: Vec<f64>,
    /// Each hole's place in the text, and how many of the numbers go there, with commas between them.
    places: Vec<(usize, usize)>,
}

/// The text with its holes filled.
fn filled(text: Vec<u8>, holes: &Holes) -> Vec<u8> {
    if holes.numbers.is_empty() {
        return text;
    }
    let mut filled = Vec::with_capacity(text.len() + (LONGEST_NUMBER + 1) * holes.numbers.len());
    let (mut copied, mut numbers) = (0, &holes.numbers[..]);
    for &(place, count) in &holes.places {
        match text[copied..place] {
            [separator] => filled.push(separator),
            ref between => filled.extend_from_slice(between),
        }
        print_numbers(&mut filled, &numbers[..count]);
        (copied, numbers) = (place, &numbers[count..]);
    }
    filled.extend_from_slice(&text[copied..]);
    filled
}

impl<'a> Out<'a> {
    /// Keeps the whole reply for [`Out::finish`], and uses this thread alone.
    pub fn whole() -> Self {
        let (text, holes) =
            (Vec::with_capacity(2048), Holes { numbers: Vec::with_capacity(256), places: Vec::with_capacity(32) });
        Self { text, holes, full_at: (usize::MAX, usize::MAX), ahead: VecDeque::new(), sink: None, failure: None }
    }

    /// As [`Out::whole`], but it fails once the text, or the room for its numbers, reaches `bytes`.
    pub fn at_most(bytes: usize) -> Self {
        Self { full_at: (bytes / LONGEST_NUMBER, bytes), ..Self::whole() }
    }

    /// Gives a large reply to `sink` in parts, all but the last.
    pub fn in_parts(sink: Sink<'a>) -> Self {
        Self { sink: Some(sink), full_at: STRETCH, ..Self::whole() }
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if self.text.len() + bytes.len() < self.full_at.1 {
            self.text.extend_from_slice(bytes);
        } else {
            self.in_stretches(bytes);
        }
    }

    #[cold]
    fn in_stretches(&mut self, bytes: &[u8]) {
        for stretch in bytes.chunks(self.full_at.1) {
            self.text.extend_from_slice(stretch);
            self.end_stretch();
        }
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    /// A comma and a double. It joins a double just before it, since several print faster together.
    #[inline]
    pub fn next_number(&mut self, number: f64) {
        match self.holes.places.last_mut() {
            Some((place, count)) if *place == self.text.len() && self.holes.numbers.len() < self.full_at.0 => {
                *count += 1;
                self.holes.numbers.push(number);
            }
            _ => {
                self.text(",");
                self.numbers(&[number]);
            }
        }
    }

    /// One or more doubles, with commas between, and `null` for any that is not finite.
    #[inline]
    pub fn numbers(&mut self, numbers: &[f64]) {
        self.holes.places.push((self.text.len(), numbers.len()));
        self.holes.numbers.extend_from_slice(numbers);
        if self.holes.numbers.len() >= self.full_at.0 {
            self.end_stretch();
        }
    }

    #[inline]
    pub fn whole_number(&mut self, number: usize) {
        self.text(itoa::Buffer::new().format(number));
    }

    /// With commas between them.
    pub fn whole_numbers(&mut self, numbers: &[impl itoa::Integer + Send + 'static]) {
        for (place, numbers) in numbers.chunks(STRETCH.0).enumerate() {
            let comma = if place == 0 { "" } else { "," };
            if self.sink.is_none() || numbers.len() < STRETCH.0 {
                self.text(comma);
                print_whole_numbers(&mut self.text, numbers);
                continue;
            }
            let numbers = numbers.to_vec();
            self.end_stretch();
            self.print_elsewhere(move || {
                let mut text = comma.into();
                print_whole_numbers(&mut text, &numbers);
                text
            });
        }
    }

    /// Text that is long enough to be sent as it is.
    pub fn part(&mut self, text: Vec<u8>) {
        if self.sink.is_none() {
            return self.bytes(&text);
        }
        self.end_stretch();
        self.text = text;
        self.end_stretch();
    }

    /// Fails once nobody is reading, so that a long writer can give up.
    pub fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    #[cold]
    fn end_stretch(&mut self) {
        let text = std::mem::take(&mut self.text);
        let holes = std::mem::take(&mut self.holes);
        if self.sink.is_none() {
            self.failure = Some(Code::OverLimit.because("The reply is too long to be held whole."));
        } else if !holes.numbers.is_empty() {
            self.print_elsewhere(move || filled(text, &holes));
        } else if !text.is_empty() {
            self.queue(|done| drop(done.send(text)));
        }
    }

    fn print_elsewhere(&mut self, print: impl FnOnce() -> Vec<u8> + Send + 'static) {
        self.queue(|done| rayon::spawn_fifo(move || drop(done.send(print()))));
    }

    /// Gives `start` the place of the next part.
    fn queue(&mut self, start: impl FnOnce(SyncSender<Vec<u8>>)) {
        if self.failure.is_none() {
            let (done, receiver) = sync_channel(1);
            start(done);
            self.ahead.push_back(receiver);
            self.send_until(STRETCHES_AHEAD);
        }
    }

    /// Sends on what is done, and waits until at most `left` stretches are not.
    fn send_until(&mut self, left: usize) {
        while let (Some(next), Some(sink), None) = (self.ahead.front(), &mut self.sink, &self.failure) {
            let part = match next.try_recv() {
                Ok(part) => Ok(part),
                Err(_) if self.ahead.len() <= left => return,
                Err(_) => next.recv().map_err(|_| Code::Internal.because("A part of the reply could not be printed.")),
            };
            self.failure = part.and_then(sink).err();
            self.ahead.pop_front();
        }
    }

    /// The last part of the reply, or all of it.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let last = filled(std::mem::take(&mut self.text), &self.holes);
        self.send_until(0);
        self.check().map(|()| last)
    }
}

impl io::Write for Out<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes(bytes);
        if self.failure.is_none() { Ok(()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl fmt::Write for Out<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_is_held_than_a_limit_or_a_few_stretches() {
        let written = |length: usize| {
            let mut out = Out::at_most(1000);
            out.bytes(&vec![b'x'; length]);
            out.finish().map(|text| text.len()).ok()
        };
        assert_eq!([written(999), written(1000)], [Some(999), None]);

        let mut longest = 0;
        let mut sink = |part: Vec<u8>| {
            longest = longest.max(part.len());
            Ok(())
        };
        Out::in_parts(&mut sink).bytes(&vec![b'x'; 50 * STRETCH.1]);
        assert_eq!(longest, STRETCH.1);
    }

    #[test]
    fn parts_join_to_the_whole() {
        let numbers: Vec<f64> = (0..100_000).map(|n| 1.0 / f64::from(n)).collect();
        let mut joined = Vec::new();
        let mut sink = |part: Vec<u8>| {
            joined.extend(part);
            Ok(())
        };
        let mut out = Out::in_parts(&mut sink);
        crate::render::json(&numbers, &mut out).unwrap();
        let last = out.finish().unwrap();
        assert!(!joined.is_empty());
        assert_eq!([joined, last].concat(), (serde_json::to_string(&numbers).unwrap() + "\n").into_bytes());
    }
}
