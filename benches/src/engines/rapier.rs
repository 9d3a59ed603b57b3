//! Rapier with `enhanced-determinism` and its default solver settings, saved by `Clone`.

use rapier2d::prelude::*;

use super::Native;
use crate::scene::{self, Form, Kind, Point, Scene};

pub struct Rapier {
    world: PhysicsWorld,
    dynamic: Vec<RigidBodyHandle>,
}

/// What a step changes. The pipeline holds only buffers, and stays warm across a restore.
type Parts = (IslandManager, BroadPhaseBvh, NarrowPhase, RigidBodySet, ColliderSet, ImpulseJointSet);

fn vector([x, y]: Point) -> Vector {
    Vector::new(x as f32, y as f32)
}

fn collider(shape: &scene::Shape) -> ColliderBuilder {
    let builder = match shape.form {
        Form::Circle { circle } => ColliderBuilder::ball(circle as f32),
        Form::Box { r#box: [width, height] } => {
            ColliderBuilder::cuboid(width as f32 / 2.0, height as f32 / 2.0)
        }
        Form::Capsule { capsule: [a, b], radius } => {
            ColliderBuilder::new(SharedShape::capsule(vector(a), vector(b), radius as f32))
        }
    };
    // In these scenes the minimum equals the geometric mean that the other engines take.
    (builder.translation(vector(shape.offset)))
        .friction(shape.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::Min)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld { gravity: vector(scene.gravity), ..PhysicsWorld::default() };
        let mut handles = Vec::new();
        for body in &scene.bodies {
            let builder = match body.kind {
                Kind::Dynamic if body.fixed_rotation => RigidBodyBuilder::dynamic().lock_rotations(),
                Kind::Dynamic => RigidBodyBuilder::dynamic(),
                Kind::Static => RigidBodyBuilder::fixed(),
                Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            };
            let handle = world.insert_body(
                (builder.translation(vector(body.position)))
                    .linvel(vector(body.velocity))
                    .angvel(body.angular_velocity as f32)
                    .can_sleep(scene.sleep),
            );
            for shape in &body.shapes {
                world.insert_collider(collider(shape), Some(handle));
            }
            handles.push(handle);
        }
        for hinge in &scene.joints {
            let [(a, anchor_a), (b, anchor_b)] = scene.ends(hinge);
            let joint = RevoluteJointBuilder::new()
                .local_anchor1(vector(anchor_a))
                .local_anchor2(vector(anchor_b))
                .limits(hinge.limits.map(|limit| limit as f32))
                .contacts_enabled(false);
            world.insert_impulse_joint(handles[a], handles[b], joint);
        }
        handles.retain(|&handle| world.bodies[handle].is_dynamic());
        Self { world, dynamic: handles }
    }
}

impl Native for Rapier {
    type Save = Option<Parts>;

    fn step(&mut self) {
        self.world.step();
    }

    fn save(&self, slot: &mut Self::Save) {
        let world = &self.world;
        // Freeing first lets the copy reuse the same memory.
        *slot = None;
        *slot = Some((
            world.islands.clone(),
            world.broad_phase.clone(),
            world.narrow_phase.clone(),
            world.bodies.clone(),
            world.colliders.clone(),
            world.impulse_joints.clone(),
        ));
    }

    fn restore(&mut self, slot: &Self::Save) {
        let world = &mut self.world;
        (
            world.islands,
            world.broad_phase,
            world.narrow_phase,
            world.bodies,
            world.colliders,
            world.impulse_joints,
        ) = slot.clone().expect("the slot was saved to");
    }

    fn snapshot_bytes(&self) -> usize {
        bincode::serialized_size(&self.world).expect("a world can be serialised") as usize
    }

    fn poses(&self) -> Vec<super::Pose> {
        let bodies = self.dynamic.iter().map(|&handle| &self.world.bodies[handle]);
        bodies
            .map(|body| [body.translation().x, body.translation().y, body.rotation().angle()].map(f64::from))
            .collect()
    }
}
