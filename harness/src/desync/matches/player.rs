//! A game on one platform, playing the files of its matches.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Desync, MatchFile};
use crate::engine::replay::{PlayedTick, ReplayReply, ReplayRequest};
use crate::engine::{Engine, Session};
use crate::platform::{Failure, Platform};
use crate::{Error, Result, progress};

/// The most ticks and states that one request asks for, which bounds its reply and its time.
const TICKS_PER_REQUEST: u64 = 600;
const STATES_PER_REQUEST: usize = 30;
const REQUEST_LIMIT: Duration = Duration::from_secs(180);

/// A room or a Rust game, built for the platforms that are to play it.
pub struct MatchGame {
    pub engine: Box<dyn Engine>,
    /// The `version` that its host had, if the user gave it.
    pub version: Option<String>,
    pub time_limit: Option<Duration>,
}

impl MatchGame {
    pub fn start<'a>(&'a self, platform: &'a Platform) -> Result<MatchPlayer<'a>, Failure> {
        Ok(MatchPlayer { game: self, platform, session: self.engine.open(platform)?, is_used: false })
    }

    /// For a command that has one platform, and cannot do without it.
    pub fn start_only<'a>(&'a self, platform: &'a Platform) -> Result<MatchPlayer<'a>> {
        self.start(platform).map_err(|failure| Error::Inconclusive(format!("{platform} {failure}")))
    }
}

/// A replay as one platform played it.
pub struct Run {
    pub first_tick: u64,
    /// The first tick, and each after it.
    pub ticks: Vec<PlayedTick>,
    /// The first tick whose checksum was not the host's.
    pub first_mismatch: Option<u64>,
    pub rules_version: u32,
    /// Whether the game has newer rules, under which a mismatch is to be expected.
    pub is_older: bool,
}

impl Run {
    pub fn last_tick(&self) -> u64 {
        self.first_tick + self.ticks.len() as u64 - 1
    }

    pub fn span(&self) -> RangeInclusive<u64> {
        self.first_tick..=self.last_tick()
    }

    /// `tick` must be in its span.
    pub fn at(&self, tick: u64) -> &PlayedTick {
        &self.ticks[(tick - self.first_tick) as usize]
    }

    /// The ticks that both have.
    pub fn shared_with(&self, other: &Self) -> RangeInclusive<u64> {
        self.first_tick.max(other.first_tick)..=self.last_tick().min(other.last_tick())
    }

    /// The first of those on which their states differ.
    pub fn parts_from(&self, other: &Self) -> Option<u64> {
        self.shared_with(other).find(|&tick| self.at(tick).hash != other.at(tick).hash)
    }
}

/// States are JSON, in the form that [`Engine::diff`] reads.
pub struct MatchPlayer<'a> {
    game: &'a MatchGame,
    pub platform: &'a Platform,
    session: Box<dyn Session>,
    is_used: bool,
}

impl MatchPlayer<'_> {
    pub fn version(&self) -> String {
        self.session.version()
    }

    /// The error of a command that has only this platform.
    pub fn blame(&self, file: &MatchFile, failure: Failure) -> Error {
        match failure {
            Failure::BadInput(cause) => Error::input(&file.path, cause),
            failure => Error::Inconclusive(format!("{}: {} {failure}", file.path.display(), self.platform)),
        }
    }

    /// Plays the whole replay.
    pub fn run(&mut self, file: &MatchFile) -> Result<Run, Failure> {
        let ReplayReply { first_tick, last_tick, rules_version, is_older, .. } = self.open(file)?;
        let mut ticks = Vec::new();
        let first_mismatch = self.play(first_tick..=last_tick, &[], false, |_, played| ticks.push(played))?;
        Ok(Run { first_tick, ticks, first_mismatch, rules_version, is_older })
    }

    /// Plays it again, and gives `each` the ticks of `wanted`, which ascend, with their states.
    pub fn states(
        &mut self,
        file: &MatchFile,
        wanted: &[u64],
        views: bool,
        mut each: impl FnMut(u64, PlayedTick),
    ) -> Result<(), Failure> {
        let Some((&first, &last)) = wanted.first().zip(wanted.last()) else { return Ok(()) };
        self.open(file)?;
        let with_state = |tick, played: PlayedTick| {
            if played.state.is_some() {
                each(tick, played);
            }
        };
        self.play(first..=last, wanted, views, with_state).map(drop)
    }

    pub fn state_at(&mut self, file: &MatchFile, tick: u64) -> Result<String, Failure> {
        let mut state = None;
        self.states(file, &[tick], false, |_, played| state = played.state)?;
        Ok(state.ok_or_else(no_state)?.get().into())
    }

    /// The host's state, and the guest's.
    pub fn read(&mut self, desync: &Desync) -> Result<[String; 2], Failure> {
        let mut read = |bytes| {
            let reply = self.ask(&ReplayRequest::Read { bytes: hex::encode(bytes) })?;
            Ok(reply.state.ok_or_else(no_state)?.get().into())
        };
        Ok([read(&desync.host)?, read(&desync.guest)?])
    }

    /// Each time in a new process, since a game that desyncs may remember an earlier run.
    fn open(&mut self, file: &MatchFile) -> Result<ReplayReply, Failure> {
        if self.is_used {
            self.session.restart()?;
        }
        self.ask(&ReplayRequest::Open {
            bytes: hex::encode(&file.replay),
            version: self.game.version.clone(),
        })
    }

    /// Returns the first mismatch.
    fn play(
        &mut self,
        span: RangeInclusive<u64>,
        mut wanted: &[u64],
        views: bool,
        mut each: impl FnMut(u64, PlayedTick),
    ) -> Result<Option<u64>, Failure> {
        let (mut from, last) = span.into_inner();
        let bar = progress::logged_bar(last - from + 1).with_message(format!("ticks on {}", self.platform));
        loop {
            let full_at = wanted.get(STATES_PER_REQUEST - 1).copied().unwrap_or(last);
            let until = last.min(full_at).min(from + TICKS_PER_REQUEST);
            let state_at;
            (state_at, wanted) = wanted.split_at(wanted.partition_point(|&tick| tick <= until));
            let reply = self.ask(&ReplayRequest::Play { from, until, state_at: state_at.into(), views })?;
            if reply.ticks.len() as u64 != until - from + 1 {
                return Err(Failure::BadAnswer(format!(
                    "{} ticks from {from} to {until}",
                    reply.ticks.len()
                )));
            }
            (from..).zip(reply.ticks).for_each(|(tick, played)| each(tick, played));
            if until == last {
                return Ok(reply.first_mismatch);
            }
            bar.inc(until + 1 - from);
            from = until + 1;
        }
    }

    fn ask(&mut self, request: &ReplayRequest) -> Result<ReplayReply, Failure> {
        self.is_used = true;
        let reply = self.session.replay(request, self.game.time_limit.unwrap_or(REQUEST_LIMIT))?;
        match reply.unreadable {
            Some(why) if why.contains("another version") => Err(Failure::BadInput(format!(
                "{why}. Give the host's `version` as --game-version, and a game with the same declared inputs"
            ))),
            Some(why) => Err(Failure::BadInput(why)),
            None => Ok(reply),
        }
    }
}

fn no_state() -> Failure {
    Failure::BadAnswer("no state".into())
}
