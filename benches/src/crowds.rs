//! Edits of every body in a crowd, at two sizes, and what one fast body costs a crowd far from it.

use crate::engines::Native;
use crate::engines::box2d::Box2d;
use crate::engines::isostep::Isostep;
use crate::race::{Effort, Timing, seconds, take_turns};
use crate::scene::{Body, Kind, Scene};
use crate::script::{Edit, Link};
use crate::{Result, catalog};

pub const SIZES: [u32; 2] = [2_000, 20_000];

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Wake,
    Explode,
    RemoveJointed,
    RemoveAndQuery,
}

const JOBS: [(Job, &str); 4] = [
    (Job::Wake, "Waking sleepers one by one"),
    (Job::Explode, "An explosion among sleepers"),
    (Job::RemoveJointed, "Removing jointed bodies"),
    (Job::RemoveAndQuery, "Removing with a query after each"),
];

/// Each pair is at the two sizes.
pub struct MassEdit {
    pub label: &'static str,
    pub isostep: [Timing; 2],
    pub box2d: [Timing; 2],
}

impl Job {
    fn scene(self, size: u32) -> Scene {
        Scene { sleep: matches!(self, Self::Wake | Self::Explode), ..catalog::field(size, 200, 2.0) }
    }

    fn prepare<N: Native>(self, mut engine: N, scene: &Scene) -> Result<N> {
        for slot in (0..scene.bodies.len()).step_by(2).filter(|_| self == Self::RemoveJointed) {
            let (ends, anchor) = ([(slot, [0.0; 2]), (slot + 1, [-2.0, 0.0])], scene.bodies[slot].position);
            engine.apply(&Edit::Join(Link { ends, anchor, limits: None }))?;
        }
        (0..if scene.sleep { 33 } else { 1 }).for_each(|_| engine.step());
        if scene.sleep && engine.awake_bodies() > 0 {
            return Err("the bodies did not fall asleep".into());
        }
        // The engine catches up with the last step here, and not in the timed work.
        engine.overlap_circle([0.0; 2], 0.1)?;
        Ok(engine)
    }

    /// The step after the edits is timed too, since an engine may leave work to it.
    fn time(self, engine: impl Native, scene: &Scene) -> Result<f64> {
        let (mut engine, mut slots) = (self.prepare(engine, scene)?, 0..scene.bodies.len());
        seconds(|| {
            match self {
                Self::Wake => slots
                    .rev()
                    .try_for_each(|slot| engine.apply(&Edit::Velocity { slot, velocity: [0.1, 0.0] }))?,
                Self::Explode => engine.explode([0.0, -1.0], 1000.0)?,
                Self::RemoveJointed => slots.try_for_each(|slot| engine.apply(&Edit::Remove { slot }))?,
                Self::RemoveAndQuery => slots.try_for_each(|slot| {
                    engine.apply(&Edit::Remove { slot })?;
                    engine.overlap_circle([1.0, 1.0], 0.1).map(drop)
                })?,
            }
            engine.step();
            Ok(())
        })
    }
}

pub fn mass_edits(effort: Effort) -> Result<Vec<MassEdit>> {
    let measure = |(job, label): (Job, &'static str)| {
        let scenes = SIZES.map(|size| job.scene(size));
        // Each turn builds a world, so there are fewer rounds.
        let times = take_turns(4, effort.rounds / 2, |turn| match &scenes[turn % 2] {
            scene if turn < 2 => job.time(Isostep::new(scene)?, scene),
            scene => job.time(Box2d::new(scene), scene),
        })?;
        let pair = |first: usize| [times[first].clone(), times[first + 1].clone()];
        Ok(MassEdit { label, isostep: pair(0), box2d: pair(2) })
    };
    JOBS.into_iter().map(measure).collect()
}

/// A step of 2,000 balls at 15 m/s, with a kinematic body far away at 1 m/s and at 300. For isostep, then Box2D.
pub fn fast_body(effort: Effort) -> Result<Vec<Timing>> {
    fn time_steps(engine: &mut impl Native) -> Result<f64> {
        let steps = || {
            (0..10).for_each(|_| engine.step());
            Ok(())
        };
        Ok(seconds(steps)? / 10.0)
    }
    let scenes = [1.0, 300.0].map(|speed| {
        let mut scene = catalog::field(SIZES[0], 200, 0.7);
        scene.bodies.iter_mut().for_each(|body| body.velocity = [15.0, 0.0]);
        let far = Body { id: "far".into(), kind: Kind::Kinematic, ..scene.bodies[0].clone() };
        scene.bodies.push(Body { position: [0.0, -500.0], velocity: [0.0, -speed], ..far });
        scene
    });
    let mut ours = [Isostep::new(&scenes[0])?, Isostep::new(&scenes[1])?];
    let mut theirs = scenes.each_ref().map(Box2d::new);
    take_turns(4, effort.rounds, |turn| match turn {
        0 | 1 => time_steps(&mut ours[turn]),
        _ => time_steps(&mut theirs[turn - 2]),
    })
}
