//! Bodies' pieces, placed in the world. Each keeps its slot for as long as its body's records stay the same.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::hull::rotate;
use super::slots::Slots;
use super::{Aabb, Hull, Tolerances};
use crate::def::{BodyId, BodyKind, Filter};
use crate::geometry::{Corner, Piece, PieceKind, Units};
use crate::math::local::{Local, Short, Unit};
use crate::math::round::narrow;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::state::{Motion, Pair, PieceKey, Place, RigidBody, Shape};

/// Fraction bits of a friction coefficient, of its root and of a restitution.
pub(crate) const FRICTION_BITS: u32 = 24;

/// A piece in the world.
#[derive(Clone)]
pub(crate) struct Collider {
    pub key: PieceKey,
    /// Its body's position in the state's list of moving bodies, or [`RESTING`](Self::RESTING).
    pub body: u32,
    /// Its body's centre of mass, which its corners are relative to.
    pub origin: Vec2,
    pub piece: Piece,
    /// Wide enough to overlap those of anything within the speculative distance.
    pub bounds: Aabb,
    pub filter: Filter,
    pub friction_root: i32,
    /// Q24.
    pub restitution: i32,
    pub dynamic: bool,
    pub sensor: bool,
    sees_sensors: bool,
    /// Its body has more than one solid piece, and is not static.
    pub compound: bool,
    /// Its shape has rolling resistance or a surface speed.
    pub has_material: bool,
    one_way: Option<Short>,
    /// The piece's middle when its body is not turned.
    unturned_middle: Short,
}

impl Collider {
    /// The [`body`](field@Self::body) of one that is static or asleep.
    pub const RESTING: u32 = u32::MAX;

    /// What a slot holds while it is not in use.
    fn vacant() -> Self {
        Self {
            key: PieceKey(0),
            body: Self::RESTING,
            origin: Vec2::ZERO,
            piece: Piece::default(),
            bounds: Aabb::EMPTY,
            filter: Filter::DEFAULT,
            friction_root: 0,
            restitution: 0,
            dynamic: false,
            sensor: false,
            sees_sensors: false,
            compound: false,
            has_material: false,
            one_way: None,
            unturned_middle: Short::default(),
        }
    }

    #[inline(always)]
    pub(super) fn is_vacant(&self) -> bool {
        self.key == PieceKey(0)
    }

    /// Whether its body is static or asleep.
    #[inline(always)]
    pub fn is_resting(&self) -> bool {
        self.body == Self::RESTING
    }

    /// Where its body's records are.
    #[inline]
    pub fn place(&self) -> Place {
        if self.is_resting() { Place::Resting(self.key.body()) } else { Place::Moving(self.body as usize) }
    }

    /// Not inlined, so that placing other colliders does not load their bodies' definitions.
    #[cold]
    #[inline(never)]
    fn turn_solid_face(&mut self, rigid_body: &RigidBody, rotation: Unit) {
        let given = rigid_body.shape(self.key.shape().index).and_then(|shape| shape.def.one_way);
        self.one_way = given.and_then(Unit::toward).map(|solid| solid.rotated(rotation).into());
    }

    /// Whether it is a sensor that reports the other, filters aside.
    #[inline]
    pub fn senses(&self, other: &Self) -> bool {
        self.sensor && (!other.sensor || self.sees_sensors)
    }

    /// What is reported when the two overlap: a pair, sensor first, for each that senses the other.
    pub fn overlaps_with(&self, other: &Self) -> impl Iterator<Item = Pair> + use<> {
        let pair = |sensor: &Self, visitor: &Self| {
            sensor.senses(visitor).then_some(Pair { a: sensor.key, b: visitor.key })
        };
        pair(self, other).into_iter().chain(pair(other, self))
    }

    /// The direction of a one-way platform's solid face.
    #[inline]
    pub fn one_way(&self) -> Option<Unit> {
        self.one_way.map(Unit::from)
    }
}

