//! The harness as its users meet it, and proof that it can fail.

mod archive;
mod baseline;
mod ci;
mod commands;
mod desyncs;
mod faults;
mod files;
mod merge;
mod new;
mod playback;
mod processes;
mod run;
mod soak;
mod suite;
mod view;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A box that tumbles off another, a ball that is kicked, and a body that comes and goes.
const SCENE: &str = r#"{"gravity": [0, -10], "bodies": [
  {"id": "ground", "type": "static", "position": [0, -1], "shapes": [{"box": [40, 2]}]},
  {"id": "ball", "position": [3, 0.5], "shapes": [{"circle": 0.5}]},
  {"id": "base", "position": [0, 0.5], "shapes": [{"box": [1, 1]}]},
  {"id": "top", "position": [0.6, 1.6], "angularVelocity": -3, "shapes": [{"box": [1, 1]}]}
], "inputs": [
  {"tick": 5, "spawn": {"id": "guest", "position": [-4, 0.5], "shapes": [{"box": [1, 1]}]}},
  {"tick": 25, "remove": "guest"},
  {"tick": 30, "body": "ball", "impulse": [-3, 0]}
]}"#;

/// A folder that holds `scene.json`, to run the command in.
struct Folder(TempDir);

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("scene.json", SCENE);
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_isostep"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env("TMPDIR", self.0.path());
        command
    }

    /// The command as it would be on a machine with only Rust.
    fn without_runtimes(&self, arguments: &str) -> Command {
        let mut command = self.command(arguments);
        for runtime in ["NODE", "BUN", "JSC", "CHROMIUM", "FIREFOX"] {
            command.env(format!("ISOSTEP_{runtime}"), "./missing");
        }
        command
    }

    fn run(&self, arguments: &str) -> Finished {
        Finished::of(&mut self.command(arguments))
    }
}

impl Finished {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{:.2000}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text) || self.stderr.contains(text), "{}\n{}", self.stdout, self.stderr);
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
