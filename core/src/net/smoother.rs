//! Hides corrections from the eye. Nothing here is part of the world's state.

use alloc::vec::Vec;
use core::time::Duration;

use super::Motion;
use super::motion::{scaled, times};
use super::raw::Cue;
use super::time::micros;
use crate::{BodyId, Error, Fx, Vec2, World};

/// The default snap distance, in metres.
const SNAP_METERS: i32 = 3;
/// Offsets below this, in units and radians, are dropped.
const NEGLIGIBLE: Fx = Fx::from_ratio(1, 100_000);

#[derive(Clone, Copy, Debug)]
struct Placement {
    body: BodyId,
    position: Vec2,
    angle: Fx,
}

/// Each list is sorted by body.
fn find(list: &[Placement], body: BodyId) -> Option<&Placement> {
    list.binary_search_by_key(&body, |placement| placement.body).ok().map(|index| &list[index])
}

fn note_poses(list: &mut Vec<Placement>, world: &World) {
    list.clear();
    list.extend(world.moving_bodies().map(|body| Placement {
        body: body.id(),
        position: body.position(),
        angle: body.angle(),
    }));
}

/// Gives the poses to draw: between the last two ticks, and with each correction fading in.
///
/// A [`Predictor`](super::Predictor) has one and calls the `before` and `after` methods itself. With any other
/// kind of rollback, call them around it.
#[derive(Clone, Debug)]
pub struct Smoother {
    half_life: Duration,
    snap_distance: Option<Fx>,
    last_tick: Vec<Placement>,
    uncorrected: Vec<Placement>,
    /// What is drawn, less what is simulated.
    offsets: Vec<Placement>,
}

impl Default for Smoother {
    fn default() -> Self {
        Self::new()
    }
}

impl Smoother {
    /// A smoother with nothing to hide yet.
    pub fn new() -> Self {
        Self {
            half_life: Duration::from_millis(50),
            snap_distance: None,
            last_tick: Vec::new(),
            uncorrected: Vec::new(),
            offsets: Vec::new(),
        }
    }

    /// Sets how soon half of a correction has been shown (50 ms). Zero shows it at once.
    #[must_use]
    pub fn half_life(mut self, half_life: Duration) -> Self {
        self.half_life = half_life;
        self
    }

    /// Sets the longest move, in the world's units, that is drawn as a slide and not a jump (3 m).
    #[must_use]
    pub fn snap_distance(mut self, distance: impl Into<Fx>) -> Self {
        self.snap_distance = Some(distance.into());
        self
    }

    /// Call before a step, at least the last one of each frame.
    pub fn before_step(&mut self, world: &World) {
        note_poses(&mut self.last_tick, world);
    }

    /// Call before a rollback.
    pub fn before_correction(&mut self, world: &World) {
        note_poses(&mut self.uncorrected, world);
        self.last_tick.clear();
    }

    /// Call when resimulation is back where [`before_correction`](Self::before_correction) was called.
    pub fn after_correction(&mut self, world: &World) {
        let (limit, offsets) = (self.limit(world), &self.offsets);
        self.uncorrected.retain_mut(|old| {
            let Ok(body) = world.body(old.body) else { return false };
            if let Some(offset) = find(offsets, old.body) {
                (old.position, old.angle) = (old.position + offset.position, old.angle + offset.angle);
            }
            (old.position, old.angle) =
                (old.position - body.position(), (old.angle - body.angle()).wrap_angle());
            old.position.length() <= limit
        });
        core::mem::swap(&mut self.offsets, &mut self.uncorrected);
        self.uncorrected.clear();
        self.fade(Duration::ZERO);
    }

    /// Follows a [`Host`](super::Host) or a [`Guest`](super::Guest).
    #[doc(hidden)]
    pub fn follow(&mut self, cue: Cue, world: &World) {
        match cue {
            Cue::BeforeLastStep => self.before_step(world),
            Cue::BeforeCorrection => self.before_correction(world),
            Cue::AfterCorrection => self.after_correction(world),
            Cue::Elapsed(elapsed) => self.fade(elapsed),
            Cue::Joined => {
                self.last_tick.clear();
                self.offsets.clear();
            }
        }
    }

    /// Lets the corrections fade by a frame's time.
    pub fn fade(&mut self, elapsed: Duration) {
        let kept = match micros(self.half_life) {
            0 => Fx::ZERO,
            half_life => halved(Fx::from_ratio(micros(elapsed), half_life)),
        };
        self.offsets.retain_mut(|offset| {
            (offset.position, offset.angle) = (scaled(offset.position, kept), times(offset.angle, kept));
            offset.position.x.abs().max(offset.position.y.abs()).max(offset.angle.abs()) > NEGLIGIBLE
        });
    }

    /// Where to draw a body, `fraction` of the way from the tick before to this one. A
    /// [`FixedStep`](super::FixedStep) gives the fraction.
    ///
    /// # Errors
    /// If the world has no such body.
    pub fn motion(&self, world: &World, body: BodyId, fraction: Fx) -> Result<Motion, Error> {
        let mut motion = Motion::from(world.body(body)?);
        if let Some(last) = find(&self.last_tick, body)
            && last.position.distance(motion.position) <= self.limit(world)
        {
            motion.position = last.position.lerp(motion.position, fraction);
            motion.angle = last.angle + times((motion.angle - last.angle).wrap_angle(), fraction);
        }
        if let Some(offset) = find(&self.offsets, body) {
            motion.position += offset.position;
            motion.angle += offset.angle;
        }
        motion.angle = motion.angle.wrap_angle();
        Ok(motion)
    }

    fn limit(&self, world: &World) -> Fx {
        self.snap_distance.unwrap_or_else(|| world.units_per_meter() * SNAP_METERS)
    }
}

/// 2 to the power of minus `count`, which is not negative, to within 1%.
fn halved(count: Fx) -> Fx {
    let part = count - count.floor();
    let parabola = Fx::ONE - times(part, Fx::from_ratio(2, 3) - part / 6);
    Fx::from_bits(parabola.to_bits() >> count.floor_to_int().min(63))
}