/// One of the state's moving bodies, as its colliders were last placed.
#[derive(Clone)]
pub(super) struct Proxy {
    pub id: BodyId,
    /// `None` if the body has been removed, or has yet to be laid out.
    pub rigid_body: Option<Arc<RigidBody>>,
    pub slots: Range<u32>,
    /// Of its mass and shape data, so that placing it need not load that.
    pub local_center: Short,
    pub is_round: bool,
    pub position: Vec2,
    pub angle: Turn,
    /// Its centre of mass, in the world.
    pub center: Vec2,
}

impl Proxy {
    pub fn vacant(id: BodyId) -> Self {
        let (position, center) = (Vec2::ZERO, Vec2::ZERO);
        Self {
            id,
            rigid_body: None,
            slots: 0..0,
            local_center: Short::default(),
            is_round: false,
            position,
            angle: Turn(0),
            center,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub colliders: Vec<Collider>,
    /// Each collider's corners, followed by the same unturned.
    corners: Vec<Corner>,
    collider_slots: Slots,
    corner_slots: Slots,
    /// One for each of the state's moving bodies, unless this is the level's layout.
    pub(super) proxies: Vec<Proxy>,
    /// The solid colliders of kinematic bodies, in order of key.
    pub kinematic: Vec<u32>,
    /// How many colliders are sensors, of dynamic compound bodies, and have a material.
    counts: [i32; 3],
    /// No solid dynamic collider has a smaller inner radius. It does not grow again when one goes.
    pub thinnest: Option<i32>,
}

impl Layout {
    pub fn has_sensor(&self) -> bool {
        self.counts[0] > 0
    }

    pub fn has_dynamic_compound(&self) -> bool {
        self.counts[1] > 0
    }

    /// Whether any collider [has one](field@Collider::has_material).
    pub fn has_material(&self) -> bool {
        self.counts[2] > 0
    }

    /// The colliders of the moving body at a position, in order of key.
    #[inline(always)]
    pub fn range(&self, body: usize) -> Range<usize> {
        self.proxies[body].slots.start as usize..self.proxies[body].slots.end as usize
    }

    /// How many of [`kinematic`](field@Self::kinematic) come before a key.
    pub(super) fn kinematic_before(&self, key: PieceKey) -> usize {
        let is_before = |&slot: &u32| self.colliders[slot as usize].key < key;
        match self.kinematic.last() {
            Some(last) if !is_before(last) => self.kinematic.partition_point(is_before),
            _ => self.kinematic.len(),
        }
    }

    /// The colliders of the shape whose first is in this slot.
    pub(super) fn parts_from(&self, first: usize) -> Range<usize> {
        let later = self.colliders[first..].iter().zip(self.colliders[first].key.0..);
        first..first + later.take_while(|(collider, key)| collider.key.0 == *key).count()
    }

    #[inline(always)]
    pub fn hull<'a>(&'a self, collider: &'a Collider) -> Hull<'a> {
        Hull { piece: &collider.piece, corners: collider.piece.corners(&self.corners) }
    }

    /// Lays out some shapes of a body side by side. They must be [placed](Self::place) before use.
    pub(super) fn add(&mut self, rigid_body: &RigidBody, shapes: &[&Shape]) -> Range<usize> {
        let slots = self.collider_slots.take(shapes.iter().map(|shape| shape.outline.pieces.len()).sum());
        self.colliders.resize(self.collider_slots.len, Collider::vacant());
        let (id, is_static) = (rigid_body.def.id, rigid_body.def.kind == BodyKind::Static);
        let (center, compound) = if is_static {
            (Local::ZERO, false)
        } else {
            (rigid_body.data.center, rigid_body.data.is_compound)
        };
        let mut slot = slots.start;
        for Shape { index, def, outline, .. } in shapes {
            for piece in &outline.pieces {
                let given = piece.corners(&outline.corners);
                let corners = self.corner_slots.take(2 * given.len());
                self.corners.resize(self.corner_slots.len, Corner::default());
                for (unturned, given) in self.corners[corners.start + given.len()..].iter_mut().zip(given) {
                    *unturned = given.recentered(center);
                }
                self.colliders[slot] = Collider {
                    key: PieceKey::new(is_static, id.shape(*index), piece.part),
                    piece: Piece { first_corner: corners.start as u32, ..*piece },
                    filter: def.filter,
                    friction_root: narrow((def.friction.to_bits() << (2 * FRICTION_BITS - 32)).isqrt()),
                    restitution: narrow(def.restitution.to_bits() >> (32 - FRICTION_BITS)),
                    dynamic: rigid_body.is_dynamic(),
                    sensor: def.sensor,
                    sees_sensors: def.sees_sensors,
                    compound,
                    has_material: def.rolling_resistance != Fx::ZERO || def.surface_speed != Fx::ZERO,
                    one_way: def.one_way.map(|_| Short::default()),
                    unturned_middle: (piece.middle() - center).into(),
                    ..Collider::vacant()
                };
                if rigid_body.is_dynamic() && !def.sensor {
                    self.thinnest = Some(self.thinnest.unwrap_or(i32::MAX).min(piece.inner_radius));
                }
                self.count(slot, 1);
                slot += 1;
            }
        }
        slots
    }

    /// Frees what one call of [`add`](Self::add) took.
    pub(super) fn remove(&mut self, slots: Range<usize>) {
        for slot in slots.clone() {
            self.count(slot, -1);
            let Piece { first_corner, corner_count, .. } = self.colliders[slot].piece;
            self.corner_slots
                .give_back(first_corner as usize..first_corner as usize + 2 * usize::from(corner_count));
            self.colliders[slot] = Collider::vacant();
        }
        self.collider_slots.give_back(slots);
    }

    fn count(&mut self, slot: usize, change: i32) {
        let Collider { sensor, dynamic, compound, has_material, .. } = self.colliders[slot];
        for (count, counts) in self.counts.iter_mut().zip([sensor, dynamic && compound, has_material]) {
            *count += if counts { change } else { 0 };
        }
    }

    /// Moves a moving body's colliders to its pose, and visits each with its slot.
    #[inline(always)]
    pub(super) fn place_moving(
        &mut self,
        body: usize,
        rigid_body: &RigidBody,
        motion: &Motion,
        units: Units,
        placed: impl FnMut(usize, &Collider),
    ) {
        let proxy = &mut self.proxies[body];
        let rotation = if proxy.is_round { Unit::X } else { motion.angle.rotation() };
        let center = motion.locate(proxy.local_center.into(), rotation, units);
        (proxy.position, proxy.angle, proxy.center) = (motion.position, motion.angle, center);
        self.place(self.range(body), rigid_body, center, rotation, units, placed);
    }

    /// Moves colliders of a body, whose centre of mass is at `origin`, and visits each with its slot.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        slots: Range<usize>,
        rigid_body: &RigidBody,
        origin: Vec2,
        rotation: Unit,
        units: Units,
        mut placed: impl FnMut(usize, &Collider),
    ) {
        let margin = Tolerances::new(units).speculative / 2 + 16;
        let margin = Local::new(margin, margin);
        for (slot, collider) in slots.clone().zip(&mut self.colliders[slots]) {
            let piece = &mut collider.piece;
            let count = usize::from(piece.corner_count);
            let (corners, unturned) =
                self.corners[piece.first_corner as usize..][..2 * count].split_at_mut(count);
            let middle = rotate(piece.kind, collider.unturned_middle.into(), unturned, rotation, corners);
            piece.middle = middle.into();
            let (low, high) = match (piece.kind, &*corners) {
                // Its other two corners are opposite these.
                (PieceKind::Box, [first, second, _, _]) => {
                    let (first, second) = (first.point() - middle, second.point() - middle);
                    let reach = |first: i64, second: i64| first.abs().max(second.abs()) + piece.radius();
                    let half = Local::new(reach(first.x, second.x), reach(first.y, second.y));
                    (middle - half, middle + half)
                }
                _ => Hull { piece, corners }.extremes(),
            };
            collider.origin = origin;
            collider.bounds = Aabb::around(origin, low - margin, high + margin, units);
            if collider.one_way.is_some() {
                collider.turn_solid_face(rigid_body, rotation);
            }
            placed(slot, collider);
        }
    }
}
