//! Stamps the job with a digest of its own sources and the engine's, so that the harness can tell a
//! build of other sources from a desync.

mod sources;

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let checkout = Path::new("../..");
    let digest = if sources::FOLDERS.iter().all(|folder| checkout.join(folder).is_dir()) {
        for folder in sources::FOLDERS {
            println!("cargo::rerun-if-changed={}", checkout.join(folder).display());
        }
        sources::digest(checkout)?
    } else {
        // A published crate cannot see the engine's sources, but it pins the release that they belong to.
        println!("cargo::rerun-if-changed={}", sources::RECORD);
        fs::read_to_string(sources::RECORD)?
    };
    println!("cargo::rustc-env=ISOSTEP_SOURCE_DIGEST={}", digest.trim());
    Ok(())
}
