//! Ids: plain values that are equal on all peers.

use core::fmt;

/// Marks an id that the caller chose. The world's counter stays below it.
pub(crate) const KEYED: u32 = 1 << 31;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $noun:literal) => {
        $(#[$doc])*
        ///
        /// Ids come from a counter that rolls back with the world, so keep them in state that rolls back
        /// too. Within one timeline the counter never repeats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name(pub(crate) u32);

        impl $name {
            #[doc = concat!("The id of the ", $noun, " made with this key, which is below 2^31.")]
            pub const fn from_key(key: u32) -> Self {
                Self(key | KEYED)
            }

            /// The key, if the caller chose one.
            pub const fn key(self) -> Option<u32> {
                if self.0 & KEYED == 0 { None } else { Some(self.0 & !KEYED) }
            }

            /// The id that [`to_bits`](Self::to_bits) gave this number for.
            pub const fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            /// The id as a number, to store or send.
            pub const fn to_bits(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.key() {
                    Some(key) => write!(f, "#key{key}"),
                    None => write!(f, "#{}", self.0),
                }
            }
        }
    };
}

id!(
    /// Names a body.
    BodyId,
    "body"
);
id!(
    /// Names a joint.
    JointId,
    "joint"
);

/// Names a shape of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct ShapeId {
    /// The body that carries the shape.
    pub body: BodyId,
    /// Counts the body's shapes from zero in the order that they were added. A removal leaves a gap, which is
    /// filled only once the count has reached 65,535 and begun again.
    pub index: u16,
}

impl BodyId {
    /// The id of this body's shape number `index`.
    pub const fn shape(self, index: u16) -> ShapeId {
        ShapeId { body: self, index }
    }
}

impl fmt::Display for ShapeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of body {}", self.index, self.body)
    }
}
