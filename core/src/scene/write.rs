//! Writes scenes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::slice::from_ref;

use super::defs::{default_axis, rest_key};
use super::emit::{Members, emit};
use crate::schema::Declared;
use crate::{
    BodyDef, BodyEdit, BodyRef, Command, Error, Fx, Geometry, JointDef, JointEdit, JointRef, ShapeDef,
    WorldDef,
};

const UNNAMED: Error = Error::Invalid { what: "a scene", why: "refers to bodies and joints by name only" };

/// The text of a scene that reads back to the same values, bit for bit.
///
/// `setup` makes tick 0, with named spawns and joints. A scene makes its bodies in order of name, and then
/// its joints likewise, so give them in that order to get the same ids. `inputs` each come with their tick.
///
/// # Errors
/// If a command refers to something by id or rounds a capsule, or `setup` holds anything else.
pub fn write(world: &WorldDef, setup: &[Command], inputs: &[(u64, Command)]) -> Result<String, Error> {
    setup.iter().chain(inputs.iter().map(|(_, command)| command)).try_for_each(check_rounding)?;
    let (mut bodies, mut joints) = (Vec::new(), Vec::new());
    for command in setup {
        match command {
            Command::Spawn { def } if def.name.is_some() => bodies.push(emit(BodyDef::TYPE, def)),
            Command::AddJoint { body_a, body_b, def } if def.name.is_some() => {
                joints.push(joint(def, body_a, body_b)?);
            }
            _ => {
                return Err(Error::Invalid {
                    what: "a scene",
                    why: "starts with named bodies and joints only",
                });
            }
        }
    }
    let inputs = inputs.iter().map(|(tick, command)| Ok(input(*tick, command)?.text()));
    let inputs = inputs.collect::<Result<Vec<_>, Error>>()?;

    let Members(mut members) = Members::default().with("version", &1u32).fields(WorldDef::TYPE, world);
    for (key, items) in [("bodies", bodies), ("joints", joints), ("inputs", inputs)] {
        if !items.is_empty() {
            members.push(format!("\"{key}\": [\n    {}\n  ]", items.join(",\n    ")));
        }
    }
    Ok(format!("{{\n  {}\n}}\n", members.join(",\n  ")))
}

/// A capsule's `radius` is its own, so a scene cannot say that it is rounded too. No world accepts that either.
fn check_rounding(command: &Command) -> Result<(), Error> {
    let shapes: &[ShapeDef] = match command {
        Command::Spawn { def } => &def.shapes,
        Command::Body { edit: BodyEdit::AddShape { def } | BodyEdit::SetShape { def, .. }, .. } => {
            from_ref(def)
        }
        Command::Body { edit: BodyEdit::Shape { changes, .. }, .. } => from_ref(changes.values()),
        _ => &[],
    };
    match shapes.iter().any(|def| matches!(def.geometry, Geometry::Capsule { .. }) && def.radius != Fx::ZERO)
    {
        true => Err(Error::Invalid { what: "a radius", why: "rounds only a box or a polygon" }),
        false => Ok(()),
    }
}

fn name(body: &BodyRef) -> Result<&String, Error> {
    match body {
        BodyRef::Name { name } => Ok(name),
        BodyRef::Id { .. } => Err(UNNAMED),
    }
}

fn joint(def: &JointDef, a: &BodyRef, b: &BodyRef) -> Result<String, Error> {
    let members =
        Members::default().fields(JointDef::TYPE, def).with("bodyA", name(a)?).with("bodyB", name(b)?);
    let members = match def.anchor_a == def.anchor_b {
        true => members.with("anchor", &def.anchor_a),
        false => members.with("anchorA", &def.anchor_a).with("anchorB", &def.anchor_b),
    };
    Ok(members
        .unless("axis", &def.axis, default_axis(def.kind))
        .unless(rest_key(def.kind), &def.rest, None)
        .text())
}

fn input(tick: u64, command: &Command) -> Result<Members, Error> {
    let input = Members::default().with("tick", &tick);
    Ok(match command {
        Command::Body { body, edit: BodyEdit::Remove } => input.with("remove", name(body)?),
        Command::Body { body, edit: BodyEdit::Damping { linear, angular } } => {
            input.with("body", name(body)?).with("damping", &[*linear, *angular])
        }
        Command::Body { body, edit } => input.with("body", name(body)?).variant(BodyEdit::TYPE, edit),
        Command::AddJoint { body_a, body_b, def } => {
            input.with_text("addJoint", &joint(def, body_a, body_b)?)
        }
        Command::Joint { joint: JointRef::Id { .. }, .. } => return Err(UNNAMED),
        Command::Joint { joint: JointRef::Name { name }, edit } => match edit {
            JointEdit::Remove => input.with("removeJoint", name),
            _ => input.with("joint", name).variant(JointEdit::TYPE, edit),
        },
        _ => input.variant(Command::TYPE, command),
    })
}
