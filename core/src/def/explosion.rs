use crate::limits::{MAX_COORDINATE, MAX_STATIC_REACH};
use crate::math::{Fx, Vec2};
use crate::schema::Record;
use crate::schema::macros::record;

record! {
    /// A blast, for [`World::explode`](crate::World::explode).
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Explosion {
        /// Its centre, in the world.
        position: Vec2 = Vec2::ZERO, required, meters(-MAX_COORDINATE, MAX_COORDINATE);
        /// Shapes this near get the whole push.
        radius: Fx = Fx::ZERO, required, meters(0, MAX_STATIC_REACH);
        /// The push fades to nothing over this distance beyond the radius.
        falloff: Fx = Fx::ZERO, meters(0, MAX_STATIC_REACH);
        /// The impulse on each unit of the width that a shape turns to the blast. A negative one pulls.
        impulse_per_length: Fx = Fx::ZERO, required, between(Fx::from_bits(-i64::MAX), Fx::MAX);
        /// It reaches only shapes whose category has one of these bits. Default all 32.
        mask: u32 = u32::MAX, bits;
    }
}

impl Explosion {
    /// A blast that ends sharply at `radius`, until it is given a [`falloff`](Self::falloff).
    pub fn new(position: impl Into<Vec2>, radius: impl Into<Fx>, impulse_per_length: impl Into<Fx>) -> Self {
        Self::DEFAULT.position(position).radius(radius).impulse_per_length(impulse_per_length)
    }
}
