#![no_main]

use std::time::Duration;

use isostep::net::{Guest, GuestOptions, MAX_PACKET_BYTES};
use isostep_fuzz::matches::brawl::{Brawl, keys};
use isostep_fuzz::matches::{OFFER, packets, sealed};

// Whatever the host sends, the guest keeps to its limits.
libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let mut guest = Guest::<Brawl>::new(GuestOptions::default().max_prediction(Duration::from_millis(100)));
    let (mut now, mut hello) = (Duration::ZERO, Vec::new());
    guest.update(now, &[], |packet| hello = packet.to_vec()).unwrap();
    guest.receive(&sealed(&[&[OFFER], &hello[1..5], &[7]]));

    for (packet, wait) in packets(script, &[7, 0, 0, 0], 3) {
        guest.receive(&packet);
        now += wait;
        // A forged state may well make the game's rules fail.
        _ = guest.update(now, &keys(0, now.as_millis() as u64), |packet| {
            assert!(packet.len() <= MAX_PACKET_BYTES)
        });
        let stats = guest.stats();
        assert!(stats.predicted_tick - stats.confirmed_tick <= 24);
        guest.confirmed();
        guest.drain_notices();
        for body in guest.world().iter().flat_map(|world| world.moving_bodies()) {
            guest.motion(body.id()).unwrap();
        }
    }
});
