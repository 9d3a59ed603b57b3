//! `cargo xtask wasm`: builds the module that the harness embeds and the npm package ships.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::shrink::{cold_code, shrink};
use crate::stamp::{self, Stamp};
use crate::tools::{self, Toolchain};

#[path = "../../harness/job/sources.rs"]
mod job_sources;

const TARGET: &str = "wasm32-unknown-unknown";
/// Where the committed module and its glue live.
pub const COMMITTED: &str = "harness/wasm";
/// Keeps LLVM from copying code that is not marked `#[inline]`. That saves more bytes than
/// `opt-level = "s"`, and costs far less speed.
const COMPACT: [&str; 10] = [
    "-Cllvm-args=-funcspec-max-clones=0",
    "-Cllvm-args=-inlinedefault-threshold=20",
    "-Cllvm-args=-inlinehint-threshold=65",
    "-Cllvm-args=-jump-threading-threshold=2",
    "-Cllvm-args=-tail-dup-size=0",
    "-Cllvm-args=-unroll-allow-peeling=false",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unswitch-threshold=0",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
];

/// Turns off work on loops and loads that costs bytes, and gains little once a wasm engine has compiled the code.
const PLAIN_LOOPS: [&str; 7] = [
    "-Cllvm-args=-disable-licm-promotion",
    "-Cllvm-args=-disable-lsr",
    "-Cllvm-args=-disable-machine-licm",
    "-Cllvm-args=-enable-load-pre=false",
    "-Cllvm-args=-enable-pre=false",
    "-Cllvm-args=-inline-memaccess-cost=5",
    "-Cllvm-args=-rotation-max-header-size=0",
];

/// The module's data follows its stack, and an address below 1 MiB takes a byte less to write.
const STACK_BYTES: u32 = 960 << 10;

/// Build the wasm module, its JavaScript glue and its stamp
#[derive(clap::Args)]
pub struct Args {
    /// Build nothing, and fail if the module is out of date
    #[arg(long, conflicts_with_all = ["quick", "names"])]
    check: bool,
    /// Write here instead of over the committed module
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Skip LTO and wasm-opt. For trying things out: the result fails --check
    #[arg(long)]
    quick: bool,
    /// Skip only wasm-opt, and keep the functions' names for a profiler. The result fails --check
    #[arg(long)]
    names: bool,
}

pub fn run(args: Args) -> Result<()> {
    let root = tools::root()?;
    let out = args.out.unwrap_or_else(|| root.join(COMMITTED));
    if args.check {
        return check(&out);
    }
    let sources = stamp::source_digest(&root)?;
    let job_digest = job_sources::digest(&root)?;
    let toolchain = Toolchain::with_target(TARGET)?;
    let target_dir = tools::target_dir()?.join("cross");
    let compiled = compile(&toolchain, &target_dir, args.quick)?;

    // Finished in a staging folder, so that a failure leaves the old module whole.
    let staging = target_dir.join("bindgen");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).out_name("isostep").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_producers_section(true).generate(&staging)?;
    let module = staging.join("isostep_bg.wasm");
    let is_finished = !args.quick && !args.names;
    if is_finished {
        shrink(&module)?;
    }
    let bytes = fs::read(&module)?;
    refuse_local_paths(&bytes, &toolchain)?;

    fs::create_dir_all(&out)?;
    for name in stamp::OUTPUTS {
        fs::copy(staging.join(name), out.join(name))?;
    }
    let compiler = tools::read(Command::new(toolchain.rustc()).arg("--version"))?;
    Stamp::write(&out, sources, compiler, is_finished)?;
    if is_finished && out == root.join(COMMITTED) {
        fs::write(job_record(&root), job_digest + "\n")?;
    }
    eprintln!("wrote {} ({} kB)", out.join("isostep_bg.wasm").display(), bytes.len() / 1000);
    Ok(())
}

/// Fails unless `folder` holds a finished build of the present sources.
pub fn check(folder: &Path) -> Result<()> {
    const STALE: &str = "the wasm module is stale (run `cargo xtask wasm`)";
    let root = tools::root()?;
    Stamp::check(&root, folder).context(STALE)?;
    if folder == root.join(COMMITTED) {
        ensure!(fs::read_to_string(job_record(&root))?.trim() == job_sources::digest(&root)?, STALE);
    }
    Ok(())
}

/// Where a published `isostep-job` finds the digest that the committed module answers with.
fn job_record(root: &Path) -> PathBuf {
    root.join("harness/job").join(job_sources::RECORD)
}

/// The folders of this machine that panic messages would name, and what to call each instead.
fn local_paths(toolchain: &Toolchain) -> Result<Vec<(PathBuf, &'static str)>> {
    let mut paths =
        vec![(tools::root()?, "isostep"), (toolchain.sysroot.join("lib/rustlib/src/rust"), "rust")];
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or(env::home_dir().map(|h| h.join(".cargo")));
    if let Some(Ok(registries)) = cargo_home.map(|home| fs::read_dir(home.join("registry/src"))) {
        paths.extend(registries.flatten().map(|registry| (registry.path(), "crates")));
    }
    Ok(paths)
}

fn compile(toolchain: &Toolchain, target_dir: &Path, quick: bool) -> Result<PathBuf> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    flags.extend(COMPACT.map(String::from));
    for (path, name) in local_paths(toolchain)? {
        flags.push(format!("--remap-path-prefix={}={name}", path.display()));
    }
    let mut cargo = toolchain.cargo(target_dir)?;
    cargo.args(["build", "--package", "isostep-wasm", "--target", TARGET]);
    let profile = if quick { "wasm-quick" } else { "wasm" };
    if !quick {
        // A panic's message reaches nobody in this target, so it becomes a bare trap. That saves 16 kB gzipped, and
        // needs the standard library built again, which is not stable yet.
        let has_source = toolchain.sysroot.join("lib/rustlib/src").is_dir();
        ensure!(has_source, "the standard library's source is missing: run `rustup component add rust-src`");
        flags.extend(
            [
                "-Zunstable-options",
                "-Cpanic=immediate-abort",
                "-Zinline-mir=no",
                "-Zlocation-detail=none",
                "-Csymbol-mangling-version=v0",
            ]
            .map(String::from),
        );
        flags.extend(PLAIN_LOOPS.map(String::from));
        flags.push(format!("-Clink-arg=-zstack-size={STACK_BYTES}"));
        cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"]);
        cargo.env("RUSTC_BOOTSTRAP", "1");
        cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(cold_code::WRAPPING, "1");
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    tools::run(cargo.args(["--profile", profile]))?;
    Ok(target_dir.join(TARGET).join(profile).join("isostep_wasm.wasm"))
}

fn refuse_local_paths(module: &[u8], toolchain: &Toolchain) -> Result<()> {
    let text = String::from_utf8_lossy(module);
    // A path of one short component, such as `/src`, would match by chance.
    for (path, _) in local_paths(toolchain)?.iter().filter(|(path, _)| path.components().count() > 2) {
        ensure!(!text.contains(&*path.to_string_lossy()), "the module holds the path {}", path.display());
    }
    Ok(())
}
