//! Answers `isostep verify` with the very `Rules` that a match plays.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use isostep::World;
use isostep_game::matches::MatchEntry;
use isostep_game::player::Entry;

use super::IsostepNative;
use crate::convert::report;
use crate::rules::Rules;
use crate::stage::{Audit, Stage};

thread_local! {
    /// The tree of `verify.gd`, and the stage of the scene that it loaded last.
    static RUNNER: RefCell<Option<Gd<Object>>> = const { RefCell::new(None) };
    static STAGE: RefCell<Option<Rc<Stage>>> = const { RefCell::new(None) };
}

pub fn is_running() -> bool {
    RUNNER.with_borrow(Option::is_some)
}

fn ask_runner(method: &str) -> Variant {
    RUNNER.with_borrow(Clone::clone).expect("rules are played by a match or by `verify`").call(method, &[])
}

/// The scene that is loaded. A process that begins with a restore has none yet.
pub fn stage() -> Rc<Stage> {
    STAGE.with_borrow(Clone::clone).unwrap_or_else(|| {
        // The harness reports a panic with its message.
        let stage = Stage::of(&ask_runner("load_world").to()).unwrap_or_else(|error| panic!("{error}"));
        stage.audit.set(Audit::Record);
        STAGE.set(Some(stage.clone()));
        stage
    })
}

/// Loads the scene anew.
pub fn restart() -> (World, Rules) {
    STAGE.take();
    stage().snapshot().unwrap_or_else(|error| panic!("{error}")).into_live()
}

/// Adds to a run's reply what `hazards.gd` has found. The reply is not parsed, since that would round its numbers.
fn with_flaw(reply: Vec<u8>) -> Vec<u8> {
    const NO_FLAW: &str = r#""flaw":null"#;
    let text = String::from_utf8_lossy(&reply);
    match text.contains(NO_FLAW).then(|| ask_runner("flaw").to::<String>()) {
        Some(flaw) if !flaw.is_empty() => {
            text.replace(NO_FLAW, &format!(r#""flaw":{}"#, serde_json::Value::from(flaw))).into()
        }
        _ => reply,
    }
}

#[godot_api(secondary)]
impl IsostepNative {
    /// Answers requests on standard input until it ends.
    #[func]
    fn serve(runner: Gd<Object>) {
        RUNNER.set(Some(runner));
        let outcome = isostep_game::protocol::serve(|request| {
            let answer = Entry::<Rules>::answer(request).map(with_flaw);
            // No frame ends while this runs, so nothing that is queued would be freed.
            STAGE.with_borrow(Clone::clone).inspect(|stage| stage.release_spares(Gd::free));
            // GDScript goes on after an error, and a run that had one must not pass.
            Some(ask_runner("first_error").to::<String>())
                .filter(|error| !error.is_empty())
                .map_or(answer, Err)
        });
        outcome.unwrap_or_else(|error| report("verify", error));
        STAGE.take();
        RUNNER.take();
    }
}
