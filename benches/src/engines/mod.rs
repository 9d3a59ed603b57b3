//! The engines under test, behind one interface.

pub mod box2d;
mod in_process;
pub mod isostep;
pub mod node;
pub mod rapier;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use self::in_process::{InProcess, Native};
use crate::Result;
use crate::scene::{Point, Scene};
use crate::script::Slot;

/// Steps in a rollback frame.
pub const ROLLBACK_STEPS: usize = 8;

/// x, y and angle.
pub type Pose = [f64; 3];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    Isostep,
    Rapier,
    Box2d,
    IsostepWasm,
    RapierWasm,
    Box2dWasm,
    Matter,
}

impl Engine {
    pub fn label(self) -> &'static str {
        match self {
            Self::Isostep => "isostep",
            Self::Rapier => "Rapier",
            Self::Box2d => "Box2D",
            Self::IsostepWasm => "isostep wasm",
            Self::RapierWasm => "Rapier wasm",
            Self::Box2dWasm => "Box2D wasm",
            Self::Matter => "matter.js",
        }
    }

    pub fn is_native(self) -> bool {
        matches!(self, Self::Isostep | Self::Rapier | Self::Box2d)
    }

    /// box2d3-wasm and matter.js cannot save a world.
    pub fn has_snapshots(self) -> bool {
        !matches!(self, Self::Box2dWasm | Self::Matter)
    }

    /// The scene as this engine is given it, or `None` if it cannot express it.
    pub fn version_of(self, scene: &Scene) -> Option<Scene> {
        match self {
            Self::Isostep | Self::IsostepWasm => Some(scene.clone()),
            // Its constraints have no angle limits, and it is not set up for scripts.
            Self::Matter => (scene.joints.is_empty() && scene.is_sealed()).then(|| scene.clone()),
            _ => Some(scene.with_one_static_body()),
        }
    }

    pub fn load(self, scene: &Scene) -> Result<Box<dyn Subject>> {
        Ok(match self {
            Self::Isostep => Box::new(InProcess::new(isostep::Isostep::new(scene)?, scene)),
            Self::Rapier => Box::new(InProcess::new(rapier::Rapier::new(scene)?, scene)),
            Self::Box2d => Box::new(InProcess::new(box2d::Box2d::new(scene), scene)),
            _ => Box::new(node::Worker::start(self, scene)?),
        })
    }
}

/// What is timed. All but `Idle` apply the script's edits before each step. All but `Step` have isostep take a
/// checksum after it.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "is", rename_all = "camelCase")]
pub enum Work {
    Step,
    Idle,
    Tick,
    /// A tick with a ray, which must hit, between its edits and its step.
    Query {
        ray: [Point; 2],
    },
    /// A tick and a save.
    Save,
    /// A tick, a save, and the delta from the save before.
    Delta,
    /// Restores the oldest save, then takes so many ticks with a save each, the first with a correction. The last
    /// is new, and the others are taken again.
    Rollback {
        steps: usize,
    },
}

impl Work {
    pub const ROLLBACK: Self = Self::Rollback { steps: ROLLBACK_STEPS };
}

/// Of a snapshot that another process could load.
#[derive(Clone, Copy, Deserialize)]
pub struct SnapshotSize {
    pub raw: usize,
    /// By deflate, at level 6.
    pub compressed: usize,
}

/// One engine's world, here or in another process.
pub trait Subject {
    /// Does the work `count` times, and returns the CPU seconds of one.
    fn time(&mut self, work: Work, count: u32) -> Result<f64>;
    fn snapshot_size(&mut self) -> Result<SnapshotSize>;
    fn poses(&mut self, slots: &[Slot]) -> Result<Vec<Pose>>;
    fn awake_bodies(&mut self) -> Result<usize>;
}
