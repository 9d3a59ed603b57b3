//! The engines that have an adapter built in. Their code is the user's own installed package.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::packages::{Entry, FILE_LIMIT, Package};
use super::{Foreign, program};
use crate::engine::EngineInfo;
use crate::{Error, Result, files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Matter,
    Rapier,
}

impl Library {
    /// The first that is installed is measured.
    fn package_names(self) -> &'static [&'static str] {
        match self {
            Self::Matter => &["matter-js"],
            Self::Rapier => &["@dimforge/rapier2d-deterministic-compat", "@dimforge/rapier2d-compat"],
        }
    }

    /// The first major and minor version with everything that the adapter calls.
    fn oldest(self) -> [u32; 2] {
        match self {
            Self::Matter => [0, 19],
            Self::Rapier => [0, 13],
        }
    }

    fn find(self, folder: &Path) -> Result<(&'static str, Package)> {
        let names = self.package_names();
        for name in names {
            let Some(package) = Package::find(name, folder)? else { continue };
            let version: Vec<u32> =
                package.version().split('.').map_while(|part| part.parse().ok()).collect();
            let [major, minor] = self.oldest();
            // Prereleases are published as 0.0.0.
            if version[..] < [major, minor][..] && !package.version().starts_with("0.0.0-") {
                return Err(Error::Usage(format!(
                    "{name} {} is too old for the built-in adapter, which needs {major}.{minor}. Measure it \
                     through an adapter of your own, or run:\n  npm install {name}@latest",
                    package.version()
                )));
            }
            return Ok((name, package));
        }
        Err(Error::Usage(format!(
            "{} is not installed in {} or a folder above it. Run:\n  npm install {}",
            names.join(" or "),
            folder.display(),
            names[0]
        )))
    }

    /// `factory` is the function in `script` that makes an adapter of the library.
    pub fn load(self, folder: &Path, script: &str, factory: &str) -> Result<Foreign> {
        let (name, package) = self.find(folder)?;
        let (Entry::Module(path) | Entry::Script(path)) = package.entry();
        // Both libraries are one bundled file, so every platform can be given the very same bytes.
        let code = files::read(&package.folder.join(path), FILE_LIMIT)?;
        let info = EngineInfo {
            name: name.into(),
            version: package.version().into(),
            module_digest: Some(hex::encode(Sha256::digest(&code))),
            ..EngineInfo::default()
        };
        let module = match package.entry() {
            Entry::Module(_) => code,
            Entry::Script(_) => {
                let before = b"const module = { exports: {} }, exports = module.exports;\n";
                [before, &code[..], b"\nexport default module.exports;\n"].concat()
            }
        };
        let library = "await import('./library.mjs').then((library) => library.default ?? library)";
        let adapter = format!("(await import('./{script}')).{factory}({library})");
        let mut program = program("trace.js", &format!("serve(async () => {adapter})"));
        program.files.push(("library.mjs".into(), module.into()));
        Ok(Foreign { info, program, library: Some(self), project: None })
    }
}
