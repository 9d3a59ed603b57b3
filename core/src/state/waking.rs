//! Wakes sleeping islands.

use super::{Place, State};
use crate::def::BodyId;
use crate::sort::Sort;

impl State {
    /// Wakes every body of the islands chosen, and returns their contacts to the live list.
    pub fn wake_islands(&mut self, chosen: impl Fn(BodyId) -> bool) {
        for motion in self.motions.iter_mut().filter(|motion| motion.island.is_some_and(&chosen)) {
            motion.island = None;
            motion.slow_ticks = 0;
        }
        if self.dormant.iter().any(|dormant| chosen(dormant.island)) {
            let woken = self.dormant.edit().extract_if(.., |dormant| chosen(dormant.island));
            self.contacts.extend(woken.map(|dormant| dormant.contact));
            self.contacts.sort_distinct_by_key(|contact| contact.pair);
        }
    }

    /// Wakes a dynamic body with its island, and restarts its wait for sleep.
    pub fn wake(&mut self, place: Place) {
        let Place::Moving(index) = place else { return };
        self.motions[index].slow_ticks = 0;
        if let Some(own) = self.motions[index].island {
            self.wake_islands(|island| island == own);
        }
    }

    /// Wakes all that a change to the body may affect: at once for a dynamic body, whose island holds all
    /// that it touches, and otherwise at the start of the next step.
    pub fn disturb(&mut self, place: Place) {
        let rigid_body = self.body(place).0;
        if rigid_body.is_dynamic() {
            return self.wake(place);
        }
        let may_have_sleepers = self.settings.sleep && self.tick > 0;
        if may_have_sleepers && let Err(index) = self.disturbed.binary_search(&rigid_body.def.id) {
            self.disturbed.insert(index, rigid_body.def.id);
        }
    }
}
