//! Where the moving bodies have lately been, for lag compensation.

use alloc::vec::Vec;

use super::State;
use crate::def::BodyId;
use crate::math::Vec2;
use crate::math::turn::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PastPose {
    pub position: Vec2,
    pub angle: Turn,
}

/// The poses in which the latest steps left a body. It may have been removed since the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trail {
    pub body: BodyId,
    /// The oldest comes first. There is at least one.
    pub poses: Vec<PastPose>,
}

impl State {
    /// Ends a step. A body that falls asleep loses its trail, since it has been all but still for half a second.
    pub fn extend_trails(&mut self) {
        let ticks = self.settings.rewind_ticks.unwrap_or(0) as usize;
        if ticks == 0 && self.trails.is_empty() {
            return;
        }
        let trails = self.trails.edit();
        let mut former = core::mem::take(trails).into_iter().peekable();
        for (&body, motion) in self.moving.ids().iter().zip(&self.motions).filter(|_| ticks > 0) {
            while former.next_if(|trail| trail.body < body).is_some() {}
            let mut poses =
                former.next_if(|trail| trail.body == body).map_or(Vec::new(), |trail| trail.poses);
            poses.drain(..poses.len().saturating_sub(ticks));
            poses.push(PastPose { position: motion.position, angle: motion.angle });
            trails.push(Trail { body, poses });
        }
    }
}
