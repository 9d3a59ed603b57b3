//! Tests of the netcode.

mod drawing;
mod events;
mod identities;
mod input_queue;
mod inputs;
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
mod values;
mod views;
