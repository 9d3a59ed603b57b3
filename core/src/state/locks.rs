//! Axis locks.

use super::RigidBody;
use crate::math::local::Local;

/// The axes of the world along which a body's centre of mass may not move: bit 0 for x and bit 1 for y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Locks(u8);

impl Locks {
    pub const NONE: Self = Self(0);

    /// A vector without its parts along the locked axes.
    #[inline]
    pub fn free_part(self, vector: Local) -> Local {
        Local::new(if self.0 & 1 == 0 { vector.x } else { 0 }, if self.0 & 2 == 0 { vector.y } else { 0 })
    }
}

impl RigidBody {
    #[inline]
    pub fn locks(&self) -> Locks {
        Locks(u8::from(self.def.lock_x) | u8::from(self.def.lock_y) << 1)
    }
}
