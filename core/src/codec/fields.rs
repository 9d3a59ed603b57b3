//! The fields of every record, in the order of the formats. Those of varying length come last, so that the
//! others line up from row to row.

use alloc::sync::Arc;

use super::Reader;
use super::record::{Kind, Label, Measure, Read, Sink, Walk, records, variants};
use super::tables::Head;
use crate::def::{
    BodyDef, BodyId, BodyKind, Filter, Geometry, JointDef, JointId, JointKind, Motor, ShapeDef, Spring,
};
use crate::math::local::Unit;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::state::{
    Contact, Dormant, JointImpulses, JointState, Load, Motion, Pair, PieceKey, RigidBody, StoredBodyDef,
    StoredJointDef, Velocity,
};

records! {
    Head { tick, tick_rate, gravity, units_per_meter, sleep, next_id, random }
    StoredBodyDef {
        id, kind as "type", linear_damping, angular_damping, gravity_scale, fixed_rotation, bullet, next_shape,
        name, shapes,
    }
    Motion { position, angle, velocity as "", slow_ticks, user_data, island as "sleeping_island" }
    Velocity { x as "velocity.x" in Speed, y as "velocity.y" in Speed, rim as "angular_velocity" in Spin }
    Load { body, force, torque }
    StoredJointDef { id, kind as "type", body_a, body_b, anchor_b, axis in Direction, reference, collide, name }
    JointState { impulses in FineSpeed, anchor_a, rest, max_torque, limits, motor, spring }
    JointImpulses { lock, spring, motor, limits }
    Contact { pair, feature, impulses in Speed }
    Dormant { contact as "", island }
    Pair { a, b }

    BodyDef {
        kind as "type", position, angle, velocity, angular_velocity, linear_damping, angular_damping,
        gravity_scale, fixed_rotation, bullet, user_data, key, name, shapes,
    }
    ShapeDef { offset, angle, density, friction, restitution, sensor, filter as "", one_way, geometry }
    JointDef {
        kind as "type", body_a, body_b, anchor_a, anchor_b, axis, max_torque, collide, rest, limits, motor, spring,
        key, name,
    }
    Filter { category, mask }
    Motor { speed, max }
    Spring { hertz, damping }
    Vec2 { x, y }
    Unit { x, y }
}

variants! {
    BodyKind else (Self::Static) { 0 => Dynamic {}, 1 => Kinematic {}, 2 => Static {} }
    JointKind else (Self::Weld) {
        0 => Revolute {}, 1 => Distance {}, 2 => Prismatic {}, 3 => Weld {}, 4 => Wheel {}, 5 => Motor {},
    }
    Geometry else (Self::Circle { radius: Fx::ZERO }) {
        0 => Circle { radius },
        1 => Box { size },
        2 => Polygon { points },
        3 => Capsule { centers, radius },
        4 => Segment { points },
        5 => Chain { closed, points },
    }
}

macro_rules! wrappers {
    ($($name:ident => $kind:ident),*) => {$(
        impl Walk for $name {
            #[inline(always)]
            fn walk(&self, sink: &mut impl Sink) {
                let Self(value) = *self;
                sink.number(Kind::$kind, value.into());
            }
        }

        impl Read for $name {
            fn read(reader: &mut Reader<'_>) -> Self {
                Self(Read::read(reader))
            }
        }
    )*};
}

wrappers!(BodyId => Body, JointId => Joint, Turn => Turn);

impl Walk for PieceKey {
    #[inline(always)]
    fn walk(&self, sink: &mut impl Sink) {
        sink.piece(*self);
    }
}

impl Read for PieceKey {
    fn read(reader: &mut Reader<'_>) -> Self {
        let (body, piece) = (u64::read(reader), u32::read(reader));
        reader.require(body >> 33 == 0 && piece >> 31 == 0, "a number is too large for its field");
        Self::new(body & 1 == 1, BodyId((body >> 1) as u32).shape(piece as u16), (piece >> 16) as u16)
    }
}

impl Walk for (u16, ShapeDef) {
    fn walk(&self, sink: &mut impl Sink) {
        sink.labelled(Label::Field("index", None), &self.0);
        self.1.walk(sink);
    }
}

impl Read for (u16, ShapeDef) {
    fn read(reader: &mut Reader<'_>) -> Self {
        (Read::read(reader), Read::read(reader))
    }
}

impl Walk for Arc<RigidBody> {
    fn walk(&self, sink: &mut impl Sink) {
        // The form follows from the traits.
        let RigidBody { def, data: _ } = &**self;
        def.walk(sink);
    }
}

impl Walk for Arc<StoredJointDef> {
    fn walk(&self, sink: &mut impl Sink) {
        StoredJointDef::walk(self, sink);
    }
}
