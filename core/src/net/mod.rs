//! Building blocks for networked games. None of them does I/O or reads a clock.
//!
//! | To | Use |
//! |---|---|
//! | Write the rules that all of these run | [`Game`], and [`InputDef`] for its inputs |
//! | Play a match through a host, sending only inputs | [`Host`] and [`Guest`] |
//! | Send each player only what they may see | [`Game::view`] |
//! | Run at the tick rate on any display | [`FixedStep`] |
//! | Play peer to peer, with rollback or in lockstep | `rollback`, with the feature `ggrs` |
//! | Run ahead of a server | [`Predictor`] and its [`Smoother`]; on the server, [`InputQueue`] |
//! | Send only what changed | [`Snapshot::delta_from`](crate::Snapshot::delta_from) |
//! | Play each sound once in spite of rollbacks | [`EventLedger`] |
//! | Keep a sprite with its body when a rollback changes ids | [`Identities`] |
//! | Draw remote bodies smoothly | [`Interpolator`] |
//! | Sense remote bodies in a local world | [`SensorProxy`] |

mod bytes;
mod canonical;
mod fixed_step;
mod game;
mod input;
mod matches;
mod predictor;
mod proxy;
#[cfg(feature = "ggrs")]
pub mod rollback;
mod smoothing;
mod time;
mod value;
mod views;

pub use canonical::{checksum, to_json};
pub use fixed_step::FixedStep;
pub use game::{BotRandom, Game, MatchState, Player, PlayerCommand, step};
pub use input::{InputBuffer, InputCodec, InputDef, InputQueue};
#[doc(hidden)]
pub use matches::protocol;
pub use matches::{
    CloseReason, Desync, Guest, GuestOptions, GuestStats, GuestStatus, Host, HostEvent, HostEventKind,
    HostOptions, MAX_INPUT_BYTES, MAX_PACKET_BYTES, MAX_PLAYERS, MAX_SEATS, MatchReplay, ReplayOptions, Role,
    SeatStats,
};
pub use predictor::{Predictor, Reconciled};
pub use proxy::SensorProxy;
pub use smoothing::{EventLedger, Identities, Identity, Interpolator, Motion, Notice, Occurrence, Smoother};
pub use value::{Value, ValueError, ValueLimits, diff};
pub use views::View;

/// Runs the code of the guide.
#[cfg(all(doctest, feature = "ggrs"))]
#[doc = include_str!("../../../docs/rollback.md")]
struct Guide;

/// Runs the Rust code of the guide to matches.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/matches.md")]
struct MatchGuide;

/// Runs the Rust code of the guide to views.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/views.md")]
struct ViewGuide;
