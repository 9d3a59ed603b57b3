//! `cargo xtask reports`: makes everything in reports/ again.

use std::fs;

use anyhow::Result;

use crate::{bench, engines, matrix, tools, wasm};

const DETERMINISM: &str = "reports/determinism";

/// Regenerate reports/: the matrix, the comparison of engines, and the benchmark
#[derive(clap::Args)]
pub struct Args {
    /// Leave the benchmark as it is. It needs an idle machine
    #[arg(long)]
    skip_bench: bool,
}

pub fn run(args: Args) -> Result<()> {
    let root = tools::root()?;
    wasm::check(&root.join(wasm::COMMITTED))?;
    matrix::verify(matrix::PLATFORMS, &["--out".into(), DETERMINISM.into()])?;
    // Every hash of every tick, which only `merge` reads.
    fs::remove_file(root.join(DETERMINISM).join("run.json"))?;
    engines::run(engines::Args {})?;
    if args.skip_bench { Ok(()) } else { bench::run(bench::Args::default()) }
}
