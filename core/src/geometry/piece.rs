//! Convex pieces. They are stored in 32 bits, since a step's speed depends on how much of it fits the
//! cache, and read as 64.

use crate::math::local::{Local, Short, Unit};

/// A vertex, with the outward normal of the face from it to the next, counter-clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Corner {
    point: Short,
    normal: Short,
}

impl Corner {
    #[inline(always)]
    pub fn new(point: Local, normal: Unit) -> Self {
        Self { point: point.into(), normal: normal.into() }
    }

    #[inline(always)]
    pub fn point(&self) -> Local {
        self.point.into()
    }

    #[inline(always)]
    pub fn normal(&self) -> Unit {
        self.normal.into()
    }

    /// The same corner, from another origin.
    pub fn recentered(&self, origin: Local) -> Self {
        Self::new(self.point() - origin, self.normal())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum PieceKind {
    /// One corner and a radius.
    #[default]
    Circle,
    /// Four corners, whose first two normals are the box's -y and +x.
    Box,
    /// Two to eight corners. Capsules and segments have two.
    Polygon,
    /// A line of a chain, solid toward its first normal only.
    ChainSegment,
}

/// A convex part of a shape: the hull of its corners, grown by its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Piece {
    pub kind: PieceKind,
    /// Counts the pieces of its shape.
    pub part: u16,
    pub corner_count: u8,
    pub first_corner: u32,
    pub radius: i32,
    pub middle: Short,
    pub inner_radius: i32,
    pub half_size: Short,
}

impl Piece {
    #[inline(always)]
    pub fn corners<'a>(&self, all: &'a [Corner]) -> &'a [Corner] {
        &all[self.first_corner as usize..][..usize::from(self.corner_count)]
    }

    #[inline(always)]
    pub fn radius(&self) -> i64 {
        self.radius.into()
    }

    /// The mean of the corners.
    #[inline(always)]
    pub fn middle(&self) -> Local {
        self.middle.into()
    }

    /// The radius of a disc about the middle that fits inside.
    #[inline(always)]
    pub fn inner_radius(&self) -> i64 {
        self.inner_radius.into()
    }

    /// Half the width and height of a box, and zero for other kinds.
    #[inline(always)]
    pub fn half_size(&self) -> Local {
        self.half_size.into()
    }
}
