//! Any text is refused with a message, or replayed as saved cases.
#![no_main]

use hitproof::Impact;
use hitproof_fuzz::{assert_presentable, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Two of the subjects are faulty, so that findings are written up too.
    let checks = [
        hitproof::overlap(|_: plain::Rect, _| false),
        hitproof::sweep(|_: plain::Rect, _, _| Some(Impact::at(0.5))),
        hitproof::contacts(plain::Contacts::default),
    ];
    for check in checks {
        assert_presentable(check.replay(&String::from_utf8_lossy(bytes)).run());
    }
});
