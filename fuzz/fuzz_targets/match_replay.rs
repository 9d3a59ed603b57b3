#![no_main]

use std::sync::LazyLock;

use isostep::net::{MatchReplay, ReplayOptions};
use isostep_fuzz::matches::{Rough, replay_header, sealed};

static HEADER: LazyLock<Vec<u8>> = LazyLock::new(replay_header);

libfuzzer_sys::fuzz_target!(|messages: &[u8]| {
    let options = ReplayOptions::default().allow_mismatch(true);
    let Ok(mut replay) = MatchReplay::<Rough>::open(&sealed(&[&HEADER, messages]), options) else { return };
    // Every step takes at least a byte, whether it fails or not.
    assert!((0..=messages.len()).any(|_| replay.step() == Ok(false)));
    assert_eq!(replay.tick(), replay.first_tick() + replay.length());
    _ = replay.seek(replay.first_tick() + replay.length() / 2);
});
