//! Where two recordings part ways, and why.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::{BodyRef, Command, Replay};
use crate::codec::{Difference, Writer, body_name, summarize};
use crate::def::BodyId;
use crate::error::Error;
use crate::world::{Snapshot, World};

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
    /// The attachments of that tick that differ.
    pub attachments: Vec<AttachmentDifference>,
    /// The tick that `differences` is of: `tick`, or a later keyframe if a state could not be reproduced. `None`
    /// if no pair of states is to be had.
    pub states_at: Option<u64>,
    /// As [`Snapshot::diff`].
    pub differences: Vec<Difference>,
}

/// A command that one replay has, and the other has not. If both have the same ones, one that is out of order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommandDifference {
    /// Whether the first replay has it, or else the second.
    pub in_first: bool,
    /// The command.
    pub command: Command,
    /// The bodies that it acts on, by name, or by id for those without.
    pub bodies: Vec<String>,
    /// The command with its values, on one line.
    pub text: String,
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

        let commands = if tick > first { self.diff_commands(other, tick, state_at)? } else { Vec::new() };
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
        Ok(Some(Divergence { tick, commands, attachments: attachments(tick), states_at, differences }))
    }

    fn diff_attachments(&self, other: &Self, tick: u64) -> Vec<AttachmentDifference> {
        let frames = [self, other].into_iter().filter_map(|replay| replay.frame(tick));
        let names: BTreeSet<&String> =
            frames.flat_map(|frame| &frame.attachments).map(|(name, _)| name).collect();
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
    ) -> Result<Vec<CommandDifference>, Error> {
        let lists = [self.commands_at(tick), other.commands_at(tick)];
        if lists[0] == lists[1] {
            return Ok(Vec::new());
        }
        let before: Snapshot = match state_at(self, tick - 1)? {
            Some(state) => state,
            None => state_at(other, tick - 1)?.unwrap_or_else(|| self.start.clone()),
        };
        let mut found = Vec::new();
        for (side, unmatched) in unmatched(lists).into_iter().enumerate() {
            // Applied as it goes, so that a body spawned earlier in the tick has its name.
            let mut world = World::from_snapshot(&before);
            for (command, unmatched) in lists[side].iter().zip(unmatched) {
                if unmatched {
                    let (bodies, text) = (bodies_of(command, &world), line(command, &world));
                    found.push(CommandDifference {
                        in_first: side == 0,
                        command: command.clone(),
                        bodies,
                        text,
                    });
                }
                _ = world.apply(command);
            }
        }
        Ok(found)
    }
}

/// `world` is about to be given the command.
fn bodies_of(command: &Command, world: &World) -> Vec<String> {
    let by_id = |id| body_name(&world.state, id);
    let name = |body: &BodyRef| match body {
        BodyRef::Id { id } => by_id(*id),
        BodyRef::Name { name } => name.clone(),
    };
    match command {
        Command::Spawn { def } => {
            let id = def.key.map_or(BodyId(world.next_id()), BodyId::from_key);
            vec![def.name.clone().unwrap_or_else(|| by_id(id))]
        }
        Command::Body { body, .. } => vec![name(body)],
        Command::AddJoint { body_a, body_b, .. } => vec![name(body_a), name(body_b)],
        Command::Joint { joint, .. } => {
            let joint = joint.resolve(world).and_then(|id| world.joint(id));
            joint.map(|joint| vec![by_id(joint.body_a()), by_id(joint.body_b())]).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

/// Leaves out the body of an edit, which is reported beside it.
fn line(command: &Command, world: &World) -> String {
    match command {
        Command::Body { edit, .. } => summarize(edit, &world.state),
        _ => summarize(command, &world.state),
    }
}

/// For each command of each list, whether the other lacks it. If only the order differs, whether it has moved.
fn unmatched(lists: [&[Command]; 2]) -> [Vec<bool>; 2] {
    let encoded = lists.map(|list| list.iter().map(encode).collect::<Vec<_>>());
    let mut marks = [0, 1].map(|side| {
        let mut spare: BTreeMap<&[u8], usize> = BTreeMap::new();
        encoded[1 - side].iter().for_each(|command| *spare.entry(command).or_default() += 1);
        let mut take =
            |command: &[u8]| spare.get_mut(command).filter(|left| **left > 0).map(|left| *left -= 1);
        encoded[side].iter().map(|command| take(command).is_none()).collect::<Vec<_>>()
    });
    if !marks.iter().flatten().any(|&lacking| lacking) {
        marks.fill(encoded[0].iter().zip(&encoded[1]).map(|(a, b)| a != b).collect());
    }
    marks
}

/// Commands have no order of their own, but their bytes do.
fn encode(command: &Command) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.row(command);
    writer.finish()
}
