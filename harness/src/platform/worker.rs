//! Platforms inside this process. Each has a thread, so that a panic or a hang is only its own failure.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::{Failure, Runner};

/// A function from requests to replies, on a thread of its own.
pub struct Worker {
    version: String,
    requests: Sender<Vec<u8>>,
    replies: Receiver<Result<Vec<u8>, Failure>>,
}

impl Worker {
    /// Starts the thread. One that hangs cannot be stopped, and ends with the process.
    pub fn start(
        version: String,
        mut answer: impl FnMut(&[u8]) -> Result<Vec<u8>, Failure> + Send + 'static,
    ) -> Self {
        let (requests, to_answer) = mpsc::channel::<Vec<u8>>();
        let (answered, replies) = mpsc::channel();
        thread::spawn(move || to_answer.iter().try_for_each(|request| answered.send(answer(&request))));
        Self { version, requests, replies }
    }
}

impl Runner for Worker {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn call(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Failure> {
        // If the thread has gone, the wait below says so.
        let _ = self.requests.send(request.into());
        self.replies.recv_timeout(limit).map_err(|error| match error {
            RecvTimeoutError::Timeout => Failure::TimedOut(limit),
            RecvTimeoutError::Disconnected => Failure::Crashed("it panicked".into()),
        })?
    }

    /// There is nothing to forget: the engine has no state outside its worlds.
    fn restart(&mut self) -> Result<(), Failure> {
        Ok(())
    }
}
