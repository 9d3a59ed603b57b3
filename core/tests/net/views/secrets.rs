//! Nothing outside a view reaches its guest.

use isostep::net::{Game, GuestStatus, Host, HostOptions, MatchState, Role};
use isostep::{Command, Fx, World, WorldDef};
use xxhash_rust::xxh3::xxh3_64;

use super::fog::{Fog, Keys, Order, Party};
use super::{BAD, CLEAR};
use crate::network::Dice;

/// The packets of a player and a spectator who see a crate appear, while `unseen` more players are busy far away.
fn packets(unseen: i32, shows_cards: bool, bob_draws_first: bool) -> Vec<Vec<Vec<u8>>> {
    let (world, game) = Fog::setup(1).unwrap();
    let mut party = Party::new((world, Fog { shows_cards, ..game }));
    party.invite("ann", Role::Player, BAD);
    party.invite("eve", Role::Spectator, BAD);
    party.run(500);
    let names: Vec<_> = (0..unseen).map(|index| format!("unseen{index}")).collect();
    let join_bob = |party: &mut Party| party.host.join("bob", Role::Local).unwrap();
    if bob_draws_first {
        join_bob(&mut party);
    }
    for (index, name) in (0..).zip(&names) {
        party.host.join(name, Role::Local).unwrap();
        party.order(name, Order::Teleport((-18, 15 - 4 * index).into()));
        party.order(name, Order::Crate((-18, 17 - 4 * index).into()));
        party.order(name, Order::Mine((index, -3).into()));
        party.order(name, Order::Trailer);
        party.host.set_input(name, &Keys { x: -Fx::ONE, y: Fx::HALF, aim: None }).unwrap();
    }
    join_bob(&mut party);
    party.run(500);
    party.order("bob", Order::Crate((4, 2).into()));
    party.order("bob", Order::Wall((4, 6).into()));
    party.host.set_input("bob", &Keys { y: Fx::ONE, ..Keys::default() }).unwrap();
    party.host.tell("ann", "hello").unwrap();
    party.run(2000);
    assert_eq!(party.visitors[0].guest.world().unwrap().body_count(), 8);
    party.visitors.into_iter().map(|visitor| visitor.packets).collect()
}

#[test]
fn hidden_players_bodies_joints_contacts_and_draws_change_no_byte() {
    assert!(packets(0, false, false) == packets(5, false, false));
    // Bob's card follows how many were drawn before his, so this shows that the comparison can fail.
    assert!(packets(0, true, false) != packets(5, true, false));
    assert!(packets(0, true, true) == packets(5, true, true));
}

#[test]
fn a_guests_world_has_its_own_generator_and_no_hidden_name() {
    let mut party = Party::new(Fog::setup(77).unwrap());
    party.invite("ann", Role::Player, CLEAR);
    party.order("ann", Order::Mine((3, 3).into()));
    party.run(1000);
    let ann = &party.visitors[0];
    assert_eq!(
        ann.guest.world().unwrap().clone().random_u64(),
        World::new(&WorldDef::new()).unwrap().random_u64()
    );
    assert!(ann.packets.concat().windows(3).any(|bytes| bytes == b"ann"));
    assert!(!ann.packets.concat().windows(6).any(|bytes| bytes == b"secret"));

    let seen = MatchState::view_of(party.host.world(), party.host.game(), "ann").unwrap();
    assert_eq!(&seen.game, ann.guest.game().unwrap());
    assert_eq!(seen.into_live().0.body_count(), 5);
    assert!(
        Host::take_over(&ann.guest, HostOptions::default()).unwrap_err().to_string().contains("only part")
    );
}

#[test]
fn a_command_cannot_carry_an_id_that_means_another_body_on_the_host() {
    let mut party = Party::new(Fog::setup(1).unwrap());
    party.invite("ann", Role::Player, CLEAR);
    party.run(1000);
    let ann = &mut party.visitors[0];
    let refusal = ann.guest.command(&Order::Follow(ann.body("ann").unwrap())).unwrap_err();
    assert!(refusal.to_string().contains("by key or name"), "{refusal}");
    assert_eq!(ann.guest.command(&Order::Follow(isostep::BodyId::from_key(3))), Ok(1));
}

#[test]
fn a_host_with_a_view_never_runs_on_the_default_seed() {
    let first_draw = |host: Host<Fog>| host.world().clone().random_u64();
    let on_default = || {
        let (world, game) = Fog::setup(0).unwrap();
        Host::new(world, game, HostOptions::default())
    };
    assert_ne!(first_draw(on_default()), first_draw(on_default()));
    let started = || Host::start(HostOptions::default()).unwrap();
    assert_ne!(first_draw(started()), first_draw(started()));

    let (mut world, game) = Fog::setup(0).unwrap();
    world.apply(&Command::SeedRandom { seed: 5 }).unwrap();
    let mut secret = World::new(&WorldDef::new().seed(5).secret_random(true)).unwrap();
    assert_ne!(world.clone().random_u64(), secret.clone().random_u64());
    assert_eq!(secret.random_u64(), first_draw(Host::new(world, game, HostOptions::default())));
}

#[test]
#[should_panic = "drawn random numbers from the default seed"]
fn cards_that_were_dealt_from_the_default_seed_are_refused() {
    let (mut world, game) = Fog::setup(0).unwrap();
    (0..52).for_each(|_| _ = world.random_u64());
    Host::new(world, game, HostOptions::default());
}

#[test]
fn a_forged_frame_may_close_a_guest_but_never_panics_it() {
    let mut closed = 0;
    for seed in 0..150 {
        let (mut party, mut dice) = (Party::new(Fog::start(WorldDef::new().gravity((0, -10)))), Dice(seed));
        party.invite("ann", Role::Player, (20, 0, 0));
        party.host.join("bob", Role::Local).unwrap();
        party.order("ann", Order::Teleport((3, -19).into()));
        party.order("bob", Order::Teleport((3, -17).into()));
        party.order("ann", Order::Trailer);
        for _ in 0..50 {
            let now = std::time::Duration::from_millis(party.now);
            let ann = &mut party.visitors[0];
            ann.up.receive(party.now).iter().for_each(|packet| party.host.receive("ann", packet));
            let forge = |_: &str, packet: &[u8]| {
                let mut body = packet[..packet.len() - 4].to_vec();
                if body.len() > 30 && dice.below(4) == 0 {
                    let at = 20 + dice.below(body.len() as u64 - 20) as usize;
                    body[at] ^= 1 << dice.below(8);
                }
                ann.guest.receive(&[&body[..], &(xxh3_64(&body) as u32).to_le_bytes()].concat());
            };
            party.host.update(now, forge).unwrap();
            // The rules may fail on what a forged frame holds.
            _ = ann.guest.update(now, &Keys::default(), |packet| ann.up.send(party.now, packet.to_vec()));
            party.now += 16;
        }
        closed += u32::from(matches!(party.visitors[0].guest.status(), GuestStatus::Closed(_)));
    }
    assert!((15..150).contains(&closed), "{closed}");
}
