//! The benchmark's scenes: four from scenes/, and the rest generated.

use crate::scene::{Body, Form, Hinge, Kind, Point, Scene, Shape};

pub const NAMES: [&str; 7] =
    ["arena50", "pyramid20", "pile1000", "pyramid100", "ragdolls", "tumbler", "tiles"];

/// The stored scenes, which have a target of their own.
pub const PILES_AND_PYRAMIDS: &[&str] = NAMES.as_slice().split_at(4).0;

const CRATE: Form = Form::Box { r#box: [1.0, 1.0] };

pub fn scene(name: &str) -> Scene {
    let stored = |json| serde_json::from_str(json).expect("a stored scene keeps to the keys of `Scene`");
    match name {
        "arena50" => stored(include_str!("../../scenes/arena50.json")),
        "pyramid20" => stored(include_str!("../../scenes/pyramid20.json")),
        "pile1000" => stored(include_str!("../../scenes/pile1000.json")),
        "pyramid100" => stored(include_str!("../../scenes/pyramid100.json")),
        "ragdolls" => ragdolls(name),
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

/// A capsule of a ragdoll with outstretched arms, hinged to its parent at `from`.
struct Bone {
    name: &'static str,
    parent: Option<&'static str>,
    from: Point,
    to: Point,
    radius: f64,
    limits: [f64; 2],
}

fn skeleton() -> [Bone; 11] {
    let bone = |name, parent, from, to, radius, limits| Bone { name, parent, from, to, radius, limits };
    [
        bone("hips", None, [0.0, 0.95], [0.0, 1.15], 0.13, [0.0, 0.0]),
        bone("chest", Some("hips"), [0.0, 1.15], [0.0, 1.5], 0.14, [-0.5, 0.5]),
        bone("head", Some("chest"), [0.0, 1.7], [0.0, 1.8], 0.11, [-0.6, 0.6]),
        bone("armL", Some("chest"), [-0.17, 1.47], [-0.47, 1.47], 0.06, [-1.0, 1.3]),
        bone("handL", Some("armL"), [-0.47, 1.47], [-0.77, 1.47], 0.05, [-2.0, 0.1]),
        bone("armR", Some("chest"), [0.17, 1.47], [0.47, 1.47], 0.06, [-1.3, 1.0]),
        bone("handR", Some("armR"), [0.47, 1.47], [0.77, 1.47], 0.05, [-0.1, 2.0]),
        bone("legL", Some("hips"), [-0.1, 0.88], [-0.12, 0.48], 0.08, [-1.2, 0.4]),
        bone("shinL", Some("legL"), [-0.12, 0.48], [-0.14, 0.07], 0.07, [-0.1, 2.0]),
        bone("legR", Some("hips"), [0.1, 0.88], [0.12, 0.48], 0.08, [-0.4, 1.2]),
        bone("shinR", Some("legR"), [0.12, 0.48], [0.14, 0.07], 0.07, [-2.0, 0.1]),
    ]
}

/// Sixty ragdolls thrown into a bin.
fn ragdolls(name: &str) -> Scene {
    let mut scene = Scene::new(name, bin(25.0, 16.0));
    for doll in 0..60 {
        let [x, y] = cell(doll, 12, [2.0, 2.25]);
        let place = |point: Point| [x + point[0], y + 0.5 + point[1]];
        let id = |bone: &str| format!("d{doll:02}-{bone}");
        for Bone { name, parent, from, to, radius, limits } in skeleton() {
            let half = [(to[0] - from[0]) / 2.0, (to[1] - from[1]) / 2.0];
            let form = Form::Capsule { capsule: [[-half[0], -half[1]], half], radius };
            let body = dynamic(id(name), place([from[0] + half[0], from[1] + half[1]]), form);
            scene.bodies.push(Body { velocity: [f64::from(doll * 3 % 7) / 2.0 - 1.5, 0.0], ..body });
            if let Some(parent) = parent {
                let anchor = place(from);
                scene.joints.push(Hinge {
                    id: id(name),
                    body_a: id(parent),
                    body_b: id(name),
                    anchor,
                    limits,
                });
            }
        }
    }
    scene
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
