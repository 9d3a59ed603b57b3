//! From a differing hash to the bodies and fields that differ.

use super::checks::Mismatch;
use super::matches::Disagreement;
use super::reference::ReferenceRun;
use crate::engine::{Engine, Frame, Kind, Plan, Trace};
use crate::platform::Failure;
use crate::report::{CheckKind, Divergence, SceneReport, States};

/// How many differing fields a report lists.
const FIELDS_SHOWN: usize = 12;
/// How long after the divergence the states are looked at, until they differ. A game that depends on chance
/// or on the order of a hash table may agree when it is run again.
const ATTEMPTS: [u32; 10] = [0, 0, 0, 0, 0, 1, 4, 16, 64, u32::MAX];

/// A divergence, with what playback and the bundle need.
pub struct Explanation {
    pub divergence: Divergence,
    pub states: Option<States>,
    /// The expected run around the divergence, where the reference's playback may have no frames.
    pub frames: Vec<Frame>,
    pub ghost: Vec<Frame>,
}

impl Explanation {
    /// Of two peers of a match, whose states came with their desync.
    pub fn of_match(engine: &dyn Engine, disagreement: Disagreement) -> Self {
        let Disagreement { kind, tick, host, platform, states, states_tick } = disagreement;
        let mut explanation = Self::bare(tick, kind, host, platform);
        if let Some([expected, actual]) = states {
            explanation.show(engine, states_tick, States { before: None, expected, actual });
        }
        explanation
    }

    /// One that knows where two runs part, and not how.
    pub fn bare(tick: u32, check: CheckKind, reference: String, platform: String) -> Self {
        let (fields, field_count, fields_tick, bundle) = Default::default();
        let divergence =
            Divergence { tick, check, reference, platform, fields, field_count, fields_tick, bundle };
        Self { divergence, states: None, frames: Vec::new(), ghost: Vec::new() }
    }

    /// Lists the fields in which the states of a tick differ.
    fn show(&mut self, engine: &dyn Engine, tick: u32, states: States) {
        let fields = engine.diff(&states.expected, &states.actual);
        self.divergence.field_count = fields.len() as u32;
        self.divergence.fields_tick = (!fields.is_empty()).then_some(tick);
        self.divergence.fields = fields.into_iter().take(FIELDS_SHOWN).collect();
        self.states = Some(states);
    }

    /// Makes this the scene's divergence, unless it has a more telling one.
    pub fn offer_to(self, scene: &mut SceneReport) {
        let rank_of = |divergence: &Divergence| rank(divergence.check, divergence.tick);
        if scene.divergence.as_ref().is_none_or(|earlier| rank_of(&self.divergence) < rank_of(earlier)) {
            scene.divergence = Some(self.divergence);
            (scene.evidence.states, scene.evidence.ghost) = (self.states, self.ghost);
            let frames = &mut scene.evidence.frames;
            for frame in self.frames {
                if let Err(index) = frames.binary_search_by_key(&frame.tick, |own| own.tick) {
                    frames.insert(index, frame);
                }
            }
        }
    }
}

/// Sorts the most telling difference first: one between platforms, then the earliest.
pub fn rank(kind: CheckKind, tick: u32) -> (bool, u32) {
    (!matches!(kind, CheckKind::Platforms | CheckKind::Repeat | CheckKind::Alone), tick)
}

/// Makes both runs again, to look at their states. The divergence stands even if that fails.
pub fn explain(
    engine: &dyn Engine,
    original: &ReferenceRun,
    mismatch: &Mismatch,
    platform: &str,
) -> Explanation {
    let reference = mismatch.expected.probe.platform.name();
    let mut explanation = Explanation::bare(mismatch.tick, mismatch.kind, reference.into(), platform.into());
    for later in ATTEMPTS {
        let tick = mismatch.tick.saturating_add(later).min(original.plan.until.max(mismatch.tick));
        let Ok((expected, actual)) = rerun(original, mismatch, tick) else { break };
        let before = expected.saves.into_iter().next().map(|saved| saved.bytes);
        explanation.show(engine, tick, States { before, expected: expected.state, actual: actual.state });
        (explanation.frames, explanation.ghost) = (expected.frames, actual.frames);
        // isostep draws on no chance.
        if explanation.divergence.field_count > 0 || mismatch.actual.probe.kind == Kind::Isostep {
            break;
        }
    }
    explanation
}

fn rerun(original: &ReferenceRun, mismatch: &Mismatch, tick: u32) -> Result<(Trace, Trace), Failure> {
    let Mismatch { expected, actual, .. } = mismatch;
    let save_at = tick.checked_sub(1).into_iter().collect();
    let frames_every = original.plan.frames_every;
    let mut frames_at = vec![mismatch.tick.saturating_sub(1), mismatch.tick, original.plan.until];
    frames_at.retain(|_| frames_every.is_some());
    let looked_at =
        |plan: &Plan| Plan { inspect_at: Some(tick), frames_at: frames_at.clone(), ..plan.clone() };
    let straight = Plan { until: tick, save_at, ..looked_at(&expected.plan) };
    let straight = expected.run(original, &straight)?;

    let until = if frames_every.is_some() { original.plan.until.max(tick) } else { tick };
    let mut plan = Plan { until, frames_every, ..looked_at(&actual.plan) };
    if let Some(point) = mismatch.restored_at {
        // As when it was found, the process has gone past the point before it returns there.
        let until = original.plan.until.max(tick);
        let save = Plan { until, save_at: vec![point], flip_bit_at: plan.flip_bit_at, ..Plan::default() };
        plan.from = actual.run(original, &save)?.saves.pop();
    }
    Ok((straight, actual.run(original, &plan)?))
}
