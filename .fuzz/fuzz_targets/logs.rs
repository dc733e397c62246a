//! Any bytes are an error, or a curve that gets a diagnosis.

#![no_main]

use stepsize::budget::Budget;
use stepsize::diagnosis::{Log, diagnose};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(curve) = Log::read_file(bytes, None, &Budget::default()).and_then(|log| log.into_curve(None, None)) {
        let points = curve.loss.len();
        assert_eq!(diagnose(curve, Some(0.1)).points, points);
    }
});
