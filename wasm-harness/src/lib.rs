//! The WebAssembly module of isostep.

mod exports;

// The glue generator needs its intrinsics in the module.
use wasm_bindgen as _;
