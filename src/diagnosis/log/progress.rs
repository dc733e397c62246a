//! Progress bars, which print one line many times over.

use super::token::{Token, next_token};

/// A bar goes back to the start of its line with a return, or with backspaces.
const REDRAWS: [char; 2] = ['\r', '\u{8}'];

/// Every drawing of every line.
pub fn all_frames(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(REDRAWS)).filter(|frame| !frame.is_empty())
}

/// The lines as they stand at the end. Of the bars under Keras's `Epoch 3/10`, only the epoch's last is left.
pub fn settled_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut lines = text.lines().map(last_frame).peekable();
    let mut is_in_epoch = false;
    let mut held: Option<(&str, f64)> = None;
    std::iter::from_fn(move || {
        loop {
            if held.is_some() && lines.peek().is_none_or(|line| starts_epoch(line)) {
                return held.take().map(|(line, _)| line);
            }
            let line = lines.next()?;
            is_in_epoch |= starts_epoch(line);
            let Some(total) = is_in_epoch.then(|| keras_batches(line)).flatten() else { return Some(line) };
            // A bar of another length is that of `evaluate` or `predict`.
            let is_later = |(earlier, batches): (&str, f64)| {
                batches == total && (line.contains("val_") || !earlier.contains("val_"))
            };
            if held.is_none_or(is_later) {
                held = Some((line, total));
            }
        }
    })
}

fn last_frame(line: &str) -> &str {
    line.rsplit(REDRAWS).find(|frame| !frame.trim().is_empty()).unwrap_or("")
}

fn starts_epoch(line: &str) -> bool {
    let counts = line.trim().strip_prefix("Epoch ").and_then(|rest| rest.split_once('/'));
    counts.is_some_and(|(epoch, total)| epoch.parse::<u64>().is_ok() && total.parse::<u64>().is_ok())
}

/// The number of batches, for a line such as `12/40 [==>…] - ETA: 3s - loss: 0.5`.
fn keras_batches(line: &str) -> Option<f64> {
    let mut rest = line;
    match [(); 3].map(|()| next_token(&mut rest, true)) {
        [Some(Token::Number(_)), Some(Token::Mark('/')), Some(Token::Number(total))] => {
            rest.contains(" - loss: ").then_some(total)
        }
        _ => None,
    }
}
