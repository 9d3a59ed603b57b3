//! Every edit of a world, as data. Each is declared here and nowhere else: CONTRIBUTING.md shows how to add one.

use alloc::boxed::Box;
use alloc::string::String;

use crate::def::{
    BodyDef, BodyId, BodyKind, BodySettings, Explosion, Filter, JointDef, JointId, JointSettings, Motor,
    MoveDef, ShapeDef, Spring, WorldSettings,
};
use crate::math::{Fx, Vec2};
use crate::schema::Changes;
use crate::schema::macros::choice;

macro_rules! reference {
    ($name:ident, $id:ident, $noun:literal) => {
        choice! {
            #[doc = concat!("Picks out a ", $noun, ". It converts from an id or a name.")]
            #[derive(Clone, Debug, PartialEq, Eq)]
            #[non_exhaustive]
            #[allow(missing_docs, reason = "each field is its variant")]
            pub enum $name {
                /// By id.
                Id { id: $id } = 0;
                /// By name, looked up when the command is applied.
                Name { name: String } = 1;
            }
        }

        impl From<$id> for $name {
            fn from(id: $id) -> Self {
                Self::Id { id }
            }
        }

        impl From<String> for $name {
            fn from(name: String) -> Self {
                Self::Name { name }
            }
        }

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self::Name { name: name.into() }
            }
        }
    };
}

reference!(BodyRef, BodyId, "body");
reference!(JointRef, JointId, "joint");

choice! {
    /// An edit to make with [`World::apply`](crate::World::apply). Scenes and replays are made of these.
    ///
    /// ```
    /// # use isostep::{BodyDef, BodyEdit, Command, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.apply(&Command::spawn(BodyDef::dynamic().name("ball")))?;
    /// world.apply(&Command::body("ball", BodyEdit::Velocity { velocity: (2, 0).into() }))?;
    /// # Ok::<(), isostep::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the fields are the arguments of the method that each variant names")]
    pub enum Command {
        /// Adds a body. Give it a name or a key, to find it afterwards.
        ///
        /// See [`World::spawn`](crate::World::spawn).
        Spawn { def: Box<BodyDef> } = 0;
        /// Changes or removes a body.
        Body { body: BodyRef, edit: BodyEdit } = 1, by_hand;
        /// Adds a joint between these bodies, in place of the definition's.
        ///
        /// See [`World::add_joint`](crate::World::add_joint).
        AddJoint { body_a: BodyRef, body_b: BodyRef, def: Box<JointDef> } = 2, by_hand;
        /// Changes or removes a joint.
        Joint { joint: JointRef, edit: JointEdit } = 3, by_hand;
        /// Sets gravity.
        ///
        /// See [`World::edit_settings`](crate::World::edit_settings).
        SetGravity { gravity: Vec2 } = 4, key("gravity");
        /// Allows or forbids sleep.
        ///
        /// See [`World::edit_settings`](crate::World::edit_settings).
        SetSleep { sleep: bool } = 5, key("sleep");
        /// Puts the random generator where a new world with this seed has it.
        SeedRandom { seed: u64 } = 6, key("seed");
        /// Changes some of the world's settings.
        ///
        /// See [`World::edit_settings`](crate::World::edit_settings).
        Settings { changes: Changes<WorldSettings> } = 7, key("editWorld"), since(2);
        /// Pushes what is near a point away from it.
        ///
        /// See [`World::explode`](crate::World::explode).
        Explode { explosion: Explosion } = 8, since(2);
    }
}

