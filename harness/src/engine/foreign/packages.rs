//! Finds installed npm packages as Node does, and the file of each that a browser can load.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Error, Result, files};

/// Far above the size of any manifest or bundled engine.
pub const FILE_LIMIT: u64 = 64 << 20;

pub struct Package {
    pub folder: PathBuf,
    manifest: Value,
}

/// A package's main file, as a path inside its folder.
pub enum Entry {
    Module(String),
    /// CommonJS or UMD, which a browser cannot import.
    Script(String),
}

/// The file that an `exports` field gives to a browser's `import`, and whether it was under such a condition.
fn exported(exports: &Value, as_module: bool) -> Option<(&str, bool)> {
    if let Some(path) = exports.as_str() {
        return Some((path, as_module));
    }
    let conditions =
        [(".", false), ("browser", false), ("import", true), ("module", true), ("default", false)];
    conditions.into_iter().find_map(|(key, is_module)| exported(exports.get(key)?, as_module || is_module))
}

impl Package {
    /// The package whose manifest is in `folder`, if there is one.
    pub fn at(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join("package.json");
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = files::read(&path, FILE_LIMIT)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let manifest = serde_json::from_slice(json).map_err(|error| Error::input(&path, error))?;
        // A linked package finds its own dependencies from where it really is.
        Ok(Some(Self { folder: dunce::canonicalize(folder).map_err(Error::io("read", folder))?, manifest }))
    }

    /// Looks in the `node_modules` of `from` and of each folder above it. A package may also import itself.
    pub fn find(name: &str, from: &Path) -> Result<Option<Self>> {
        let own = from.ancestors().find_map(|folder| Self::at(folder).ok().flatten());
        if let Some(own) =
            own.filter(|own| own.manifest["name"] == name && !own.manifest["exports"].is_null())
        {
            return Ok(Some(own));
        }
        from.ancestors()
            .find_map(|folder| Self::at(&folder.join("node_modules").join(name)).transpose())
            .transpose()
    }

    pub fn version(&self) -> &str {
        self.manifest["version"].as_str().unwrap_or("")
    }

    /// The names under a key such as `dependencies`.
    pub fn named_in(&self, key: &str) -> Vec<String> {
        self.manifest[key].as_object().map_or(Vec::new(), |names| names.keys().cloned().collect())
    }

    /// What it exports beside its entry, such as `inline`, each with its file.
    pub fn subpaths(&self) -> Vec<(String, String)> {
        let exports = self.manifest["exports"].as_object().into_iter().flatten();
        let subpath = |(key, value): (&String, _)| {
            Some((key.strip_prefix("./")?.into(), exported(value, false)?.0.trim_start_matches("./").into()))
        };
        exports.filter(|(key, _)| !key.ends_with('/') && !key.contains('*')).filter_map(subpath).collect()
    }

    pub fn entry(&self) -> Entry {
        let (path, as_module) = exported(&self.manifest["exports"], false)
            .or(self.manifest["module"].as_str().map(|path| (path, true)))
            .unwrap_or((self.manifest["main"].as_str().unwrap_or("index.js"), false));
        let path = path.trim_start_matches("./");
        // An old-style entry may leave out the extension, or name a folder.
        let mut spellings = ["", ".js", "/index.js"].into_iter().map(|ending| format!("{path}{ending}"));
        let path = spellings.find(|path| self.folder.join(path).is_file()).unwrap_or(path.into());
        let by_type = self.manifest["type"] == "module" && !path.ends_with(".cjs");
        if as_module || by_type || path.ends_with(".mjs") { Entry::Module(path) } else { Entry::Script(path) }
    }
}
