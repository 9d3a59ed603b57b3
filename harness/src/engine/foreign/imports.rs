//! What an adapter imports, found by reading its source, so that a report can say what was measured.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::packages::{FILE_LIMIT, Package};
use crate::files;

pub struct Imports {
    /// Of the adapter, and of each file that it reaches through relative imports.
    pub digest: String,
    /// The installed version of each package that those files import.
    pub packages: BTreeMap<String, String>,
    pub files: Vec<PathBuf>,
}

impl Imports {
    /// What cannot be found is passed over: if it is really imported, the runtime says so.
    pub fn of(adapter: &Path) -> Self {
        let (mut digests, mut packages) = (String::new(), BTreeMap::new());
        let (mut pending, mut seen) = (VecDeque::from([adapter.to_owned()]), BTreeSet::new());
        while let Some(path) = pending.pop_front() {
            let Ok(path) = dunce::canonicalize(&path) else { continue };
            let (Some(folder), true) = (path.parent(), path.is_file() && seen.insert(path.clone())) else {
                continue;
            };
            let Ok(code) = files::read(&path, FILE_LIMIT) else { continue };
            digests += &files::text_digest(&code);
            for specifier in specifiers(&String::from_utf8_lossy(&code)) {
                if specifier.starts_with('.') {
                    pending.push_back(folder.join(specifier));
                } else if !specifier.starts_with('/') {
                    let parts = if specifier.starts_with('@') { 2 } else { 1 };
                    let name = Vec::from_iter(specifier.split('/').take(parts)).join("/");
                    if let Ok(Some(package)) = Package::find(&name, folder) {
                        packages.insert(name, package.version().into());
                    }
                }
            }
        }
        Self { digest: files::text_digest(digests.as_bytes()), packages, files: seen.into_iter().collect() }
    }
}

/// The strings that follow `from`, `import` or `require`.
fn specifiers(code: &str) -> impl Iterator<Item = &str> {
    let keywords = ["from", "import", "require"].into_iter().flat_map(|keyword| code.match_indices(keyword));
    keywords.filter_map(|(at, keyword)| {
        let rest = code[at + keyword.len()..]
            .trim_start_matches(|letter: char| letter == '(' || letter.is_whitespace());
        let quotes = ['"', '\''];
        Some(rest.strip_prefix(quotes)?.split_once(quotes)?.0).filter(|specifier| !specifier.is_empty())
    })
}
