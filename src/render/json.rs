//! serde_json, with its doubles handed to [`Out`].

use std::cell::RefCell;
use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Out;
use crate::error::{Code, Result};

/// serde_json keeps its writer and its formatter apart; here they are one.
#[derive(Clone, Copy)]
struct Shared<'a, 'b, 'c>(&'a RefCell<&'b mut Out<'c>>);

impl io::Write for Shared<'_, '_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().bytes(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Formatter for Shared<'_, '_, '_> {
    #[inline]
    fn write_f64<W: ?Sized + io::Write>(&mut self, _writer: &mut W, number: f64) -> io::Result<()> {
        self.0.borrow_mut().number(number);
        Ok(())
    }
}

/// One line of JSON. A number that is not finite is null.
pub fn json<T: Serialize + ?Sized>(reply: &T, out: &mut Out) -> Result<()> {
    let cell = RefCell::new(out);
    let written = reply.serialize(&mut Serializer::with_formatter(Shared(&cell), Shared(&cell)));
    cell.into_inner().text("\n");
    written.map_err(|error| Code::Internal.because(format!("The reply could not be written: {error}.")))
}
