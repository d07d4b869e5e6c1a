//! Any bytes as requests get lines of JSON back, and any line as an adapter's reply is refused or judged.
#![no_main]

use hitproof::{Corners, Xywh, fuzzing};
use hitproof_fuzz::{assert_json, assert_printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for replies in [fuzzing::serve::<Xywh<f64>>(bytes), fuzzing::serve::<Corners<i64>>(bytes)] {
        String::from_utf8(replies).expect("replies are UTF-8").lines().for_each(assert_json);
    }
    for finding in fuzzing::hear::<Xywh<f32>>(bytes) {
        assert_printable(&finding.to_string());
    }
});
