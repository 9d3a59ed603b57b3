//! Chooses the part of a world to show.

use isostep::{Body, Figure};

use crate::description::{Point, point};

/// A body that has gone this many times the world's first size away is not followed.
const FOLLOW: f64 = 3.0;

/// Static scenery widens the view of what moves by at most this share on each side.
const SCENERY: f64 = 0.2;

/// But something small is shown with this many metres of it.
const SCENERY_METERS: f64 = 12.0;

const MARGIN: f64 = 0.05;

/// Where a body is, and how far it is turned.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub position: Point,
    pub angle: f64,
}

impl Placement {
    pub fn of(body: &Body<'_>) -> Self {
        Self { position: point(body.position()), angle: body.angle().to_f64() }
    }

    /// The bounds of a figure that is put here.
    pub fn bounds(self, figure: &Figure) -> Bounds {
        let (sin, cos) = self.angle.sin_cos();
        let place =
            |[x, y]: Point| [self.position[0] + x * cos - y * sin, self.position[1] + x * sin + y * cos];
        figure
            .discs
            .iter()
            .map(|&(center, radius)| Bounds::disc(place(point(center)), radius.to_f64()))
            .collect()
    }
}

/// An upright rectangle, perhaps empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    low: Point,
    high: Point,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] };

    pub fn disc(center: Point, radius: f64) -> Self {
        Self { low: center, high: center }.grown(radius)
    }

    pub fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub fn center(self) -> Point {
        [0, 1].map(|axis| (self.high[axis] + self.low[axis]) / 2.0)
    }

    pub fn longer_side(self) -> f64 {
        self.size().into_iter().fold(0.0, f64::max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.within(other).nonempty().is_some()
    }

    fn nonempty(self) -> Option<Self> {
        (self.low[0] <= self.high[0] && self.low[1] <= self.high[1]).then_some(self)
    }

    fn grown(self, margin: f64) -> Self {
        Self { low: self.low.map(|low| low - margin), high: self.high.map(|high| high + margin) }
    }

    fn within(self, other: Self) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].max(other.low[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].min(other.high[axis])) }
    }
}

impl FromIterator<Self> for Bounds {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().filter_map(Self::nonempty).fold(Self::EMPTY, |a, b| Self {
            low: [0, 1].map(|axis| a.low[axis].min(b.low[axis])),
            high: [0, 1].map(|axis| a.high[axis].max(b.high[axis])),
        })
    }
}

/// The view of the `moving` bodies in every frame, with the static `scenery` near them. `start` holds
/// the moving bodies where they began. A body that fell off the scenery must not shrink the rest to a dot.
pub fn frame(scenery: Bounds, start: Bounds, moving: impl IntoIterator<Item = Bounds>, meter: f64) -> Bounds {
    let home: Bounds = [scenery, start].into_iter().collect();
    let near = home.grown(FOLLOW * home.longer_side());
    let followed = moving.into_iter().filter(|body| scenery.nonempty().is_none() || body.overlaps(near));
    let view = match followed.collect::<Bounds>().nonempty() {
        Some(action) => {
            let span = action.longer_side();
            let surroundings = action.grown((SCENERY * span).max((SCENERY_METERS * meter - span) / 2.0));
            [action, scenery.within(surroundings)].into_iter().collect()
        }
        None => home.nonempty().unwrap_or(Bounds::disc([0.0; 2], meter)),
    };
    view.grown((MARGIN * view.longer_side()).max(0.01 * meter))
}

/// Whether to draw y downwards: it is so if gravity says so, or in a world of pixels without gravity.
pub fn points_down(gravity: Point, meter: f64) -> bool {
    if gravity[1] == 0.0 { meter > 1.0 } else { gravity[1] > 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_floor_and_a_fallen_body_leave_the_view_on_the_action() {
        let floor = Bounds { low: [-500.0, -1.0], high: [500.0, 0.0] };
        let ball = Bounds::disc([0.0, 3.0], 0.5);
        let view = frame(floor, ball, [ball, Bounds::disc([600.0, -90_000.0], 0.5)], 1.0);
        assert!(view.overlaps(ball) && view.overlaps(floor));
        assert!(view.longer_side() < 20.0, "{view:?}");
    }

    #[test]
    fn without_scenery_a_body_is_followed_anywhere() {
        let far = Bounds::disc([0.0, -90_000.0], 0.5);
        assert!(frame(Bounds::EMPTY, Bounds::disc([0.0; 2], 0.5), [far], 1.0).overlaps(far));
    }

    #[test]
    fn an_empty_world_has_a_view() {
        assert!(
            frame(Bounds::EMPTY, Bounds::EMPTY, [], 1.0).size().iter().all(|side| (1.0..9.0).contains(side))
        );
    }
}
