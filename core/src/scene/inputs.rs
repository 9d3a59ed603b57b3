//! Reads inputs. Every [`Command`] has a form here.

use alloc::boxed::Box;
use alloc::string::String;

use super::error::{Fault, Parsed};
use super::fields::{Object, Read};
use super::json::{Node, Value};
use super::script::Input;
use super::{defs, keys};
use crate::{BodyEdit, BodyId, Command, Filter, Fx, JointEdit};

/// Over two years at 60 ticks a second.
const MAX_TICK: u64 = u32::MAX as u64;

pub(super) fn read(node: &Node<'_>) -> Parsed<Input> {
    let object = node.object(keys::INPUT)?;
    let first = object.required("tick")?;
    if first.whole(0, 0).is_ok() {
        return Err(Fault::new(first.at, "tick 0 is the scene as loaded; inputs start at tick 1"));
    }
    let tick = first.whole(1, MAX_TICK)?;
    let until = object.node("until").map_or(Ok(tick), |until| until.whole(tick, MAX_TICK))?;
    Ok(Input { at: node.at, tick, until, command: command(object)? })
}

fn command(object: Object<'_>) -> Parsed<Command> {
    let action = object.one_of(keys::ACTIONS)?;
    let (key, node) = (&*action.key, &action.node);
    let operands: &[&str] = match key {
        "spawn" | "remove" | "addJoint" | "removeJoint" | "gravity" | "sleep" | "seed" => &[],
        "motor" | "limits" | "spring" | "rest" | "target" => &["joint"],
        "impulse" | "force" => &["body", "point"],
        "setShape" | "friction" | "restitution" | "density" | "filter" => &["body", "shape"],
        _ => &["body"],
    };
    object.only(keys::OPERANDS, operands, key)?;
    Ok(match key {
        "spawn" => Command::spawn(Read::read(node)?),
        "remove" => Command::body(node.text()?, BodyEdit::Remove),
        "addJoint" => add_joint(node).map_err(|fault| defs::naming("joint", node, fault))?,
        "removeJoint" => Command::joint(node.text()?, JointEdit::Remove),
        "gravity" => Command::SetGravity { gravity: Read::read(node)? },
        "sleep" => Command::SetSleep { sleep: Read::read(node)? },
        "seed" => Command::SeedRandom { seed: Read::read(node)? },
        _ if operands == ["joint"] => Command::joint(object.need::<String>("joint")?, joint_edit(key, node)?),
        _ => Command::body(object.need::<String>("body")?, body_edit(key, node, object)?),
    })
}

fn add_joint(node: &Node<'_>) -> Parsed<Command> {
    let object = node.object(keys::JOINT)?;
    let def = defs::joint(object, [BodyId::from_bits(0); 2], None)?;
    Ok(Command::add_joint(object.need::<String>("bodyA")?, object.need::<String>("bodyB")?, def))
}

fn body_edit(key: &str, node: &Node<'_>, input: Object<'_>) -> Parsed<BodyEdit> {
    let (point, shape) = (input.get("point")?, input.get("shape")?.unwrap_or(0));
    Ok(match key {
        "impulse" => BodyEdit::Impulse { impulse: Read::read(node)?, point },
        "force" => BodyEdit::Force { force: Read::read(node)?, point },
        "torque" => BodyEdit::Torque { torque: Read::read(node)? },
        "velocity" => BodyEdit::Velocity { velocity: Read::read(node)? },
        "position" => BodyEdit::Position { position: Read::read(node)? },
        "angle" => BodyEdit::Angle { angle: Read::read(node)? },
        "angularVelocity" => BodyEdit::AngularVelocity { angular_velocity: Read::read(node)? },
        "angularImpulse" => BodyEdit::AngularImpulse { impulse: Read::read(node)? },
        "type" => BodyEdit::Kind { kind: Read::read(node)? },
        "damping" => <[Fx; 2]>::read(node).map(|[linear, angular]| BodyEdit::Damping { linear, angular })?,
        "gravityScale" => BodyEdit::GravityScale { scale: Read::read(node)? },
        "fixedRotation" => BodyEdit::FixedRotation { fixed: Read::read(node)? },
        "bullet" => BodyEdit::Bullet { bullet: Read::read(node)? },
        "userData" => BodyEdit::UserData { user_data: Read::read(node)? },
        "addShape" => BodyEdit::AddShape { def: Box::new(Read::read(node)?) },
        "removeShape" => BodyEdit::RemoveShape { shape: Read::read(node)? },
        "setShape" => BodyEdit::SetShape { shape, def: Box::new(Read::read(node)?) },
        "friction" => BodyEdit::Friction { shape, friction: Read::read(node)? },
        "restitution" => BodyEdit::Restitution { shape, restitution: Read::read(node)? },
        "density" => BodyEdit::Density { shape, density: Read::read(node)? },
        "filter" => BodyEdit::Filter { shape, filter: Read::read(node)? },
        _ if matches!(node.value, Value::Bool(true)) => BodyEdit::Wake,
        _ => return Err(node.expected("true")),
    })
}

fn joint_edit(key: &str, node: &Node<'_>) -> Parsed<JointEdit> {
    Ok(match key {
        "motor" => JointEdit::Motor { motor: Read::read(node)? },
        "limits" => JointEdit::Limits { limits: Read::read(node)? },
        "spring" => JointEdit::Spring { spring: Read::read(node)? },
        "rest" => JointEdit::Rest { rest: Read::read(node)? },
        _ => JointEdit::Target { target: Read::read(node)? },
    })
}

impl Read for Filter {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let (object, mut filter) = (node.object(keys::FILTER)?, Self::DEFAULT);
        object.set("category", &mut filter.category)?;
        object.set("mask", &mut filter.mask)?;
        Ok(filter)
    }
}
