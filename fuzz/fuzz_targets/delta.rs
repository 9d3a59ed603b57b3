#![no_main]

use isostep_fuzz::{DELTA_HEADER, base, exercise, sealed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, contents)) = input.split_first() else { return };
    let base = base(choice);
    let delta = sealed(&[DELTA_HEADER, &base.checksum().to_le_bytes(), contents]);
    if let Ok(snapshot) = base.apply_delta(&delta) {
        exercise(&snapshot);
    }
});
