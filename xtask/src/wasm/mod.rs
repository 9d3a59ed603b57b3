//! `cargo xtask wasm`: builds the module that the harness embeds and the npm package ships.

mod compare;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::tools::{self, Toolchain};

const TARGET: &str = "wasm32-unknown-unknown";
/// Where the committed module and its glue live.
const COMMITTED: &str = "harness/wasm";
const MODULE: &str = "isostep_bg.wasm";
const GLUE: [&str; 2] = ["isostep.d.ts", "isostep.js"];
/// LLVM's defaults, 225 and 325, copy code that is seldom run. These make the module an eighth smaller and no slower,
/// where `opt-level = "s"` slows a step by a sixth.
const INLINING: [&str; 2] =
    ["-Cllvm-args=-inlinedefault-threshold=20", "-Cllvm-args=-inlinehint-threshold=65"];
const WASM_OPT: [&str; 6] = [
    // The lowest kilobyte is the far end of the stack, so constants may be folded into addresses.
    "--low-memory-unused",
    "-Oz",
    // These two save bytes but make the rest compress worse, and LLVM has inlined all that pays.
    "--skip-pass=inlining-optimizing",
    "--skip-pass=local-cse",
    // For gzip: alignments are only hints, and like functions have like names.
    "--dealign",
    "--reorder-functions-by-name",
];

/// Build the wasm module and its JavaScript glue
#[derive(clap::Args)]
pub struct Args {
    /// Build it aside, and fail if the committed module is not the same
    #[arg(long, conflicts_with_all = ["out", "quick", "names"])]
    check: bool,
    /// Write here instead of over the committed module
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Skip LTO and wasm-opt. For trying things out: the result fails --check
    #[arg(long)]
    quick: bool,
    /// Keep the functions' names, for a profiler. The result fails --check
    #[arg(long)]
    names: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Build {
    Quick,
    Named,
    Shipped,
}

pub fn run(args: Args) -> Result<()> {
    if args.check {
        return check();
    }
    let built = build(match (args.quick, args.names) {
        (true, _) => Build::Quick,
        (_, true) => Build::Named,
        _ => Build::Shipped,
    })?;
    let out = args.out.unwrap_or(tools::root()?.join(COMMITTED));
    fs::create_dir_all(&out)?;
    for name in GLUE.into_iter().chain([MODULE]) {
        fs::copy(built.join(name), out.join(name))?;
    }
    let module = out.join(MODULE);
    eprintln!("wrote {} ({} kB)", module.display(), fs::metadata(&module)?.len() / 1000);
    Ok(())
}

/// Fails unless the present sources build the committed module.
pub fn check() -> Result<()> {
    let (built, committed) = (build(Build::Shipped)?, tools::root()?.join(COMMITTED));
    let stale = |name| format!("these sources do not build {COMMITTED}/{name}: run `cargo xtask wasm`");
    for name in GLUE {
        ensure!(fs::read(built.join(name))? == fs::read(committed.join(name))?, stale(name));
    }
    let [fresh, old] = [built, committed].map(|folder| fs::read(folder.join(MODULE)));
    ensure!(compare::same_program(&fresh?, &old?)?, stale(MODULE));
    Ok(())
}

/// Returns the folder of the result. It is not the committed one, so that a failure leaves that whole.
fn build(kind: Build) -> Result<PathBuf> {
    let toolchain = Toolchain::pinned_with_target(TARGET)?;
    let target_dir = tools::target_dir()?.join("cross");
    let compiled =
        compile(&toolchain, &target_dir, if kind == Build::Quick { "wasm-quick" } else { "wasm" })?;

    let folder = target_dir.join("bindgen");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("isostep").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_producers_section(true).generate(&folder)?;
    let module = folder.join(MODULE);
    if kind != Build::Quick {
        let mut wasm_opt = tools::tool("wasm-opt");
        wasm_opt.arg(&module).args(WASM_OPT);
        wasm_opt.arg(if kind == Build::Named { "--debuginfo" } else { "--strip-debug" });
        tools::run(wasm_opt.arg("-o").arg(&module)).context("wasm-opt, from binaryen, is needed")?;
    }
    refuse_local_paths(&fs::read(module)?, &toolchain)?;
    Ok(folder)
}

fn compile(toolchain: &Toolchain, target_dir: &Path, profile: &str) -> Result<PathBuf> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    if profile == "wasm" {
        flags.extend(INLINING.map(String::from));
    }
    for (path, name) in local_paths(toolchain)? {
        flags.push(format!("--remap-path-prefix={}={name}", path.display()));
    }
    let mut cargo = toolchain.cargo(target_dir)?;
    cargo.args(["build", "--package", "isostep-wasm", "--target", TARGET, "--profile", profile]);
    // An incremental build splits the code otherwise, and so gives other bytes.
    tools::run(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env_remove("CARGO_INCREMENTAL"))?;
    Ok(target_dir.join(TARGET).join(profile).join("isostep_wasm.wasm"))
}

/// The folders of this machine that panic messages would name, and what to call each instead.
fn local_paths(toolchain: &Toolchain) -> Result<Vec<(PathBuf, String)>> {
    // Without its source, the standard library's paths start with `/rustc/COMMIT`. With it they must too.
    let version = tools::read(Command::new(toolchain.rustc()).arg("-vV"))?;
    let commit = version.lines().find_map(|line| line.strip_prefix("commit-hash: ")).unwrap_or_default();
    let mut paths = vec![
        (tools::root()?, "isostep".into()),
        (toolchain.sysroot.join("lib/rustlib/src/rust"), format!("/rustc/{commit}")),
    ];
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or(env::home_dir().map(|h| h.join(".cargo")));
    if let Some(Ok(registries)) = cargo_home.map(|home| fs::read_dir(home.join("registry/src"))) {
        paths.extend(registries.flatten().map(|registry| (registry.path(), "crates".into())));
    }
    Ok(paths)
}

fn refuse_local_paths(module: &[u8], toolchain: &Toolchain) -> Result<()> {
    let text = String::from_utf8_lossy(module);
    // A path of one short component, such as `/src`, would match by chance.
    for (path, _) in local_paths(toolchain)?.iter().filter(|(path, _)| path.components().count() > 2) {
        ensure!(!text.contains(&*path.to_string_lossy()), "the module holds the path {}", path.display());
    }
    Ok(())
}
