//! The benchmark's scenes: four from scenes/, and the rest generated.

pub mod edited;
mod jointed;

use crate::scene::{Body, Form, Kind, Point, Scene, Shape};

/// The scenes on which all engines race.
pub const NAMES: [&str; 12] = [
    "arena50",
    "pyramid20",
    "pile1000",
    "pyramid100",
    "pyramids",
    "compounds",
    "smash",
    "tumbler",
    "ragdolls",
    "rain",
    "net",
    "tiles",
];

/// The stored scenes, which have a target of their own.
pub const PILES_AND_PYRAMIDS: &[&str] = NAMES.as_slice().split_at(4).0;

const CRATE: Form = Form::Box { r#box: [1.0, 1.0] };

pub fn scene(name: &str) -> Scene {
    let stored = |json| serde_json::from_str(json).expect("a stored scene keeps to the keys of `Scene`");
    match name {
        "arena50" => stored(include_str!("../../../scenes/arena50.json")),
        "pyramid20" => stored(include_str!("../../../scenes/pyramid20.json")),
        "pile1000" => stored(include_str!("../../../scenes/pile1000.json")),
        "pyramid100" => stored(include_str!("../../../scenes/pyramid100.json")),
        "pyramids" => pyramids(name),
        "compounds" => compounds(name),
        "smash" => smash(name),
        "ragdolls" => jointed::ragdolls(name),
        "rain" => jointed::rain(name),
        "net" => jointed::net(name),
        "tumbler" => tumbler(name),
        "tiles" => tiles(name),
        _ => unreachable!("the command line accepts only known scenes"),
    }
}

fn dynamic(id: String, position: Point, form: Form) -> Body {
    Body { id, position, shapes: vec![form.into()], ..Body::default() }
}

fn block(id: impl Into<String>, position: Point, size: Point) -> Body {
    Body { kind: Kind::Static, ..dynamic(id.into(), position, Form::Box { r#box: size }) }
}

/// A floor at y = 0 between two walls.
fn bin(inner_width: f64, height: f64) -> Vec<Body> {
    let wall = inner_width / 2.0 + 1.0;
    vec![
        block("floor", [0.0, -1.0], [inner_width + 4.0, 2.0]),
        block("left", [-wall, height / 2.0], [2.0, height]),
        block("right", [wall, height / 2.0], [2.0, height]),
    ]
}

/// The centre of cell `index` in rows of `columns`, about x = 0 and upwards from y = 0.
fn cell(index: u32, columns: u32, [width, height]: Point) -> Point {
    [(f64::from(index % columns) - f64::from(columns - 1) / 2.0) * width, f64::from(index / columns) * height]
}

/// Centres of crates in `rows` rows, each one shorter than the one below.
fn courses(base: u32, rows: u32) -> impl Iterator<Item = Point> {
    (0..rows).flat_map(move |row| {
        (0..base - row).map(move |i| [cell(i, base - row, [1.0; 2])[0], f64::from(row) + 0.5])
    })
}

/// Heaps of 100 crates on ledges in a square grid: the work per body is the same at any size.
pub fn heaps(crates: u32, sleep: bool) -> Scene {
    let count = crates / 100;
    let mut bodies = Vec::new();
    for heap in 0..count {
        let [x, y] = cell(heap, count.isqrt(), [20.0, 12.0]);
        bodies.push(block(format!("ledge{heap:04}"), [x, y - 0.5], [18.0, 1.0]));
        let placed = courses(16, 8).enumerate();
        bodies.extend(
            placed.map(|(i, at)| dynamic(format!("b{heap:04}-{i:02}"), [x + at[0], y + at[1]], CRATE)),
        );
    }
    Scene { sleep, ..Scene::new(&format!("heaps{crates}"), bodies) }
}

/// Balls that do not touch, in rows and without gravity.
pub fn field(balls: u32, columns: u32, spacing: f64) -> Scene {
    let ball = |i| dynamic(format!("b{i:05}"), cell(i, columns, [spacing; 2]), Form::Circle { circle: 0.3 });
    Scene { gravity: [0.0; 2], ..Scene::new("field", (0..balls).map(ball).collect()) }
}

/// Thirty pyramids of 55 crates, on five floors.
fn pyramids(name: &str) -> Scene {
    let floor = |i| block(format!("floor{i}"), [0.0, 12.0 * f64::from(i) - 0.5], [74.0, 1.0]);
    let mut bodies: Vec<_> = (0..5).map(floor).collect();
    for pyramid in 0..30 {
        let [x, y] = cell(pyramid, 6, [12.0, 12.0]);
        let placed = courses(10, 10).enumerate();
        bodies.extend(
            placed.map(|(i, at)| dynamic(format!("b{pyramid:02}-{i:02}"), [x + at[0], y + at[1]], CRATE)),
        );
    }
    Scene::new(name, bodies)
}

/// Three hundred bodies of three shapes each, dropped into a bin: tables, dumbbells and hammers.
fn compounds(name: &str) -> Scene {
    let part = |offset, form: Form| Shape { offset, ..form.into() };
    let plank = |offset, size| part(offset, Form::Box { r#box: size });
    let ball = |offset| part(offset, Form::Circle { circle: 0.3 });
    let rod = part([0.0, 0.0], Form::Capsule { capsule: [[-0.5, 0.0], [0.5, 0.0]], radius: 0.1 });
    let kinds = [
        [plank([0.0, 0.3], [1.5, 0.2]), plank([-0.6, -0.1], [0.2, 0.6]), plank([0.6, -0.1], [0.2, 0.6])],
        [rod, ball([-0.55, 0.0]), ball([0.55, 0.0])],
        [rod, plank([0.55, 0.0], [0.4, 0.8]), ball([-0.5, 0.0])],
    ];
    let mut bodies = bin(34.0, 30.0);
    bodies.extend((0..300).map(|i| {
        let [x, y] = cell(i, 16, [2.0, 1.25]);
        let position = [x + f64::from(i / 16 % 3) / 2.0 - 0.5, y + 1.0];
        Body { id: format!("b{i:03}"), position, shapes: kinds[i as usize % 3].into(), ..Body::default() }
    }));
    Scene::new(name, bodies)
}

/// A block of twice the wall's mass flies through a wall of 1,000 small boxes. It is timed from the blow.
fn smash(name: &str) -> Scene {
    let mut bodies = bin(200.0, 40.0);
    bodies.extend((0..1000).map(|i| {
        let [x, y] = cell(i, 40, [0.5, 0.5]);
        dynamic(format!("b{i:03}"), [x, y + 0.25], Form::Box { r#box: [0.5, 0.5] })
    }));
    bodies.push(Body {
        id: "ram".into(),
        position: [-27.0, 5.0],
        velocity: [30.0, 3.0],
        shapes: vec![Shape { density: 31.25, ..Form::Box { r#box: [4.0, 4.0] }.into() }],
        ..Body::default()
    });
    Scene { timed_from: Some(30), ..Scene::new(name, bodies) }
}

/// A square drum that keeps turning, with 800 small boxes in it.
fn tumbler(name: &str) -> Scene {
    let wall = |offset, size| Shape { offset, ..Form::Box { r#box: size }.into() };
    let mut bodies = vec![Body {
        id: "drum".into(),
        kind: Kind::Kinematic,
        position: [0.0, 20.0],
        angular_velocity: 0.4,
        shapes: vec![
            wall([0.0, -12.5], [26.0, 1.0]),
            wall([0.0, 12.5], [26.0, 1.0]),
            wall([-12.5, 0.0], [1.0, 26.0]),
            wall([12.5, 0.0], [1.0, 26.0]),
        ],
        ..Body::default()
    }];
    bodies.extend((0..800).map(|i| {
        let [x, y] = cell(i, 32, [0.625, 0.625]);
        dynamic(format!("b{i:04}"), [x, y + 10.0], Form::Box { r#box: [0.5, 0.5] })
    }));
    Scene::new(name, bodies)
}

/// Fifty floors of 400 tiles, each tile a body, along which balls roll and upright capsules glide.
fn tiles(name: &str) -> Scene {
    let tile = |i| {
        let [x, y] = cell(i, 400, [1.0, 4.0]);
        block(format!("t{i:05}"), [x, y - 0.5], [1.0, 1.0])
    };
    let mover = |i: u32| {
        let [x, y] = cell(i, 4, [80.0, 4.0]);
        let (id, position) = (format!("m{i:03}"), [x - 70.0 + f64::from(i * 7 % 11) / 8.0, y + 1.0]);
        let body = Body { velocity: [3.0, 0.0], ..dynamic(id, position, Form::Circle { circle: 0.5 }) };
        if i.is_multiple_of(2) {
            return body;
        }
        let upright = Form::Capsule { capsule: [[0.0, -0.5], [0.0, 0.5]], radius: 0.4 };
        Body { fixed_rotation: true, shapes: vec![Shape { friction: 0.0, ..upright.into() }], ..body }
    };
    Scene::new(name, (0..20_000).map(tile).chain((0..200).map(mover)).collect())
}
