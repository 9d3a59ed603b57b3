//! Real child processes that crash, hang or lie, played by shell scripts.

#![cfg(unix)]

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::{Finished, Folder};

const VERIFY: &str = "verify scene.json --ticks 2 --platforms native --runner 'fake=sh fake.sh'";

/// A runner that greets correctly, reads a job, and then does `misdeed`.
fn runner_that(misdeed: &str) -> Folder {
    let folder = Folder::new();
    let header = hex::encode(isostep_job::header());
    let greet = format!("echo '@isostep ready 1'; read -r _; echo '@isostep reply {header}'; read -r _");
    folder.write("fake.sh", format!("header={header}; {greet}; {misdeed}"));
    folder
}

#[test]
fn a_runner_that_misbehaves_is_unavailable() {
    for (misdeed, cause) in [
        ("echo 'out of luck' >&2; exit 7", "out of luck"),
        ("exit 0", "crashed"),
        ("printf '@isostep reply %s' $header", "crashed"),
        ("echo \"@isostep reply ${header}00\"; read -r _", "cut short"),
        ("echo '@isostep reply xyz'; read -r _", "bad answer"),
        ("sleep 600", "no answer in 1s"),
    ] {
        let report = runner_that(misdeed).run(&format!("{VERIFY} --time-limit 1 --json")).exits(3).json();
        let fake = &report["scenes"][0]["platforms"][1];
        assert_eq!(fake["status"], "unavailable");
        assert!(fake["failure"].as_str().unwrap().contains(cause), "{fake}");
    }
}

#[test]
fn an_interrupt_ends_every_descendant() {
    for signal in ["-INT", "-TERM"] {
        // The pipe stays open for as long as the runner's own child lives.
        let folder = runner_that("(echo started; sleep 600) > alive & wait");
        assert!(Command::new("mkfifo").arg(folder.0.path().join("alive")).status().unwrap().success());
        let mut verify = folder.command(VERIFY).spawn().unwrap();
        let mut alive = BufReader::new(File::open(folder.0.path().join("alive")).unwrap());
        alive.read_line(&mut String::new()).unwrap();

        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", verify.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(verify.wait().unwrap().code(), Some(130));
        assert_eq!(alive.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn it_outlives_its_terminal_under_nohup() {
    let folder = runner_that("kill -HUP $PPID; sleep 1; exit 7");
    let mut nohup = Command::new("nohup");
    nohup
        .arg(env!("CARGO_BIN_EXE_isostep"))
        .args(folder.command(VERIFY).get_args())
        .current_dir(folder.0.path());
    Finished::of(&mut nohup).exits(3).says("exit status: 7");
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    folder.write("old.replay", "precious");
    // A limit on the size of files stands in for a disk that fills up.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" run scene.json --record old.replay";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_isostep")]).current_dir(folder.0.path());
    Finished::of(&mut shell).exits(2).says("cannot write old.replay");
    assert_eq!(folder.read("old.replay"), b"precious");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_ends_a_run_quietly_and_hides_no_verdict() {
    let folder = Folder::new();
    let with_closed_pipe = |arguments: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Finished::of(folder.command(arguments).stdout(writer))
    };
    assert_eq!(with_closed_pipe("run scene.json --ticks 100000000 --every 1").exits(0).stderr, "");
    with_closed_pipe("verify scene.json --ticks 2 --platforms native --plant-fault native:1").exits(1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    let full = Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    Finished::of(folder.command("run scene.json --ticks 1").stdout(full)).exits(2).says("No space left");
}
