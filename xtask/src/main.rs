//! `cargo xtask`: the build tasks that cargo cannot do alone.

mod bench;
mod engines;
mod matrix;
mod npm;
mod reports;
mod tools;
mod wasm;

use std::process::{Command, ExitCode};

use clap::Parser;

/// Build tasks for isostep
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Args),
    Engines(engines::Args),
    /// Write the JSON Schema of a scene, and the npm package's types and tables
    Generate {
        /// Write nothing, and fail if a file is out of date
        #[arg(long)]
        check: bool,
    },
    Npm(npm::Args),
    Wasm(wasm::Args),
    Matrix(matrix::Args),
    Reports(reports::Args),
}

fn generate(check: bool) -> anyhow::Result<()> {
    let mut cargo = Command::new("cargo");
    cargo.args(["run", "--quiet", "--package=xtask", "--features=isostep", "--bin=generate", "--"]);
    tools::run(cargo.args(check.then_some("--check")).current_dir(tools::root()?))
}

fn run() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Engines(args) => engines::run(args),
        Task::Generate { check } => generate(check),
        Task::Npm(args) => npm::run(args),
        Task::Wasm(args) => wasm::run(args),
        Task::Matrix(args) => matrix::run(args),
        Task::Reports(args) => reports::run(args),
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
