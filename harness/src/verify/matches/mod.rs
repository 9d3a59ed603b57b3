//! The real match: a `Host` and its `Guest`s, each in its own process, on unlike platforms and over a bad link.
//!
//! The straight runs test the rules. This tests all else that a match relies on: the copies that a rollback makes,
//! the checksum, the state that a late joiner is sent, and the host's save. The guests themselves find a desync,
//! by comparing checksums with the host on every tick. Guests with a view run no rules, so there the host is compared
//! with its replay.

mod cast;
mod link;

use std::time::Duration;

use indicatif::ProgressBar;

pub use self::cast::Cast;
use self::cast::Part;
use self::link::{LATENCY, Link};
use super::probe::Probe;
use crate::engine::Engine;
use crate::engine::game::seeded;
use crate::engine::peer::{Desync, Packet, PeerFrame, PeerReply, Start, Turn};
use crate::engine::replay::ReplayRequest;
use crate::platform::{Failure, Platform};
use crate::report::{CheckKind, GuestSummary, MatchSummary};
use crate::scene_file::SceneFile;

/// Long enough for a late joiner, a restored host and a leaver.
pub const SHORTEST: u32 = 600;
/// The frames of a turn, in milliseconds from its start: 60 a second.
const FRAMES: [u32; 3] = [0, LATENCY / 3, 2 * LATENCY / 3];
/// A guest has shown that it follows a host after so many of its checksums, or frames of a view.
const PROOFS_NEEDED: u32 = 30;
/// How long to wait, in milliseconds of the match: for a tick, for a guest to catch up, for a desync's states.
const PATIENCE: u32 = 60_000;

/// A host with a view refuses the seed 0, or replaces it with a random one.
pub fn hostable(scene: &SceneFile) -> SceneFile {
    if scene.bytes == seeded(0).bytes { seeded(u32::MAX) } else { scene.clone() }
}

/// Two peers that disagreed.
pub struct Disagreement {
    /// [`CheckKind::Match`] or [`CheckKind::Replay`].
    pub kind: CheckKind,
    pub tick: u32,
    pub host: String,
    /// The platform of the guest, the restored host or the replay.
    pub platform: String,
    /// The host's state and the other's, if they could be had.
    pub states: Option<[Vec<u8>; 2]>,
    /// The tick that they are of.
    pub states_tick: u32,
}

impl Disagreement {
    fn of_peers(tick: u32, host: &Peer, other: &Platform, states: Option<[Vec<u8>; 2]>) -> Self {
        let (host, platform) = (host.probe.platform.name().into(), other.name().into());
        Self { kind: CheckKind::Match, tick, host, platform, states, states_tick: tick }
    }
}

/// Why a match ended early.
enum Stop {
    Disagreed(Disagreement),
    Incomplete(String),
}

struct Peer {
    probe: Probe,
    last: PeerReply,
}

impl Peer {
    /// For a guest. It gets either checksums or frames.
    fn proofs(&self) -> u32 {
        self.last.checksums + self.last.frames
    }

    /// For a host that has just been asked to save.
    fn state(&self) -> &[u8] {
        self.last.state.as_ref().map_or("", |state| state.get()).as_bytes()
    }
}

struct Guest<'a> {
    part: &'a Part<'a>,
    peer: Peer,
    to_host: Link,
    from_host: Link,
    /// Its [proofs](Peer::proofs) when its present host started.
    earlier_proofs: u32,
    /// The time and the confirmed tick at which it first counted a desync.
    desynced: Option<(u32, u32)>,
}

/// One match to be played.
pub struct Match<'a> {
    pub engine: &'a dyn Engine,
    pub scene: &'a SceneFile,
    pub cast: &'a Cast<'a>,
    pub time_limit: Option<Duration>,
    pub bar: &'a ProgressBar,
}

/// A match under way.
struct Playing<'a> {
    game: &'a Match<'a>,
    /// In milliseconds.
    now: u32,
    guests: Vec<Guest<'a>>,
    summary: MatchSummary,
}

impl Match<'_> {
    /// Plays for at least this many ticks, or up to the first disagreement.
    pub fn play(&self, ticks: u32) -> (MatchSummary, Option<Disagreement>) {
        let summary = MatchSummary { host: self.cast.host.name().into(), ..MatchSummary::default() };
        let mut playing = Playing { game: self, now: 0, guests: Vec::new(), summary };
        let stop = playing.run(ticks.max(SHORTEST)).err();
        playing.dismiss(|_| true);
        match stop {
            Some(Stop::Disagreed(disagreement)) => (playing.summary, Some(disagreement)),
            Some(Stop::Incomplete(why)) => (MatchSummary { incomplete: Some(why), ..playing.summary }, None),
            None => (playing.summary, None),
        }
    }

    fn start(&self, platform: &Platform, start: Start) -> Result<Peer, Stop> {
        let probe = Probe::open(self.engine, platform, self.time_limit).map_err(failed(platform))?;
        let mut peer = Peer { probe, last: PeerReply::default() };
        let save = matches!(start, Start::Host { saved: Some(_) });
        self.take(&mut peer, &Turn { start: Some(start), save, ..Turn::default() })?;
        Ok(peer)
    }

    fn take(&self, peer: &mut Peer, turn: &Turn) -> Result<(), Stop> {
        peer.last = peer.probe.play(self.scene, turn).map_err(failed(&peer.probe.platform))?;
        Ok(())
    }
}

