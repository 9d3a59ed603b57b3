//! Saving and restoring in memory.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use super::World;
use crate::command::Command;
use crate::state::State;
use crate::step::{Event, IslandReuse};

/// A world's whole state at one moment. It shares shapes, and static and sleeping bodies, with the world that it came
/// from, so it costs only what moves.
///
/// ```
/// # use isostep::{BodyDef, ShapeDef, World, WorldDef};
/// # let mut world = World::new(&WorldDef::new().gravity((0, -10)))?;
/// # world.spawn(&BodyDef::dynamic().shape(ShapeDef::circle(1)))?;
/// let saved = world.snapshot();
/// world.step();
/// let first = world.snapshot();
/// world.restore(&saved);
/// world.step();
/// assert_eq!(world.snapshot(), first);
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Debug)]
pub struct Snapshot {
    pub(crate) state: State,
    /// The edits since the last step, if the world was recording. They are not compared, hashed or written.
    edits: Vec<Command>,
}

impl Snapshot {
    pub(crate) fn from_state(mut state: State) -> Self {
        state.tidy();
        Self { state, edits: Vec::new() }
    }

    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Eq for Snapshot {}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), edits: self.edits.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.edits.clone_from(&source.edits);
    }
}

impl World {
    /// Saves the world.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { edits: self.journal.edits().to_vec(), ..Snapshot::from_state(self.state.clone()) }
    }

    /// Saves the world over an old snapshot, reusing its memory.
    pub fn save_into(&self, snapshot: &mut Snapshot) {
        snapshot.state.clone_from(&self.state);
        snapshot.state.tidy();
        self.journal.edits().clone_into(&mut snapshot.edits);
        // With as much room as the world has, a ring of saves grows only when the world's own list does.
        let contacts = &mut snapshot.state.contacts;
        contacts.reserve_exact(self.state.contacts.capacity().saturating_sub(contacts.len()));
    }

    /// Makes this world the one that was saved, which may have been any other.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let own = &self.state;
        let (level, moving, joints) = (own.level.clone(), own.moving.clone(), own.joints.clone());
        let same_units = own.settings.units == snapshot.state.settings.units;
        self.scratch.reuse.schedule.restored(own.tick, snapshot.state.tick);
        self.state.clone_from(&snapshot.state);
        self.log_arrival(super::Arrival::Restored { next_id: self.state.next_id });
        self.events.clear();
        self.scratch.broad.invalidate();
        if same_units {
            // A snapshot read from bytes shares nothing. Keeping our equal records keeps their caches.
            keep_if_equal(&mut self.state.level, level);
            keep_if_equal(&mut self.state.moving, moving);
            keep_if_equal(&mut self.state.joints, joints);
        }
        self.record_restore(&snapshot.edits);
    }

    /// Chooses when islands are copied after a restore, for tests and benchmarks. It changes no result.
    #[doc(hidden)]
    pub fn set_island_reuse(&mut self, mode: IslandReuse) {
        self.scratch.reuse.schedule = Default::default();
        self.scratch.reuse.schedule.mode = mode;
    }

    /// How many times a step has copied a body's result from an abandoned timeline.
    #[doc(hidden)]
    pub fn reused_bodies(&self) -> u64 {
        self.scratch.reuse.copied_bodies
    }

    /// Replaces the last step's events. A restore forgets them, so rules that read them before the next step must
    /// save them beside the snapshot, and put them back with this.
    pub fn set_events(&mut self, events: &[Event]) {
        self.events.clear();
        self.events.extend_from_slice(events);
    }

    /// A new world that goes on from a snapshot.
    pub fn from_snapshot(snapshot: &Snapshot) -> Self {
        Self::from_state(snapshot.state.clone())
    }

    /// Forgets all but the bodies, joints, poses and velocities, as an engine without snapshots does when
    /// it is rebuilt. The harness uses it as the control that shows drift.
    #[doc(hidden)]
    pub fn forget_solver_memory(&mut self) {
        self.scratch.broad.invalidate();
        let state = &mut self.state;
        state.wake_all();
        state.contacts.clear();
        state.overlaps.clear();
        state.joint_states.iter_mut().for_each(|joint_state| joint_state.impulses = Default::default());
    }
}

fn keep_if_equal<T: Eq>(restored: &mut T, own: T) {
    if *restored == own {
        *restored = own;
    }
}
