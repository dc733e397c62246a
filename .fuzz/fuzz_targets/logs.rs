//! Any bytes are an error, or a curve that gets a diagnosis.

#![no_main]

use stepsize::budget::Budget;
use stepsize::diagnosis::{Log, compare, diagnose};

/// The bytes as the records of an event file. A fuzzer would never get past the checksums by itself.
fn as_records(bytes: &[u8]) -> Vec<u8> {
    let checked =
        |data: &[u8]| [data, &crc32c::crc32c(data).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes()].concat();
    let records = bytes.split(|&byte| byte == b'|').take(200);
    records.flat_map(|data| [checked(&(data.len() as u64).to_le_bytes()), checked(data)].concat()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &as_records(bytes)] {
        if let Ok(curve) = Log::read_file(file, None, &Budget::default()).and_then(|log| log.into_curve(None, None)) {
            let points = curve.loss.len();
            assert_eq!(diagnose(curve.clone(), None).points, points);
            assert!(compare(vec![(0.1, curve.clone()), (0.2, curve)]).is_some());
        }
    }
});
