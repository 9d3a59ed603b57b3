//! Joining, leaving, refusals and reconnection.

use std::collections::VecDeque;
use std::time::Duration;

use isostep::net::HostEventKind::{Closed, Connected, Resumed, Silent};
use isostep::net::{CloseReason, Guest, GuestOptions, GuestStatus, Host, HostOptions, MAX_PLAYERS, Role};

use super::brawl::{self, Brawl, Keys};
use super::party::{Party, Route};

#[test]
fn a_late_guest_gets_a_large_state_in_pieces_through_heavy_loss() {
    let mut party = Party::brawl(1, 400, 0, Route::CLEAR);
    party.run(300);
    assert!(party.host.world().snapshot().to_bytes().len() > 10_000);
    party.invite("late", Role::Spectator, Route { loss_percent: 40, copy_percent: 10, ..Route::TYPICAL });
    assert!(party.guest(0).world().is_none() && party.guest(0).status() == GuestStatus::Connecting);
    party.run(3000);
    party.assert_in_step(30);
    assert_eq!(party.guest(0).player(), Some("late"));
}

#[test]
fn a_narrow_reliable_route_is_sent_the_state_only_once() {
    let mut party = Party::brawl(1, 400, 0, Route::CLEAR);
    party.run(300);
    let state = party.host.world().snapshot().to_bytes().len() as u64;
    party.invite("slow", Role::Spectator, Route::CLEAR).stalled_until = u64::MAX;
    // In order, at 10 bytes a millisecond.
    let (mut queue, mut credit) = (VecDeque::new(), 0);
    for _ in 0..3500 {
        party.run(1);
        let visitor = &mut party.visitors[0];
        visitor.up.receive(party.now).iter().for_each(|packet| party.host.receive("slow", packet));
        queue.extend(visitor.down.receive(party.now));
        credit = 1200.min(credit + 10);
        if let Some(packet) = queue.pop_front_if(|packet| packet.len() <= credit) {
            credit -= packet.len();
            visitor.guest.receive(&packet);
        }
    }
    party.assert_in_step(30);
    let sent = party.host.stats_of("slow").unwrap().bytes_sent;
    assert!(sent < state + 10_000, "{sent} for {state}");
}

#[test]
fn another_version_of_the_game_is_refused_and_told_why() {
    let mut party = Party::brawl(1, 0, 2, Route { loss_percent: 50, ..Route::CLEAR });
    *party.guest(1) = Guest::new(GuestOptions::new("1.1"));
    party.run(2000);
    assert_eq!(party.guest(1).status(), GuestStatus::Closed(CloseReason::Version));
    assert!(party.guest(1).world().is_none());
    assert_eq!(
        (party.names(), party.events_of("p1")),
        (vec!["p0".into()], vec![Closed(CloseReason::Version)])
    );

    *party.guest(1) = Guest::new(GuestOptions::default());
    party.host.join("p1", Role::Player).unwrap();
    party.run(3000);
    party.assert_in_step(40);
}

#[test]
fn a_state_over_the_guests_limit_is_refused() {
    let mut party = Party::brawl(1, 50, 1, Route::CLEAR);
    *party.guest(0) = Guest::new(GuestOptions::default().max_state_bytes(200));
    party.run(1000);
    assert_eq!(party.guest(0).status(), GuestStatus::Closed(CloseReason::BadState));
    assert_eq!(party.events_of("p0"), [Connected, Closed(CloseReason::BadState)]);
}

#[test]
fn a_silent_guest_stalls_nobody_and_comes_back_as_the_same_player() {
    for (pause, joins) in [(3000, 1), (30_000, 2)] {
        let mut party = Party::brawl(1, 3, 2, Route::CLEAR);
        party.run(1000);
        let (body, sent) = (party.host.game().body_of("p1"), party.host.stats_of("p1").unwrap().bytes_sent);
        party.visitors[1].frozen_until = party.now + pause;
        party.run(pause);
        assert!(party.guest(0).stats().confirmed_tick + 10 > party.now * 60 / 1000);
        assert!(party.host.stats_of("p1").unwrap().bytes_sent - sent < 15_000);
        party.run(1500);
        party.assert_in_step(10);
        assert_eq!((party.host.game().body_of("p1"), party.guest(1).stats().joins), (body, joins));
        assert_eq!(party.events_of("p1")[..3], [Connected, Silent, Resumed]);
    }
}

#[test]
fn a_silent_guests_input_clears_until_it_is_heard_again() {
    let held = Keys { x: 1, y: 2, dash: false };
    let mut party = Party::brawl(1, 0, 1, Route::CLEAR);
    party.visitors[0].input = Box::new(move |_| held);
    party.run(1000);
    party.visitors[0].frozen_until = 4000;
    party.run(1900);
    assert_eq!(party.host.players()[0].input, held);
    party.run(300);
    assert_eq!(party.host.players()[0].input, Keys::default());
    party.run(1500);
    assert_eq!(party.host.players()[0].input, held);
}

