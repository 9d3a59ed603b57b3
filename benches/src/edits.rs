//! What an edit on every tick costs isostep and Box2D, in two worlds of which one is ten times the size.

use crate::Result;
use crate::catalog::edited;
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm};
use crate::engines::Work;
use crate::race::{Effort, Timing, take_turns};
use crate::scene::{Point, Scene};

pub const SCALES: [u32; 2] = [1, 10];

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    /// What the scenery is, and how much of it there is at scale 1.
    pub scenery: (u32, &'static str),
    pub scene: fn(u32) -> Scene,
    settle_ticks: u32,
    ray: [Point; 2],
}

const ONTO_THE_BALLS: [Point; 2] = [[0.25, 12.0], [3.0, -1.0]];

pub const WORKLOADS: [Workload; 3] = [
    Workload {
        name: "dig",
        scenery: (2_400, "tiles"),
        scene: edited::dig,
        settle_ticks: 60,
        ray: ONTO_THE_BALLS,
    },
    Workload {
        name: "terrain",
        scenery: (2_400, "shapes of one body"),
        scene: edited::terrain,
        settle_ticks: 60,
        ray: ONTO_THE_BALLS,
    },
    Workload {
        name: "shots",
        scenery: (900, "sleeping crates"),
        scene: edited::shots,
        settle_ticks: 180,
        ray: [[0.25, -8.0], [3.0, 4.0]],
    },
];

pub const TICK: &str = "Tick";

/// One kind of work.
pub struct Row {
    pub label: &'static str,
    /// For each engine that can do it, at each scale.
    times: Vec<(Engine, [Timing; 2])>,
}

impl Row {
    pub fn times(&self, engine: Engine) -> Option<&[Timing; 2]> {
        self.times.iter().find(|(each, _)| *each == engine).map(|(_, times)| times)
    }
}

pub struct Costs {
    pub workload: Workload,
    pub rows: Vec<Row>,
}

fn can_do(engine: Engine, work: Work) -> bool {
    match work {
        Work::Delta => matches!(engine, Isostep | IsostepWasm),
        Work::Save | Work::Rollback { .. } => engine.has_snapshots(),
        _ => true,
    }
}

pub fn run(workload: Workload, engines: &[Engine], effort: Effort) -> Result<Costs> {
    let scenes = SCALES.map(workload.scene);
    let (mut subjects, mut awake) = (Vec::new(), Vec::new());
    for engine in
        [Isostep, Box2d, IsostepWasm, Box2dWasm].into_iter().filter(|engine| engines.contains(engine))
    {
        for scene in &scenes {
            let mut subject = engine.load(scene)?;
            subject.time(Work::Tick, workload.settle_ticks)?;
            awake.push(subject.awake_bodies()?);
            subjects.push((engine, subject));
        }
    }
    if awake.iter().any(|count| *count != awake[0]) {
        return Err(format!("the worlds differ in how many bodies are awake: {awake:?}").into());
    }

    let works = [
        ("Tick without its edit", Work::Idle, 5),
        (TICK, Work::Tick, 20),
        ("Tick with a ray after its edit", Work::Query { ray: workload.ray }, 10),
        ("Tick and save", Work::Save, 10),
        ("Tick, save and delta", Work::Delta, 5),
        ("Rollback frame", Work::ROLLBACK, 2),
    ];
    let mut rows = Vec::new();
    for (label, work, count) in works {
        let mut able: Vec<_> = subjects.iter_mut().filter(|(engine, _)| can_do(*engine, work)).collect();
        // An untimed turn, so that the code is compiled and the saves have their buffers.
        able.iter_mut().try_for_each(|(_, subject)| subject.time(work, count).map(drop))?;
        let times = take_turns(able.len(), effort.rounds, |i| able[i].1.time(work, count))?;
        let pairs = able.iter().step_by(SCALES.len()).zip(times.as_chunks().0);
        rows.push(Row { label, times: pairs.map(|((engine, _), times)| (*engine, times.clone())).collect() });
    }
    Ok(Costs { workload, rows })
}
