//! The fields of the state's own records, in the order of the formats. Those of varying length come last, so
//! that the others line up from row to row. The fields of definitions and settings are declared in `def`.

use alloc::sync::Arc;

use super::derived::Derivation;
use super::tables::Head;
use crate::def::{BodyId, JointId, ShapeDef};
use crate::math::Vec2;
use crate::math::local::Unit;
use crate::math::turn::Turn;
use crate::schema::bytes::{Read, Reader};
use crate::schema::walk::{Coding, Kind, Label, Measure, Sink, Walk};
use crate::state::{
    Character, Contact, Dormant, JointImpulses, JointState, Load, Motion, Pair, PastPose, PieceKey,
    RigidBody, Shape, SleepingJoint, StoredBodyDef, StoredJointDef, Table, Trail, Velocity,
};

/// Implements [`Walk`] and [`Read`] for structs. A field may be followed by, in this order:
///
/// - `as "label"`: what a diff calls it.
/// - `in Measure`: how a diff shows it.
/// - `since 2`: the format that adds it. Older files give it `Default::default()`, at which it is in no digest.
macro_rules! records {
    ($($name:ident {
        $($field:ident $(as $label:literal)? $(in $measure:ident)? $(since $since:literal)?),* $(,)?
    })*) => {$(
        impl Walk for $name {
            #[inline(always)]
            fn walk(&self, sink: &mut impl Sink) {
                let Self { $($field),* } = self;
                $(
                    let coding = Coding {
                        key: [$($label,)? stringify!($field)][0],
                        measure: [$(Some(Measure::$measure),)? None][0],
                        since: [$($since,)? 1][0],
                    };
                    records!(@walk sink, coding, $field $(, $since)?);
                )*
            }
        }

        impl Read for $name {
            fn read(reader: &mut Reader<'_>) -> Self {
                Self { $($field: records!(@read reader $(, $since)?)),* }
            }
        }
    )*};
    (@walk $sink:ident, $coding:ident, $field:ident) => { $sink.labelled($coding.label(), $field) };
    (@walk $sink:ident, $coding:ident, $field:ident, $since:literal) => {
        crate::schema::walk::walk_field($sink, $coding, $field, Default::default)
    };
    (@read $reader:ident) => { Read::read($reader) };
    (@read $reader:ident, $since:literal) => { crate::schema::bytes::read_field($reader, $since, Default::default) };
}

records! {
    Head { tick, settings as "", next_id, random }
    StoredBodyDef { id, kind as "type", settings as "", next_shape, name }
    Motion { position, angle, velocity as "", slow_ticks, user_data, island as "sleeping_island" }
    Velocity { x as "velocity.x" in Speed, y as "velocity.y" in Speed, rim as "angular_velocity" in Spin }
    Load { body, force, torque }
    StoredJointDef { id, kind as "type", body_a, body_b, anchor_b, axis in Direction, reference, collide, name }
    JointState { impulses in FineSpeed, anchor_a, rest, max_torque, settings as "", last_angle since 2 }
    JointImpulses { lock, spring, motor, limits, surplus in Speed since 3 }
    Contact { pair, feature, impulses in Speed, surplus in Speed since 3 }
    Dormant { contact as "", island }
    Pair { a, b }
    Character { body, velocity, stepped, ground, crossed, up in Direction since 3, up_turns since 3 }
    Trail { body, poses as "past" }
    PastPose { position, angle }
    Vec2 { x, y }
    Unit { x, y }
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
        // Sorted keys differ little from row to row once the body and the piece are taken apart.
        sink.piece(self.0, |sink| {
            sink.number(Kind::U64, (i64::from(self.body().0) << 1) | i64::from(self.is_static()));
            sink.number(Kind::U32, (i64::from(self.part()) << 16) | i64::from(self.shape().index));
        });
    }
}

impl Read for PieceKey {
    fn read(reader: &mut Reader<'_>) -> Self {
        let (body, piece) = (u64::read(reader), u32::read(reader));
        reader.require(body >> 33 == 0 && piece >> 31 == 0, "a number is too large for its field");
        Self::new(body & 1 == 1, BodyId((body >> 1) as u32).shape(piece as u16), (piece >> 16) as u16)
    }
}

impl Walk for Shape {
    fn walk(&self, sink: &mut impl Sink) {
        // The pieces follow from the definition.
        let Self { index, def, outline: _, digests: _ } = self;
        sink.labelled(Label::Field("index", None), index);
        def.walk(sink);
    }
}

/// As a list.
impl Walk for Table<Shape> {
    fn walk(&self, sink: &mut impl Sink) {
        sink.labelled(Label::Field("length", None), &(self.len() as u32));
        for (position, shape) in self.iter().enumerate() {
            sink.labelled(Label::Index(position), &**shape);
        }
    }
}

impl Read for (u16, ShapeDef) {
    fn read(reader: &mut Reader<'_>) -> Self {
        (Read::read(reader), Read::read(reader))
    }
}

impl Walk for Arc<RigidBody> {
    fn walk(&self, sink: &mut impl Sink) {
        let RigidBody { def, data, digests: _ } = &**self;
        def.walk(sink);
        sink.labelled(Label::Field("shapes", None), &data.shapes);
        sink.derived(2, |sink| Derivation::write(self, sink));
    }
}

/// Only digests see this. Files have its parts in lists.
impl Walk for SleepingJoint {
    fn walk(&self, sink: &mut impl Sink) {
        let Self { joint_def, joint_state } = self;
        joint_def.walk(sink);
        joint_state.walk(sink);
    }
}

impl Walk for Arc<StoredJointDef> {
    fn walk(&self, sink: &mut impl Sink) {
        StoredJointDef::walk(self, sink);
    }
}
