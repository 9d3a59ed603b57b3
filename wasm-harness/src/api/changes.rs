//! The bodies that have moved or gone, for a room's entities.

use isostep::BodyId;
use wasm_bindgen::prelude::*;

use super::Numbers;
use super::world::{Parts, RawWorld};

#[wasm_bindgen]
impl RawWorld {
    /// Has this body listed among the next changes.
    #[wasm_bindgen(js_name = markChanged)]
    pub fn mark_changed(&self, id: u32) {
        self.parts().tracker.forget(BodyId::from_bits(id));
    }

    /// The address of an [answer](super::answer): each `changed_body`, and its `motion` if it still exists.
    pub fn changes(&self, with_motion: bool) -> usize {
        let Parts { world, tracker, .. } = &mut *self.parts();
        let mut out = Numbers::answer();
        tracker.update(world, with_motion, &mut |id, body| {
            out.changed_body(id, body.is_some());
            if let Some(body) = body {
                out.motion(body.position(), body.angle(), body.real_velocity(), body.angular_velocity());
            }
        });
        out.address()
    }
}