fn failed(platform: &Platform) -> impl Fn(Failure) -> Stop {
    move |failure| Stop::Incomplete(format!("{platform} {failure}"))
}

/// The frames of the turn that starts at `now`, with what `receive` gives for the time of each.
fn frames(now: u32, mut receive: impl FnMut(u32) -> Vec<Packet>) -> Vec<PeerFrame> {
    FRAMES.map(|after| PeerFrame { now: now + after, packets: receive(now + after) }).into()
}

impl<'a> Playing<'a> {
    fn run(&mut self, ticks: u32) -> Result<(), Stop> {
        let game = self.game;
        let mut host = game.start(game.cast.host, Start::Host { saved: None })?;
        // A game's set-up may have stepped its world.
        let first_tick = host.last.tick;
        let mut waiting: Vec<_> = game.cast.guests.iter().filter(|part| part.from < ticks).collect();
        let mut progressed_at = 0;
        loop {
            let tick = host.last.tick.saturating_sub(first_tick);
            if tick > self.summary.ticks && self.summary.ticks < ticks {
                progressed_at = self.now;
                game.bar.set_message(format!("{}: tick {tick} of a match", game.scene.name));
            }
            self.summary.ticks = tick;
            let behind = self.guests.iter().find(|guest| !guest.follows());
            if tick >= ticks && behind.is_none() && self.summary.restored_host.is_some() {
                return self.check_replay(host);
            } else if self.now - progressed_at > PATIENCE {
                return Err(Stop::Incomplete(match behind.filter(|_| tick >= ticks) {
                    Some(guest) => format!("{} heard too little from the host", guest.name()),
                    None => format!("the host stopped at tick {tick}"),
                }));
            }
            if tick >= ticks / 2 && self.summary.restored_host.is_none() && behind.is_none() {
                host = self.restore(host)?;
            }

            let leave = self.dismiss(|guest| tick >= guest.part.until && guest.desynced.is_none());
            let is_due = |part: &mut &Part| {
                tick >= part.from && self.guests.iter().all(|guest| guest.part.seat.name != part.seat.name)
            };
            // A player who comes back does so in a later turn than the one in which they left.
            let joining: Vec<_> = waiting.extract_if(.., |part| leave.is_empty() && is_due(part)).collect();
            let join = joining.iter().map(|part| part.seat.clone()).collect();
            joining.into_iter().try_for_each(|part| self.admit(part))?;
            self.host_turn(&mut host, Turn { join, leave, ..Turn::default() })?;
            self.guest_turns(&host)?;
            self.now += LATENCY;
        }
    }

    fn admit(&mut self, part: &'a Part<'a>) -> Result<(), Stop> {
        let peer = self.game.start(part.platform, Start::Guest { seat: part.seat.clone() })?;
        let number = (self.guests.len() + self.summary.guests.len()) as u64;
        let seed: u64 = serde_json::from_slice(&self.game.scene.bytes).unwrap_or_default();
        let [to_host, from_host] = [0, 1].map(|way| Link::new(seed << 32 | number << 1 | way));
        self.guests.push(Guest { part, peer, to_host, from_host, earlier_proofs: 0, desynced: None });
        Ok(())
    }

    /// Ends some guests, and returns their names.
    fn dismiss(&mut self, leaves: impl Fn(&Guest) -> bool) -> Vec<String> {
        let mut names = Vec::new();
        for Guest { part, peer, .. } in self.guests.extract_if(.., |guest| leaves(guest)) {
            names.push(part.seat.name.clone());
            self.summary.guests.push(GuestSummary {
                name: part.seat.name.clone(),
                platform: part.platform.name().into(),
                joined_at: part.from,
                checksums: peer.last.checksums,
                frames: peer.last.frames,
                rollbacks: peer.last.rollbacks,
            });
        }
        names
    }

    /// Saves the host, and goes on from that save in a new process.
    fn restore(&mut self, mut old: Peer) -> Result<Peer, Stop> {
        let game = self.game;
        game.take(&mut old, &Turn { save: true, ..Turn::default() })?;
        let saved = old.last.saved.take().ok_or_else(|| Stop::Incomplete("the host gave no save".into()))?;
        let new = game.start(game.cast.restored_host, Start::Host { saved: Some(saved) })?;
        self.summary.restored_host = Some(new.probe.platform.name().into());
        // The guests take the new host's state on trust, so they would not notice what it has lost.
        let states = [old.state(), new.state()];
        if !game.engine.diff(states[0], states[1]).is_empty() {
            let states = Some(states.map(Vec::from));
            return Err(Stop::Disagreed(Disagreement::of_peers(
                old.last.tick,
                &old,
                &new.probe.platform,
                states,
            )));
        }
        self.guests.iter_mut().for_each(|guest| guest.earlier_proofs = guest.peer.proofs());
        Ok(new)
    }

