//! Time in a match: lockstep, pauses, speed, slow players, and hosts without a loop or a clock.

use std::time::Duration;

use isostep::net::{Guest, GuestOptions, GuestStatus, Host, HostOptions, Role};
use isostep::{BodyDef, BodyId, Fx, ShapeDef, World, WorldDef};

use super::brawl::{self, Brawl};
use super::commands::{Journal, journal};
use super::party::{Party, Route};

fn lockstep() -> GuestOptions {
    GuestOptions::default().lockstep(true)
}

#[test]
fn a_lockstep_guest_never_rolls_back_draws_smoothly_and_fits_its_delay_to_the_link() {
    let mut delays = Vec::new();
    for (round_trip, tick_rate) in [(40, 60), (300, 60), (110, 10)] {
        let mut world = World::new(&WorldDef::new().tick_rate(tick_rate)).unwrap();
        world.spawn(&BodyDef::dynamic().key(0).velocity((1, 0)).shape(ShapeDef::circle(1))).unwrap();
        let mut party = Party::new(1, world, Journal::default(), HostOptions::default());
        let visitor = party.invite("ann", Role::Player, Route { round_trip, ..Route::TYPICAL });
        (visitor.guest, visitor.frames_per_second) = (Guest::new(lockstep()), 100);
        party.invite("bob", Role::Player, Route::TYPICAL);
        party.run(4000);
        let mut drawn = || {
            party.run(10);
            party.guest(0).motion(BodyId::from_key(0)).unwrap().position.x
        };
        let path: Vec<Fx> = (0..2000).map(|_| drawn()).collect();
        let is_even = |x: &&[Fx]| (x[1] - x[0] - Fx::from_ratio(1, 100)).abs() < Fx::from_ratio(1, 800);
        let uneven = path.windows(2).filter(|x| !is_even(x)).count();
        assert!(uneven <= 10, "{uneven} of 2000 frames at {round_trip} ms");
        let stats = party.guest(0).stats();
        assert_eq!((stats.rollbacks, stats.predicted_tick), (0, stats.confirmed_tick));
        delays.push(1000 * u64::from(party.guest(0).input_delay()) / u64::from(tick_rate));
    }
    assert!((40..=220).contains(&delays[0]) && (300..=480).contains(&delays[1]), "{delays:?}");
}

#[test]
fn a_guest_seldom_freezes_on_a_long_route_that_loses_much() {
    for (round_trip, loss_percent, players) in [(600, 40, 1), (600, 40, 4), (900, 30, 2), (350, 50, 2)] {
        let mut party = journal(1, HostOptions::default());
        for seat in 0..players {
            let route = Route { round_trip, jitter: 100, loss_percent, copy_percent: 0 };
            party.invite(&format!("p{seat}"), Role::Player, route);
        }
        party.run(10_000);
        let is_frozen = |_: &u32| {
            let tick = party.guest(0).stats().predicted_tick;
            party.run(50);
            party.guest(0).stats().predicted_tick == tick
        };
        let frozen = (0..600).filter(is_frozen).count();
        assert!(frozen < 12, "frozen {frozen} of 600 times at {round_trip} ms with {players} players");
    }
}

#[test]
fn a_pause_stops_every_guest_and_one_can_join_during_it() {
    let mut party = Party::brawl(1, 3, 2, Route::TYPICAL);
    *party.guest(1) = Guest::new(lockstep());
    party.run(1000);
    party.host.pause();
    let tick = party.host.world().tick();
    party.invite("late", Role::Player, Route::CLEAR);
    party.run(8000);
    for visitor in &party.visitors {
        let stats = visitor.guest.stats();
        assert_eq!(
            (visitor.guest.status(), stats.confirmed_tick, stats.joins),
            (GuestStatus::Paused, tick, 1)
        );
        assert!(stats.predicted_tick < tick + 15);
    }
    party.host.step(|_, _| {}).unwrap();
    assert_eq!(party.host.world().tick(), tick + 1);
    party.note_history();
    party.host.resume();
    party.run(1000);
    party.assert_in_step(15);
    assert!((60..=62).contains(&(party.host.world().tick() - tick)));
}

#[test]
fn inputs_stay_on_time_at_any_speed() {
    for (speed, ticks) in [(Fx::from_ratio(1, 4), 60), (Fx::from(4), 960)] {
        let mut party = journal(1, HostOptions::default());
        party.invite("ann", Role::Player, Route::CLEAR);
        party.run(1000);
        party.host.set_speed(speed).unwrap();
        party.run(1000);
        let (tick, late) = (party.host.world().tick(), party.host.stats_of("ann").unwrap().late_inputs);
        party.run(4000);
        party.assert_in_step(ticks / 20);
        assert_eq!(party.host.world().tick() - tick, ticks);
        assert_eq!(party.host.stats_of("ann").unwrap().late_inputs, late, "at {speed}");
        assert!(party.host.set_speed(0).is_err());
    }
}

#[test]
fn a_match_may_wait_for_a_slow_player() {
    let mut party = journal(1, HostOptions::default().max_lag(Duration::from_millis(500)));
    for name in ["ann", "bob"] {
        party.invite(name, Role::Player, Route::TYPICAL).guest = Guest::new(lockstep());
    }
    party.run(5000);
    assert_eq!(party.host.world().tick(), 299);
    party.visitors[1].frozen_until = 15_000;
    party.run(9000);
    assert_eq!((party.guest(0).status(), party.host.waiting_for()), (GuestStatus::Waiting, vec!["bob"]));
    assert!(party.host.world().tick() < 360);
    party.run(3000);
    party.assert_in_step(20);
    assert!(party.host.world().tick() > 400 && party.host.waiting_for().is_empty());
}

#[test]
fn a_guest_that_is_far_behind_does_a_bounded_amount_of_work_in_each_update() {
    let mut party = journal(1, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR);
    party.run(1000);
    party.visitors[0].frames_per_second = 1;
    for _ in 0..8 {
        let before = party.guest(0).stats().predicted_tick;
        party.run(1000);
        assert!(party.guest(0).stats().predicted_tick - before <= 32);
    }
    assert!(party.guest(0).stats().lag > Duration::from_secs(2));
    party.visitors[0].frames_per_second = 60;
    party.run(1000);
    party.assert_in_step(10);
}

#[test]
fn a_host_says_when_it_next_needs_an_update() {
    let world = World::new(&WorldDef::new().tick_rate(13)).unwrap();
    let mut host = Host::new(world, Brawl::default(), HostOptions::default());
    host.update(Duration::from_secs(100), |_, _| {}).unwrap();
    for tick in 1..=130 {
        host.update(host.next_update(), |_, _| {}).unwrap();
        assert_eq!(host.world().tick(), tick);
    }
    assert_eq!(host.next_update().as_millis(), 110_076);
}

#[test]
fn a_host_that_is_stepped_without_a_clock_serves_a_guest() {
    let mut host = Host::new(brawl::world(3).unwrap(), Brawl::default(), HostOptions::default());
    let mut guest = Guest::<Brawl>::new(GuestOptions::default());
    host.join("ann", Role::Player).unwrap();
    for tick in 1..=300 {
        host.step(|_, packet| guest.receive(packet)).unwrap();
        assert_eq!(host.world().tick(), tick);
        let keys = brawl::keys(0, 16 * tick);
        guest.update(Duration::from_secs(tick) / 60, &keys, |packet| host.receive("ann", packet)).unwrap();
    }
    let stats = guest.stats();
    assert!(stats.confirmed_tick >= 298 && stats.checksums >= 28 && stats.desyncs == 0, "{stats:?}");
}
