//! An engine in a Node process of its own, driven one JSON line at a time (see node/src/worker.ts).

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use clap::ValueEnum;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Engine, Pose, SnapshotSize, Subject, Work};
use crate::matches::{Case, Measured};
use crate::scene::Scene;
use crate::script::Slot;
use crate::{REPOSITORY, Result};

/// No helper threads, so that process time is thread time, and optimised wasm from the first call.
pub const FLAGS: [&str; 2] = ["--single-threaded", "--no-liftoff"];

fn run(program: &str, arguments: &str) -> Result<()> {
    let mut command = Command::new(program);
    let status = command.current_dir(REPOSITORY).args(arguments.split(' ')).stdout(io::stderr()).status();
    let succeeded = status.is_ok_and(|status| status.success());
    succeeded.then_some(()).ok_or(format!("`{program} {arguments}` failed; --native goes without it").into())
}

/// Installs the peers and builds the worker, around a wasm module of the present sources.
pub fn prepare() -> Result<()> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    if env::var_os("ISOSTEP_WASM").is_none() {
        run("cargo", "xtask wasm --check")?;
    }
    if !["isostep", "box2d3-wasm"]
        .iter()
        .all(|name| Path::new(REPOSITORY).join("node_modules").join(name).exists())
    {
        run(npm, "ci --no-audit --no-fund")?;
    }
    run(npm, "run --silent build:bench")
}

/// Plays a match with rooms, in a process of its own.
pub fn play(case: Case) -> Result<Measured> {
    let mut node = Command::new("node");
    node.current_dir(REPOSITORY).args(FLAGS).arg("benches/node/dist/benches/node/src/matches.js");
    let output = node.arg(json!(case).to_string()).stderr(Stdio::inherit()).output()?;
    if output.status.success() {
        Ok(serde_json::from_slice(&output.stdout)?)
    } else {
        Err("the match failed in Node".into())
    }
}

pub struct Worker {
    engine: Engine,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    pub fn start(engine: Engine, scene: &Scene) -> Result<Self> {
        let mut child = Command::new("node")
            .current_dir(REPOSITORY)
            .args(FLAGS)
            .arg("benches/node/dist/benches/node/src/worker.js")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start Node: {error}"))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let mut worker = Self { engine, child, replies };
        let name = engine.to_possible_value().expect("no engine is skipped");
        let spawns: Vec<_> = scene.spawns(0).collect();
        let setup = json!({ "scene": scene, "spawns": spawns });
        worker.ask::<Value>(
            json!({ "do": "load", "engine": name.get_name(), "setup": setup, "script": scene.script }),
        )?;
        Ok(worker)
    }

    /// The CPU seconds of one call of the package, out of `count` (see node/src/calls.ts).
    pub fn time_call(&mut self, name: &str, count: u32) -> Result<f64> {
        self.ask(json!({ "do": "call", "name": name, "count": count }))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: Value) -> Result<T> {
        let sent =
            self.child.stdin.as_mut().expect("it is piped").write_all(format!("{request}\n").as_bytes());
        let mut reply = String::new();
        if sent.is_err() || self.replies.read_line(&mut reply)? == 0 {
            return Err(format!("{} stopped during `{}`", self.engine.label(), request["do"]).into());
        }
        Ok(serde_json::from_str(&reply)?)
    }
}

impl Subject for Worker {
    fn time(&mut self, work: Work, count: u32) -> Result<f64> {
        self.ask(json!({ "do": "time", "work": work, "count": count }))
    }

    fn snapshot_size(&mut self) -> Result<SnapshotSize> {
        self.ask(json!({ "do": "snapshotSize" }))
    }

    fn poses(&mut self, slots: &[Slot]) -> Result<Vec<Pose>> {
        self.ask(json!({ "do": "poses", "slots": slots }))
    }

    fn awake_bodies(&mut self) -> Result<usize> {
        self.ask(json!({ "do": "awakeBodies" }))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // An error means that it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
