//! How a match feels: when inputs act, what rolls back, and what is drawn and heard.

use std::collections::BTreeSet;
use std::time::Duration;

use isostep::net::{
    Game, Guest, GuestOptions, Host, HostOptions, Notice, Player, PlayerCommand, Role, Smoother,
};
use isostep::{Error, Fx, World, WorldDef};

use super::brawl::Keys;
use super::party::{Party, Route};

/// Notes each change of the first player's input, with its tick.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Log(Vec<(u64, u8)>);

impl Game for Log {
    type Input = Vec<u8>;
    type Command = ();
    type Error = Error;

    fn tick(&mut self, world: &mut World, players: &[Player], _: &[PlayerCommand]) -> Result<(), Error> {
        let key = players.first().and_then(|player| player.input.first().copied()).unwrap_or(0);
        if self.0.last().map_or(0, |&(_, last)| last) != key {
            self.0.push((world.tick() + 1, key));
        }
        if key == u8::MAX { Err(Error::Invalid { what: "the key", why: "is stuck" }) } else { Ok(()) }
    }
}

fn empty_world() -> World {
    World::new(&WorldDef::new()).unwrap()
}

fn logged(route: Route, key: impl Fn(u64) -> u8 + 'static) -> Party<Log> {
    let mut party = Party::new(1, empty_world(), Log::default(), HostOptions::default());
    party.invite("ann", Role::Player, route).input = Box::new(move |now| vec![key(now)]);
    party
}

fn keys(log: &Log) -> Vec<u8> {
    log.0.iter().map(|&(_, key)| key).collect()
}

#[test]
fn an_input_acts_after_its_delay_and_on_the_same_tick_as_on_the_host() {
    let mut leads = Vec::new();
    for delay in [0, 3, 20] {
        let mut party = logged(Route::CLEAR, |now| u8::from(now > 3000));
        party.guest(0).set_input_delay(delay);
        assert_eq!(party.guest(0).input_delay(), delay);
        party.run(3000);
        let before = party.guest(0).stats();
        party.run(1000);
        let [(tick, 1)] = party.host.game().0[..] else { panic!("{:?}", party.host.game()) };
        assert!(
            (1..=2).contains(&(tick - before.predicted_tick - u64::from(delay))),
            "{tick} after {before:?}"
        );
        assert_eq!(party.guest(0).stats().rollbacks, before.rollbacks);
        leads.push(before.predicted_tick - before.confirmed_tick);
    }
    assert!(
        (8..=12).contains(&leads[0]) && (2..=4).contains(&(leads[0] - leads[1])) && leads[2] == 0,
        "{leads:?}"
    );
}

#[test]
fn inputs_stay_on_time_with_a_skewed_clock_and_a_lopsided_route_that_changes() {
    for skew in [-15, 15] {
        let mut party = logged(Route::TYPICAL, |now| (now / 100 % 200) as u8);
        (party.visitors[0].skew, party.visitors[0].up.delay, party.visitors[0].down.delay) = (skew, 10, 150);
        party.run(5000);
        (party.visitors[0].up.delay, party.visitors[0].down.delay) = (150, 10);
        party.run(3000);
        let before = party.host.stats_of("ann").unwrap().late_inputs;
        party.run(30_000);
        let late = party.host.stats_of("ann").unwrap().late_inputs - before;
        let stats = party.guest(0).stats();
        assert!(late <= 6, "{late} of 300 inputs were late");
        assert!(stats.predicted_tick - stats.confirmed_tick <= 18, "{stats:?}");
        assert!((160..=200).contains(&stats.round_trip.as_millis()), "{stats:?}");
    }
}

#[test]
fn no_press_is_lost_to_half_the_packets_or_to_a_fast_display() {
    let mut party = logged(Route { loss_percent: 50, ..Route::TYPICAL }, |now| match now {
        4000..14_000 if now % 500 < 7 => (now / 500) as u8,
        _ => 0,
    });
    party.visitors[0].frames_per_second = 144;
    party.run(16_000);
    assert_eq!(keys(party.host.game()), (8..28).flat_map(|key| [key, 0]).collect::<Vec<_>>());
}

#[test]
fn an_input_that_never_rests_catches_up_after_a_stall() {
    let mut party = logged(Route::CLEAR, |now| (now / 4 % 200) as u8);
    party.run(2000);
    party.visitors[0].stalled_until = 2200;
    party.run(2500);
    let before = party.guest(0).stats().rollbacks;
    party.run(1000);
    assert_eq!(party.guest(0).stats().rollbacks, before);
}

