//! Box2D through its C API, with four substeps and its default settings.

use std::ffi::c_void;
use std::ptr;

use boxdd_sys::ffi::*;

use super::{Native, Pose};
use crate::Result;
use crate::scene::{Body, Form, Kind, Point, Scene, Shape};
use crate::script::{Edit, Link, Slot, put};

/// Owns `world`: it is valid until this is dropped. A script names only bodies and shapes that exist, and
/// a restore in place keeps their ids valid.
pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<(b2BodyId, Vec<b2ShapeId>)>,
}

fn vector([x, y]: Point) -> b2Vec2 {
    b2Vec2 { x: x as f32, y: y as f32 }
}

fn add_shape(body: b2BodyId, shape: &Shape) -> b2ShapeId {
    let shifted = |[x, y]: Point| vector([x + shape.offset[0], y + shape.offset[1]]);
    let center = vector(shape.offset);
    // SAFETY: the body was just made, and the definitions outlive the calls, which copy them.
    unsafe {
        let mut def = b2DefaultShapeDef();
        def.material.friction = shape.friction as f32;
        def.density = shape.density as f32;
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
        }
    }
}

fn add_body(world: b2WorldId, body: &Body) -> (b2BodyId, Vec<b2ShapeId>) {
    // SAFETY: the world is alive, and the definition outlives the call.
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
    (id, body.shapes.iter().map(|shape| add_shape(id, shape)).collect())
}

impl Box2d {
    pub fn new(scene: &Scene) -> Self {
        Self::on_threads(scene, 1)
    }

    /// With Box2D's own scheduler.
    pub fn on_threads(scene: &Scene, threads: i32) -> Self {
        // SAFETY: the definition outlives the call, and only this thread makes worlds.
        let world = unsafe {
            b2CreateWorld(&b2WorldDef {
                gravity: vector(scene.gravity),
                enableSleep: scene.sleep,
                workerCount: threads,
                ..b2DefaultWorldDef()
            })
        };
        let mut engine = Self { world, bodies: Vec::new() };
        scene.spawns(0).for_each(|edit| engine.edit(&edit));
        engine
    }

    fn join(&self, link: &Link) {
        let [(a, anchor_a), (b, anchor_b)] = link.ends;
        // SAFETY: both bodies are in this world, and the definition outlives the call.
        unsafe {
            let mut def = b2DefaultRevoluteJointDef();
            (def.base.bodyIdA, def.base.localFrameA.p) = (self.bodies[a].0, vector(anchor_a));
            (def.base.bodyIdB, def.base.localFrameB.p) = (self.bodies[b].0, vector(anchor_b));
            [def.lowerAngle, def.upperAngle] = link.limits.unwrap_or_default().map(|limit| limit as f32);
            def.enableLimit = link.limits.is_some();
            b2CreateRevoluteJoint(self.world, &def);
        }
    }

    fn edit(&mut self, edit: &Edit) {
        // SAFETY: the world is alive, and so is what a script names.
        unsafe {
            match *edit {
                Edit::Spawn { slot, ref body } => put(&mut self.bodies, slot, add_body(self.world, body)),
                Edit::Join(ref link) => self.join(link),
                Edit::Remove { slot } => b2DestroyBody(self.bodies[slot].0),
                // Only static bodies lose shapes, so there is no mass to update.
                Edit::RemoveShape { slot, shape } => b2DestroyShape(self.bodies[slot].1[shape], false),
                Edit::Velocity { slot, velocity } => {
                    b2Body_SetLinearVelocity(self.bodies[slot].0, vector(velocity))
                }
                Edit::Gravity { gravity } => b2World_SetGravity(self.world, vector(gravity)),
            }
        }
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

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        self.edit(edit);
        Ok(())
    }

    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, 1.0 / 60.0, 4) }
    }

    fn save(&self, slot: &mut Image) {
        if slot.buffer.is_empty() {
            // SAFETY: the world is alive, and a null buffer asks for the size alone.
            slot.buffer = vec![0; 2 * unsafe { b2World_Snapshot(self.world, ptr::null_mut(), 0) } as usize];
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

    fn cast_ray(&self, [from, to]: [Point; 2]) -> Result<bool> {
        let way = vector([to[0] - from[0], to[1] - from[1]]);
        // SAFETY: the world is alive.
        Ok(unsafe { b2World_CastRayClosest(self.world, vector(from), way, b2DefaultQueryFilter()) }.hit)
    }

    fn overlap_circle(&self, center: Point, radius: f64) -> Result<usize> {
        unsafe extern "C" fn add_one(_: b2ShapeId, count: *mut c_void) -> bool {
            // SAFETY: it points to the count below, which outlives the query.
            unsafe { *count.cast::<usize>() += 1 };
            true
        }
        let mut count = 0_usize;
        // SAFETY: the world is alive, and the proxy copies its one point.
        unsafe {
            let (circle, filter) = (b2MakeProxy(&vector([0.0; 2]), 1, radius as f32), b2DefaultQueryFilter());
            b2World_OverlapShape(
                self.world,
                vector(center),
                &circle,
                filter,
                Some(add_one),
                (&raw mut count).cast(),
            );
        }
        Ok(count)
    }

    fn explode(&mut self, center: Point, radius: f64) -> Result<()> {
        // SAFETY: the world is alive, and the definition outlives the call.
        unsafe {
            let (position, radius) = (vector(center), radius as f32);
            let def = b2ExplosionDef { position, radius, impulsePerLength: 1.0, ..b2DefaultExplosionDef() };
            b2World_Explode(self.world, &def);
        }
        Ok(())
    }

    fn snapshot(&self) -> Result<Vec<u8>> {
        let mut image = Image::default();
        self.save(&mut image);
        image.buffer.truncate(image.size as usize);
        Ok(image.buffer)
    }

    fn pose(&self, slot: Slot) -> Result<Pose> {
        // SAFETY: the caller names a body that exists.
        let at = unsafe { b2Body_GetTransform(self.bodies[slot].0) };
        Ok([at.p.x, at.p.y, at.q.s.atan2(at.q.c)].map(f64::from))
    }

    fn awake_bodies(&self) -> usize {
        // SAFETY: the world is alive.
        unsafe { b2World_GetAwakeBodyCount(self.world) as usize }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
