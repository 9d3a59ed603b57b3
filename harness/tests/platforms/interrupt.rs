//! Ctrl-C in the middle of a job leaves no browser and no profile behind.

#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

/// How many processes work in `folder`, as a browser and its helpers do with their profile.
fn processes_using(folder: &Path) -> usize {
    let names_it = |text: Vec<u8>| String::from_utf8_lossy(&text).contains(folder.to_str().unwrap());
    let processes = fs::read_dir("/proc").unwrap().flatten();
    processes.filter(|process| fs::read(process.path().join("cmdline")).is_ok_and(names_it)).count()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1200).any(|_| {
        thread::sleep(Duration::from_millis(50));
        condition()
    })
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_ends_with_a_command_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let mut isostep = Command::new(env!("CARGO_BIN_EXE_isostep"));
    isostep.args(["drift", "--restore-at", "all", "--platforms", "chromium"]).env("TMPDIR", folder.path());
    let mut isostep = isostep.spawn().unwrap();
    let started = eventually(|| processes_using(folder.path()) >= 3);
    isostep.kill().and_then(|()| isostep.wait()).unwrap();
    assert!(started && eventually(|| processes_using(folder.path()) == 0));
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn nothing_is_left_of_a_browser() {
    for (browser, processes) in [("chromium", 3), ("firefox", 1)] {
        let folder = tempfile::tempdir().unwrap();
        let mut isostep = Command::new(env!("CARGO_BIN_EXE_isostep"));
        isostep.args(["drift", "--restore-at", "all", "--platforms", browser]).env("TMPDIR", folder.path());
        let mut isostep = isostep.spawn().unwrap();
        let started = eventually(|| processes_using(folder.path()) >= processes);

        Command::new("sh").args(["-c", &format!("kill -INT {}", isostep.id())]).status().unwrap();
        assert_eq!(isostep.wait().unwrap().code(), Some(130));
        assert!(started, "{browser} did not start");
        assert!(eventually(|| processes_using(folder.path()) == 0), "{browser} lives on");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{browser} left files");
    }
}
