//! The record of what the committed wasm module was built from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const FILE: &str = "stamp.json";
const SOURCES: [&str; 7] = [
    "core/Cargo.toml",
    "core/src",
    "harness/game/src/protocol",
    "harness/job",
    "wasm-harness/Cargo.toml",
    "wasm-harness/build.rs",
    "wasm-harness/src",
];
pub const OUTPUTS: [&str; 3] = ["isostep.d.ts", "isostep.js", "isostep_bg.wasm"];

#[derive(Serialize, Deserialize)]
pub struct Stamp {
    /// The SHA-256 of the names and contents of the sources.
    sources: String,
    compiler: String,
    /// False for a build with `--quick` or `--names`.
    optimised: bool,
    /// The SHA-256 of each output.
    files: BTreeMap<String, String>,
}

impl Stamp {
    /// Stamps the outputs in `folder`. `sources` is the digest taken before they were built.
    pub fn write(folder: &Path, sources: String, compiler: String, optimised: bool) -> Result<()> {
        let stamp = Self { sources, compiler, optimised, files: output_digests(folder)? };
        Ok(fs::write(folder.join(FILE), serde_json::to_string_pretty(&stamp)? + "\n")?)
    }

    /// Fails unless `folder` holds an untouched, optimised build of the sources under `root`.
    pub fn check(root: &Path, folder: &Path) -> Result<()> {
        let stamp: Self = serde_json::from_slice(&read(&folder.join(FILE))?)?;
        ensure!(stamp.sources == source_digest(root)?, "the sources have changed since it was built");
        ensure!(stamp.files == output_digests(folder)?, "its files have changed since it was built");
        ensure!(stamp.optimised, "it was built with --quick or --names");
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn output_digests(folder: &Path) -> Result<BTreeMap<String, String>> {
    let digest = |name: &str| Ok((name.into(), hex::encode(Sha256::digest(read(&folder.join(name))?))));
    OUTPUTS.into_iter().map(digest).collect()
}

pub fn source_digest(root: &Path) -> Result<String> {
    let mut files = BTreeMap::new();
    let mut pending: Vec<PathBuf> = SOURCES.iter().map(|source| root.join(source)).collect();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(&path)? {
                pending.push(entry?.path());
            }
        } else if path.is_file() && path.extension().is_some_and(|kind| kind == "rs" || kind == "toml") {
            files.insert(path.strip_prefix(root)?.to_string_lossy().replace('\\', "/"), read(&path)?);
        }
    }
    let mut digest = Sha256::new();
    for (name, contents) in files {
        digest.update(format!("{name} {}\n", contents.len()));
        digest.update(contents);
    }
    Ok(hex::encode(digest.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_to_a_source_or_an_output_makes_the_stamp_stale() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir_all(root.join("core/src/deep")).unwrap();
        for edited in ["core/src/deep/new.rs", "isostep_bg.wasm", "isostep.js"] {
            OUTPUTS.iter().for_each(|name| fs::write(root.join(name), "built").unwrap());
            Stamp::write(root, source_digest(root).unwrap(), "rustc".into(), true).unwrap();
            Stamp::check(root, root).unwrap();
            fs::write(root.join(edited), "edited").unwrap();
            assert!(Stamp::check(root, root).is_err(), "{edited}");
        }
    }
}
