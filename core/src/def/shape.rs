use alloc::vec::Vec;

use crate::math::{Fx, Vec2};

/// The outline of a shape, in the shape's own frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Geometry {
    /// A disc about the origin.
    Circle {
        /// Its radius.
        radius: Fx,
    },
    /// A rectangle about the origin.
    Box {
        /// Its whole width and height.
        size: Vec2,
    },
    /// A simple polygon, convex or not, in either winding.
    Polygon {
        /// Its corners.
        points: Vec<Vec2>,
    },
    /// A rod with round ends.
    Capsule {
        /// The centres of its ends.
        centers: [Vec2; 2],
        /// Half of its thickness.
        radius: Fx,
    },
    /// A line without mass that collides on both sides.
    Segment {
        /// Its ends.
        points: [Vec2; 2],
    },
    /// Joined lines without mass. They collide on the right of the direction of travel, with y up.
    Chain {
        /// Its corners.
        points: Vec<Vec2>,
        /// Joins the last point to the first.
        closed: bool,
    },
}

/// Two shapes meet only if each one's category has a bit of the other's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Filter {
    /// What the shape is. Default 1.
    pub category: u32,
    /// What it meets. Default all.
    pub mask: u32,
}

impl Filter {
    /// Category 1, meeting everything.
    pub const DEFAULT: Self = Self { category: 1, mask: u32::MAX };

    /// A filter of these bits.
    pub const fn new(category: u32, mask: u32) -> Self {
        Self { category, mask }
    }

    /// Whether shapes with these two filters meet.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A shape, with its place on the body and its material.
///
/// ```
/// # use isostep::{Fx, ShapeDef};
/// let ice = ShapeDef::rectangle(4, 1).friction(Fx::from_ratio(1, 20));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeDef {
    /// The outline.
    pub geometry: Geometry,
    /// Where the outline's origin is on the body.
    pub offset: Vec2,
    /// Turns the outline about its own origin.
    pub angle: Fx,
    /// Mass per square unit. Default 1.
    pub density: Fx,
    /// Two shapes use the geometric mean of theirs. Default 0.6.
    pub friction: Fx,
    /// From 0 to 1. Two shapes use the larger of theirs. Default 0.
    pub restitution: Fx,
    /// The shape reports overlaps and pushes nothing.
    pub sensor: bool,
    /// What the shape meets.
    pub filter: Filter,
    /// Makes a one-way platform: the direction, on the body, in which its solid face points.
    pub one_way: Option<Vec2>,
}

impl ShapeDef {
    /// A shape of the default material.
    pub const fn new(geometry: Geometry) -> Self {
        Self {
            geometry,
            offset: Vec2::ZERO,
            angle: Fx::ZERO,
            density: Fx::ONE,
            friction: Fx::from_ratio(3, 5),
            restitution: Fx::ZERO,
            sensor: false,
            filter: Filter::DEFAULT,
            one_way: None,
        }
    }

    /// A [circle](Geometry::Circle).
    pub fn circle(radius: impl Into<Fx>) -> Self {
        Self::new(Geometry::Circle { radius: radius.into() })
    }

    /// A [box](Geometry::Box).
    pub fn rectangle(width: impl Into<Fx>, height: impl Into<Fx>) -> Self {
        Self::new(Geometry::Box { size: Vec2::new(width.into(), height.into()) })
    }

    /// A [polygon](Geometry::Polygon).
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Geometry::Polygon { points: points.into_iter().map(Into::into).collect() })
    }

    /// A [capsule](Geometry::Capsule).
    pub fn capsule(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: impl Into<Fx>) -> Self {
        Self::new(Geometry::Capsule { centers: [from.into(), to.into()], radius: radius.into() })
    }

    /// A [segment](Geometry::Segment).
    pub fn segment(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::new(Geometry::Segment { points: [from.into(), to.into()] })
    }

    /// A [chain](Geometry::Chain).
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>, closed: bool) -> Self {
        Self::new(Geometry::Chain { points: points.into_iter().map(Into::into).collect(), closed })
    }

    /// Sets the [category and mask](Filter).
    #[must_use]
    pub fn filter(mut self, category: u32, mask: u32) -> Self {
        self.filter = Filter { category, mask };
        self
    }

    setters! {
        offset: impl Into<Vec2> => offset.into(),
        angle: impl Into<Fx> => angle.into(),
        density: impl Into<Fx> => density.into(),
        friction: impl Into<Fx> => friction.into(),
        restitution: impl Into<Fx> => restitution.into(),
        sensor: bool => sensor,
        one_way: impl Into<Vec2> => Some(one_way.into()),
    }
}
