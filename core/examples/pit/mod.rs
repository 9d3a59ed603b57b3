//! The game of the networking examples and tests: players roll about in a pit of crates and throw stones.

use isostep::net::PlayerCommand;
use isostep::net::{Game, Player};
use isostep::{BodyDef, BodyId, Error, Fx, ShapeDef, World, WorldDef};

pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 2;
pub const JUMP: u8 = 4;
pub const THROW: u8 = 8;

const MAX_STONES: usize = 4;

/// What is not in the world. It holds ids, so it rolls back with the world.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pit {
    pub stones: Vec<BodyId>,
}

impl Game for Pit {
    /// The keys that are held.
    type Input = u8;
    type Command = ();
    type Error = Error;

    /// A player who has no body yet gets one.
    fn tick(&mut self, world: &mut World, players: &[Player<u8>], _: &[PlayerCommand]) -> Result<(), Error> {
        for (seat, keys) in (0..).zip(players.iter().map(|player| player.input)) {
            let player = BodyId::from_key(seat);
            if !world.contains(player) {
                let position = (2 * seat.cast_signed() - 6, 6);
                world.spawn(
                    &BodyDef::dynamic().key(seat).position(position).shape(ShapeDef::circle(Fx::HALF)),
                )?;
            }
            let held = |key: u8| i32::from(keys & key != 0);
            let push = (Fx::from_ratio(1, 5) * (held(RIGHT) - held(LEFT)), Fx::from(held(JUMP)) / 6);
            world.apply_impulse(player, push)?;
            if keys & THROW != 0 && world.tick().is_multiple_of(20) {
                throw(world, self, player)?;
            }
        }
        Ok(())
    }
}

pub fn world() -> Result<World, Error> {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
    let walls = ShapeDef::chain([(-8, 0), (-8, 12), (8, 12), (8, 0)], true);
    world.spawn(&BodyDef::fixed().shape(walls))?;
    for index in 0..6 {
        let position = (index % 3 * 3 - 3, index / 3 * 2 + 1);
        world.spawn(&BodyDef::dynamic().position(position).angle(index).shape(ShapeDef::rectangle(1, 1)))?;
    }
    Ok(world)
}

/// One tick, with the keys that each player holds.
#[allow(dead_code, reason = "a GGRS peer needs only the trait")]
pub fn step(world: &mut World, game: &mut Pit, keys: impl IntoIterator<Item = u8>) -> Result<(), Error> {
    let players: Vec<_> = keys.into_iter().map(|keys| Player::new("", keys)).collect();
    isostep::net::step(world, game, &players, &[])
}

fn throw(world: &mut World, game: &mut Pit, player: BodyId) -> Result<(), Error> {
    if game.stones.len() == MAX_STONES {
        world.remove(game.stones.remove(0))?;
    }
    let above = (world.body(player)?.position().x, 11);
    let stone = BodyDef::dynamic().position(above).velocity((3, -8));
    game.stones.push(world.spawn(&stone.shape(ShapeDef::circle(Fx::from_ratio(1, 4))))?);
    Ok(())
}

/// Stands in for a keyboard: keys that change every few ticks, differently for each seat.
pub fn scripted_keys(seat: usize, tick: u64) -> u8 {
    let phase = tick / (7 + seat as u64) + 1000 * seat as u64;
    (phase.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60) as u8
}
