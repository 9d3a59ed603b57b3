//! A digest of a replay's commands as they are decoded, so that a misread argument cannot pass. The manifests
//! hold it, so what goes into it for a released command can never change.

use isostep::replay::Replay;
use isostep::{
    BodyDef, BodyEdit, BodyRef, BodySettings, Command, Fx, JointDef, JointEdit, JointRef, JointSettings,
    Motor, MoveDef, Spring, Vec2, WorldSettings,
};

use crate::observe::Notes;

pub fn digest(replay: &Replay) -> String {
    let mut notes = Notes::default();
    for tick in replay.first_tick()..=replay.last_tick() {
        notes.whole(&[tick, replay.commands_at(tick).len() as u64]);
        replay.commands_at(tick).iter().for_each(|own| command(&mut notes, own));
    }
    notes.finish()
}

fn command(notes: &mut Notes, command: &Command) {
    match command {
        Command::Spawn { def } => body_def(notes, def),
        Command::Body { body, edit } => {
            body_ref(notes, body);
            body_edit(notes, edit);
        }
        Command::AddJoint { body_a, body_b, def } => {
            body_ref(notes, body_a);
            body_ref(notes, body_b);
            joint_def(notes, def);
        }
        Command::Joint { joint, edit } => {
            notes.bytes(match joint {
                JointRef::Id { id } => format!("joint {id}"),
                JointRef::Name { name } => format!("joint {name:?}"),
                other => panic!("{other:?} is not observed"),
            });
            joint_edit(notes, edit);
        }
        Command::SetGravity { gravity } => vector(notes, "gravity", *gravity, None),
        Command::SetSleep { sleep } => notes.bytes(format!("sleep {sleep}")),
        Command::SeedRandom { seed } => notes.bytes(format!("seed {seed}")),
        Command::Settings { changes } => {
            keys(notes, "edit world", changes.keys());
            let settings @ WorldSettings { tick_rate, sleep, .. } = changes.values();
            notes.bytes(format!("{tick_rate} {sleep}"));
            notes.scalars(&[settings.gravity.x, settings.gravity.y, settings.units_per_meter]);
            notes.later_world_settings(settings);
        }
        Command::Explode { explosion } => {
            vector(notes, &format!("explode {}", explosion.mask), explosion.position, None);
            notes.scalars(&[explosion.radius, explosion.falloff, explosion.impulse_per_length]);
        }
        other => panic!("{other:?} is not observed"),
    }
}

fn body_ref(notes: &mut Notes, body: &BodyRef) {
    notes.bytes(match body {
        BodyRef::Id { id } => format!("body {id}"),
        BodyRef::Name { name } => format!("body {name:?}"),
        other => panic!("{other:?} is not observed"),
    });
}

fn body_def(notes: &mut Notes, def: &BodyDef) {
    let BodyDef { key, name, kind, fixed_rotation, bullet, user_data, shapes, .. } = def;
    notes.bytes(format!(
        "spawn {key:?} {name:?} {kind:?} {fixed_rotation} {bullet} {user_data} {}",
        shapes.len()
    ));
    notes.vectors(&[def.position, def.velocity]);
    notes.scalars(&[
        def.angle,
        def.angular_velocity,
        def.linear_damping,
        def.angular_damping,
        def.gravity_scale,
    ]);
    shapes.iter().for_each(|shape| notes.shape(shape));
    notes.later_body_settings(&def.settings());
}

