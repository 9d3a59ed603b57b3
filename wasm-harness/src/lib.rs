//! The WebAssembly module of isostep.

mod api;
mod exports;
mod memory;
