//! The game of the match example, its tests and its benchmark: players barge about in a hall of crates.

use isostep::net::{Game, InputDef, Player, PlayerCommand};
use isostep::{BodyDef, BodyId, Error, EventKind, Fx, ShapeDef, World, WorldDef};
use serde::{Deserialize, Serialize};

/// A stick, whose axes go from -127 to 127, and a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    pub x: i8,
    pub y: i8,
    pub dash: bool,
}

/// A command: the player's body leaps upward at so many metres a second.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Leap(pub u8);

/// What is not in the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brawl {
    /// How many contacts have begun.
    pub bumps: u32,
    /// Each player's name and body.
    pub fighters: Vec<(String, BodyId)>,
}

/// A hall with crates that never sleep.
pub fn world(crates: i32) -> Result<World, Error> {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)).sleep(false))?;
    world.spawn(&BodyDef::fixed().shape(ShapeDef::chain([(-32, 0), (-32, 24), (32, 24), (32, 0)], true)))?;
    for index in 0..crates {
        let position = (Fx::from_ratio(6 * i64::from(index % 50 - 25), 5), Fx::HALF + Fx::from(index / 50));
        world.spawn(&BodyDef::dynamic().position(position).shape(ShapeDef::rectangle(1, 1)))?;
    }
    Ok(world)
}

impl Brawl {
    pub fn body_of(&self, name: &str) -> Option<BodyId> {
        self.fighters.iter().find(|(other, _)| other == name).map(|&(_, body)| body)
    }
}

impl Game for Brawl {
    type Input = Keys;
    type Command = Leap;
    type Error = Error;

    fn inputs() -> Option<InputDef> {
        let axis = || InputDef::range(-127, 127, 1);
        Some(InputDef::group([("x", axis()), ("y", axis()), ("dash", InputDef::Button)]))
    }

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Keys>],
        leaps: &[PlayerCommand<Leap>],
    ) -> Result<(), Error> {
        let has_left = |(name, _): &mut (String, _)| players.iter().all(|player| player.name != *name);
        for (_, body) in self.fighters.extract_if(.., has_left) {
            world.remove(body)?;
        }
        for player in players {
            let Some(body) = self.body_of(&player.name) else {
                let position = (world.random_below(56).cast_signed() - 28, 12);
                let body = world.spawn(&BodyDef::dynamic().position(position).shape(ShapeDef::circle(1)))?;
                self.fighters.push((player.name.clone(), body));
                continue;
            };
            let Keys { x, y, dash } = player.input;
            if (x, y) != (0, 0) {
                let push = |axis: i8| Fx::from_ratio(axis.into(), if dash { 64 } else { 128 });
                world.apply_impulse(body, (push(x), push(y)))?;
            }
        }
        for leap in leaps {
            if let Some(body) = self.body_of(&leap.player) {
                world.set_velocity(body, (0, i32::from(leap.value.0)))?;
            }
        }
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        let begun = world.events().iter().filter(|event| event.kind == EventKind::ContactBegin).count();
        self.bumps = self.bumps.wrapping_add(begun as u32);
        Ok(())
    }
}

/// Stands in for a keyboard: keys that change about five times a second, differently for each seat.
pub fn keys(seat: u64, milliseconds: u64) -> Keys {
    let phase = (milliseconds + 61 * seat) / (150 + 13 * (seat % 8)) + 1000 * seat;
    let bits =
        phase.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56;
    let axis = |choice: u64| [-127_i8, 0, 127][choice as usize % 3];
    Keys { x: axis(bits), y: axis(bits / 3), dash: bits.is_multiple_of(5) }
}
