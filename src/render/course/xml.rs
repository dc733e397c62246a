//! What the two question banks share: nested elements, and text that stays text.

use std::io;

use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::error::{Code, Result};
use crate::number::{Number, Scalar};

pub struct Xml<'a>(&'a mut Writer<Vec<u8>>);

/// Without the characters that XML cannot hold in any form.
fn allowed(text: &str) -> String {
    let is_forbidden = |c: char| (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, "")
}

impl Xml<'_> {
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

pub fn document(root: impl FnOnce(&mut Xml) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut writer = Writer::new_with_indent(Vec::new(), ' ', 1);
    let written = writer
        .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
        .and_then(|()| root(&mut Xml(&mut writer)));
    written.map_err(|error| Code::Internal.because(format!("The XML could not be written: {error}.")))?;
    Ok([writer.into_inner(), vec![b'\n']].concat())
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
