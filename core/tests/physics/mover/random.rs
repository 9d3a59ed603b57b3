//! What must hold of characters in random levels with moving platforms. The geometry is judged in floats.

use isostep::{BodyId, ShapeDef, Snapshot, World};
use proptest::prelude::*;

use super::stage::*;
use crate::lab::{Lab, SETTINGS, at, driven, still};
use crate::outline::{Outline, Point};
use crate::support::*;

/// The room is this wide and high on each side of the origin. Its walls have no thickness.
const ROOM: f64 = 6.0;
/// A character that falls for so many seconds must get somewhere.
const HANG_TIME: f64 = 0.4;

#[derive(Clone, Debug)]
struct Piece {
    position: Point,
    angle: f64,
    shape: u8,
    size: Point,
}

#[derive(Clone, Debug)]
struct Platform {
    piece: Piece,
    velocity: Point,
    spin: f64,
    one_way: bool,
}

#[derive(Clone, Debug)]
struct Level {
    setting: usize,
    turn: f64,
    round: bool,
    mass: f64,
    rocks: Vec<Piece>,
    crates: Vec<Piece>,
    platforms: Vec<Platform>,
    starts: Vec<Point>,
    /// Each is held for half a second: a level speed, and a jump.
    inputs: Vec<(f64, f64)>,
}

impl Piece {
    fn shape(&self) -> ShapeDef {
        let [width, height] = self.size;
        match self.shape {
            0 => circle(height),
            1 => ShapeDef::segment(v(-width / 2.0, 0.0), v(width / 2.0, 0.0)),
            2 => polygon(&[(0.0, 0.0), (width, 0.0), (width / 3.0, height)]),
            _ => rectangle(width, height),
        }
    }
}

fn point(reach: f64) -> impl Strategy<Value = Point> {
    [-reach..reach, -reach..reach]
}

fn piece() -> impl Strategy<Value = Piece> {
    (point(ROOM), prop_oneof![Just(0.0), -3.2..3.2], 0..5u8, [0.2..5.0, 0.05..1.2])
        .prop_map(|(position, angle, shape, size)| Piece { position, angle, shape, size })
}

fn level() -> impl Strategy<Value = Level> {
    let list = prop::collection::vec;
    let platform = (piece(), prop_oneof![point(4.0), point(40.0)], prop_oneof![Just(0.0), -4.0..4.0], 0..4)
        .prop_map(|(piece, velocity, spin, kind)| Platform { piece, velocity, spin, one_way: kind == 0 });
    let input = (prop_oneof![Just(0.0), -3.0..3.0, -25.0..25.0], prop_oneof![Just(0.0), 0.0..16.0]);
    let world = (
        0..SETTINGS.len(),
        prop_oneof![Just(0.0), -3.2..3.2],
        any::<bool>(),
        prop_oneof![Just(0.0), Just(70.0)],
    );
    let bodies =
        (list(piece(), 4..22), prop::collection::vec(piece(), 0..3), prop::collection::vec(platform, 0..5));
    (world, bodies, prop::collection::vec(point(ROOM - 1.0), 1..5), prop::collection::vec(input, 8)).prop_map(
        |((setting, turn, round, mass), (rocks, crates, platforms), starts, inputs)| Level {
            setting,
            turn,
            round,
            mass,
            rocks,
            crates,
            platforms,
            starts,
            inputs,
        },
    )
}

/// Watches one character.
struct Watch {
    hero: Hero,
    start: Point,
    /// Where it began to fall, and for how long it has done so without getting anywhere.
    fall: (Point, f64),
}