#[test]
fn a_removed_guest_is_told_even_after_an_outage() {
    for outage in [0, 8000] {
        let mut party = Party::brawl(1, 0, 1, Route { loss_percent: 50, ..Route::CLEAR });
        party.run(2000);
        party.host.leave("p0");
        party.visitors[0].frozen_until = 2000 + outage;
        party.run(outage + 2000);
        assert_eq!(party.guest(0).status(), GuestStatus::Closed(CloseReason::Removed));
    }
}

#[test]
fn a_restored_host_holds_each_seat_until_its_guest_returns_or_the_grace_ends() {
    let mut party = Party::brawl(1, 3, 2, Route::CLEAR);
    party.run(1000);
    let (saved, bodies) = (party.host.save(), party.host.game().fighters.clone());
    party.visitors[1].frozen_until = 6000;
    let options = || HostOptions::default().grace(Duration::from_secs(4));
    party.replace_host(Host::restore(&saved, options()).unwrap());
    party.run(3900);
    assert_eq!(party.host.game().fighters, bodies);
    party.run(2000);
    assert_eq!(party.host.game().fighters, bodies[..1]);
    assert_eq!(party.visitors.remove(1).guest.status(), GuestStatus::Closed(CloseReason::Timeout));
    party.assert_in_step(10);

    for length in 0..saved.len() {
        let refusal = Host::<Brawl>::restore(&saved[..length], options()).unwrap_err();
        assert_eq!(refusal.to_string(), "the saved host is cut short, damaged or of something else");
    }
}

#[test]
fn session_ids_differ_from_host_to_host_unless_they_share_a_secret() {
    let offer = |options: HostOptions| {
        let (mut host, mut offer) =
            (Host::new(brawl::world(0).unwrap(), Brawl::default(), options), Vec::new());
        host.join("ann", Role::Player).unwrap();
        let mut guest = Guest::<Brawl>::new(GuestOptions::default());
        guest.update(Duration::ZERO, &Keys::default(), |packet| host.receive("ann", packet)).unwrap();
        host.update(Duration::ZERO, |_, packet| offer = packet.to_vec()).unwrap();
        offer
    };
    assert_ne!(offer(HostOptions::default()), offer(HostOptions::default()));
    assert_eq!(offer(HostOptions::default().secret(b"a")), offer(HostOptions::default().secret(b"a")));
}

#[test]
fn a_guest_waits_for_a_silent_host_and_joins_its_successor() {
    let mut party = Party::brawl(1, 3, 1, Route::CLEAR);
    party.run(8000);
    party.visitors[0].stalled_until = 10_200;
    party.run(2199);
    let stats = party.guest(0).stats();
    assert_eq!(party.guest(0).status(), GuestStatus::Silent);
    assert_eq!(stats.predicted_tick, stats.confirmed_tick + 60);

    party.replace_host(Host::new(brawl::world(5).unwrap(), Brawl::default(), HostOptions::default()));
    party.host.join("p0", Role::Player).unwrap();
    party.visitors[0].is_audited = false;
    party.run(1000);
    party.assert_in_step(10);
    assert!(party.guest(0).stats().predicted_tick < 80);
}

#[test]
fn a_guest_that_says_goodbye_is_gone_at_once() {
    let mut party = Party::brawl(1, 0, 3, Route::CLEAR);
    party.run(1000);
    let mut leaver = party.visitors.remove(1);
    leaver.guest.leave(|packet| party.host.receive("p1", packet));
    party.run(500);
    party.assert_in_step(10);
    assert_eq!((party.names(), party.host.game().fighters.len()), (vec!["p0".into(), "p2".into()], 2));
    assert_eq!(party.events_of("p1"), [Connected, Closed(CloseReason::Left)]);
    assert_eq!(leaver.guest.status(), GuestStatus::Closed(CloseReason::Left));
}

#[test]
fn a_late_copy_of_an_old_packet_harms_no_session() {
    let mut party = Party::brawl(1, 0, 1, Route::CLEAR);
    let mut old = Vec::new();
    for _ in 0..1000 {
        party.run(1);
        for packet in party.visitors[0].up.receive(u64::MAX) {
            party.host.receive("p0", &packet);
            old.push(packet);
        }
    }
    for is_reloaded in [false, true] {
        if is_reloaded {
            *party.guest(0) = Guest::new(GuestOptions::default());
            party.run(1500);
        }
        for packet in &old {
            party.host.receive("p0", packet);
            party.run(10);
        }
        party.assert_in_step(10);
        assert_eq!(party.guest(0).stats().joins, 1);
    }
}

#[test]
fn a_full_match_and_a_long_name_are_refused() {
    let mut party = Party::brawl(1, 0, 0, Route::CLEAR);
    assert!(party.host.join(&"x".repeat(257), Role::Player).is_err());
    (0..MAX_PLAYERS).for_each(|seat| party.host.join(&seat.to_string(), Role::Player).unwrap());
    assert_eq!(
        party.host.join("more", Role::Player).unwrap_err().to_string(),
        "too many players: the limit is 256"
    );
    party.host.join("0", Role::Player).unwrap();
    party.host.join("more", Role::Spectator).unwrap();
}
