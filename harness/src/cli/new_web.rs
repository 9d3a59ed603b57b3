//! `isostep new --web`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::new_game::{package_name, write_project};
use crate::verify::bundle::shell_command;
use crate::{Error, Result, files, output};

/// Each file of the starter, with its text. The workflow's folder is not hidden there, since cargo would not pack it.
const FILES: [(&str, &str); 10] = [
    ("README.md", include_str!("../../starter/web/README.md")),
    ("tsconfig.json", include_str!("../../starter/web/tsconfig.json")),
    ("index.html", include_str!("../../starter/web/index.html")),
    ("public/player.svg", include_str!("../../starter/web/public/player.svg")),
    ("public/crate.svg", include_str!("../../starter/web/public/crate.svg")),
    ("public/gem.svg", include_str!("../../starter/web/public/gem.svg")),
    ("src/game.ts", include_str!("../../starter/web/src/game.ts")),
    ("src/client.ts", include_str!("../../starter/web/src/client.ts")),
    ("src/server.ts", include_str!("../../starter/web/src/server.ts")),
    (".github/workflows/determinism.yml", include_str!("../../starter/web/determinism.yml")),
];
/// With `NAME` and `ISOSTEP` to fill in.
const MANIFEST: &str = include_str!("../../starter/web/package.template.json");
const IGNORED: &str = "/node_modules\n/build\n/dist\n/saves\n";

/// Where npm finds isostep, and the name of a tarball to copy into the game, so that CI finds it too.
fn dependency(source: Option<&Path>) -> Result<(String, Option<&str>)> {
    let Some(source) = source else { return Ok((format!("^{}", env!("CARGO_PKG_VERSION")), None)) };
    let tarball = source.file_name().and_then(|name| name.to_str()).filter(|name| name.ends_with(".tgz"));
    match tarball {
        Some(name) if source.is_file() => Ok((format!("file:{name}"), tarball)),
        _ if source.join("wasm-harness").is_dir() => {
            let checkout = std::path::absolute(source).map_err(Error::io("read", source))?;
            Ok((format!("file:{}", checkout.display()), None))
        }
        _ => Err(Error::input(
            source,
            "this is no checkout of isostep, nor the .tgz that `npm pack` makes of one",
        )),
    }
}

pub fn write(folder: &Path, source: Option<&Path>, force: bool) -> Result<()> {
    let (name, (isostep, tarball)) = (package_name(folder), dependency(source)?);
    let manifest = MANIFEST.replace("NAME", &name).replace("\"ISOSTEP\"", &json!(isostep).to_string());
    let mut project = Vec::from(FILES.map(|(path, text)| (path, text.to_owned())));
    project.push(("package.json", manifest));
    write_project(folder, &project, IGNORED, force)?;
    if let Some((source, copy)) = source.zip(tarball.map(|name| folder.join(name)))
        && (force || !copy.exists())
    {
        files::write(&copy, files::Kind::Other, fs::read(source).map_err(Error::io("read", source))?)?;
    }
    let enter = shell_command(["cd", &folder.display().to_string()]);
    output::note(format_args!("Wrote the game {name}. Play it with:\n  {enter}\n  npm install\n  npm start"));
    if source.is_none() {
        output::note("If npm cannot find isostep, write it again with --force --isostep-path CHECKOUT.");
    }
    Ok(())
}
