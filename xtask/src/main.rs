//! `cargo xtask`: the build tasks that cargo cannot do alone.

mod bench;
mod stamp;
mod tools;
mod wasm;

use clap::Parser;

/// Build tasks for isostep
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Bench(bench::Args),
    Wasm(wasm::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Wasm(args) => wasm::run(args),
    }
}
