//! The WebAssembly module of isostep.
