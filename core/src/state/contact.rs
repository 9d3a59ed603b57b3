//! The memory of what touches.

use core::ops::RangeInclusive;

use crate::def::{BodyId, ShapeId};

/// The largest impulse in a contact row: 896 solver units a second, which stops a head-on meeting at the
/// speed cap and keeps every sum in the solver within Q13.18.
pub(crate) const MAX_CONTACT_IMPULSE: i32 = 896 << 18;

/// The largest [surplus](Contact::surplus), in Q18. It keeps a force's products within 64 bits.
pub(crate) const MAX_SURPLUS: i64 = 1 << 36;

/// Names a convex piece. From the top bit: static (1), body (32), shape index (16), part (15).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceKey(pub u64);

impl PieceKey {
    const PART_BITS: u32 = 15;

    /// `part` is below 2^15.
    pub fn new(is_static: bool, shape: ShapeId, part: u16) -> Self {
        let body = (u64::from(is_static) << 32) | u64::from(shape.body.0);
        Self((((body << 16) | u64::from(shape.index)) << Self::PART_BITS) | u64::from(part))
    }

    pub fn is_static(self) -> bool {
        self.0 >> 63 == 1
    }

    #[inline]
    pub fn body(self) -> BodyId {
        BodyId((self.0 >> (16 + Self::PART_BITS)) as u32)
    }

    pub fn shape(self) -> ShapeId {
        self.body().shape((self.0 >> Self::PART_BITS) as u16)
    }

    /// The body and the shape's index, as one number of 48 bits.
    pub fn shape_bits(self) -> u64 {
        self.0 << 1 >> (1 + Self::PART_BITS)
    }

    /// The [bits](Self::shape_bits) of every shape that a body could have.
    pub fn all_shape_bits(body: BodyId) -> RangeInclusive<u64> {
        let [first, last] = [0, u16::MAX].map(|index| Self::new(false, body.shape(index), 0).shape_bits());
        first..=last
    }

    pub fn part(self) -> u16 {
        self.0 as u16 & ((1 << Self::PART_BITS) - 1)
    }

    /// The key of the shape's first part.
    pub fn whole(self) -> Self {
        Self(self.0 - u64::from(self.part()))
    }
}

/// Two pieces. In a contact `a` is dynamic, and the lower if both are. In an overlap `a` is the sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub a: PieceKey,
    pub b: PieceKey,
}

impl Pair {
    /// The pair of the two shapes' first parts.
    pub fn whole(self) -> Self {
        Self { a: self.a.whole(), b: self.b.whole() }
    }

    #[inline]
    pub fn involves(self, body: BodyId) -> bool {
        self.a.body() == body || self.b.body() == body
    }
}

#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Contact {
    pub pair: Pair,
    /// The faces that met. The impulses carry over only while it stays the same.
    pub feature: u8,
    /// Per substep, as the change of relative velocity that each causes in the centres of mass: Q18. The
    /// two along the normal are not negative; the third is friction.
    pub impulses: [i32; 3],
    /// The whole last tick's impulse along the normal, less what `impulses` add up to over its substeps: Q18. Only
    /// the reported force depends on it. It is zero under a steady load, and then costs nothing to hash or send.
    pub surplus: i64,
}

impl Contact {
    /// What the impulses along the normal add up to, if they act in each of so many substeps.
    #[inline(always)]
    pub fn steady_impulse(&self, substeps: i64) -> i64 {
        i64::from(self.impulses[0] + self.impulses[1]) * substeps
    }
}

/// The derived form compares the impulses a byte at a time in wasm, and a rollback compares every contact.
impl PartialEq for Contact {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let Self { pair, feature, impulses: [first, second, friction], surplus } = *self;
        (pair.a.0 == other.pair.a.0 && pair.b.0 == other.pair.b.0 && feature == other.feature)
            && (first == other.impulses[0] && second == other.impulses[1] && friction == other.impulses[2])
            && surplus == other.surplus
    }
}

/// A contact of a sleeping island, as files list it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dormant {
    pub contact: Contact,
    /// As [`Motion::island`](super::Motion::island) of the body of `pair.a`.
    pub island: BodyId,
}
