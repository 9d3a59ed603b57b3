//! What a rollback that corrects one of 32 players costs, and what reuse costs where it finds nothing.

use isostep::IslandReuse;

use crate::Result;
use crate::catalog::edited::stirring;
use crate::engines::isostep::Isostep;
use crate::engines::{Engine, InProcess, ROLLBACK_STEPS, Subject, Work};
use crate::race::{Effort, Timing, WARM_UP_FRAMES, take_turns};
use crate::scene::Scene;
use crate::script::Script;

const SETTLE_TICKS: u32 = 120;

/// Takes eight ticks again, and then a new one.
const FRAME: Work = Work::Rollback { steps: ROLLBACK_STEPS + 1 };

/// Four rollback frames, or as many steps in plain ticks.
const TURN: [(Work, u32); 2] = [(FRAME, 4), (Work::Save, 4 * (ROLLBACK_STEPS as u32 + 1))];

pub struct Stirred {
    pub engine: Engine,
    /// The inputs, a step, a checksum and a save.
    pub tick: Timing,
    pub frame: Timing,
}

impl Stirred {
    /// The rollback without its frame's new tick, in plain ticks: the median and the range of the rounds.
    pub fn plain_ticks(&self) -> (f64, [f64; 2]) {
        let ratios = self.frame.ratios(&self.tick);
        (ratios.median() - 1.0, ratios.range().map(|ratio| ratio - 1.0))
    }
}

/// Rollback frames whose correction reaches every body.
pub struct Overhead {
    pub with_reuse: Timing,
    pub without: Timing,
}

fn time_both(
    mut subjects: [Box<dyn Subject>; 2],
    turn: [(Work, u32); 2],
    effort: Effort,
) -> Result<[Timing; 2]> {
    for (subject, (work, _)) in subjects.iter_mut().zip(turn) {
        subject.time(Work::Step, SETTLE_TICKS)?;
        subject.time(work, WARM_UP_FRAMES)?;
    }
    let times = take_turns(2, effort.rounds, |i| subjects[i].time(turn[i].0, turn[i].1))?;
    Ok([0, 1].map(|i| times[i].clone()))
}

pub fn stir(engine: Engine, effort: Effort) -> Result<Stirred> {
    let scene = stirring();
    let [frame, tick] = time_both([engine.load(&scene)?, engine.load(&scene)?], TURN, effort)?;
    Ok(Stirred { engine, tick, frame })
}

pub fn overhead(effort: Effort) -> Result<Overhead> {
    let scene = stirring();
    let scene = Scene { script: Script { ticks: scene.script.ticks, ..Script::default() }, ..scene };
    let load = |reuse| -> Result<Box<dyn Subject>> {
        let mut engine = Isostep::new(&scene)?;
        engine.world.set_island_reuse(reuse);
        Ok(Box::new(InProcess::new(engine, &scene)))
    };
    let [with_reuse, without] =
        time_both([load(IslandReuse::default())?, load(IslandReuse::Off)?], [TURN[0]; 2], effort)?;
    Ok(Overhead { with_reuse, without })
}