choice! {
    /// What a [`Command`] does to a body. `shape` is the [index](field@crate::ShapeId::index) of one of its shapes.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the fields are the arguments of the method that each variant names")]
    pub enum BodyEdit {
        /// Removes the body and its joints.
        ///
        /// See [`World::remove`](crate::World::remove).
        Remove = 0, by_hand;
        /// Wakes the body.
        ///
        /// See [`World::wake`](crate::World::wake).
        Wake = 1;
        /// Teleports the body.
        ///
        /// See [`World::set_position`](crate::World::set_position).
        Position { position: Vec2 } = 2;
        /// Sets the angle.
        ///
        /// See [`World::set_angle`](crate::World::set_angle).
        Angle { angle: Fx } = 3;
        /// Sets the velocity.
        ///
        /// See [`World::set_velocity`](crate::World::set_velocity).
        Velocity { velocity: Vec2 } = 4;
        /// Sets the spin.
        ///
        /// See [`World::set_angular_velocity`](crate::World::set_angular_velocity).
        AngularVelocity { angular_velocity: Fx } = 5;
        /// Strikes the body.
        ///
        /// See [`World::apply_impulse_at`](crate::World::apply_impulse_at).
        Impulse {
            impulse: Vec2,
            /// Where it acts, in the world. By default at the centre of mass.
            point: Option<Vec2> = None,
        } = 6;
        /// Changes the angular momentum.
        ///
        /// See [`World::apply_angular_impulse`](crate::World::apply_angular_impulse).
        AngularImpulse { impulse: Fx } = 7;
        /// Pushes the body throughout the step.
        ///
        /// See [`World::apply_force_at`](crate::World::apply_force_at).
        Force {
            force: Vec2,
            /// Where it acts, in the world. By default at the centre of mass.
            point: Option<Vec2> = None,
        } = 8;
        /// Turns the body throughout the step.
        ///
        /// See [`World::apply_torque`](crate::World::apply_torque).
        Torque { torque: Fx } = 9;
        /// Changes what moves the body.
        ///
        /// See [`World::set_kind`](crate::World::set_kind).
        Kind { kind: BodyKind } = 10, key("type");
        /// Sets the linear and angular damping.
        ///
        /// See [`World::edit_body`](crate::World::edit_body).
        Damping { linear: Fx, angular: Fx } = 11, by_hand;
        /// Sets the gravity scale.
        ///
        /// See [`World::edit_body`](crate::World::edit_body).
        GravityScale { scale: Fx } = 12;
        /// Forbids or allows turning.
        ///
        /// See [`World::edit_body`](crate::World::edit_body).
        FixedRotation { fixed: bool } = 13;
        /// Sets whether the body is a bullet.
        ///
        /// See [`World::edit_body`](crate::World::edit_body).
        Bullet { bullet: bool } = 14;
        /// Sets the game's own number.
        ///
        /// See [`World::set_user_data`](crate::World::set_user_data).
        UserData { user_data: u64 } = 15;
        /// Adds a shape.
        ///
        /// See [`World::add_shape`](crate::World::add_shape).
        AddShape { def: Box<ShapeDef> } = 16;
        /// Removes the shape with this index.
        ///
        /// See [`World::remove_shape`](crate::World::remove_shape).
        RemoveShape { shape: u16 } = 17;
        /// Replaces a shape.
        ///
        /// See [`World::set_shape`](crate::World::set_shape).
        SetShape { shape: u16 = 0, def: Box<ShapeDef> } = 18;
        /// Sets a shape's friction.
        ///
        /// See [`World::edit_shape`](crate::World::edit_shape).
        Friction { shape: u16 = 0, friction: Fx } = 19;
        /// Sets a shape's restitution.
        ///
        /// See [`World::edit_shape`](crate::World::edit_shape).
        Restitution { shape: u16 = 0, restitution: Fx } = 20;
        /// Sets a shape's density.
        ///
        /// See [`World::edit_shape`](crate::World::edit_shape).
        Density { shape: u16 = 0, density: Fx } = 21;
        /// Sets what a shape meets.
        ///
        /// See [`World::edit_shape`](crate::World::edit_shape).
        Filter { shape: u16 = 0, filter: Filter } = 22;
        /// Changes some of the body's settings.
        ///
        /// See [`World::edit_body`](crate::World::edit_body).
        Settings { changes: Changes<BodySettings> } = 23, key("editBody"), since(2);
        /// Changes some fields of a shape.
        ///
        /// See [`World::edit_shape`](crate::World::edit_shape).
        Shape { shape: u16 = 0, changes: Changes<ShapeDef> } = 24, key("editShape"), since(2);
        /// Moves a kinematic body as a character.
        ///
        /// See [`World::move_character`](crate::World::move_character).
        Move { def: MoveDef } = 25, since(2);
    }
}

choice! {
    /// What a [`Command`] does to a joint.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the fields are the arguments of the method that each variant names")]
    pub enum JointEdit {
        /// Removes the joint.
        ///
        /// See [`World::remove_joint`](crate::World::remove_joint).
        Remove = 0, key("removeJoint"), by_hand;
        /// Sets or removes the motor.
        ///
        /// See [`World::edit_joint`](crate::World::edit_joint).
        Motor { motor: Option<Motor> } = 1;
        /// Sets or removes the limits.
        ///
        /// See [`World::edit_joint`](crate::World::edit_joint).
        Limits { limits: Option<[Fx; 2]> } = 2;
        /// Sets or removes the spring.
        ///
        /// See [`World::edit_joint`](crate::World::edit_joint).
        Spring { spring: Option<Spring> } = 3;
        /// Sets the length, travel or angle of rest.
        ///
        /// See [`World::set_joint_rest`](crate::World::set_joint_rest).
        Rest { rest: Fx } = 4;
        /// Moves body A's anchor: a motor joint's target.
        ///
        /// See [`World::set_joint_target`](crate::World::set_joint_target).
        Target { target: Vec2 } = 5;
        /// Changes some of the joint's settings.
        ///
        /// See [`World::edit_joint`](crate::World::edit_joint).
        Settings { changes: Changes<JointSettings> } = 6, key("editJoint"), since(2);
        /// Sets the most torque that a motor or friction joint uses.
        ///
        /// See [`World::set_joint_max_torque`](crate::World::set_joint_max_torque).
        MaxTorque { max_torque: Fx } = 7, since(3);
    }
}

impl Command {
    /// [Adds a body](Self::Spawn).
    pub fn spawn(def: BodyDef) -> Self {
        Self::Spawn { def: Box::new(def) }
    }

    /// [Changes or removes a body](Self::Body).
    pub fn body(body: impl Into<BodyRef>, edit: BodyEdit) -> Self {
        Self::Body { body: body.into(), edit }
    }

    /// [Adds a joint](Self::AddJoint) between these bodies, whichever the definition has.
    pub fn add_joint(body_a: impl Into<BodyRef>, body_b: impl Into<BodyRef>, def: JointDef) -> Self {
        // Equal commands compare equal, whatever stood in for the bodies.
        let def = JointDef { body_a: BodyId(0), body_b: BodyId(0), ..def };
        Self::AddJoint { body_a: body_a.into(), body_b: body_b.into(), def: Box::new(def) }
    }

    /// [Changes or removes a joint](Self::Joint).
    pub fn joint(joint: impl Into<JointRef>, edit: JointEdit) -> Self {
        Self::Joint { joint: joint.into(), edit }
    }
}
