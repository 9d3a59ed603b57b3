//! A user's adapter module, with what a browser needs to load it and the packages that it imports.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;

use serde_json::json;

use super::imports::Imports;
use super::packages::{Entry, FILE_LIMIT, Package};
use super::{Foreign, program};
use crate::engine::EngineInfo;
use crate::interrupt::Scratch;
use crate::platform::Program;
use crate::{Error, Result, files};

/// `path` is relative to `folder`.
pub fn load(path: &Path, folder: &Path) -> Result<Foreign> {
    let file = folder.join(path).canonicalize().map_err(Error::io("read the adapter", path))?;
    if !file.extension().is_some_and(|extension| extension == "mjs" || extension == "js") {
        return Err(Error::input(path, "an adapter must be a JavaScript module, named .mjs or .js"));
    }
    let code = files::read(&file, FILE_LIMIT)?;

    // The adapter may import any file of its project.
    let beside = file.parent().unwrap_or(folder);
    let project = beside.ancestors().find_map(|folder| Package::at(folder).transpose()).transpose()?;
    let root = project.as_ref().map_or(beside, |project| &project.folder);
    let inside: Vec<_> =
        file.strip_prefix(root).unwrap_or(&file).iter().map(|part| part.to_string_lossy()).collect();
    let mut program = program(&format!("await import(host.url('project', {}))", json!(inside.join("/"))));
    program.mounts.push(("project".into(), root.into()));

    let shims = Scratch::new().map_err(Error::io("create a folder in", std::env::temp_dir()))?;
    program.mounts.push(("shims".into(), shims.path().into()));
    if let Some(project) = &project {
        map_imports(project, shims.path(), &mut program)?;
    }
    let imports = Imports::of(&file);
    let info = EngineInfo {
        // The same on every system, so that their runs can be merged.
        name: path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/"),
        version: project.as_ref().map_or("", Package::version).into(),
        module_digest: Some(files::text_digest(&code)),
        source_digest: Some(imports.digest),
        packages: imports.packages,
        ..EngineInfo::default()
    };
    Ok(Foreign { info, program, library: None, _shims: Some(shims) })
}

/// Lets a browser import the project's packages, and theirs, by name.
fn map_imports(project: &Package, shims: &Path, program: &mut Program) -> Result<()> {
    let direct = ["dependencies", "devDependencies"].into_iter().flat_map(|key| project.named_in(key));
    let mut wanted: VecDeque<_> = direct.map(|name| (name, project.folder.clone())).collect();
    let mut mapped = BTreeSet::new();
    while let Some((name, from)) = wanted.pop_front() {
        // A package that cannot be read matters only if it is imported, and then the browser says so.
        let Ok(Some(package)) = Package::find(&name, &from) else { continue };
        if !mapped.insert(name.clone()) {
            continue;
        }
        let mount = format!("package{}", mapped.len());
        let target = match package.entry() {
            Entry::Module(path) => {
                wanted.extend(
                    package.named_in("dependencies").into_iter().map(|name| (name, package.folder.clone())),
                );
                format!("{mount}/{path}")
            }
            Entry::Script(path) => {
                let shim = shims.join(format!("{mount}.mjs"));
                std::fs::write(&shim, script_as_module(&format!("{name}/{path}")))
                    .map_err(Error::io("write", &shim))?;
                format!("shims/{mount}.mjs")
            }
        };
        program.imports.extend([(format!("{name}/"), format!("{mount}/")), (name, target)]);
        program.mounts.push((mount, package.folder));
    }
    Ok(())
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
