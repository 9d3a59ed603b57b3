//! `cargo xtask api`: guards the released Rust API of the crate `isostep`, which core/api.txt lists.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::tools::{self, Toolchain};

const RELEASED: &str = "core/api.txt";

/// Fail if the Rust API has lost or changed anything that was released
#[derive(clap::Args)]
pub struct Args {
    /// Then add what is new to core/api.txt, which releases it
    #[arg(long)]
    add: bool,
}

pub fn run(args: Args) -> Result<()> {
    let file = tools::root()?.join(RELEASED);
    let (text, present) = (fs::read_to_string(&file)?, listing(&rustdoc_json()?)?);
    let released: BTreeSet<String> = text.lines().map(String::from).collect();
    let breaks = breaks(&released, &present);
    ensure!(breaks.is_empty(), "the released Rust API is broken:\n{}", breaks.join("\n"));
    let new: Vec<_> = present.difference(&released).map(|line| format!("{line}\n")).collect();
    println!("all {} released items are there, and {} new ones", released.len(), new.len());
    if args.add {
        fs::write(file, text + &new.concat())?;
    }
    Ok(())
}

/// rustdoc's JSON is unstable, so this takes the toolchain that `.ci/run` pins, if there is one.
fn rustdoc_json() -> Result<PathBuf> {
    let target_dir = tools::target_dir()?.join("cross");
    let mut cargo = Toolchain::pinned()?.cargo(&target_dir)?;
    cargo.env("RUSTC_BOOTSTRAP", "1").args(["rustdoc", "--quiet", "--package", "isostep", "--lib"]);
    tools::run(cargo.args(["--all-features", "--", "-Zunstable-options", "--output-format=json"]))?;
    Ok(target_dir.join("doc/isostep.json"))
}

/// A line for each public item, with its signature.
fn listing(json: &Path) -> Result<BTreeSet<String>> {
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("cannot read rustdoc's JSON: run `.ci/run api`, which pins the toolchain")?;
    // No stable program can name these traits.
    let is_stable = |line: &String| !["Freeze", "StructuralPartialEq"].iter().any(|name| line.contains(name));
    Ok(api.items().map(ToString::to_string).filter(is_stable).map(with_self).collect())
}

/// Writes a method's own type as `Self`, so that the listing does not depend on how the source spells it.
fn with_self(line: String) -> String {
    let method = line.split_once("fn ").and_then(|(_, rest)| rest.split_once('('));
    let Some(((owner, _), rest)) = method.and_then(|(path, rest)| Some((path.rsplit_once("::")?, rest)))
    else {
        return line;
    };
    let mut signature = format!("{rest} ");
    for after in [',', ')', '>', ' '] {
        signature = signature.replace(&format!("{owner}{after}"), &format!("Self{after}"));
    }
    format!("{}{}", &line[..line.len() - rest.len()], signature.trim_end())
}

/// What would stop a program that was written against `released` from compiling.
fn breaks(released: &BTreeSet<String>, present: &BTreeSet<String>) -> Vec<String> {
    let lost = released.iter().filter(|line| {
        // A promise that a trait is not implemented is none.
        !line.contains(" !") && !compatible_forms(line).iter().any(|form| present.contains(form))
    });
    // Programs build and match these without `..`.
    let closed: Vec<String> = released
        .iter()
        .filter_map(|line| line.strip_prefix("pub enum ").or(line.strip_prefix("pub struct ")))
        .map(|name| format!("pub {}::", name.split(['<', '(']).next().unwrap_or(name)))
        .filter(|members| released.iter().any(|line| line.starts_with(members)))
        .collect();
    let variants: Vec<String> = released.iter().map(|line| format!("{line}::")).collect();
    let grown = present
        .difference(released)
        .filter(|line| closed.iter().chain(&variants).any(|members| line.starts_with(members)));
    let lost = lost.map(|line| format!("gone or changed: {line}"));
    lost.chain(grown.map(|line| format!("added to an exhaustive type: {line}"))).collect()
}

/// The line itself, and the signatures that accept every call that it did.
fn compatible_forms(line: &str) -> Vec<String> {
    let shared = line.replacen("(&mut self", "(&self", 1);
    let constant = |line: &str| line.replacen("pub fn ", "pub const fn ", 1);
    // No caller sees whether private fields have names.
    vec![line.into(), format!("{line}(_)"), constant(line), constant(&shared), shared]
}

#[cfg(test)]
mod tests {
    const RELEASED: [&str; 6] = [
        "pub enum isostep::Kind",
        "pub isostep::Kind::Static",
        "#[non_exhaustive] pub enum isostep::Edit",
        "pub isostep::Edit::Move",
        "pub isostep::Edit::Move::to: isostep::Vec2",
        "pub fn isostep::World::cast(&mut self, isostep::Vec2)",
    ];

    fn breaks(removed: &str, added: &str) -> usize {
        let present = RELEASED.into_iter().filter(|line| *line != removed).chain([added]);
        super::breaks(&RELEASED.map(String::from).into(), &present.map(String::from).collect()).len()
    }

    #[test]
    fn only_what_stops_a_caller_is_a_break() {
        assert_eq!(breaks("", "pub isostep::Edit::Turn"), 0);
        assert_eq!(breaks(RELEASED[5], "pub fn isostep::World::cast(&self, isostep::Vec2)"), 0);
        assert_eq!(breaks(RELEASED[5], "pub fn isostep::World::cast(&mut self, isostep::Fx)"), 1);
        assert_eq!(breaks("", "pub isostep::Kind::Ghost"), 1);
        assert_eq!(breaks("", "pub isostep::Edit::Move::speed: isostep::Fx"), 1);
    }
}
