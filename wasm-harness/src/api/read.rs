//! What can be read of a world. A `usize` of numbers is the address of an [answer](super::answer).

use isostep::{BodyId, Joint, JointId};
use wasm_bindgen::prelude::*;

use super::world::RawWorld;
use super::{Numbers, Thrown};

/// What to read of a body.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum BodyPart {
    Motion,
    State,
    Type,
    UserData,
    Settings,
    /// The index and definition of each.
    Shapes,
    Contacts,
    SensorOverlaps,
}

impl RawWorld {
    fn joint_view(&self, id: u32) -> Thrown<Joint<'_>> {
        Ok(self.world.joint(JointId::from_bits(id))?)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn settings(&self) -> usize {
        Numbers::answer().value(&self.world.settings()).address()
    }

    #[wasm_bindgen(js_name = bodyCount)]
    pub fn body_count(&self) -> usize {
        self.world.body_count()
    }

    pub fn has(&self, id: u32, is_joint: bool) -> bool {
        if is_joint {
            self.world.joint(JointId::from_bits(id)).is_ok()
        } else {
            self.world.contains(BodyId::from_bits(id))
        }
    }

    pub fn name(&self, id: u32, is_joint: bool) -> Option<String> {
        let name = match is_joint {
            true => self.world.joint(JointId::from_bits(id)).ok()?.name(),
            false => self.world.body(BodyId::from_bits(id)).ok()?.name(),
        };
        name.map(String::from)
    }

    pub fn find(&self, name: &str, is_joint: bool) -> Option<u32> {
        match is_joint {
            true => self.world.find_joint(name).map(JointId::to_bits),
            false => self.world.find_body(name).map(BodyId::to_bits),
        }
    }

    pub fn ids(&self, of_joints: bool) -> Vec<f64> {
        let mut out = Numbers::default();
        match of_joints {
            true => self.world.joints().for_each(|joint| _ = out.whole(joint.id().to_bits())),
            false => self.world.bodies().for_each(|body| _ = out.whole(body.id().to_bits())),
        }
        out.done()
    }

    pub fn poses(&self) -> Vec<f64> {
        let mut out = Numbers(Vec::with_capacity(4 * self.world.moving_bodies().len()));
        for body in self.world.moving_bodies() {
            out.whole(body.id().to_bits()).vec2(body.position()).fx(body.angle());
        }
        out.done()
    }

    pub fn events(&self) -> Vec<f64> {
        if self.world.events().is_empty() {
            return self.carried_events.clone();
        }
        let mut out = Numbers::default();
        for event in self.world.events() {
            out.pair_event(event);
            event.hit.into_iter().for_each(|hit| _ = out.hit(hit));
        }
        out.done()
    }

    /// The address of its x and y, or 0 if there is no such body. It is the commonest read, so it takes no detour.
    pub fn position(&self, id: u32) -> usize {
        let Ok(body) = self.world.body(BodyId::from_bits(id)) else { return 0 };
        self.position.set([body.position().x.to_f64(), body.position().y.to_f64()]);
        self.position.as_ptr() as usize
    }

    /// 0 if there is no such body.
    pub fn body(&self, id: u32, part: BodyPart) -> usize {
        let Ok(body) = self.world.body(BodyId::from_bits(id)) else { return 0 };
        let mut out = Numbers::answer();
        match part {
            BodyPart::Motion => {
                _ = out.motion(body.position(), body.angle(), body.velocity(), body.angular_velocity())
            }
            BodyPart::State => _ = out.body_state(body),
            BodyPart::Type => _ = out.value(&body.kind()),
            BodyPart::UserData => _ = out.value(&body.user_data()),
            BodyPart::Settings => _ = out.value(&body.settings()),
            BodyPart::Shapes => body.shapes().for_each(|(id, def)| _ = out.value(&id.index).value(def)),
            BodyPart::Contacts => self
                .world
                .contacts(body.id())
                .unwrap_or_default()
                .into_iter()
                .for_each(|point| _ = out.contact(point)),
            BodyPart::SensorOverlaps => {
                for (sensor, visitor) in self.world.sensor_overlaps(body.id()).unwrap_or_default() {
                    out.sensor_overlap(sensor, visitor);
                }
            }
        }
        out.address()
    }

    pub fn point(&self, id: u32, x: f64, y: f64) -> Thrown<usize> {
        let body = self.world.body(BodyId::from_bits(id))?;
        Ok(Numbers::answer().point(body, super::vec2(x, y)).address())
    }

    /// Its kind and its state.
    pub fn joint(&self, id: u32) -> Thrown<usize> {
        let joint = self.joint_view(id)?;
        Ok(Numbers::answer().value(&joint.kind()).joint_state(joint).address())
    }

    #[wasm_bindgen(js_name = jointSettings)]
    pub fn joint_settings(&self, id: u32) -> Thrown<usize> {
        let settings = self.joint_view(id)?.settings();
        Ok(Numbers::answer().value(&settings).address())
    }
}
