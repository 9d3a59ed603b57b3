//! Builds the world that a scene describes.

use alloc::format;
use alloc::vec::Vec;

use super::error::{Fault, Parsed, Quoted};
use super::fields::{Object, blame};
use super::json::Node;
use super::read::keys;
use super::script::{Script, hint};
use super::{Scene, defs, inputs};
use crate::schema::Declared;
use crate::sort::sort_by_key;
use crate::{BodyDef, BodyId, Vec2, World, WorldDef};

const VERSION: u64 = 1;

pub(super) fn scene(root: &Node<'_>, text: &str) -> Parsed<Scene> {
    // Before the keys, since a later version may have keys that this one lacks.
    if let Some(node) = root.peek("version") {
        let version = node.whole(1, u32::MAX.into())?;
        if version > VERSION {
            let message = format!("this scene is version {version}; it needs a newer isostep than this one");
            return Err(Fault::new(node.at, message));
        }
    }
    let object =
        root.object(&keys(WorldDef::TYPE, &["version", "name", "$schema", "bodies", "joints", "inputs"]))?;
    let mut world = World::new(&defs::world(object)?).map_err(|error| blame(root, &error))?;
    for node in by_id(object.list("bodies")?, &keys(BodyDef::TYPE, &[]), "body")? {
        world.spawn(&defs::body(node)?).map_err(|error| defs::naming("body", node, blame(node, &error)))?;
    }
    for node in by_id(object.list("joints")?, &defs::joint_keys(), "joint")? {
        add_joint(&mut world, node).map_err(|fault| defs::naming("joint", node, fault))?;
    }
    let start = world.snapshot();
    let script = Script::new(inputs::read_all(object.list("inputs")?)?);
    script.rehearse(&mut world)?;
    Ok(Scene { name: object.get("name")?, start, script, text: text.into() })
}

/// Orders items by the bytes of their ids, so that their order in the file changes nothing.
fn by_id<'a>(nodes: &'a [Node<'a>], keys: &[&str], kind: &str) -> Parsed<impl Iterator<Item = &'a Node<'a>>> {
    let mut order = Vec::with_capacity(nodes.len());
    for (index, node) in nodes.iter().enumerate() {
        let object = node.object(keys).map_err(|fault| defs::naming(kind, node, fault))?;
        order.push((object.required("id")?.text()?, index));
    }
    sort_by_key(&mut order, |&(id, _)| id);
    if let Some(&[_, (id, second)]) = order.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        let at = nodes[second].peek("id").unwrap_or(&nodes[second]).at;
        return Err(Fault::new(at, format!("duplicate id: an earlier {kind} is called {} too", Quoted(id))));
    }
    Ok(order.into_iter().map(|(_, index)| &nodes[index]))
}

fn add_joint(world: &mut World, node: &Node<'_>) -> Parsed<()> {
    let object = node.object(&defs::joint_keys())?;
    let ((a, origin_a), (b, origin_b)) = (end(world, object, "bodyA")?, end(world, object, "bodyB")?);
    let def = defs::joint(object, [a, b], Some([origin_a, origin_b]))?;
    world.add_joint(&def).map(drop).map_err(|error| blame(node, &error))
}

fn end(world: &World, joint: Object<'_>, key: &str) -> Parsed<(BodyId, Vec2)> {
    let node = joint.required(key)?;
    let name = node.text()?;
    match world.find_body(name).and_then(|id| world.body(id).ok()) {
        Some(body) => Ok((body.id(), body.position())),
        None => {
            Err(Fault::new(node.at, format!("there is no body named {}{}", Quoted(name), hint(world, name))))
        }
    }
}
