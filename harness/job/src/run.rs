//! A job: the protocol's run, and what only a physics world can tell besides.

use isostep::{Event, EventKind, Fx, World};
use isostep_game::protocol::Run;

use super::drift::DriftMeter;
use super::poses::{MotionMeter, frame};
use super::script::Script;
use super::{Detour, Job, Output, Refusal, Setup};

pub(super) fn run(job: &Job, setup: Setup) -> Result<Output, Refusal> {
    let script = Script::load(job, setup)?;
    let followed_to = job.restore_at.last().map(|&point| point.saturating_add(job.drift_ticks.into()));
    let run = Run {
        // A snapshot knows its own tick.
        from: job.from.as_deref().map(|bytes| (0, bytes)),
        until: job.until.max(followed_to.unwrap_or(0)),
        round_trip: job.round_trip,
        save_at: &job.save_at,
    };
    let (mut drift, mut motion, mut first_tick) = (None, MotionMeter::default(), None);
    let mut output = Output::default();
    let trace = run.on(&script, |world| {
        let tick = world.tick();
        output.first_tick = *first_tick.get_or_insert(tick);
        if tick <= job.until {
            record(job, world, &mut output);
        }
        motion.observe(world);
        if followed_to.is_some() {
            drift.get_or_insert_with(|| DriftMeter::new(job, &script, world)).observe(world)?;
        }
        for detour in job.detours.iter().filter(|detour| detour.at == tick) {
            mispredict(&script, world, detour);
        }
        output.reused_bodies = output.reused_bodies.max(world.reused_bodies());
        Ok(())
    })?;

    (output.hashes, output.saves) = (trace.hashes, trace.saves);
    output.hashes.truncate(output.contact_changes.len());
    (output.largest_turn, output.moved) = (motion.largest_turn.to_bits(), motion.moved);
    if let Some(drift) = drift {
        output.reused_bodies += drift.rewound.reused_bodies();
        (output.restored, output.pose_only) = (drift.restored, drift.pose_only);
    }
    Ok(output)
}

fn record(job: &Job, world: &World, output: &mut Output) {
    let is_change = |kind| matches!(kind, EventKind::ContactBegin | EventKind::ContactEnd);
    output.contact_changes.push(world.events().iter().filter(|event| is_change(event.kind)).count() as u32);
    output.events.push(world.events().iter().fold(0, add_to_digest));
    let tick = world.tick();
    if job.frames_every.is_some_and(|every| tick.is_multiple_of(every)) || job.frames_at.contains(&tick) {
        output.frames.push(frame(world));
    }
}

/// FNV-1a, a word at a time.
fn add_to_digest(digest: u64, event: &Event) -> u64 {
    let [a, b] =
        [event.a, event.b].map(|shape| (i64::from(shape.body.to_bits()) << 32) | i64::from(shape.index));
    let hit = event.hit.map(|hit| [hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.speed]);
    let words = [event.kind as i64, a, b].into_iter().chain(hit.unwrap_or_default().map(Fx::to_bits));
    words.fold(digest, |digest, word| (digest ^ word as u64).wrapping_mul(0x100_0000_01b3))
}

fn mispredict(script: &Script, world: &mut World, detour: &Detour) {
    let saved = world.snapshot();
    for step in 0..detour.ticks {
        script.step_as(world, detour.commands_from.saturating_add(step.into()));
    }
    world.restore(&saved);
}
