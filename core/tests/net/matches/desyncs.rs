//! Planted desyncs, and the replay of a match.

use std::cell::Cell;

use isostep::net::{
    CloseReason, Desync, Game, GuestStatus, Host, HostEventKind, HostOptions, MatchReplay, Player,
    PlayerCommand, ReplayOptions, Role,
};
use isostep::{BodyId, Error, World};

use super::brawl::{self, Brawl, Keys, Leap};
use super::party::{Party, Route};

const FAULTY_TICK: u64 = 123;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    InWorld,
    InGame,
    Always,
}

thread_local! {
    /// What the guests of this test do wrong.
    static FAULT: Cell<Fault> = const { Cell::new(Fault::None) };
}

/// A brawl that goes wrong on one tick, in every copy that was read from bytes.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Flawed(Brawl, #[serde(skip, default = "planted")] Fault);

fn planted() -> Fault {
    FAULT.get()
}

impl Game for Flawed {
    type Input = Keys;
    type Command = Leap;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Keys>],
        leaps: &[PlayerCommand<Leap>],
    ) -> Result<(), Error> {
        match self.1 {
            Fault::InWorld if world.tick() + 1 == FAULTY_TICK => world.apply_impulse(self.body(), (0, 1))?,
            Fault::InGame if world.tick() + 1 == FAULTY_TICK => self.0.bumps += 1 << 8,
            Fault::Always => self.0.bumps += 1,
            _ => {}
        }
        self.0.tick(world, players, leaps)
    }
}

impl Flawed {
    fn body(&self) -> BodyId {
        self.0.body_of("ann").unwrap()
    }
}

fn flawed(fault: Fault, options: HostOptions) -> Party<Flawed> {
    FAULT.set(fault);
    let mut party = Party::new(1, brawl::world(5).unwrap(), Flawed(Brawl::default(), Fault::None), options);
    party.invite("ann", Role::Player, Route::TYPICAL).is_audited = false;
    party
}

#[test]
fn a_desync_is_found_explained_and_repaired() {
    for (fault, interval, tick) in
        [(Fault::InWorld, 1, 123), (Fault::InWorld, 10, 130), (Fault::InGame, 10, 130)]
    {
        let mut party = flawed(fault, HostOptions::default().checksum_interval(interval));
        party.run(4000);
        party.assert_in_step(15);
        assert_eq!(party.events_of("ann"), [HostEventKind::Connected, HostEventKind::Desync { tick }]);
        assert_eq!((party.guest(0).stats().desyncs, party.guest(0).stats().joins), (1, 1));

        let [desync] = &party.guest(0).drain_desyncs()[..] else { panic!("there was one desync") };
        assert_eq!([desync.tick, desync.local.snapshot.tick(), desync.host.snapshot.tick()], [tick; 3]);
        assert_eq!((desync.host.snapshot.checksum(), desync.host.game.to_bytes()), party.history[&tick]);
        // The report alone explains it, and a faulty build meets the same mismatch in its replay.
        assert_eq!(Desync::<Flawed>::from_report(&desync.report).unwrap().differences, desync.differences);
        let mut replay = MatchReplay::<Flawed>::open(&desync.report, "").unwrap();
        assert_eq!(replay.first_tick(), tick - u64::from(interval));
        replay.seek(tick).unwrap();
        assert_eq!(
            (replay.world().checksum(), replay.first_mismatch()),
            (desync.local.snapshot.checksum(), Some(tick))
        );
        if fault == Fault::InGame {
            assert_eq!(desync.differences, ["game.bumps is 256 against 0"]);
        } else {
            let about = format!("body {}: velocity.y", desync.host.game.body());
            assert!(
                desync.differences.iter().any(|line| line.starts_with(&about)),
                "{:?}",
                desync.differences
            );
        }
    }
}

#[test]
fn when_the_host_has_forgotten_the_tick_both_states_are_of_a_later_one() {
    let mut party = flawed(Fault::InGame, HostOptions::default().checksum_interval(1));
    party.run(2000);
    party.visitors[0].stalled_until = 3500;
    party.run(3000);
    party.assert_in_step(15);
    let [desync] = &party.guest(0).drain_desyncs()[..] else { panic!("there was one desync") };
    assert!(desync.tick > 200);
    assert_eq!([desync.local.snapshot.tick(), desync.host.snapshot.tick()], [desync.tick; 2]);
    assert_eq!(desync.differences, ["game.bumps is 256 against 0"]);
}

