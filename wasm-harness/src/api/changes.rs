//! The bodies that have moved or gone, for a room's entities.

use isostep::{BodyId, MotionTracker};
use wasm_bindgen::prelude::*;

use super::world::RawWorld;

#[derive(Default)]
pub(super) struct Changes {
    tracker: MotionTracker,
    numbers: Vec<f64>,
}

#[wasm_bindgen]
impl RawWorld {
    /// Has this body listed among the next changes.
    #[wasm_bindgen(js_name = markChanged)]
    pub fn mark_changed(&mut self, id: u32) {
        self.changes.tracker.forget(BodyId::from_bits(id));
    }

    /// The address of a count and that many numbers, good until the next call: the id and motion of each body
    /// that has changed, with NaN for the motion of one that is gone.
    pub fn changes(&mut self, with_motion: bool) -> usize {
        let Changes { tracker, numbers } = &mut self.changes;
        numbers.clear();
        numbers.push(0.0);
        tracker.update(&self.world, with_motion, &mut |id, body| {
            let mut row = [f64::NAN; 7];
            if let Some(body) = body {
                let (at, velocity) = (body.position(), body.real_velocity());
                let (angle, spin) = (body.angle().to_f64(), body.angular_velocity().to_f64());
                row = [
                    0.0,
                    at.x.to_f64(),
                    at.y.to_f64(),
                    angle,
                    velocity.x.to_f64(),
                    velocity.y.to_f64(),
                    spin,
                ];
            }
            row[0] = id.to_bits().into();
            numbers.extend_from_slice(&row);
        });
        numbers[0] = (numbers.len() - 1) as f64;
        numbers.as_ptr() as usize
    }
}
