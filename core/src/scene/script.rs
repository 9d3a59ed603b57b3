//! A scene's inputs, by tick.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::{Fault, Parsed, Quoted, nearest};
use crate::sort::sort_by_key;
use crate::{Command, Error, World};

/// Bounds the search for a name to suggest.
const NAMES_COMPARED: usize = 20_000;
/// Bounds the time that loading spends on trying repeated inputs again.
const REHEARSED_REPEATS: usize = 500_000;

#[derive(Clone)]
pub(super) struct Input {
    /// Its byte offset in the file, which also gives its order within a tick.
    pub(super) at: usize,
    pub(super) tick: u64,
    /// The last tick on which it applies.
    pub(super) until: u64,
    pub(super) command: Command,
}

#[derive(Clone)]
pub(super) struct Script {
    /// Ordered by first tick, then by place.
    inputs: Vec<Input>,
    /// The indices of those that last more than a tick.
    repeats: Vec<usize>,
}

impl Script {
    pub(super) fn new(mut inputs: Vec<Input>) -> Self {
        sort_by_key(&mut inputs, |input| (input.tick, input.at));
        let repeats = (0..inputs.len()).filter(|&index| inputs[index].until > inputs[index].tick).collect();
        Self { inputs, repeats }
    }

    /// The inputs of a tick, in the order listed.
    pub(super) fn at(&self, tick: u64) -> impl Iterator<Item = &Input> {
        let begun =
            self.repeats.iter().map(|&index| &self.inputs[index]).take_while(|input| input.tick < tick);
        as_listed(begun.filter(|input| input.until >= tick).chain(self.starting_at(tick)).collect())
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = &Input> {
        as_listed(self.inputs.iter().collect())
    }

    fn starting_at(&self, tick: u64) -> impl Iterator<Item = &Input> {
        let first = self.inputs.partition_point(|input| input.tick < tick);
        self.inputs[first..].iter().take_while(move |input| input.tick == tick)
    }

    pub(super) fn apply(&self, tick: u64, world: &mut World) -> Parsed<()> {
        self.at(tick).try_for_each(|input| input.apply(tick, world))
    }

    /// Applies the inputs to a world that does not step, to find now those that would fail in play.
    ///
    /// Only inputs make or remove anything. So a repeated input can first fail only on a tick where some
    /// input starts, or on the next.
    pub(super) fn rehearse(&self, world: &mut World) -> Parsed<()> {
        let mut ticks: Vec<u64> = Vec::new();
        for tick in self.inputs.iter().flat_map(|input| [input.tick, input.tick + 1]) {
            if ticks.last() < Some(&tick) {
                ticks.push(tick);
            }
        }
        let affordable = REHEARSED_REPEATS / self.repeats.len().max(1);
        for (index, &tick) in ticks.iter().enumerate() {
            if index <= affordable {
                self.apply(tick, world)?;
            } else {
                self.starting_at(tick).try_for_each(|input| input.apply(tick, world))?;
            }
        }
        Ok(())
    }
}

fn as_listed(mut inputs: Vec<&Input>) -> impl Iterator<Item = &Input> {
    sort_by_key(&mut inputs, |input| input.at);
    inputs.into_iter()
}

impl Input {
    fn apply(&self, tick: u64, world: &mut World) -> Parsed<()> {
        world.apply(&self.command).map_err(|error| {
            let hint = match &error {
                Error::UnknownName { kind: "body", name } => hint(world, name),
                _ => String::new(),
            };
            let subject = match &self.command {
                Command::Spawn { def } => def.name.as_deref(),
                _ => None,
            };
            let fault = Fault::new(self.at, format!("at tick {tick}, {error}{hint}"));
            match subject {
                Some(name) => fault.within("body", name),
                None => fault,
            }
        })
    }
}

/// Ends a message about an unknown body.
pub(super) fn hint(world: &World, name: &str) -> String {
    let names = world.bodies().filter_map(|body| body.name()).take(NAMES_COMPARED);
    nearest(name, names).map(|name| format!("; the nearest id is {}", Quoted(name))).unwrap_or_default()
}
