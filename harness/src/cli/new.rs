//! `isostep new`.

use std::path::{Path, PathBuf};

use isostep::scene::SCHEMA;

use crate::files::Kind;
use crate::{Error, Outcome, Result, files, output};

const STARTER: &str = include_str!("starter.json");
/// The starter's `$schema` names it.
pub const SCHEMA_FILE: &str = "isostep.schema.json";

/// Write a starter scene with the JSON Schema that editors check it with, or a starter game
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  isostep new level.json
  isostep new --game my-game
  isostep new --web my-game
  isostep new --schema > isostep.schema.json")]
pub struct Args {
    /// The file to write, or - for standard output
    #[arg(default_value = "scene.json")]
    file: PathBuf,
    /// Replace the files if they exist
    #[arg(long)]
    force: bool,
    /// Only print the schema
    #[arg(long, conflicts_with_all = ["file", "force"])]
    schema: bool,
    /// Write a Rust game that `verify --game` can judge into this folder
    #[arg(long, value_name = "DIR", group = "starter", conflicts_with_all = ["file", "schema"])]
    game: Option<PathBuf>,
    /// Write a web game, with its server and its CI check, into this folder
    #[arg(long, value_name = "DIR", group = "starter", conflicts_with_all = ["file", "schema"])]
    web: Option<PathBuf>,
    /// Make the game depend on this checkout of isostep, in place of the published packages. A web game also takes the npm tarball
    #[arg(long, value_name = "CHECKOUT", requires = "starter")]
    isostep_path: Option<PathBuf>,
}

/// Only --force gets here if the file exists. It also replaces a scene with a mistake in it, which cannot be told
/// from any other text.
fn write(path: &Path, kind: Kind, text: &str) -> Result<()> {
    let is_unknown = path.is_file() && Kind::of_file(path).is_ok_and(|found| found == Kind::Other);
    files::write(path, if is_unknown { Kind::Other } else { kind }, text)
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(folder) = &args.game {
        return super::new_game::write(folder, args.isostep_path.as_deref(), args.force)
            .map(|()| Outcome::Success);
    }
    if let Some(folder) = &args.web {
        return super::new_web::write(folder, args.isostep_path.as_deref(), args.force)
            .map(|()| Outcome::Success);
    }
    if args.schema || args.file == Path::new("-") {
        output::line(if args.schema { SCHEMA } else { STARTER }.trim_end())?;
        return Ok(Outcome::Success);
    }
    let may_write = |path: &Path| args.force || path.symlink_metadata().is_err();
    let schema = args.file.with_file_name(SCHEMA_FILE);
    if schema == args.file {
        return Err(Error::input(&args.file, "that is the schema's name; choose another for the scene"));
    } else if !may_write(&args.file) {
        return Err(Error::input(&args.file, "it exists already; choose another name, or pass --force"));
    }
    write(&args.file, Kind::Scene, STARTER)?;
    if args.file.is_file() && may_write(&schema) {
        write(&schema, Kind::Schema, SCHEMA)?;
    }
    let name = args.file.display().to_string();
    output::note(format_args!(
        "Wrote {}. Give it to `isostep run` or `isostep verify`.",
        output::printable(&name)
    ));
    Ok(Outcome::Success)
}
