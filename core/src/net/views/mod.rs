//! What one player may see of a match, and its way from the host to their guest.
//!
//! A game's view says which bodies a player sees. `excerpt` copies those out of the world under ids of that guest's
//! own, so nothing else can reach the `writer`, which sends the changes from one frame to the next. The level and
//! the predicted bodies travel exactly, the other bodies as `coarse` motion, and the game's state as a `patch`.

#![allow(clippy::missing_errors_doc, reason = "the protocol's parts are hidden")]

mod coarse;
mod events;
mod excerpt;
mod frame;
mod game;
pub(super) mod patch;
mod reader;
mod seed;
mod writer;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use frame::ViewFrame;
pub(super) use frame::{Moment, SUBTICKS};
pub use game::View;
pub(super) use game::{counted_id_in, state_of};
pub(super) use reader::ViewReader;
pub(super) use seed::{PREDICTABLE, check_draws, random_secret};
pub use seed::{digest_of_generator, digest_of_secret, prepare};
pub(super) use writer::ViewWriter;

use crate::state::State;
use crate::{BodyId, Event, World};

/// How a guest gets a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// Not at all.
    Hidden,
    /// As a kinematic body, which is drawn between two frames.
    Interpolated,
    /// Exactly, with its joints and contacts.
    Predicted,
}

/// Gives a guest's id for that of a body or a joint, as bits. It is 0 for one that the guest does not have.
pub type Aliases<'a> = &'a dyn Fn(u32) -> u32;

/// A view in any language.
pub struct RawView {
    /// A body that is not listed is seen if it is static, as part of the level. Of two entries the last counts.
    pub bodies: Vec<(BodyId, Visibility)>,
    /// Gives the bytes of the guest's game.
    pub game: Box<dyn FnOnce(Aliases<'_>) -> Vec<u8>>,
}

impl core::fmt::Debug for RawView {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("RawView").field("bodies", &self.bodies).finish_non_exhaustive()
    }
}

/// A world at one tick, and the events that led there.
#[derive(Debug)]
pub struct Capture {
    state: State,
    pub(super) events: Vec<Event>,
}

impl Capture {
    /// It shares all that a snapshot would.
    pub fn of(world: &World) -> Self {
        let mut state = world.state.clone();
        state.tidy();
        // While they are shared, the world's next step would have to copy them.
        state.trails = Default::default();
        Self { state, events: world.events().to_vec() }
    }

    pub(super) fn tick(&self) -> u64 {
        self.state.tick
    }

    /// Whether any of these bodies is in both, but does not move alike.
    pub(super) fn differs_from(&self, other: &Self, bodies: &[BodyId]) -> bool {
        bodies.iter().any(|&id| {
            let [one, other] = [&self.state, &other.state].map(|state| {
                let motion = state.body(state.find(id)?).1;
                Some((motion.position, motion.angle, motion.velocity))
            });
            one.zip(other).is_some_and(|(one, other)| one != other)
        })
    }

    /// What a guest with this view would be given on joining.
    pub fn frame(&self, view: RawView) -> ViewFrame {
        let mut bytes = Vec::new();
        ViewWriter::default().write(self, view, &mut bytes);
        ViewReader::default().read(&bytes, usize::MAX).expect("a reader takes what a writer gives")
    }
}
