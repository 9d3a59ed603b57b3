//! Peer-to-peer rollback and lockstep through [GGRS](ggrs), which has the protocol.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;
use std::net::SocketAddr;

pub use ggrs;
use ggrs::{GgrsRequest, InputStatus};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Snapshot, World};

/// What a game keeps outside the world that must roll back with it: scores, timers, ids.
pub trait GameState: Clone {
    /// A digest for desync detection that is the same on every platform. [`Hash`] is not.
    fn checksum(&self) -> u64;
}

impl GameState for () {
    fn checksum(&self) -> u64 {
        0
    }
}

/// A frame as GGRS keeps it.
#[derive(Clone, Debug)]
pub struct SavedFrame<G> {
    snapshot: Snapshot,
    game: G,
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
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let checksum = u128::from(game.checksum()) << 64 | u128::from(world.checksum());
                let saved = SavedFrame { snapshot: world.snapshot(), game: game.clone() };
                cell.save(frame, Some(saved), Some(checksum));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                let saved =
                    cell.data().ok_or(Error::Invalid { what: "the frame to load", why: "was not saved" })?;
                world.restore(&saved.snapshot);
                game.clone_from(&saved.game);
            }
            GgrsRequest::AdvanceFrame { inputs } => step(world, game, &inputs)?,
        }
    }
    Ok(())
}
