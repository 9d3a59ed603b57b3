//! Whether the saves of one machine of a merge can be restored on another.
//!
//! Each run restored its reference's saves in a fresh process. So where two references wrote the same bytes,
//! each has in effect restored the other's. Otherwise that is still to be shown.

use super::checks::resume;
use super::probe::Probe;
use crate::engine::{Engine, EngineInfo, Kind, Saved};
use crate::platform::{Failure, Platform};
use crate::report::{Check, CheckKind, Crossing, Report, SceneReport};
use crate::{Error, Result};

pub struct Crosser<'a> {
    engine: Option<&'a mut dyn Engine>,
    /// This machine's runtimes, as they are needed.
    probes: Vec<(Platform, Result<Probe, Failure>)>,
}

impl<'a> Crosser<'a> {
    pub fn new(engine: Option<&'a mut dyn Engine>) -> Self {
        Self { engine, probes: Vec::new() }
    }

    /// Crosses the saves of the two references both ways, and notes in `run` how that went.
    pub fn cross(&mut self, first: &Report, run: &mut Report) -> Result<()> {
        // A snapshot's bytes are what its hash is of.
        if first.engine.kind == Kind::Isostep {
            return Ok(());
        }
        for (a, b) in first.scenes.iter().zip(&mut run.scenes) {
            let (Some(a_name), Some(b_name)) = (a.reference.clone(), b.reference.clone()) else { continue };
            let same_bytes = !a.evidence.saves.is_empty() && a.evidence.saves == b.evidence.saves;
            if same_bytes
                || a.evidence.hashes != b.evidence.hashes
                || a.cannot_save.is_some()
                || b.cannot_save.is_some()
            {
                continue;
            }
            let outcomes = [
                (self.restore(&first.engine, a, b, CheckKind::RestoreFromReference)?, &a_name, &b_name),
                (self.restore(&first.engine, b, a, CheckKind::RestoreOnReference)?, &b_name, &a_name),
            ];
            for (outcome, saved_on, restored_on) in outcomes {
                let (saved_on, restored_on) = (saved_on.clone(), restored_on.clone());
                let crossing = Crossing { saved_on, restored_on, not_crossed: outcome.clone().err() };
                if !run.crossings.contains(&crossing) {
                    run.crossings.push(crossing);
                }
                if let Some(result) = b.platforms.iter_mut().find(|result| result.name == b_name) {
                    outcome.into_iter().flatten().for_each(|check| result.note(check));
                }
            }
        }
        Ok(())
    }

    /// Restores the saves of `from` on this machine's copy of the runtime of `on`. The inner error says
    /// why that cannot be done.
    fn restore(
        &mut self,
        measured: &EngineInfo,
        from: &SceneReport,
        on: &SceneReport,
        kind: CheckKind,
    ) -> Result<Result<Vec<Check>, String>> {
        if from.evidence.saves.is_empty() || on.evidence.saves.is_empty() {
            return Ok(Err("the runs hold no saves".into()));
        }
        let Some(engine) = &mut self.engine else {
            return Ok(Err(
                "their saves differ. Give `merge` the runs' --engine, --game or --room, and it will try"
                    .into(),
            ));
        };
        let runtime = on.reference.as_deref().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
        let Some(platform) = Platform::named(runtime).filter(|platform| engine.supports(platform)) else {
            return Ok(Err(format!("{runtime} cannot be run here")));
        };
        let known = self.probes.iter().position(|(own, _)| *own == platform);
        let index = known.unwrap_or(self.probes.len());
        if known.is_none() {
            engine.build(std::slice::from_ref(&platform))?;
            let EngineInfo { name, rules_version, .. } = measured.clone();
            if (EngineInfo { name, rules_version, ..engine.info() }) != *measured {
                return Err(Error::Usage(
                    "the engine or game given to `merge` is not the one that the runs measured".into(),
                ));
            }
            let probe = Probe::open(&**engine, &platform, None);
            self.probes.push((platform, probe));
        }
        let follow = |saves: &[Saved]| -> Result<Vec<Check>, String> {
            let probe =
                self.probes[index].1.as_ref().map_err(|failure| format!("{runtime} here: {failure}"))?;
            let follow = |saved| {
                probe.join_late(&on.evidence.scene, &resume(saved, on.ticks), None, kind, &on.evidence.hashes)
            };
            saves
                .iter()
                .map(follow)
                .collect::<Result<_, _>>()
                .map_err(|failure| format!("{runtime} here: {failure}"))
        };
        Ok(follow(&on.evidence.saves).and_then(|own| {
            if own.iter().all(|check| check.identical) {
                follow(&from.evidence.saves)
            } else {
                Err(format!("{runtime} here does not run as it did there"))
            }
        }))
    }
}
