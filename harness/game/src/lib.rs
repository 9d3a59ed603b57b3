//! Lets `isostep verify --game` measure your own game, with or without the isostep engine.
//!
//! Give [`main!`] your type in a binary or example called `determinism`. If the type implements
//! `isostep::net::Game`, that is all. For a simulation that is no match, implement [`Game`]:
//!
//! ```no_run
//! use isostep_game::{Game, Inputs, Result};
//!
//! struct Walker {
//!     position: i64,
//! }
//!
//! impl Game for Walker {
//!     fn create(_seed: u64) -> Result<Self> {
//!         Ok(Self { position: 0 })
//!     }
//!
//!     fn step(&mut self, inputs: &mut Inputs) -> Result<()> {
//!         self.position += i64::from(inputs.below(3)) - 1;
//!         Ok(())
//!     }
//!
//!     fn save(&self) -> Result<Vec<u8>> {
//!         Ok(self.position.to_le_bytes().into())
//!     }
//!
//!     fn restore(saved: &[u8]) -> Result<Self> {
//!         Ok(Self { position: i64::from_le_bytes(saved.try_into()?) })
//!     }
//!
//!     fn state(&self) -> impl serde::Serialize {
//!         self.position
//!     }
//! }
//!
//! isostep_game::main!(Walker);
//! ```

#![deny(missing_docs)]

#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod inputs;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod matches;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod player;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod watch;

#[cfg(feature = "game")]
pub use {
    game::{Game, Result},
    inputs::Inputs,
};
