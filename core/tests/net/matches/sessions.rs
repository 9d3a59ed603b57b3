//! Joining, leaving, refusals and reconnection.

use std::collections::VecDeque;

use isostep::net::HostEventKind::{Closed, Connected, Resumed, Silent};
use isostep::net::{CloseReason, Guest, GuestOptions, GuestStatus, Host, HostOptions, MAX_PLAYERS, Role};

use super::brawl::{self, Brawl};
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
    assert_eq!((party.names(), party.events_of("p1")), (vec!["p0"], vec![Closed(CloseReason::Version)]));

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
fn the_host_may_rest_a_silent_guests_input() {
    let mut party = Party::brawl(1, 0, 1, Route::CLEAR);
    party.visitors[0].input = Box::new(|_| vec![1, 2, 0]);
    party.run(1000);
    party.visitors[0].frozen_until = 4000;
    party.run(2500);
    assert_eq!(party.host.players()[0].input, [1, 2, 0]);
    party.host.set_input("p0", &[]).unwrap();
    party.run(400);
    assert!(party.host.players()[0].input.is_empty());
    party.run(1500);
    assert_eq!(party.host.players()[0].input, [1, 2, 0]);
}

#[test]
fn a_guest_waits_for_a_silent_host_and_joins_its_successor() {
    let mut party = Party::brawl(1, 3, 1, Route::CLEAR);
    party.run(8000);
    party.host.leave("p0");
    party.run(2200);
    let stats = party.guest(0).stats();
    assert_eq!(party.guest(0).status(), GuestStatus::Silent);
    assert_eq!(stats.predicted_tick, stats.confirmed_tick + 60);

    party.host = Host::new(brawl::world(5).unwrap(), Brawl::default(), HostOptions::default());
    party.host.join("p0", Role::Player).unwrap();
    party.history.clear();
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
    assert_eq!((party.names(), party.host.game().fighters.len()), (vec!["p0", "p2"], 2));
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
