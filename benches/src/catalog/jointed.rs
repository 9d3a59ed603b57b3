//! The scenes with hinges.

use super::{bin, block, cell, dynamic};
use crate::scene::{Body, Form, Hinge, Kind, Point, Scene};
use crate::script::Edit;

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

/// Adds a ragdoll that stands at `[x, y]`.
fn add_ragdoll(scene: &mut Scene, doll: u32, [x, y]: Point) {
    let place = |point: Point| [x + point[0], y + point[1]];
    let id = |bone: &str| format!("d{doll:02}-{bone}");
    for Bone { name, parent, from, to, radius, limits } in skeleton() {
        let half = [(to[0] - from[0]) / 2.0, (to[1] - from[1]) / 2.0];
        let form = Form::Capsule { capsule: [[-half[0], -half[1]], half], radius };
        let body = dynamic(id(name), place([from[0] + half[0], from[1] + half[1]]), form);
        scene.bodies.push(Body { velocity: [f64::from(doll * 3 % 7) / 2.0 - 1.5, 0.0], ..body });
        if let Some(parent) = parent {
            let (anchor, limits) = (place(from), Some(limits));
            scene.joints.push(Hinge { id: id(name), body_a: id(parent), body_b: id(name), anchor, limits });
        }
    }
}

/// Sixty ragdolls thrown into a bin.
pub fn ragdolls(name: &str) -> Scene {
    let mut scene = Scene::new(name, bin(25.0, 16.0));
    for doll in 0..60 {
        let [x, y] = cell(doll, 12, [2.0, 2.25]);
        add_ragdoll(&mut scene, doll, [x, y + 0.5]);
    }
    scene
}

/// On every sixth tick a ragdoll is dropped through pegs into a bin, and the one of five seconds ago is removed.
pub fn rain(name: &str) -> Scene {
    const AT_ONCE: usize = 50;
    let mut scene = Scene::new(name, bin(40.0, 20.0));
    scene.bodies.extend((0..27).map(|i| {
        let [x, y] = cell(i, 9, [4.0, 3.0]);
        block(format!("peg{i:02}"), [x + f64::from(i / 9 % 2) * 2.0 - 1.0, y + 4.0], [0.5, 0.5])
    }));
    let (fixed, bones) = (scene.bodies.len(), skeleton().len());
    for doll in 0..400 {
        let mut alone = Scene::new(name, Vec::new());
        add_ragdoll(&mut alone, doll as u32, [cell(doll as u32 * 7, 17, [2.0, 0.0])[0], 13.0]);
        let oldest = usize::checked_sub(doll, AT_ONCE).map(|doll| fixed + doll * bones);
        let removals =
            oldest.into_iter().flat_map(|first| first..first + bones).map(|slot| Edit::Remove { slot });
        scene.script.ticks.push(removals.chain(alone.spawns(fixed + doll * bones)).collect());
        scene.script.ticks.extend([const { Vec::new() }; 5]);
    }
    scene
}

/// Forty by forty balls, each hinged to its four neighbours, that hang from four of the top row.
pub fn net(name: &str) -> Scene {
    const SIDE: u32 = 40;
    let id = |i: u32| format!("b{i:04}");
    let centre = |i| {
        let [x, y] = cell(i, SIDE, [1.0, -1.0]);
        [x, y + 100.0]
    };
    let mut scene = Scene::new(name, Vec::new());
    for i in 0..SIDE * SIDE {
        let kind = if i < SIDE && i.is_multiple_of(13) { Kind::Static } else { Kind::Dynamic };
        scene.bodies.push(Body { kind, ..dynamic(id(i), centre(i), Form::Circle { circle: 0.4 }) });
        let left = (!i.is_multiple_of(SIDE)).then(|| i - 1);
        for other in left.into_iter().chain(i.checked_sub(SIDE)) {
            let anchor = [0, 1].map(|axis| (centre(other)[axis] + centre(i)[axis]) / 2.0);
            let (body_a, body_b) = (id(other), id(i));
            scene.joints.push(Hinge {
                id: format!("j{i:04}-{other:04}"),
                body_a,
                body_b,
                anchor,
                limits: None,
            });
        }
    }
    scene
}
