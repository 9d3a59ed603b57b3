//! Errors, and the exit status that each result of a command maps to.

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything that can end a command.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(into = "&'static str")]
pub enum Outcome {
    /// Identical, safe, or simply done.
    Success,
    /// A difference was found.
    Different,
    /// No difference was found, but not everything that was asked for ran.
    #[default]
    Inconclusive,
}

/// The `verdict` of every comparison but `verify`.
impl From<Outcome> for &str {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Success => "identical",
            Outcome::Different => "diverged",
            Outcome::Inconclusive => "inconclusive",
        }
    }
}

impl Outcome {
    /// The exit status of the process.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Different => 1,
            Self::Inconclusive => 3,
        }
    }
}

/// Why a command stopped early.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage or input that belongs to no one file.
    #[error("{0}")]
    Usage(String),
    /// A file holds something unusable.
    #[error("{}: {cause}", path.display())]
    Input {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, and where.
        cause: String,
    },
    /// A file or stream could not be read or written.
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        /// A verb, such as `read`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// Nothing could be measured.
    #[error("{0}")]
    Inconclusive(String),
}

impl Error {
    /// An error in the contents of the file at `path`.
    pub fn input(path: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self::Input { path: path.as_ref().into(), cause: cause.to_string() }
    }

    /// For `map_err` on an operation that was to `action` the file at `path`.
    pub fn io(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.as_ref().into(), source }
    }

    /// The exit status of the process.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Usage(_) | Self::Input { .. } | Self::Io { .. } => 2,
            Self::Inconclusive(_) => Outcome::Inconclusive.exit_code(),
        }
    }
}
