//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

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

/// Replaces the file at `path`, creating its folder if need be. On failure the old file is untouched.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref()).map_err(Error::io("write", path))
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
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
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

/// Whether two paths name one existing file. Guards an input against being named as an output.
pub fn same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}
