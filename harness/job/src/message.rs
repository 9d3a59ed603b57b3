//! What goes into a job and what comes out. Lengths are the bits of an `Fx`, in scene units.

use serde::{Deserialize, Serialize};

/// One run. Lists of ticks ascend.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    /// The starting state, and the commands of each tick.
    pub source: Source,
    /// A snapshot to start from instead.
    pub from: Option<Vec<u8>>,
    /// The last tick to hash.
    pub until: u64,
    /// Before every step, pass through bytes into a fresh world.
    pub round_trip: bool,
    /// The ticks to return snapshots of.
    pub save_at: Vec<u64>,
    /// Return a frame for each multiple of this.
    pub frames_every: Option<u64>,
    /// And for each of these ticks.
    pub frames_at: Vec<u64>,
    /// The ticks to measure drift from. The run goes on past `until` if they need it to.
    pub restore_at: Vec<u64>,
    /// How many ticks to follow each restore for.
    pub drift_ticks: u32,
    /// Also follow a world that is given only the poses and velocities.
    pub control: bool,
    /// Rollbacks, none of which may change a hash or an event. Only a job that has some reuses islands: the
    /// others simulate every tick that they compare.
    pub detours: Vec<Detour>,
    /// A planted fault: after the step to this tick, flip the lowest bit of the x of the first dynamic body.
    pub flip_bit_at: Option<u64>,
}

/// A file that the platform loads for itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A JSON scene.
    Scene(Vec<u8>),
    /// A replay.
    Replay(Vec<u8>),
}

impl Default for Source {
    fn default() -> Self {
        Self::Scene(Vec::new())
    }
}

/// A misprediction: the world is saved, runs ahead on the commands of other ticks, and is rolled back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Detour {
    /// The tick that is saved and returned to.
    pub at: u64,
    /// How many steps are taken and undone.
    pub ticks: u32,
    /// The first step takes the commands of this tick, and so on. Those that fail are skipped.
    pub commands_from: u64,
}

/// The result of a job.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    /// The tick of the first hash.
    pub first_tick: u64,
    /// The SHA-256 of the state on the first tick and each one through `until`.
    pub hashes: Vec<[u8; 32]>,
    /// How many contacts began or ended on each of those ticks.
    pub contact_changes: Vec<u32>,
    /// A digest of the events of each of those ticks, in their order.
    pub events: Vec<u64>,
    /// How many times a body was copied from a detour, and not simulated.
    pub reused_bodies: u64,
    /// The furthest that a dynamic body turned, as a chord of the unit circle. Not followed beyond 1.
    pub largest_turn: i64,
    /// Whether any body moved at all.
    pub moved: bool,
    /// A snapshot for each of `save_at`.
    pub saves: Vec<Vec<u8>>,
    /// The frames asked for.
    pub frames: Vec<Frame>,
    /// Drift after a restore from a snapshot.
    pub restored: Drift,
    /// Drift of the control.
    pub pose_only: Drift,
}

/// How far restored runs strayed from the straight one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift {
    /// One for each restore point.
    pub strays: Vec<Stray>,
    /// Element `k` is the largest position error `k + 1` ticks after any restore.
    pub curve: Vec<i64>,
}

/// The largest errors of any body on any tick after one restore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stray {
    /// The first tick that was not the same.
    pub first_different_tick: Option<u64>,
    /// A distance.
    pub position: i64,
    /// A chord of the unit circle.
    pub turn: i64,
    /// A speed.
    pub velocity: i64,
}

/// Where the bodies that can move were on one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The tick.
    pub tick: u64,
    /// The bodies.
    pub bodies: Vec<Pose>,
}

/// Where one body was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// Its name, or else its id.
    pub name: String,
    /// Its origin.
    pub position: [i64; 2],
    /// The cosine and sine of its angle.
    pub heading: [i64; 2],
}
