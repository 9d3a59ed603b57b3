//! The public face: a world, its checked edits and its views.

mod apply;
mod arrivals;
mod bodies;
mod body_view;
mod changes;
mod contacts;
mod debug;
mod explode;
mod joint_view;
mod joints;
mod motion;
mod mover;
mod persist;
mod query;
mod random;
mod recording;
mod rewind;
mod settings;
mod shapes;
mod snapshot;
#[cfg(test)]
mod tests;
mod waking;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use arrivals::Arrival;
pub use body_view::Body;
pub use changes::MotionTracker;
pub use contacts::ContactPoint;
pub use debug::{DebugLine, DebugOptions, Figure, LineKind};
pub use joint_view::Joint;
pub use mover::{Movement, Mover, Surface};
pub use query::{CastHit, NearHit, QueryFilter};
pub(crate) use recording::RecordedTick;
pub use recording::{RecordingOptions, Replay};
pub use rewind::{Placement, Rewound};
pub use snapshot::Snapshot;

use crate::def::{BodyId, KEYED, WorldDef};
use crate::error::{Error, check_count};
use crate::math::{Fx, Vec2};
use crate::solver::Lanes;
use crate::state::{Place, Settings, State};
use crate::step::{self, Event, Scratch};

/// A physics world. Its next state depends only on its present state and the edits made before the step.
///
/// ```
/// use isostep::{BodyDef, ShapeDef, World, WorldDef};
///
/// let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
/// world.spawn(&BodyDef::fixed().shape(ShapeDef::rectangle(40, 2)))?;
/// let ball = world.spawn(&BodyDef::dynamic().position((0, 9)).shape(ShapeDef::circle(1)))?;
/// for _ in 0..180 {
///     world.step();
/// }
/// assert_eq!(world.body(ball)?.position().y.round(), 2);
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) state: State,
    pub(crate) scratch: Scratch,
    events: Vec<Event>,
    pub(crate) arrivals: arrivals::ArrivalLog,
    journal: recording::Journal,
    spare_keys: query::SpareKeys,
}

impl World {
    /// An empty world at tick 0.
    pub fn new(def: &WorldDef) -> Result<Self, Error> {
        let settings = Settings::new(def.settings())?;
        Ok(Self::from_state(State::new(settings, def.seed)))
    }

    pub(crate) fn from_state(state: State) -> Self {
        Self {
            state,
            scratch: Scratch::default(),
            events: Vec::new(),
            arrivals: arrivals::ArrivalLog::default(),
            journal: recording::Journal::default(),
            spare_keys: query::SpareKeys::default(),
        }
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        if self.record_step() {
            return;
        }
        step::step(&mut self.state, &mut self.scratch, &mut self.events);
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The events of the last step. A restore clears them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Steps per second.
    pub fn tick_rate(&self) -> u32 {
        self.state.settings.tick_rate
    }

    /// How many of the world's units make a metre.
    pub fn units_per_meter(&self) -> Fx {
        self.state.settings.units.per_meter()
    }

    /// Units per second squared.
    pub fn gravity(&self) -> Vec2 {
        self.state.settings.gravity
    }

    /// The instructions that the solver runs on.
    pub fn lanes(&self) -> Lanes {
        self.scratch.solver.contacts.lanes
    }

    /// Chooses the instructions that the solver runs on. It is no part of the state, and changes no result.
    pub fn set_lanes(&mut self, lanes: Lanes) {
        self.scratch.solver.contacts.lanes = lanes;
    }

    /// Steps on at most this many threads. It is no part of the state, and changes no result. By default a large
    /// world uses the threads of the current rayon pool, up to eight.
    #[cfg(feature = "parallel")]
    pub fn set_max_threads(&mut self, count: usize) {
        self.scratch.set_threads(crate::threads::Threads::AtMost(count));
    }

    /// Divides every step among this many threads however small the world is, to check that it changes no result.
    #[doc(hidden)]
    #[cfg(feature = "parallel")]
    pub fn force_threads(&mut self, count: usize) {
        self.scratch.set_threads(crate::threads::Threads::Forced(count));
    }

    /// Tests every pair of shapes on every step, to check that the broad phase changes no result.
    #[doc(hidden)]
    pub fn set_exhaustive_broad_phase(&mut self, exhaustive: bool) {
        self.scratch.broad.edit().exhaustive = exhaustive;
    }

    /// The id that the next body or joint without a key will get, as [bits](BodyId::to_bits).
    pub fn next_id(&self) -> u32 {
        self.state.next_id
    }

    pub(crate) fn place(&self, id: BodyId) -> Result<Place, Error> {
        self.state.find(id).ok_or(Error::UnknownBody(id))
    }

    /// The id for a new body or joint. The counter moves only once the record has been accepted.
    fn new_id(&self, key: Option<u32>) -> Result<u32, Error> {
        match key {
            Some(KEYED..) => Err(Error::Invalid { what: "a key", why: "must be below 2^31" }),
            Some(key) => Ok(key | KEYED),
            None => check_count("ids", self.state.next_id as usize, KEYED as usize - 1)
                .map(|()| self.state.next_id),
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = f.debug_struct("World");
        summary.field("tick", &self.tick()).field("bodies", &self.body_count()).finish_non_exhaustive()
    }
}
