//! Lists of numbers as text.

pub const LONGEST_NUMBER: usize = 24;

/// Appends the doubles with commas between them, each in the fewest digits that read back as it, or as `null`.
pub fn print_numbers(text: &mut Vec<u8>, numbers: &[f64]) {
    text.reserve((LONGEST_NUMBER + 1) * numbers.len());
    let mut buffer = zmij::Buffer::new();
    // A run at rest repeats its numbers.
    for repeats in numbers.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
        let digits = if repeats[0].is_finite() { buffer.format_finite(repeats[0]) } else { "null" };
        for _ in repeats {
            text.extend_from_slice(digits.as_bytes());
            text.push(b',');
        }
    }
    text.pop();
}

/// The same for whole numbers.
pub fn print_whole_numbers(text: &mut Vec<u8>, numbers: &[impl itoa::Integer]) {
    let mut buffer = itoa::Buffer::new();
    for number in numbers {
        match buffer.format(*number).as_bytes() {
            [digit] => text.push(*digit),
            digits => text.extend_from_slice(digits),
        }
        text.push(b',');
    }
    text.pop();
}
