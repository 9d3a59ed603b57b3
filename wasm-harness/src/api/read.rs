//! What can be read of a world. The TypeScript reads each array in the order in which it is written here.

use isostep::{Body, BodyId, BodyKind, EventKind, Fx, Geometry, JointId, JointKind, Vec2};
use wasm_bindgen::prelude::*;

use super::world::RawWorld;
use super::{Numbers, Thrown};

pub(super) const BODY_KINDS: [BodyKind; 3] = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static];
const EVENT_KINDS: [EventKind; 5] = [
    EventKind::ContactBegin,
    EventKind::ContactEnd,
    EventKind::SensorBegin,
    EventKind::SensorEnd,
    EventKind::Hit,
];
const JOINT_KINDS: [JointKind; 6] = [
    JointKind::Revolute,
    JointKind::Distance,
    JointKind::Prismatic,
    JointKind::Weld,
    JointKind::Wheel,
    JointKind::Motor,
];

fn index_in<T: PartialEq>(kinds: &[T], kind: T) -> u32 {
    kinds.iter().take_while(|other| **other != kind).count() as u32
}

impl RawWorld {
    fn view(&self, id: u32) -> Thrown<Body<'_>> {
        Ok(self.world.body(BodyId::from_bits(id))?)
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn settings(&self) -> Vec<f64> {
        let (world, mut out) = (&self.world, Numbers::default());
        out.whole(world.tick_rate()).fx(world.units_per_meter()).vec2(world.gravity());
        out.flag(world.sleep_enabled()).whole(world.body_count() as u32).done()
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
            out.whole(index_in(&EVENT_KINDS, event.kind)).shape(event.a).shape(event.b);
            if let Some(hit) = event.hit {
                out.vec2(hit.point).vec2(hit.normal).fx(hit.speed);
            }
        }
        out.done()
    }

    pub fn motion(&self, id: u32) -> Thrown<Vec<f64>> {
        let (body, mut out) = (self.view(id)?, Numbers::default());
        Ok(out
            .vec2(body.position())
            .fx(body.angle())
            .vec2(body.velocity())
            .fx(body.angular_velocity())
            .done())
    }

    pub fn traits(&self, id: u32) -> Thrown<Vec<f64>> {
        let (body, mut out) = (self.view(id)?, Numbers::default());
        out.whole(index_in(&BODY_KINDS, body.kind())).fx(body.linear_damping()).fx(body.angular_damping());
        Ok(out.fx(body.gravity_scale()).flag(body.has_fixed_rotation()).flag(body.is_bullet()).done())
    }

    pub fn dynamics(&self, id: u32) -> Thrown<Vec<f64>> {
        let (body, mut out) = (self.view(id)?, Numbers::default());
        Ok(out.fx(body.mass()).fx(body.inertia()).vec2(body.center_of_mass()).flag(body.is_asleep()).done())
    }

    #[wasm_bindgen(js_name = userData)]
    pub fn user_data(&self, id: u32) -> Thrown<u64> {
        Ok(self.view(id)?.user_data())
    }

    /// The point taken as the body's in the world, as the world's on the body, and the velocity there.
    pub fn point(&self, id: u32, x: f64, y: f64) -> Thrown<Vec<f64>> {
        let (body, point, mut out) = (self.view(id)?, super::vec2(x, y), Numbers::default());
        Ok(out
            .vec2(body.world_point(point))
            .vec2(body.local_point(point))
            .vec2(body.velocity_at(point))
            .done())
    }

    pub fn shapes(&self, id: u32) -> Thrown<Vec<f64>> {
        let mut out = Numbers::default();
        for (id, def) in self.view(id)?.shapes() {
            let (kind, radius, points): (u32, Fx, &[Vec2]) = match &def.geometry {
                Geometry::Circle { radius } => (0, *radius, &[]),
                Geometry::Box { size } => (1, Fx::ZERO, std::slice::from_ref(size)),
                Geometry::Polygon { points } => (2, Fx::ZERO, points),
                Geometry::Capsule { centers, radius } => (3, *radius, centers),
                Geometry::Segment { points } => (4, Fx::ZERO, points),
                Geometry::Chain { points, closed } => (5 + u32::from(*closed), Fx::ZERO, points),
                _ => return Err(JsError::new("this kind of shape cannot be read")),
            };
            out.whole(id.index.into()).whole(kind).fx(radius).whole(points.len() as u32);
            points.iter().for_each(|point| _ = out.vec2(*point));
            out.vec2(def.offset).fx(def.angle).fx(def.density).fx(def.friction).fx(def.restitution);
            out.flag(def.sensor).whole(def.filter.category).whole(def.filter.mask).optional(def.one_way);
        }
        Ok(out.done())
    }

    pub fn contacts(&self, id: u32) -> Thrown<Vec<f64>> {
        let mut out = Numbers::default();
        for contact in self.world.contacts(BodyId::from_bits(id))? {
            out.whole(contact.shape.index.into())
                .shape(contact.other)
                .vec2(contact.point)
                .vec2(contact.normal);
            out.fx(contact.separation).fx(contact.force);
        }
        Ok(out.done())
    }

    #[wasm_bindgen(js_name = sensorOverlaps)]
    pub fn sensor_overlaps(&self, id: u32) -> Thrown<Vec<f64>> {
        let mut out = Numbers::default();
        for (sensor, visitor) in self.world.sensor_overlaps(BodyId::from_bits(id))? {
            out.shape(sensor).shape(visitor);
        }
        Ok(out.done())
    }

    pub fn joint(&self, id: u32) -> Thrown<Vec<f64>> {
        let (joint, mut out) = (self.world.joint(JointId::from_bits(id))?, Numbers::default());
        out.whole(index_in(&JOINT_KINDS, joint.kind()));
        out.whole(joint.body_a().to_bits()).whole(joint.body_b().to_bits());
        out.vec2(joint.anchor_a()).vec2(joint.anchor_b()).vec2(joint.axis());
        out.fx(joint.angle()).fx(joint.travel()).fx(joint.length()).fx(joint.rest());
        out.vec2(joint.force()).fx(joint.torque()).fx(joint.max_torque()).flag(joint.collides());
        out.optional(joint.limits().map(Vec2::from));
        out.optional(joint.motor().map(|motor| Vec2::new(motor.speed, motor.max)));
        Ok(out.optional(joint.spring().map(|spring| Vec2::new(spring.hertz, spring.damping))).done())
    }
}
