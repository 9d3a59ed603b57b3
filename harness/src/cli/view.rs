//! `isostep view`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::match_args::PlayerArgs;
use crate::view::{Library, Matches, Server};
use crate::{Error, Outcome, Result, files, output};

/// Watch scenes, snapshots and replays in a browser
#[derive(clap::Args)]
#[command(after_help = "\
The page runs the engine's wasm module, and needs no network. It is served on this machine only, until
you press Ctrl-C, and it follows changes to the files. Replays and snapshots are overlaid on the first.

Examples:
  isostep view                                 A gallery of the embedded scenes
  isostep view level.json                      It reloads whenever the file is saved
  isostep view server.replay client.replay     Opens where the two part
  isostep view level.replay --out level.html   One file, to keep or send
  isostep view match.replay --room game.js     A match, with what each player did and saw")]
pub struct Args {
    /// Scenes, snapshots or replays. With their game, match replays or desync reports. With none, the embedded scenes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    player: PlayerArgs,
    /// Of a match too large for the page, keep the ticks around this one, in place of evenly spaced ones
    #[arg(long, value_name = "TICK", requires = "GameArgs")]
    around: Option<u64>,
    /// Write the page to this file and exit, in place of serving it
    #[arg(long, value_name = "PAGE")]
    out: Option<PathBuf>,
    /// Serve on this port. By default any free one
    #[arg(long, conflicts_with = "out")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long, conflicts_with = "out")]
    no_open: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(out) = &args.out {
        if args.files.iter().any(|file| files::same_file(file, out)) {
            return Err(Error::input(out, "it is an input, and --out would replace it"));
        }
        files::check_writable(out, files::Kind::Html)?;
    }
    let library = if !args.player.game.is_given() {
        Library::open(&args.files)?
    } else if args.files.is_empty() {
        return Err(Error::Usage("name a match replay or a desync report for that game to play".into()));
    } else {
        let files = Matches::read(&args.files)?;
        let (game, platform) = args.player.open()?;
        Library::of_matches(Matches { files, game, platform, around: args.around })?
    };
    if let Some(out) = &args.out {
        files::write(out, files::Kind::Html, library.page(false)?)?;
        output::note(format_args!("Wrote {}.", out.display()));
        return Ok(Outcome::Success);
    }
    let server = Server::listen(args.port.unwrap_or(0))?;
    output::line(server.url())?;
    output::note("The viewer is at that address. Press Ctrl-C to stop.");
    if !args.no_open && io::stdout().is_terminal() {
        server.open_browser();
    }
    Err(server.serve(library))
}
