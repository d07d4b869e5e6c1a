//! Any bytes are refused with a message, or judged as a recording.
#![no_main]

use hitproof::{Contract, trace};
use hitproof_fuzz::assert_presentable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| assert_presentable(trace::check(bytes, &Contract::new())));