fn body_edit(notes: &mut Notes, edit: &BodyEdit) {
    match edit {
        BodyEdit::Remove => notes.bytes("remove"),
        BodyEdit::Wake => notes.bytes("wake"),
        BodyEdit::Position { position } => vector(notes, "position", *position, None),
        BodyEdit::Angle { angle } => scalars(notes, "angle", &[*angle]),
        BodyEdit::Velocity { velocity } => vector(notes, "velocity", *velocity, None),
        BodyEdit::AngularVelocity { angular_velocity } => scalars(notes, "spin", &[*angular_velocity]),
        BodyEdit::Impulse { impulse, point } => vector(notes, "impulse", *impulse, *point),
        BodyEdit::AngularImpulse { impulse } => scalars(notes, "angular impulse", &[*impulse]),
        BodyEdit::Force { force, point } => vector(notes, "force", *force, *point),
        BodyEdit::Torque { torque } => scalars(notes, "torque", &[*torque]),
        BodyEdit::Kind { kind } => notes.bytes(format!("kind {kind:?}")),
        BodyEdit::Damping { linear, angular } => scalars(notes, "damping", &[*linear, *angular]),
        BodyEdit::GravityScale { scale } => scalars(notes, "gravity scale", &[*scale]),
        BodyEdit::FixedRotation { fixed } => notes.bytes(format!("fixed rotation {fixed}")),
        BodyEdit::Bullet { bullet } => notes.bytes(format!("bullet {bullet}")),
        BodyEdit::UserData { user_data } => notes.bytes(format!("user data {user_data}")),
        BodyEdit::AddShape { def } => {
            notes.bytes("add shape");
            notes.shape(def);
        }
        BodyEdit::RemoveShape { shape } => notes.bytes(format!("remove shape {shape}")),
        BodyEdit::SetShape { shape, def } => {
            notes.bytes(format!("set shape {shape}"));
            notes.shape(def);
        }
        BodyEdit::Friction { shape, friction } => scalars(notes, &format!("friction {shape}"), &[*friction]),
        BodyEdit::Restitution { shape, restitution } => {
            scalars(notes, &format!("restitution {shape}"), &[*restitution]);
        }
        BodyEdit::Density { shape, density } => scalars(notes, &format!("density {shape}"), &[*density]),
        BodyEdit::Filter { shape, filter } => {
            notes.bytes(format!("filter {shape} {} {}", filter.category, filter.mask));
            if filter.group != 0 {
                notes.bytes(format!("group {}", filter.group));
            }
        }
        BodyEdit::Settings { changes } => {
            keys(notes, "edit body", changes.keys());
            let settings @ BodySettings { fixed_rotation, bullet, .. } = changes.values();
            notes.bytes(format!("{fixed_rotation} {bullet}"));
            notes.scalars(&[settings.linear_damping, settings.angular_damping, settings.gravity_scale]);
            notes.later_body_settings(settings);
        }
        BodyEdit::Shape { shape, changes } => {
            keys(notes, &format!("edit shape {shape}"), changes.keys());
            notes.shape(changes.values());
        }
        BodyEdit::Move { def } => {
            let MoveDef { velocity, up, drop_through, .. } = def;
            vector(notes, &format!("move {drop_through}"), *velocity, *up);
            for setting in [def.max_slope, def.step_height, def.snap_distance, Some(def.mass)] {
                scalars(notes, "setting", setting.as_slice());
            }
        }
        other => panic!("{other:?} is not observed"),
    }
}

fn joint_def(notes: &mut Notes, def: &JointDef) {
    let JointDef { key, name, kind, collide, .. } = def;
    notes.bytes(format!("add joint {key:?} {name:?} {kind:?} {collide}"));
    notes.vectors(&[def.anchor_a, def.anchor_b, def.axis]);
    notes.scalars(&[def.max_torque]);
    scalars(notes, "rest", def.rest.as_slice());
    joint_settings(notes, def.limits, def.motor, def.spring);
    notes.later_joint_settings(&def.settings());
}

fn joint_settings(notes: &mut Notes, limits: Option<[Fx; 2]>, motor: Option<Motor>, spring: Option<Spring>) {
    let edits = [JointEdit::Limits { limits }, JointEdit::Motor { motor }, JointEdit::Spring { spring }];
    edits.iter().for_each(|edit| joint_edit(notes, edit));
}

fn joint_edit(notes: &mut Notes, edit: &JointEdit) {
    let mut pair = |label, pair: Option<[Fx; 2]>| scalars(notes, label, pair.as_slice().as_flattened());
    match *edit {
        JointEdit::Remove => pair("remove", None),
        JointEdit::Motor { motor } => pair("motor", motor.map(|Motor { speed, max, .. }| [speed, max])),
        JointEdit::Limits { limits } => pair("limits", limits),
        JointEdit::Spring { spring } => {
            pair("spring", spring.map(|Spring { hertz, damping, .. }| [hertz, damping]));
        }
        JointEdit::Rest { rest } => scalars(notes, "rest", &[rest]),
        JointEdit::MaxTorque { max_torque } => scalars(notes, "max torque", &[max_torque]),
        JointEdit::Target { target } => vector(notes, "target", target, None),
        JointEdit::Settings { ref changes } => {
            keys(notes, "edit joint", changes.keys());
            let JointSettings { limits, motor, spring, .. } = *changes.values();
            joint_settings(notes, limits, motor, spring);
            notes.later_joint_settings(changes.values());
        }
        ref other => panic!("{other:?} is not observed"),
    }
}

fn keys<'a>(notes: &mut Notes, label: &str, keys: impl Iterator<Item = &'a str>) {
    notes.bytes(format!("{label} {}", keys.collect::<Vec<_>>().join(" ")));
}

fn scalars(notes: &mut Notes, label: &str, values: &[Fx]) {
    notes.bytes(format!("{label} {}", values.len()));
    notes.scalars(values);
}

fn vector(notes: &mut Notes, label: &str, value: Vec2, point: Option<Vec2>) {
    notes.bytes(format!("{label} {}", point.is_some()));
    notes.vectors(&[value, point.unwrap_or_default()]);
}
