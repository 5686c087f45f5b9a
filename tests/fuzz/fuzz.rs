//! Fuzzes the reader that the variable `READER` names.
#![no_main]

use std::sync::LazyLock;

static READ: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    gomaze::fuzzing::READERS
        .iter()
        .find(|reader| reader.0 == name)
        .expect("no such reader")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READ(bytes));
