//! Lists of numbers as text.

pub const LONGEST_NUMBER: usize = 24;
/// Numbers that are printed before any is copied: reading digits straight after they were written stalls the CPU.
const FEW: usize = 32;
const LINE: usize = FEW * (LONGEST_NUMBER + 1);

/// Two overlapping copies of a fixed length need no call.
#[inline(always)]
fn copy<const HALF: usize>(target: &mut [u8], digits: &[u8]) {
    target[..HALF].copy_from_slice(&digits[..HALF]);
    target[digits.len() - HALF..digits.len()].copy_from_slice(&digits[digits.len() - HALF..]);
}

/// Appends at most a [`FEW`] numbers, each with a comma after it, by way of `line`.
#[inline(always)]
fn append(text: &mut Vec<u8>, printed: &[&str], line: &mut [u8; LINE]) {
    let mut end = 0;
    for digits in printed.iter().map(|digits| digits.as_bytes()) {
        let (length, target) = (digits.len(), &mut line[end..=end + digits.len()]);
        match length {
            16..=32 => copy::<16>(target, digits),
            4..=8 => copy::<4>(target, digits),
            1 => target[0] = digits[0],
            _ => target[..length].copy_from_slice(digits),
        }
        target[length] = b',';
        end += length + 1;
    }
    text.extend_from_slice(&line[..end]);
}

fn digits(buffer: &mut zmij::Buffer, number: f64) -> &str {
    if number.is_finite() { buffer.format_finite(number) } else { "null" }
}

/// Appends one or more doubles with commas between them, each in the fewest digits that read back as it, or as `null`.
pub fn print_numbers(text: &mut Vec<u8>, numbers: &[f64]) {
    if let [only] = numbers {
        return text.extend_from_slice(digits(&mut zmij::Buffer::new(), *only).as_bytes());
    }
    text.reserve((LONGEST_NUMBER + 1) * numbers.len());
    let (mut buffers, mut line) = ([(); FEW].map(|()| zmij::Buffer::new()), [0; LINE]);
    for numbers in numbers.chunks(FEW) {
        let mut printed = [""; FEW];
        for (place, (buffer, number)) in buffers.iter_mut().zip(numbers).enumerate() {
            // A run at rest repeats its numbers.
            let is_repeat = place > 0 && number.to_bits() == numbers[place - 1].to_bits();
            printed[place] = if is_repeat { printed[place - 1] } else { digits(buffer, *number) };
        }
        append(text, &printed[..numbers.len()], &mut line);
    }
    text.pop();
}

/// The same for whole numbers.
pub fn print_whole_numbers(text: &mut Vec<u8>, numbers: &[impl itoa::Integer]) {
    let (mut buffers, mut line) = ([itoa::Buffer::new(); FEW], [0; LINE]);
    for numbers in numbers.chunks(FEW) {
        let mut printed = [""; FEW];
        for ((digits, buffer), number) in printed.iter_mut().zip(&mut buffers).zip(numbers) {
            *digits = buffer.format(*number);
        }
        append(text, &printed[..numbers.len()], &mut line);
    }
    text.pop();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_numbers_of_every_length_as_serde_json_does() {
        let longest = [-f64::MIN_POSITIVE, f64::MIN, -0.000_012_345_678_901_234_568];
        let odd = [0.0, -0.0, -0.0, f64::NAN, f64::NAN, f64::INFINITY, 5e-324, 1e15, 1e16];
        let shorter = (0..17).flat_map(|places| [(10f64.powi(places) / 7.0).round() / 10f64.powi(places); 3]);
        for numbers in [&longest[..], &odd, &shorter.collect::<Vec<f64>>()] {
            let mut text = Vec::new();
            print_numbers(&mut text, numbers);
            assert_eq!(format!("[{}]", String::from_utf8(text).unwrap()), serde_json::to_string(numbers).unwrap());
        }
    }

    #[test]
    fn prints_whole_numbers_as_serde_json_does() {
        let numbers: Vec<u64> = (0..64).map(|bits| u64::MAX >> bits).collect();
        let mut text = Vec::new();
        print_whole_numbers(&mut text, &numbers);
        assert_eq!(format!("[{}]", String::from_utf8(text).unwrap()), serde_json::to_string(&numbers).unwrap());
    }
}
