//! Reads inputs. Every [`Command`] has a form here, which follows from its declaration.

use alloc::string::String;
use alloc::vec::Vec;

use super::defs;
use super::error::{Fault, Parsed};
use super::fields::Object;
use super::json::Node;
use super::read::{Keys, operand_keys, read_changes, read_variant};
use super::script::Input;
use crate::schema::{Declared, Type, Value, Variant};
use crate::{BodyEdit, BodyId, Command, JointEdit};

/// Over two years at 60 ticks a second.
const MAX_TICK: u64 = u32::MAX as u64;

/// A key that says what an input does.
pub struct Action {
    /// The key.
    pub key: &'static str,
    /// The key that names what it is done to, if that is not the world.
    pub subject: Option<&'static str>,
    /// The command or edit.
    pub variant: &'static Variant,
    tag: usize,
}

/// Every action. A field that no command is named after is one too, short for changing that field alone.
pub fn actions() -> Vec<Action> {
    let mut actions: Vec<Action> = Vec::new();
    for (subject, ty) in
        [(Some("body"), BodyEdit::TYPE), (Some("joint"), JointEdit::TYPE), (None, Command::TYPE)]
    {
        let variants =
            ty.variants().iter().enumerate().filter(|(_, variant)| !["body", "joint"].contains(&variant.key));
        actions.extend(variants.map(|(tag, variant)| Action { key: variant.key, subject, variant, tag }));
    }
    for index in 0..actions.len() {
        let Action { subject, variant, tag, .. } = actions[index];
        let Some(Type::Changes(record)) = variant.main().map(|main| variant.fields[main].ty) else {
            continue;
        };
        record.each_field(&mut |field| {
            if !field.is_fixed && !field.is_flat && actions.iter().all(|action| action.key != field.key) {
                actions.push(Action { key: field.key, subject, variant, tag });
            }
        });
    }
    actions
}

pub(super) fn read_all(nodes: &[Node<'_>]) -> Parsed<Vec<Input>> {
    let actions = actions();
    let names: Keys = actions.iter().map(|action| action.key).collect();
    let mut operands = Vec::from(["body", "joint"]);
    for ty in [BodyEdit::TYPE, JointEdit::TYPE, Command::TYPE] {
        operands.extend(operand_keys(ty.variants()));
    }
    let keys = [&["tick", "until"], &operands[..], &names].concat();
    let read = |node| {
        let object = Node::object(node, &keys)?;
        let (tick, until) = ticks(object)?;
        let key = &object.one_of(&names)?.key;
        let action = &actions[names.iter().position(|name| name == key).unwrap_or_default()];
        Ok(Input { at: object.at, tick, until, command: command(action, object, &operands)? })
    };
    nodes.iter().map(read).collect()
}

fn ticks(object: Object<'_>) -> Parsed<(u64, u64)> {
    let first = object.required("tick")?;
    if first.whole(0, 0).is_ok() {
        return Err(Fault::new(first.at, "tick 0 is the scene as loaded; inputs start at tick 1"));
    }
    let tick = first.whole(1, MAX_TICK)?;
    let until = object.node("until").map_or(Ok(tick), |until| until.whole(tick, MAX_TICK))?;
    Ok((tick, until))
}

/// `operands` are all the keys that go with some action.
fn command(action: &Action, object: Object<'_>, operands: &[&str]) -> Parsed<Command> {
    let (key, node) = (action.key, object.required(action.key)?);
    let mut allowed = operand_keys(core::slice::from_ref(action.variant));
    allowed.extend(action.subject.filter(|_| !key.starts_with("remove") || !action.variant.is_by_hand));
    object.only(operands, &allowed, key)?;
    Ok(match (key, action.subject) {
        ("spawn", _) => Command::spawn(defs::body(node)?),
        ("remove", _) => Command::body(node.text()?, BodyEdit::Remove),
        ("addJoint", _) => add_joint(node).map_err(|fault| defs::naming("joint", node, fault))?,
        ("removeJoint", _) => Command::joint(node.text()?, JointEdit::Remove),
        ("damping", _) => {
            let [linear, angular] = node.read()?;
            Command::body(object.need::<String>("body")?, BodyEdit::Damping { linear, angular })
        }
        (_, Some("body")) => Command::body(object.need::<String>("body")?, action.read(object)?),
        (_, Some(_)) => Command::joint(object.need::<String>("joint")?, action.read(object)?),
        (_, None) => action.read(object)?,
    })
}

fn add_joint(node: &Node<'_>) -> Parsed<Command> {
    let object = node.object(&defs::joint_keys())?;
    let def = defs::joint(object, [BodyId::from_bits(0); 2], None)?;
    Ok(Command::add_joint(object.need::<String>("bodyA")?, object.need::<String>("bodyB")?, def))
}

impl Action {
    fn read<T: Declared>(&self, object: Object<'_>) -> Parsed<T> {
        let mut value = T::blank();
        self.read_into(object, &mut value).map(|()| value)
    }

    fn read_into(&self, object: Object<'_>, value: &mut dyn Value) -> Parsed<()> {
        value.set_number(self.tag as i64);
        if self.key == self.variant.key {
            return read_variant(self.variant, object, value);
        }
        for (index, field) in self.variant.fields.iter().enumerate() {
            match (field.ty, object.node(field.key)) {
                (Type::Changes(record), _) => read_changes(record, object, value.part_mut(index))?,
                (ty, Some(node)) => super::read::read(ty, field.range, node, value.part_mut(index))?,
                (_, None) => {}
            }
        }
        Ok(())
    }
}
