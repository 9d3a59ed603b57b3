#![no_main]

use isostep::Snapshot;
use isostep_fuzz::{SNAPSHOT_HEADER, exercise, sealed};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    if let Ok(snapshot) = Snapshot::from_bytes(&sealed(&[SNAPSHOT_HEADER, contents])) {
        exercise(&snapshot);
    }
});
