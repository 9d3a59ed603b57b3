//! Finds what a character passes without being stopped: sensors and debris.

use alloc::vec::Vec;
use core::cell::Cell;

use super::probe::{Block, Probe, Rank};
use crate::collide::ColliderRef;
use crate::math::local::Local;
use crate::state::Pair;
use crate::step::has;

#[derive(Default)]
pub(super) struct Trace {
    /// The sensor overlaps that it entered, in no fixed order.
    pub crossed: Vec<Pair>,
    /// In order of key.
    pub debris: Vec<Block>,
}

impl Probe<'_> {
    /// `route` has the corners of the character's way.
    pub fn trace(&self, route: &[Local]) -> Trace {
        let mut trace = Trace::default();
        // The shapes that it starts in, and that the last step has reported already.
        let mut reported = Vec::new();
        for ends in route.windows(2) {
            let path = self.path(ends[0], ends[1] - ends[0]);
            for part in self.own.clone().map(ColliderRef::moving) {
                let (own, hull) = (self.collider(part), self.hull(part));
                self.search(&path, hull, &Cell::new(path.length), &mut |which| {
                    let (other, target) = (self.collider(which), self.hull(which));
                    let senses = own.sensor || other.sensor;
                    let counts = match senses {
                        true => self.colliders.may_meet(own, other),
                        false => {
                            other.dynamic && self.collides(own, other) && self.rank(other) == Rank::Debris
                        }
                    };
                    let Some(meeting) = counts.then(|| path.meet(hull, (target, other.origin), 0)).flatten()
                    else {
                        return;
                    };
                    if senses {
                        let starts_inside = ends[0] == route[0] && meeting.is_overlap();
                        for pair in own.overlaps_with(other) {
                            if starts_inside && has(&self.world.state.overlaps, pair.whole(), |&pair| pair) {
                                reported.push(pair.whole());
                            } else if meeting.is_overlap() || meeting.is_entering() {
                                trace.crossed.push(pair);
                            }
                        }
                    } else if meeting.is_entering() {
                        let free = path.until(meeting.distance);
                        let point = ends[0] + free - meeting.offset + meeting.point(hull, target);
                        let block = Block { free, normal: meeting.normal, footing: None, point, which };
                        if let Err(index) = trace
                            .debris
                            .binary_search_by_key(&other.key, |block| self.collider(block.which).key)
                        {
                            trace.debris.insert(index, block);
                        }
                    }
                });
            }
        }
        trace.crossed.retain(|pair| !reported.contains(&pair.whole()));
        trace
    }
}
