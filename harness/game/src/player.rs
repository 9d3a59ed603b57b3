//! Answers the JSON requests of docs/games.md by playing a game of either trait.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::panic;
use std::sync::Once;

use serde::Deserialize;
use serde::de::IgnoredAny;
use sha2::{Digest, Sha256};

use crate::protocol::{Run, Simulation};
use crate::watch::{self, Extreme, Method};
use crate::{Game, Inputs, Result};

const PROTOCOL: u32 = 1;

/// What every request has.
#[derive(Deserialize)]
struct Header {
    protocol: u32,
    turn: Option<IgnoredAny>,
    replay: Option<IgnoredAny>,
    trials: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub(crate) seed: u64,
    from: Option<Saved>,
    until: u64,
    round_trip: bool,
    #[serde(default)]
    keep_world: bool,
    save_at: Vec<u64>,
    state_at: Vec<u64>,
    digests: bool,
    extreme: Option<Extreme>,
    replaced: Vec<String>,
    /// In order of joining.
    pub(crate) players: Vec<Stay>,
}

#[derive(Deserialize)]
pub(crate) struct Saved {
    pub tick: u64,
    #[serde(with = "hex")]
    pub bytes: Vec<u8>,
}

/// A player is in the steps from tick `from` up to tick `until`.
#[derive(Deserialize)]
pub(crate) struct Stay {
    pub name: String,
    pub from: u64,
    pub until: u64,
}

thread_local! {
    /// The method of the game that was called last, and its tick.
    static CALLED: Cell<(Method, u64)> = const { Cell::new((Method::Create, 0)) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Calls a method of the game, so that an error or a panic says which and when.
pub(crate) fn call<T>(method: Method, tick: u64, call: impl FnOnce() -> Result<T>) -> Result<T> {
    CALLED.set((method, tick));
    watch::during(method, call)
        .map_err(|error| format!("{}() at tick {tick} failed: {error}", method.name()).into())
}

/// What the two kinds of game have in common.
pub trait Playable: Sized {
    const IS_MATCH: bool;

    fn create(seed: u64) -> Result<Self>;
    /// Takes the step that produces `tick`.
    fn step(&mut self, tick: u64, request: &Request) -> Result<()>;
    fn save(&self) -> Result<Vec<u8>>;
    fn restore(saved: &[u8]) -> Result<Self>;
    /// A quick hash of all that must match.
    fn checksum(&self) -> u64;
    /// All that must match, as JSON.
    fn state(&self) -> Result<String>;

    /// As `save`, less a match's world.
    fn save_game(&self) -> Result<Vec<u8>> {
        self.save()
    }

    /// Replaces all that `save_game` saved.
    fn restore_game(&mut self, saved: &[u8]) -> Result<()> {
        Self::restore(saved).map(|restored| *self = restored)
    }

    /// The text whose SHA-256 a baseline stores. It never changes.
    fn stable_state(&self) -> Result<String> {
        self.state()
    }

    /// Why the run so far proves nothing.
    fn flaw(&self) -> Option<&'static str> {
        None
    }

    /// Whether its guests are sent only their views.
    fn has_view(&self) -> bool {
        false
    }

    /// Answers a request for the trials of a view.
    fn try_changes(_request: &[u8]) -> Result<String> {
        Err("the game is no match".into())
    }

    /// Answers a request for a turn of a match.
    fn take_turn(_request: &[u8]) -> Result<String> {
        Err("the game is no match".into())
    }

    /// Answers a request about a match replay.
    fn replay(_request: &[u8]) -> Result<String> {
        Err("the game is no match".into())
    }
}

/// A [`Game`], which draws its own inputs.
struct Solo<G>(G);

impl<G: Game> Playable for Solo<G> {
    const IS_MATCH: bool = false;

    fn create(seed: u64) -> Result<Self> {
        G::create(seed).map(Self)
    }

    fn step(&mut self, tick: u64, request: &Request) -> Result<()> {
        self.0.step(&mut Inputs::new(request.seed, tick))
    }

    fn save(&self) -> Result<Vec<u8>> {
        self.0.save()
    }

    fn restore(saved: &[u8]) -> Result<Self> {
        G::restore(saved).map(Self)
    }

    fn checksum(&self) -> u64 {
        isostep::net::checksum(&self.0.state())
    }

    fn state(&self) -> Result<String> {
        Ok(isostep::net::to_json(&self.0.state())?)
    }
}

struct Player<'a, G> {
    request: &'a Request,
    game: PhantomData<G>,
}

struct Playing<G> {
    game: G,
    tick: u64,
}

impl<G: Playable> Simulation for Player<'_, G> {
    type World = Playing<G>;
    type Error = Box<dyn std::error::Error>;

    fn create(&self) -> Result<Playing<G>> {
        Ok(Playing { game: call(Method::Create, 0, || G::create(self.request.seed))?, tick: 0 })
    }

    fn restore(&self, tick: u64, saved: &[u8]) -> Result<Playing<G>> {
        Ok(Playing { game: call(Method::Restore, tick, || G::restore(saved))?, tick })
    }

    fn save(&self, playing: &Playing<G>) -> Result<Vec<u8>> {
        call(Method::Save, playing.tick, || playing.game.save())
    }

    fn step(&self, Playing { game, tick }: &mut Playing<G>) -> Result<()> {
        if self.request.round_trip && self.request.keep_world {
            let saved = call(Method::Save, *tick, || game.save_game())?;
            call(Method::Restore, *tick, || game.restore_game(&saved))?;
        }
        *tick += 1;
        call(Method::Step, *tick, || game.step(*tick, self.request))
    }

    fn tick(&self, playing: &Playing<G>) -> u64 {
        playing.tick
    }

    /// Only the first eight bytes are used.
    fn hash(&self, playing: &Playing<G>) -> Result<[u8; 32]> {
        let mut hash = [0; 32];
        hash[..8].copy_from_slice(
            &call(Method::State, playing.tick, || Ok(playing.game.checksum()))?.to_be_bytes(),
        );
        Ok(hash)
    }
}

