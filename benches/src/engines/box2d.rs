//! Box2D through its C API, with four substeps and its default settings.

use std::ptr;

use boxdd_sys::ffi::*;

use super::{Native, Pose};
use crate::scene::{Body, Form, Kind, Point, Scene, Shape};

/// Owns `world`: it and the ids in it are valid until this is dropped.
pub struct Box2d {
    world: b2WorldId,
    dynamic: Vec<b2BodyId>,
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: x as f32, y: y as f32 }
}

fn add_shape(body: b2BodyId, shape: &Shape) {
    let shifted = |[x, y]: Point| vector([x + shape.offset[0], y + shape.offset[1]]);
    let center = vector(shape.offset);
    // SAFETY: the body was just made, and the definitions outlive the calls, which copy them.
    unsafe {
        let mut def = b2DefaultShapeDef();
        def.material.friction = shape.friction as f32;
        match shape.form {
            Form::Circle { circle } => {
                b2CreateCircleShape(body, &def, &b2Circle { center, radius: circle as f32 })
            }
            Form::Box { r#box: [width, height] } => {
                let upright = b2Rot { c: 1.0, s: 0.0 };
                let polygon = b2MakeOffsetBox(width as f32 / 2.0, height as f32 / 2.0, center, upright);
                b2CreatePolygonShape(body, &def, &polygon)
            }
            Form::Capsule { capsule: [a, b], radius } => {
                let capsule = b2Capsule { center1: shifted(a), center2: shifted(b), radius: radius as f32 };
                b2CreateCapsuleShape(body, &def, &capsule)
            }
        };
    }
}

fn add_body(world: b2WorldId, body: &Body) -> b2BodyId {
    // SAFETY: the world was just made, and the definition outlives the call.
    let id = unsafe {
        let mut def = b2DefaultBodyDef();
        def.type_ = match body.kind {
            Kind::Dynamic => b2BodyType_b2_dynamicBody,
            Kind::Static => b2BodyType_b2_staticBody,
            Kind::Kinematic => b2BodyType_b2_kinematicBody,
        };
        def.position = vector(body.position);
        def.linearVelocity = vector(body.velocity);
        def.angularVelocity = body.angular_velocity as f32;
        def.motionLocks.angularZ = body.fixed_rotation;
        b2CreateBody(world, &def)
    };
    body.shapes.iter().for_each(|shape| add_shape(id, shape));
    id
}

impl Box2d {
    pub fn new(scene: &Scene) -> Self {
        // SAFETY: the definition outlives the call, and only this thread makes worlds.
        let world = unsafe {
            b2CreateWorld(&b2WorldDef {
                gravity: vector(scene.gravity),
                enableSleep: scene.sleep,
                ..b2DefaultWorldDef()
            })
        };
        let ids: Vec<_> = scene.bodies.iter().map(|body| add_body(world, body)).collect();
        for hinge in &scene.joints {
            let [(a, anchor_a), (b, anchor_b)] = scene.ends(hinge);
            // SAFETY: both bodies are in this world, and the definition outlives the call.
            unsafe {
                let mut def = b2DefaultRevoluteJointDef();
                (def.base.bodyIdA, def.base.localFrameA.p) = (ids[a], vector(anchor_a));
                (def.base.bodyIdB, def.base.localFrameB.p) = (ids[b], vector(anchor_b));
                [def.lowerAngle, def.upperAngle] = hinge.limits.map(|limit| limit as f32);
                def.enableLimit = true;
                b2CreateRevoluteJoint(world, &def);
            }
        }
        let dynamic = ids.into_iter().zip(&scene.bodies).filter(|(_, body)| body.kind == Kind::Dynamic);
        Self { world, dynamic: dynamic.map(|(id, _)| id).collect() }
    }
}

/// A buffer that is kept between saves, so that a save is one call.
#[derive(Default)]
pub struct Image {
    buffer: Vec<u8>,
    size: i32,
}

impl Native for Box2d {
    type Save = Image;

    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, 1.0 / 60.0, 4) }
    }

    fn save(&self, slot: &mut Image) {
        if slot.buffer.is_empty() {
            slot.buffer = vec![0; 2 * self.snapshot_bytes()];
        }
        // SAFETY: the world is alive, and no more than the given capacity is written.
        slot.size =
            unsafe { b2World_Snapshot(self.world, slot.buffer.as_mut_ptr(), slot.buffer.len() as i32) };
        assert!(slot.size as usize <= slot.buffer.len(), "the snapshot outgrew its buffer");
    }

    fn restore(&mut self, slot: &Image) {
        // SAFETY: the world is alive, and `save` wrote that many bytes.
        assert!(unsafe { b2World_Restore(self.world, slot.buffer.as_ptr(), slot.size) });
    }

    fn snapshot_bytes(&self) -> usize {
        // SAFETY: the world is alive, and a null buffer asks for the size alone.
        unsafe { b2World_Snapshot(self.world, ptr::null_mut(), 0) as usize }
    }

    fn poses(&self) -> Vec<Pose> {
        // SAFETY: no body is removed, and a restore in place keeps ids valid.
        let transforms = self.dynamic.iter().map(|&id| unsafe { b2Body_GetTransform(id) });
        transforms.map(|at| [at.p.x, at.p.y, at.q.s.atan2(at.q.c)].map(f64::from)).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
