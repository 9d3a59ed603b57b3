//! `cargo xtask npm`: runs `npm pack`, into a folder that need not exist yet.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::tools;

/// Write the tarball of the npm package, and print its path
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let out = std::path::absolute(args.out)?;
    fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(tools::root()?).args(["pack", "--loglevel=error", "--pack-destination"]).arg(&out);
    // npm first prints the names of the scripts that it runs.
    let printed = tools::read(npm.stderr(Stdio::inherit()))?;
    println!("{}", out.join(printed.lines().last().context("npm named no tarball")?).display());
    Ok(())
}