#[test]
fn any_tick_rate_keeps_inputs_on_time_at_30_packets_a_second() {
    for rate in [10, 50, 240] {
        let world = World::new(&WorldDef::new().tick_rate(rate)).unwrap();
        let mut party = Party::new(1, world, Log::default(), HostOptions::default());
        party.invite("ann", Role::Player, Route::CLEAR).input = Box::new(|now| vec![(now / 700) as u8]);
        party.run(6000);
        party.assert_in_step((rate / 5).into());
        assert_eq!(keys(party.host.game()), [1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(party.host.stats_of("ann").unwrap().late_inputs, 0, "at {rate}");
        assert!((170..=182).contains(&party.visitors[0].packets), "{}", party.visitors[0].packets);
    }
}

#[test]
fn the_host_plays_too_and_an_error_of_the_game_stops_nothing() {
    let mut host = Host::new(empty_world(), Log::default(), HostOptions::default());
    host.join("me", Role::Local).unwrap();
    let mut update = |at, keys: &[u8]| {
        keys.iter().for_each(|&key| host.set_input("me", &vec![key]).unwrap());
        host.update(Duration::from_millis(at), |_, _| panic!("there is nobody to send to"))
    };
    update(0, &[0]).unwrap();
    update(50, &[]).unwrap();
    update(100, &[7, 0]).unwrap();
    assert_eq!(update(1000, &[255]).unwrap_err().to_string(), "the key is stuck");
    // Of a long pause only five seconds are made up, and time that goes back is no time.
    update(60_000, &[0]).unwrap();
    update(10, &[]).unwrap();
    assert_eq!(host.game().0, [(4, 7), (5, 0), (7, 255), (61, 0)]);
    assert_eq!(host.world().tick(), 360);
    assert!(host.set_input("you", &vec![1]).is_err() && host.set_input("me", &vec![0; 8193]).is_err());
}

#[test]
fn a_spectator_is_no_player_and_does_not_guess() {
    let mut party = Party::brawl(1, 3, 2, Route::CLEAR);
    party.invite("eye", Role::Spectator, Route::CLEAR);
    party.run(2000);
    let before = party.guest(2).stats().rollbacks;
    party.run(2000);
    party.assert_in_step(15);
    assert_eq!(party.names(), ["p0", "p1"]);
    assert_eq!(party.guest(2).stats().rollbacks, before);
    assert!(party.guest(0).stats().rollbacks > 10);

    party.host.join("eye", Role::Player).unwrap();
    party.host.join("p0", Role::Spectator).unwrap();
    party.run(1000);
    party.assert_in_step(15);
    assert_eq!(party.names(), ["p1", "eye"]);
    party.visitors[2].input = Box::new(|_| Keys { x: 5, y: 0, dash: true });
    party.run(300);
    assert_eq!(party.host.players()[1].input.x, 5);
}

#[test]
fn corrections_are_drawn_as_slides() {
    let largest_jerk = |half_life| {
        let mut party = Party::brawl(2, 0, 2, Route { round_trip: 200, ..Route::CLEAR });
        let smoother = Smoother::new().half_life(Duration::from_millis(half_life));
        *party.guest(0) = Guest::new(GuestOptions::default()).with_smoother(smoother);
        party.visitors[0].frames_per_second = 100;
        party.visitors[1].input =
            Box::new(|now| Keys { x: if now / 400 % 2 == 0 { 127 } else { -127 }, ..Keys::default() });
        party.run(3000);
        let body = party.host.game().body_of("p1").unwrap();
        let mut drawn = || {
            party.run(10);
            party.guest(0).motion(body).unwrap().position.x
        };
        let path: Vec<Fx> = (0..300).map(|_| drawn()).collect();
        path.windows(3).map(|x| (x[2] - x[1] * 2 + x[0]).abs()).max().unwrap()
    };
    let (raw, smoothed) = (largest_jerk(0), largest_jerk(50));
    assert!(smoothed * 4 < raw, "{smoothed} against {raw}");
}

#[test]
fn each_event_is_delivered_once_and_then_settled_or_cancelled() {
    let mut party = Party::brawl(3, 50, 3, Route::TYPICAL);
    party.run(1000);
    let (mut open, mut settled, mut cancelled) = (Vec::new(), BTreeSet::new(), 0);
    let mut real = BTreeSet::new();
    for _ in 0..1500 {
        party.run(4);
        real.extend(
            party.host.world().events().iter().map(|event| format!("{:?}", (event.kind, event.a, event.b))),
        );
        for notice in party.guest(0).drain_notices() {
            let (Notice::Settled(event) | Notice::Cancelled(event)) = &notice else {
                let Notice::Delivered(event) = notice else { unreachable!() };
                open.push(event);
                continue;
            };
            open.remove(open.iter().position(|other| other == event).expect("it was delivered"));
            if matches!(notice, Notice::Cancelled(_)) {
                cancelled += 1;
            } else if party.now > 1500 {
                settled.insert(format!("{:?}", (event.kind, event.a, event.b)));
            }
        }
    }
    assert!(cancelled > 0 && settled.len() > 20, "{cancelled} and {}", settled.len());
    assert!(settled.is_subset(&real));
}
