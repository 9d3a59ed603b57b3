//! What the engine accepts. Lengths and speeds are in metres, and scale with
//! [`units_per_meter`](field@crate::WorldDef::units_per_meter).

use crate::math::Fx;

/// The fewest units in a metre.
pub const MIN_UNITS_PER_METER: Fx = Fx::from_ratio(1, 64);
/// The most units in a metre.
pub const MAX_UNITS_PER_METER: Fx = Fx::from_int(1024);
/// The slowest tick rate.
pub const MIN_TICK_RATE: u32 = 10;
/// The fastest tick rate.
pub const MAX_TICK_RATE: u32 = 240;
/// The last tick that a snapshot or replay may be of: over a million years at any rate, and exact in JavaScript.
pub const MAX_TICK: u64 = (1 << 53) - 1;
/// The most bodies in a world.
pub const MAX_BODIES: usize = 1 << 20;
/// The most joints in a world.
pub const MAX_JOINTS: usize = 1 << 20;
/// The most shapes on one body at a time.
pub const MAX_SHAPES: usize = u16::MAX as usize;
/// The most corners of a polygon.
pub const MAX_POLYGON_POINTS: usize = 1024;
/// The most corners of a chain.
pub const MAX_CHAIN_POINTS: usize = 1 << 15;
/// The longest name, in bytes.
pub const MAX_NAME_BYTES: usize = 256;
/// Two convex parts that each have this many contacts with other dynamic bodies ignore one another for
/// the step. It bounds the work when thousands of bodies are spawned on one spot.
pub const CROWD_CONTACTS: u8 = 32;
/// How far a body may be from the origin along each axis. A body that gets there stops.
pub const MAX_COORDINATE: i32 = 1_024_000;
/// How far a static body's shapes may reach from its origin, and the longest length or travel of a joint.
pub const MAX_STATIC_REACH: i32 = 8_000;
/// How far a moving body's shapes may reach from its origin.
pub const MAX_MOVING_REACH: i32 = 2_000;
/// How far a stated centre of mass may be from its body's origin, on each axis.
pub const MAX_CENTER_OFFSET: i32 = 1_000;
/// The least radius, side or length, in millimetres.
pub const MIN_SIZE_MILLIMETERS: i32 = 1;
/// The speed cap, per second.
pub const MAX_SPEED: i32 = 400;
/// The spin cap, in radians per second. Large bodies are held to less, so that their rims keep the speed cap.
pub const MAX_SPIN: i32 = 180;
/// The widest limit of a hinge, in radians either way.
pub const MAX_HINGE_ANGLE: i32 = 8_000;
/// The strongest gravity, per second squared.
pub const MAX_GRAVITY: i32 = 10_000;
/// The largest gravity scale, of either sign.
pub const MAX_GRAVITY_SCALE: i32 = 1_000;
/// The strongest damping.
pub const MAX_DAMPING: i32 = 10_000;
/// The highest friction.
pub const MAX_FRICTION: i32 = 100;
/// The highest restitution. Above 1 a bounce adds energy, as a bumper does.
pub const MAX_RESTITUTION: i32 = 100;
/// The most substeps in a tick.
pub const MAX_SUBSTEPS: u32 = 64;
/// The stiffest spring, in hertz.
pub const MAX_SPRING_HERTZ: i32 = 1_000;
/// The highest damping ratio of a spring.
pub const MAX_SPRING_DAMPING: i32 = 1_000;
/// The most ticks that a world can be rewound by.
pub const MAX_REWIND_TICKS: u32 = 240;
