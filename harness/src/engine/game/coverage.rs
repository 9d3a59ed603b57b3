//! Which of a Rust game's functions never ran, from LLVM's coverage of its `debug` build.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use crate::engine::Function;
use crate::engine::source::shown_path;
use crate::interrupt::Scratch;

/// Set for cargo, so that this program knows when cargo runs it in place of rustc.
const WRAPPING: &str = "ISOSTEP_INSTRUMENT_COVERAGE";
const PROFILE_FILE: &str = "LLVM_PROFILE_FILE";

/// If cargo started this program to compile a crate of the game, does so with coverage. Stable cargo has no other
/// way to give a flag to those crates alone, and counting in the engine too would slow it severalfold.
pub fn wrap_rustc() -> Option<ExitCode> {
    env::var_os(WRAPPING)?;
    let mut arguments = env::args_os().skip(1);
    let status = Command::new(arguments.next()?).args(arguments).arg("-Cinstrument-coverage").status();
    Some(if status.is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// LLVM's tools, of the version that the game's compiler uses, and a folder for their files.
pub struct Profiler {
    profdata: OsString,
    cov: OsString,
    folder: Scratch,
}

impl Profiler {
    /// `host_libraries` is rustc's folder of them, beside which rustup puts the tools.
    pub fn find(host_libraries: &Path) -> Option<Self> {
        let tool = |name: &str, setting: &str| {
            let bundled =
                || which::which(host_libraries.with_file_name("bin").join(name)).ok().map(OsString::from);
            env::var_os(setting).filter(|path| !path.is_empty()).or_else(bundled)
        };
        let (profdata, cov) = (tool("llvm-profdata", "LLVM_PROFDATA")?, tool("llvm-cov", "LLVM_COV")?);
        Some(Self { profdata, cov, folder: Scratch::new().ok()? })
    }

    /// Makes cargo build the crates of the workspace with coverage.
    pub fn instrument(&self, cargo: &mut Command) {
        cargo.envs(env::current_exe().map(|own| ("RUSTC_WORKSPACE_WRAPPER", own))).env(WRAPPING, "1");
        self.discard_counts(cargo);
    }

    /// Keeps an instrumented program, such as a build script, from leaving its counts in the game's folder.
    pub fn discard_counts(&self, command: &mut Command) {
        command.env(PROFILE_FILE, self.folder.path().join("unused-%p.profraw"));
    }

    /// Makes the game write the counts that [`Self::never_ran`] reads, when it exits.
    pub fn keep_counts(&self, game: &mut Command) {
        game.env(PROFILE_FILE, self.counts());
    }

    fn counts(&self) -> PathBuf {
        self.folder.path().join("game.profraw")
    }

    /// Files are named from `root`.
    pub fn never_ran(&self, executable: &Path, root: &Path) -> Result<Vec<Function>, String> {
        let merged = self.folder.path().join("game.profdata");
        output_of(Command::new(&self.profdata).args(["merge", "-o"]).arg(&merged).arg(self.counts()))?;
        let mut export = Command::new(&self.cov);
        export.args(["export", "--format=lcov", "--instr-profile"]).arg(merged).arg(executable);
        // `main!` expands its stand-ins for the C library in the game's crate, but they are not the game's code.
        export.arg(r"--ignore-filename-regex=game[^/\\]*[/\\]src[/\\]watch[/\\]library\.rs$");
        let root = dunce::canonicalize(root).unwrap_or(root.into());
        Ok(unused_functions(&output_of(&mut export)?, &root))
    }
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot start {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Closures have no name to show. The others are called by the real match, which is not part of the measured run.
fn is_left_out(name: &str) -> bool {
    name.contains("{closure")
        || ["Clone>::clone_from", "Game>::checksum", "Game>::diff"].iter().any(|end| name.ends_with(end))
}

/// Reads the lcov format. A generic function ran if any of its instances did.
fn unused_functions(lcov: &str, root: &Path) -> Vec<Function> {
    let mut unused = Vec::new();
    for record in lcov.split("end_of_record") {
        let pairs = |key: &'static str| {
            record.lines().filter_map(move |line| line.strip_prefix(key)?.split_once(','))
        };
        let Some(file) = record.lines().find_map(|line| line.strip_prefix("SF:")) else { continue };
        let counts: BTreeMap<_, _> = pairs("FNDA:").map(|(count, symbol)| (symbol, count)).collect();
        let mut by_line = BTreeMap::new();
        for (line, symbol) in pairs("FN:") {
            let name = format!("{:#}", rustc_demangle::demangle(symbol));
            if let (Ok(line), false) = (line.parse::<u32>(), is_left_out(&name)) {
                by_line.entry(line).or_insert((name, false)).1 |= counts.get(symbol) != Some(&"0");
            }
        }
        let file = shown_path(Path::new(file), root);
        let never_ran = by_line.into_iter().filter(|(_, (_, ran))| !ran);
        unused.extend(never_ran.map(|(line, (name, _))| Function { name, file: file.clone(), line }));
    }
    unused
}
