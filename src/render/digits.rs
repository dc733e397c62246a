//! Lists of numbers as text.

pub const LONGEST_NUMBER: usize = 24;

fn digits(buffer: &mut zmij::Buffer, number: f64) -> &[u8] {
    if number.is_finite() { buffer.format_finite(number).as_bytes() } else { b"null" }
}

/// Appends the doubles with commas between them, each in the fewest digits that read back as it, or as `null`.
pub fn print_numbers(text: &mut Vec<u8>, numbers: &[f64]) {
    match numbers.len() {
        1 => text.extend_from_slice(digits(&mut zmij::Buffer::new(), numbers[0])),
        2..=8 => print_by::<8, { 8 * (LONGEST_NUMBER + 1) }>(text, numbers),
        _ => print_by::<32, { 32 * (LONGEST_NUMBER + 1) }>(text, numbers),
    }
}

/// Prints a `FEW` before it copies any: reading digits straight after they were written stalls the CPU.
fn print_by<const FEW: usize, const BYTES: usize>(text: &mut Vec<u8>, numbers: &[f64]) {
    text.reserve((LONGEST_NUMBER + 1) * numbers.len());
    let (mut buffers, mut line) = ([(); FEW].map(|()| zmij::Buffer::new()), [0; BYTES]);
    for numbers in numbers.chunks(FEW) {
        let (mut printed, mut end): ([&[u8]; FEW], _) = ([&[]; FEW], 0);
        for (place, (buffer, number)) in buffers.iter_mut().zip(numbers).enumerate() {
            // A run at rest repeats its numbers.
            let is_repeat = place > 0 && number.to_bits() == numbers[place - 1].to_bits();
            printed[place] = if is_repeat { printed[place - 1] } else { digits(buffer, *number) };
        }
        for digits in &printed[..numbers.len()] {
            let (length, target) = (digits.len(), &mut line[end..=end + digits.len()]);
            // Two overlapping copies of a fixed length need no call, and most doubles are this long.
            if (16..=32).contains(&length) {
                target[..16].copy_from_slice(&digits[..16]);
                target[length - 16..length].copy_from_slice(&digits[length - 16..]);
            } else {
                target[..length].copy_from_slice(digits);
            }
            target[length] = b',';
            end += length + 1;
        }
        text.extend_from_slice(&line[..end]);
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
