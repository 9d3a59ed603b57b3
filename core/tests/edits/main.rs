//! Edits of a world in play: what they cost, what they wake, and that caches never show through them.
//!
//! A program of its own, since counting allocations replaces the global allocator.

mod costs;
mod terrain;
mod timelines;

use isostep::{BodyDef, BodyId, Fx, ShapeDef, World, WorldDef};

fn earth() -> World {
    World::new(&WorldDef::new().gravity((0, -10))).unwrap()
}

fn square() -> ShapeDef {
    ShapeDef::rectangle(1, 1)
}

/// Tile number `index` of a ground that is `width` tiles wide, and whose top is at 0.
fn tile_at(index: i32, width: i32) -> (Fx, Fx) {
    (Fx::from(index % width), -Fx::from(index / width) - Fx::HALF)
}

/// Such a ground as one static body.
fn terrain(world: &mut World, tiles: i32, width: i32) -> BodyId {
    let def =
        (0..tiles).fold(BodyDef::fixed(), |def, index| def.shape(square().offset(tile_at(index, width))));
    world.spawn(&def).unwrap()
}

/// A box that stands on the ground.
fn crate_at(x: i32) -> BodyDef {
    BodyDef::dynamic().position((x, Fx::HALF)).shape(square())
}

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step());
}

fn sleepers(world: &World) -> usize {
    world.bodies().filter(|body| body.is_asleep()).count()
}
