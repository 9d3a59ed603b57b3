//! A match with a view, and the leaks that real games have. The tens of the seed choose one.

use std::cell::Cell;
use std::collections::BTreeMap;

use isostep::net::{Game, InputDef, Player, PlayerCommand, View};
use isostep::{BodyDef, BodyId, Error, Fx, ShapeDef, Vec2, World, WorldDef};
use serde::{Deserialize, Serialize};

const COMPASS: u64 = 1;
const RADAR: u64 = 2;
const UNFILTERED: u64 = 3;
const SUM_OF_SUITS: u64 = 4;
const PEEKED_DRAW: u64 = 5;
const COUNTED_LOOKS: u64 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Arena {
    fault: u64,
    scouts: BTreeMap<String, Scout>,
    /// Only a view fills these in.
    compass: Fx,
    hint: u32,
    looks: Cell<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Scout {
    body: BodyId,
    stats: Stats,
    /// Whom it follows, if anyone.
    leader: Option<BodyId>,
    radar: Fx,
}

/// Only `steps` is public.
#[derive(Clone, Serialize, Deserialize)]
struct Stats {
    steps: u32,
    suit: Option<Suit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Suit {
    Cups,
    Swords,
}

fn place(world: &World, scout: &Scout) -> Vec2 {
    world.body(scout.body).unwrap().position()
}

impl Game for Arena {
    type Input = i32;
    type Command = ();
    type Error = Error;

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        let mut world = World::new(&WorldDef::new().gravity((0, 0)).seed(seed).secret_random(true))?;
        world.spawn(&BodyDef::fixed().position((0, -9)).shape(ShapeDef::rectangle(9, 1)))?;
        Ok((world, Self { fault: seed / 10, ..Self::default() }))
    }

    fn inputs() -> Option<InputDef> {
        Some(InputDef::range(-1, 1, 1))
    }

    /// Ann and Bob see each other. Cyd is far off.
    fn tick(&mut self, world: &mut World, players: &[Player<i32>], _: &[PlayerCommand]) -> Result<(), Error> {
        for Player { name, .. } in players {
            if !self.scouts.contains_key(name) {
                let (position, suit) = match &**name {
                    "ann" => ((0, 0), Suit::Cups),
                    "bob" => ((0, 4), Suit::Swords),
                    _ => ((0, 60), Suit::Cups),
                };
                let def = BodyDef::dynamic().position(position).linear_damping(2).shape(ShapeDef::circle(1));
                let leader = self.scouts.get("ann").map(|scout| scout.body);
                let stats = Stats { steps: world.random_below(9), suit: Some(suit) };
                self.scouts
                    .insert(name.clone(), Scout { body: world.spawn(&def)?, stats, leader, radar: Fx::ZERO });
            }
        }
        let places = Vec::from_iter(self.scouts.values().map(|scout| place(world, scout)));
        for scout in self.scouts.values_mut().filter(|_| self.fault == RADAR) {
            scout.radar = places.iter().map(|other| other.distance(place(world, scout))).max().unwrap();
        }
        self.predict(world, players, &[])
    }

    fn predict(
        &mut self,
        world: &mut World,
        players: &[Player<i32>],
        _: &[PlayerCommand],
    ) -> Result<(), Error> {
        for player in players {
            let Some(scout) = self.scouts.get_mut(&player.name) else { continue };
            scout.stats.steps += player.input.unsigned_abs();
            world.apply_force(scout.body, (player.input, 0))?;
        }
        Ok(())
    }

    fn view(&self, world: &World, player: &str) -> View<Self> {
        let Some(own) = self.scouts.get(player) else { return View::new(Self::default()) };
        let is_near = |scout: &Scout| place(world, scout).is_within(place(world, own), 25);
        let bodies =
            Vec::from_iter(self.scouts.values().filter(|scout| is_near(scout)).map(|scout| scout.body));
        let mut seen = Self { scouts: self.scouts.clone(), ..Self::default() };
        seen.scouts.retain(|_, scout| is_near(scout) || self.fault == UNFILTERED);
        for scout in seen.scouts.values_mut() {
            scout.stats.suit.take_if(|_| scout.body != own.body);
            scout.leader.take_if(|leader| !bodies.contains(leader));
        }
        match self.fault {
            COMPASS => seen.compass = self.scouts.values().map(|scout| place(world, scout).x).sum(),
            SUM_OF_SUITS => {
                let others = self.scouts.values().filter(|scout| is_near(scout) && scout.body != own.body);
                seen.hint = others.filter_map(|scout| scout.stats.suit).map(|suit| suit as u32).sum();
            }
            PEEKED_DRAW => seen.hint = World::from_snapshot(&world.snapshot()).random_below(1000),
            COUNTED_LOOKS => self.looks.set(self.looks.get() + 1),
            _ => {}
        }
        View::new(seen).show(bodies).predict([own.body])
    }
}
