//! Gives the poses to draw, and hides corrections from the eye.

use alloc::vec::Vec;
use core::time::Duration;

use super::jumps::{Jump, Jumps};
use super::motion::turn;
use super::{Identities, Identity, Motion};
use crate::limits::MAX_SPIN;
use crate::net::time::micros;
use crate::{Body, BodyId, Error, Fx, Vec2, World};

/// The default snap distance, in metres.
const SNAP_METERS: i32 = 3;
/// Offsets below this, in units and radians, are dropped.
const NEGLIGIBLE: Fx = Fx::from_ratio(1, 100_000);

#[derive(Clone, Copy, Debug)]
struct Pose {
    body: BodyId,
    position: Vec2,
    angle: Fx,
}

impl From<Body<'_>> for Pose {
    fn from(body: Body<'_>) -> Self {
        Self { body: body.id(), position: body.position(), angle: body.angle() }
    }
}

/// Each list is sorted by body.
fn find(list: &[Pose], body: BodyId) -> Option<&Pose> {
    // Ids count up, so only as many places need a search as there are ids missing.
    let before = body.to_bits().checked_sub(list.first()?.body.to_bits())? as usize;
    let after = list.last()?.body.to_bits().checked_sub(body.to_bits())? as usize;
    let near = &list[(list.len() - 1).saturating_sub(after)..=before.min(list.len() - 1)];
    near.binary_search_by_key(&body, |pose| pose.body).ok().map(|index| &near[index])
}

