//! A runtime's process, and what it says.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Failure;
use crate::interrupt::ProcessGroup;

/// The most that one answer may hold, in bytes.
pub const ANSWER_LIMIT: u64 = 1 << 30;
/// How much of a child's standard error is kept to explain a crash, in bytes.
const LAST_WORDS: usize = 400;
const POLL: Duration = Duration::from_millis(100);

/// A message from a runtime: `ready` with its version, `reply`, or `error`.
pub struct Answer {
    pub kind: String,
    pub body: Vec<u8>,
}

impl Answer {
    /// The body, if this is the kind of answer that was due.
    pub fn expect(self, kind: &str) -> Result<Vec<u8>, Failure> {
        match self.kind.as_str() {
            "error" => Err(Failure::Refused(String::from_utf8_lossy(&self.body).into())),
            said if said == kind => Ok(self.body),
            said => Err(Failure::BadAnswer(format!("`{said}` came where `{kind}` was due"))),
        }
    }
}

pub struct Child {
    pub group: ProcessGroup,
    last_words: Arc<Mutex<Vec<u8>>>,
}

impl Child {
    pub fn spawn(command: &mut Command) -> Result<Self, Failure> {
        let mut group = ProcessGroup::spawn(command.stderr(Stdio::piped())).map_err(|error| {
            Failure::NotInstalled(format!("cannot start {}: {error}", command.get_program().display()))
        })?;
        let last_words = Arc::new(Mutex::new(Vec::new()));
        if let Some(mut stderr) = group.child.stderr.take() {
            let last_words = Arc::clone(&last_words);
            thread::spawn(move || {
                let mut chunk = [0; 4096];
                while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                    let mut kept = last_words.lock().unwrap_or_else(PoisonError::into_inner);
                    kept.extend_from_slice(&chunk[..length]);
                    let excess = kept.len().saturating_sub(LAST_WORDS);
                    kept.drain(..excess);
                }
            });
        }
        Ok(Self { group, last_words })
    }

    /// Waits for the next message, for as long as the process lives and `limit` allows.
    pub fn receive<T>(&mut self, messages: &Receiver<T>, limit: Duration) -> Result<T, Failure> {
        let start = Instant::now();
        loop {
            // Read before waiting, so that what a process said just before it ended is not lost.
            let ended = self.group.child.try_wait().ok().flatten();
            match messages.recv_timeout(POLL) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
            }
            if let Some(status) = ended {
                let said = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
                let said = format!("{status} {}", String::from_utf8_lossy(&said));
                return Err(Failure::Crashed(said.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
            if start.elapsed() >= limit {
                return Err(Failure::TimedOut(limit));
            }
        }
    }
}
