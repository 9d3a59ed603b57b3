//! Replaces the state's contacts and overlaps with this tick's, and reports the difference.

use alloc::vec::Vec;
use core::mem;

use super::{Event, EventKind};
use crate::collide::{BroadPhase, NarrowPhase};
use crate::state::{Contact, Pair, State};

/// Room for this many events is kept however few bodies are awake.
const BURST: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Touching {
    /// The state's contacts of a tick ago.
    before: Vec<Contact>,
    changes: Changes,
}

#[derive(Clone, Default)]
struct Changes {
    ended: Vec<Pair>,
    begun: Vec<Pair>,
}

impl Touching {
    /// Empties the last step's events, and makes room for those of so many bodies.
    pub fn clear(&mut self, events: &mut Vec<Event>, bodies: usize) {
        // Short lists would reach a new peak, and allocate, now and then for as long as a world runs.
        let room = bodies / 2 + 32;
        // A level's first step begins all of its contacts at once. That much room is given back.
        if events.capacity() > 4 * room + BURST && events.len() < room {
            (*events, self.changes) = Default::default();
        }
        events.clear();
        events.reserve(room);
        self.changes.ended.reserve(room);
        self.changes.begun.reserve(room);
    }

    pub fn update(
        &mut self,
        state: &mut State,
        broad: &BroadPhase,
        narrow: &NarrowPhase,
        events: &mut Vec<Event>,
    ) {
        // The new list is made in place. Moved to the stack, it would leak if wasm ran out of memory here.
        let (now, changes) = (&mut self.before, &mut self.changes);
        now.clear();
        // The two lists take turns in the state. With equal room, a save that fits one fits both.
        now.reserve_exact(state.contacts.capacity());
        let colliders = broad.colliders(state);
        let mut earlier = &state.contacts[..];
        now.extend(narrow.manifolds.iter().map(|packed| {
            let pair = Pair { a: colliders.get(packed.a).key, b: colliders.get(packed.b).key };
            let feature = packed.feature;
            let known = changes.advance(&mut earlier, pair, |contact| contact.pair);
            let impulses =
                known.filter(|known| known.feature == feature).map_or([0; 3], |known| known.impulses);
            Contact { pair, feature, impulses, surplus: 0 }
        }));
        changes.ended.extend(earlier.iter().map(|contact| contact.pair));
        mem::swap(now, &mut state.contacts);
        let mut report = |kind, changed: &mut Vec<Pair>, remains: &dyn Fn(Pair) -> bool| {
            changed.iter_mut().for_each(|pair| *pair = pair.whole());
            changed.sort_unstable();
            changed.dedup();
            events.extend(
                changed
                    .drain(..)
                    .filter(|&pair| !remains(pair))
                    .map(|pair| Event::new(state.tick, kind, pair)),
            );
        };
        report(EventKind::ContactEnd, &mut changes.ended, &|shapes| {
            has(&state.contacts, shapes, |contact| contact.pair)
        });
        report(EventKind::ContactBegin, &mut changes.begun, &|shapes| {
            has(&self.before, shapes, |contact| contact.pair)
        });

        let mut earlier = &state.overlaps[..];
        for &pair in &narrow.overlaps {
            changes.advance(&mut earlier, pair, |&overlap| overlap);
        }
        changes.ended.extend_from_slice(earlier);
        report(EventKind::SensorEnd, &mut changes.ended, &|shapes| {
            has(&narrow.overlaps, shapes, |&overlap| overlap)
        });
        report(EventKind::SensorBegin, &mut changes.begun, &|shapes| {
            has(&state.overlaps, shapes, |&overlap| overlap)
        });
        state.overlaps.clone_from(&narrow.overlaps);
    }
}

impl Changes {
    /// Moves through last tick's sorted list to `pair`, noting what has ended on the way. Returns the
    /// pair's record, or notes that it has begun.
    #[inline(always)]
    fn advance<'a, T>(
        &mut self,
        earlier: &mut &'a [T],
        pair: Pair,
        pair_of: impl Fn(&T) -> Pair,
    ) -> Option<&'a T> {
        while let [first, rest @ ..] = *earlier {
            if pair_of(first) == pair {
                *earlier = rest;
                return Some(first);
            }
            if pair_of(first) > pair {
                break;
            }
            self.ended.push(pair_of(first));
            *earlier = rest;
        }
        self.begun.push(pair);
        None
    }
}

/// Whether any parts of two shapes are in a sorted list. Sliding from part to part is no event.
pub(crate) fn has<T>(list: &[T], shapes: Pair, pair_of: impl Fn(&T) -> Pair) -> bool {
    let first = list.partition_point(|item| pair_of(item).a < shapes.a);
    let of_a = list[first..].iter().map(|item| pair_of(item).whole());
    of_a.take_while(|pair| pair.a == shapes.a).any(|pair| pair == shapes)
}
