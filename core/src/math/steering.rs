//! Vector helpers for game logic: lengths, directions and steps toward a target.

use super::{Fx, Vec2};

impl Fx {
    /// Moves toward `target` by at most `step`, and stops exactly on it. A negative step counts as 0.
    pub fn move_towards(self, target: impl Into<Self>, step: impl Into<Self>) -> Self {
        let step = step.into().max(Self::ZERO);
        target.into().clamp(self - step, self + step)
    }
}

impl Vec2 {
    /// The vector of length 1 at an angle in radians from the x axis.
    pub fn from_angle(angle: impl Into<Fx>) -> Self {
        let (sin, cos) = angle.into().sin_cos();
        Self::new(cos, sin)
    }

    /// Whether another point is no further away than `distance`. The answer is exact, and needs no square root.
    ///
    /// ```
    /// # use isostep::Vec2;
    /// assert!(Vec2::ZERO.is_within(Vec2::from((60_000, 80_000)), 100_000));
    /// assert!(!Vec2::ZERO.is_within(Vec2::from((60_000, 80_001)), 100_000));
    /// ```
    pub fn is_within(self, other: Self, distance: impl Into<Fx>) -> bool {
        let distance = distance.into();
        distance >= 0 && self.distance_squared_bits(other) <= distance.product(distance) as u128
    }

    /// The exact square of the distance to another point, times 2⁶⁴: a key for finding the nearest or for sorting.
    /// It saturates only from a distance of 2³², which is the whole width of the range.
    ///
    /// ```
    /// # use isostep::Vec2;
    /// let bases = [(90_000, 0), (0, 70_000)].map(Vec2::from);
    /// assert_eq!(bases.into_iter().min_by_key(|base| base.distance_squared_bits(Vec2::ZERO)), Some(bases[1]));
    /// ```
    pub const fn distance_squared_bits(self, other: Self) -> u128 {
        let x = self.x.to_bits().abs_diff(other.x.to_bits()) as u128;
        let y = self.y.to_bits().abs_diff(other.y.to_bits()) as u128;
        (x * x).saturating_add(y * y)
    }

    /// The square of the length, or [`Fx::MAX`] from a length of 46,341 up.
    pub const fn saturating_length_squared(self) -> Fx {
        self.dot(self)
    }

    /// The square of the distance to another point, or [`Fx::MAX`] from a distance of 46,341 up. To compare
    /// distances, use [`is_within`](Self::is_within) or [`distance_squared_bits`](Self::distance_squared_bits).
    pub fn saturating_distance_squared(self, other: Self) -> Fx {
        (other - self).saturating_length_squared()
    }

    /// The vector of this length in the same direction, or in the opposite one for a negative length. Zero stays
    /// zero. Coordinates round toward 0, by less than [`Fx::EPSILON`] for lengths below 2²⁷.
    pub fn with_length(self, length: impl Into<Fx>) -> Self {
        self.scaled_to(length.into())
    }

    /// The same vector, shortened to `max` if it is longer. A negative `max` counts as 0.
    ///
    /// ```
    /// # use isostep::Vec2;
    /// assert_eq!(Vec2::from((30, 40)).clamp_length(10), Vec2::from((6, 8)));
    /// assert_eq!(Vec2::from((3, 4)).clamp_length(10), Vec2::from((3, 4)));
    /// ```
    pub fn clamp_length(self, max: impl Into<Fx>) -> Self {
        let max = max.into().max(Fx::ZERO);
        if self.length() > max { self.scaled_to(max) } else { self }
    }

    /// Moves straight toward `target` by at most `step`, and stops exactly on it. A negative step counts as 0.
    pub fn move_towards(self, target: Self, step: impl Into<Fx>) -> Self {
        self + (target - self).clamp_length(step)
    }

    /// The vector turned counter-clockwise, with y up. To turn many by one angle, use a [`Rot`](super::Rot).
    pub fn rotate(self, angle: impl Into<Fx>) -> Self {
        let Self { x: cos, y: sin } = Self::from_angle(angle);
        Self::new(self.dot(Self::new(cos, -sin)), self.dot(Self::new(sin, cos)))
    }

    /// The angle to turn by to point along `other`, in (-π, π]. It is 0 if either is zero.
    pub fn angle_to(self, other: Self) -> Fx {
        // Only the directions matter. At this length they keep 46 bits, and their products fit.
        let [from, to] = [self, other].map(|vector| vector.scaled_to(Fx::from_int(1 << 14)));
        from.cross(to).atan2(from.dot(to))
    }

    /// The part of the vector that lies along `direction`, which may have any length. Zero for a zero direction.
    pub fn project_onto(self, direction: Self) -> Self {
        direction.scaled_to(self.dot(direction.normalize()))
    }

    /// The vector as it bounces off a surface with this normal, which may have any length. A zero normal changes
    /// nothing.
    pub fn reflect(self, normal: Self) -> Self {
        let across = self.project_onto(normal);
        self - across - across
    }

    /// The size of each coordinate.
    pub const fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// The nearest point of the box from `min` to `max`. Where `min` is above `max`, `max` wins.
    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    fn scaled_to(self, length: Fx) -> Self {
        let long = self.stretched();
        let own = long.length().to_bits().max(1).unsigned_abs();
        let part = |part: Fx| {
            let product = part.product(length);
            Fx::from_sign_and_size(product < 0, product.unsigned_abs() / u128::from(own))
        };
        Self::new(part(long.x), part(long.y))
    }
}