#[test]
fn a_guest_with_other_rules_is_closed() {
    let mut party = flawed(Fault::Always, HostOptions::default());
    party.run(8000);
    assert_eq!(party.guest(0).status(), GuestStatus::Closed(CloseReason::Desync));
    assert_eq!(party.events_of("ann").last(), Some(&HostEventKind::Closed(CloseReason::Desync)));
}

#[test]
fn a_replay_stops_at_a_mismatch() {
    let mut party = flawed(Fault::None, HostOptions::default().record(true));
    party.run(3000);
    FAULT.set(Fault::InGame);
    let mut replay = MatchReplay::<Flawed>::open(&party.host.replay().unwrap(), "").unwrap();
    let mismatch = Error::Mismatch { tick: 130 };
    assert_eq!(replay.seek(150), Err(mismatch.clone()));
    assert_eq!((replay.step(), replay.tick()), (Err(mismatch.clone()), 130));
    replay.seek(129).unwrap();
    assert_eq!((replay.step(), replay.tick()), (Err(mismatch), 130));
}

#[test]
fn one_replay_spans_a_restart_and_seeks_to_any_tick() {
    let mut party = flawed(Fault::None, HostOptions::default().record(true));
    party.run(2000);
    let mut history = party.history.clone();
    party.replace_host(Host::restore(&party.host.save(), HostOptions::default()).unwrap());
    party.guest(0).command(&Leap(9)).unwrap();
    party.run(3000);
    history.append(&mut party.history);

    let mut replay = MatchReplay::<Flawed>::open(&party.host.replay().unwrap(), "").unwrap();
    let length = party.host.world().tick();
    assert_eq!((replay.first_tick(), replay.length()), (0, length));
    replay.index().unwrap();
    let mut leaps = 0;
    for tick in (0..=length).rev().chain([length, 1, 200, 201]) {
        replay.seek(tick).unwrap();
        assert_eq!((replay.world().checksum(), replay.game().to_bytes()), history[&tick], "{tick}");
        leaps += replay.commands().len();
    }
    assert_eq!(leaps, 1);
    assert!(replay.seek(length + 1).is_err());

    // Another version of the game starts a replay of its own.
    let newer = Host::<Flawed>::restore(&party.host.save(), HostOptions::new("2")).unwrap();
    assert_eq!(MatchReplay::<Flawed>::open(&newer.replay().unwrap(), "2").unwrap().first_tick(), length);
}

#[test]
fn a_replay_goes_through_every_state_of_the_match() {
    let mut party = flawed(Fault::None, HostOptions::default().record(true));
    party.run(1000);
    party.invite("bob", Role::Player, Route::TYPICAL);
    party.run(1000);
    party.host.leave(&party.visitors.remove(1).name);
    party.run(1000);
    let bytes = party.host.replay().unwrap();
    assert!(bytes.len() < 2600, "{}", bytes.len());

    for (fault, mismatch) in [(Fault::None, None), (Fault::InGame, Some(130))] {
        FAULT.set(fault);
        let mut replay =
            MatchReplay::<Flawed>::open(&bytes, ReplayOptions::default().allow_mismatch(true)).unwrap();
        while replay.step().unwrap() {
            let (world, game) = (replay.world(), replay.game());
            assert!(
                fault != Fault::None || (world.checksum(), game.to_bytes()) == party.history[&world.tick()]
            );
        }
        assert_eq!((replay.world().hash(), replay.first_mismatch()), (party.host.world().hash(), mismatch));
        assert_eq!(replay.players(), party.host.players());
    }

    let refusal =
        |bytes: &[u8], version: &str| MatchReplay::<Flawed>::open(bytes, version).unwrap_err().to_string();
    assert_eq!(refusal(&bytes, "2"), "the match replay was recorded by another version of the game");
    let of_rules = |rules: u32| {
        let mut forged = [&bytes[..5], &[rules as u8], &bytes[6..bytes.len() - 4]].concat();
        forged.extend((xxhash_rust::xxh3::xxh3_64(&forged) as u32).to_le_bytes());
        forged
    };
    let (older, newer) = (isostep::RULES_VERSION - 1, isostep::RULES_VERSION + 1);
    assert_eq!(MatchReplay::<Flawed>::open(&of_rules(older), "").unwrap().rules_version(), older);
    assert_eq!(refusal(&of_rules(newer), ""), "the match replay was recorded by a newer version of isostep");
    for length in 0..bytes.len() {
        assert_eq!(
            refusal(&bytes[..length], ""),
            "the match replay is cut short, damaged or of something else"
        );
    }
    assert!(flawed(Fault::None, HostOptions::default()).host.replay().is_none());
}
