//! Turns a plan into requests of the protocol, which knows only straight runs and runs from a save.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::state::State;
use crate::engine::peer::{PeerReply, Turn};
use crate::engine::replay::{ReplayReply, ReplayRequest};
use crate::engine::schedule::Stay;
use crate::engine::trials::{TrialReply, TrialRequest};
use crate::engine::{Extreme, Frame, Plan, Saved, Session, Stray, Trace, first_difference};
use crate::platform::{Failure, Runner};
use crate::scene_file::SceneFile;

const PROTOCOL: u32 = 1;

pub struct GameSession {
    pub runner: Box<dyn Runner>,
    pub schedule: Vec<Stay>,
}

#[derive(Default)]
struct Request<'a> {
    from: Option<&'a Saved>,
    until: u32,
    round_trip: bool,
    keep_world: bool,
    save_at: BTreeSet<u32>,
    state_at: BTreeSet<u32>,
    digests: bool,
    extreme: Option<Extreme>,
    replaced: BTreeSet<String>,
}

/// What any answer may be in place of the one that was asked for.
#[derive(Deserialize)]
struct Refusal {
    error: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Answer {
    hashes: Vec<String>,
    digests: Vec<String>,
    calls: Vec<String>,
    is_match: bool,
    has_view: bool,
    is_watched: bool,
    flaw: Option<String>,
    /// Absent if the game cannot save.
    saves: Option<Vec<String>>,
    states: Vec<Box<RawValue>>,
}

/// An answer that has all that was asked for.
struct Reply {
    /// With only what needs no checking or decoding.
    trace: Trace,
    saves: Option<Vec<Saved>>,
    states: Vec<(u32, Box<RawValue>)>,
}

impl Reply {
    fn state(&self, wanted: Option<u32>) -> Option<&str> {
        self.states.iter().find(|(tick, _)| Some(*tick) == wanted).map(|(_, state)| state.get())
    }

    fn frames(&self, wanted: impl Fn(u32) -> bool) -> Vec<Frame> {
        let states = self.states.iter().filter(|(tick, _)| wanted(*tick));
        states.map(|(tick, state)| Frame { tick: *tick, bodies: State::parse(state.get()).poses() }).collect()
    }
}

/// One seed on one platform.
struct Player<'a> {
    session: &'a mut GameSession,
    seed: u32,
    limit: Duration,
}

/// Says what to do about a wasm module that called into JavaScript, whose import has a name like `__wbg_now_1e80`.
fn explain_import(failure: Failure) -> Failure {
    let text = failure.to_string();
    let Some((_, rest)) = text.split_once("the job called the import ") else { return failure };
    let import = rest.split_whitespace().next().unwrap_or(rest);
    let bound = import.strip_prefix("__wbg_").and_then(|name| name.rsplit_once('_'));
    Failure::Refused(format!(
        "the game calls out of wasm, to `{}`. Crates do that to read a clock (web-time, instant, chrono) or to draw \
         random numbers (getrandom, rand). In the rules, count ticks and use a seeded generator instead",
        bound.map_or(import, |(name, _)| name)
    ))
}

impl GameSession {
    fn call<T: DeserializeOwned>(&mut self, mut request: Value, limit: Duration) -> Result<T, Failure> {
        request["protocol"] = PROTOCOL.into();
        let answer = self.runner.call(request.to_string().as_bytes(), limit).map_err(explain_import)?;
        let malformed = |error: serde_json::Error| Failure::BadAnswer(error.to_string());
        match serde_json::from_slice(&answer).map_err(malformed)? {
            Refusal { error: Some(error) } => Err(Failure::Refused(error)),
            Refusal { error: None } => serde_json::from_slice(&answer).map_err(malformed),
        }
    }
}

impl<'a> Player<'a> {
    fn new(session: &'a mut GameSession, scene: &SceneFile, limit: Duration) -> Result<Self, Failure> {
        let seed = serde_json::from_slice(&scene.bytes)
            .map_err(|_| Failure::BadInput("a game plays seeds, not scenes".into()))?;
        Ok(Self { session, seed, limit })
    }

    fn call<T: DeserializeOwned>(&mut self, mut request: Value) -> Result<T, Failure> {
        request["seed"] = self.seed.into();
        self.session.call(request, self.limit)
    }

    fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        let Request { from, until, round_trip, keep_world, save_at, state_at, digests, extreme, replaced } =
            request;
        let answer = self.call(json!({
            "from": from, "until": until, "roundTrip": round_trip, "saveAt": save_at, "stateAt": state_at,
            "digests": digests, "extreme": extreme, "replaced": replaced, "players": self.session.schedule,
            "keepWorld": keep_world,
        }))?;
        let Answer { hashes, digests, calls, is_match, has_view, is_watched, flaw, saves, states } = answer;
        let ticks = until.saturating_sub(from.map_or(0, |saved| saved.tick)) as usize + 1;
        let saved = saves.as_ref().map_or(save_at.len(), Vec::len);
        for (what, returned, due) in [
            ("hashes", hashes.len(), ticks),
            ("saves", saved, save_at.len()),
            ("states", states.len(), state_at.len()),
        ] {
            if returned != due {
                return Err(Failure::BadAnswer(format!("{returned} {what} where {due} were due")));
            }
        }
        let decode = |(&tick, text)| hex::decode(text).map(|bytes| Saved { tick, bytes });
        let saves = saves.map(|saves| save_at.iter().zip(saves).map(decode).collect()).transpose();
        let saves = saves.map_err(|error| Failure::BadAnswer(format!("a save is not hex: {error}")))?;
        let trace =
            Trace { hashes, digests, calls, is_match, has_view, is_watched, flaw, ..Trace::default() };
        Ok(Reply { trace, saves, states: state_at.into_iter().zip(states).collect() })
    }

    /// Follows each restore beside the straight run, whose hashes start at tick 0. States are fetched only
    /// for those that stray, to measure how far.
    fn measure_drift(&mut self, points: &[&Saved], ticks: u32, trace: &mut Trace) -> Result<(), Failure> {
        let run = |from| Request { from: Some(from), until: from.tick + ticks, ..Request::default() };
        for &saved in points {
            let hashes = self.ask(run(saved))?.trace.hashes;
            trace.restored.push(Stray::at(first_difference(&trace.hashes, &hashes, saved.tick)));
        }
        trace.restored_curve = vec![0.0; ticks as usize];

        let every = ticks.div_ceil(Stray::SAMPLES) as usize;
        let samples = |saved: &Saved| (saved.tick + 1..=saved.tick + ticks).rev().step_by(every);
        let strayed: Vec<_> =
            points.iter().zip(&mut trace.restored).filter(|(_, stray)| stray.strayed()).collect();
        let state_at: BTreeSet<_> = strayed.iter().flat_map(|(saved, _)| samples(saved)).collect();
        let Some(&until) = state_at.last() else { return Ok(()) };
        let expected = self.ask(Request { until, state_at, ..Request::default() })?.frames(|_| true);
        for (saved, stray) in strayed {
            let actual =
                self.ask(Request { state_at: samples(saved).collect(), ..run(saved) })?.frames(|_| true);
            stray.compare_frames(saved.tick, &expected, &actual, &mut trace.restored_curve);
        }
        Ok(())
    }

    fn carry_out(&mut self, plan: &Plan) -> Result<Trace, Failure> {
        let first = plan.first_tick();
        let is_frame = |tick: u32| {
            let is_regular = plan.frames_every.is_some_and(|every| tick.is_multiple_of(every));
            tick >= plan.frames_from && (is_regular || plan.frames_at.contains(&tick))
        };
        let frame_ticks = (first..=plan.until).filter(|&tick| is_frame(tick));
        let reply = self.ask(Request {
            from: plan.from.as_ref(),
            until: plan.restore_at.last().map_or(plan.until, |last| plan.until.max(last + plan.drift_ticks)),
            round_trip: plan.round_trip,
            keep_world: plan.keep_world,
            save_at: plan.save_at.iter().chain(&plan.restore_at).copied().collect(),
            state_at: frame_ticks.chain(plan.inspect_at).collect(),
            digests: plan.digests,
            extreme: plan.extreme,
            replaced: plan.replaced.clone(),
        })?;
        let state = reply.state(plan.inspect_at).unwrap_or_default();
        let unchanged = reply.trace.hashes.iter().all(|hash| *hash == reply.trace.hashes[0]);
        let mut trace = Trace {
            flaw: reply.trace.flaw.clone().or(unchanged.then(|| "the state never changed".into())),
            cannot_save: reply.saves.is_none().then(|| "the game's replies have no `saves`".into()),
            rules_version: State::parse(state).rules_version,
            state: state.into(),
            frames: reply.frames(is_frame),
            saves: reply.saves.unwrap_or_default(),
            ..reply.trace
        };
        let saves = std::mem::take(&mut trace.saves);
        let points: Vec<_> = saves.iter().filter(|saved| plan.restore_at.contains(&saved.tick)).collect();
        if !points.is_empty() {
            self.measure_drift(&points, plan.drift_ticks, &mut trace)?;
        }
        trace.saves = saves.into_iter().filter(|saved| plan.save_at.contains(&saved.tick)).collect();
        trace.hashes.truncate(plan.until.saturating_sub(first) as usize + 1);
        Ok(trace)
    }
}

impl Session for GameSession {
    fn version(&self) -> String {
        self.runner.version()
    }

    fn run(&mut self, scene: &SceneFile, plan: &Plan, limit: Duration) -> Result<Trace, Failure> {
        Player::new(self, scene, limit)?.carry_out(plan)
    }

    fn play(&mut self, scene: &SceneFile, turn: &Turn, limit: Duration) -> Result<PeerReply, Failure> {
        Player::new(self, scene, limit)?.call(json!({ "turn": turn }))
    }

    fn try_changes(
        &mut self,
        scene: &SceneFile,
        request: &TrialRequest,
        limit: Duration,
    ) -> Result<TrialReply, Failure> {
        let request = json!({ "trials": request, "players": self.schedule });
        Player::new(self, scene, limit)?.call(request)
    }

    fn replay(&mut self, request: &ReplayRequest, limit: Duration) -> Result<ReplayReply, Failure> {
        self.call(json!({ "replay": request }), limit)
    }

    fn restart(&mut self) -> Result<(), Failure> {
        self.runner.restart()
    }
}
