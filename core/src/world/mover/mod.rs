//! A character mover: walks, slides, climbs steps, rides platforms and pushes.
//!
//! A move has three parts. The character leaves what overlaps it (`clearance`), and moves at the velocity
//! asked for (`walk`). Both happen at once. Then its body gets the velocity at which the next step is to
//! carry it with its ground and ahead of moving walls (`clearance` again).

mod clearance;
mod obstacle;
mod placement;
mod plan;
mod probe;
mod push;
mod riders;
mod trace;
mod walk;

use alloc::vec::Vec;

use super::World;
use crate::command::{BodyEdit, Command};
use crate::def::{BodyId, BodyKind, MoveDef, ShapeId, setters};
use crate::error::Error;
use crate::limits::MAX_SPEED;
use crate::math::{Fx, Vec2};
use crate::schema::Declared;
use crate::state::Place;
use placement::Placement;
use plan::Plan;
use push::{dot, scaled};

/// The default of the steepest ground: 50 degrees.
const DEFAULT_SLOPE: Fx = Fx::from_bits(Fx::PI.to_bits() * 50 / 180);

/// The default of the step height and the snap distance: 0.3 m.
fn default_stride(world: &World) -> Fx {
    world.units_per_meter() * 3 / 10
}

/// How a character moves. See [`World::move_character`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mover {
    /// Away from the ground. It may be zero only in a world without gravity. Then the character slides
    /// along everything and stands on nothing, as in a top-down game.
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
    /// With a mass it pushes the dynamic bodies that it runs into, and weighs on those that it stands on.
    /// Default 0: they block it as walls do.
    pub mass: Fx,
    /// It was made without gravity, so while `up` stays zero it follows any gravity that the world gets.
    follows_gravity: bool,
}

impl Mover {
    /// The defaults in a world's units. Up is against its gravity, or zero if it has none.
    pub fn new(world: &World) -> Self {
        let stride = default_stride(world);
        Self {
            up: -world.gravity().normalize(),
            max_slope: DEFAULT_SLOPE,
            step_height: stride,
            snap_distance: stride,
            drop_through: false,
            mass: Fx::ZERO,
            follows_gravity: world.gravity() == Vec2::ZERO,
        }
    }

    setters! {
        up: impl Into<Vec2> => up.into(),
        max_slope: impl Into<Fx> => max_slope.into(),
        step_height: impl Into<Fx> => step_height.into(),
        snap_distance: impl Into<Fx> => snap_distance.into(),
        drop_through: bool => drop_through,
        mass: impl Into<Fx> => mass.into(),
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
    /// What it ran into on the way, in order, and then the debris that it kicked aside.
    pub hits: Vec<Surface>,
    /// It is inside a static or kinematic body, or will be after the next step, and has no room to move out.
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
    /// assert_eq!(world.body(hero)?.position().y.round(), 2);
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn move_character(
        &mut self,
        body: BodyId,
        mover: &Mover,
        velocity: impl Into<Vec2>,
    ) -> Result<Movement, Error> {
        let Mover { up, max_slope, step_height, snap_distance, drop_through, mass, follows_gravity } = *mover;
        let def = MoveDef {
            velocity: velocity.into(),
            up: (up != Vec2::ZERO || !follows_gravity).then_some(up),
            max_slope: Some(max_slope),
            step_height: Some(step_height),
            snap_distance: Some(snap_distance),
            drop_through,
            mass,
        };
        self.record_edit(|world| world.make_move(body, &def), || Command::body(body, BodyEdit::Move { def }))
    }

    pub(super) fn make_move(&mut self, body: BodyId, def: &MoveDef) -> Result<Movement, Error> {
        let index = kinematic_index(self, body)?;
        def.check_ranges(self.units_per_meter())?;
        if def.up == Some(Vec2::ZERO) && self.gravity() != Vec2::ZERO {
            return Err(Error::Invalid { what: "a mover's up", why: "is zero" });
        }

        let MoveDef { velocity, mass, .. } = *def;
        let Plan { mut movement, placements, pushes, stalled, up, up_turns } = Plan::new(self, index, def);
        for placement in placements {
            self.place_character(placement)?;
        }
        let character = self.state.edit_character(body);
        (character.up, character.up_turns) = (up, up_turns);
        let (carried, units) = (movement.ground_velocity, self.state.settings.units);
        for push in &pushes {
            let speed = self.push(push, velocity + carried, mass, stalled)?;
            if push.blocked {
                // It keeps the speed at which the body gives way.
                let along = |velocity: Vec2| dot(velocity, push.direction);
                let kept = (speed - along(carried)).min(along(velocity));
                let regained = scaled(push.direction, (kept - along(movement.velocity)).max(Fx::ZERO));
                movement.velocity += units.world(units.local(regained));
            }
        }
        if let Some(ground) = movement.ground.filter(|_| mass > Fx::ZERO) {
            self.weigh_down(ground.shape.body, self.state.settings.confine(ground.point), mass)?;
        }
        Ok(movement)
    }

    fn place_character(&mut self, placement: Placement) -> Result<(), Error> {
        let Placement { body, position, walked, velocity, ground, crossed, .. } = placement;
        let fastest = self.state.settings.units.meters(MAX_SPEED);
        self.set_velocity(body, capped(velocity, fastest))?;
        self.set_position(body, position)?;
        let character = self.state.edit_character(body);
        character.velocity = capped(character.velocity + walked, fastest);
        character.ground = ground;
        character.crossed.extend_from_slice(&crossed);
        character.crossed.sort_unstable();
        character.crossed.dedup();
        Ok(())
    }
}

/// Keeps each part within `fastest`. Scaling keeps the direction, along which the way is known to be clear.
fn capped(velocity: Vec2, fastest: Fx) -> Vec2 {
    let speed = velocity.x.abs().max(velocity.y.abs());
    if speed > fastest { scaled(velocity, fastest / speed - Fx::from_bits(1)) } else { velocity }
}

/// A character's position among the moving bodies.
fn kinematic_index(world: &World, body: BodyId) -> Result<usize, Error> {
    match world.place(body)? {
        Place::Moving(index) if world.state.moving[index].def.kind == BodyKind::Kinematic => Ok(index),
        _ => Err(Error::Invalid { what: "a character", why: "must be a kinematic body" }),
    }
}
