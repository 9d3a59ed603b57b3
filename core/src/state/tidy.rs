//! Edits between two steps leave the state's sorted lists out of order, so that each costs the same however long
//! those are. A step, a snapshot and a digest see only tidy states.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::mem;

use super::{Contact, Load, State};
use crate::math::{Fx, Vec2};
use crate::sort::{merge, sort_by_key};
use crate::work;

/// What edits have yet to put in its place. It is empty while the state is tidy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unsorted {
    /// The contacts of the bodies that have woken.
    pub contacts: Vec<Contact>,
    /// Once loads have come out of order, all of them are here, by the position of their body.
    loads: Vec<Option<Load>>,
    /// Whether `disturbed` or `disturbed_shapes` has been added to.
    pub has_disturbed: bool,
}

impl State {
    pub fn is_tidy(&self) -> bool {
        let Unsorted { contacts, loads, has_disturbed } = &self.unsorted;
        let is_sorted = contacts.is_empty() && loads.is_empty() && !has_disturbed;
        is_sorted && self.moving.is_tidy() && self.joints.is_tidy()
    }

    /// Puts every list in order. The positions of bodies and joints may change.
    pub fn tidy(&mut self) {
        let Unsorted { contacts, loads, has_disturbed } = &mut self.unsorted;
        if !contacts.is_empty() {
            let mut woken = mem::take(contacts);
            sort_by_key(&mut woken, |contact| contact.pair);
            merge(&mut self.contacts, &woken, |contact| contact.pair);
        }
        if !loads.is_empty() {
            self.loads.extend(self.moving.positions().filter_map(|index| *loads.get(index)?));
            loads.clear();
        }
        if mem::take(has_disturbed) {
            sort_by_key(&mut self.disturbed, |&body| body);
            self.disturbed.dedup();
            sort_by_key(&mut self.disturbed_shapes, |&shape| shape);
            self.disturbed_shapes.dedup();
        }
        if !self.moving.is_tidy() {
            self.moving.edit().tidy(&mut self.motions);
        }
        if !self.joints.is_tidy() {
            self.joints.edit().tidy(&mut self.joint_states);
        }
    }

    /// This state if it is tidy, and otherwise a tidy copy.
    pub fn tidied(&self) -> Cow<'_, Self> {
        let mut state = Cow::Borrowed(self);
        if !self.is_tidy() {
            state.to_mut().tidy();
        }
        state
    }

    /// Whether the lists hold more removed records than others, and so are worth tidying before the next step.
    pub fn is_mostly_removed(&self) -> bool {
        let count = self.moving.count() + self.joints.count();
        self.moving.len() + self.joints.len() > 2 * count + 64
    }

    /// The load on the moving body at a position. A new one is zero.
    pub fn load_mut(&mut self, index: usize) -> &mut Load {
        let body = self.moving.ids()[index];
        let zero = Load { body, force: Vec2::ZERO, torque: Fx::ZERO };
        if self.unsorted.loads.is_empty() {
            if self.loads.last().is_none_or(|last| last.body < body) {
                self.loads.push(zero);
            }
            if let Ok(found) = self.loads.binary_search_by_key(&body, |load| load.body) {
                return &mut self.loads[found];
            }
        }
        self.loads_by_position()[index].get_or_insert(zero)
    }

    /// Removes the moving body at a position, with its load.
    pub fn remove_moving(&mut self, index: usize) {
        let body = self.moving.ids()[index];
        if self.loads.binary_search_by_key(&body, |load| load.body).is_ok() {
            // `tidy` drops the loads of removed bodies from there.
            self.loads_by_position();
        }
        self.moving.edit().remove(index);
    }

    fn loads_by_position(&mut self) -> &mut [Option<Load>] {
        self.unsorted.loads.resize(self.moving.len(), None);
        work::count(self.loads.len());
        for load in self.loads.drain(..) {
            let index = self.moving.find(load.body).expect("a load is on a body that is awake");
            self.unsorted.loads[index] = Some(load);
        }
        &mut self.unsorted.loads
    }
}
