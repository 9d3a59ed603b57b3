//! The engines under test, behind one interface.

mod box2d;
pub mod isostep;
pub mod node;
mod rapier;

use clap::ValueEnum;
use cpu_time::ThreadTime;

use crate::Result;
use crate::scene::Scene;

/// Steps in a rollback frame.
pub const ROLLBACK_STEPS: usize = 8;

/// Saves kept for rollback: the one that is restored, and one for each step after it.
pub const SLOTS: usize = ROLLBACK_STEPS + 1;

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

    /// `None` if the engine cannot express the scene.
    pub fn load(self, scene: &Scene) -> Result<Option<Box<dyn Subject>>> {
        Ok(Some(match self {
            Self::Isostep => Box::new(InProcess::new(isostep::Isostep::new(scene)?)),
            Self::Rapier => Box::new(InProcess::new(rapier::Rapier::new(&scene.with_one_static_body()))),
            Self::Box2d => Box::new(InProcess::new(box2d::Box2d::new(&scene.with_one_static_body()))),
            // Its constraints have no angle limits.
            Self::Matter if !scene.joints.is_empty() => return Ok(None),
            Self::IsostepWasm | Self::Matter => Box::new(node::Worker::start(self, scene)?),
            Self::RapierWasm | Self::Box2dWasm => {
                Box::new(node::Worker::start(self, &scene.with_one_static_body())?)
            }
        }))
    }
}

/// One engine's world, here or in another process. Times are CPU seconds for the whole call.
pub trait Subject {
    fn time_steps(&mut self, steps: u32) -> Result<f64>;
    /// Each frame restores the oldest save, then steps and saves `ROLLBACK_STEPS` times.
    fn time_rollbacks(&mut self, frames: u32) -> Result<f64>;
    /// The size of a snapshot that another process could load.
    fn snapshot_bytes(&mut self) -> Result<usize>;
    /// The dynamic bodies, in the order of the scene.
    fn poses(&mut self) -> Result<Vec<Pose>>;
}

/// An engine linked into this program.
pub trait Native {
    type Save: Default;
    fn step(&mut self);
    fn save(&self, slot: &mut Self::Save);
    fn restore(&mut self, slot: &Self::Save);
    fn snapshot_bytes(&self) -> usize;
    fn poses(&self) -> Vec<Pose>;
}

pub struct InProcess<N: Native> {
    pub engine: N,
    /// Oldest first. Empty until the first rollback.
    saves: Vec<N::Save>,
}

impl<N: Native> InProcess<N> {
    pub fn new(engine: N) -> Self {
        Self { engine, saves: Vec::new() }
    }
}

impl<N: Native> Subject for InProcess<N> {
    fn time_steps(&mut self, steps: u32) -> Result<f64> {
        let start = ThreadTime::now();
        (0..steps).for_each(|_| self.engine.step());
        Ok(start.elapsed().as_secs_f64())
    }

    fn time_rollbacks(&mut self, frames: u32) -> Result<f64> {
        if self.saves.is_empty() {
            self.saves.resize_with(SLOTS, N::Save::default);
            self.saves.iter_mut().for_each(|slot| self.engine.save(slot));
        }
        let start = ThreadTime::now();
        for _ in 0..frames {
            self.engine.restore(&self.saves[0]);
            for slot in &mut self.saves[1..] {
                self.engine.step();
                self.engine.save(slot);
            }
            self.saves.rotate_left(1);
        }
        Ok(start.elapsed().as_secs_f64())
    }

    fn snapshot_bytes(&mut self) -> Result<usize> {
        Ok(self.engine.snapshot_bytes())
    }

    fn poses(&mut self) -> Result<Vec<Pose>> {
        Ok(self.engine.poses())
    }
}
