//! A crate that `isostep new --game` wrote, for a test to change and verify.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use crate::support::{ROOT, command, report_of};

/// What the tests' games need beyond the starter's own manifest.
const MORE: &str = r#"postcard = { version = "1", default-features = false, features = ["use-std"] }
serde = { version = "1", features = ["derive", "rc"] }
rand = { version = "0.8", optional = true }
web-time = { version = "1", optional = true }

# Only the game's own code needs to be as a release build has it.
[profile.release.package."*"]
opt-level = 0

[features]
solo = []
netcode = ["isostep/ggrs", "dep:rand"]
"#;

/// It is always in one place, so that its dependencies are built once.
pub struct Starter {
    pub folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Starter {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("starter game");
        let mut new = command(ROOT, "new --force --isostep-path . --game");
        assert!(new.arg(&folder).output().unwrap().status.success());
        // With the versions that this repository has tested.
        fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        let starter = Self { folder, _turn: turn };
        starter.edit_file("Cargo.toml", "serde = { version = \"1\", features = [\"derive\"] }\n", MORE);
        starter
    }

    /// With other rules, whose type is also named `Arena`.
    pub fn with_source(source: &str) -> Self {
        let starter = Self::new();
        fs::write(starter.folder.join("src/lib.rs"), source).unwrap();
        starter
    }

    #[track_caller]
    fn edit_file(&self, name: &str, old: &str, new: &str) {
        let path = self.folder.join(name);
        let source = fs::read_to_string(&path).unwrap();
        assert!(source.contains(old), "{old}");
        fs::write(path, source.replace(old, new)).unwrap();
    }

    #[track_caller]
    pub fn edit(self, old: &str, new: &str) -> Self {
        self.edit_file("src/lib.rs", old, new);
        self
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(&self.folder, &format!("{arguments} --game ."));
        command
            .env("CARGO_TARGET_DIR", self.folder.join("target"))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> (i32, Value) {
        report_of(&mut self.command(arguments))
    }
}
