//! Delivers each event once, however often its tick is simulated.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{Identities, Identity};
use crate::{Event, EventKind, ShapeId, World};

/// Undrained events are dropped this many ticks later, which bounds memory when nobody reads them.
const MAX_AGE: u64 = 4096;
/// So are the oldest of more than this many that are settled.
const MAX_FINISHED: usize = 1 << 16;

/// Something that happens on a tick, and can be recognised when that tick is simulated again.
pub trait Occurrence: Clone {
    /// Whether both are the same happening, such as the same two shapes beginning to touch. Leave out the
    /// tick, and details that a small correction changes.
    fn is_same(&self, other: &Self) -> bool;

    /// For an event of the world, its kind and its two shapes. [`EventLedger::record_in`] then recognises it by
    /// their [identities](Identities).
    fn pair(&self) -> Option<(EventKind, [ShapeId; 2])> {
        None
    }
}

impl Occurrence for Event {
    fn is_same(&self, other: &Self) -> bool {
        (self.kind, self.a, self.b) == (other.kind, other.a, other.b)
    }

    fn pair(&self) -> Option<(EventKind, [ShapeId; 2])> {
        Some((self.kind, [self.a, self.b]))
    }
}

/// News of an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<E> {
    /// It happened, as far as is known: play the sound. Exactly one of the other two follows.
    Delivered(E),
    /// A correction undid it.
    Cancelled(E),
    /// No rollback can reach it any more.
    Settled(E),
}

#[derive(Clone, Debug)]
struct Entry<E> {
    /// As it was delivered, so that all notices of an event are equal.
    event: E,
    tick: u64,
    /// Its [`Occurrence::pair`], if it was recorded with its world.
    pair: Option<(EventKind, [Identity; 2])>,
    /// Whether it happens in the present timeline.
    is_current: bool,
    delivered: bool,
}

impl<E: Occurrence> Entry<E> {
    fn new(event: E, tick: u64, pair: Option<(EventKind, [Identity; 2])>) -> Self {
        Self { event, tick, pair, is_current: true, delivered: false }
    }

    fn is_same(&self, other: &Self) -> bool {
        match self.pair.zip(other.pair) {
            // Which of two touching shapes comes first depends on their ids.
            Some(((kind, [a, b]), (other_kind, shapes))) => {
                let is_sensor = matches!(kind, EventKind::SensorBegin | EventKind::SensorEnd);
                kind == other_kind && (shapes == [a, b] || (shapes == [b, a] && !is_sensor))
            }
            None => self.event.is_same(&other.event),
        }
    }
}

/// Compares the events of resimulated ticks with those already delivered.
///
/// [`record_in`](Self::record_in) the events after every step, resimulated or not, and [`drain`](Self::drain) the
/// notices once a frame. Events are forgotten after 4,096 ticks, drained and settled or not.
#[derive(Clone, Debug)]
pub struct EventLedger<E = Event> {
    entries: Vec<Entry<E>>,
    /// Those recorded with a world since the last drain or settlement. They are compared with `entries` only then,
    /// when it is known which bodies a correction has made again.
    uncompared: Vec<Entry<E>>,
    identities: Identities,
    /// Those that are settled and await a drain. They are kept apart so that recording need not look at them.
    finished: VecDeque<Entry<E>>,
    tolerance: u64,
    /// The last tick recorded.
    head: u64,
    /// The greatest tick recorded since the last drain or settlement, or else the last before it.
    newest: u64,
    settled: Option<u64>,
}

