#![no_main]

use isostep::{FORMAT_VERSION, Snapshot};
use isostep_fuzz::{SNAPSHOT_HEADER, exercise, sealed};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    for format in 1..=FORMAT_VERSION as u8 {
        let header = [&SNAPSHOT_HEADER[..4], &[format], &SNAPSHOT_HEADER[5..]].concat();
        if let Ok(snapshot) = Snapshot::from_bytes(&sealed(&[&header, contents])) {
            exercise(&snapshot);
        }
    }
});
