//! Compiles the code that runs on every tick for speed, and all the rest for size.
//!
//! rustc sets that only for a whole crate, so xtask wraps it. A first run lists a crate's functions, and the real one
//! is told which of them are cold.

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

/// Set when cargo runs xtask as its wrapper of rustc.
pub const WRAPPING: &str = "ISOSTEP_XTASK_WRAPS_RUSTC";

/// A function is hot if its mangled name has one of these paths, in which each part follows its length. The name of a
/// generic function has the paths of its arguments too.
const HOT: &[&str] = &[
    "7isostep4step",
    "7isostep6solver",
    "7isostep7collide",
    "4math4real",
    "4math4turn",
    "4math6scaled",
    "4body8Velocity",
    "4math5local",
    "5codec6digest",
    "5query4path",
    "5world7changes",
    "5world5debug",
    "3api5debug",
    "11xxhash_rust",
    "4sha2",
];

/// Except with one of these: what a tick runs for few bodies or none, and what runs only after an edit.
const SELDOM: &[&str] = &[
    "6solver7general",
    "6solver6bounce",
    "6solver7rolling",
    "6Tuning3new",
    "15JointConstraint3new",
    "6solver3row",
    "10continuous7concave",
    "10continuous9kinematic",
    "4step8crossing",
    "7Islands4wake",
    "14wake_disturbed",
    "7collide7tangles",
    "7collide10neighbours",
    "7collide6impact",
    "7collide7resting",
    "4Tree5build",
    "4Tree6attach",
    "4Tree4link",
    "4Tree8new_node",
    "4Tree9best_leaf",
    "7collide5slots",
    "6Layout3add",
    "6Layout6remove",
    "10BroadPhase3add",
    "10BroadPhase6remove",
    "11sync_tables",
    "11every_mover",
    "5pairs6search",
    "11bodies_near",
    "5clone5Clone",
    "7default7Default",
    "13drop_in_place",
    "6digest8put_",
    "13digest_branch",
    "4Head",
    "5Shape",
    "7Resting",
    "13SleepingJoint",
    "14StoredJointDef",
];

/// Such a function is not inlined if it has more lines of LLVM IR than this. In its hot caller it would be hot again.
const MAX_INLINED_LINES: usize = 120;

/// `command` is rustc and its arguments.
pub fn wrap_rustc(command: &[OsString]) -> Result<()> {
    let (rustc, arguments) = command.split_first().context("cargo named no compiler")?;
    let mut compile = Command::new(rustc);
    compile.args(arguments);
    let words: Vec<String> = arguments.iter().map(|word| word.to_string_lossy().into()).collect();
    let value_of = |option: &str| words.iter().skip_while(|word| *word != option).nth(1);
    // The rest are build scripts, and cargo's questions about the compiler.
    if let (Some(_), Some(name), Some(folder)) =
        (value_of("--target"), value_of("--crate-name"), value_of("--out-dir"))
    {
        let (listing, attributes) = (format!("{folder}/{name}.ll"), format!("{folder}/{name}.csv"));
        let is_kept =
            |word: &&String| !["--emit", "--json", "--error-format"].iter().any(|own| word.starts_with(own));
        let mut list = Command::new(rustc);
        list.args(words.iter().filter(is_kept).map(|word| if word == "lto" { "lto=off" } else { word }));
        tools::run(list.args([
            "-Cno-prepopulate-passes",
            "--cap-lints=allow",
            &format!("--emit=llvm-ir={listing}"),
        ]))?;
        fs::write(&attributes, cold_attributes(&fs::read_to_string(&listing)?))?;
        fs::remove_file(listing)?;
        compile.arg(format!("-Cllvm-args=-forceattrs-csv-path={attributes}"));
    }
    tools::run(&mut compile)
}

/// Lines of a function's name and an attribute, for the cold functions that this LLVM IR defines.
fn cold_attributes(ir: &str) -> String {
    let mut lines = String::new();
    for definition in ir.split("\ndefine ").skip(1) {
        let Some((name, _)) = definition.split_once('@').and_then(|(_, rest)| rest.split_once('(')) else {
            continue;
        };
        let name = name.trim_matches('"');
        let [is_hot, is_seldom] = [HOT, SELDOM].map(|paths| paths.iter().any(|path| name.contains(path)));
        if !is_hot || is_seldom {
            lines += &format!("{name},minsize\n{name},optsize\n");
        }
        if is_hot
            && is_seldom
            && definition.lines().take_while(|line| *line != "}").count() > MAX_INLINED_LINES
        {
            lines += &format!("{name},noinline\n");
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_cold_definitions_are_marked() {
        let ir = "\ndefine void @_RNvNtCs1_7isostep4step4step(ptr %0) #1 {\n\
                  declare void @_RNvNtCs1_7isostep5scene4load()\n\
                  define internal i32 @spawn(i32 %0) #2 {\n";
        assert_eq!(super::cold_attributes(ir), "spawn,minsize\nspawn,optsize\n");
    }

    #[test]
    fn a_long_function_that_seldom_runs_stays_out_of_its_hot_caller() {
        let ir =
            |lines| format!("\ndefine void @7isostep4step8crossing() {{\n{}}}\n", "  br\n".repeat(lines));
        assert_eq!(super::cold_attributes(&ir(5)).lines().count(), 2);
        assert!(super::cold_attributes(&ir(500)).ends_with(",noinline\n"));
    }
}
