//! Queries of the recent past, for lag compensation.

use alloc::vec::Vec;
use core::mem;
use core::ops::Deref;

use super::World;
use crate::def::BodyId;
use crate::math::Fx;
use crate::math::turn::Turn;
use crate::state::{Motion, PastPose, Trail};

/// A body that moved further than this in one tick was teleported, and was never in between. In metres.
const JUMP_METERS: i32 = 3;

/// Other poses and velocities for some moving bodies. They are exchanged with the world's, which wakes and records nothing.
#[doc(hidden)]
#[derive(Debug)]
pub struct Placement(pub(crate) Vec<(BodyId, Motion)>);

impl Placement {
    /// A second exchange undoes the first.
    pub fn exchange(&mut self, world: &mut World) {
        for (body, other) in &mut self.0 {
            let Some(index) = world.state.moving.find(*body) else { continue };
            world.scratch.broad.invalidate_body(index);
            let own = &mut world.state.motions[index];
            mem::swap(&mut own.position, &mut other.position);
            mem::swap(&mut own.angle, &mut other.angle);
            mem::swap(&mut own.velocity, &mut other.velocity);
        }
    }
}

/// A world with its moving bodies where they were. It can only be read, and dropping it brings the present back.
#[derive(Debug)]
pub struct Rewound<'a> {
    world: &'a mut World,
    present: Placement,
}

impl Deref for Rewound<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl Drop for Rewound<'_> {
    fn drop(&mut self) {
        self.present.exchange(self.world);
    }
}

impl World {
    /// The world with its moving bodies where they were so many ticks ago, which need not be a whole number.
    ///
    /// It goes back no further than [`rewind_ticks`](field@crate::WorldDef::rewind_ticks), nor than a body's first
    /// step. Only poses go back: a body that has been removed stays removed.
    ///
    /// ```
    /// # use isostep::{BodyDef, QueryFilter, ShapeDef, World, WorldDef};
    /// let mut world = World::new(&WorldDef::new().rewind_ticks(30))?;
    /// let runner = BodyDef::dynamic().position((10, -10)).velocity((0, 20)).shape(ShapeDef::circle(1));
    /// world.spawn(&runner)?;
    /// (0..40).for_each(|_| world.step());
    /// assert!(world.cast_ray((0, 0), (20, 0), QueryFilter::new())?.is_none());
    /// assert!(world.rewind(10).cast_ray((0, 0), (20, 0), QueryFilter::new())?.is_some());
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn rewind(&mut self, ticks: impl Into<Fx>) -> Rewound<'_> {
        let mut placement = self.past_placement(ticks.into());
        placement.exchange(self);
        Rewound { world: self, present: placement }
    }

    /// What [`rewind`](Self::rewind) exchanges, for a caller that cannot hold a borrow.
    #[doc(hidden)]
    pub fn past_placement(&self, ticks: Fx) -> Placement {
        let (state, jump) = (&self.state, self.state.settings.units.meters(JUMP_METERS));
        let place = |trail: &Trail| {
            let PastPose { position, angle } = pose_before(&trail.poses, ticks, jump);
            Some((trail.body, Motion { position, angle, ..state.motions[state.moving.find(trail.body)?] }))
        };
        Placement(state.trails.iter().filter(|_| ticks > Fx::ZERO).filter_map(place).collect())
    }
}

fn pose_before(poses: &[PastPose], ticks: Fx, jump: Fx) -> PastPose {
    let at = |ticks: i32| poses[(poses.len() - 1).saturating_sub(ticks as usize)];
    let (earlier, later) = (at(ticks.ceil_to_int()), at(ticks.floor_to_int()));
    if !earlier.position.is_within(later.position, jump) {
        return earlier;
    }
    let turn = (i64::from((earlier.angle - later.angle).0) * ticks.fract().to_bits()) >> 32;
    PastPose {
        position: later.position.lerp(earlier.position, ticks.fract()),
        angle: later.angle + Turn(turn as i32),
    }
}
