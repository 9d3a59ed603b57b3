//! `cargo xtask`: the build tasks that cargo cannot do alone.

mod stamp;
mod tools;
mod wasm;

use clap::Parser;

/// Build tasks for isostep
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Wasm(wasm::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Wasm(args) => wasm::run(args),
    }
}
