//! Bodies' pieces, placed in the world and laid out flat in order of key.

use alloc::vec::Vec;
use core::ops::Range;

use super::hull::rotate;
use super::tree::Tree;
use super::{Aabb, Hull, Tolerances};
use crate::def::{BodyKind, Filter};
use crate::geometry::{Corner, Piece, Units};
use crate::math::Vec2;
use crate::math::local::{Local, Short, Unit};
use crate::math::round::narrow;
use crate::state::{Level, Motion, PieceKey, RigidBody};

/// Fraction bits of a friction coefficient, of its root and of a restitution.
pub(crate) const FRICTION_BITS: u32 = 24;

/// A piece in the world.
#[derive(Clone)]
pub(crate) struct Collider {
    pub key: PieceKey,
    /// Its body's position among the moving bodies, or in the level.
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
    /// Its body has more than one solid piece.
    pub compound: bool,
    one_way: Option<Short>,
    /// The piece's middle when its body is not turned.
    unturned_middle: Short,
}

impl Collider {
    /// Not inlined, so that placing other colliders does not load their bodies' definitions.
    #[cold]
    #[inline(never)]
    fn turn_solid_face(&mut self, rigid_body: &RigidBody, rotation: Unit) {
        let given = rigid_body.def.shapes[usize::from(self.piece.shape)].1.one_way;
        self.one_way = given.and_then(Unit::toward).map(|solid| solid.rotated(rotation).into());
    }

    /// The direction of a one-way platform's solid face.
    #[inline]
    pub fn one_way(&self) -> Option<Unit> {
        self.one_way.map(Unit::from)
    }
}

/// What placing a body needs of its mass and shape data.
#[derive(Clone, Copy)]
struct Span {
    /// One past its last collider.
    end: u32,
    center: Short,
    is_round: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub colliders: Vec<Collider>,
    /// Each collider's corners, followed by the same unturned.
    corners: Vec<Corner>,
    bodies: Vec<Span>,
    pub has_sensor: bool,
    pub has_dynamic_compound: bool,
    /// The solid colliders of kinematic bodies.
    pub kinematic: Vec<u32>,
}

impl Layout {
    pub fn clear(&mut self) {
        self.colliders.clear();
        self.corners.clear();
        self.bodies.clear();
        self.kinematic.clear();
        (self.has_sensor, self.has_dynamic_compound) = (false, false);
    }

    /// The colliders of a body.
    #[inline(always)]
    pub fn range(&self, body: usize) -> Range<usize> {
        body.checked_sub(1).map_or(0, |before| self.bodies[before].end as usize)
            ..self.bodies[body].end as usize
    }

    #[inline(always)]
    pub fn hull<'a>(&'a self, collider: &'a Collider) -> Hull<'a> {
        Hull { piece: &collider.piece, corners: collider.piece.corners(&self.corners) }
    }

    /// Appends a body, which must be [placed](Self::place) before use.
    pub fn push(&mut self, rigid_body: &RigidBody) {
        let (body, outline) = (&rigid_body.def, &rigid_body.data.outline);
        let mut solid = outline.pieces.iter().filter(|piece| !body.shapes[usize::from(piece.shape)].1.sensor);
        let compound = solid.nth(1).is_some();
        self.has_dynamic_compound |= compound && rigid_body.is_dynamic();
        for piece in &outline.pieces {
            let (index, def) = &body.shapes[usize::from(piece.shape)];
            self.has_sensor |= def.sensor;
            if body.kind == BodyKind::Kinematic && !def.sensor {
                self.kinematic.push(self.colliders.len() as u32);
            }
            self.colliders.push(Collider {
                key: PieceKey::new(body.kind == BodyKind::Static, body.id.shape(*index), piece.part),
                body: self.bodies.len() as u32,
                origin: Vec2::ZERO,
                piece: Piece { first_corner: self.corners.len() as u32, ..*piece },
                bounds: Aabb::EMPTY,
                filter: def.filter,
                friction_root: narrow((def.friction.to_bits() << (2 * FRICTION_BITS - 32)).isqrt()),
                restitution: narrow(def.restitution.to_bits() >> (32 - FRICTION_BITS)),
                dynamic: rigid_body.is_dynamic(),
                sensor: def.sensor,
                compound,
                one_way: def.one_way.map(|_| Short::default()),
                unturned_middle: piece.middle,
            });
            for _ in 0..2 {
                self.corners.extend_from_slice(piece.corners(&outline.corners));
            }
        }
        let (center, is_round) = (rigid_body.data.center.into(), rigid_body.data.is_round);
        self.bodies.push(Span { end: self.colliders.len() as u32, center, is_round });
    }

    /// Moves a body's colliders to its pose, and returns its centre of mass.
    #[inline]
    pub fn place(&mut self, body: usize, rigid_body: &RigidBody, motion: &Motion, units: Units) -> Vec2 {
        let Span { center, is_round, .. } = self.bodies[body];
        let rotation = if is_round { Unit::X } else { motion.angle.rotation() };
        let origin = motion.locate(center.into(), rotation, units);
        let margin = Tolerances::new(units).speculative / 2 + 16;
        let margin = Local::new(margin, margin);
        let range = self.range(body);
        for collider in &mut self.colliders[range] {
            let piece = &mut collider.piece;
            let count = usize::from(piece.corner_count);
            let (corners, unturned) =
                self.corners[piece.first_corner as usize..][..2 * count].split_at_mut(count);
            piece.middle =
                rotate(piece.kind, collider.unturned_middle.into(), unturned, rotation, corners).into();
            let (low, high) = Hull { piece, corners }.extremes();
            collider.origin = origin;
            collider.bounds = Aabb::around(origin, low - margin, high + margin, units);
            if collider.one_way.is_some() {
                collider.turn_solid_face(rigid_body, rotation);
            }
        }
        origin
    }
}

/// The static bodies, placed once, with a tree over them.
pub(crate) struct LevelIndex {
    pub layout: Layout,
    pub tree: Tree,
}

impl LevelIndex {
    /// The level's index, built on first use.
    pub fn of(level: &Level, units: Units) -> &Self {
        level.index.get_or_init(|| {
            let mut layout = Layout::default();
            for (body, (rigid_body, motion)) in level.bodies.iter().zip(&level.motions).enumerate() {
                layout.push(rigid_body);
                layout.place(body, rigid_body, motion, units);
            }
            let mut tree = Tree::default();
            tree.build(&layout.colliders.iter().map(|collider| collider.bounds).collect::<Vec<_>>());
            Self { layout, tree }
        })
    }
}
