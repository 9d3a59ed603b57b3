//! The folder that a failing `verify` leaves for each scene that diverged.

use std::path::Path;

use crate::engine::Kind;
use crate::report::{Report, SceneReport};
use crate::{Error, Result, files};

/// Joins words into a command that a POSIX shell reads back as those words.
pub fn shell_command<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |word: &str| {
        !word.is_empty()
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./,:=+".contains(letter))
    };
    // Quoting fails only on a NUL, which no argument or path can hold.
    let quote =
        |word: &'a str| if is_plain(word) { word.into() } else { shlex::try_quote(word).unwrap_or_default() };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Writes the bundles into `out`, or without it into a new temporary folder that is kept.
/// `options` are those of the command that would run a scene again.
pub fn write_all(report: &mut Report, out: Option<&Path>, options: &[String]) -> Result<()> {
    if report.scenes.iter().all(|scene| scene.divergence.is_none()) {
        return Ok(());
    }
    let root = match out {
        Some(out) => out.join("bundles"),
        None => {
            let folder = tempfile::Builder::new().prefix("isostep-bundles-").tempdir();
            folder.map_err(Error::io("write in", std::env::temp_dir()))?.keep()
        }
    };
    let kind = report.engine.kind;
    for (number, scene) in (1..).zip(&mut report.scenes) {
        // A scene's name is the user's text, so it must not choose the path.
        let letters = scene.name.chars().take(40);
        let slug: String =
            letters.map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '-' }).collect();
        write(scene, &root.join(format!("{number}-{slug}")), kind, options)?;
    }
    Ok(())
}

fn write(scene: &mut SceneReport, folder: &Path, kind: Kind, options: &[String]) -> Result<()> {
    let Some(divergence) = &mut scene.divergence else { return Ok(()) };
    divergence.bundle = Some(folder.display().to_string());
    let put = |name: &str, contents: &[u8]| {
        let path = folder.join(name);
        files::write(&path, files::Kind::of(contents), contents).map(|()| path.display().to_string())
    };
    let extension = if kind == Kind::Isostep { "snapshot" } else { "state" };
    let source = &scene.evidence.scene.bytes;
    let subject = if kind.is_game() {
        format!("--seed={}", String::from_utf8_lossy(source))
    } else {
        put("scene.json", source)?
    };
    put(
        "divergence.json",
        &serde_json::to_vec_pretty(divergence).map_err(|error| Error::input(folder, error))?,
    )?;

    let again = ["isostep", "verify", &subject].into_iter().chain(options.iter().map(String::as_str));
    let mut notes = format!(
        "The runs first differ at tick {}. From the folder that verify was started in:\n\n\
         Run it again:\n  {}\n",
        divergence.tick,
        shell_command(again)
    );
    if let Some(states) = &scene.evidence.states {
        let expected = put(&format!("expected.{extension}"), &states.expected)?;
        let actual = put(&format!("actual.{extension}"), &states.actual)?;
        if kind == Kind::Isostep {
            let diff = shell_command(["isostep", "diff", &expected, &actual]);
            notes += &format!("\nList every field that differs:\n  {diff}\n");
            notes += &format!(
                "\nSee both states:\n  {}\n",
                shell_command(["isostep", "view", &expected, &actual])
            );
            if let Some(before) = &states.before {
                let (before, tick) = (put("before.snapshot", before)?, divergence.tick.to_string());
                let step = shell_command(["isostep", "run", &subject, "--from", &before, "--ticks", &tick]);
                notes += &format!("\nTake only the step in question:\n  {step}\n");
            }
        }
    }
    put("README.txt", notes.as_bytes()).map(drop)
}
