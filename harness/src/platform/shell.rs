//! Platforms that talk over standard input and output: Node, Bun, jsc and external runners.
//!
//! A request is a line. An answer is a line `@isostep KIND BODY`; other lines are ignored.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, io, thread};

use super::child::{ANSWER_LIMIT, Answer, Child};
use super::{Failure, Platform, Program, Runner};
use crate::interrupt::Scratch;

const HOSTS: [(&str, &str); 3] = [
    ("lines.js", include_str!("../../js/dist/hosts/lines.js")),
    ("node.js", include_str!("../../js/dist/hosts/node.js")),
    ("jsc.js", include_str!("../../js/dist/hosts/jsc.js")),
];

/// How the bytes of requests and replies are written on a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Hex,
    /// As they are, so they must hold no line break.
    Text,
}

/// A running process, and its two streams.
struct Process {
    child: Child,
    requests: Sender<Vec<u8>>,
    answers: Receiver<Answer>,
    version: String,
}

impl Process {
    fn start(command: &mut Command, limit: Duration) -> Result<Self, Failure> {
        let mut child = Child::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (requests, to_send) = mpsc::channel::<Vec<u8>>();
        let (heard, answers) = mpsc::channel();
        if let (Some(mut stdin), Some(stdout)) =
            (child.group.child.stdin.take(), child.group.child.stdout.take())
        {
            // Writing has a thread too: a hung child stops reading, and the time limit must still hold.
            thread::spawn(move || to_send.iter().try_for_each(|line| stdin.write_all(&line)));
            thread::spawn(move || listen(stdout, &heard));
        }
        let version = String::from_utf8_lossy(&child.receive(&answers, limit)?.expect("ready")?).into();
        Ok(Self { child, requests, answers, version })
    }
}

pub struct Shell {
    process: Process,
    command: Command,
    encoding: Encoding,
    /// Declared after `process`, so that it outlives the process that reads it.
    folder: Option<Scratch>,
}

impl Shell {
    /// Starts a command that speaks the line protocol, and waits until it is ready.
    pub fn start(mut command: Command, encoding: Encoding, limit: Duration) -> Result<Self, Failure> {
        Ok(Self { process: Process::start(&mut command, limit)?, command, encoding, folder: None })
    }

    /// Starts a program in Node, Bun or jsc.
    pub fn host(
        platform: &Platform,
        executable: &Path,
        program: &Program,
        limit: Duration,
    ) -> Result<Self, Failure> {
        let folder = lay_out(program).map_err(Failure::setup)?;
        let mut command = Command::new(executable);
        match platform {
            Platform::Jsc => command.current_dir(folder.path()).args(["-m", "hosts/jsc.js"]),
            // Bun would otherwise download any package that an import fails to find.
            Platform::Bun => command.arg("--no-install").arg(folder.path().join("hosts/node.js")).arg("bun"),
            // The flag lets `import.meta.resolve` look from another module's folder.
            _ => command
                .arg("--experimental-import-meta-resolve")
                .arg(folder.path().join("hosts/node.js"))
                .arg("node"),
        };
        let mut shell = Self::start(command, Encoding::Hex, limit)?;
        shell.folder = Some(folder);
        Ok(shell)
    }
}

fn lay_out(program: &Program) -> io::Result<Scratch> {
    let folder = Scratch::new()?;
    let hosts = folder.path().join("hosts");
    fs::create_dir(&hosts)?;
    fs::write(folder.path().join("package.json"), r#"{"type": "module"}"#)?;
    for (name, source) in HOSTS {
        fs::write(hosts.join(name), source)?;
    }
    for (name, bytes) in &program.files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, bytes)?;
    }
    let mut mounts = serde_json::Map::new();
    for (name, path) in &program.mounts {
        mounts.insert(name.clone(), std::path::absolute(path)?.to_string_lossy().into());
    }
    fs::write(hosts.join("mounts.json"), serde_json::to_vec(&mounts)?)?;
    Ok(folder)
}

/// Forwards each whole marked line. A line cut short by the end of the stream is no answer.
fn listen(stdout: ChildStdout, heard: &Sender<Answer>) {
    let mut reader = BufReader::new(stdout);
    let mut line = Vec::new();
    while reader.by_ref().take(ANSWER_LIMIT).read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n") {
        if let Some(message) = line.trim_ascii_end().strip_prefix(b"@isostep ") {
            let mut parts = message.splitn(2, |&byte| byte == b' ');
            let kind = String::from_utf8_lossy(parts.next().unwrap_or_default()).into();
            let _ = heard.send(Answer { kind, body: parts.next().unwrap_or_default().into() });
        }
        line.clear();
    }
}

impl Runner for Shell {
    fn version(&self) -> String {
        self.process.version.clone()
    }

    fn call(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Failure> {
        let Process { child, requests, answers, .. } = &mut self.process;
        let mut line = match self.encoding {
            Encoding::Hex => hex::encode(request).into_bytes(),
            Encoding::Text => request.into(),
        };
        line.push(b'\n');
        // If the child has gone, `receive` says why.
        let _ = requests.send(line);
        let reply = child.receive(answers, limit)?.expect("reply")?;
        match self.encoding {
            Encoding::Hex => hex::decode(reply).map_err(|error| Failure::BadAnswer(error.to_string())),
            Encoding::Text => Ok(reply),
        }
    }

    fn restart(&mut self) -> Result<(), Failure> {
        // The old process goes first, in case it holds a port or a lock.
        self.process.child.group.end();
        self.process = Process::start(&mut self.command, super::start_limit())?;
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Failure> {
        // Without its sender the writing thread ends, and closes the process's input.
        self.process.requests = mpsc::channel().0;
        match self.process.child.receive(&self.process.answers, super::start_limit()) {
            Err(late @ Failure::TimedOut(_)) => Err(late),
            _ => Ok(()),
        }
    }
}
