//! Tests of the netcode.

mod events;
mod input_queue;
mod interpolation;
mod ledger;
mod matches;
mod network;
#[path = "../../examples/pit/mod.rs"]
mod pit;
mod prediction;
mod proxy;
#[cfg(feature = "ggrs")]
mod rollback;
mod timing;
