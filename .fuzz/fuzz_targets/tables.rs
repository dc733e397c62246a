//! Any bytes are an error, or a table whose columns are equally long and finite.

#![no_main]

use stepsize::table::{Missing, Selection, Target, decode, read_dataset};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    for (missing, labels) in [(Missing::Refuse, false), (Missing::Drop, true)] {
        let selection = Selection {
            target: None,
            features: None,
            missing,
            holds: if labels { Target::Labels } else { Target::Amounts },
            intercept: true,
            most_features: 1000,
        };
        let Ok(data) = read_dataset(&text, &selection) else { continue };
        for column in data.features.iter().chain([&data.target]) {
            assert!(column.len() == data.target.len() && column.iter().all(|cell| cell.is_finite()));
        }
        assert!(data.header.is_none_or(|(names, _)| names.len() == data.features.len()));
    }
});
