//! Browsers on machines that are set up awkwardly.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use crate::support::{ROOT, command, report_of};

const VERIFY: &str =
    "verify scenes/arena50.json --ticks 2 --engine harness/examples/my-game.mjs --platforms bun,chromium";

#[test]
#[ignore = "needs Chromium"]
fn the_next_browser_is_tried_when_the_first_will_not_start() {
    let folder = tempfile::tempdir().unwrap();
    let broken = folder.path().join("chromium");
    fs::write(&broken, "#!/bin/sh\necho 'No usable sandbox!' >&2\nexit 1\n").unwrap();
    fs::set_permissions(&broken, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path().display(), env::var("PATH").unwrap());
    let (status, report) = report_of(command(ROOT, VERIFY).env("PATH", path));
    assert_eq!(status, 0, "{report}");

    // One that is named has no stand-in.
    let (status, report) = report_of(command(ROOT, VERIFY).env("ISOSTEP_CHROMIUM", broken));
    assert!(status == 3 && report["reasons"].to_string().contains("No usable sandbox"), "{report}");
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_long_temporary_folder_will_do() {
    let folder = tempfile::Builder::new().prefix(&"long".repeat(30)).tempdir().unwrap();
    let (status, report) =
        report_of(command(ROOT, &format!("{VERIFY},firefox")).env("TMPDIR", folder.path()));
    assert_eq!(status, 0, "{report}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
