//! Settings that a description has no place for. Another engine would silently run without them.
//!
//! Each definition is compared with one that has only what is described, so a new field needs no line here.

use std::fmt::Debug;

use isostep::{BodyDef, Filter, JointDef, JointSettings, ShapeDef, WorldDef, WorldSettings};

/// The name, as in a scene, of the first field in which two values differ.
fn first_difference<T: Debug + PartialEq>(whole: &T, described: &T) -> Option<String> {
    if whole == described {
        return None;
    }
    let [whole, described] = [whole, described].map(|value| format!("{value:#?}"));
    let line = whole.lines().zip(described.lines()).find(|(a, b)| a != b).map_or("", |(line, _)| line);
    let mut words = line.trim().split(':').next().unwrap_or_default().split('_');
    let capital = |word: &str| word.split_at_checked(1).map(|(first, rest)| first.to_uppercase() + rest);
    Some(words.next().unwrap_or_default().to_owned() + &words.filter_map(capital).collect::<String>())
}

pub fn in_world(settings: &WorldSettings) -> Option<String> {
    let own = WorldDef::new().tick_rate(settings.tick_rate).units_per_meter(settings.units_per_meter);
    first_difference(settings, &own.gravity(settings.gravity).sleep(settings.sleep).settings())
}

pub fn in_body(def: &BodyDef) -> Option<String> {
    let mut own = BodyDef::new(def.kind);
    (own.name, own.key, own.user_data) = (def.name.clone(), def.key, def.user_data);
    (own.position, own.angle) = (def.position, def.angle);
    (own.velocity, own.angular_velocity) = (def.velocity, def.angular_velocity);
    (own.linear_damping, own.angular_damping) = (def.linear_damping, def.angular_damping);
    (own.gravity_scale, own.fixed_rotation, own.bullet) = (def.gravity_scale, def.fixed_rotation, def.bullet);
    own.shapes = def.shapes.iter().map(described_shape).collect();
    first_difference(def, &own)
}

fn described_shape(def: &ShapeDef) -> ShapeDef {
    let mut own = ShapeDef::new(def.geometry.clone());
    (own.offset, own.angle, own.sensor, own.one_way) = (def.offset, def.angle, def.sensor, def.one_way);
    (own.density, own.friction, own.restitution) = (def.density, def.friction, def.restitution);
    own.filter = Filter::new(def.filter.category, def.filter.mask).group(def.filter.group);
    (own.radius, own.user_data) = (def.radius, def.user_data);
    own
}

pub fn in_joint(joint: &isostep::Joint<'_>) -> Option<String> {
    let settings = joint.settings();
    let mut own: JointSettings =
        JointDef::new(joint.kind(), joint.body_a(), joint.body_b(), (0, 0)).settings();
    (own.limits, own.motor, own.spring) = (settings.limits, settings.motor, settings.spring);
    first_difference(&settings, &own)
}
