//! JSON text for values and definitions. Defaults are left out.
//!
//! Definitions are destructured in full, so that a new field does not compile until it is written.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::keys::{BODY_TYPES, JOINT_TYPES};
use crate::{BodyDef, BodyKind, Filter, Fx, Geometry, JointDef, JointKind, Motor, ShapeDef, Spring, Vec2};

/// JavaScript reads larger numbers wrongly.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub(super) trait Emit {
    fn emit(&self) -> String;
}

/// The members of an object, each as text.
#[derive(Default)]
pub(super) struct Members(pub(super) Vec<String>);

impl Members {
    pub(super) fn with(mut self, key: &str, value: &(impl Emit + ?Sized)) -> Self {
        self.0.push(format!("\"{key}\": {}", value.emit()));
        self
    }

    pub(super) fn unless<T: Emit + PartialEq>(self, key: &str, value: &T, default: T) -> Self {
        if *value == default { self } else { self.with(key, value) }
    }
}

impl Emit for Members {
    fn emit(&self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Emit for $type {
            fn emit(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

as_displayed!(Fx, Vec2, bool, u16, u32);

impl Emit for u64 {
    fn emit(&self) -> String {
        if *self > MAX_SAFE_INTEGER { format!("\"{self}\"") } else { self.to_string() }
    }
}

impl Emit for String {
    fn emit(&self) -> String {
        let escape = |c: char| match c {
            '"' | '\\' => format!("\\{c}"),
            _ if c.is_control() => format!("\\u{:04x}", u32::from(c)),
            _ => c.into(),
        };
        format!("\"{}\"", self.chars().map(escape).collect::<String>())
    }
}

impl<T: Emit> Emit for [T] {
    fn emit(&self) -> String {
        format!("[{}]", self.iter().map(T::emit).collect::<Vec<_>>().join(", "))
    }
}

impl Emit for [Fx; 2] {
    fn emit(&self) -> String {
        self[..].emit()
    }
}

impl<T: Emit> Emit for Option<T> {
    fn emit(&self) -> String {
        self.as_ref().map_or_else(|| "null".into(), T::emit)
    }
}

fn word<T: PartialEq>(words: &[(&str, T)], value: &T) -> String {
    words.iter().filter(|(_, other)| other == value).map(|(word, _)| format!("\"{word}\"")).collect()
}

impl Emit for BodyKind {
    fn emit(&self) -> String {
        word(&BODY_TYPES, self)
    }
}

impl Emit for JointKind {
    fn emit(&self) -> String {
        word(&JOINT_TYPES, self)
    }
}

impl Emit for Motor {
    fn emit(&self) -> String {
        Members::default().with("speed", &self.speed).with("max", &self.max).emit()
    }
}

impl Emit for Spring {
    fn emit(&self) -> String {
        Members::default().with("hertz", &self.hertz).with("damping", &self.damping).emit()
    }
}

impl Emit for Filter {
    fn emit(&self) -> String {
        Members::default().with("category", &self.category).with("mask", &self.mask).emit()
    }
}

impl Emit for ShapeDef {
    fn emit(&self) -> String {
        let Self { geometry, offset, angle, density, friction, restitution, sensor, filter, one_way } = self;
        let (members, default) = (Members::default(), Self::circle(1));
        let outline = match geometry {
            Geometry::Circle { radius } => members.with("circle", radius),
            Geometry::Box { size } => members.with("box", size),
            Geometry::Polygon { points } => members.with("polygon", &points[..]),
            Geometry::Capsule { centers, radius } => {
                members.with("capsule", &centers[..]).with("radius", radius)
            }
            Geometry::Segment { points } => members.with("segment", &points[..]),
            Geometry::Chain { points, closed } => {
                members.with("chain", &points[..]).unless("loop", closed, false)
            }
        };
        outline
            .unless("offset", offset, default.offset)
            .unless("angle", angle, default.angle)
            .unless("density", density, default.density)
            .unless("friction", friction, default.friction)
            .unless("restitution", restitution, default.restitution)
            .unless("sensor", sensor, default.sensor)
            .unless("category", &filter.category, default.filter.category)
            .unless("mask", &filter.mask, default.filter.mask)
            .unless("oneWay", one_way, default.one_way)
            .emit()
    }
}

impl Emit for BodyDef {
    fn emit(&self) -> String {
        let Self {
            key,
            name,
            kind,
            position,
            angle,
            velocity,
            angular_velocity,
            linear_damping,
            angular_damping,
            gravity_scale,
            fixed_rotation,
            bullet,
            user_data,
            shapes,
        } = self;
        let default = Self::default();
        Members::default()
            .unless("id", name, default.name)
            .unless("key", key, default.key)
            .unless("type", kind, default.kind)
            .unless("position", position, default.position)
            .unless("angle", angle, default.angle)
            .unless("velocity", velocity, default.velocity)
            .unless("angularVelocity", angular_velocity, default.angular_velocity)
            .unless("linearDamping", linear_damping, default.linear_damping)
            .unless("angularDamping", angular_damping, default.angular_damping)
            .unless("gravityScale", gravity_scale, default.gravity_scale)
            .unless("fixedRotation", fixed_rotation, default.fixed_rotation)
            .unless("bullet", bullet, default.bullet)
            .unless("userData", user_data, default.user_data)
            .with("shapes", &shapes[..])
            .emit()
    }
}

/// A joint between the bodies with these names.
pub(super) fn joint(def: &JointDef, [a, b]: [&String; 2]) -> Members {
    let JointDef {
        key,
        name,
        kind,
        body_a: _,
        body_b: _,
        anchor_a,
        anchor_b,
        axis,
        rest,
        limits,
        motor,
        spring,
        max_torque,
        collide,
    } = def;
    let members = Members::default().unless("id", name, None).unless("key", key, None).with("type", kind);
    let members = members.with("bodyA", a).with("bodyB", b);
    let members = match anchor_a == anchor_b {
        true => members.with("anchor", anchor_a),
        false => members.with("anchorA", anchor_a).with("anchorB", anchor_b),
    };
    members
        .unless("axis", axis, if *kind == JointKind::Wheel { Vec2::Y } else { Vec2::X })
        .unless(if *kind == JointKind::Distance { "length" } else { "rest" }, rest, None)
        .unless("limits", limits, None)
        .unless("motor", motor, None)
        .unless("spring", spring, None)
        .unless("maxTorque", max_torque, Fx::ZERO)
        .unless("collide", collide, false)
}
