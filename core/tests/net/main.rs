//! Tests of the netcode.

mod input_queue;
mod interpolation;
mod ledger;
mod network;
mod timing;
