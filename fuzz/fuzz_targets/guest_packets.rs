#![no_main]

use std::time::Duration;

use isostep::net::{Guest, GuestOptions, Host, MAX_PACKET_BYTES};
use isostep_fuzz::matches::brawl::Leap;
use isostep_fuzz::matches::{OFFER, Rough, input, options, packets, sealed};

// Whatever the host sends, the guest keeps to its limits.
libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let settings = GuestOptions::default().max_prediction(Duration::from_millis(50));
    let mut guest = Guest::<Rough>::new(settings.lockstep(script.len().is_multiple_of(4)));
    let (mut now, mut hello) = (Duration::ZERO, Vec::new());
    guest.update(now, &input(0, now), |packet| hello = packet.to_vec()).unwrap();
    guest.receive(&sealed(&[&[OFFER], &hello[1..5], &[7, 0, 0, 0]]));

    for (packet, wait) in packets(script, &[7, 0, 0, 0], 3) {
        guest.receive(&packet);
        now += wait;
        _ = guest.command(&Leap(packet.len() as u8));
        // A forged state may well make the game's rules fail.
        _ = guest.update(now, &input(0, now), |packet| assert!(packet.len() <= MAX_PACKET_BYTES));
        let stats = guest.stats();
        // 50 ms at the highest tick rate and speed.
        assert!(stats.predicted_tick - stats.confirmed_tick <= 192);
        guest.confirmed();
        guest.drain_notices();
        for body in guest.world().iter().flat_map(|world| world.moving_bodies()) {
            guest.motion(body.id()).unwrap();
        }
    }
    if guest.world().is_some() && guest.stats().frames == 0 {
        _ = Host::take_over(&guest, options()).unwrap().step(|_, _| {});
    }
});
