//! serde_json, with its doubles handed to [`Out`].

mod series;

use std::io;

use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter, Serializer};

pub use series::PrintedAhead;

use super::Out;
use super::out::STRETCH;
use crate::error::{Code, Result};

/// Writes to [`Out`] rather than to the writer that serde_json offers, and gathers a list's doubles as it goes.
struct Gatherer<'a, 'b> {
    out: &'a mut Out<'b>,
    /// The doubles that have followed one another in a list, and whether a comma has come since.
    run: Vec<f64>,
    owes_comma: bool,
    /// Writes what belongs in an empty list.
    fill: &'a mut dyn FnMut(&mut Out),
    is_in_empty_list: bool,
}

impl<'b> Gatherer<'_, 'b> {
    #[inline]
    fn caught_up(&mut self) -> &mut Out<'b> {
        if !self.run.is_empty() {
            self.end_run();
        }
        self.out
    }

    #[inline(never)]
    fn end_run(&mut self) {
        self.out.numbers(&self.run);
        self.run.clear();
        if std::mem::take(&mut self.owes_comma) {
            self.out.text(",");
        }
    }
}

/// Each of these is written as serde_json would write it.
macro_rules! as_usual {
    ($($method:ident($($value:ident: $kind:ty)?))*) => {$(
        #[inline]
        fn $method<W: ?Sized + io::Write>(&mut self, _: &mut W $(, $value: $kind)?) -> io::Result<()> {
            CompactFormatter.$method(self.caught_up() $(, $value)?)
        }
    )*};
}

impl Formatter for Gatherer<'_, '_> {
    as_usual! {
        write_bool(value: bool) write_f32(value: f32) write_number_str(value: &str) write_raw_fragment(value: &str)
        write_i8(value: i8) write_i16(value: i16) write_i32(value: i32) write_i64(value: i64) write_i128(value: i128)
        write_u8(value: u8) write_u16(value: u16) write_u32(value: u32) write_u64(value: u64) write_u128(value: u128)
        begin_string() write_string_fragment(value: &str) write_char_escape(value: CharEscape) end_string()
        begin_object() begin_object_key(is_first: bool) begin_object_value() end_object()
    }

    fn begin_array<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_in_empty_list = true;
        CompactFormatter.begin_array(self.caught_up())
    }

    fn end_array<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        if std::mem::take(&mut self.is_in_empty_list) {
            (self.fill)(self.out);
        }
        CompactFormatter.end_array(self.caught_up())
    }

    /// As a double that is not finite, so that a list with gaps is still one run.
    #[inline]
    fn write_null<W: ?Sized + io::Write>(&mut self, unused: &mut W) -> io::Result<()> {
        self.write_f64(unused, f64::NAN)
    }

    fn write_byte_array<W: ?Sized + io::Write>(&mut self, _: &mut W, bytes: &[u8]) -> io::Result<()> {
        self.caught_up().text("[");
        self.out.whole_numbers(bytes);
        self.out.text("]");
        Ok(())
    }

    #[inline]
    fn begin_array_value<W: ?Sized + io::Write>(&mut self, _: &mut W, is_first: bool) -> io::Result<()> {
        self.is_in_empty_list = false;
        if !self.run.is_empty() {
            self.owes_comma = true;
        } else if !is_first {
            self.out.text(",");
        }
        Ok(())
    }

    #[inline]
    fn write_f64<W: ?Sized + io::Write>(&mut self, _: &mut W, number: f64) -> io::Result<()> {
        if self.run.len() == STRETCH.0 {
            self.end_run();
        }
        self.owes_comma = false;
        self.run.push(number);
        Ok(())
    }
}

impl Drop for Gatherer<'_, '_> {
    fn drop(&mut self) {
        self.caught_up();
    }
}

fn value<T: Serialize + ?Sized>(reply: &T, fill: &mut dyn FnMut(&mut Out), out: &mut Out) -> Result<()> {
    let gatherer = Gatherer { out, run: Vec::new(), owes_comma: false, fill, is_in_empty_list: false };
    let written = reply.serialize(&mut Serializer::with_formatter(io::sink(), gatherer));
    written.map_err(|error| Code::Internal.because(format!("The reply could not be written: {error}.")))
}

/// One line of JSON. A number that is not finite is null.
pub fn json<T: Serialize + ?Sized>(reply: &T, out: &mut Out) -> Result<()> {
    value(reply, &mut |_| (), out).map(|()| out.text("\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn writes_what_serde_json_writes() {
        let value =
            serde_json::json!([0.5, -1e300, null, 1.5, [2.5, [], 3.5], {"a\"\n": 0.1, "b": [1, 0.2, "c", true]}, 4.5]);
        let mut out = super::Out::whole();
        super::json(&value, &mut out).unwrap();
        assert_eq!(String::from_utf8(out.finish().unwrap()).unwrap(), format!("{value}\n"));
    }
}
