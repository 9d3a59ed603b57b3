//! The digest of the sources that decide a job's result. The build script and xtask share this file.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Relative to the checkout.
pub const FOLDERS: [&str; 3] = ["core/src", "harness/game/src/protocol", "harness/job/src"];
/// The file beside this one that holds the digest of the committed wasm module.
pub const RECORD: &str = "source-digest.txt";

/// In hex. FNV-1a is enough to notice an edit, and needs no build dependency.
pub fn digest(checkout: &Path) -> io::Result<String> {
    let mut digest: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    for folder in FOLDERS {
        for path in rust_files(checkout, Path::new(folder))? {
            let name = path.to_string_lossy().replace('\\', "/");
            for byte in name.bytes().chain(fs::read(checkout.join(&path))?).filter(|&byte| byte != b'\r') {
                digest = (digest ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
            }
        }
    }
    Ok(format!("{digest:032x}"))
}

/// Relative to the checkout, in an order that every system agrees on.
fn rust_files(checkout: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(checkout.join(folder))? {
        let path = folder.join(entry?.file_name());
        if checkout.join(&path).is_dir() {
            found.extend(rust_files(checkout, &path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
