//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use crate::file_kind::Kind;
use crate::{Error, Result};

/// Reads a file, refusing one of more than `limit` bytes without holding more than that.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::input(path, format!("the file is over the limit of {} MiB", limit >> 20));
    let file = File::open(path).map_err(Error::io("read", path))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a file, creating its folder if need be. It replaces only a file of the same kind, and on failure the old
/// file is untouched.
pub fn write(path: &Path, kind: Kind, contents: impl AsRef<[u8]>) -> Result<()> {
    refuse_other_kind(path, kind)?;
    replace(path, contents.as_ref()).map_err(Error::io("write", path))
}

/// Fails now if [`write`] is bound to, so that a long run is not made for nothing. It changes nothing.
pub fn check_writable(path: &Path, kind: Kind) -> Result<()> {
    let check = || {
        let existing = fs::metadata(path).ok();
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if names_a_folder || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(());
        }
        refuse_read_only(existing.as_ref())?;
        let path = resolve(path);
        let folder = path.ancestors().skip(1).find(|folder| folder.exists());
        tempfile::tempfile_in(folder.unwrap_or(Path::new("."))).map(drop)
    };
    check().map_err(Error::io("write", path))?;
    refuse_other_kind(path, kind)
}

/// An output whose name was forgotten takes the name of an input, and must not destroy it.
fn refuse_other_kind(path: &Path, kind: Kind) -> Result<()> {
    if !fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return Ok(());
    }
    match Kind::of_file(path).map_err(Error::io("read", path))? {
        found if found == kind => Ok(()),
        found => Err(Error::input(
            path,
            format!(
                "this is {found}, and writing {kind} here would replace it; choose another name, or delete it"
            ),
        )),
    }
}

/// A rename would replace such a file regardless.
fn refuse_read_only(existing: Option<&fs::Metadata>) -> io::Result<()> {
    match existing {
        Some(metadata) if metadata.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => Ok(()),
    }
}

/// The absolute path without symbolic links, as far as it exists.
fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let through = |known: &Path| {
        let mut resolved = fs::canonicalize(known).ok()?;
        resolved.extend(path.strip_prefix(known).ok()?);
        Some(resolved)
    };
    path.ancestors().find_map(through).unwrap_or_else(|| path.clone())
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        return fs::write(path, contents);
    }
    crate::interrupt::deferred(|| rename_into_place(path, existing, contents))
}

fn rename_into_place(path: &Path, existing: Option<fs::Metadata>, contents: &[u8]) -> io::Result<()> {
    // Write through a symbolic link, not over it.
    let path = resolve(path);
    let folder = path.parent().unwrap_or(Path::new("."));
    refuse_read_only(existing.as_ref())?;
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions; a plain temporary file would be private.
    let mut draft =
        tempfile::Builder::new().prefix(".isostep-").make_in(folder, |at| File::create_new(at))?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Whether two paths name one file, which need not exist yet. Guards an input against being named as an output.
pub fn same_file(a: &Path, b: &Path) -> bool {
    resolve(a) == resolve(b)
}

/// The SHA-256 of a text in hex, with CRLF read as LF: git gives Windows other line endings.
pub fn text_digest(text: &[u8]) -> String {
    let mut digest = Sha256::new();
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(bare) => [bare, b"\n"].iter().for_each(|part| digest.update(part)),
            None => digest.update(line),
        }
    }
    hex::encode(digest.finalize())
}
