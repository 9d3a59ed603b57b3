//! How the commands of one tick differ between two recordings.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::codec::{Difference, Scope, Value, body_name, describe, summarize};
use crate::command::{BodyRef, Command};
use crate::def::BodyId;
use crate::schema::bytes::Writer;
use crate::world::{Snapshot, World};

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

/// As the fields of a [`Divergence`](super::Divergence).
#[derive(Default)]
pub(super) struct CommandDiff {
    pub commands: Vec<CommandDifference>,
    pub fields: Vec<Difference>,
    pub is_reordered: bool,
}

impl CommandDiff {
    /// The lists differ, and each was applied to `before`.
    pub fn new(lists: [&[Command]; 2], before: &Snapshot) -> Self {
        let is_reordered = is_reordering(lists);
        let marks = if is_reordered { moved(lists) } else { unmatched(lists) };
        let mut diff = Self { is_reordered, ..Self::default() };
        // The first list's commands, by kind and bodies, until one of the second takes each as its counterpart.
        let mut waiting: BTreeMap<_, VecDeque<Vec<Value>>> = BTreeMap::new();
        for side in 0..2 {
            // Applied as it goes, so that a body spawned earlier in the tick has its name.
            let mut world = World::from_snapshot(before);
            for (command, &is_marked) in lists[side].iter().zip(&marks[side]) {
                if is_marked {
                    let (bodies, (text, values)) = (bodies_of(command, &world), line(command, &world));
                    let kind = values.first().map(|value| value.text.clone());
                    let alike = waiting.entry((kind, bodies.clone())).or_default();
                    if side == 0 {
                        alike.push_back(values);
                    } else if let Some(first) = alike.pop_front().filter(|_| !is_reordered) {
                        diff.fields.extend(differing_values(&bodies, [&first, &values]));
                    }
                    diff.commands.push(CommandDifference {
                        in_first: side == 0,
                        command: command.clone(),
                        bodies,
                        text,
                    });
                }
                _ = world.apply(command);
            }
        }
        diff
    }
}

/// Whether the lists have the same commands in another order.
pub(super) fn is_reordering(lists: [&[Command]; 2]) -> bool {
    lists[0].len() == lists[1].len() && lists[0] != lists[1] && !unmatched(lists)[0].contains(&true)
}

fn differing_values(bodies: &[String], sides: [&[Value]; 2]) -> Vec<Difference> {
    let by_path: [BTreeMap<&str, &str>; 2] =
        sides.map(|values| values.iter().map(|value| (&*value.path, &*value.text)).collect());
    let added = sides[1].iter().filter(|value| !by_path[0].contains_key(&*value.path));
    let (scope, name) =
        if bodies.is_empty() { (Scope::World, "world".into()) } else { (Scope::Body, bodies.join(" and ")) };
    let differing = sides[0].iter().chain(added).filter_map(|Value { path, .. }| {
        let [a, b] = by_path.each_ref().map(|side| side.get(&**path).copied().unwrap_or("absent"));
        (a != b).then(|| Difference {
            scope,
            name: name.clone(),
            field: path.clone(),
            a: a.into(),
            b: b.into(),
        })
    });
    differing.collect()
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

/// The command on one line, and all its values. Both leave out the body of an edit, which is reported beside it.
fn line(command: &Command, world: &World) -> (String, Vec<Value>) {
    match command {
        Command::Body { edit, .. } => (summarize(edit, &world.state), describe(edit, &world.state, None)),
        _ => (summarize(command, &world.state), describe(command, &world.state, None)),
    }
}

/// For each command of each list, whether the other has another command in its place.
fn moved(lists: [&[Command]; 2]) -> [Vec<bool>; 2] {
    [(); 2].map(|()| lists[0].iter().zip(lists[1]).map(|(a, b)| a != b).collect())
}

/// For each command of each list, whether the other lacks it.
fn unmatched(lists: [&[Command]; 2]) -> [Vec<bool>; 2] {
    let encoded = lists.map(|list| list.iter().map(encode).collect::<Vec<_>>());
    [0, 1].map(|side| {
        let mut spare: BTreeMap<&[u8], usize> = BTreeMap::new();
        encoded[1 - side].iter().for_each(|command| *spare.entry(command).or_default() += 1);
        let mut take =
            |command: &[u8]| spare.get_mut(command).filter(|left| **left > 0).map(|left| *left -= 1);
        encoded[side].iter().map(|command| take(command).is_none()).collect()
    })
}

/// Commands have no order of their own, but their bytes do.
fn encode(command: &Command) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.row(command);
    writer.finish()
}