impl<E: Occurrence> Default for EventLedger<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E: Occurrence> EventLedger<E> {
    /// An empty ledger.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            uncompared: Vec::new(),
            identities: Identities::new(),
            finished: VecDeque::new(),
            tolerance: 3,
            head: 0,
            newest: 0,
            settled: None,
        }
    }

    /// Sets by how many ticks a correction may move an event and leave it the same event (3). A cancellation
    /// waits until that many later ticks have been simulated.
    #[must_use]
    pub fn tolerance(mut self, ticks: u32) -> Self {
        self.tolerance = ticks.into();
        self
    }

    /// Takes the events of the step that produced `tick`. Recording a tick again is a rollback: it withdraws
    /// what was recorded for that tick and all later ones. Settled ticks are ignored.
    ///
    /// It compares events by their ids, which a rollback may give to other bodies. Prefer
    /// [`record_in`](Self::record_in).
    pub fn record<'a>(&mut self, tick: u64, events: impl IntoIterator<Item = &'a E>)
    where
        E: 'a,
    {
        self.begin_tick(tick);
        for event in events {
            self.add(Entry::new(event.clone(), tick, None), 0);
        }
    }

    /// As [`record`](Self::record), for the step that `world` has just taken. An event stays the same one when a
    /// rollback changes the ids of its bodies, or when the input that caused it reaches the host late.
    pub fn record_in<'a>(&mut self, world: &World, events: impl IntoIterator<Item = &'a E>)
    where
        E: 'a,
    {
        let tick = world.tick();
        // A correction has ended once it is back at the newest tick.
        let is_correcting = tick < self.newest;
        self.newest = self.newest.max(tick);
        self.begin_tick(tick);
        self.identities.observe(world);
        for event in events {
            let pair =
                event.pair().map(|(kind, shapes)| (kind, shapes.map(|id| self.identities.of_shape(id))));
            self.uncompared.push(Entry::new(event.clone(), tick, pair));
        }
        if !is_correcting {
            let renamed = self.identities.match_births(world);
            for (_, shapes) in
                self.uncompared.iter_mut().chain(&mut self.entries).filter_map(|entry| entry.pair.as_mut())
            {
                *shapes = shapes.map(|shape| shape.renamed(&renamed));
            }
        }
    }

    /// As [`Smoother::distrust_ids`](super::Smoother::distrust_ids).
    pub fn distrust_ids(&mut self, since_tick: u64) {
        self.identities.distrust(since_tick);
    }

    fn begin_tick(&mut self, tick: u64) {
        self.withdraw(tick, u64::MAX);
        self.head = tick;
        let is_recent = |entry: &Entry<E>| tick.saturating_sub(entry.tick) < MAX_AGE;
        self.entries.retain(|entry| is_recent(entry) && (entry.is_current || entry.delivered));
        self.uncompared.drain(..self.uncompared.partition_point(|entry| !is_recent(entry)));
        self.finished.drain(..self.finished.len().saturating_sub(MAX_FINISHED));
        while self.finished.pop_front_if(|entry| !is_recent(entry)).is_some() {}
    }

    /// Replaces the predicted events of the ticks after `since`, through `through`, with those that the
    /// server had, each with its tick. A correction skips the ticks up to its own, so only the server can say
    /// what happened in them.
    pub fn correct(&mut self, since: u64, through: u64, events: impl IntoIterator<Item = (u64, E)>) {
        self.withdraw(since.saturating_add(1), through);
        for (tick, event) in events {
            if since < tick && tick <= through {
                self.add(Entry::new(event, tick, None), 0);
            }
        }
    }

    /// Withdraws the events after `tick`, for a rollback that is not followed by a step at once.
    pub fn rewind(&mut self, tick: u64) {
        self.withdraw(tick.saturating_add(1), u64::MAX);
        self.head = tick;
    }

    /// Declares that no tick up to `tick` will be simulated again.
    pub fn settle(&mut self, tick: u64) {
        // While the host waits for a late input, what it causes moves on by a tick for each tick that is settled.
        self.compare(self.settled.map_or(0, |settled| tick.saturating_sub(settled)));
        self.settled = self.settled.max(Some(tick));
        self.finished.extend(self.entries.extract_if(.., |entry| entry.is_current && entry.tick <= tick));
    }

    /// What has changed since the last call, cancellations first. An event that came and went in between is not
    /// mentioned.
    pub fn drain(&mut self) -> Vec<Notice<E>> {
        self.compare(0);
        let (tolerance, reached) = (self.tolerance, self.head.max(self.settled.unwrap_or(0)));
        let is_gone = |entry: &Entry<E>| !entry.is_current && entry.tick.saturating_add(tolerance) <= reached;
        let gone = self.entries.extract_if(.., |entry| is_gone(entry)).filter(|entry| entry.delivered);
        let mut notices: Vec<_> = gone.map(|entry| Notice::Cancelled(entry.event)).collect();
        while let Some(Entry { event, delivered, .. }) = self.finished.pop_front() {
            if !delivered {
                notices.push(Notice::Delivered(event.clone()));
            }
            notices.push(Notice::Settled(event));
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.is_current && !entry.delivered) {
            entry.delivered = true;
            notices.push(Notice::Delivered(entry.event.clone()));
        }
        notices
    }

    fn withdraw(&mut self, first: u64, last: u64) {
        self.uncompared.retain(|entry| !(first..=last).contains(&entry.tick));
        for entry in &mut self.entries {
            if (first..=last).contains(&entry.tick) && Some(entry.tick) > self.settled {
                entry.is_current = false;
            }
        }
    }

    fn compare(&mut self, delay: u64) {
        self.newest = self.head;
        let mut uncompared = core::mem::take(&mut self.uncompared);
        if self.entries.iter().all(|entry| entry.is_current) {
            // There has been no rollback, as is always so in lockstep.
            self.entries.extend(uncompared.drain(..).filter(|entry| Some(entry.tick) > self.settled));
        }
        uncompared.drain(..).for_each(|entry| self.add(entry, delay));
        self.uncompared = uncompared;
    }

    /// Adds an event, or recognises it as one that was withdrawn up to `delay` ticks earlier than the tolerance allows.
    fn add(&mut self, new: Entry<E>, delay: u64) {
        if Some(new.tick) <= self.settled {
            return;
        }
        let ticks = new.tick.saturating_sub(self.tolerance.saturating_add(delay))
            ..=new.tick.saturating_add(self.tolerance);
        let near = self
            .entries
            .iter_mut()
            .filter(|old| !old.is_current && ticks.contains(&old.tick) && old.is_same(&new));
        match near.min_by_key(|old| (!old.delivered, old.tick.abs_diff(new.tick))) {
            Some(old) if old.delivered => (old.tick, old.is_current) = (new.tick, true),
            Some(old) => *old = new,
            None => self.entries.push(new),
        }
    }
}
