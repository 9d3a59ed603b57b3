//! What the harness asks of any engine, and what it gets back.
//!
//! The JSON forms let an engine written in JavaScript take a [`Plan`] and return a [`Trace`] as they are.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

/// Stands for an infinite error, which JSON cannot carry.
const BOUNDLESS: f64 = 1e300;

/// One run of a scene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Start here, not from the scene as loaded. The remaining inputs still come from the scene.
    pub from: Option<Saved>,
    /// The last tick to hash.
    pub until: u32,
    /// Before every step, save to bytes and go on in a fresh world made from them.
    pub round_trip: bool,
    /// With `round_trip`: a Rust match may keep its isostep world, and save only the game's own state.
    pub keep_world: bool,
    /// The ticks, ascending, to return in [`Trace::saves`].
    pub save_at: Vec<u32>,
    /// The tick to return in [`Trace::state`].
    pub inspect_at: Option<u32>,
    /// Return a [`Frame`] for each multiple of this.
    pub frames_every: Option<u32>,
    /// And for each of these ticks.
    pub frames_at: Vec<u32>,
    /// No frame is needed before this tick.
    pub frames_from: u32,
    /// The ticks, ascending, to measure drift from. The run goes on past `until` if they need it to.
    pub restore_at: Vec<u32>,
    /// How many ticks to follow each restore for.
    pub drift_ticks: u32,
    /// Also measure the control, which restores only poses and velocities.
    pub control: bool,
    /// A planted fault: just after the step that produces this tick, flip the lowest bit of the
    /// position of one moving body.
    pub flip_bit_at: Option<u32>,
    /// Give false results for the functions in `replaced`, which are named as in [`Trace::calls`].
    pub extreme: Option<Extreme>,
    pub replaced: BTreeSet<String>,
    /// Return [`Trace::digests`].
    pub digests: bool,
}

/// Results that an ordinary run would rarely see. Under each, the locale is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extreme {
    /// The smallest random number, clocks that stand at 0, and approximations that are far too small.
    Low,
    /// The largest random number, clocks that leap ahead from far in the future, and approximations far too large.
    High,
    /// Now one and now the other, and values between. Approximations are slightly off.
    Mixed,
}

impl Plan {
    /// The tick of the first hash.
    pub fn first_tick(&self) -> u32 {
        self.from.as_ref().map_or(0, |saved| saved.tick)
    }
}

/// A world saved by its engine, portable between platforms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    pub tick: u32,
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
}

/// The result of a [`Plan`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Trace {
    /// A hash of the whole state for the first tick and each one through `until`.
    pub hashes: Vec<String>,
    /// For the same ticks, a slower hash that is the same in every release. Empty if `hashes` are so already.
    pub digests: Vec<String>,
    /// Whether the game can be played by a host and guests.
    pub is_match: bool,
    /// Whether those guests are sent only their views.
    pub has_view: bool,
    /// How many contacts began or ended on each of those ticks. Empty if the engine cannot tell.
    pub contact_changes: Vec<u32>,
    /// The furthest that any body turned from its first angle, in radians.
    pub largest_turn: f64,
    /// Why agreeing with this run would prove nothing, such as that its state never changed.
    pub flaw: Option<String>,
    /// Why the engine has no saves at all. Then nothing that needs one is in the trace.
    pub cannot_save: Option<String>,
    /// The calls of functions that differ between machines, each as `step() calls Math.random`.
    pub calls: Vec<String>,
    /// Whether a compiled game's calls were watched, so that `calls` is complete.
    pub is_watched: bool,
    /// The version of isostep's rules, in a game whose state holds a snapshot.
    pub rules_version: Option<u32>,
    pub saves: Vec<Saved>,
    /// The state at `inspect_at`, in the form that [`Engine::diff`](super::Engine::diff) reads.
    #[serde(with = "hex")]
    pub state: Vec<u8>,
    pub frames: Vec<Frame>,
    /// One for each of `restore_at`.
    pub restored: Vec<Stray>,
    /// One for each of `restore_at`, if `control` was set.
    pub pose_only: Vec<Stray>,
    /// Element `k` is the largest position error `k + 1` ticks after any restore.
    pub restored_curve: Vec<f64>,
    pub pose_only_curve: Vec<f64>,
}

/// How far a restored run strayed from the straight one: the largest errors of any body on any tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stray {
    /// Whether every later hash was equal.
    pub identical: bool,
    pub first_different_tick: Option<u32>,
    /// In scene units.
    pub position: f64,
    /// In radians.
    pub angle: f64,
    /// In scene units per second.
    pub velocity: f64,
}

impl Stray {
    /// About how many frames are compared after a restore, where not every tick is.
    pub const SAMPLES: u32 = 15;

    /// A restore of which only the hashes are known so far.
    pub fn at(first_different_tick: Option<u32>) -> Self {
        Self { identical: first_different_tick.is_none(), first_different_tick, ..Self::default() }
    }

    /// Takes in the errors of the frames after the restore at `point`, and raises `curve` to them. Each
    /// frame stands for the ticks until the next.
    pub fn compare_frames(&mut self, point: u32, expected: &[Frame], actual: &[Frame], curve: &mut [f64]) {
        let mut own = vec![0.0; curve.len()];
        for frame in actual.iter().filter(|frame| frame.tick > point) {
            let Some(straight) = expected.iter().find(|other| other.tick == frame.tick) else { continue };
            let poses: HashMap<_, _> = straight.bodies.iter().map(|pose| (&pose.id, pose)).collect();
            let mut position = 0.0;
            for (a, b) in frame.bodies.iter().filter_map(|pose| Some((pose, poses.get(&pose.id)?))) {
                position = (a.x - b.x).hypot(a.y - b.y).clamp(0.0, BOUNDLESS).max(position);
                let turn = a.angle - b.angle;
                self.angle = self.angle.max(turn.sin().atan2(turn.cos()).abs());
            }
            self.position = self.position.max(position);
            own.iter_mut().skip((frame.tick - point - 1) as usize).for_each(|error| *error = position);
        }
        curve.iter_mut().zip(own).for_each(|(error, own)| *error = error.max(own));
    }

    /// Whether anything here shows a difference. An engine's hash may miss what its poses show.
    pub fn strayed(&self) -> bool {
        let errors = [self.position, self.angle, self.velocity];
        !self.identical || self.first_different_tick.is_some() || errors.iter().any(|&error| error != 0.0)
    }
}

/// The first tick on which `actual`, which starts at `first_tick`, is not `expected`, which starts at 0.
pub fn first_difference(expected: &[String], actual: &[String], first_tick: u32) -> Option<u32> {
    (first_tick..)
        .zip(actual)
        .find(|&(tick, hash)| expected.get(tick as usize) != Some(hash))
        .map(|(tick, _)| tick)
}

/// Where the bodies were on one tick. Static bodies may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub tick: u32,
    pub bodies: Vec<Pose>,
}

/// A body's origin in scene units, and its angle in radians.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub id: String,
    pub x: f64,
    pub y: f64,
    pub angle: f64,
}
