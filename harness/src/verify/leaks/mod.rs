//! Looks for leaks in a game's view: what a player cannot see is changed, and what they are sent must stay the same.
//!
//! The game makes [the trials](crate::engine::trials), at moments of its straight runs. `tally` judges them.

mod paths;
mod tally;

use std::time::Duration;

use indicatif::ProgressBar;

use self::tally::{Moment, Tally};
use super::matches::{SHORTEST, hostable};
use super::probe::Probe;
use crate::engine::peer::Seat;
use crate::engine::schedule::Stay;
use crate::engine::trials::TrialRequest;
use crate::engine::{Engine, Plan};
use crate::platform::{Failure, Platform};
use crate::report::LeakSummary;
use crate::scene_file::SceneFile;

/// How many ticks of each seed are looked at.
const MOMENTS: u32 = 40;
/// One moment in so many is a spectator's.
const SPECTATOR_INTERVAL: u32 = 5;

/// One search to be made.
pub struct Search<'a> {
    pub engine: &'a dyn Engine,
    pub platform: &'a Platform,
    pub schedule: &'a [Stay],
    /// The patterns of `--reveals`.
    pub reveals: &'a [String],
    pub time_limit: Option<Duration>,
    pub bar: &'a ProgressBar,
}

impl Search<'_> {
    pub fn run(&self, scenes: &[SceneFile], ticks: u32) -> LeakSummary {
        let mut tally = Tally::new(self.engine, self.schedule, self.reveals);
        let outcome = Probe::open(self.engine, self.platform, self.time_limit).and_then(|probe| {
            scenes.iter().try_for_each(|scene| self.examine(&probe, &hostable(scene), ticks, &mut tally))
        });
        let incomplete = outcome.err().map(|failure| format!("{} {failure}", self.platform));
        LeakSummary { incomplete, ..tally.finish() }
    }

    fn examine(
        &self,
        probe: &Probe,
        scene: &SceneFile,
        ticks: u32,
        tally: &mut Tally,
    ) -> Result<(), Failure> {
        let until = ticks.max(SHORTEST);
        // Uneven, so as not to keep missing a rule that runs every few ticks.
        let interval = until / MOMENTS;
        let save_at = (0..MOMENTS).map(|round| (round + 1) * interval - round * 7 % interval).collect();
        let saves = probe.run(scene, &Plan { until, save_at, ..Plan::default() }, None)?.saves;
        for (round, from) in (0..).zip(&saves) {
            self.bar.set_message(format!("{}: leaks at tick {}", scene.name, from.tick));
            let request = TrialRequest { from, viewer: self.viewer(round, from.tick), round };
            let moment = Moment { scene: &scene.name, tick: from.tick, viewer: &request.viewer };
            match probe.try_changes(scene, &request) {
                Ok(reply) => tally.add(&moment, &reply),
                // A game that aborts on a panic cannot catch one that a change has caused.
                Err(Failure::Crashed(why)) => {
                    tally.add_crash(why);
                    probe.restart()?;
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    /// The players who are in the match take turns.
    fn viewer(&self, round: u32, tick: u32) -> Seat {
        if round % SPECTATOR_INTERVAL == SPECTATOR_INTERVAL - 1 {
            return Seat { name: "a spectator".into(), spectator: true };
        }
        let present =
            Vec::from_iter(self.schedule.iter().filter(|stay| (stay.from..stay.until).contains(&tick)));
        let turn = round - round / SPECTATOR_INTERVAL;
        Seat { name: present[turn as usize % present.len()].name.clone(), spectator: false }
    }
}
