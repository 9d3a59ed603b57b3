//! `cargo xtask bench`: builds the benchmark in benches/ for this processor, and runs it.

use std::process::Command;

use anyhow::Result;

use crate::tools;

/// Times isostep beside other engines, and writes reports/benchmark.md
#[derive(Default, clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// The benchmark's own options; see `cargo xtask bench --help`
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    options: Vec<String>,
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

pub fn run(args: Args) -> Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.args(["run", "--release", "--manifest-path"]).arg(tools::root()?.join("benches/Cargo.toml"));
    if has_avx2() {
        // Box2D takes a feature. Rapier's SIMD follows the compiler's target, so all Rust code gets the same one.
        cargo.args(["--features", "avx2", "--config", r#"build.rustflags=["-Ctarget-feature=+avx2"]"#]);
    }
    tools::run(cargo.arg("--").args(args.options))
}
