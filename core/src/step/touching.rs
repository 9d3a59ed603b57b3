//! Replaces the state's contacts and overlaps with this tick's, and reports the difference.

use alloc::vec::Vec;
use core::mem;

use super::{Event, EventKind};
use crate::collide::{BroadPhase, NarrowPhase};
use crate::sort::Sort;
use crate::state::{Contact, Pair, State};

#[derive(Clone, Default)]
pub(super) struct Touching {
    /// The state's contacts of a tick ago.
    before: Vec<Contact>,
    ended: Vec<Pair>,
    begun: Vec<Pair>,
}

impl Touching {
    pub fn reserve(&mut self, changes: usize) {
        self.ended.reserve(changes);
        self.begun.reserve(changes);
    }

    pub fn update(
        &mut self,
        state: &mut State,
        broad: &BroadPhase,
        narrow: &NarrowPhase,
        events: &mut Vec<Event>,
    ) {
        let mut now = mem::take(&mut self.before);
        now.clear();
        // The two lists take turns in the state. With equal room, a save that fits one fits both.
        now.reserve_exact(state.contacts.capacity());
        let colliders = broad.colliders(state);
        let mut earlier = &state.contacts[..];
        now.extend(narrow.manifolds.iter().map(|packed| {
            let pair = Pair { a: colliders.get(packed.a).key, b: colliders.get(packed.b).key };
            let feature = packed.feature;
            let known = self.advance(&mut earlier, pair, |contact| contact.pair);
            let impulses =
                known.filter(|known| known.feature == feature).map_or([0; 3], |known| known.impulses);
            Contact { pair, feature, impulses }
        }));
        self.ended.extend(earlier.iter().map(|contact| contact.pair));
        self.before = mem::replace(&mut state.contacts, now);
        let mut report = |kind, changed: &mut Vec<Pair>, remains: &dyn Fn(Pair) -> bool| {
            changed.iter_mut().for_each(|pair| *pair = pair.whole());
            changed.sort_values();
            changed.dedup();
            events.extend(
                changed
                    .drain(..)
                    .filter(|&pair| !remains(pair))
                    .map(|pair| Event::new(state.tick, kind, pair)),
            );
        };
        report(EventKind::ContactEnd, &mut self.ended, &|shapes| {
            has(&state.contacts, shapes, |contact| contact.pair)
        });
        report(EventKind::ContactBegin, &mut self.begun, &|shapes| {
            has(&self.before, shapes, |contact| contact.pair)
        });

        let mut earlier = &state.overlaps[..];
        for &pair in &narrow.overlaps {
            self.advance(&mut earlier, pair, |&overlap| overlap);
        }
        self.ended.extend_from_slice(earlier);
        report(EventKind::SensorEnd, &mut self.ended, &|shapes| {
            has(&narrow.overlaps, shapes, |&overlap| overlap)
        });
        report(EventKind::SensorBegin, &mut self.begun, &|shapes| {
            has(&state.overlaps, shapes, |&overlap| overlap)
        });
        state.overlaps.clone_from(&narrow.overlaps);
    }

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
