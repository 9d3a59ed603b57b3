//! Where two recordings part ways, and why.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::compare_commands::{CommandDiff, CommandDifference, is_reordering};
use crate::codec::Difference;
use crate::error::Error;
use crate::world::{Replay, Snapshot};

/// How many later keyframes are tried when the state of the first differing tick is lost.
const MAX_KEYFRAMES_TRIED: usize = 8;

/// Gives the state of a replay's tick, if it can be had.
type StateSource<'a> = &'a mut dyn FnMut(&Replay, u64) -> Result<Option<Snapshot>, Error>;

/// The first tick at which two replays disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick at which the hashes or the attachments differ.
    pub tick: u64,
    /// The commands of that tick that differ. If there are none and the states differ, an edit went unrecorded,
    /// the two began differently, or the machines step differently.
    pub commands: Vec<CommandDifference>,
    /// The values that differ between those of `commands` that are of one kind and for the same bodies.
    pub command_fields: Vec<Difference>,
    /// Whether both have the same commands on that tick, in another order.
    pub is_reordered: bool,
    /// The attachments of that tick that differ.
    pub attachments: Vec<AttachmentDifference>,
    /// The tick that `differences` is of: `tick`, or a later keyframe if a state could not be reproduced. `None`
    /// if no pair of states is to be had.
    pub states_at: Option<u64>,
    /// As [`Snapshot::diff`].
    pub differences: Vec<Difference>,
}

/// Bytes of the game's own that differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AttachmentDifference {
    /// What the game called them.
    pub name: String,
    /// In the first replay, if it has them.
    pub a: Option<Vec<u8>>,
    /// In the second.
    pub b: Option<Vec<u8>>,
}

impl Replay {
    /// Compares the ticks that both have. `None` if they agree on all of them.
    ///
    /// # Errors
    ///
    /// If they have no tick in common or were recorded under different rules, since then nothing can be said.
    /// Otherwise as [`state_at`](Self::state_at).
    pub fn diff(&self, other: &Self) -> Result<Option<Divergence>, Error> {
        self.diff_using(other, &mut Self::state_at)
    }

    /// As [`diff`](Self::diff), with another source for the states than [`state_at`](Self::state_at), such as
    /// an engine that has the replays' older rules.
    #[doc(hidden)]
    pub fn diff_using(&self, other: &Self, state_at: StateSource<'_>) -> Result<Option<Divergence>, Error> {
        let refuse = |why| Err(Error::Invalid { what: "the replays", why });
        let (first, last) =
            (self.first_tick().max(other.first_tick()), self.last_tick().min(other.last_tick()));
        if self.rules != other.rules {
            return refuse("were recorded under different rules");
        } else if first > last {
            return refuse("have no tick in common");
        }
        // One that begins here has no record of the commands and attachments that the other has.
        let both_began = self.first_tick() == other.first_tick();
        let attachments =
            |tick| if tick > first || both_began { self.diff_attachments(other, tick) } else { Vec::new() };
        let differs =
            |&tick: &u64| self.hash_at(tick) != other.hash_at(tick) || !attachments(tick).is_empty();
        let Some(tick) = (first..=last).find(differs) else { return Ok(None) };

        let CommandDiff { commands, fields: command_fields, is_reordered } =
            if tick > first { self.diff_commands(other, tick, state_at)? } else { CommandDiff::default() };
        let mut later: Vec<u64> = self.keyframe_ticks().chain(other.keyframe_ticks()).collect();
        later.retain(|&stored| stored > tick && stored <= last);
        later.sort_unstable();
        later.dedup();
        let (mut states_at, mut differences) = (None, Vec::new());
        for at in [tick].into_iter().chain(later).take(1 + MAX_KEYFRAMES_TRIED) {
            if let (Some(a), Some(b)) = (state_at(self, at)?, state_at(other, at)?) {
                (states_at, differences) = (Some(at), a.diff(&b));
                break;
            }
        }
        Ok(Some(Divergence {
            tick,
            commands,
            command_fields,
            is_reordered,
            attachments: attachments(tick),
            states_at,
            differences,
        }))
    }

    /// The ticks on which both have the same commands in another order, for as long as their hashes agree.
    ///
    /// No harm is done yet. But the game is likely going through a hash map, and will desync on the first tick on
    /// which the order matters, as it does for two spawns.
    pub fn reordered_ticks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u64> + 'a {
        let (first, last) =
            (self.first_tick().max(other.first_tick()), self.last_tick().min(other.last_tick()));
        (first + 1..=last)
            .take_while(|&tick| self.hash_at(tick) == other.hash_at(tick))
            .filter(|&tick| is_reordering([self.commands_at(tick), other.commands_at(tick)]))
    }

    fn diff_attachments(&self, other: &Self, tick: u64) -> Vec<AttachmentDifference> {
        let records = [self, other].into_iter().filter_map(|replay| replay.record(tick));
        let names: BTreeSet<&String> =
            records.flat_map(|record| &record.attachments).map(|(name, _)| name).collect();
        let differing = names.into_iter().filter_map(|name| {
            let [a, b] = [self, other].map(|replay| replay.attachment_at(tick, name));
            (a != b).then(|| AttachmentDifference {
                name: name.clone(),
                a: a.map(Into::into),
                b: b.map(Into::into),
            })
        });
        differing.collect()
    }

    /// The replays agree on the tick before.
    fn diff_commands(
        &self,
        other: &Self,
        tick: u64,
        state_at: StateSource<'_>,
    ) -> Result<CommandDiff, Error> {
        let lists = [self.commands_at(tick), other.commands_at(tick)];
        if lists[0] == lists[1] {
            return Ok(CommandDiff::default());
        }
        let before: Snapshot = match state_at(self, tick - 1)? {
            Some(state) => state,
            None => state_at(other, tick - 1)?.unwrap_or_else(|| self.start.clone()),
        };
        Ok(CommandDiff::new(lists, &before))
    }
}
