//! Random matches on bad networks. Every confirmed state of every guest is compared with the host's on the way.

use std::collections::BTreeMap;

use isostep::net::{Game, Guest, GuestOptions, Host, HostEventKind, HostOptions, MatchReplay, Role};

use super::commands::{self, Journal};
use super::party::{Keyboard, Party, Route};

fn invite<G: Game<Input: Keyboard>>(party: &mut Party<G>, name: &str, worst_loss: u64) {
    let dice = &mut party.dice;
    let route = Route {
        round_trip: dice.below(300),
        jitter: dice.below(80),
        loss_percent: worst_loss - dice.below(2) * dice.below(worst_loss + 1),
        copy_percent: dice.below(20),
    };
    let role = if dice.below(8) == 0 { Role::Spectator } else { Role::Player };
    let (rate, skew, delay) =
        ([30, 60, 144][dice.below(3) as usize], dice.below(41), dice.below(3) * dice.below(5));
    let visitor = party.invite(name, role, route);
    (visitor.frames_per_second, visitor.skew) = (rate, skew.cast_signed() - 20);
    visitor.guest.set_input_delay(delay as u8);
}

/// Loss, copies, reordering, clocks 2% off, stalls, hidden tabs, reloads, joins and leaves.
fn storm(seed: u64, players: usize, worst_loss: u64, seconds: u64) {
    let mut party = Party::brawl(seed, 6, 0, Route::CLEAR);
    for seat in 0..players {
        invite(&mut party, &format!("p{seat}"), worst_loss);
    }
    for round in 0..2 * seconds {
        party.run(500);
        let index = party.dice.below(party.visitors.len() as u64) as usize;
        let until = party.now + party.dice.below(7000);
        match party.dice.below(8) {
            0 => party.visitors[index].stalled_until = until,
            1 => party.visitors[index].frozen_until = until,
            2 => party.visitors[index].guest = Guest::new(GuestOptions::default()),
            3 | 4 => {
                party.host.leave(&party.visitors.remove(index).name);
                invite(&mut party, &format!("late{round}"), worst_loss);
            }
            _ => {}
        }
    }
    // The stalls end, and the network stays as bad.
    for visitor in &mut party.visitors {
        (visitor.stalled_until, visitor.frozen_until) = (0, 0);
    }
    party.run(6000);
    party.assert_in_step(90);
    for (name, event) in &party.events {
        assert!(
            !matches!(event, HostEventKind::Desync { .. } | HostEventKind::Closed(_)),
            "{name}: {event:?}"
        );
    }
}

/// What one `Guest` object has given. Its commands are `first + 1`, `first + 2` and so on.
struct Sender {
    first: u32,
    given: u32,
}

/// Guests give commands all the while, through loss, stalls, reloads, pauses, changes of speed, hosts that are restored
/// from a save that may be old, and takeovers.
fn whole_match(seed: u64) {
    let options = || HostOptions::default().record(true).secret(&seed.to_le_bytes());
    let mut party = commands::journal(seed, options());
    let mut senders = Vec::new();
    let new_guest = |party: &mut Party<Journal>, index: usize, round: u32| {
        let is_lockstep = party.dice.below(3) == 0;
        *party.guest(index) = Guest::new(GuestOptions::default().lockstep(is_lockstep));
        Sender { first: 10_000 * (10 * round + index as u32), given: 0 }
    };
    for index in 0..3 {
        let name = format!("p{index}");
        invite(&mut party, &name, [40, 15, 0][seed as usize % 3]);
        party.host.join(&name, Role::Player).unwrap();
        senders.push(new_guest(&mut party, index, 0));
    }
    let mut saved = party.host.save();
    for round in 1..=40 {
        for _ in 0..10 {
            party.run(50);
            let index = party.dice.below(3) as usize;
            let sender = &mut senders[index];
            sender.given += 1;
            party.guest(index).command(&(sender.first + sender.given)).unwrap();
        }
        let (index, until) = (party.dice.below(3) as usize, party.now + party.dice.below(7000));
        match party.dice.below(16) {
            0 => party.visitors[index].stalled_until = until,
            1 => party.visitors[index].frozen_until = until,
            2 => senders[index] = new_guest(&mut party, index, round),
            3 => party.host.pause(),
            4..=6 => party.host.resume(),
            7 => party.host.set_speed(1 + party.dice.below(3) as i32).unwrap(),
            8 | 9 => saved = party.host.save(),
            10 => party.replace_host(Host::restore(&saved, options()).unwrap()),
            11 => party.replace_host(Host::restore(&party.host.save(), options()).unwrap()),
            12 if party.guest(index).world().is_some() => {
                let host = Host::take_over(party.guest(index), options()).unwrap();
                assert_eq!(host.game(), &party.guest(index).confirmed().unwrap().game);
                party.replace_host(host);
            }
            _ => {}
        }
    }
    for visitor in &mut party.visitors {
        (visitor.stalled_until, visitor.frozen_until) = (0, 0);
    }
    party.host.resume();
    party.host.set_speed(1).unwrap();
    party.run(10_000);
    party.assert_in_step(120);

    // A guest that was reloaded may have lost its last commands, but never one in the middle.
    let mut last_of = BTreeMap::new();
    for &(_, command) in &party.host.game().commands {
        let last = last_of.entry(command / 10_000 * 10_000).or_insert(0);
        *last += 1;
        assert_eq!(command % 10_000, *last);
    }
    for (sender, visitor) in senders.iter().zip(&party.visitors) {
        assert_eq!(last_of.get(&sender.first).copied().unwrap_or(0), sender.given);
        assert_eq!(
            (visitor.guest.confirmed_commands(), visitor.guest.stats().desyncs),
            (sender.given.into(), 0)
        );
    }
    let mut replay = MatchReplay::<Journal>::open(&party.host.replay().unwrap(), "").unwrap();
    replay.seek(party.host.world().tick()).unwrap();
    assert_eq!((replay.game(), replay.first_mismatch()), (party.host.game(), None));
}

/// `ISOSTEP_STORMS` asks for more seeds than the few of each run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("ISOSTEP_STORMS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn small_matches_end_on_the_hosts_state() {
    for seed in seeds(12) {
        println!("seed {seed}");
        storm(seed, 1 + seed as usize % 5, [50, 20, 0][seed as usize % 3], 10);
    }
}

#[test]
fn every_command_is_applied_once_and_in_order_whatever_happens() {
    for seed in seeds(12) {
        println!("seed {seed}");
        whole_match(seed);
    }
}

#[test]
fn a_match_of_32_ends_on_the_hosts_state() {
    storm(32, 32, 50, 3);
}
