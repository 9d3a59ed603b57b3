//! A user's module, with what a browser needs to load it and the packages that it imports.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::imports::Imports;
use super::packages::{Entry, FILE_LIMIT, Package};
use crate::engine::source::{javascript_hazards, shown_path};
use crate::engine::{Coverage, EngineInfo, Function, Hazard};
use crate::interrupt::Scratch;
use crate::platform::{Failure, Platform, Program, Runner};
use crate::{Error, Result, files};

const COVERAGE_LIMIT: Duration = Duration::from_secs(60);

/// What a module is.
pub struct ModuleKind {
    /// The script of the harness that serves it.
    script: &'static str,
    /// For the error if it is missing.
    reading: &'static str,
}

pub const ADAPTER: ModuleKind = ModuleKind { script: "trace.js", reading: "read the adapter" };
pub const ROOM: ModuleKind = ModuleKind { script: "room.js", reading: "read the room" };

/// An adapter or a room, in the project whose files and packages it may import.
pub struct Project {
    pub info: EngineInfo,
    kind: ModuleKind,
    module: PathBuf,
    root: PathBuf,
    /// The module, and the files that it reaches through relative imports.
    sources: Vec<PathBuf>,
    /// The mounts and the import map.
    site: Program,
    mapped: BTreeSet<String>,
    shims: Scratch,
}

impl Project {
    /// `path` is relative to `folder`.
    pub fn load(path: &Path, folder: &Path, kind: ModuleKind) -> Result<Self> {
        let module = dunce::canonicalize(folder.join(path)).map_err(Error::io(kind.reading, path))?;
        if !module.extension().is_some_and(|extension| extension == "mjs" || extension == "js") {
            return Err(Error::input(
                path,
                "this must be a JavaScript module, named .mjs or .js; compile TypeScript first",
            ));
        }
        let beside = module.parent().unwrap_or(folder);
        let package = beside.ancestors().find_map(|folder| Package::at(folder).transpose()).transpose()?;
        let root = package.as_ref().map_or(beside, |package| &package.folder).to_owned();
        let Imports { digest, packages, files: sources } = Imports::of(&module);
        let info = EngineInfo {
            // The same on every system, so that their runs can be merged.
            name: shown_path(path, Path::new("")),
            version: package.as_ref().map_or("", Package::version).into(),
            module_digest: Some(files::text_digest(&files::read(&module, FILE_LIMIT)?)),
            source_digest: Some(digest),
            packages: packages.clone(),
            ..EngineInfo::default()
        };
        let shims = Scratch::new().map_err(Error::io("create a folder in", std::env::temp_dir()))?;
        let mounts = vec![("project".into(), root.clone()), ("shims".into(), shims.path().into())];
        let site = Program { mounts, ..Program::default() };
        let mut project = Self { info, kind, module, root, sources, site, mapped: BTreeSet::new(), shims };
        let listed =
            package.iter().flat_map(|own| [own.named_in("dependencies"), own.named_in("devDependencies")]);
        for name in packages.into_keys().chain(listed.flatten()) {
            project.add_package(&name)?;
        }
        Ok(project)
    }

    /// Lets a browser import a package, and those that it needs, by name. Returns whether it is installed.
    pub fn add_package(&mut self, name: &str) -> Result<bool> {
        let mut wanted = VecDeque::from([(name.to_owned(), self.module.with_file_name(""))]);
        while let Some((name, from)) = wanted.pop_front() {
            // A package that cannot be read matters only if it is imported, and then the browser says so.
            let Ok(Some(package)) = Package::find(&name, &from) else { continue };
            if !self.mapped.insert(name.clone()) {
                continue;
            }
            let mount = format!("package{}", self.mapped.len());
            let target = match package.entry() {
                Entry::Module(path) => {
                    let needed = package.named_in("dependencies").into_iter();
                    wanted.extend(needed.map(|name| (name, package.folder.clone())));
                    format!("{mount}/{path}")
                }
                Entry::Script(path) => {
                    let shim = self.shims.path().join(format!("{mount}.mjs"));
                    let module = script_as_module(&format!("{name}/{path}"));
                    std::fs::write(&shim, module).map_err(Error::io("write", &shim))?;
                    format!("shims/{mount}.mjs")
                }
            };
            let subpaths = package.subpaths().into_iter();
            self.site.imports.extend(
                subpaths.map(|(subpath, path)| (format!("{name}/{subpath}"), format!("{mount}/{path}"))),
            );
            self.site.imports.extend([(format!("{name}/"), format!("{mount}/")), (name, target)]);
            self.site.mounts.push((mount, package.folder));
        }
        Ok(self.mapped.contains(name))
    }

    /// The program that serves the module. Only Node can run it with coverage.
    pub fn program(&self, with_coverage: bool) -> Program {
        let url = format!("host.url('project', {})", json!(shown_path(&self.module, &self.root)));
        let serve = format!("serve(() => import({url}), (name) => import(host.resolve(name, {url})))");
        let handler = if with_coverage {
            format!("(await import('./coverage.js')).withCoverage(() => {serve})")
        } else {
            serve
        };
        Program { files: super::program(self.kind.script, &handler).files, ..self.site.clone() }
    }

    pub fn hazards(&self) -> Vec<Hazard> {
        let of_file = |path: &PathBuf| {
            let source = files::read(path, FILE_LIMIT).unwrap_or_default();
            javascript_hazards(&shown_path(path, &self.root), &String::from_utf8_lossy(&source))
        };
        self.sources.iter().flat_map(of_file).collect()
    }

    /// `play` gets a runner of the program, and gives it back when it has played.
    pub fn coverage(
        &self,
        platforms: &[Platform],
        play: impl Fn(Box<dyn Runner>) -> Result<Box<dyn Runner>, Failure>,
    ) -> Coverage {
        if !platforms.contains(&Platform::Node) {
            return Err("it needs the platform node".into()).into();
        }
        let measure = || {
            let files = Vec::from_iter(self.sources.iter().map(|path| path.to_string_lossy()));
            let mut runner = play(Platform::Node.open_js(&self.program(true))?)?;
            let reply = runner.call(json!({ "neverRan": files }).to_string().as_bytes(), COVERAGE_LIMIT)?;
            let found: Vec<Function> =
                serde_json::from_slice(&reply).map_err(|error| Failure::BadAnswer(error.to_string()))?;
            Ok(found
                .into_iter()
                .map(|own| Function { file: shown_path(own.file.as_ref(), &self.root), ..own })
                .collect())
        };
        measure().map_err(|failure: Failure| format!("node {failure}")).into()
    }
}

/// A module whose default export is that of a bundled CommonJS or UMD script, as it would be in Node.
fn script_as_module(specifier: &str) -> String {
    format!(
        "const response = await fetch(import.meta.resolve({specifier}));\n\
         if (!response.ok) throw new Error('cannot load ' + {specifier});\n\
         const module = {{ exports: {{}} }};\n\
         new Function('module', 'exports', await response.text())(module, module.exports);\n\
         export default module.exports;\n",
        specifier = json!(specifier)
    )
}
