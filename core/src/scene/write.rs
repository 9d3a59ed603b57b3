//! Writes scenes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::emit::{Emit, Members, joint};
use crate::{BodyEdit, BodyRef, Command, Error, JointEdit, JointRef, WorldDef};

const UNNAMED: Error = Error::Invalid { what: "a scene", why: "refers to bodies and joints by name only" };

/// The text of a scene that reads back to the same values, bit for bit.
///
/// `setup` makes tick 0, with named spawns and joints. A scene makes its bodies in order of name, and then
/// its joints likewise, so give them in that order to get the same ids. `inputs` each come with their tick.
///
/// # Errors
/// If a command refers to something by id, or `setup` holds anything else.
pub fn write(world: &WorldDef, setup: &[Command], inputs: &[(u64, Command)]) -> Result<String, Error> {
    let (mut bodies, mut joints) = (Vec::new(), Vec::new());
    for command in setup {
        match command {
            Command::Spawn { def } if def.name.is_some() => bodies.push(def.emit()),
            Command::AddJoint { body_a, body_b, def } if def.name.is_some() => {
                joints.push(joint(def, [name(body_a)?, name(body_b)?]).emit());
            }
            _ => {
                return Err(Error::Invalid {
                    what: "a scene",
                    why: "starts with named bodies and joints only",
                });
            }
        }
    }
    let inputs = inputs.iter().map(|(tick, command)| Ok(input(*tick, command)?.emit()));
    let inputs = inputs.collect::<Result<Vec<_>, Error>>()?;

    let (WorldDef { tick_rate, gravity, units_per_meter, sleep, seed }, default) = (world, WorldDef::new());
    let Members(mut members) = Members::default()
        .with("version", &1u32)
        .unless("tickRate", tick_rate, default.tick_rate)
        .unless("gravity", gravity, default.gravity)
        .unless("unitsPerMeter", units_per_meter, default.units_per_meter)
        .unless("sleep", sleep, default.sleep)
        .unless("seed", seed, default.seed);
    for (key, items) in [("bodies", bodies), ("joints", joints), ("inputs", inputs)] {
        if !items.is_empty() {
            members.push(format!("\"{key}\": [\n    {}\n  ]", items.join(",\n    ")));
        }
    }
    Ok(format!("{{\n  {}\n}}\n", members.join(",\n  ")))
}

fn name(body: &BodyRef) -> Result<&String, Error> {
    match body {
        BodyRef::Name { name } => Ok(name),
        BodyRef::Id { .. } => Err(UNNAMED),
    }
}

fn input(tick: u64, command: &Command) -> Result<Members, Error> {
    let input = Members::default().with("tick", &tick);
    Ok(match command {
        Command::Spawn { def } => input.with("spawn", &**def),
        Command::Body { body, edit } => body_edit(input, name(body)?, edit),
        Command::AddJoint { body_a, body_b, def } => {
            input.with("addJoint", &joint(def, [name(body_a)?, name(body_b)?]))
        }
        Command::Joint { joint: JointRef::Name { name }, edit } => joint_edit(input, name, edit),
        Command::Joint { joint: JointRef::Id { .. }, .. } => return Err(UNNAMED),
        Command::SetGravity { gravity } => input.with("gravity", gravity),
        Command::SetSleep { sleep } => input.with("sleep", sleep),
        Command::SeedRandom { seed } => input.with("seed", seed),
    })
}

fn body_edit(input: Members, name: &String, edit: &BodyEdit) -> Members {
    let input = input.with(if *edit == BodyEdit::Remove { "remove" } else { "body" }, name);
    match edit {
        BodyEdit::Remove => input,
        BodyEdit::Wake => input.with("wake", &true),
        BodyEdit::Position { position } => input.with("position", position),
        BodyEdit::Angle { angle } => input.with("angle", angle),
        BodyEdit::Velocity { velocity } => input.with("velocity", velocity),
        BodyEdit::AngularVelocity { angular_velocity } => input.with("angularVelocity", angular_velocity),
        BodyEdit::Impulse { impulse, point } => input.with("impulse", impulse).unless("point", point, None),
        BodyEdit::AngularImpulse { impulse } => input.with("angularImpulse", impulse),
        BodyEdit::Force { force, point } => input.with("force", force).unless("point", point, None),
        BodyEdit::Torque { torque } => input.with("torque", torque),
        BodyEdit::Kind { kind } => input.with("type", kind),
        BodyEdit::Damping { linear, angular } => input.with("damping", &[*linear, *angular]),
        BodyEdit::GravityScale { scale } => input.with("gravityScale", scale),
        BodyEdit::FixedRotation { fixed } => input.with("fixedRotation", fixed),
        BodyEdit::Bullet { bullet } => input.with("bullet", bullet),
        BodyEdit::UserData { user_data } => input.with("userData", user_data),
        BodyEdit::AddShape { def } => input.with("addShape", &**def),
        BodyEdit::RemoveShape { shape } => input.with("removeShape", shape),
        BodyEdit::SetShape { shape, def } => input.with("shape", shape).with("setShape", &**def),
        BodyEdit::Friction { shape, friction } => input.with("shape", shape).with("friction", friction),
        BodyEdit::Restitution { shape, restitution } => {
            input.with("shape", shape).with("restitution", restitution)
        }
        BodyEdit::Density { shape, density } => input.with("shape", shape).with("density", density),
        BodyEdit::Filter { shape, filter } => input.with("shape", shape).with("filter", filter),
    }
}

fn joint_edit(input: Members, name: &String, edit: &JointEdit) -> Members {
    let input = input.with(if *edit == JointEdit::Remove { "removeJoint" } else { "joint" }, name);
    match edit {
        JointEdit::Remove => input,
        JointEdit::Motor { motor } => input.with("motor", motor),
        JointEdit::Limits { limits } => input.with("limits", limits),
        JointEdit::Spring { spring } => input.with("spring", spring),
        JointEdit::Rest { rest } => input.with("rest", rest),
        JointEdit::Target { target } => input.with("target", target),
    }
}
