//! What a character does to dynamic bodies.

use super::World;
use crate::def::BodyId;
use crate::error::Error;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};
use crate::world::Body;

/// Per second. A character pushes with a force of its mass, times this, times the speed at which it closes
/// on a body. So its strength is the same at every tick rate.
const PUSH_RATE: i64 = 10;
/// In m/s². A character's weight accelerates a body by at most this. More would press a light body into
/// its support.
const MAX_LOAD: i32 = 100;
/// In m/s. Its weight speeds a body up to at most this, since one that falls freely bears none.
const MAX_SINKING: i32 = 2;

/// A dynamic body that a character has run into.
pub(super) struct Push {
    pub body: BodyId,
    pub point: Vec2,
    /// Of length one, away from the character.
    pub direction: Vec2,
    /// The character was held up by it, and so keeps only the speed that the body gets.
    pub blocked: bool,
}

/// Out of line, like [`scaled`], since a 128-bit product is long in wasm.
pub(super) fn dot(a: Vec2, b: Vec2) -> Fx {
    a.dot(b)
}

pub(super) fn scaled(vector: Vec2, factor: Fx) -> Vec2 {
    vector * factor
}

/// The inverse of the mass that a body has for a push at a point.
fn inverse_mass_at(body: Body, point: Vec2, direction: Vec2) -> Scaled {
    let arm = Scaled::from_fx((point - body.center_of_mass()).cross(direction));
    let (def, part) =
        (&body.rigid_body.def, |locked: bool, part: Fx| if locked { Fx::ZERO } else { part * part });
    let free = Scaled::from_fx(part(def.lock_x, direction.x) + part(def.lock_y, direction.y));
    free * body.rigid_body.data.inverse_mass + arm * arm * body.rigid_body.inverse_inertia()
}

impl World {
    /// Pushes a body toward the character's `velocity`, and returns the speed that it will have along the
    /// push. A `mass` of zero pushes without limit. A character that is `stalled` leans on the body with a
    /// force: an impulse would strike it against its backing, and raise a hit event, on every tick.
    pub(super) fn push(&mut self, push: &Push, velocity: Vec2, mass: Fx, stalled: bool) -> Result<Fx, Error> {
        let (body, rate) = (self.body(push.body)?, Scaled::from(i64::from(self.tick_rate())));
        let speed = dot(body.velocity_at(push.point), push.direction);
        let closing = dot(velocity, push.direction) - speed;
        let its_inverse = inverse_mass_at(body, push.point, push.direction);
        if closing <= Fx::ZERO || its_inverse.is_zero() {
            return Ok(speed);
        }
        let own_inverse = if mass == Fx::ZERO {
            Scaled::ZERO
        } else {
            rate / (Scaled::from_fx(mass) * Scaled::from(PUSH_RATE))
        };
        let impulse = Scaled::from_fx(closing) / (own_inverse + its_inverse);
        if stalled {
            self.apply_force_at(push.body, scaled(push.direction, (impulse * rate).to_fx()), push.point)?;
        } else {
            self.apply_impulse_at(push.body, scaled(push.direction, impulse.to_fx()), push.point)?;
        }
        Ok(speed + (impulse * its_inverse).to_fx())
    }

    /// Loads the ground with a character's weight throughout the next step.
    pub(super) fn weigh_down(&mut self, ground: BodyId, point: Vec2, mass: Fx) -> Result<(), Error> {
        let (body, down, units) = (self.body(ground)?, self.gravity().normalize(), self.state.settings.units);
        let inverse_mass = inverse_mass_at(body, point, down);
        if inverse_mass.is_zero() {
            return Ok(());
        }
        let spare = units.meters(MAX_SINKING) - dot(body.velocity_at(point), down);
        let acceleration = (spare * self.tick_rate() as i32).clamp(Fx::ZERO, units.meters(MAX_LOAD));
        let force =
            (dot(self.gravity(), down) * mass).min((Scaled::from_fx(acceleration) / inverse_mass).to_fx());
        self.apply_force_at(ground, scaled(down, force), point)
    }
}