fn play<G: Playable>(bytes: &[u8]) -> Result<String> {
    let Header { protocol, turn, replay, trials } = serde_json::from_slice(bytes)?;
    if protocol != PROTOCOL {
        return Err(format!("isostep-game speaks protocol {PROTOCOL}, not {protocol}").into());
    } else if turn.is_some() {
        return G::take_turn(bytes);
    } else if replay.is_some() {
        return G::replay(bytes);
    } else if trials.is_some() {
        return G::try_changes(bytes);
    }
    let request: Request = serde_json::from_slice(bytes)?;
    watch::start_run(request.extreme, &request.replaced);
    let run = Run {
        from: request.from.as_ref().map(|saved| (saved.tick, &saved.bytes[..])),
        until: request.until,
        round_trip: request.round_trip && !request.keep_world,
        save_at: &request.save_at,
    };
    let (mut states, mut digests, mut flaw, mut has_view) = (Vec::new(), Vec::new(), None, false);
    let trace = run.on(&Player { request: &request, game: PhantomData::<G> }, |Playing { game, tick }| {
        if request.state_at.binary_search(tick).is_ok() {
            states.push(call(Method::State, *tick, || game.state())?);
        }
        if request.digests {
            digests.push(hex::encode(Sha256::digest(call(Method::State, *tick, || game.stable_state())?)));
        }
        flaw = game.flaw();
        if *tick == request.until {
            has_view = call(Method::View, *tick, || Ok(game.has_view()))?;
        }
        Ok(())
    })?;
    let reply = serde_json::json!({
        "hashes": Vec::from_iter(trace.hashes.iter().map(|hash| hex::encode(&hash[..8]))),
        "saves": Vec::from_iter(trace.saves.iter().map(hex::encode)),
        "digests": digests, "calls": watch::calls(), "isWatched": watch::is_installed(),
        "isMatch": G::IS_MATCH, "hasView": has_view, "flaw": flaw,
    });
    // The states are JSON already, and a parser would round their numbers.
    Ok(format!(r#"{{"states":[{}],{}"#, states.join(","), &reply.to_string()[1..]))
}

/// The reply to a request, or why there is none.
pub type Answer = std::result::Result<Vec<u8>, String>;

pub(crate) fn answer<G: Playable>(request: &[u8]) -> Answer {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        panic::set_hook(Box::new(|info| {
            let (method, tick) = CALLED.get();
            let message = format!("{}() at tick {tick} {info}", method.name()).replace('\n', " ");
            // With `panic = "abort"` this is all that the harness gets.
            eprintln!("{message}");
            PANIC.set(message);
        }));
    });
    let played = panic::catch_unwind(|| play::<G>(request).map_err(|error| error.to_string()));
    played.unwrap_or_else(|_| Err(take_panic())).map(String::into_bytes)
}

/// `Entry::<G>::answer` is the function below if `G` is a [`Game`], and otherwise that of `MatchEntry`.
pub struct Entry<G>(PhantomData<G>);

impl<G: Game> Entry<G> {
    pub fn answer(request: &[u8]) -> Answer {
        answer::<Solo<G>>(request)
    }
}

/// The message of the last panic. A wasm module traps on one, and its host then asks for this.
pub fn take_panic() -> String {
    PANIC.take()
}

/// How a wasm module, which has no error lines, says that it failed.
pub fn error_reply(error: String) -> Vec<u8> {
    serde_json::json!({ "error": error }).to_string().into_bytes()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    struct Walker(i64);

    impl Game for Walker {
        fn create(_: u64) -> Result<Self> {
            Ok(Self(0))
        }

        fn step(&mut self, _: &mut Inputs) -> Result<()> {
            self.0 -= 1;
            Ok(())
        }

        fn save(&self) -> Result<Vec<u8>> {
            Ok(self.0.to_le_bytes().into())
        }

        fn restore(saved: &[u8]) -> Result<Self> {
            Ok(Self(i64::from_le_bytes(saved.try_into()?)))
        }

        fn state(&self) -> impl serde::Serialize {
            HashMap::from([((1, 0), Some(self.0 as f32)), ((0, 2), None)])
        }
    }

    #[test]
    fn a_baseline_gets_the_hash_of_the_first_release() {
        let request = r#"{"protocol": 1, "seed": 1, "from": null, "until": 1, "roundTrip": true, "saveAt": [],
            "stateAt": [], "digests": true, "extreme": null, "replaced": [], "players": []}"#;
        let reply: serde_json::Value =
            serde_json::from_str(&play::<Solo<Walker>>(request.as_bytes()).unwrap()).unwrap();
        assert_eq!(reply["digests"][1], hex::encode(Sha256::digest(r#"{"[0,2]":null,"[1,0]":-1.0}"#)));
    }
}
