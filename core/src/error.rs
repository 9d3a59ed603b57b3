//! The one error type.

use alloc::boxed::Box;
use alloc::string::String;

use crate::format::FileKind;
use crate::id::{BodyId, JointId, ShapeId};
use crate::math::Fx;

/// Why something was refused. A refused call leaves the world as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// The body was removed, or was made after the tick that has been restored.
    #[error("there is no body {0}")]
    UnknownBody(BodyId),
    #[error("there is no shape {0}")]
    UnknownShape(ShapeId),
    #[error("there is no joint {0}")]
    UnknownJoint(JointId),
    #[error("there is no {kind} named {name:?}")]
    UnknownName { kind: &'static str, name: String },
    #[error("there is a {kind} named {name:?} already")]
    DuplicateName { kind: &'static str, name: String },
    #[error("there is a {kind} with key {key} already")]
    DuplicateKey { kind: &'static str, key: u32 },
    #[error("{field} is {value}, but must be from {low} to {high}")]
    OutOfRange { field: &'static str, value: Fx, low: Fx, high: Fx },
    #[error("too many {what}: the limit is {limit}")]
    TooMany { what: &'static str, limit: usize },
    /// Degenerate geometry, or a setting that does not apply.
    #[error("{what} {why}")]
    Invalid { what: &'static str, why: &'static str },
    /// An input, a command or a message of a match breaks a limit or its declaration.
    #[error("{0}")]
    BadValue(String),
    /// The game did not reach the state that the host of a match recorded.
    #[error(
        "the match replay differs from the recorded match at tick {tick}: the game's rules are not the host's"
    )]
    Mismatch { tick: u64 },
    /// Places an error in one of the shapes of a body.
    #[error("shape {index}: {cause}")]
    InShape { index: u16, cause: Box<Error> },
    /// The bytes are cut short, damaged or of something else.
    #[error("not a readable {kind}: {why}")]
    Unreadable { kind: FileKind, why: &'static str },
    #[error("the {kind} has {what} version {found}, and this build knows only up to {known}: update isostep")]
    Newer { kind: FileKind, what: &'static str, found: u32, known: u32 },
    /// The bytes are whole, but no world could be in the state that they describe.
    #[error("the {kind} holds an impossible state: {cause}")]
    Impossible { kind: FileKind, cause: Box<Error> },
    #[error("the delta was made from another snapshot than this one, of tick {tick}")]
    WrongBase { tick: u64 },
    /// A replay's hashes hold only under the rules that it was recorded with.
    #[error("the replay has rules version {found}, and this build {current}: `isostep replay` can check it")]
    OlderRules { found: u32, current: u32 },
}

/// Refuses a value outside `low..=high`.
pub(crate) fn check_range(field: &'static str, value: Fx, low: Fx, high: Fx) -> Result<(), Error> {
    if (low..=high).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { field, value, low, high }) }
}

/// Refuses a count above `limit`.
pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}

/// Refuses with [`Error::Invalid`] unless `condition` holds.
pub(crate) fn require(condition: bool, what: &'static str, why: &'static str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::Invalid { what, why }) }
}
