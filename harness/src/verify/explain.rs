//! From a differing hash to the bodies and fields that differ.

use super::checks::{Baseline, Mismatch};
use crate::engine::{Engine, Frame, Plan, Trace};
use crate::platform::Failure;
use crate::report::{CheckKind, Divergence, SceneReport, States};

/// How many differing fields a report lists.
const FIELDS_SHOWN: usize = 12;

/// A divergence, with what playback and the bundle need.
pub struct Explanation {
    pub divergence: Divergence,
    pub states: Option<States>,
    pub ghost: Vec<Frame>,
}

impl Explanation {
    /// Makes this the scene's divergence, unless it has a more telling one.
    pub fn offer_to(self, scene: &mut SceneReport) {
        let rank_of = |divergence: &Divergence| rank(divergence.check, divergence.tick);
        if scene.divergence.as_ref().is_none_or(|earlier| rank_of(&self.divergence) < rank_of(earlier)) {
            scene.divergence = Some(self.divergence);
            (scene.evidence.states, scene.evidence.ghost) = (self.states, self.ghost);
        }
    }
}

/// Sorts the most telling difference first: one between platforms, then the earliest.
pub fn rank(kind: CheckKind, tick: u32) -> (bool, u32) {
    (!matches!(kind, CheckKind::Platforms | CheckKind::Repeat), tick)
}

/// Makes both runs again, to look at their states. The divergence stands even if that fails.
pub fn explain(engine: &dyn Engine, baseline: &Baseline, mismatch: &Mismatch, platform: &str) -> Explanation {
    let mut explanation = Explanation {
        divergence: Divergence {
            tick: mismatch.tick,
            check: mismatch.kind,
            reference: mismatch.expected.0.platform.name().into(),
            platform: platform.into(),
            fields: Vec::new(),
            field_count: 0,
            bundle: None,
        },
        states: None,
        ghost: Vec::new(),
    };
    if let Ok((expected, actual)) = rerun(baseline, mismatch) {
        let fields = engine.diff(&expected.state, &actual.state);
        explanation.divergence.field_count = fields.len() as u32;
        explanation.divergence.fields = fields.into_iter().take(FIELDS_SHOWN).collect();
        let before = expected.saves.into_iter().next().map(|saved| saved.bytes);
        explanation.states = Some(States { before, expected: expected.state, actual: actual.state });
        explanation.ghost = actual.frames;
    }
    explanation
}

fn rerun(baseline: &Baseline, mismatch: &Mismatch) -> Result<(Trace, Trace), Failure> {
    let Mismatch { tick, expected: (expected_on, expected), actual: (actual_on, actual), .. } = mismatch;
    let (scene, pace) = (baseline.scene, baseline.pace);
    let save_at = tick.checked_sub(1).into_iter().collect();
    let expected = Plan { until: *tick, inspect_at: Some(*tick), save_at, ..expected.clone() };

    let frames_every = baseline.plan.frames_every;
    let until = if frames_every.is_some() { baseline.plan.until.max(*tick) } else { *tick };
    let mut actual = Plan { until, inspect_at: Some(*tick), frames_every, ..actual.clone() };
    if let Some(point) = mismatch.restored_at {
        let save =
            Plan { until: point, save_at: vec![point], flip_bit_at: actual.flip_bit_at, ..Plan::default() };
        actual.from = actual_on.run(scene, &save, pace)?.saves.pop();
    }
    Ok((expected_on.run(scene, &expected, pace)?, actual_on.run(scene, &actual, pace)?))
}
