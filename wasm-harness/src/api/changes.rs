//! The bodies that have moved or gone, for a room's entities.

use isostep::{BodyId, Fx, MotionTracker};
use wasm_bindgen::prelude::*;

use super::world::RawWorld;

#[derive(Default)]
pub(super) struct Changes {
    tracker: MotionTracker,
    numbers: Vec<f64>,
}

/// As `Fx::to_f64`, in two instructions.
#[inline(always)]
fn float(value: Fx) -> f64 {
    value.to_bits() as f64 / (1u64 << 32) as f64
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
                let (angle, spin) = (float(body.angle()), float(body.angular_velocity()));
                row = [0.0, float(at.x), float(at.y), angle, float(velocity.x), float(velocity.y), spin];
            }
            row[0] = id.to_bits().into();
            numbers.extend_from_slice(&row);
        });
        numbers[0] = (numbers.len() - 1) as f64;
        numbers.as_ptr() as usize
    }
}
