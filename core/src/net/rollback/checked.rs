//! Desync detection in lockstep, where GGRS has none.

use ggrs::{GgrsRequest, InputStatus};
use serde::{Deserialize, Serialize};

use super::{GameState, History, SavedFrame, SessionError};
use crate::{Error, World};

/// An input with its sender's checksums, for a session whose prediction window is 0.
///
/// GGRS saves no state in such a session, so it sends no checksums, and `DesyncDetection::On` reports nothing. A
/// [`Peer`](super::Peer) sends these by itself. In a loop of your own, make this the session's input, and use [`History::checked`] and [`History::fulfill_checked`]. It adds 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checked<I> {
    /// The player's input.
    pub input: I,
    /// One more than the frame that the checksums are of. It is 0 in the inputs that GGRS makes up.
    frames: u32,
    /// The low halves of the world's and the game's.
    checksums: [u32; 2],
}

impl<I> Checked<I> {
    /// An input with no checksums, for a session that predicts. There, each new checksum would be a misprediction.
    pub(super) fn unchecked(input: I) -> Self {
        Self { input, frames: 0, checksums: [0; 2] }
    }
}

fn shortened<G>(frame: &SavedFrame<G>) -> [u32; 2] {
    [frame.checksum() as u32, (frame.checksum() >> 64) as u32]
}

impl<G: GameState> History<G> {
    /// An input for `add_local_input`, with the checksums of the present state.
    pub fn checked<I>(&self, input: I) -> Checked<I> {
        let tick = self.confirmed_tick();
        let checksums = self.confirmed(tick).map(shortened).unwrap_or_default();
        Checked { input, frames: (tick - self.start + 1) as u32, checksums }
    }

    /// As [`fulfill`](Self::fulfill), and compares each input's checksums with this peer's own.
    ///
    /// # Errors
    ///
    /// Also [`SessionError::Desync`]. It is an error too if they cannot be compared, because the session predicts
    /// or the history is shorter than a peer's input delay.
    pub fn fulfill_checked<C, I, E>(
        &mut self,
        requests: impl IntoIterator<Item = GgrsRequest<C>>,
        world: &mut World,
        game: &mut G,
        mut step: impl FnMut(&mut World, &mut G, &[(Checked<I>, InputStatus)]) -> Result<(), E>,
    ) -> Result<(), SessionError<G, E>>
    where
        C: ggrs::Config<State = SavedFrame<G>, Input = Checked<I>>,
    {
        let refuse = |what, why| Error::Invalid { what, why };
        for request in requests {
            let GgrsRequest::AdvanceFrame { inputs } = &request else {
                return Err(refuse("checked inputs", "need a prediction window of 0").into());
            };
            for (player, (theirs, _)) in
                inputs.iter().enumerate().filter(|(_, (theirs, _))| theirs.frames != 0)
            {
                let tick = self.start + u64::from(theirs.frames - 1);
                let own = self.confirmed(tick).map(shortened);
                let own = own.ok_or(refuse("the history", "must be longer than every peer's input delay"))?;
                if own != theirs.checksums {
                    return Err(SessionError::Desync {
                        player,
                        tick,
                        in_world: own[0] != theirs.checksums[0],
                    });
                }
            }
            self.fulfill([request], world, game, &mut step)?;
        }
        Ok(())
    }
}
