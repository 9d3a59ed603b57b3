//! The inside of the `isostep` command. **It has no API:** its items are public only for its own binary and
//! tests, and any release may change them. Programs use the command's `--json` output, or the `isostep` crate.

// A `platform` carries bytes to a runtime and back. An `engine` turns a plan into a trace on a
// platform. `verify` compares traces into a `report`, and `cli` prints it.

#[doc(hidden)]
pub mod cli;
mod description;
mod desync;
mod drawing;
#[doc(hidden)]
pub mod engine;
mod error;
mod file_kind;
#[doc(hidden)]
pub mod files;
mod interrupt;
mod markup;
mod output;
#[doc(hidden)]
pub mod platform;
mod progress;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod scene_file;
#[doc(hidden)]
pub mod soak;
#[doc(hidden)]
pub mod suite;
mod terminal;
mod tick_printer;
#[doc(hidden)]
pub mod verify;
mod view;

#[doc(hidden)]
pub use error::{Error, Outcome, Result};