fn play(lab: &mut Lab, level: &Level) -> Result<(), TestCaseError> {
    let mut stage = Stage::new(lab, if level.round { Foot::Round } else { Foot::Flat }, level.turn);
    let walls = [[-ROOM, 0.0], [ROOM, 0.0], [0.0, -ROOM], [0.0, ROOM]].map(|position| Piece {
        position,
        angle: if position[1] == 0.0 { std::f64::consts::FRAC_PI_2 } else { 0.0 },
        shape: 1,
        size: [3.0 * ROOM, 0.0],
    });
    // The first rock becomes a line across the whole room.
    let divider = Piece { shape: 1, size: [8.0 * ROOM, 0.0], ..level.rocks[0] };
    let (sin, cos) = divider.angle.sin_cos();
    let side = |[x, y]: Point| (y - divider.position[1]) * cos > (x - divider.position[0]) * sin;
    let mut rocks = Vec::new();
    for piece @ Piece { position: [x, y], angle, .. } in
        walls.iter().chain([&divider]).chain(&level.rocks[1..])
    {
        stage.spawn(still(*x, *y, piece.shape()).angle(fx(*angle)));
        rocks.push(Outline::of(&piece.shape(), v(*x, *y), *angle));
    }
    for Piece { position: [x, y], size: [width, height], .. } in &level.crates {
        stage.spawn(at(*x, *y, rectangle(width / 3.0, *height)));
    }
    let mut platforms: Vec<(BodyId, Point)> = Vec::new();
    for Platform { piece, velocity, spin, one_way } in &level.platforms {
        let shape = if *one_way { piece.shape().one_way((0, 1)) } else { piece.shape() };
        let def = driven(piece.position[0], piece.position[1], shape).angle(fx(piece.angle));
        platforms.push((stage.spawn(def.angular_velocity(fx(*spin))), *velocity));
    }
    let outline = Outline::of(&stage.foot.outline(), v(0.0, 0.0), 0.0);
    let gap = |from: Point, to: Point| {
        let (start, shift) = (outline.placed(from, 0.0), [to[0] - from[0], to[1] - from[1]]);
        rocks.iter().map(|rock| start.distance_along(shift, rock)).fold(f64::MAX, f64::min)
    };
    let mut watches = Vec::new();
    for &start in level.starts.iter().filter(|&&start| gap(start, start) > 0.02) {
        let mut hero = stage.hero(start[0], start[1]);
        hero.mover = hero.mover.mass(fx(level.mass));
        watches.push(Watch { hero, start, fall: (start, 0.0) });
    }

    let ticks_each = (0.5 / stage.lab.dt) as usize;
    for tick in 0..ticks_each * level.inputs.len() {
        for (platform, velocity) in &mut platforms {
            for (speed, place) in velocity.iter_mut().zip(stage.at(*platform)) {
                *speed = if place.abs() > ROOM { -speed.abs() * place.signum() } else { *speed };
            }
            stage.drive(*platform, velocity[0], velocity[1]);
        }
        for (index, Watch { hero, fall, .. }) in watches.iter_mut().enumerate() {
            let (speed, jump) = level.inputs[(tick / ticks_each + index) % level.inputs.len()];
            if tick % ticks_each == 0 && jump > 0.0 {
                hero.rise = jump;
            }
            let movement = stage.walk(hero, speed);
            let place = stage.at(hero.body);
            let moved = (place[0] - fall.0[0]).hypot(place[1] - fall.0[1]) > 0.05;
            let is_held = movement.ground.is_some() || hero.rise > 0.0;
            *fall = if is_held || moved { (place, 0.0) } else { (fall.0, fall.1 + stage.lab.dt) };
            prop_assert!(fall.1 < HANG_TIME, "{index} hangs at {place:?} on tick {tick}: {movement:?}");
        }

        let before: Vec<_> = watches.iter().map(|watch| stage.at(watch.hero.body)).collect();
        let saved = (tick % 16 == 0).then(|| stage.lab.world.snapshot().to_bytes());
        stage.step();
        for (Watch { hero, start, .. }, from) in watches.iter().zip(before) {
            let to = stage.at(hero.body);
            prop_assert!(to[0].abs().max(to[1].abs()) < ROOM, "it left the room for {to:?} on tick {tick}");
            prop_assert!(side(to) == side(*start), "it crossed the divider to {to:?} on tick {tick}");
            prop_assert!(
                gap(from, to) > 0.0,
                "the step took it into a rock from {from:?} to {to:?} on tick {tick}"
            );
        }
        if let Some(bytes) = saved {
            let mut loaded = World::from_snapshot(&Snapshot::from_bytes(&bytes)?);
            loaded.step();
            prop_assert_eq!(
                (loaded.hash(), loaded.events()),
                (stage.lab.world.hash(), stage.lab.world.events())
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_never_passes_through_static_bodies_and_never_hangs_without_ground(level in level()) {
        play(&mut Lab::new(SETTINGS[level.setting], "", &Default::default()), &level)?;
    }
}