    /// Plays the host's recording, if it made one. That has the guests' lags, and makes no views.
    fn check_replay(&mut self, mut host: Peer) -> Result<(), Stop> {
        let Match { engine, cast, time_limit, .. } = self.game;
        self.game.take(&mut host, &Turn { save: true, ..Turn::default() })?;
        let Some(bytes) = host.last.replay.take() else { return Ok(()) };
        let (platform, last) = (cast.restored_host, host.last.tick);
        let probe = Probe::open(*engine, platform, *time_limit).map_err(failed(platform))?;
        let ask = |request| probe.replay(&request, last).map_err(failed(platform));
        if let Some(why) = ask(ReplayRequest::Open { bytes, version: Some(String::new()) })?.unreadable {
            return Err(Stop::Incomplete(format!("{platform} cannot open its replay: {why}")));
        }
        let until = last.into();
        let played = ask(ReplayRequest::Play { from: until, until, state_at: vec![until], views: false })?;
        self.summary.replayed_on = Some(platform.name().into());
        let state = played.ticks.first().and_then(|tick| tick.state.as_ref()).map_or("", |state| state.get());
        let states = [host.state(), state.as_bytes()];
        if played.first_mismatch.is_none() && engine.diff(states[0], states[1]).is_empty() {
            return Ok(());
        }
        let found = Disagreement::of_peers(last, &host, platform, Some(states.map(Vec::from)));
        let tick = played.first_mismatch.map_or(last, |tick| tick as u32);
        Err(Stop::Disagreed(Disagreement {
            kind: CheckKind::Replay,
            tick,
            host: cast.host.name().into(),
            ..found
        }))
    }

    fn host_turn(&mut self, host: &mut Peer, turn: Turn) -> Result<(), Stop> {
        let arrived = |now| self.guests.iter_mut().flat_map(|guest| guest.to_host.receive(now)).collect();
        self.game.take(host, &Turn { frames: frames(self.now, arrived), ..turn })?;
        if let Some(Desync { tick, host: state, guest: copy }) = &host.last.desync {
            let states = Some([state, copy].map(|own| own.get().into()));
            return Err(Stop::Disagreed(Disagreement::of_peers(*tick, host, &host.probe.platform, states)));
        }
        for (after, packets) in FRAMES.iter().zip(&host.last.sent) {
            for packet in packets {
                let addressee = self.guests.iter_mut().filter(|guest| guest.part.seat.name == packet.guest);
                addressee.for_each(|guest| guest.from_host.send(self.now + after, packet));
            }
        }
        Ok(())
    }

    fn guest_turns(&mut self, host: &Peer) -> Result<(), Stop> {
        for guest in &mut self.guests {
            let frames = frames(self.now, |now| guest.from_host.receive(now).collect());
            self.game.take(&mut guest.peer, &Turn { frames, ..Turn::default() })?;
            for (after, packets) in FRAMES.iter().zip(&guest.peer.last.sent) {
                packets.iter().for_each(|packet| guest.to_host.send(self.now + after, packet));
            }
            guest.check(self.now, host)?;
        }
        Ok(())
    }
}

impl Guest<'_> {
    fn name(&self) -> String {
        format!("the guest {} on {}", self.part.seat.name, self.part.platform)
    }

    /// Whether it has shown that it follows the present host.
    fn follows(&self) -> bool {
        self.desynced.is_none() && self.peer.proofs() >= self.earlier_proofs + PROOFS_NEEDED
    }

    /// Stops the match if this guest has desynced or is out. The states of a desync come with its repair.
    fn check(&mut self, now: u32, host: &Peer) -> Result<(), Stop> {
        let last = &self.peer.last;
        if last.desyncs > 0 {
            self.desynced.get_or_insert((now, last.tick));
        }
        let (tick, states) = match (&last.desync, self.desynced, &last.closed) {
            (Some(Desync { tick, host, guest }), ..) => {
                (*tick, Some([host, guest].map(|state| state.get().into())))
            }
            (None, Some((since, tick)), closed) if closed.is_some() || now - since > PATIENCE / 4 => {
                (tick, None)
            }
            (None, None, Some(reason)) => {
                return Err(Stop::Incomplete(format!("{} was closed: {reason}", self.name())));
            }
            _ => return Ok(()),
        };
        Err(Stop::Disagreed(Disagreement::of_peers(tick, host, self.part.platform, states)))
    }
}
