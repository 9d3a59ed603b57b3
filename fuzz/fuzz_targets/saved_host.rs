#![no_main]

use isostep::net::Host;
use isostep_fuzz::matches::{Rough, SAVE_HEADER, options, sealed};

// Whatever opens as a saved host plays on, and can be saved and restored again.
libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(mut host) = Host::<Rough>::restore(&sealed(&[SAVE_HEADER, body]), options()) else { return };
    for _ in 0..3 {
        // A forged state may well make the game's rules fail.
        _ = host.step(|_, _| {});
    }
    Host::<Rough>::restore(&host.save(), options()).unwrap();
});
