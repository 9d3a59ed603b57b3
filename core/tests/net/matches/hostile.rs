//! Packets that no honest peer would send.

use isostep::net::HostEventKind::{Closed, Connected};
use isostep::net::{CloseReason, Game, GuestStatus, HostOptions, Player, PlayerCommand, Role};
use isostep::{Error, World, WorldDef};
use xxhash_rust::xxh3::xxh3_64;

use super::brawl::Keys;
use super::party::{Party, Route};
use crate::network::Dice;

/// Alters a packet, and mends its seal.
fn forge(packet: &[u8], alter: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = packet[..packet.len() - 4].to_vec();
    alter(&mut body);
    let seal = (xxh3_64(&body) as u32).to_le_bytes();
    [&body[..], &seal].concat()
}

fn mutate(dice: &mut Dice, packet: &[u8]) -> Vec<u8> {
    forge(packet, |body| {
        let at = dice.below(body.len() as u64) as usize;
        match dice.below(4) {
            0 => body.truncate(at),
            1 => body.insert(at, 0xff),
            _ => body[at] = dice.below(256) as u8,
        }
    })
}

#[test]
fn a_bad_packet_drops_only_its_sender() {
    for bad in [vec![], vec![7; 40], vec![0; 1 << 20]] {
        let mut party = Party::brawl(1, 3, 3, Route::TYPICAL);
        party.run(1000);
        party.host.receive("p1", &bad);
        party.host.receive("stranger", &[1, 2, 3]);
        party.run(1000);
        assert_eq!(party.visitors.remove(1).guest.status(), GuestStatus::Closed(CloseReason::BadPacket));
        assert_eq!(party.events_of("p1"), [Connected, Closed(CloseReason::BadPacket)]);
        assert_eq!(party.names(), ["p0", "p2"]);
        party.assert_in_step(15);
    }
}

#[test]
fn other_rules_and_another_protocol_are_named() {
    for (at, reason) in [(5, CloseReason::Protocol), (6, CloseReason::Rules)] {
        let mut party = Party::brawl(1, 0, 1, Route::CLEAR);
        party.run(20);
        let hello = party.visitors[0].up.receive(u64::MAX).remove(0);
        party.host.receive("p0", &forge(&hello, |body| body[at] += 1));
        party.run(200);
        assert_eq!(party.guest(0).status(), GuestStatus::Closed(reason));
        assert_eq!(party.events_of("p0"), [Closed(reason)]);
    }
}

#[test]
fn one_guests_packets_do_nothing_in_anothers_name() {
    let mut party = Party::brawl(1, 0, 2, Route::CLEAR);
    party.visitors[0].input = Box::new(|_| Keys::default());
    party.run(1000);
    for _ in 0..2000 {
        party.run(1);
        for packet in party.visitors[1].up.receive(party.now + 1) {
            party.host.receive("p0", &packet);
            party.host.receive("p1", &packet);
        }
        assert_eq!(party.host.players()[0].input, Keys::default());
    }
    party.assert_in_step(10);
    assert_eq!(party.guest(0).stats().joins, 1);
}

#[test]
fn a_guest_ignores_damaged_packets() {
    let mut party = Party::brawl(1, 3, 1, Route::CLEAR);
    for length in 0..200 {
        party.run(10);
        party.guest(0).receive(&vec![0xa3; length * 7]);
    }
    party.assert_in_step(10);
    assert_eq!((party.guest(0).stats().bad_packets, party.guest(0).stats().joins), (200, 1));
}

#[test]
fn forged_packets_in_either_direction_harm_only_that_guest() {
    for seed in 0..40 {
        let mut party = Party::brawl(seed, 0, 2, Route { round_trip: 20, ..Route::CLEAR });
        party.visitors[1].is_audited = false;
        for _ in 0..2000 {
            party.run(1);
            let (now, victim) = (party.now, &mut party.visitors[1]);
            let link = if seed % 2 == 0 { &mut victim.up } else { &mut victim.down };
            for packet in link.receive(now + 1) {
                let packet = if party.dice.below(8) == 0 { mutate(&mut party.dice, &packet) } else { packet };
                if seed % 2 == 0 { party.host.receive("p1", &packet) } else { victim.guest.receive(&packet) }
            }
        }
        party.visitors.pop();
        party.assert_in_step(10);
        assert_eq!(party.events_of("p0"), [Connected]);
    }
}

/// Takes any input but `[9]`.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Lax;

impl Game for Lax {
    type Input = Vec<u8>;
    type Command = u8;
    type Error = Error;

    fn tick(&mut self, _: &mut World, _: &[Player], _: &[PlayerCommand<u8>]) -> Result<(), Error> {
        Ok(())
    }

    fn check_input(input: &Vec<u8>, _: &str) -> bool {
        *input != [9]
    }

    fn check_command(command: &u8, _: &str) -> bool {
        *command != 9
    }
}

#[test]
fn an_input_or_a_command_that_fails_the_games_check_drops_its_sender() {
    let mut party = Party::new(1, World::new(&WorldDef::new()).unwrap(), Lax, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR).guest.command(&8).unwrap();
    party.invite("bob", Role::Player, Route::CLEAR).input = Box::new(|_| vec![9]);
    party.invite("eve", Role::Player, Route::CLEAR).guest.command(&9).unwrap();
    party.run(1000);
    for dropped in party.visitors.drain(1..) {
        assert_eq!(dropped.guest.status(), GuestStatus::Closed(CloseReason::BadPacket));
    }
    party.assert_in_step(10);
}

#[test]
fn a_flood_of_large_inputs_is_relayed_at_a_bounded_rate() {
    let mut party = Party::new(1, World::new(&WorldDef::new()).unwrap(), Lax, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR);
    party.invite("flood", Role::Player, Route::CLEAR).input = Box::new(|now| vec![now as u8; 3000]);
    party.run(10_000);
    assert_eq!(party.host.players()[1].input.len(), 3000);
    let sent = party.host.stats_of("ann").unwrap().bytes_sent;
    assert!((50_000..150_000).contains(&sent), "{sent}");
    party.visitors.pop();
    party.assert_in_step(10);
}

#[test]
fn a_flood_of_hellos_gets_few_answers() {
    let mut party = Party::brawl(1, 0, 1, Route::CLEAR);
    party.run(20);
    party.visitors[0].frozen_until = u64::MAX;
    let hello = party.visitors[0].up.receive(u64::MAX).remove(0);
    for _ in 0..1000 {
        (0..50).for_each(|_| party.host.receive("p0", &hello));
        party.run(1);
    }
    let stats = party.host.stats_of("p0").unwrap();
    assert!(stats.bytes_sent < 4000 && !stats.connected, "{stats:?}");
}
