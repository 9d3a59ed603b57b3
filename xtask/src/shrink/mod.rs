//! Makes the wasm module small once gzipped, without changing what it does.

pub mod cold_code;
mod frames;
mod function_order;
mod locals;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use wasm_encoder::{CodeSection, Module, RawSection};
use wasmparser::{Parser, Payload};

use crate::tools;

/// What rustc uses on this target. Stripping removes the section that would tell wasm-opt.
const FEATURES: [&str; 7] = [
    "bulk-memory",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
    "simd",
];

/// Passes of wasm-opt to leave out. LLVM has inlined all that pays. The others save bytes, but make the rest
/// compress worse.
const SKIPPED: [&str; 3] = ["inlining-optimizing", "local-cse", "memory-packing"];
/// Rounds of improving the choice of locals. Between them the functions are put in order.
const ROUNDS: [usize; 3] = [0, 2, 12];

/// Rewrites the module in place.
pub fn shrink(module: &Path) -> Result<()> {
    let mut wasm_opt = tools::tool("wasm-opt");
    wasm_opt.arg(module).args(["-Oz", "-Oz"]).args(SKIPPED.map(|pass| format!("--skip-pass={pass}")));
    // The lowest kilobyte is the far end of the stack, so constants may be folded into addresses. Alignments are
    // only hints, and compress best when all are alike.
    wasm_opt.args(["--low-memory-unused", "--dealign"]);
    wasm_opt.args(["--strip-debug", "--strip-producers", "-o"]).arg(module);
    tools::run(wasm_opt.args(FEATURES.map(|feature| format!("--enable-{feature}"))))
        .context("wasm-opt, from binaryen, is needed to finish the module")?;
    // Functions are ordered by their likeness, and the best locals depend on a function's neighbours.
    let mut bytes = locals::allocate(&frames::widen(&fs::read(module)?)?, ROUNDS[0])?;
    for rounds in &ROUNDS[1..] {
        bytes = locals::allocate(&function_order::reorder(&bytes)?, *rounds)?;
    }
    Ok(fs::write(module, bytes)?)
}

/// The module with other bodies for its functions.
fn with_code(module: &[u8], code: &CodeSection) -> Result<Vec<u8>> {
    let mut output = Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Payload::CodeSectionStart { .. } = payload {
            output.section(code);
        } else if let Some((id, range)) = payload.as_section() {
            output.section(&RawSection { id, data: &module[range] });
        }
    }
    Ok(output.finish())
}
