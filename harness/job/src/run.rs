//! The loop of a job.

use super::drift::DriftMeter;
use super::poses::{TurnMeter, frame};
use super::script::Script;
use super::{Detour, Job, Output, Refusal, load};
use isostep::{EventKind, Lanes, World};

pub(super) fn run(job: &Job, lanes: Lanes) -> Result<Output, Refusal> {
    let script = Script::load(job, lanes)?;
    let mut world = match &job.from {
        Some(bytes) => script.world_from(&load(bytes)?),
        None => script.first_world(),
    };
    let followed_to = job.restore_at.last().map(|&point| point.saturating_add(job.drift_ticks.into()));
    let mut drift = followed_to.map(|_| DriftMeter::new(job, &script, &world));
    let mut turns = TurnMeter::default();
    let mut output = Output { first_tick: world.tick(), ..Output::default() };

    loop {
        let tick = world.tick();
        if tick <= job.until {
            record(job, &world, &mut output);
            turns.observe(&world);
        }
        if let Some(drift) = &mut drift {
            drift.observe(&world)?;
        }
        if tick >= job.until.max(followed_to.unwrap_or(0)) {
            break;
        }
        for detour in job.detours.iter().filter(|detour| detour.at == tick) {
            mispredict(&script, &mut world, detour);
        }
        if job.round_trip {
            world = script.world_from(&load(&world.snapshot().to_bytes())?);
        }
        script.step(&mut world)?;
    }

    output.largest_turn = turns.largest.to_bits();
    if let Some(drift) = drift {
        (output.restored, output.pose_only) = (drift.restored, drift.pose_only);
    }
    Ok(output)
}

fn record(job: &Job, world: &World, output: &mut Output) {
    output.hashes.push(world.hash().to_bytes());
    let is_change = |kind| matches!(kind, EventKind::ContactBegin | EventKind::ContactEnd);
    output.contact_changes.push(world.events().iter().filter(|event| is_change(event.kind)).count() as u32);
    if job.save_at.binary_search(&world.tick()).is_ok() {
        output.saves.push(world.snapshot().to_bytes());
    }
    if job.frames_every.is_some_and(|every| world.tick().is_multiple_of(every)) {
        output.frames.push(frame(world));
    }
}

fn mispredict(script: &Script, world: &mut World, detour: &Detour) {
    let saved = world.snapshot();
    for step in 0..detour.ticks {
        script.step_as(world, detour.commands_from.saturating_add(step.into()));
    }
    world.restore(&saved);
}
