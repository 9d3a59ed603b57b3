//! Alters each field of the state in turn: both digests must change, and the diff must name the field.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::furnished;
use crate::state::{Flat, IdList, RigidBody, Shape, State, StoredBodyDef, StoredJointDef};
use crate::{BodyId, BodyKind, Fx, Geometry, JointKind, ShapeDef, Snapshot, Vec2};

pub(super) fn edit_first(list: &mut IdList<RigidBody>, edit: impl FnOnce(&mut RigidBody)) {
    let mut rigid_body = RigidBody::clone(&list[0]);
    edit(&mut rigid_body);
    list.replace(0, rigid_body);
}

/// Edits the first shape of the first body.
pub(super) fn edit_first_shape(list: &mut IdList<RigidBody>, edit: impl FnOnce(&mut Shape)) {
    edit_first(list, |body| {
        let mut shape = Shape::clone(body.shape(0).unwrap());
        edit(&mut shape);
        body.data.shapes.set(0, Some(Arc::new(shape)));
    });
}

pub(super) fn edit_ball(state: &mut State, edit: impl FnOnce(&mut StoredBodyDef)) {
    edit_first(state.moving.edit(), |body| edit(&mut body.def));
}

pub(super) fn edit_link(state: &mut State, edit: impl FnOnce(&mut StoredJointDef)) {
    let mut joint_def = StoredJointDef::clone(&state.joints[0]);
    edit(&mut joint_def);
    state.joints.edit().replace(0, joint_def);
}

pub(super) fn edit_shape(state: &mut State, edit: impl FnOnce(&mut ShapeDef)) {
    edit_first_shape(state.moving.edit(), |shape| edit(&mut shape.def));
}

const BIT: Fx = Fx::EPSILON;

/// What the diff must call it, the field, and the least alteration.
type Alteration = (&'static str, &'static str, fn(&mut Flat));

