//! What a game provides.

use serde::Serialize;

use crate::Inputs;

/// Any error will do. It is reported with its tick, as a panic is, and is never a pass.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The simulation of a game, without its window, sound or network.
pub trait Game: Sized {
    /// The game at tick 0. The seed may choose a level, or seed the game's own random numbers.
    fn create(seed: u64) -> Result<Self>;

    /// Draws each player's input from `inputs`, and advances one tick.
    fn step(&mut self, inputs: &mut Inputs) -> Result<()>;

    /// What you would keep for a rollback, or send to a player who joins late.
    fn save(&self) -> Result<Vec<u8>>;

    /// A game made from a save alone, perhaps on another platform, in a process where `create` never ran.
    fn restore(saved: &[u8]) -> Result<Self>;

    /// Everything that must match. A difference is named by its path in this value.
    ///
    /// Floats are compared exactly. The order of a map or a `HashSet` does not count.
    /// What is left out is seen only once it changes something that is here.
    fn state(&self) -> impl Serialize;
}

/// Writes the `main` function and wasm exports through which `isostep verify --game` plays a type that implements
/// `isostep::net::Game` or [`Game`].
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        fn main() -> ::std::io::Result<()> {
            $crate::watch_library!();
            $crate::protocol::serve(isostep_answer)
        }

        fn isostep_answer(request: &[u8]) -> $crate::player::Answer {
            #[allow(unused_imports)]
            use $crate::matches::MatchEntry as _;
            $crate::player::Entry::<$game>::answer(request)
        }

        #[cfg(target_family = "wasm")]
        const _: () = {
            $crate::export!(|request| {
                isostep_answer(request).unwrap_or_else($crate::player::error_reply)
            });

            #[unsafe(no_mangle)]
            extern "C" fn isostep_job_panic() -> usize {
                $crate::protocol::buffer::set($crate::player::take_panic().into_bytes())
            }
        };
    };
}
