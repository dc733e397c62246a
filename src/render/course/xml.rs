//! What the two question banks share: nested elements, and text that stays text.

use std::io;

use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::budget::{Budget, Cost};
use crate::error::{Code, Error, Result};
use crate::number::{Number, Scalar};

pub struct Xml<'a, 'b>(&'a mut Writer<&'b mut dyn io::Write>);

/// Without the characters that XML cannot hold in any form.
fn allowed(text: &str) -> String {
    let is_forbidden = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, "")
}

impl Xml<'_, '_> {
    pub fn nest(
        &mut self,
        name: &str,
        attributes: &[(&str, &str)],
        inside: impl FnOnce(&mut Xml) -> io::Result<()>,
    ) -> io::Result<()> {
        let values: Vec<String> = attributes.iter().map(|(_, value)| allowed(value)).collect();
        let attributes = attributes.iter().zip(&values).map(|((name, _), value)| (*name, value.as_str()));
        self.0
            .create_element(name)
            .with_attributes(attributes)
            .write_inner_content(|writer| inside(&mut Xml(writer)))
            .map(drop)
    }

    pub fn leaf(&mut self, name: &str, attributes: &[(&str, &str)], text: &str) -> io::Result<()> {
        self.nest(name, attributes, |xml| xml.0.write_event(Event::Text(BytesText::new(&allowed(text)))))
    }
}

pub fn document(file: &mut dyn io::Write, root: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<()> {
    let mut writer = Writer::new_with_indent(file, ' ', 1);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    root(&mut Xml(&mut writer))?;
    writer.get_mut().write_all(b"\n")
}

/// Charges for bytes as they are written, and keeps none.
struct Meter<'a> {
    budget: &'a Budget<'a>,
    bytes: usize,
    charged: usize,
    refusal: Option<Error>,
}

impl io::Write for Meter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const STEP: usize = 16 << 10;
        self.bytes += bytes.len();
        while self.charged < self.bytes {
            self.charged += STEP;
            let cost = (Cost::time(10.0) + Cost::memory(1.0)) * STEP as f64;
            if let Err(refusal) = self.budget.still_wanted().and_then(|()| self.budget.spend(cost)) {
                self.refusal = Some(refusal);
                return Err(io::ErrorKind::QuotaExceeded.into());
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A document's size, from writing it for nothing: escaping and repetition make any estimate wrong.
pub fn measure(budget: &Budget, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<usize> {
    let mut meter = Meter { budget, bytes: 0, charged: 0, refusal: None };
    write(&mut meter).map_err(|error| meter.refusal.take().unwrap_or_else(|| unwritten(error)))?;
    Ok(meter.bytes)
}

pub fn unwritten(error: impl std::fmt::Display) -> Error {
    Code::Internal.because(format!("The question bank could not be written: {error}."))
}

/// Plain paragraphs as HTML.
pub fn html<S: AsRef<str>>(paragraphs: impl IntoIterator<Item = S>) -> String {
    paragraphs
        .into_iter()
        .map(|text| format!("<p>{}</p>", escape(text.as_ref()).replace("&apos;", "&#39;").replace('\n', "<br>")))
        .collect()
}

/// Never a fraction, which no platform reads.
pub fn decimal(number: &Number) -> String {
    Number::typed(number.value()).to_string()
}