#[rustfmt::skip]
const ALTERATIONS: &[Alteration] = &[
    ("world", "tick", |s| s.tick += 1),
    ("world", "tickRate", |s| s.settings.given.tick_rate += 1),
    ("world", "gravity.x", |s| s.settings.given.gravity.x += BIT),
    ("world", "gravity.y", |s| s.settings.given.gravity.y += BIT),
    ("world", "unitsPerMeter", |s| s.settings.given.units_per_meter -= BIT),
    ("world", "sleep", |s| s.settings.given.sleep = false),
    ("world", "nextId", |s| s.next_id += 1),
    ("world", "random", |s| s.random ^= 1 << 63),
    ("floor", "position.y", |s| s.unpacked.level_motions[0].position.y += BIT),
    ("floor", "userData", |s| s.unpacked.level_motions[0].user_data += 1),
    ("floor", "shapes[0].friction", |s| edit_first_shape(&mut s.unpacked.level, |t| t.def.friction += BIT)),
    // Bodies and joints are paired by name, so a renamed one is another.
    ("bell", "body", |s| edit_ball(s, |t| t.name = Some("bell".into()))),
    ("ball", "body", |s| edit_ball(s, |t| t.id = BodyId(0))),
    ("ball", "type", |s| edit_ball(s, |t| t.kind = BodyKind::Kinematic)),
    ("ball", "linearDamping", |s| edit_ball(s, |t| t.settings.linear_damping += BIT)),
    ("ball", "angularDamping", |s| edit_ball(s, |t| t.settings.angular_damping += BIT)),
    ("ball", "gravityScale", |s| edit_ball(s, |t| t.settings.gravity_scale += BIT)),
    ("ball", "fixedRotation", |s| edit_ball(s, |t| t.settings.fixed_rotation = true)),
    ("ball", "bullet", |s| edit_ball(s, |t| t.settings.bullet = true)),
    ("ball", "nextShape", |s| edit_ball(s, |t| t.next_shape += 1)),
    ("ball", "shapes.length", |s| edit_first(s.moving.edit(), |t| t.data.shapes.set(0, None))),
    ("ball", "shapes[0].index", |s| edit_first_shape(s.moving.edit(), |t| t.index += 1)),
    ("ball", "shapes[0].geometry", |s| edit_shape(s, |d| d.geometry = Geometry::Box { size: Vec2::X })),
    ("ball", "shapes[0].geometry.radius", |s| edit_shape(s, |d| d.geometry = Geometry::Circle { radius: Fx::ONE + BIT })),
    ("ball", "shapes[0].offset.x", |s| edit_shape(s, |d| d.offset.x += BIT)),
    ("ball", "shapes[0].angle", |s| edit_shape(s, |d| d.angle += BIT)),
    ("ball", "shapes[0].density", |s| edit_shape(s, |d| d.density += BIT)),
    ("ball", "shapes[0].friction", |s| edit_shape(s, |d| d.friction += BIT)),
    ("ball", "shapes[0].restitution", |s| edit_shape(s, |d| d.restitution += BIT)),
    ("ball", "shapes[0].sensor", |s| edit_shape(s, |d| d.sensor = true)),
    ("ball", "shapes[0].category", |s| edit_shape(s, |d| d.filter.category ^= 1 << 31)),
    ("ball", "shapes[0].mask", |s| edit_shape(s, |d| d.filter.mask ^= 1 << 31)),
    ("ball", "shapes[0].oneWay", |s| edit_shape(s, |d| d.one_way = Some(Vec2::ZERO))),
    ("crate", "position.x", |s| s.motions[1].position.x += BIT),
    ("crate", "position.y", |s| s.motions[1].position.y += BIT),
    ("crate", "angle", |s| s.motions[1].angle.0 += 1),
    ("crate", "velocity.x", |s| s.motions[1].velocity.x += 1),
    ("crate", "velocity.y", |s| s.motions[1].velocity.y += 1),
    ("crate", "angularVelocity", |s| s.motions[1].velocity.rim += 1),
    ("crate", "slowTicks", |s| s.motions[1].slow_ticks += 1),
    ("crate", "userData", |s| s.motions[1].user_data ^= 1 << 63),
    ("crate", "sleepingIsland", |s| s.motions[1].island = Some(BodyId(0))),
    ("sleeper", "position.x", |s| s.motions[3].position.x += BIT),
    ("sleeper", "sleepingIsland", |s| s.motions[3].island = Some(BodyId(2))),
    ("ball", "pending force", |s| s.loads[0].body.0 += 1),
    ("ball", "force.x", |s| s.loads[0].force.x += BIT),
    ("ball", "torque", |s| s.loads[0].torque += BIT),
    ("rod", "joint", |s| edit_link(s, |l| l.id.0 += 1)),
    ("rod", "joint", |s| edit_link(s, |l| l.name = None)),
    ("rod", "type", |s| edit_link(s, |l| l.kind = JointKind::Wheel)),
    ("rod", "bodyA", |s| edit_link(s, |l| l.body_a.0 += 1)),
    ("rod", "bodyB", |s| edit_link(s, |l| l.body_b.0 += 1)),
    ("rod", "anchorB.y", |s| edit_link(s, |l| l.anchor_b.y += BIT)),
    ("rod", "axis.x", |s| edit_link(s, |l| l.axis.x -= 1)),
    ("rod", "axis.y", |s| edit_link(s, |l| l.axis.y += 1)),
    ("rod", "reference", |s| edit_link(s, |l| l.reference.0 += 1)),
    ("rod", "collide", |s| edit_link(s, |l| l.collide = true)),
    ("rod", "anchorA.x", |s| s.joint_states[0].anchor_a.x += BIT),
    ("rod", "rest", |s| s.joint_states[0].rest += BIT),
    ("rod", "lastAngle", |s| s.joint_states[0].last_angle = Some(BIT)),
    ("rod", "maxTorque", |s| s.joint_states[0].max_torque += BIT),
    ("rod", "limits", |s| s.joint_states[0].settings.limits = None),
    ("rod", "limits[0]", |s| s.joint_states[0].settings.limits.as_mut().unwrap()[0] += BIT),
    ("rod", "limits[1]", |s| s.joint_states[0].settings.limits.as_mut().unwrap()[1] += BIT),
    ("rod", "motor.speed", |s| s.joint_states[0].settings.motor.as_mut().unwrap().speed += BIT),
    ("rod", "motor.max", |s| s.joint_states[0].settings.motor.as_mut().unwrap().max += BIT),
    ("rod", "spring.hertz", |s| s.joint_states[0].settings.spring.as_mut().unwrap().hertz += BIT),
    ("rod", "spring.damping", |s| s.joint_states[0].settings.spring.as_mut().unwrap().damping += BIT),
    ("rod", "impulses.lock[0]", |s| s.joint_states[0].impulses.lock[0] += 1),
    ("rod", "impulses.lock[1]", |s| s.joint_states[0].impulses.lock[1] += 1),
    ("rod", "impulses.spring", |s| s.joint_states[0].impulses.spring += 1),
    ("rod", "impulses.motor", |s| s.joint_states[0].impulses.motor += 1),
    ("rod", "impulses.limits[0]", |s| s.joint_states[0].impulses.limits[0] += 1),
    ("rod", "impulses.limits[1]", |s| s.joint_states[0].impulses.limits[1] += 1),
    ("rod", "impulses.surplus[2]", |s| s.joint_states[0].impulses.surplus[2] += 1),
    ("ball and floor", "contact", |s| s.contacts[0].pair.b.0 += 1),
    ("ball (shape 0, part 1) and floor", "contact", |s| s.contacts[0].pair.a.0 += 1),
    ("ball and floor", "feature", |s| s.contacts[0].feature ^= 1),
    ("ball and floor", "impulses[0]", |s| s.contacts[0].impulses[0] += 1),
    ("ball and floor", "impulses[1]", |s| s.contacts[0].impulses[1] += 1),
    ("ball and floor", "impulses[2]", |s| s.contacts[0].impulses[2] += 1),
    ("ball and floor", "surplus", |s| s.contacts[0].surplus += 1),
    ("sleeper and floor", "sleeping contact", |s| s.unpacked.dormant.clear()),
    ("sleeper and floor", "impulses[0]", |s| s.unpacked.dormant[0].contact.impulses[0] += 1),
    ("lift and ball", "sensor overlap", |s| s.overlaps.clear()),
    ("lift", "pending wake-up", |s| s.disturbed.clear()),
    ("floor", "pending wake-up", |s| s.disturbed_shapes.clear()),
];

