//! `isostep new --game`.

use std::path::Path;

use serde_json::json;

use crate::verify::bundle::shell_command;
use crate::{Error, Result, files, output};

const GAME: &str = include_str!("../../starter/lib.rs");
/// The engine's crates, each with its folder in a checkout.
const CRATES: [(&str, &str); 2] = [("isostep", "core"), ("isostep-game", "harness/game")];
/// Names that the package cannot have: its dependencies, its binary, Rust's own crates, and likely keywords.
const TAKEN: &str = "isostep isostep-game serde determinism core std alloc test crate self super box loop \
                     match mod move ref static type use gen try final";

/// A name that cargo accepts, as near to the folder's as can be.
pub fn package_name(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-");
    let fits = name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && name.len() > 2;
    if fits && !TAKEN.split(' ').any(|taken| taken == name) {
        name
    } else {
        format!("game-{name}").trim_end_matches('-').into()
    }
}

fn manifest(name: &str, checkout: Option<&Path>) -> Result<String> {
    let mut dependencies = String::new();
    for (name, folder) in CRATES {
        let source = match checkout {
            None => json!(env!("CARGO_PKG_VERSION")).to_string(),
            Some(checkout) if checkout.join(folder).join("Cargo.toml").is_file() => {
                let path = std::path::absolute(checkout.join(folder)).map_err(Error::io("read", checkout))?;
                // A JSON string is a TOML string too.
                format!("{{ path = {} }}", json!(path.to_string_lossy()))
            }
            Some(checkout) => {
                return Err(Error::input(
                    checkout,
                    format!("this is no checkout of isostep: it lacks {folder}"),
                ));
            }
        };
        dependencies += &format!("{name} = {source}\n");
    }
    Ok(format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
rust-version = "{}"

[dependencies]
{dependencies}serde = {{ version = "1", features = ["derive"] }}

# Remove this to make the game a member of a workspace around it.
[workspace]
"#,
        env!("CARGO_PKG_RUST_VERSION")
    ))
}

/// Writes all the files or none, and a `.gitignore` unless there is one.
pub fn write_project(folder: &Path, project: &[(&str, String)], ignored: &str, force: bool) -> Result<()> {
    for path in project.iter().map(|(path, _)| folder.join(path)) {
        if !force && path.symlink_metadata().is_ok() {
            return Err(Error::input(&path, "it exists already; choose another folder, or pass --force"));
        }
        files::check_writable(&path, files::Kind::Other)?;
    }
    project.iter().try_for_each(|(path, text)| files::write(&folder.join(path), files::Kind::Other, text))?;
    if !folder.join(".gitignore").exists() {
        files::write(&folder.join(".gitignore"), files::Kind::Other, ignored)?;
    }
    Ok(())
}

pub fn write(folder: &Path, checkout: Option<&Path>, force: bool) -> Result<()> {
    let name = package_name(folder);
    let main = format!(
        "//! What `isostep verify --game` builds for each platform.\n\nisostep_game::main!({}::Arena);\n",
        name.replace('-', "_")
    );
    let files = [
        ("Cargo.toml", manifest(&name, checkout)?),
        ("src/lib.rs", GAME.into()),
        ("src/bin/determinism.rs", main),
    ];
    write_project(folder, &files, "/target\n", force)?;
    let command = shell_command(["isostep", "verify", "--game", &folder.display().to_string()]);
    output::note(format_args!("Wrote the game {name}. Judge it with:\n  {command}"));
    if checkout.is_none() {
        output::note(
            "If cargo cannot find isostep's crates, write it again with --force --isostep-path CHECKOUT.",
        );
    }
    Ok(())
}
