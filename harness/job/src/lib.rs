//! The one job that the harness runs on every platform: bytes in, bytes out.
//!
//! It is the protocol that games are measured by (`isostep_game::protocol`), with more questions, and with
//! postcard in place of JSON.
//!
//! This serves `isostep-harness` alone and may change in any release. Both ends must be of one
//! version, so each message starts with [`header`]. Only [`replay_check`] is the same in every release.

mod drift;
mod message;
mod poses;
pub mod replay_check;
mod run;
mod script;

pub use message::{Detour, Drift, Frame, Job, Output, Pose, Source, Stray};

use isostep::{FORMAT_VERSION, RULES_VERSION, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The first line of every message. It lets the harness tell a build of another version from a desync.
pub fn header() -> String {
    format!("isostep job {}, rules {RULES_VERSION}, format {FORMAT_VERSION}\n", env!("CARGO_PKG_VERSION"))
}

/// Why a reply holds no output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The platform runs another version of isostep.
    OtherVersion,
    /// A request or reply was cut short or garbled.
    Malformed,
    /// The scene or replay cannot be run.
    Script(String),
    /// A snapshot could not be read back.
    Snapshot(String),
}

/// Prepares each world of a job to run as its platform does, such as on certain lanes or threads.
pub type Setup = fn(&mut World);

/// Carries out an encoded job, and encodes the result.
pub fn answer(request: &[u8], setup: Setup) -> Vec<u8> {
    replay_check::answer(request, setup)
        .unwrap_or_else(|| encode(&decode::<Job>(request).and_then(|job| run::run(&job, setup))))
}

impl Job {
    /// The request for [`answer`].
    pub fn to_request(&self) -> Vec<u8> {
        encode(self)
    }
}

impl Output {
    /// Reads what [`answer`] returned.
    pub fn from_reply(reply: &[u8]) -> Result<Self, Refusal> {
        decode(reply)?
    }
}

/// Whether a reply, to any request at all, came from a build of this version.
pub fn same_version(reply: &[u8]) -> bool {
    reply.starts_with(header().as_bytes())
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, header().into_bytes()).expect("postcard can write every message")
}

fn decode<T: DeserializeOwned>(message: &[u8]) -> Result<T, Refusal> {
    let body = message.strip_prefix(header().as_bytes()).ok_or(Refusal::OtherVersion)?;
    match postcard::take_from_bytes(body) {
        Ok((message, [])) => Ok(message),
        _ => Err(Refusal::Malformed),
    }
}

fn load(bytes: &[u8]) -> Result<isostep::Snapshot, Refusal> {
    isostep::Snapshot::from_bytes(bytes).map_err(|error| Refusal::Snapshot(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_and_its_result_come_back_whole_or_not_at_all() {
        let scene = br#"{"gravity": [0, -10], "bodies": [{"id": "ball", "shapes": [{"circle": 1}]}]}"#;
        let job = Job {
            source: Source::Scene(scene.into()),
            until: 3,
            save_at: vec![1],
            frames_every: Some(2),
            frames_at: vec![2, 3],
            restore_at: vec![1, 2],
            drift_ticks: 2,
            control: true,
            detours: vec![Detour { at: 1, ticks: 2, commands_from: 3 }],
            flip_bit_at: Some(2),
            ..Job::default()
        };
        let request = job.to_request();
        assert_eq!(decode(&request), Ok(job.clone()));
        assert!((0..request.len()).all(|length| decode::<Job>(&request[..length]).is_err()));

        let reply = answer(&request, |_| {});
        let output = Output::from_reply(&reply).unwrap();
        assert_eq!((output.hashes.len(), output.restored.strays.len(), output.moved), (4, 2, true));
        assert_eq!(output.frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(), [0, 2, 3]);
        assert!(output.frames[1].bodies[0].position[1] < 0);
        assert_eq!(Ok(output), run::run(&job, |_| {}));
        assert!((0..reply.len()).all(|length| Output::from_reply(&reply[..length]).is_err()));

        let unreadable = Job { from: Some(vec![1]), ..job }.to_request();
        assert!(matches!(Output::from_reply(&answer(&unreadable, |_| {})), Err(Refusal::Snapshot(_))));
    }
}
