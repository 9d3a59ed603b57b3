//! `isostep view`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::view::{Library, Server};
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
  isostep view match.replay --out match.html   One file, to keep or send")]
pub struct Args {
    /// Scenes, snapshots or replays. With none, the embedded scenes
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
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
    let library = Library::open(&args.files)?;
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
