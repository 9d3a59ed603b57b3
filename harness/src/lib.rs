//! The library behind the `isostep` command. The command line is the stable interface; this is not.
//!
//! A [`platform`] carries bytes to a runtime and back. An [`engine`] turns a plan into a trace on a
//! platform. [`verify`] compares traces into a [`report`], and [`cli`] prints it.

pub mod cli;
mod description;
pub mod desync;
mod drawing;
pub mod engine;
pub mod error;
pub mod files;
mod interrupt;
mod markup;
pub mod output;
pub mod platform;
pub mod progress;
pub mod report;
pub mod scene_file;
pub mod soak;
pub mod suite;
pub mod terminal;
mod tick_printer;
pub mod verify;

pub use error::{Error, Outcome, Result};
