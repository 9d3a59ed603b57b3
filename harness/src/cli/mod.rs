//! The command line. Each subcommand is a file with an `Args` and a `run`.

mod command_line;
mod completions;
mod diff;
mod drift;
mod match_args;
mod merge;
mod new;
mod new_game;
mod new_web;
mod options;
mod replay;
mod run;
mod soak;
mod subject;
mod verify;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{Outcome, Result, output};

const AFTER_HELP: &str = "\
Examples:
  isostep verify                       Check the embedded suite on every runtime found
  isostep new level.json               Write a starter scene
  isostep verify level.json --out out  Check your own scene, and write reports
  isostep verify --game my-game        Check your own Rust game on native and wasm
  isostep verify --room build/game.js  Check your own room, in a real match
  isostep drift level.json             Measure how far a restored world strays
  isostep run level.json --json        Simulate, and print the last tick
  isostep view level.json              Watch it in a browser

Exit status:
  0 identical or safe, 1 a difference was found, 2 bad input or usage, 3 inconclusive";

/// Measures whether a physics world steps identically on every platform and after a restore.
#[derive(Parser)]
#[command(name = "isostep", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Args),
    Drift(drift::Args),
    Run(run::Args),
    View(view::Args),
    New(new::Args),
    Replay(replay::Args),
    Diff(diff::Args),
    Soak(soak::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

fn dispatch(command: Command) -> Result<Outcome> {
    match command {
        Command::Verify(args) => verify::run(args),
        Command::Drift(args) => drift::run(args),
        Command::Run(args) => run::run(args),
        Command::View(args) => view::run(args),
        Command::New(args) => new::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Soak(args) => soak::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Completions(args) => completions::run(args),
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    if let Some(status) = crate::engine::game::wrap_rustc() {
        return status;
    }
    crate::interrupt::install_handler();
    ExitCode::from(match dispatch(Cli::parse().command) {
        Ok(outcome) => outcome.exit_code(),
        Err(error) => {
            output::note(format_args!("error: {error}"));
            error.exit_code()
        }
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let root = Cli::command();
        for command in root.get_subcommands().chain([&root]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  isostep ")).collect();
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples {
                // A comment follows two spaces, and a redirection is the shell's.
                let words =
                    example.trim().split("  ").next().unwrap().split(' ').take_while(|&word| word != ">");
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
