//! The last ticks of a session, and which of them are confirmed.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use ggrs::{GgrsError, GgrsRequest, InputStatus, P2PSession};

use super::{GameState, Mismatch, SavedFrame, carry_out};
use crate::{Error, World};

/// Why a session cannot go on. `E` is the error of the game's step.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError<G, E = Error> {
    /// GGRS refused to advance. After [`GgrsError::NotSynchronized`], try again later.
    #[error(transparent)]
    Ggrs(#[from] GgrsError),
    /// The session was used wrongly.
    #[error(transparent)]
    Invalid(#[from] Error),
    /// The game's step failed.
    #[error("{0}")]
    Step(E),
    /// The game does not repeat itself after a rollback.
    #[error("{0}")]
    Mismatch(Box<Mismatch<G>>),
    /// A peer's state differs from this one's.
    #[error("desync: player {player} has another {} at tick {tick}", if *in_world { "world" } else { "game state" })]
    Desync {
        /// The peer's handle.
        player: usize,
        /// The tick that was compared.
        tick: u64,
        /// Whether the worlds differ, or else only the games' own states.
        in_world: bool,
    },
}

/// Carries out a session's requests as [`fulfill`](super::fulfill) does, and keeps the states of the last ticks.
///
/// With them it explains a failed sync test, has the confirmed state that a late joiner needs, and
/// [detects desyncs in lockstep](Self::checked). Make one for each session.
#[derive(Clone, Debug)]
pub struct History<G> {
    /// Tick `t` is at `t` modulo the length, until a later tick takes its place.
    frames: Vec<SavedFrame<G>>,
    /// The tick of the session's frame 0.
    pub(super) start: u64,
    confirmed: u64,
}

impl<G: GameState> History<G> {
    /// Starts at the session's first state, and keeps the last `ticks`. That must be more than the prediction
    /// window, the check distance and the input delay; 64 is ample.
    pub fn new(world: &World, game: &G, ticks: usize) -> Self {
        let frames = vec![SavedFrame::new(world, game); ticks.saturating_add(1)];
        Self { frames, start: world.tick(), confirmed: world.tick() }
    }

    /// The last tick that rests on no guess. Pass it to [`World::recording_through`].
    pub fn confirmed_tick(&self) -> u64 {
        self.confirmed
    }

    /// The state of a confirmed tick, which every peer has or will have. `None` if the tick is not yet confirmed,
    /// or no longer kept.
    pub fn confirmed(&self, tick: u64) -> Option<&SavedFrame<G>> {
        Some(&self.frames[self.slot(tick)]).filter(|frame| frame.tick() == tick && tick <= self.confirmed)
    }

    /// Advances a peer-to-peer session by a frame, and carries out its requests.
    ///
    /// # Errors
    ///
    /// As [`fulfill`](Self::fulfill), and those of `advance_frame`.
    pub fn advance<C: ggrs::Config<State = SavedFrame<G>>, E>(
        &mut self,
        session: &mut P2PSession<C>,
        world: &mut World,
        game: &mut G,
        step: impl FnMut(&mut World, &mut G, &[(C::Input, InputStatus)]) -> Result<(), E>,
    ) -> Result<(), SessionError<G, E>> {
        self.fulfill(session.advance_frame()?, world, game, step)?;
        // Only here is `confirmed_frame` to be trusted. After the next poll it also counts inputs whose rollback
        // has not been made yet.
        let frames = u64::try_from(session.confirmed_frame() + 1).unwrap_or(0);
        self.confirmed = self.confirmed.max(world.tick().min(self.start + frames));
        Ok(())
    }

    /// Carries out the requests of a sync test or a spectator. `step` must step the world once.
    ///
    /// # Errors
    ///
    /// The first error of `step`, or a [`Mismatch`] with both states if a confirmed tick comes out differently when
    /// it is simulated again. The session cannot go on after either.
    pub fn fulfill<C: ggrs::Config<State = SavedFrame<G>>, E>(
        &mut self,
        requests: impl IntoIterator<Item = GgrsRequest<C>>,
        world: &mut World,
        game: &mut G,
        mut step: impl FnMut(&mut World, &mut G, &[(C::Input, InputStatus)]) -> Result<(), E>,
    ) -> Result<(), SessionError<G, E>> {
        for request in requests {
            let Some(inputs) = carry_out(request, world, game)? else { continue };
            let tick = world.tick() + 1;
            step(world, game, &inputs).map_err(SessionError::Step)?;
            if world.tick() != tick {
                return Err(Error::Invalid { what: "a game's step", why: "must step the world once" }.into());
            }
            if let Some(first) = self.confirmed(tick) {
                if first.checksum() != super::checksums(world, game) {
                    let (first, again) = (first.clone(), SavedFrame::new(world, game));
                    return Err(SessionError::Mismatch(Box::new(Mismatch { first, again })));
                }
                continue;
            }
            let slot = self.slot(tick);
            self.frames[slot].save(world, game);
            if tick == self.confirmed + 1
                && inputs.iter().all(|(_, status)| *status != InputStatus::Predicted)
            {
                self.confirmed = tick;
            }
        }
        Ok(())
    }

    fn slot(&self, tick: u64) -> usize {
        (tick % self.frames.len() as u64) as usize
    }
}
