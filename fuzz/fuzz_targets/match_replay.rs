#![no_main]

use std::sync::LazyLock;

use isostep::net::MatchReplay;
use isostep_fuzz::matches::brawl::Brawl;
use isostep_fuzz::matches::{replay_header, sealed};

static HEADER: LazyLock<Vec<u8>> = LazyLock::new(replay_header);

libfuzzer_sys::fuzz_target!(|messages: &[u8]| {
    let Ok(mut replay) = MatchReplay::<Brawl>::open(&sealed(&[&HEADER, messages]), "") else { return };
    // Every step takes at least a byte, whether it fails or not.
    assert!((0..=messages.len()).any(|_| replay.step() == Ok(false)));
});
