//! Snapshots, deltas and replays, as a game uses them.

mod bytes;
mod declared;
mod pairing;
mod recording;
mod replays;

use isostep::{BodyDef, BodyEdit, Command, Fx, ShapeDef, World, WorldDef};

/// A `ball` that rolls toward a stack of `crate0` to `crate2`.
fn yard() -> World {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    world
        .spawn(&BodyDef::fixed().name("floor").position((0, -1)).shape(ShapeDef::rectangle(200, 2)))
        .unwrap();
    let ball = BodyDef::dynamic().name("ball").position((-5, 1)).velocity((6, 0));
    world.spawn(&ball.shape(ShapeDef::circle(1))).unwrap();
    for level in 0..3 {
        let def = BodyDef::dynamic().name(format!("crate{level}")).position((Fx::ZERO, Fx::HALF + level));
        world.spawn(&def.shape(ShapeDef::rectangle(1, 1))).unwrap();
    }
    world
}

fn kick(body: &str, strength: i32) -> Command {
    Command::body(body, BodyEdit::Impulse { impulse: (strength, 0).into(), point: None })
}
