//! `cargo xtask reports`: makes everything in reports/ again.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::{bench, engines, matrix, tools, wasm};

const DETERMINISM: &str = "reports/determinism";

/// Regenerate reports/: the matrix, the comparison of engines, the soak and the benchmark
#[derive(clap::Args)]
pub struct Args {
    /// Leave the benchmark as it is. It needs an idle machine
    #[arg(long)]
    skip_bench: bool,
    /// Leave the soak as it is
    #[arg(long)]
    skip_soak: bool,
}

fn soak(root: &Path) -> Result<()> {
    let arguments = ["soak", "--worlds", "10000", "--platforms", "native,native-threads,node"];
    let output = tools::isostep()?.args(arguments).stderr(Stdio::inherit()).output()?;
    let result = String::from_utf8(output.stdout)?;
    print!("{result}");
    ensure!(output.status.success(), "the soak was not clean");
    let page = format!(
        "# Soak\n\nWritten by `cargo xtask reports`.\n\n```text\n$ isostep {}\n{result}```\n",
        arguments.join(" ")
    );
    Ok(fs::write(root.join("reports/soak.md"), page)?)
}

pub fn run(args: Args) -> Result<()> {
    let root = tools::root()?;
    wasm::check()?;
    let everywhere = matrix::options(matrix::PLATFORMS)?;
    tools::run(tools::isostep()?.arg("verify").args(&everywhere).args(["--out", DETERMINISM]))?;
    // Every hash of every tick, which only `merge` reads.
    fs::remove_file(root.join(DETERMINISM).join("run.json"))?;
    engines::run(engines::Args {})?;
    if !args.skip_soak {
        soak(&root)?;
    }
    if args.skip_bench { Ok(()) } else { bench::run(bench::Args::default()) }
}
