//! Builds the add-on into a Godot project: `cargo run --release -- PROJECT`.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use isostep_godot_classes::{CLASSES, joint_script, script};

fn build(project: &Path) -> Result<PathBuf, Box<dyn Error>> {
    if !project.is_dir() {
        return Err(format!("{} is not a folder", project.display()).into());
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--lib", "--manifest-path"]).arg(source.join("Cargo.toml"));
    if cfg!(debug_assertions) || !cargo.status()?.success() {
        return Err("the library was not built. Run this with `cargo run --release`".into());
    }
    let (addon, library) = (project.join("addons/isostep"), format!("{DLL_PREFIX}isostep_godot{DLL_SUFFIX}"));
    let binaries = addon.join(format!("bin/{OS}-{ARCH}"));
    fs::create_dir_all(&binaries)?;
    // Writing over a library that an editor has loaded would crash that editor.
    fs::copy(env::current_exe()?.with_file_name(&library), binaries.join("new"))?;
    fs::rename(binaries.join("new"), binaries.join(library))?;

    for entry in fs::read_dir(source.join("addon"))? {
        let entry = entry?;
        fs::copy(entry.path(), addon.join(entry.file_name()))?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(source.join("../..").join(licence), addon.join(licence))?;
    }
    for class in CLASSES.iter() {
        let path = addon.join(class.file());
        let text = joint_script(class)
            .map_or_else(|| fs::read_to_string(&path).map(|text| script(class, &text)), Ok)?;
        fs::write(path, text)?;
    }
    // Godot 4.6 aborts at the end of a headless import that is the first to see an extension.
    if project.join("project.godot").exists() && !project.join(".godot/extension_list.cfg").exists() {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(project.join(".godot/extension_list.cfg"), "res://addons/isostep/isostep.gdextension\n")?;
    }
    Ok(addon)
}

fn main() -> ExitCode {
    let outcome = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [project] => build(Path::new(project)),
        _ => Err("name one folder: the Godot project that is to get addons/isostep".into()),
    };
    match outcome {
        Ok(addon) => println!("wrote {}", addon.display()),
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
