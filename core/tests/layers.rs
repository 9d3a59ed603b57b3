//! Imports run down: each top-level module uses only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const ORDER: &str = "work threads math limits sort id format error schema def command geometry state codec collide solver step \
    world replay scene net";

/// The source files of a module, without its tests, which may use anything.
fn sources(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|name| name == "tests") {
        Vec::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        path.extension().filter(|&extension| extension == "rs").map(|_| path.into()).into_iter().collect()
    }
}

#[test]
fn each_module_imports_only_from_those_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let order: Vec<_> = ORDER.split(' ').collect();
    let rank = |name: &str| order.iter().position(|&own| own == name);
    let mut imports = 0;
    for path in sources(&root) {
        let module = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = module.trim_end_matches(".rs");
        if ["lib", "properties"].contains(&module) {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("`{module}` has no place in the order"));
        let source = fs::read_to_string(&path).unwrap().replace('\r', "");
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines =
            code.lines().filter(|line| !line.trim_start().starts_with("//") && !line.contains("$crate::Fx"));
        for rest in lines.flat_map(|line| line.split("crate::").skip(1)) {
            let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            // Only the modules above `world` may use what the crate's root exports. The macro `fx!` has to.
            let used =
                rank(name).or(rank(if ["fx", "Fx"].contains(&name) { "math" } else { "replay" })).unwrap();
            assert!(used <= own, "{} uses crate::{rest}", path.display());
            imports += 1;
        }
    }
    assert!(imports > 500, "only {imports} imports were found");
}
