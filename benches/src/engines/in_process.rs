//! Times an engine that is linked into this program. node/src/driver.ts does the same for those in Node.

use std::io::Write;

use cpu_time::ThreadTime;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::{Pose, ROLLBACK_STEPS, SnapshotSize, Subject, Work};
use crate::Result;
use crate::scene::{Point, Scene};
use crate::script::{Edit, Script, Slot};

pub trait Native {
    type Save: Default;
    fn apply(&mut self, edit: &Edit) -> Result<()>;
    fn step(&mut self);
    /// Only isostep has one.
    fn checksum(&self) {}
    fn save(&self, slot: &mut Self::Save);
    fn restore(&mut self, slot: &Self::Save);
    fn delta(_from: &Self::Save, _to: &Self::Save) -> Result<()> {
        Err("this engine has no deltas".into())
    }
    /// Whether it hits.
    fn cast_ray(&self, _ray: [Point; 2]) -> Result<bool> {
        Err("this engine is not set up for rays".into())
    }
    /// How many shapes a circle overlaps.
    fn overlap_circle(&self, _center: Point, _radius: f64) -> Result<usize> {
        Err("this engine is not set up for overlaps".into())
    }
    fn explode(&mut self, _center: Point, _radius: f64) -> Result<()> {
        Err("this engine has no explosions".into())
    }
    /// What another process could load.
    fn snapshot(&self) -> Result<Vec<u8>>;
    fn pose(&self, slot: Slot) -> Result<Pose>;
    fn awake_bodies(&self) -> usize;
}

pub struct InProcess<N: Native> {
    engine: N,
    script: Script,
    /// The next tick of the script.
    cursor: usize,
    /// Rollback frames so far.
    frames: usize,
    /// The last saves, oldest first, each with its cursor. Empty after work that does not save.
    ring: Vec<(usize, N::Save)>,
}

impl<N: Native> InProcess<N> {
    pub fn new(engine: N, scene: &Scene) -> Self {
        Self { engine, script: scene.script.clone(), cursor: 0, frames: 0, ring: Vec::new() }
    }

    fn edit(&mut self) -> Result<()> {
        if !self.script.ticks.is_empty() {
            let edits = self.script.ticks.get(self.cursor).ok_or("the scene's script is too short")?;
            edits.iter().try_for_each(|edit| self.engine.apply(edit))?;
            self.cursor += 1;
        }
        Ok(())
    }

    fn step_and_checksum(&mut self) {
        self.engine.step();
        self.engine.checksum();
    }

    fn save(&mut self, index: usize) {
        self.ring[index].0 = self.cursor;
        self.engine.save(&mut self.ring[index].1);
    }

    fn roll_back(&mut self, steps: usize) -> Result<()> {
        self.engine.restore(&self.ring[0].1);
        self.cursor = self.ring[0].0;
        for index in 1..=steps {
            self.edit()?;
            if index == 1 && !self.script.corrections.is_empty() {
                self.engine.apply(&self.script.corrections[self.frames % self.script.corrections.len()])?;
            }
            self.step_and_checksum();
            self.save(index);
        }
        self.ring.rotate_left(1);
        self.frames += 1;
        Ok(())
    }

    fn work(&mut self, work: Work) -> Result<()> {
        match work {
            Work::Rollback { steps } => return self.roll_back(steps),
            Work::Idle => {}
            _ => self.edit()?,
        }
        if let Work::Query { ray } = work
            && !self.engine.cast_ray(ray)?
        {
            return Err("the ray hit nothing".into());
        }
        if work == Work::Step {
            self.engine.step()
        } else {
            self.step_and_checksum()
        }
        if matches!(work, Work::Save | Work::Delta) {
            self.ring.rotate_left(1);
            self.save(ROLLBACK_STEPS);
        }
        if work == Work::Delta {
            N::delta(&self.ring[ROLLBACK_STEPS - 1].1, &self.ring[ROLLBACK_STEPS].1)?;
        }
        Ok(())
    }
}

impl<N: Native> Subject for InProcess<N> {
    fn time(&mut self, work: Work, count: u32) -> Result<f64> {
        let saves = match work {
            Work::Rollback { steps } => steps + 1,
            Work::Save | Work::Delta => ROLLBACK_STEPS + 1,
            _ => 0,
        };
        if self.ring.len() != saves {
            self.ring.resize_with(saves, Default::default);
            (0..saves).for_each(|index| self.save(index));
        }
        let start = ThreadTime::now();
        (0..count).try_for_each(|_| self.work(work))?;
        Ok(start.elapsed().as_secs_f64() / f64::from(count))
    }

    fn snapshot_size(&mut self) -> Result<SnapshotSize> {
        let bytes = self.engine.snapshot()?;
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(6));
        encoder.write_all(&bytes)?;
        Ok(SnapshotSize { raw: bytes.len(), compressed: encoder.finish()?.len() })
    }

    fn poses(&mut self, slots: &[Slot]) -> Result<Vec<Pose>> {
        slots.iter().map(|&slot| self.engine.pose(slot)).collect()
    }

    fn awake_bodies(&mut self) -> Result<usize> {
        Ok(self.engine.awake_bodies())
    }
}
