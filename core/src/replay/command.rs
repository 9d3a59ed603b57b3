//! Every edit of a world, as data.

use alloc::boxed::Box;
use alloc::string::String;

use crate::def::{BodyDef, BodyId, BodyKind, Filter, JointDef, JointId, Motor, ShapeDef, Spring};
use crate::math::{Fx, Vec2};

macro_rules! reference {
    ($name:ident, $id:ident, $noun:literal) => {
        #[doc = concat!("Picks out a ", $noun, ". It converts from an id or a name.")]
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each field is its variant")]
        pub enum $name {
            /// By id.
            Id { id: $id },
            /// By name, looked up when the command is applied.
            Name { name: String },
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
    /// [`World::spawn`](crate::World::spawn). Give the body a name or a key, to find it afterwards.
    Spawn { def: Box<BodyDef> },
    /// Changes or removes a body.
    Body { body: BodyRef, edit: BodyEdit },
    /// [`World::add_joint`](crate::World::add_joint), with these bodies in place of the definition's.
    AddJoint { body_a: BodyRef, body_b: BodyRef, def: Box<JointDef> },
    /// Changes or removes a joint.
    Joint { joint: JointRef, edit: JointEdit },
    /// [`World::set_gravity`](crate::World::set_gravity).
    SetGravity { gravity: Vec2 },
    /// [`World::set_sleep_enabled`](crate::World::set_sleep_enabled).
    SetSleep { sleep: bool },
    /// Puts the random generator where a new world with this seed has it.
    SeedRandom { seed: u64 },
}

/// What a [`Command`] does to a body. `shape` is the [index](field@crate::ShapeId::index) of one of its shapes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the method that each variant names")]
pub enum BodyEdit {
    /// [`World::remove`](crate::World::remove).
    Remove,
    /// [`World::wake`](crate::World::wake).
    Wake,
    /// [`World::set_position`](crate::World::set_position).
    Position { position: Vec2 },
    /// [`World::set_angle`](crate::World::set_angle).
    Angle { angle: Fx },
    /// [`World::set_velocity`](crate::World::set_velocity).
    Velocity { velocity: Vec2 },
    /// [`World::set_angular_velocity`](crate::World::set_angular_velocity).
    AngularVelocity { angular_velocity: Fx },
    /// [`World::apply_impulse`](crate::World::apply_impulse), or with a point
    /// [`apply_impulse_at`](crate::World::apply_impulse_at).
    Impulse { impulse: Vec2, point: Option<Vec2> },
    /// [`World::apply_angular_impulse`](crate::World::apply_angular_impulse).
    AngularImpulse { impulse: Fx },
    /// [`World::apply_force`](crate::World::apply_force), or with a point
    /// [`apply_force_at`](crate::World::apply_force_at).
    Force { force: Vec2, point: Option<Vec2> },
    /// [`World::apply_torque`](crate::World::apply_torque).
    Torque { torque: Fx },
    /// [`World::set_kind`](crate::World::set_kind).
    Kind { kind: BodyKind },
    /// [`World::set_damping`](crate::World::set_damping).
    Damping { linear: Fx, angular: Fx },
    /// [`World::set_gravity_scale`](crate::World::set_gravity_scale).
    GravityScale { scale: Fx },
    /// [`World::set_fixed_rotation`](crate::World::set_fixed_rotation).
    FixedRotation { fixed: bool },
    /// [`World::set_bullet`](crate::World::set_bullet).
    Bullet { bullet: bool },
    /// [`World::set_user_data`](crate::World::set_user_data).
    UserData { user_data: u64 },
    /// [`World::add_shape`](crate::World::add_shape).
    AddShape { def: Box<ShapeDef> },
    /// [`World::remove_shape`](crate::World::remove_shape).
    RemoveShape { shape: u16 },
    /// [`World::set_shape`](crate::World::set_shape).
    SetShape { shape: u16, def: Box<ShapeDef> },
    /// [`World::set_friction`](crate::World::set_friction).
    Friction { shape: u16, friction: Fx },
    /// [`World::set_restitution`](crate::World::set_restitution).
    Restitution { shape: u16, restitution: Fx },
    /// [`World::set_density`](crate::World::set_density).
    Density { shape: u16, density: Fx },
    /// [`World::set_filter`](crate::World::set_filter).
    Filter { shape: u16, filter: Filter },
}

/// What a [`Command`] does to a joint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the method that each variant names")]
pub enum JointEdit {
    /// [`World::remove_joint`](crate::World::remove_joint).
    Remove,
    /// [`World::set_joint_motor`](crate::World::set_joint_motor).
    Motor { motor: Option<Motor> },
    /// [`World::set_joint_limits`](crate::World::set_joint_limits).
    Limits { limits: Option<[Fx; 2]> },
    /// [`World::set_joint_spring`](crate::World::set_joint_spring).
    Spring { spring: Option<Spring> },
    /// [`World::set_joint_rest`](crate::World::set_joint_rest).
    Rest { rest: Fx },
    /// [`World::set_joint_target`](crate::World::set_joint_target).
    Target { target: Vec2 },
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
