//! Any bytes are refused, or read as a level.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| hitproof::fuzz_levels(data));
