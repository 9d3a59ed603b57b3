//! Answers the JSON requests of docs/protocol.md by playing a [`Game`].

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::panic;
use std::sync::Once;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::protocol::{Run, Simulation};
use crate::{Game, Inputs, Result, canonical};

const PROTOCOL: u32 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    protocol: u32,
    seed: u64,
    from: Option<Saved>,
    until: u64,
    round_trip: bool,
    save_at: Vec<u64>,
    state_at: Vec<u64>,
}

#[derive(Deserialize)]
struct Saved {
    tick: u64,
    #[serde(with = "hex")]
    bytes: Vec<u8>,
}

thread_local! {
    /// The method of the game that was called last, and its tick.
    static CALLED: Cell<(&'static str, u64)> = const { Cell::new(("", 0)) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Calls a method of the game, so that an error or a panic says which and when.
fn call<T>(method: &'static str, tick: u64, call: impl FnOnce() -> Result<T>) -> Result<T> {
    CALLED.set((method, tick));
    call().map_err(|error| format!("{method}() at tick {tick} failed: {error}").into())
}

struct Player<G> {
    seed: u64,
    game: PhantomData<G>,
}

struct Playing<G> {
    game: G,
    tick: u64,
}

impl<G: Game> Playing<G> {
    fn state(&self) -> Result<String> {
        call("state", self.tick, || Ok(canonical::to_json(&self.game.state())?))
    }
}

impl<G: Game> Simulation for Player<G> {
    type World = Playing<G>;
    type Error = Box<dyn std::error::Error>;

    fn create(&self) -> Result<Playing<G>> {
        Ok(Playing { game: call("create", 0, || G::create(self.seed))?, tick: 0 })
    }

    fn restore(&self, tick: u64, saved: &[u8]) -> Result<Playing<G>> {
        Ok(Playing { game: call("restore", tick, || G::restore(saved))?, tick })
    }

    fn save(&self, playing: &Playing<G>) -> Result<Vec<u8>> {
        call("save", playing.tick, || playing.game.save())
    }

    fn step(&self, Playing { game, tick }: &mut Playing<G>) -> Result<()> {
        *tick += 1;
        call("step", *tick, || game.step(&mut Inputs::new(self.seed, *tick)))
    }

    fn tick(&self, playing: &Playing<G>) -> u64 {
        playing.tick
    }

    fn hash(&self, playing: &Playing<G>) -> Result<[u8; 32]> {
        Ok(Sha256::digest(playing.state()?).into())
    }
}

fn play<G: Game>(request: &[u8]) -> Result<String> {
    let request: Request = serde_json::from_slice(request)?;
    if request.protocol != PROTOCOL {
        return Err(format!("isostep-game speaks protocol {PROTOCOL}, not {}", request.protocol).into());
    }
    let run = Run {
        from: request.from.as_ref().map(|saved| (saved.tick, &saved.bytes[..])),
        until: request.until,
        round_trip: request.round_trip,
        save_at: &request.save_at,
    };
    let mut states = Vec::new();
    let trace = run.on(&Player { seed: request.seed, game: PhantomData::<G> }, |playing| {
        if request.state_at.binary_search(&playing.tick).is_ok() {
            states.push(playing.state()?);
        }
        Ok(())
    })?;
    let hashes = serde_json::Value::from_iter(trace.hashes.iter().map(hex::encode));
    let saves = serde_json::Value::from_iter(trace.saves.iter().map(hex::encode));
    Ok(format!(r#"{{"hashes":{hashes},"saves":{saves},"states":[{}]}}"#, states.join(",")))
}

/// The reply to a request, or why there is none.
pub fn answer<G: Game>(request: &[u8]) -> std::result::Result<Vec<u8>, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        panic::set_hook(Box::new(|info| {
            let (method, tick) = CALLED.get();
            let message = format!("{method}() at tick {tick} {info}").replace('\n', " ");
            // With `panic = "abort"` this is all that the harness gets.
            eprintln!("{message}");
            PANIC.set(message);
        }));
    });
    let played = panic::catch_unwind(|| play::<G>(request).map_err(|error| error.to_string()));
    played.unwrap_or_else(|_| Err(take_panic())).map(String::into_bytes)
}

/// The message of the last panic. A wasm module traps on one, and its host then asks for this.
pub fn take_panic() -> String {
    PANIC.take()
}

/// How a wasm module, which has no error lines, says that it failed.
pub fn error_reply(error: String) -> Vec<u8> {
    serde_json::json!({ "error": error }).to_string().into_bytes()
}