#[test]
fn altering_any_field_changes_both_digests_and_the_diff_names_it() {
    let original = furnished().snapshot();
    let flat = Flat::of(&original.state, None);
    let mut hashes = BTreeSet::from([original.hash()]);
    let mut checksums = BTreeSet::from([original.checksum()]);
    let mut encodings = BTreeSet::from([original.to_bytes()]);
    for (name, field, alter) in ALTERATIONS {
        let mut altered = flat.clone();
        alter(&mut altered);
        let altered = Snapshot::from_state(altered.pack(&flat).unwrap());
        let new = hashes.insert(altered.hash()) && checksums.insert(altered.checksum());
        assert!(new && encodings.insert(altered.to_bytes()), "{field} of {name} goes unnoticed");
        let found = original.diff(&altered);
        let named =
            found.iter().any(|found| found.name == *name && found.field == *field && found.a != found.b);
        assert!(named, "{field} of {name} is not in {found:#?}");
    }
}

#[test]
fn a_diff_is_in_the_worlds_own_units() {
    let mut world = crate::World::new(&crate::WorldDef::new().units_per_meter(40)).unwrap();
    let puck = world.spawn(&crate::BodyDef::dynamic().name("puck").shape(ShapeDef::circle(12))).unwrap();
    let before = world.snapshot();
    world.set_velocity(puck, (300, 0)).unwrap();
    world.set_angular_velocity(puck, Fx::from_ratio(-5, 2)).unwrap();
    let lines =
        |after: &Snapshot| before.diff(after).iter().map(ToString::to_string).collect::<Vec<String>>();
    let line = |field, value| format!("body puck: {field} is 0 against {value}");
    assert_eq!(lines(&world.snapshot()), [line("velocity.x", "300"), line("angularVelocity", "-2.5")]);
}
