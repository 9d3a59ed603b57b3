//! What each built-in adapter cannot express. Leaving it out would measure another scene than the user's.

use super::library::Library::{self, Matter, Rapier};
use crate::description::{Body, Description, Form, Input, Joint, Point, Shape};

/// The first such feature and where it is, as a noun phrase.
pub fn first_unsupported(library: Option<Library>, scene: &Description) -> Option<String> {
    if let Some(entry) = scene.script.iter().find(|entry| matches!(entry.input, Input::Other)) {
        return Some(format!(
            "the input of tick {}: adapters take impulse, force, torque, velocity, position, spawn and remove",
            entry.tick
        ));
    }
    if let Some(key) = &scene.undescribed {
        return Some(format!("the setting `{key}`"));
    }
    let bodies = scene.every_body().map(|body| (&body.undescribed, "body", &body.id));
    let joints = scene.joints.iter().map(|joint| (&joint.undescribed, "joint", &joint.id));
    let setting = bodies
        .chain(joints)
        .find_map(|(key, owner, id)| Some(format!("`{}` ({owner} {id:?})", key.as_ref()?)));
    let Some(library) = library.filter(|_| setting.is_none()) else { return setting };
    let bodies = scene
        .every_body()
        .filter_map(|body| Some(format!("{} (body {:?})", in_body(library, body)?, body.id)));
    let joints = (scene.joints.iter())
        .filter_map(|joint| Some(format!("{} (joint {:?})", in_joint(library, joint)?, joint.id)));
    bodies.chain(joints).next()
}

fn in_body(library: Library, body: &Body) -> Option<&'static str> {
    let material =
        |shape: &Shape| (shape.friction, shape.restitution, shape.category, shape.mask, shape.group);
    match library {
        Matter if body.bullet => Some("a bullet"),
        Matter if body.shapes.windows(2).any(|pair| material(&pair[0]) != material(&pair[1])) => {
            Some("shapes of one body with different materials or filters")
        }
        _ => body.shapes.iter().find_map(|shape| in_shape(library, shape)),
    }
}

fn in_shape(library: Library, shape: &Shape) -> Option<&'static str> {
    match (library, &shape.form) {
        _ if shape.one_way.is_some() => Some("a one-way platform"),
        (_, Form::Chain { .. }) => Some("a one-sided chain"),
        (_, Form::Polygon { polygon }) if !is_convex(polygon) => Some("a concave polygon"),
        (Matter, _) if shape.rounding.is_some() => Some("a rounded shape"),
        (Rapier, _) if shape.group != 0 => Some("a collision group"),
        (Matter, Form::Segment { .. }) => Some("a segment"),
        (Rapier, _) if shape.category > 0xffff => Some("a category of more than 16 bits"),
        _ => None,
    }
}

fn in_joint(library: Library, joint: &Joint) -> Option<String> {
    let is_rope = joint.limits.is_some_and(|[shortest, _]| shortest == 0.0);
    let kinds: &[&str] = match library {
        Matter => &["revolute", "distance"],
        Rapier => &["revolute", "distance", "prismatic", "weld"],
    };
    let feature = match (library, &*joint.kind) {
        (_, kind) if !kinds.contains(&kind) => return Some(format!("a {kind} joint")),
        _ if joint.spring.is_some() => "a joint's spring",
        (Matter, _) if joint.limits.is_some() => "a joint's limits",
        (Matter, _) | (Rapier, "distance") if joint.motor.is_some() => "this joint's motor",
        (Rapier, "distance") if !is_rope => "a distance joint other than a rope, whose limits start at 0",
        (Rapier, "prismatic") if joint.reference_angle != 0.0 => {
            "a prismatic joint between bodies at different angles"
        }
        _ => return None,
    };
    Some(feature.into())
}

/// For a simple polygon without repeated points.
fn is_convex(points: &[Point]) -> bool {
    let turns = (0..points.len()).map(|index| {
        let [a, b, c] = [0, 1, 2].map(|ahead| points[(index + ahead) % points.len()]);
        let [u, v] = [[b[0] - a[0], b[1] - a[1]], [c[0] - b[0], c[1] - b[1]]];
        // The sine of the turn, so that a notch with a short edge counts as much as any.
        (u[0] * v[1] - u[1] * v[0]) / (u[0].hypot(u[1]) * v[0].hypot(v[1]))
    });
    // Points on one line turn a little either way once they are rounded.
    let tolerance = 1e-5;
    turns.clone().all(|turn| turn >= -tolerance) || turns.clone().all(|turn| turn <= tolerance)
}
