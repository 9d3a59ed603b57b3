//! How a body, a shape or a joint came to be, and whether two that were made in different timelines are the same.

use alloc::string::String;
use alloc::vec::Vec;

use super::Identity;
use crate::sort::sorted_indices;
use crate::{BodyId, Fx, JointId, ShapeDef, ShapeId, Vec2, World};

/// Two bodies without a name of their own are the same only if they were spawned within this many metres.
const MAX_METERS: i32 = 1;
/// A difference in velocity counts as the distance that it makes in a twentieth of a second.
const VELOCITY_DIVISOR: i32 = 20;
/// Each tick between two births counts as a centimetre, as does a difference in name or user data. They break ties.
const TIE_MILLIMETERS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Thing {
    Body(BodyId),
    Shape(ShapeId),
    Joint(JointId),
}

impl Thing {
    pub fn exists(self, world: &World) -> bool {
        match self {
            Self::Body(id) => world.contains(id),
            Self::Shape(id) => world.shape(id).is_ok(),
            Self::Joint(id) => world.joint(id).is_ok(),
        }
    }

    /// Its id, if that came from the world's counter.
    pub fn counted_id(self) -> Option<u32> {
        match self {
            Self::Body(id) | Self::Shape(ShapeId { body: id, .. }) => {
                id.key().is_none().then_some(id.to_bits())
            }
            Self::Joint(id) => id.key().is_none().then_some(id.to_bits()),
        }
    }
}

/// What it looked like when it was first seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Likeness {
    pub name: String,
    pub user_data: u64,
    /// The shape itself, or a body's first.
    pub shape: Option<ShapeDef>,
}

impl Likeness {
    pub fn of(thing: Thing, world: &World) -> Option<Self> {
        let (name, user_data, shape) = match thing {
            Thing::Body(id) => {
                let body = world.body(id).ok()?;
                (body.name(), body.user_data(), body.shapes().next().map(|(_, shape)| shape))
            }
            Thing::Shape(id) => (None, 0, Some(world.shape(id).ok()?)),
            Thing::Joint(id) => (world.joint(id).ok()?.name(), 0, None),
        };
        Some(Self { name: name.unwrap_or_default().into(), user_data, shape: shape.cloned() })
    }

    /// The name without a number at its end. Such a number often comes from a counter, and so proves no more than an
    /// id does.
    fn stem(&self) -> &str {
        self.name.trim_end_matches(|character: char| character.is_ascii_digit())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Birth {
    pub thing: Thing,
    pub identity: Identity,
    pub tick: u64,
    /// Of a body.
    pub position: Vec2,
    pub velocity: Vec2,
    /// The body of a shape, or those of a joint.
    pub owners: [Option<Identity>; 2],
    /// `None` if it was removed before it was seen.
    pub likeness: Option<Likeness>,
    /// Whether it has had its chance to take over the identity of a birth that was undone.
    pub is_matched: bool,
    /// Whether it was gone from the world at the last sweep.
    pub was_gone: bool,
}

impl Birth {
    pub fn new(thing: Thing, identity: Identity, tick: u64) -> Self {
        let (position, velocity, owners) = (Vec2::ZERO, Vec2::ZERO, [None; 2]);
        Self {
            thing,
            identity,
            tick,
            position,
            velocity,
            owners,
            likeness: None,
            is_matched: false,
            was_gone: false,
        }
    }

    fn is_same_kind(&self, other: &Self) -> bool {
        core::mem::discriminant(&self.thing) == core::mem::discriminant(&other.thing)
            && self.owners == other.owners
    }

    fn repeats(&self, other: &Self) -> bool {
        (self.tick, self.position, self.velocity) == (other.tick, other.position, other.velocity)
            && self.is_same_kind(other)
            && self.likeness == other.likeness
    }

    /// How unlike two births are, in millimetres. `None` if they cannot be the same.
    fn distance(&self, other: &Self, world: &World) -> Option<u64> {
        if !self.is_same_kind(other) {
            return None;
        }
        let (mut ties, mut has_own_name) = (self.tick.abs_diff(other.tick), false);
        if let (Some(one), Some(another)) = (&self.likeness, &other.likeness) {
            has_own_name = !one.name.is_empty() && one.name == one.stem();
            let is_alike = if has_own_name { one.name == another.name } else { one.shape == another.shape };
            if !is_alike || one.stem() != another.stem() {
                return None;
            }
            ties += u64::from(one.name != another.name) + u64::from(one.user_data != another.user_data);
        }
        // A birth that is known only from a later state has flown on since.
        let seconds =
            Fx::from_ratio(self.tick.cast_signed() - other.tick.cast_signed(), world.tick_rate().into());
        let flown = other.position + other.velocity * seconds;
        let apart = self.position.distance(other.position).min(self.position.distance(flown))
            + self.velocity.distance(other.velocity) / VELOCITY_DIVISOR;
        let meters = apart / world.units_per_meter();
        (has_own_name || meters <= MAX_METERS).then(|| {
            let millimeters = u64::from((meters * 1000).floor_to_int().unsigned_abs());
            millimeters.saturating_add(ties.saturating_mul(TIE_MILLIMETERS))
        })
    }
}

/// Gives each of `born` the identity of the likest of `undone`, closest pairs first, and takes those out of `undone`.
/// It adds each replaced identity to `renamed`, with the one that replaces it.
pub(super) fn inherit(
    born: &mut [&mut Birth],
    undone: &mut Vec<Birth>,
    world: &World,
    renamed: &mut Vec<[Identity; 2]>,
) {
    let mut adopt = |birth: &mut Birth, old: &Birth| {
        renamed.push([birth.identity, old.identity]);
        (birth.identity, birth.is_matched) = (old.identity, true);
    };
    // Nearly all are made again exactly, and in the same order.
    for birth in born.iter_mut() {
        if let Some(index) = undone.iter().position(|old| birth.repeats(old)) {
            adopt(birth, &undone.remove(index));
        }
    }
    let mut pairs = Vec::new();
    for (new, birth) in born.iter().enumerate().filter(|(_, birth)| !birth.is_matched) {
        for (old, candidate) in undone.iter().enumerate() {
            pairs.extend(birth.distance(candidate, world).map(|distance| (distance, new, old)));
        }
    }
    let mut is_taken = alloc::vec![false; undone.len()];
    for index in sorted_indices(pairs.len(), &|a, b| pairs[a].0.cmp(&pairs[b].0)) {
        let (_, new, old) = pairs[index];
        if !born[new].is_matched && !is_taken[old] {
            adopt(born[new], &undone[old]);
            is_taken[old] = true;
        }
    }
    let mut is_taken = is_taken.into_iter();
    undone.retain(|_| is_taken.next() == Some(false));
    born.iter_mut().for_each(|birth| birth.is_matched = true);
}
