//! `cargo xtask`: the build tasks that cargo cannot do alone.

mod api;
mod bench;
mod engines;
mod matrix;
mod npm;
mod reports;
mod shrink;
mod stamp;
mod tools;
mod wasm;

use std::env;
use std::process::ExitCode;

use clap::Parser;

use crate::shrink::cold_code;

/// Build tasks for isostep
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Api(api::Args),
    Bench(bench::Args),
    Engines(engines::Args),
    Npm(npm::Args),
    Wasm(wasm::Args),
    Matrix(matrix::Args),
    Reports(reports::Args),
}

fn run() -> anyhow::Result<()> {
    if env::var_os(cold_code::WRAPPING).is_some() {
        return cold_code::wrap_rustc(&env::args_os().skip(1).collect::<Vec<_>>());
    }
    match Task::parse() {
        Task::Api(args) => api::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Engines(args) => engines::run(args),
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
