//! Any bytes are refused with a message, or held against a run as an accepted file.
#![no_main]

use hitproof_fuzz::{assert_presentable, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = std::env::temp_dir().join(format!("hitproof-fuzz-{}.json", std::process::id()));
    std::fs::write(&file, bytes).unwrap();
    let report = hitproof::overlap(|_: plain::Rect, _| false).name("never").cases(16).accepted(&file).run();
    std::fs::remove_file(&file).unwrap();
    assert_presentable(report);
});
