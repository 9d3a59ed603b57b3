//! The records of a body: what it is, and how it moves.

use alloc::sync::Arc;
use core::ops::Deref;

use super::{BodyData, Digests, Listed, Shape, Table};
use crate::def::{BodyId, BodyKind, BodySettings};
use crate::error::{Error, check_count};
use crate::geometry::Units;
use crate::limits::{MAX_NAME_BYTES, MAX_SPIN};
use crate::math::local::{LENGTH_BITS, Local, Unit};
use crate::math::round::{bound, narrow, scale};
use crate::math::scaled::Scaled;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::schema::Declared;

/// What the user has said of a body, apart from its shapes and its motion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredBodyDef {
    pub id: BodyId,
    pub name: Option<Arc<str>>,
    pub kind: BodyKind,
    pub settings: BodySettings,
    /// Where the search for a free index begins: just past that of the shape added last.
    pub next_shape: u16,
}

impl StoredBodyDef {
    pub fn check(&self, units: Units) -> Result<(), Error> {
        check_count("bytes in a name", self.name.as_deref().map_or(0, str::len), MAX_NAME_BYTES)?;
        self.settings.check_ranges(units.per_meter())
    }
}

/// So that `def.bullet` reads as it does on a [`BodyDef`](crate::BodyDef).
impl Deref for StoredBodyDef {
    type Target = BodySettings;
    #[inline(always)]
    fn deref(&self) -> &BodySettings {
        &self.settings
    }
}

/// A body's definition and shapes, checked, and what follows from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RigidBody {
    pub def: StoredBodyDef,
    pub data: BodyData,
    pub digests: Digests,
}

impl RigidBody {
    /// `def` has been [checked](StoredBodyDef::check), and the shapes cut for its kind.
    pub fn new(def: StoredBodyDef, shapes: Table<Shape>, units: Units) -> Self {
        Self { data: BodyData::new(def.kind, &def.settings, shapes, units), def, digests: Digests::default() }
    }

    pub fn shape(&self, index: u16) -> Option<&Shape> {
        self.data.shapes.get(index.into()).map(|shape| &**shape)
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.def.kind == BodyKind::Dynamic
    }

    /// As [`spin_gain`](crate::geometry::MassShapeData::spin_gain), and zero for a body that may not turn.
    #[inline]
    pub fn spin_gain(&self) -> i64 {
        if self.def.fixed_rotation { 0 } else { self.data.spin_gain }
    }

    /// As [`inverse_inertia`](crate::geometry::MassShapeData::inverse_inertia), and zero for a body that may not turn.
    #[inline]
    pub fn inverse_inertia(&self) -> Scaled {
        if self.def.fixed_rotation { Scaled::ZERO } else { self.data.inverse_inertia }
    }

    /// The change of velocity that an impulse and an angular impulse cause, as Q18 solver speeds.
    pub fn response(&self, impulse: [Scaled; 2], twist: Scaled, units: Units) -> (Local, i64) {
        // Far above any cap, and low enough to add up.
        const LIMIT: i64 = 1 << 40;
        let along = |part: Scaled| {
            (part * self.data.inverse_mass).shifted(-units.exponent()).to_fixed(LENGTH_BITS, LIMIT)
        };
        let rim = (twist * self.inverse_inertia()).to_fixed(self.data.rim_bits, LIMIT);
        (Local::new(along(impulse[0]), along(impulse[1])), rim)
    }

    /// Radians per second, from a rim speed.
    #[inline]
    pub fn spin(&self, rim: i32) -> Fx {
        if rim == 0 { Fx::ZERO } else { Fx::from_bits(i64::from(rim) * (1 << (32 - self.data.rim_bits))) }
    }

    /// The rim speed of a spin within the spin cap.
    pub fn rim_speed(&self, spin: Fx) -> i64 {
        if spin == Fx::ZERO { 0 } else { scale(spin.to_bits(), self.data.rim_bits as i32 - 32) }
    }

    /// The cap on rim speed. The solid rim is up to twice the shapes' reach, so it may pass the speed cap by as
    /// much. A wider rim of sensors is held only by its 32 bits.
    #[inline]
    pub fn max_rim_speed(&self, max_speed: i64) -> i64 {
        if self.def.fixed_rotation {
            0
        } else {
            let solid = (2 * max_speed) << self.data.sensor_bits();
            (i64::from(MAX_SPIN) << self.data.rim_bits).min(solid).min(i32::MAX.into())
        }
    }
}

impl Listed for RigidBody {
    type Id = BodyId;

    fn id(&self) -> BodyId {
        self.def.id
    }

    fn bits(id: BodyId) -> u32 {
        id.0
    }
}

/// Q18 solver units per second. In the state, `x` and `y` are within the speed cap and `rim` within
/// [`RigidBody::max_rim_speed`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Velocity {
    pub x: i32,
    pub y: i32,
    /// The spin, as the speed of the body's rim.
    pub rim: i32,
}

impl Velocity {
    /// Applies the caps. The linear part keeps its direction.
    #[inline(always)]
    pub fn capped(mut linear: Local, rim: i64, max_speed: i64, max_rim_speed: i64) -> Self {
        if linear.x.abs() + linear.y.abs() > max_speed && linear.length_squared() > max_speed * max_speed {
            linear = linear.direction().unwrap_or_default().times(max_speed);
        }
        Self { x: narrow(linear.x), y: narrow(linear.y), rim: narrow(bound(rim, max_rim_speed)) }
    }

    #[inline]
    pub fn linear(self) -> Local {
        Local::new(self.x.into(), self.y.into())
    }
}

/// What changes from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Motion {
    /// Of the body's origin, in the world's units.
    pub position: Vec2,
    pub angle: Turn,
    pub velocity: Velocity,
    /// How many ticks the body has been slow enough to sleep, up to half a second's worth.
    pub slow_ticks: u8,
    /// For a sleeping body, the lowest id in its island. It is dynamic, and its velocity is zero.
    pub island: Option<BodyId>,
    pub user_data: u64,
}

impl Motion {
    /// Where a point of the body is in the world. `rotation` is that of its angle.
    #[inline(always)]
    pub fn locate(&self, point: Local, rotation: Unit, units: Units) -> Vec2 {
        if point == Local::ZERO {
            self.position
        } else {
            self.position + units.world(point.rotated(rotation))
        }
    }

    /// Whether the body takes part in the next step: dynamic and awake, or kinematic and moving.
    #[inline]
    pub fn is_active(&self, dynamic: bool) -> bool {
        if dynamic { self.island.is_none() } else { self.velocity != Velocity::default() }
    }
}

/// The force and torque on a body for the next step, in the world's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Load {
    pub body: BodyId,
    pub force: Vec2,
    pub torque: Fx,
}
