//! The reference platform's run of a scene, which everything else is compared with.

use std::time::{Duration, Instant};

use super::points::restore_points;
use super::probe::Probe;
use super::{DRIFT_TICKS, Settings};
use crate::engine::{Engine, FieldDifference, Kind, Plan, Trace};
use crate::platform::Failure;
use crate::scene_file::SceneFile;

const SHORTEST_DRIFT: u32 = 16;

pub struct ReferenceRun<'a> {
    pub scene: &'a SceneFile,
    pub plan: Plan,
    pub trace: Trace,
    pub restore_points: Vec<u32>,
    /// How many ticks drift is followed for after each.
    pub drift_ticks: u32,
    /// Whether it was the first run of its process.
    pub is_first: bool,
    /// The time that a step took.
    pub pace: Option<Duration>,
}

impl<'a> ReferenceRun<'a> {
    pub fn record(
        engine: &dyn Engine,
        reference: &Probe,
        scene: &'a SceneFile,
        settings: &Settings,
        is_first: bool,
    ) -> Result<Self, Failure> {
        let ticks = settings.ticks;
        // Snapshots that cross between platforms: one while things still fall, one later.
        let mut save_at = vec![ticks / 8, ticks / 2];
        save_at.dedup();
        let inspect_at = (reference.kind != Kind::Isostep).then_some(ticks);
        let plan = Plan {
            until: ticks,
            save_at,
            inspect_at,
            digests: settings.digests,
            frames_every: settings.frames_every(),
            frames_at: Vec::from_iter(settings.playback.then_some(ticks)),
            ..Plan::default()
        };
        let start = Instant::now();
        let trace = reference.run(scene, &plan, None)?;
        let pace = Some(start.elapsed() / ticks.max(1));
        let mut restore_points = restore_points(ticks, &trace.contact_changes);
        let mut drift_ticks = DRIFT_TICKS;
        if reference.kind.is_game() {
            // The round trip restores on every tick, so these may cost as little as half a run.
            drift_ticks = (ticks / 32).clamp(SHORTEST_DRIFT, DRIFT_TICKS);
            if !is_first {
                restore_points = restore_points.into_iter().step_by(4).collect();
            }
        }
        let mut run = Self { scene, plan, restore_points, drift_ticks, is_first, trace, pace };
        if inspect_at.is_some() && run.trace.flaw.is_none() && run.only_counts(engine, reference) {
            run.trace.flaw = Some("nothing in the state changed but a count of the ticks".into());
        }
        Ok(run)
    }

    /// Whether the last state differs from some earlier ones only in numbers that grew by one a tick.
    fn only_counts(&self, engine: &dyn Engine, reference: &Probe) -> bool {
        let last = self.plan.until;
        // Several, since a game may come back to where it started.
        [0, 1, last / 3, last.saturating_sub(1)].into_iter().filter(|&tick| tick < last).all(|tick| {
            let counts = |field: &FieldDifference| match (
                field.expected.parse::<u64>(),
                field.actual.parse::<u64>(),
            ) {
                (Ok(before), Ok(after)) => after.checked_sub(before) == Some((last - tick).into()),
                _ => false,
            };
            let plan = Plan { until: tick, inspect_at: Some(tick), ..Plan::default() };
            reference.run(self.scene, &plan, self.pace).is_ok_and(|earlier| {
                let fields = engine.diff(&earlier.state, &self.trace.state);
                !fields.is_empty() && fields.iter().all(counts)
            })
        })
    }
}
