//! Commands, messages, and what happens when a guest makes the rules fail.

use isostep::net::{
    Game, Guest, GuestOptions, Host, HostEventKind, HostOptions, Player, PlayerCommand, Role,
};
use isostep::{Error, World, WorldDef};
use serde::{Deserialize, Serialize};

use super::party::{Party, Route};

/// The rules fail on this command, and on this key.
const BAD: u8 = 200;

/// Notes each command with its tick, and adds up the keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub commands: Vec<(u64, u32)>,
    keys: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Foul {
    #[error("{0} fouled")]
    By(String),
    #[error(transparent)]
    Engine(#[from] Error),
}

impl Game for Journal {
    type Input = Vec<u8>;
    type Command = u32;
    type Error = Foul;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player],
        commands: &[PlayerCommand<u32>],
    ) -> Result<(), Foul> {
        for player in players {
            self.keys += player.input.iter().map(|&key| u64::from(key)).sum::<u64>();
            if player.input == [BAD] {
                return Err(Foul::By(player.name.clone()));
            }
        }
        for command in commands {
            self.commands.push((world.tick() + 1, command.value));
            if command.value == u32::MAX {
                return Err(Foul::By(command.player.clone()));
            }
        }
        Ok(())
    }
}

pub fn journal(seed: u64, options: HostOptions) -> Party<Journal> {
    Party::new(seed, World::new(&WorldDef::new()).unwrap(), Journal::default(), options)
}

fn values(journal: &Journal) -> Vec<u32> {
    journal.commands.iter().map(|&(_, value)| value).collect()
}

#[test]
fn a_command_is_predicted_on_the_tick_that_the_host_gives_it() {
    let mut party = journal(1, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR);
    party.run(2000);
    let rollbacks = party.guest(0).stats().rollbacks;
    assert_eq!(party.guest(0).command(&7), Ok(1));
    party.run(40);
    let predicted = party.guest(0).game().unwrap().commands.clone();
    assert_eq!((predicted.len(), party.guest(0).confirmed_commands()), (1, 0));
    party.run(500);
    assert_eq!((&party.host.game().commands, party.host.command_count()), (&predicted, 1));
    assert_eq!((party.guest(0).confirmed_commands(), party.guest(0).stats().rollbacks), (1, rollbacks));
}

#[test]
fn a_flood_of_commands_is_limited_and_delays_no_input() {
    let mut party = journal(1, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR);
    party.invite("eye", Role::Spectator, Route::CLEAR);
    party.run(1000);
    (0..1024).for_each(|number| _ = party.guest(0).command(&number).unwrap());
    let refusal = party.guest(0).command(&0).unwrap_err();
    assert_eq!(refusal.to_string(), "too many unconfirmed commands: the limit is 1024");
    assert_eq!(party.guest(1).command(&0).unwrap_err().to_string(), "a spectator cannot give commands");
    party.run(2000);
    assert!((300..=400).contains(&party.host.command_count()), "{}", party.host.command_count());
    party.run(6000);
    assert_eq!(values(party.host.game()), (0..1024).collect::<Vec<_>>());
    assert!(party.host.stats_of("ann").unwrap().late_inputs <= 1);
}

#[test]
fn commands_that_wait_in_a_paused_host_are_saved_with_it() {
    let mut party = journal(1, HostOptions::default());
    party.invite("ann", Role::Player, Route::CLEAR);
    party.host.join("bot", Role::Local).unwrap();
    party.run(1000);
    party.host.pause();
    party.guest(0).command(&1).unwrap();
    party.host.command("bot", &3).unwrap();
    party.run(500);
    *party.guest(0) = Guest::new(GuestOptions::default());
    party.guest(0).command(&2).unwrap();
    party.replace_host(Host::restore(&party.host.save(), HostOptions::default()).unwrap());
    party.run(1000);
    assert!(party.host.is_paused() && party.host.game().commands.is_empty());
    party.host.resume();
    party.run(500);
    assert_eq!(values(party.host.game()), [1, 2, 3]);
}

#[test]
fn a_new_match_is_not_sent_the_commands_of_the_last() {
    let options = || HostOptions::default().secret(b"the same");
    let mut party = journal(1, options());
    party.invite("ann", Role::Player, Route::CLEAR).guest.command(&1).unwrap();
    party.run(1000);
    party.replace_host(journal(1, options()).host);
    party.host.join("ann", Role::Player).unwrap();
    party.guest(0).command(&2).unwrap();
    party.run(1000);
    assert_eq!((values(party.host.game()), party.guest(0).confirmed_commands()), (vec![2], 2));
}

#[test]
fn messages_reach_one_guest_once_and_in_order_through_loss_and_an_outage() {
    let mut party = journal(1, HostOptions::default());
    party.invite("ann", Role::Player, Route { loss_percent: 40, ..Route::TYPICAL });
    party.invite("bob", Role::Player, Route::CLEAR);
    for number in 0..100 {
        party.host.tell("ann", &number).unwrap();
        party.run(100);
        if number == 20 {
            party.visitors[0].frozen_until = party.now + 6000;
        }
    }
    party.run(2000);
    let told: Vec<u32> =
        party.guest(0).drain_messages().iter().map(|message| message.to().unwrap()).collect();
    assert_eq!((told, party.guest(0).stats().joins), ((0..100).collect(), 2));
    assert!(party.guest(1).drain_messages().is_empty());
    assert!(party.host.tell("eve", &0).is_err() && party.host.tell("ann", &"x".repeat(20_000)).is_err());
}

#[test]
fn an_input_that_makes_the_rules_fail_costs_only_its_sender() {
    let mut party = journal(1, HostOptions::default());
    party.errors = Some(Vec::new());
    party.invite("eve", Role::Player, Route::CLEAR).input =
        Box::new(|now| vec![if now > 1000 { BAD } else { 0 }]);
    party.invite("ann", Role::Player, Route::CLEAR).input = Box::new(|_| vec![1]);
    party.run(1000);
    let keys = party.host.game().keys;
    party.run(10_000);
    party.assert_in_step(15);
    assert_eq!(party.host.game().keys - keys, 600);
    let errors = party.errors.take().unwrap();
    assert!(!errors.is_empty() && errors.iter().all(|(name, _)| name == "eve"), "{errors:?}");
    assert_eq!(errors[0].1, "eve fouled");
    // After a few, the host takes one a second.
    let refused = party.events_of("eve").iter().filter(|&&kind| kind == HostEventKind::Refused).count();
    assert!((10..=20).contains(&refused), "{refused}");
}

#[test]
fn a_command_that_makes_the_rules_fail_leaves_no_trace() {
    for is_lockstep in [false, true] {
        let mut party = journal(1, HostOptions::default().checksum_interval(1000));
        party.errors = Some(Vec::new());
        party.invite("eve", Role::Player, Route::CLEAR).guest =
            Guest::new(GuestOptions::default().lockstep(is_lockstep));
        party.run(1234);
        for command in [1, u32::MAX, 2] {
            party.guest(0).command(&command).unwrap();
        }
        party.run(1000);
        party.assert_in_step(15);
        assert_eq!((values(party.host.game()), party.guest(0).confirmed_commands()), (vec![1, 2], 3));
        assert_eq!((party.guest(0).stats().refused, party.errors.unwrap().len()), (1, 1));
    }
}
