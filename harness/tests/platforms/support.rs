//! Running the command, and reading its report.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn command(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut isostep = Command::new(env!("CARGO_BIN_EXE_isostep"));
    isostep.current_dir(folder).args(shlex::split(&arguments.replace('#', "\\#")).unwrap());
    isostep
}

/// The exit status and the JSON report.
pub fn report_of(command: &mut Command) -> (i32, Value) {
    let output = command.arg("--json").output().unwrap();
    let report = serde_json::from_slice(&output.stdout);
    (
        output.status.code().unwrap(),
        report.unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))),
    )
}

pub fn isostep(folder: impl AsRef<Path>, arguments: &str) -> (i32, Value) {
    report_of(&mut command(folder.as_ref(), arguments))
}

/// Of the first platform.
pub fn failed_checks(report: &Value) -> BTreeSet<&str> {
    let checks = report["scenes"][0]["platforms"][0]["checks"].as_array().unwrap();
    let failed = checks.iter().filter(|check| check["identical"] == false);
    failed.map(|check| check["kind"].as_str().unwrap()).collect()
}

/// For lockstep, rollback and prediction.
pub fn uses(report: &Value) -> [&str; 3] {
    ["lockstep", "rollback", "prediction"].map(|name| report["uses"][name].as_str().unwrap())
}

/// The tick of the divergence, and its first field.
#[track_caller]
pub fn divergence(report: &Value) -> (u64, &str) {
    let found = &report["scenes"][0]["divergence"];
    let tick_and_field = found["tick"].as_u64().zip(found["fields"][0]["field"].as_str());
    tick_and_field.unwrap_or_else(|| panic!("{} {found}", report["reasons"]))
}
