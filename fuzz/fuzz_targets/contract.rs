//! Any text is refused with a message, or is a contract that checks can run under.
#![no_main]

use hitproof::Contract;
use hitproof_fuzz::{assert_presentable, assert_printable, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match Contract::from_toml(&String::from_utf8_lossy(bytes)) {
    Err(error) => assert_printable(&error.to_string()),
    Ok(contract) => {
        // One suite an input, since a check costs far more than the parsing.
        let check = match bytes.len() % 3 {
            0 => hitproof::overlap(plain::overlap),
            1 => hitproof::sweep(plain::sweep),
            _ => hitproof::contacts(plain::Contacts::default),
        };
        assert_presentable(check.contract(contract).cases(4).run());
    }
});
