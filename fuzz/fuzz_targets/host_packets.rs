#![no_main]

use std::time::Duration;

use isostep::net::{Guest, GuestOptions, GuestStatus, Host, MAX_PACKET_BYTES, Role};
use isostep_fuzz::matches::{Rough, host, input, options, packets};

/// Updates the guests and then the host, with no delay between them. Returns the last packet of a guest.
fn frame(host: &mut Host<Rough>, guests: &mut [(&str, Guest<Rough>)], now: Duration) -> Vec<u8> {
    let mut last = Vec::new();
    for (name, guest) in guests.iter_mut() {
        let send = |packet: &[u8]| {
            host.receive(name, packet);
            last = packet.to_vec();
        };
        guest.update(now, &input(0, now), send).unwrap();
    }
    let send = |player: &str, packet: &[u8]| {
        assert!(packet.len() <= MAX_PACKET_BYTES);
        guests.iter_mut().filter(|(name, _)| *name == player).for_each(|(_, guest)| guest.receive(packet));
    };
    host.update(now, send).unwrap();
    last
}

// Whatever one guest sends, another plays on in step.
libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let mut host = host(options());
    let mut guests = ["honest", "forger"].map(|name| (name, Guest::new(GuestOptions::default())));
    host.join("honest", Role::Player).unwrap();
    // A spectator sends no chunks, so the script's are the first.
    host.join("forger", Role::Spectator).unwrap();
    frame(&mut host, &mut guests, Duration::ZERO);
    let mut now = Duration::from_millis(34);
    let session = frame(&mut host, &mut guests, now)[1..5].to_vec();
    assert!(host.stats_of("forger").unwrap().connected);
    host.join("forger", Role::Player).unwrap();
    host.tell("forger", "hello").unwrap();

    let last = (Vec::new(), Duration::from_millis(200));
    for (packet, wait) in packets(script, &session, 2).into_iter().chain([last.clone(), last]) {
        if !packet.is_empty() {
            host.receive("forger", &packet);
        }
        now += wait;
        frame(&mut host, &mut guests[..1], now);
    }
    let honest = &guests[0].1;
    assert_eq!((honest.status(), honest.stats().desyncs, honest.stats().joins), (GuestStatus::Playing, 0, 1));
    assert_eq!(host.players()[0].name, "honest");
    Host::<Rough>::restore(&host.save(), options()).unwrap().step(|_, _| {}).ok();
});
