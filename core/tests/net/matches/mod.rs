//! Tests of `Host` and `Guest`, over a seeded network.

mod bandwidth;
#[path = "../../../examples/brawl/mod.rs"]
mod brawl;
mod desyncs;
mod hostile;
mod party;
mod play;
mod sessions;
mod storms;
