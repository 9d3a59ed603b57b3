//! What single calls cost in the npm packages of isostep and Rapier. node/src/calls.ts makes them.

use crate::engines::node::Worker;
use crate::engines::{Engine, Subject, Work};
use crate::race::{Effort, Timing, take_turns};
use crate::{Result, catalog};

/// The name in the worker, the words in the report, and the calls in a turn.
const CALLS: [(&str, &str, u32); 8] = [
    ("spawn", "Spawn a box", 500),
    ("addJoint", "Add a hinge", 500),
    ("castRay", "Cast a ray", 2_000),
    ("castShape", "Cast a ball", 1_000),
    ("overlapShape", "Overlap a ball", 1_000),
    ("overlapPoint", "Overlap a point", 2_000),
    ("position", "Read a position", 10_000),
    ("shapes", "Read a body's shape", 2_000),
];

/// Turns for Node to compile the calls in.
const WARM_UP_TURNS: usize = 8;

pub struct Call {
    pub label: &'static str,
    pub isostep: Timing,
    pub rapier: Timing,
}

pub fn run(effort: Effort) -> Result<Vec<Call>> {
    let scene = catalog::heaps(1_000, false);
    let mut workers =
        [Worker::start(Engine::IsostepWasm, &scene)?, Worker::start(Engine::RapierWasm, &scene)?];
    workers.iter_mut().try_for_each(|worker| worker.time(Work::Step, 10).map(drop))?;
    let mut calls = Vec::new();
    for (name, label, count) in CALLS {
        let mut turns = |rounds| take_turns(2, rounds, |i| workers[i].time_call(name, count));
        turns(WARM_UP_TURNS)?;
        let times = turns(effort.rounds)?;
        calls.push(Call { label, isostep: times[0].clone(), rapier: times[1].clone() });
    }
    Ok(calls)
}
