//! A body's constants during a step.

use crate::geometry::GAIN_BITS;
use crate::math::local::Local;
use crate::math::round::narrow;
use crate::math::scaled::Scaled;
use crate::state::{Locks, RigidBody};

/// The largest spin gain that the lanes' Q7.24 holds.
const MAX_LANE_GAIN: i64 = 120 << GAIN_BITS;

/// What a step needs of a body's definition and mass, packed for the cache.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rigid {
    /// Zero unless the body is dynamic.
    pub inverse_mass: Scaled,
    pub spin_gain: i64,
    /// Within a step, spin is the speed of the solid rim.
    pub rim_bits: u32,
    /// How many more bits the rim has that the state measures spin at.
    pub sensor_bits: u8,
    pub extent: i32,
    pub thinnest: i32,
    /// Its position among the moving bodies.
    pub body_index: u32,
    pub dynamic: bool,
    pub bullet: bool,
    /// It is dynamic, and neither it nor the world forbids sleep.
    pub can_sleep: bool,
    /// Its centre of mass is its origin.
    pub centered: bool,
    pub locks: Locks,
}

impl Rigid {
    /// `sleep` is the world's setting.
    pub(super) fn new(rigid_body: &RigidBody, body_index: usize, sleep: bool) -> Self {
        let (def, data, dynamic) = (&rigid_body.def, &rigid_body.data, rigid_body.is_dynamic());
        Self {
            inverse_mass: data.inverse_mass,
            spin_gain: rigid_body.spin_gain(),
            rim_bits: data.solid_rim_bits,
            sensor_bits: data.sensor_bits() as u8,
            extent: narrow(data.extent),
            thinnest: narrow(data.thinnest),
            body_index: body_index as u32,
            dynamic,
            bullet: def.bullet,
            can_sleep: dynamic && def.can_sleep && sleep,
            centered: data.center == Local::ZERO,
            locks: rigid_body.locks(),
        }
    }

    /// Whether its contacts are beyond the lanes, and need the [general](super::general) form.
    #[inline]
    pub(super) fn is_general(&self) -> bool {
        self.spin_gain > MAX_LANE_GAIN || (self.dynamic && self.locks != Locks::NONE)
    }
}
