//! Rapier with `enhanced-determinism` and its default solver settings, saved by `Clone`.

use rapier2d::prelude::*;

use super::Native;
use crate::Result;
use crate::scene::{self, Body, Form, Kind, Point, Scene};
use crate::script::{Edit, Link, Slot, put};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    can_sleep: bool,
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
        .density(shape.density as f32)
        .friction(shape.friction as f32)
        .friction_combine_rule(CoefficientCombineRule::Min)
}

impl Rapier {
    pub fn new(scene: &Scene) -> Result<Self> {
        let world = PhysicsWorld { gravity: vector(scene.gravity), ..PhysicsWorld::default() };
        let mut engine = Self { world, bodies: Vec::new(), can_sleep: scene.sleep };
        scene.spawns(0).try_for_each(|edit| engine.apply(&edit))?;
        Ok(engine)
    }

    #[cfg(feature = "threads")]
    pub fn on_threads(scene: &Scene, threads: usize) -> Result<Self> {
        let mut engine = Self::new(scene)?;
        engine.world.configure_thread_pool(threads)?;
        Ok(engine)
    }

    fn spawn(&mut self, slot: Slot, body: &Body) {
        let builder = match body.kind {
            Kind::Dynamic if body.fixed_rotation => RigidBodyBuilder::dynamic().lock_rotations(),
            Kind::Dynamic => RigidBodyBuilder::dynamic(),
            Kind::Static => RigidBodyBuilder::fixed(),
            Kind::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        };
        let handle = self.world.insert_body(
            (builder.translation(vector(body.position)))
                .linvel(vector(body.velocity))
                .angvel(body.angular_velocity as f32)
                .can_sleep(self.can_sleep),
        );
        for shape in &body.shapes {
            self.world.insert_collider(collider(shape), Some(handle));
        }
        put(&mut self.bodies, slot, handle);
    }

    fn join(&mut self, link: &Link) {
        let [(a, anchor_a), (b, anchor_b)] = link.ends;
        let mut joint = RevoluteJointBuilder::new()
            .local_anchor1(vector(anchor_a))
            .local_anchor2(vector(anchor_b))
            .contacts_enabled(false);
        if let Some(limits) = link.limits {
            joint = joint.limits(limits.map(|limit| limit as f32));
        }
        self.world.insert_impulse_joint(self.bodies[a], self.bodies[b], joint);
    }
}

impl Native for Rapier {
    type Save = Option<Parts>;

    fn apply(&mut self, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Spawn { slot, ref body } => self.spawn(slot, body),
            Edit::Join(ref link) => self.join(link),
            Edit::Remove { slot } => _ = self.world.remove_body(self.bodies[slot]).ok_or("no such body")?,
            Edit::Gravity { gravity } => self.world.gravity = vector(gravity),
            Edit::RemoveShape { .. } | Edit::Velocity { .. } => {
                return Err("Rapier is not set up for this edit".into());
            }
        }
        Ok(())
    }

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

    fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(bincode::serialize(&self.world)?)
    }

    fn pose(&self, slot: Slot) -> Result<super::Pose> {
        let body = &self.world.bodies[self.bodies[slot]];
        Ok([body.translation().x, body.translation().y, body.rotation().angle()].map(f64::from))
    }

    fn awake_bodies(&self) -> usize {
        self.world.bodies.iter().filter(|(_, body)| body.is_dynamic() && !body.is_sleeping()).count()
    }
}
