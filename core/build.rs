//! Stamps the portable job with a digest of this crate's sources, so that the harness can tell a build
//! of other sources from a desync.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_JOB").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=src");
    // FNV-1a is enough to notice an edit, and spares every game a build dependency.
    let mut digest: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    for path in sources(Path::new("src"))? {
        let name = path.to_string_lossy().replace('\\', "/");
        for byte in name.bytes().chain(fs::read(&path)?).filter(|&byte| byte != b'\r') {
            digest = (digest ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
        }
    }
    println!("cargo::rustc-env=ISOSTEP_SOURCE_DIGEST={digest:032x}");
    Ok(())
}

/// The Rust files under `folder`, in an order that every system agrees on.
fn sources(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
