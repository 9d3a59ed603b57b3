//! Short ways to build and watch worlds. Floats appear here only as the tests' own measures.

use isostep::{BodyDef, BodyId, Event, EventKind, Fx, ShapeDef, Vec2, World, WorldDef};
use proptest::test_runner::{Config, RngSeed};

pub fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

pub fn v(x: f64, y: f64) -> Vec2 {
    Vec2::new(fx(x), fx(y))
}

pub fn floats(vector: Vec2) -> [f64; 2] {
    [vector.x.to_f64(), vector.y.to_f64()]
}

pub fn rectangle(width: f64, height: f64) -> ShapeDef {
    ShapeDef::rectangle(fx(width), fx(height))
}

pub fn circle(radius: f64) -> ShapeDef {
    ShapeDef::circle(fx(radius))
}

pub fn polygon(points: &[(f64, f64)]) -> ShapeDef {
    ShapeDef::polygon(points.iter().map(|&(x, y)| v(x, y)))
}

/// Metres, 60 ticks a second, and gravity of 10 downward.
pub fn earth() -> World {
    World::new(&WorldDef::new().gravity((0, -10))).unwrap()
}

pub fn fixed(world: &mut World, x: f64, y: f64, shape: ShapeDef) -> BodyId {
    world.spawn(&BodyDef::fixed().position(v(x, y)).shape(shape)).unwrap()
}

pub fn dynamic(world: &mut World, x: f64, y: f64, shape: ShapeDef) -> BodyId {
    world.spawn(&BodyDef::dynamic().position(v(x, y)).shape(shape)).unwrap()
}

/// A floor whose top is at 0.
pub fn floor(world: &mut World) -> BodyId {
    fixed(world, 0.0, -1.0, rectangle(400.0, 2.0))
}

pub fn position(world: &World, body: BodyId) -> [f64; 2] {
    floats(world.body(body).unwrap().position())
}

pub fn event_type(event: &Event) -> &'static str {
    match event.kind {
        EventKind::ContactBegin => "contactBegin",
        EventKind::ContactEnd => "contactEnd",
        EventKind::SensorBegin => "sensorBegin",
        EventKind::SensorEnd => "sensorEnd",
        EventKind::Hit => "hit",
        other => panic!("no case knows {other:?}"),
    }
}

pub fn seeded(cases: u32) -> Config {
    // Set PROPTEST_CASES for a longer search.
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
