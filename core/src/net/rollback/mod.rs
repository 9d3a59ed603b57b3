//! Peer-to-peer rollback and lockstep through [GGRS](ggrs), which has the protocol.
//!
//! A [`Peer`] plays a [`Game`] in a session. [`History`] and [`fulfill`] are the layers below it, for a loop of your own.

mod checked;
mod history;
mod mismatch;
mod peer;

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;
use std::net::SocketAddr;

pub use checked::Checked;
pub use ggrs;
use ggrs::{GgrsRequest, InputStatus};
pub use history::{History, SessionError};
pub use mismatch::Mismatch;
pub use peer::{GameConfig, Peer, step_game};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use super::checksum;
use super::game::{Game, MatchState};
use crate::{Error, Snapshot, World};

/// What a game keeps outside the world that must roll back with it: scores, timers, ids. Every [`Game`] is one.
///
/// Saves go through `clone_from`. Implement that field by field if they must not allocate: a derived one does.
pub trait GameState: Clone {
    /// A digest for desync detection that is the same on every platform. [`Hash`] is not; [`checksum()`] is.
    fn checksum(&self) -> u64;
}

impl<G: Game> GameState for G {
    fn checksum(&self) -> u64 {
        Game::checksum(self)
    }
}

impl GameState for () {
    fn checksum(&self) -> u64 {
        0
    }
}

/// The world and the game's own state at one tick.
#[derive(Clone, Debug)]
pub struct SavedFrame<G>(
    /// `None` only for a moment: GGRS gives a reference to a cell's frame but takes a new one by value, so a save moves the
    /// buffers out and in again.
    Option<Saved<G>>,
);

#[derive(Clone, Debug)]
struct Saved<G> {
    state: MatchState<G>,
    checksum: u128,
}

impl<G> SavedFrame<G> {
    /// The world's tick.
    pub fn tick(&self) -> u64 {
        self.snapshot().tick()
    }

    /// The world.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state().snapshot
    }

    /// The game's own state.
    pub fn game(&self) -> &G {
        &self.state().game
    }

    /// Both, with the last step's events: what a late joiner needs.
    pub fn state(&self) -> &MatchState<G> {
        &self.saved().state
    }

    /// The world's checksum in the low half, and the game's in the high half.
    pub fn checksum(&self) -> u128 {
        self.saved().checksum
    }

    fn saved(&self) -> &Saved<G> {
        self.0.as_ref().expect("a frame is empty only during a save")
    }
}

impl<G: GameState> SavedFrame<G> {
    fn new(world: &World, game: &G) -> Self {
        Self(Some(Saved { state: MatchState::of(world, game), checksum: checksums(world, game) }))
    }

    /// Saves over this frame, reusing its memory.
    fn save(&mut self, world: &World, game: &G) {
        let Some(saved) = &mut self.0 else { return *self = Self::new(world, game) };
        saved.state.save(world, game);
        saved.checksum = checksums(world, game);
    }
}

fn checksums(world: &World, game: &impl GameState) -> u128 {
    u128::from(game.checksum()) << 64 | u128::from(world.checksum())
}

/// The [`ggrs::Config`] of a game with inputs `I`, a [`GameState`] `G` and peers at addresses `A`.
#[derive(Debug)]
pub struct Config<I, G = (), A = SocketAddr>(PhantomData<(I, G, A)>);

// Send and Sync, so that this holds when another crate turns on GGRS's `sync-send` feature.
impl<I, G, A> ggrs::Config for Config<I, G, A>
where
    I: Copy + PartialEq + Default + Serialize + DeserializeOwned + Send + Sync + 'static,
    G: GameState + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    type Input = I;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = SavedFrame<G>;
    type Address = A;
}

/// Carries out what a GGRS session's `advance_frame` asks: saves with checksums, loads, and steps.
///
/// `step` gets each player's input. It must run the game's logic and step the world once. A saved checksum has
/// the world's in its low half and the game's in its high half, so a desync shows which one differs.
/// [`History`] does the same, and more.
///
/// # Errors
/// The first error of `step`, or a request to load a frame that was not saved through this function. The
/// session cannot go on after either.
pub fn fulfill<C, G, E>(
    requests: Vec<GgrsRequest<C>>,
    world: &mut World,
    game: &mut G,
    mut step: impl FnMut(&mut World, &mut G, &[(C::Input, InputStatus)]) -> Result<(), E>,
) -> Result<(), E>
where
    C: ggrs::Config<State = SavedFrame<G>>,
    G: GameState,
    E: From<Error>,
{
    for request in requests {
        if let Some(inputs) = carry_out(request, world, game)? {
            step(world, game, &inputs)?;
        }
    }
    Ok(())
}

type Inputs<C> = Vec<(<C as ggrs::Config>::Input, InputStatus)>;

/// Saves or loads. For a request to step, it returns the inputs.
fn carry_out<C: ggrs::Config<State = SavedFrame<G>>, G: GameState>(
    request: GgrsRequest<C>,
    world: &mut World,
    game: &mut G,
) -> Result<Option<Inputs<C>>, Error> {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            let mut saved = SavedFrame(cell.data().and_then(|mut old| old.as_mut_dangerous().0.take()));
            saved.save(world, game);
            let checksum = saved.checksum();
            cell.save(frame, Some(saved), Some(checksum));
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            let saved =
                cell.data().ok_or(Error::Invalid { what: "the frame to load", why: "was not saved" })?;
            saved.state().restore(world, game);
        }
        GgrsRequest::AdvanceFrame { inputs } => return Ok(Some(inputs)),
    }
    Ok(None)
}
