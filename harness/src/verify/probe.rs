//! A session that is not taken at its word: it has a time limit, and each trace must be complete.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::engine::peer::{PeerReply, Turn};
use crate::engine::replay::{ReplayReply, ReplayRequest};
use crate::engine::trials::{TrialReply, TrialRequest};
use crate::engine::{Engine, Kind, Plan, Session, Trace, first_difference};
use crate::platform::{Failure, Platform};
use crate::report::{Check, CheckKind};
use crate::scene_file::SceneFile;

/// Allowed for any job, however small.
pub const GRACE: Duration = Duration::from_secs(30);
/// Allowed for each step when nothing is known of a scene.
pub const UNKNOWN_STEP: Duration = Duration::from_millis(250);
/// Allowed for a turn of a match, in which a guest may catch up on seconds of it, and for the trials of one moment.
const TURN_LIMIT: Duration = Duration::from_secs(120);

/// An engine on a platform, shared between threads.
pub struct Probe {
    pub platform: Platform,
    pub version: String,
    pub kind: Kind,
    time_limit: Option<Duration>,
    /// After a time-out the late answer would pass for that of the next plan, so the session is ended.
    session: Mutex<Result<Box<dyn Session>, Failure>>,
}

impl Probe {
    pub fn open(
        engine: &dyn Engine,
        platform: &Platform,
        time_limit: Option<Duration>,
    ) -> Result<Self, Failure> {
        let session = engine.open(platform)?;
        Ok(Self {
            platform: platform.clone(),
            version: session.version(),
            kind: engine.kind(),
            time_limit,
            session: Ok(session).into(),
        })
    }

    /// Carries out a plan. `pace` is the time that the reference took for a step of this scene.
    pub fn run(&self, scene: &SceneFile, plan: &Plan, pace: Option<Duration>) -> Result<Trace, Failure> {
        let limit = self.time_limit.unwrap_or_else(|| self.patience(plan, pace));
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let trace = session.as_mut().map_err(|failure| failure.clone())?.run(scene, plan, limit);
        if let Err(failure @ Failure::TimedOut(_)) = &trace {
            *session = Err(failure.clone());
        }
        let trace = trace?;
        check_complete(plan, &trace).map_err(Failure::BadAnswer)?;
        Ok(trace)
    }

    /// Takes a turn as a peer of a match.
    pub fn play(&self, scene: &SceneFile, turn: &Turn) -> Result<PeerReply, Failure> {
        self.ask(TURN_LIMIT, |session, limit| session.play(scene, turn, limit))
    }

    /// Makes the trials of a view at one moment.
    pub fn try_changes(&self, scene: &SceneFile, request: &TrialRequest) -> Result<TrialReply, Failure> {
        self.ask(TURN_LIMIT, |session, limit| session.try_changes(scene, request, limit))
    }

    /// Opens or plays the replay of a match of so many ticks.
    pub fn replay(&self, request: &ReplayRequest, ticks: u32) -> Result<ReplayReply, Failure> {
        self.ask(GRACE + UNKNOWN_STEP * ticks, |session, limit| session.replay(request, limit))
    }

    fn ask<T>(
        &self,
        default_limit: Duration,
        ask: impl FnOnce(&mut dyn Session, Duration) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        ask(
            &mut **session.as_mut().map_err(|failure| failure.clone())?,
            self.time_limit.unwrap_or(default_limit),
        )
    }

    /// Goes on in a process, page or wasm instance in which nothing has run.
    pub fn restart(&self) -> Result<(), Failure> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        session.as_mut().map_err(|failure| failure.clone())?.restart()
    }

    /// Runs from a save in a new process, and compares that with `hashes`, which start at tick 0. The save
    /// came from a run that went on, so a throw here is a finding, and no failure of the platform.
    pub fn join_late(
        &self,
        scene: &SceneFile,
        plan: &Plan,
        pace: Option<Duration>,
        kind: CheckKind,
        hashes: &[String],
    ) -> Result<Check, Failure> {
        self.restart()?;
        match self.run(scene, plan, pace) {
            Ok(trace) => Ok(Check::of(kind, first_difference(hashes, &trace.hashes, plan.first_tick()))),
            Err(Failure::Refused(error)) => {
                self.restart()?;
                Ok(Check { error: Some(error), ..Check::of(kind, Some(plan.first_tick())) })
            }
            Err(failure) => Err(failure),
        }
    }

    /// A bound that only a hang reaches, even on a loaded machine.
    fn patience(&self, plan: &Plan, pace: Option<Duration>) -> Duration {
        let step = match (&self.platform, pace) {
            (Platform::Native | Platform::NativeScalar | Platform::NativeThreads, _)
                if self.kind == Kind::Isostep =>
            {
                return Duration::MAX;
            }
            (_, None) => UNKNOWN_STEP,
            (Platform::Wasmi | Platform::External { .. }, Some(pace)) => pace * 1000,
            (_, Some(pace)) => pace * 100,
        };
        let straight = plan.until.saturating_sub(plan.first_tick());
        let restores = plan.restore_at.len() as u32 * (1 + u32::from(plan.control));
        GRACE + step * straight.saturating_add(restores.saturating_mul(plan.drift_ticks))
    }
}

fn check_complete(plan: &Plan, trace: &Trace) -> Result<(), String> {
    let can_save = trace.cannot_save.is_none();
    let (save_at, points) = if can_save { (&plan.save_at[..], plan.restore_at.len()) } else { (&[][..], 0) };
    let curve = if points == 0 { 0 } else { plan.drift_ticks as usize };
    let control = usize::from(plan.control);
    let counts = [
        ("hashes", trace.hashes.len(), plan.until.saturating_sub(plan.first_tick()) as usize + 1),
        ("snapshots", trace.saves.len(), save_at.len()),
        ("restores", trace.restored.len(), points),
        ("control runs", trace.pose_only.len(), points * control),
    ];
    for (what, returned, due) in counts {
        if returned != due {
            return Err(format!("{returned} {what} where {due} were due"));
        }
    }
    if trace.restored_curve.len() < curve || trace.pose_only_curve.len() < curve * control {
        return Err(format!("a restore was followed for less than {curve} ticks"));
    }
    if !trace.saves.iter().map(|saved| saved.tick).eq(save_at.iter().copied()) {
        return Err("snapshots of other ticks than those asked for".into());
    }
    if !trace.digests.is_empty() && trace.digests.len() != trace.hashes.len() {
        return Err(format!("{} digests for {} hashes", trace.digests.len(), trace.hashes.len()));
    }
    if trace.hashes.iter().any(String::is_empty) {
        return Err("an empty hash".into());
    }
    Ok(())
}
