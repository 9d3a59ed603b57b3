//! Delivers each event once, however often its tick is simulated.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::Event;

/// Undrained events are dropped this many ticks later, which bounds memory when nobody reads them.
const MAX_AGE: u64 = 4096;

/// Something that happens on a tick, and can be recognised when that tick is simulated again.
pub trait Occurrence: Clone {
    /// Whether both are the same happening, such as the same two shapes beginning to touch. Leave out the
    /// tick, and details that a small correction changes.
    fn is_same(&self, other: &Self) -> bool;
}

impl Occurrence for Event {
    fn is_same(&self, other: &Self) -> bool {
        (self.kind, self.a, self.b) == (other.kind, other.a, other.b)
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
    /// Whether the present timeline has it.
    stands: bool,
    delivered: bool,
}

/// Compares the events of resimulated ticks with those already delivered.
///
/// [`record`](Self::record) the events after every step, resimulated or not, and [`drain`](Self::drain) the
/// notices once a frame. Events are forgotten after 4,096 ticks, drained and settled or not.
#[derive(Clone, Debug)]
pub struct EventLedger<E = Event> {
    entries: Vec<Entry<E>>,
    /// Those that stand for good and await a drain. Kept apart, they cost a step nothing.
    finished: VecDeque<Entry<E>>,
    tolerance: u64,
    /// The last tick recorded.
    head: u64,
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
        Self { entries: Vec::new(), finished: VecDeque::new(), tolerance: 3, head: 0, settled: None }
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
    pub fn record<'a>(&mut self, tick: u64, events: impl IntoIterator<Item = &'a E>)
    where
        E: 'a,
    {
        self.withdraw(tick, u64::MAX);
        self.head = tick;
        let is_recent = |entry: &Entry<E>| tick.saturating_sub(entry.tick) < MAX_AGE;
        let is_useless = |entry: &Entry<E>| !(is_recent(entry) && (entry.stands || entry.delivered));
        extract(&mut self.entries, &is_useless, &mut drop);
        while self.finished.pop_front_if(|entry| !is_recent(entry)).is_some() {}
        for event in events {
            self.add(tick, event);
        }
    }

    /// Replaces the predicted events of the ticks after `since`, through `through`, with those that the
    /// server had, each with its tick. A correction skips the ticks up to its own, so only the server can say
    /// what happened in them.
    pub fn correct(&mut self, since: u64, through: u64, events: impl IntoIterator<Item = (u64, E)>) {
        self.withdraw(since.saturating_add(1), through);
        for (tick, event) in events {
            if since < tick && tick <= through {
                self.add(tick, &event);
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
        self.settled = self.settled.max(Some(tick));
        let is_settled = |entry: &Entry<E>| entry.stands && entry.tick <= tick;
        extract(&mut self.entries, &is_settled, &mut |entry| self.finished.push_back(entry));
    }

    /// What has changed since the last call, cancellations first. An event that came and went in between is not
    /// mentioned.
    pub fn drain(&mut self) -> Vec<Notice<E>> {
        let (tolerance, reached) = (self.tolerance, self.head.max(self.settled.unwrap_or(0)));
        let is_gone = |entry: &Entry<E>| !entry.stands && entry.tick.saturating_add(tolerance) <= reached;
        let mut notices = Vec::new();
        extract(&mut self.entries, &is_gone, &mut |entry| {
            if entry.delivered {
                notices.push(Notice::Cancelled(entry.event));
            }
        });
        while let Some(Entry { event, delivered, .. }) = self.finished.pop_front() {
            if !delivered {
                notices.push(Notice::Delivered(event.clone()));
            }
            notices.push(Notice::Settled(event));
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.stands && !entry.delivered) {
            entry.delivered = true;
            notices.push(Notice::Delivered(entry.event.clone()));
        }
        notices
    }

    fn withdraw(&mut self, first: u64, last: u64) {
        for entry in &mut self.entries {
            if (first..=last).contains(&entry.tick) && Some(entry.tick) > self.settled {
                entry.stands = false;
            }
        }
    }

    fn add(&mut self, tick: u64, event: &E) {
        if Some(tick) <= self.settled {
            return;
        }
        let near = self.entries.iter_mut().filter(|entry| {
            !entry.stands && entry.tick.abs_diff(tick) <= self.tolerance && entry.event.is_same(event)
        });
        match near.min_by_key(|entry| (!entry.delivered, entry.tick.abs_diff(tick))) {
            Some(entry) => (entry.tick, entry.stands) = (tick, true),
            None => self.entries.push(Entry { event: event.clone(), tick, stands: true, delivered: false }),
        }
    }
}

/// Moves the items that `pick` chooses out of a list, in order. One copy of the loop serves every caller.
#[inline(never)]
fn extract<T>(items: &mut Vec<T>, pick: &dyn Fn(&T) -> bool, take: &mut dyn FnMut(T)) {
    for item in items.extract_if(.., |item| pick(item)) {
        take(item);
    }
}