/// Gives the poses to draw: between the last two ticks, and with each correction fading in.
///
/// A teleport is drawn as a jump, however short, unless the body is teleported on every tick. A new body moves from
/// where it was spawned. A correction stays with its own body when a rollback changes that body's id.
///
/// A [`Predictor`](crate::net::Predictor) has one and calls the `before` and `after` methods itself. With any other
/// kind of rollback, call them around it.
#[derive(Clone, Debug)]
pub struct Smoother {
    half_life: Duration,
    snap_distance: Option<Fx>,
    last_tick: Vec<Pose>,
    /// What was drawn before the correction that is under way.
    uncorrected: Vec<(Identity, Pose)>,
    /// What is drawn, less what is simulated.
    offsets: Vec<Pose>,
    identities: Identities,
    jumps: Jumps,
    /// The jumps of the timeline that the correction under way has abandoned.
    uncorrected_jumps: Jumps,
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
            identities: Identities::new(),
            jumps: Jumps::default(),
            uncorrected_jumps: Jumps::default(),
        }
    }

    /// Sets how soon half of a correction has been shown (50 ms). Zero shows it at once.
    #[must_use]
    pub fn half_life(mut self, half_life: Duration) -> Self {
        self.half_life = half_life;
        self
    }

    /// Sets the longest correction, in the world's units, that is drawn as a slide and not a jump (3 m).
    #[must_use]
    pub fn snap_distance(mut self, distance: impl Into<Fx>) -> Self {
        self.snap_distance = Some(distance.into());
        self
    }

    /// Forgets all but its settings, for a world that does not follow from the last one.
    pub fn reset(&mut self) {
        *self = Self { half_life: self.half_life, snap_distance: self.snap_distance, ..Self::new() };
    }

    /// Call before a tick's logic and step, at least the last one of each frame.
    pub fn before_step(&mut self, world: &World) {
        self.last_tick.clear();
        let pose =
            |(id, body): (BodyId, Body)| Pose { body: id, position: body.position(), angle: body.angle() };
        let mut awake = world.awake_bodies().map(pose).peekable();
        for row in world.state.sleepers.iter() {
            let body = row.rigid_body.def.id;
            self.last_tick.extend(core::iter::from_fn(|| awake.next_if(|pose| pose.body < body)));
            self.last_tick.push(Pose {
                body,
                position: row.motion.position,
                angle: row.motion.angle.radians(),
            });
        }
        self.last_tick.extend(awake);
        self.note_jumps(world);
    }

    /// Call before a rollback.
    pub fn before_correction(&mut self, world: &World) {
        self.identities.update(world);
        self.note_jumps(world);
        self.uncorrected_jumps.clone_from(&self.jumps);
        self.uncorrected.clear();
        for mut pose in world.moving_bodies().map(Pose::from) {
            if let Some(offset) = find(&self.offsets, pose.body) {
                (pose.position, pose.angle) = (pose.position + offset.position, pose.angle + offset.angle);
            }
            self.uncorrected.push((self.identities.of_body(pose.body), pose));
        }
        self.last_tick.clear();
    }

    /// Call after [`before_correction`](Self::before_correction) if the correction loads a server's state, with the
    /// tick of the last such state. What has been spawned since may have other ids there.
    pub fn distrust_ids(&mut self, since_tick: u64) {
        self.identities.distrust(since_tick);
    }

    /// Call when resimulation is back where [`before_correction`](Self::before_correction) was called.
    pub fn after_correction(&mut self, world: &World) {
        self.identities.update(world);
        // The jumps of a last step that is part of the correction must stay unread, for `motion`.
        let mut jumps = self.jumps.clone();
        jumps.update(world);
        let limit = self.limit(world);
        self.offsets.clear();
        for body in world.moving_bodies() {
            let Some(old) = self.uncorrected_pose(body.id()) else { continue };
            // A teleport that only one of the timelines has is a jump, and no error to hide.
            let [now, before] = [jumps.get(body.id()), self.uncorrected_jumps.get(old.body)]
                .map(|jump| jump.filter(|jump| jump.is_teleport && !jump.is_repeated).map(|jump| jump.tick));
            let (position, angle) = (old.position - body.position(), (old.angle - body.angle()).wrap_angle());
            if now == before && position.is_within(Vec2::ZERO, limit) {
                self.offsets.push(Pose { body: body.id(), position, angle });
            }
        }
        self.uncorrected.clear();
        self.fade(Duration::ZERO);
    }

    /// Where the body that has this id now was drawn before the correction.
    fn uncorrected_pose(&self, body: BodyId) -> Option<Pose> {
        let identity = self.identities.of_body(body);
        let same_id = self.uncorrected.binary_search_by_key(&body, |(_, pose)| pose.body).ok();
        let mut candidates =
            same_id.map(|index| &self.uncorrected[index]).into_iter().chain(self.uncorrected.iter().rev());
        candidates.find(|(other, _)| *other == identity).map(|(_, pose)| *pose)
    }

    fn note_jumps(&mut self, world: &World) {
        self.jumps.update(world);
        // No rollback is longer than this.
        self.jumps.forget_before(world.tick().saturating_sub(5 * u64::from(world.tick_rate())));
    }

    /// Lets the corrections fade by a frame's time.
    pub fn fade(&mut self, elapsed: Duration) {
        let kept = match micros(self.half_life) {
            0 => Fx::ZERO,
            half_life => halved(Fx::from_ratio(micros(elapsed), half_life)),
        };
        self.offsets.retain_mut(|offset| {
            (offset.position, offset.angle) = (offset.position * kept, offset.angle * kept);
            offset.position.x.abs().max(offset.position.y.abs()).max(offset.angle.abs()) > NEGLIGIBLE
        });
    }

    /// Where to draw a body, `fraction` of the way from the tick before to this one. A
    /// [`FixedStep`](crate::net::FixedStep) gives the fraction.
    ///
    /// # Errors
    /// If the world has no such body.
    pub fn motion(&self, world: &World, body: BodyId, fraction: Fx) -> Result<Motion, Error> {
        let (position, angle) = self.pose(world, body, fraction)?;
        Ok(Motion { position, angle, ..world.body(body)?.into() })
    }

    /// The position and the angle of [`motion`](Self::motion). It is several times quicker.
    ///
    /// # Errors
    /// If the world has no such body.
    pub fn pose(&self, world: &World, body: BodyId, fraction: Fx) -> Result<(Vec2, Fx), Error> {
        let view = world.body(body)?;
        let (mut position, mut angle) = (view.position(), view.angle());
        let tick_rate = world.tick_rate().cast_signed();
        // These read the body's shapes, which is slow and seldom needed.
        let travel = || Motion::from(view).velocity / tick_rate;
        let spin = || view.angular_velocity() / tick_rate;
        let last = find(&self.last_tick, body);
        let may_have_jumped = self.jumps.has_news(world);
        let jump = may_have_jumped.then(|| self.last_jump(world, body, last, position, travel())).flatten();
        let start = match (jump, last) {
            // It was put there after the step, so it is drawn arriving.
            (Some(jump), _) if jump.tick == world.tick() => Some((position - travel(), angle - spin())),
            (Some(jump), _) => Some((jump.position, angle - spin())),
            (None, last) => last.map(|last| (last.position, last.angle)),
        };
        if let Some((from, from_angle)) = start {
            // Below 3 radians a tick, the way round is the shortest.
            let expected = if MAX_SPIN <= 3 * tick_rate { Fx::ZERO } else { spin() };
            position = from.lerp(position, fraction);
            angle = from_angle + turn(from_angle, angle, expected) * fraction;
        }
        if let Some(offset) = find(&self.offsets, body) {
            (position, angle) = (position + offset.position, angle + offset.angle);
        }
        Ok((position, angle.wrap_angle()))
    }

    /// The jump that a body made in the last tick, unless it is to glide from its `last` pose all the same.
    fn last_jump(
        &self,
        world: &World,
        body: BodyId,
        last: Option<&Pose>,
        now: Vec2,
        travel: Vec2,
    ) -> Option<Jump> {
        // Both of these also spare most bodies the search of the log.
        if let Some(last) = last {
            let flew = (last.position + travel).is_within(now, world.units_per_meter() / 100);
            let jumped_before =
                self.jumps.get(body).is_some_and(|jump| jump.is_teleport && jump.tick + 2 >= world.tick());
            if flew || (jumped_before && last.position.is_within(now, self.limit(world))) {
                return None;
            }
        }
        self.jumps.since_update(world, body)
    }

    fn limit(&self, world: &World) -> Fx {
        self.snap_distance.unwrap_or_else(|| world.units_per_meter() * SNAP_METERS)
    }
}

/// 2 to the power of minus `count`, which is not negative, to within 1%.
fn halved(count: Fx) -> Fx {
    let part = count - count.floor();
    let parabola = Fx::ONE - part * (Fx::from_ratio(2, 3) - part / 6);
    Fx::from_bits(parabola.to_bits() >> count.floor_to_int().min(63))
}
