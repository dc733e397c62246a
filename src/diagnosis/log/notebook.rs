//! Jupyter notebooks: what their cells printed, and the HTML tables that fastai and Transformers draw, as console text.

use jiter::{Jiter, JiterError, Peek};
use quick_xml::events::Event;

use crate::error::{Code, Result};

/// The way to the outputs, and those among them that can hold a log.
const PATHS: [&str; 4] = ["worksheets", "cells", "outputs", "data"];
const PRINTED: &str = "text";
const DRAWN: [&str; 2] = ["text/html", "html"];

pub fn is_notebook(text: &str) -> bool {
    let mut parser = Jiter::new(text.as_bytes());
    matches!(parser.next_object(), Ok(Some("cells" | "metadata" | "nbformat" | "nbformat_minor")))
        && text.contains("\"nbformat\"")
}

/// The outputs of all cells, in order.
pub fn outputs(notebook: &str) -> Result<String> {
    let (mut parser, mut console) = (Jiter::new(notebook.as_bytes()).with_allow_inf_nan(), String::new());
    gather(&mut parser, 0, &mut console).map_err(|error| {
        let position = jiter::LinePosition::find(notebook.as_bytes(), error.index);
        Code::MalformedJson.because(format!("This notebook is not JSON: {} at {position}.", error.error_type))
    })?;
    Ok(console)
}

fn gather(parser: &mut Jiter, depth: usize, console: &mut String) -> std::result::Result<(), JiterError> {
    match parser.peek()? {
        peek if depth > 2 * PATHS.len() => parser.known_skip(peek)?,
        Peek::Array => {
            let mut next = parser.known_array()?;
            while next.is_some() {
                gather(parser, depth + 1, console)?;
                next = parser.array_step()?;
            }
        }
        Peek::Object => {
            let mut next = parser.known_object()?;
            while let Some(key) = next {
                match key {
                    PRINTED => join_lines(parser, console)?,
                    _ if PATHS.contains(&key) => gather(parser, depth + 1, console)?,
                    _ if DRAWN.contains(&key) => {
                        let mut html = String::new();
                        join_lines(parser, &mut html)?;
                        write_tables(&html, console);
                    }
                    _ => parser.next_skip()?,
                }
                next = parser.next_key()?;
            }
        }
        peek => parser.known_skip(peek)?,
    }
    Ok(())
}

/// A notebook keeps text as one string, or as a list of its lines.
fn join_lines(parser: &mut Jiter, text: &mut String) -> std::result::Result<(), JiterError> {
    if parser.peek()? != Peek::Array {
        text.push_str(parser.next_str()?);
        return Ok(());
    }
    let mut next = parser.known_array()?;
    while next.is_some() {
        text.push_str(parser.next_str()?);
        next = parser.array_step()?;
    }
    Ok(())
}

/// Each row of a table as a line, with tabs between its cells.
fn write_tables(html: &str, console: &mut String) {
    let mut reader = quick_xml::Reader::from_str(html);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    let mut in_cell = false;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "tr" => console.push('\n'),
                "td" | "th" => in_cell = true,
                _ => {}
            },
            Ok(Event::End(tag)) => match tag.name().as_ref() {
                "table" => console.push('\n'),
                "td" | "th" => {
                    in_cell = false;
                    console.push('\t');
                }
                _ => {}
            },
            Ok(Event::Text(text)) if in_cell => console.push_str(text.trim()),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
    }
}
