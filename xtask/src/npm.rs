//! `cargo xtask npm`: packs the npm package around the committed module, so it needs no wasm target.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

const PACKAGE: &str = "wasm-harness";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Write the tarball of the npm package, and print its path
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let (root, out) = (tools::root()?, std::path::absolute(args.out)?);
    let npm = |arguments: &[&str]| {
        let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        command.current_dir(&root).args(arguments).stdout(std::io::stderr());
        command
    };
    if !root.join("node_modules/typescript").is_dir() {
        tools::run(&mut npm(&["ci", "--no-audit", "--no-fund"])).context("Node 20 or later is needed")?;
    }
    tools::run(&mut npm(&["run", "--silent", "build:package"]))?;

    // npm packs only what is inside the package's own folder.
    for licence in LICENCES {
        fs::copy(root.join(licence), root.join(PACKAGE).join(licence))?;
    }
    fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
    let mut pack = npm(&["pack", "--loglevel=error", "--pack-destination"]);
    let name =
        tools::read(pack.arg(&out).current_dir(root.join(PACKAGE)).stdout(std::process::Stdio::piped()))?;
    println!("{}", out.join(name).display());
    Ok(())
}
