//! The game of the match example, its tests and its benchmark: players barge about in a hall of crates.

use isostep::net::{Game, Player};
use isostep::{BodyDef, BodyId, Error, EventKind, Fx, ShapeDef, World, WorldDef};

/// An input is a stick's x and y, each a signed byte, and then the buttons.
pub const INPUT_BYTES: usize = 3;
const DASH: u8 = 1;

/// What is not in the world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    fn tick(&mut self, world: &mut World, players: &[Player]) -> Result<(), Error> {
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
            if let [x, y, buttons] = player.input[..] {
                let divisor = if buttons & DASH == 0 { 128 } else { 64 };
                let push = |axis: u8| Fx::from_ratio(axis.cast_signed().into(), divisor);
                world.apply_impulse(body, (push(x), push(y)))?;
            }
        }
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        let begun = world.events().iter().filter(|event| event.kind == EventKind::ContactBegin).count();
        self.bumps = self.bumps.wrapping_add(begun as u32);
        Ok(())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.bumps.to_le_bytes().to_vec();
        for (name, body) in &self.fighters {
            bytes.extend(body.to_bits().to_le_bytes());
            bytes.extend((name.len() as u16).to_le_bytes());
            bytes.extend(name.as_bytes());
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (bumps, mut rest) = bytes.split_first_chunk()?;
        let mut game = Self { bumps: u32::from_le_bytes(*bumps), fighters: Vec::new() };
        while !rest.is_empty() {
            let (body, after) = rest.split_first_chunk()?;
            let (length, after) = after.split_first_chunk()?;
            let (name, after) = after.split_at_checked(u16::from_le_bytes(*length).into())?;
            game.fighters
                .push((str::from_utf8(name).ok()?.into(), BodyId::from_bits(u32::from_le_bytes(*body))));
            rest = after;
        }
        Some(game)
    }

    fn check_input(input: &[u8], _player: &str) -> bool {
        input.len() == INPUT_BYTES
    }
}

/// Stands in for a keyboard: keys that change about five times a second, differently for each seat.
pub fn keys(seat: u64, milliseconds: u64) -> [u8; INPUT_BYTES] {
    let phase = (milliseconds + 61 * seat) / (150 + 13 * (seat % 8)) + 1000 * seat;
    let bits =
        phase.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56;
    let axis = |choice: u64| [-127_i8, 0, 127][choice as usize % 3].cast_unsigned();
    [axis(bits), axis(bits / 3), u8::from(bits.is_multiple_of(5))]
}
