//! One tick of a guest's view, and where its bodies are on the way to the next.

use alloc::vec::Vec;

use super::coarse::find;
use crate::math::turn::Turn;
use crate::net::Motion;
use crate::state::{self, State, Velocity};
use crate::{BodyId, Event, Fx, Placement, Snapshot, Vec2};

/// The parts of a tick in a [`Moment`].
pub const SUBTICKS: u64 = 256;
/// A time in the match: ticks times [`SUBTICKS`].
pub type Moment = u64;

/// A body coasts on for this part of a second past the last frame that has it, and then stands.
const COASTING_PARTS: u64 = 4;

/// What a guest has of the match at one tick.
#[derive(Debug)]
pub struct ViewFrame {
    /// Its world.
    pub snapshot: Snapshot,
    /// The bytes of its game.
    pub game: Vec<u8>,
    /// Those since the last frame.
    pub events: Vec<Event>,
    /// Sorted.
    pub(in crate::net) predicted: Vec<BodyId>,
    /// Of every moving body, sorted.
    pub(super) motions: Vec<(BodyId, Motion)>,
}

impl ViewFrame {
    pub(in crate::net) fn moment(&self) -> Moment {
        self.snapshot.tick() * SUBTICKS
    }

    /// The last moment to which its bodies coast.
    pub(in crate::net) fn last_moment(&self) -> Moment {
        self.moment() + self.second() / COASTING_PARTS
    }

    /// A moving body's motion at a moment from this frame's up to the next one's.
    pub(in crate::net) fn motion(&self, body: BodyId, moment: Moment, next: Option<&Self>) -> Option<Motion> {
        let from = find(&self.motions, body)?;
        let seconds = |until: Moment| {
            Fx::from_ratio((until - self.moment()).cast_signed(), self.second().cast_signed())
        };
        if let Some(next) = next
            && let Some(to) = find(&next.motions, body)
        {
            let span = seconds(next.moment());
            // No speed that it had explains the move, so it was teleported.
            let reach = from.velocity.length().max(to.velocity.length()) * span
                + self.snapshot.state.settings.units.per_meter();
            if from.position.is_within(to.position, reach) {
                return Some(from.blend(to, seconds(moment) / span, span));
            }
        }
        Some(from.extrapolate(seconds(moment.min(self.last_moment()))))
    }

    /// Puts the interpolated bodies where they are drawn. While a guest predicts they must stand `still`.
    pub(in crate::net) fn placement(&self, moment: Moment, next: Option<&Self>, still: bool) -> Placement {
        let state = &self.snapshot.state;
        let place = |&(body, _): &(BodyId, Motion)| {
            let motion =
                self.motion(body, moment, next).filter(|_| self.predicted.binary_search(&body).is_err())?;
            let motion = if still { motion.moving(Vec2::ZERO, 0) } else { motion };
            Some((body, stored_motion(state, state.moving.find(body)?, motion)))
        };
        Placement(self.motions.iter().filter_map(place).collect())
    }

    fn second(&self) -> Moment {
        u64::from(self.snapshot.state.settings.tick_rate) * SUBTICKS
    }
}

/// The motion as a state holds it, for the kinematic body at `index`. Its speeds are within the world's limits.
pub(super) fn stored_motion(state: &State, index: usize, motion: Motion) -> state::Motion {
    let (rigid_body, settings) = (&state.moving[index], &state.settings);
    let (linear, rim) =
        (settings.units.local(motion.velocity), rigid_body.rim_speed(motion.angular_velocity));
    state::Motion {
        position: settings.confine(motion.position),
        angle: Turn::from_radians(motion.angle),
        velocity: Velocity::capped(
            linear,
            rim,
            settings.max_speed(),
            rigid_body.max_rim_speed(settings.max_speed()),
        ),
        ..state.motions[index]
    }
}
