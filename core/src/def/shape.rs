use alloc::vec::Vec;

use crate::limits::{MAX_FRICTION, MAX_RESTITUTION, MAX_SPEED, MAX_STATIC_REACH};
use crate::math::{Fx, Vec2};
use crate::schema::Record;
use crate::schema::macros::{choice, record};

choice! {
    /// The outline of a shape, in the shape's own frame.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Geometry {
        /// A disc about the origin.
        Circle {
            /// Its radius.
            radius: Fx,
        } = 0;
        /// A rectangle about the origin.
        Box {
            /// Its whole width and height.
            size: Vec2,
        } = 1;
        /// A simple polygon, convex or not, in either winding.
        Polygon {
            /// Its corners.
            points: Vec<Vec2>,
        } = 2;
        /// A rod with round ends.
        Capsule {
            /// The centres of its ends.
            centers: [Vec2; 2],
            /// Half of a capsule's thickness.
            radius: Fx,
        } = 3;
        /// A line without mass that collides on both sides.
        Segment {
            /// Its ends.
            points: [Vec2; 2],
        } = 4;
        /// Joined lines without mass. They collide on the right of the direction of travel, with y up.
        Chain {
            /// Joins a chain's last point to its first.
            closed: bool = false; key("loop"),
            /// Its corners.
            points: Vec<Vec2>,
        } = 5;
    }
}

record! {
    /// Two shapes meet if each one's category has a bit of the other's mask, unless they share a group.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Filter {
        /// Bits that say what the shape is. Two shapes meet only if each one's category has a bit of the
        /// other's mask. Default 1.
        category: u32 = 1, bits;
        /// The categories that it meets. Default all 32 bits.
        mask: u32 = u32::MAX, bits;
        /// Shapes of one negative group never meet, and of one positive group always, whatever their categories
        /// and masks. 0 is no group.
        group: i32 = 0, since(2);
    }
}

impl Filter {
    /// Category 1, meeting everything.
    pub const DEFAULT: Self = <Self as Record>::DEFAULT;

    /// A filter of these bits.
    pub const fn new(category: u32, mask: u32) -> Self {
        let mut filter = Self::DEFAULT;
        (filter.category, filter.mask) = (category, mask);
        filter
    }

    /// Whether shapes with these two filters meet.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.category & other.mask != 0 && other.category & self.mask != 0
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::DEFAULT
    }
}

record! {
    /// A shape, with its place on the body and its material.
    ///
    /// ```
    /// # use isostep::{Fx, ShapeDef};
    /// let ice = ShapeDef::rectangle(4, 1).friction(Fx::from_ratio(1, 20));
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct ShapeDef {
        /// Where the outline's origin is on the body.
        offset: Vec2 = Vec2::ZERO;
        /// Turns the outline about its own origin.
        angle: Fx = Fx::ZERO;
        /// Mass per square unit. Default 1.
        density: Fx = Fx::ONE, at_least(0);
        /// Two shapes use the geometric mean of theirs. Default 0.6.
        friction: Fx = Fx::from_ratio(3, 5), range(0, MAX_FRICTION);
        /// The speed after a bounce over the speed before: above 1 for a bumper. Two shapes use the larger of theirs.
        restitution: Fx = Fx::ZERO, range(0, MAX_RESTITUTION);
        /// The shape reports overlaps and pushes nothing.
        sensor: bool = false;
        /// What the shape meets.
        filter: Filter = Filter::DEFAULT, flat;
        /// Makes a one-way platform: the direction, on the body, in which its solid face points.
        one_way: Option<Vec2> = None;
        /// Opposes rolling with a torque of this, times the radius, times the normal force. Two shapes use the
        /// larger of theirs.
        rolling_resistance: Fx = Fx::ZERO, since(2), range(0, MAX_FRICTION);
        /// Makes a conveyor. With y up the surface runs clockwise, so a positive speed carries what lies on top
        /// toward +x.
        surface_speed: Fx = Fx::ZERO, since(2), meters(-MAX_SPEED, MAX_SPEED);
        /// The outline.
        geometry: Geometry = Geometry::Circle { radius: Fx::ONE }, required, flat;
        /// Rounds a box or a polygon by growing it this much on every side. Beside `capsule`, the key is half of
        /// the capsule's thickness instead.
        radius: Fx = Fx::ZERO, since(2), meters(0, MAX_STATIC_REACH);
        /// As a sensor it reports other sensors too, as a hitbox must see a hurtbox.
        sees_sensors: bool = false, since(3);
        /// The game's own 64-bit number, which rolls back with the shape.
        user_data: u64 = 0, since(3);
    }
}

impl ShapeDef {
    /// A shape of the default material.
    pub const fn new(geometry: Geometry) -> Self {
        let mut def = Self::DEFAULT;
        // A `const fn` cannot drop, and the stand-in owns nothing.
        core::mem::forget(core::mem::replace(&mut def.geometry, geometry));
        def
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
        (self.filter.category, self.filter.mask) = (category, mask);
        self
    }

    /// Sets the [collision group](field@Filter::group).
    #[must_use]
    pub fn group(mut self, group: i32) -> Self {
        self.filter.group = group;
        self
    }
}
