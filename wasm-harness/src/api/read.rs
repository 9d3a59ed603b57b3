//! What can be read of a world. A `usize` of numbers is the address of an [answer](super::answer), or 0 if it is
//! asked of a body that does not exist.

use isostep::{Body, BodyId, JointId};
use wasm_bindgen::prelude::*;

use super::answer::vector_answer;
use super::world::RawWorld;
use super::{Numbers, Thrown};

impl RawWorld {
    fn read_body(&self, id: u32, write: impl FnOnce(&mut Numbers, Body<'_>)) -> usize {
        let world = self.world();
        let Ok(body) = world.body(BodyId::from_bits(id)) else { return 0 };
        let mut out = Numbers::answer();
        write(&mut out, body);
        out.address()
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn settings(&self) -> usize {
        Numbers::answer().value(&self.world().settings()).address()
    }

    #[wasm_bindgen(js_name = bodyCount)]
    pub fn body_count(&self) -> usize {
        self.world().body_count()
    }

    #[wasm_bindgen(js_name = hasBody)]
    pub fn has_body(&self, id: u32) -> bool {
        self.world().contains(BodyId::from_bits(id))
    }

    #[wasm_bindgen(js_name = hasJoint)]
    pub fn has_joint(&self, id: u32) -> bool {
        self.world().joint(JointId::from_bits(id)).is_ok()
    }

    #[wasm_bindgen(js_name = bodyName)]
    pub fn body_name(&self, id: u32) -> Option<String> {
        self.world().body(BodyId::from_bits(id)).ok()?.name().map(String::from)
    }

    #[wasm_bindgen(js_name = jointName)]
    pub fn joint_name(&self, id: u32) -> Option<String> {
        self.world().joint(JointId::from_bits(id)).ok()?.name().map(String::from)
    }

    #[wasm_bindgen(js_name = findBody)]
    pub fn find_body(&self, name: &str) -> Option<u32> {
        self.world().find_body(name).map(BodyId::to_bits)
    }

    #[wasm_bindgen(js_name = findJoint)]
    pub fn find_joint(&self, name: &str) -> Option<u32> {
        self.world().find_joint(name).map(JointId::to_bits)
    }

    #[wasm_bindgen(js_name = bodyIds)]
    pub fn body_ids(&self) -> Vec<u32> {
        self.world().bodies().map(|body| body.id().to_bits()).collect()
    }

    #[wasm_bindgen(js_name = jointIds)]
    pub fn joint_ids(&self) -> Vec<u32> {
        self.world().joints().map(|joint| joint.id().to_bits()).collect()
    }

    pub fn poses(&self) -> Vec<f64> {
        let world = self.world();
        let mut out = Numbers(Vec::with_capacity(4 * world.moving_bodies().len()));
        world.moving_bodies().for_each(|body| _ = out.pose(body));
        out.done()
    }

    pub fn events(&self) -> Vec<f64> {
        if self.world().events().is_empty() {
            return self.parts().carried_events.clone();
        }
        event_numbers(self.world().events())
    }

    #[wasm_bindgen(js_name = bodyPosition)]
    pub fn body_position(&self, id: u32) -> usize {
        self.world().body(BodyId::from_bits(id)).map_or(0, |body| vector_answer(body.position()))
    }

    #[wasm_bindgen(js_name = bodyMotion)]
    pub fn body_motion(&self, id: u32) -> usize {
        self.read_body(id, |out, body| {
            out.motion(body.position(), body.angle(), body.velocity(), body.angular_velocity());
        })
    }

    #[wasm_bindgen(js_name = bodyState)]
    pub fn body_state(&self, id: u32) -> usize {
        self.read_body(id, |out, body| _ = out.body_state(body))
    }

    #[wasm_bindgen(js_name = bodyType)]
    pub fn body_type(&self, id: u32) -> usize {
        self.read_body(id, |out, body| _ = out.value(&body.kind()))
    }

    #[wasm_bindgen(js_name = bodyUserData)]
    pub fn body_user_data(&self, id: u32) -> usize {
        self.read_body(id, |out, body| _ = out.value(&body.user_data()))
    }

    #[wasm_bindgen(js_name = bodySettings)]
    pub fn body_settings(&self, id: u32) -> usize {
        self.read_body(id, |out, body| _ = out.value(&body.settings()))
    }

    /// The index and definition of each.
    #[wasm_bindgen(js_name = bodyShapes)]
    pub fn body_shapes(&self, id: u32) -> usize {
        self.read_body(id, |out, body| {
            body.shapes().for_each(|(id, def)| _ = out.value(&id.index).value(def))
        })
    }

    #[wasm_bindgen(js_name = bodyContacts)]
    pub fn body_contacts(&self, id: u32) -> usize {
        self.read_body(id, |out, body| {
            for point in self.world().contacts(body.id()).unwrap_or_default() {
                out.contact(point);
            }
        })
    }

    #[wasm_bindgen(js_name = bodySensorOverlaps)]
    pub fn body_sensor_overlaps(&self, id: u32) -> usize {
        self.read_body(id, |out, body| {
            for (sensor, visitor) in self.world().sensor_overlaps(body.id()).unwrap_or_default() {
                out.sensor_overlap(sensor, visitor);
            }
        })
    }

    #[wasm_bindgen(js_name = bodyPoint)]
    pub fn body_point(&self, id: u32, x: f64, y: f64) -> usize {
        self.read_body(id, |out, body| _ = out.point(body, super::vec2(x, y)))
    }

    /// Its kind and its state.
    #[wasm_bindgen(js_name = jointState)]
    pub fn joint_state(&self, id: u32) -> Thrown<usize> {
        let world = self.world();
        let joint = world.joint(JointId::from_bits(id))?;
        Ok(Numbers::answer().value(&joint.kind()).joint_state(joint).address())
    }

    #[wasm_bindgen(js_name = jointSettings)]
    pub fn joint_settings(&self, id: u32) -> Thrown<usize> {
        let settings = self.world().joint(JointId::from_bits(id))?.settings();
        Ok(Numbers::answer().value(&settings).address())
    }
}

pub(super) fn event_numbers(events: &[isostep::Event]) -> Vec<f64> {
    let mut out = Numbers::default();
    for event in events {
        out.pair_event(event);
        event.hit.into_iter().for_each(|hit| _ = out.hit(hit));
    }
    out.done()
}
