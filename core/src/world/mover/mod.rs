//! A character mover: walks, slides, climbs steps and rides platforms.
//!
//! It remembers nothing. Whether a character stands is found again from the world on every call, so a
//! rollback has nothing more to restore.

mod probe;
mod walk;

use alloc::vec::Vec;

use super::World;
use crate::def::{BodyId, BodyKind, ShapeId, setters};
use crate::error::{Error, check_range};
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::local::Unit;
use crate::math::turn::Turn;
use crate::math::{Fx, Vec2};
use crate::state::Place;
use probe::Probe;
use walk::Walk;

/// The tallest step and the longest snap, in metres.
const MAX_STRIDE: i32 = 100;
/// A little under 86 degrees. Nearer to upright, a step forward would be a leap upward.
const MAX_SLOPE: Fx = Fx::from_ratio(3, 2);

/// How a character moves. See [`World::move_character`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mover {
    /// Away from the ground.
    pub up: Vec2,
    /// The steepest ground, in radians up to 1.5. Anything steeper is a wall. Default 50 degrees.
    pub max_slope: Fx,
    /// The tallest ledge that it walks up. Default 0.3 m.
    pub step_height: Fx,
    /// The deepest drop that it walks down without leaving the ground. Default 0.3 m. At 0 it does not
    /// follow slopes down either.
    pub snap_distance: Fx,
    /// Ignores one-way platforms. Hold it until the character has sunk into the platform.
    pub drop_through: bool,
}

impl Mover {
    /// The defaults in a world's units. Up is against its gravity, or +y if it has none.
    pub fn new(world: &World) -> Self {
        let stride = world.units_per_meter() * 3 / 10;
        let up = if world.gravity() == Vec2::ZERO { Vec2::Y } else { -world.gravity().normalize() };
        Self {
            up,
            max_slope: Fx::PI * 50 / 180,
            step_height: stride,
            snap_distance: stride,
            drop_through: false,
        }
    }

    setters! {
        up: impl Into<Vec2> => up.into(),
        max_slope: impl Into<Fx> => max_slope.into(),
        step_height: impl Into<Fx> => step_height.into(),
        snap_distance: impl Into<Fx> => snap_distance.into(),
        drop_through: bool => drop_through,
    }
}

/// What came of a character's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Movement {
    /// Where the body is now.
    pub position: Vec2,
    /// The velocity that was asked for, less what was blocked. Add gravity to it for the next tick.
    pub velocity: Vec2,
    /// What it stands on.
    pub ground: Option<Surface>,
    /// The velocity of the ground under it. Add it to a jump to keep a platform's momentum.
    pub ground_velocity: Vec2,
    /// What it ran into on the way, in order.
    pub hits: Vec<Surface>,
    /// It overlaps something and there was no room to move it out.
    pub crushed: bool,
}

/// A place that a character touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// The shape that it touches.
    pub shape: ShapeId,
    /// On that shape, in the world.
    pub point: Vec2,
    /// Out of that shape.
    pub normal: Vec2,
}

impl World {
    /// Moves a kinematic body by one tick at `velocity`, as far as the world lets it. Call it once before
    /// each step.
    ///
    /// The body is placed at once, 10 mm clear of what it touches. Its own velocity is set to that of the
    /// ground, so that the step carries it with a moving platform; `velocity` is relative to that. Gravity
    /// is the caller's to add. The body's solid shapes, with their filters, are the character's outline.
    ///
    /// ```
    /// # use isostep::{BodyDef, Mover, ShapeDef, Vec2, World, WorldDef};
    /// let mut world = World::new(&WorldDef::new().gravity((0, -20)))?;
    /// world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2)))?;
    /// let hero = world.spawn(&BodyDef::kinematic().position((0, 4)).shape(ShapeDef::rectangle(1, 2)))?;
    /// let (mover, mut velocity) = (Mover::new(&world), Vec2::from((3, 0)));
    /// for _ in 0..60 {
    ///     velocity = world.move_character(hero, &mover, velocity + world.gravity() / 60)?.velocity;
    ///     world.step();
    /// }
    /// assert_eq!(world.body(hero)?.position().y.round(), 2.into());
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn move_character(
        &mut self,
        body: BodyId,
        mover: &Mover,
        velocity: impl Into<Vec2>,
    ) -> Result<Movement, Error> {
        let (movement, carry) = self.plan_move(body, mover, velocity.into())?;
        self.set_velocity(body, carry)?;
        self.set_position(body, movement.position)?;
        Ok(movement)
    }

    /// Where a character's move ends, and the velocity that carries it with the ground.
    pub(crate) fn plan_move(
        &self,
        body: BodyId,
        mover: &Mover,
        velocity: Vec2,
    ) -> Result<(Movement, Vec2), Error> {
        let units = self.state.settings.units;
        let index = match self.place(body)? {
            Place::Moving(index) if self.body(body)?.kind() == BodyKind::Kinematic => index,
            _ => return Err(Error::Invalid { what: "a character", why: "must be a kinematic body" }),
        };
        units.check_vector("velocity", velocity, MAX_SPEED)?;
        check_range("max slope", mover.max_slope, Fx::ZERO, MAX_SLOPE)?;
        check_range("step height", mover.step_height, Fx::ZERO, units.meters(MAX_STRIDE))?;
        check_range("snap distance", mover.snap_distance, Fx::ZERO, units.meters(MAX_STRIDE))?;
        let up = Unit::toward(mover.up).ok_or(Error::Invalid { what: "a mover's up", why: "is zero" })?;

        let slope = Turn::from_radians(mover.max_slope).rotation();
        let probe = Probe::new(self, index, up, slope, mover);
        let (mut movement, carry) =
            Walk::new(&probe, units.local(velocity)).run(units.length(mover.snap_distance));

        let edge = Vec2::from([units.meters(MAX_COORDINATE); 2]);
        movement.position = movement.position.min(edge).max(-edge);
        let fastest = Vec2::from([units.meters(MAX_SPEED); 2]);
        Ok((movement, carry.min(fastest).max(-fastest)))
    }
}
