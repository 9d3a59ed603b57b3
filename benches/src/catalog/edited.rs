//! Worlds that a game edits on every tick. Those with a `scale` have that many times the scenery, and the same
//! bodies awake.

use super::{bin, block, cell, dynamic, heaps};
use crate::scene::{Body, Form, Kind, Point, Scene, Shape};
use crate::script::{Edit, Script};

/// More than any measurement takes.
const TICKS: u32 = 2_000;

const COLUMNS: u32 = 300;
const SLAB: u32 = 8 * COLUMNS;

/// The centres of `scale` slabs of 2,400 tiles, each from its top row down. The middle one is lowest.
fn tiles(scale: u32) -> impl Iterator<Item = Point> {
    (0..scale * SLAB).map(move |i| {
        let [x, y] = cell(i % SLAB, COLUMNS, [1.0, -1.0]);
        [x, y + 7.5 + 20.0 * f64::from((i / SLAB + scale.div_ceil(2)) % scale)]
    })
}

/// 150 balls on the middle slab, which is dug away under them, a tile a tick and a row at a time.
fn digging(name: &str, scale: u32, ground: Vec<Body>, dig: impl Fn(usize) -> Edit) -> Scene {
    let balls = (0..150).map(|i| {
        let x = cell(i, 150, [1.9, 0.0])[0];
        let ball = dynamic(format!("z{i:03}"), [x, 8.4], Form::Circle { circle: 0.4 });
        Body { velocity: [-x.signum(), 0.0], ..ball }
    });
    let mut scene = Scene::new(name, ground.into_iter().chain(balls).collect());
    // The outer columns stay, as walls.
    let inner = COLUMNS - 2;
    let tile = |tick| scale / 2 * SLAB + tick / inner * COLUMNS + 1 + tick * 97 % inner;
    scene.script.ticks = (0..TICKS).map(|tick| vec![dig(tile(tick) as usize)]).collect();
    scene
}

/// Each tile is a body.
pub fn dig(scale: u32) -> Scene {
    let ground = tiles(scale).enumerate().map(|(i, at)| block(format!("t{i:05}"), at, [1.0, 1.0]));
    digging("dig", scale, ground.collect(), |slot| Edit::Remove { slot })
}

/// All tiles are shapes of one body.
pub fn terrain(scale: u32) -> Scene {
    let shapes = tiles(scale).map(|offset| Shape { offset, ..super::CRATE.into() }).collect();
    let ground = Body { id: "terrain".into(), kind: Kind::Static, shapes, ..Body::default() };
    digging("terrain", scale, vec![ground], |shape| Edit::RemoveShape { slot: 0, shape })
}

/// 900 sleeping crates for each of `scale`, and 100 shots that fly under their ledges. On each tick one is fired
/// and the oldest is removed.
pub fn shots(scale: u32) -> Scene {
    const IN_FLIGHT: usize = 100;
    let mut scene = heaps(900 * scale, true);
    let first = scene.bodies.len();
    let tick = |shot: usize| {
        let body = Body {
            velocity: [30.0, (shot % 5) as f64],
            ..dynamic(String::new(), [-25.0, -5.0], Form::Circle { circle: 0.1 })
        };
        let oldest = shot.checked_sub(IN_FLIGHT).map(|shot| Edit::Remove { slot: first + shot });
        oldest.into_iter().chain([Edit::Spawn { slot: first + shot, body }]).collect()
    };
    // A change of gravity would wake the crates.
    scene.script = Script { ticks: (0..TICKS as usize).map(tick).collect(), corrections: Vec::new() };
    Scene { name: "shots".into(), ..scene }
}

pub const PLAYERS: usize = 32;

/// Each player is a ball that stirs 36 crates in a bin of its own. A correction gives one player another input.
pub fn stirring() -> Scene {
    let (mut bodies, mut players) = (Vec::new(), Vec::new());
    for player in 0..PLAYERS {
        let mut own = bin(12.0, 16.0);
        own.extend((0..36).map(|i| {
            let [x, y] = cell(i, 9, [1.05, 1.0]);
            dynamic(format!("b{i:02}"), [x + 1.0, y + 0.5], super::CRATE)
        }));
        let shapes = vec![Shape { density: 10.0, ..Form::Circle { circle: 0.9 }.into() }];
        own.push(Body { id: "player".into(), position: [-5.0, 0.9], shapes, ..Body::default() });
        let [x, y] = cell(player as u32, 8, [24.0, 24.0]);
        bodies.extend(own.into_iter().map(|body| Body {
            id: format!("p{player:02}-{}", body.id),
            position: [x + body.position[0], y + body.position[1]],
            ..body
        }));
        players.push(bodies.len() - 1);
    }
    let input = |tick: u32, slot: usize| {
        let is_going_right = (tick as usize + slot) % 300 < 150;
        Edit::Velocity { slot, velocity: [if is_going_right { 3.0 } else { -3.0 }, -0.5] }
    };
    let ticks = (0..TICKS).map(|tick| players.iter().map(|&slot| input(tick, slot)).collect()).collect();
    let corrections = players.iter().map(|&slot| Edit::Velocity { slot, velocity: [0.0, 2.0] }).collect();
    Scene { script: Script { ticks, corrections }, ..Scene::new("stirring", bodies) }
}
