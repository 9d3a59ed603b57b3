//! Tests of `Host` and `Guest`, over a seeded network.

mod bandwidth;
#[path = "../../../examples/brawl/mod.rs"]
mod brawl;
mod commands;
mod desyncs;
mod hostile;
mod pace;
mod party;
mod play;
mod sessions;
mod storms;
