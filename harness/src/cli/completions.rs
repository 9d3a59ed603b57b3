//! `isostep completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Outcome, Result, output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isostep completions bash > ~/.local/share/bash-completion/completions/isostep
  isostep completions fish > ~/.config/fish/completions/isostep.fish")]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: Args) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "isostep", &mut script);
    output::line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Outcome::Success)
}
