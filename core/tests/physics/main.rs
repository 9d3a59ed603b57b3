//! What games need of the engine, tested through its public API.

mod cases;
mod mover;
mod outline;
mod queries;
mod support;
