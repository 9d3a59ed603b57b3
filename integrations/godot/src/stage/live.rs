//! The declared properties of a node that is in a running world, which are the engine's own values.

use std::collections::HashMap;

use godot::prelude::*;
use isostep::net::checksum;
use isostep::{BodyId, JointId, ShapeId, World};
use isostep_godot_classes::{Class, Defs, Property, Record, Setting};

use super::tree::Tree;
use super::{Member, Stage};
use crate::blueprint::{self, Part};
use crate::{Result, properties};

/// The body that carries an area, and the `user_data` of that area's shapes.
fn carrier(tree: &Tree, world: &World, area: &Member) -> Option<(BodyId, u64)> {
    let path = area.path.rsplit_once('/')?.0;
    let Some(Part::Body { areas, .. }) = &tree.by_path.get(path)?.part else { return None };
    Some((
        world.find_body(path)?,
        areas.iter().position(|&other| other == area.node.instance_id_unchecked())? as u64 + 1,
    ))
}

fn shapes_of(tree: &Tree, world: &World, member: &Member) -> Vec<ShapeId> {
    let owner = match member.part {
        Some(Part::Sensor) => carrier(tree, world, member),
        _ => world.find_body(&member.path).map(|body| (body, 0)),
    };
    let Some((Ok(body), user_data)) = owner.map(|(id, user_data)| (world.body(id), user_data)) else {
        return Vec::new();
    };
    body.shapes().filter(|(_, shape)| shape.user_data == user_data).map(|(id, _)| id).collect()
}

pub fn remove_sensor(tree: &Tree, world: &mut World, area: &Member) {
    for shape in shapes_of(tree, world, area) {
        // It cannot fail, since the shape has just been found.
        _ = world.remove_shape(shape);
    }
}

impl Member {
    pub fn body(&self, world: &World) -> Result<BodyId> {
        Ok(world.find_body(&self.path).ok_or("it has no body in the world")?)
    }

    pub fn joint(&self, world: &World) -> Result<JointId> {
        Ok(world.find_joint(&self.path).ok_or("the joint is not attached")?)
    }
}

impl Stage {
    /// The class's defaults, with one record as the engine has it now. `None` if the engine has no such record.
    fn live_defs(&self, member: &Member, class: &Class, record: Record) -> Option<Defs> {
        let mut defs = class.defaults.clone();
        self.read(|world| {
            match record {
                Record::World => defs.world = defs.world.clone().with_settings(world.settings()),
                Record::Body => {
                    let body = world.body(world.find_body(&member.path)?).ok()?;
                    let def = defs.body.clone().with_settings(body.settings());
                    defs.body = def.velocity(body.velocity()).angular_velocity(body.angular_velocity());
                }
                Record::Shape => {
                    defs.shape =
                        world.shape(*shapes_of(&self.tree.borrow(), world, member).first()?).ok()?.clone();
                }
                Record::Joint => {
                    let joint = world.joint(world.find_joint(&member.path)?).ok()?;
                    let def = defs.joint.clone().with_settings(joint.settings());
                    defs.joint =
                        def.max_torque(joint.max_torque()).rest(joint.rest()).collide(joint.collides());
                }
                Record::Move => return None,
            }
            Some(defs)
        })
    }

    /// `None` if the node's own stored value holds.
    pub fn get_property(&self, member: &Member, name: &str) -> Option<Setting> {
        let (class, property) = member.class.and_then(|class| Some((class, class.property(name)?)))?;
        property.get(&self.live_defs(member, class, property.record).filter(|_| !is_initial(property))?)
    }

    /// False if the node is to store the value itself.
    pub fn set_property(&self, member: &Member, name: &str, value: &Variant) -> Result<bool> {
        let Some((class, property)) = member.class.and_then(|class| Some((class, class.property(name)?)))
        else {
            return Ok(false);
        };
        let Some(old) = self.live_defs(member, class, property.record) else {
            // What a node stores does not roll back.
            return self.check_editable().map(|()| false);
        };
        let (mut new, setting) = (old.clone(), properties::to_setting(property, value)?);
        // A field that is switched on starts with the parts that the inspector gave it.
        for part in
            class.properties.iter().filter(|part| part.shares_field(property) && part.get(&old).is_none())
        {
            properties::copy(&member.node, part, &mut new)?;
        }
        property.set(&mut new, setting);
        let shapes = self.read(|world| shapes_of(&self.tree.borrow(), world, member));
        self.edit(|world| {
            match property.record {
                Record::World if is_initial(property) => {
                    world.apply(&isostep::Command::SeedRandom { seed: new.world.seed })?
                }
                _ if is_initial(property) => {
                    return Err(format!("`{name}` cannot change while the joint is attached").into());
                }
                Record::World => world.edit_settings(|settings| *settings = new.world.settings())?,
                Record::Body => match (member.body(world)?, property.field.key) {
                    (id, "velocity") => world.set_velocity(id, new.body.velocity)?,
                    (id, "angularVelocity") => world.set_angular_velocity(id, new.body.angular_velocity)?,
                    (id, _) => world.edit_body(id, |settings| *settings = new.body.settings())?,
                },
                Record::Shape => {
                    for id in shapes {
                        new.shape = world.shape(id)?.clone();
                        property.set(&mut new, setting);
                        world.edit_shape(id, |shape| shape.clone_from(&new.shape))?;
                    }
                }
                Record::Joint => match (member.joint(world)?, property.field.key) {
                    (id, "maxTorque") => world.set_joint_max_torque(id, new.joint.max_torque)?,
                    (id, "rest") => new.joint.rest.map_or(Ok(()), |rest| world.set_joint_rest(id, rest))?,
                    (id, _) => world.edit_joint(id, |settings| *settings = new.joint.settings())?,
                },
                Record::Move => {}
            }
            Ok(())
        })?;
        Ok(true)
    }

    /// Reads a body's or a tile layer's shapes again. Those that are as they were keep their contacts.
    pub fn update_shapes(&self, member: &Member) -> Result {
        let Some(Part::Body { areas, .. }) = &member.part else {
            return Err("only a body or a tile layer has shapes to update".into());
        };
        let (mut shapes, present_areas) = blueprint::shapes_of(&member.node)?;
        for shape in shapes.iter_mut().filter(|shape| shape.user_data > 0) {
            let index = areas.iter().position(|area| *area == present_areas[shape.user_data as usize - 1]);
            shape.user_data =
                index.ok_or("an area cannot be added to a body that is in the world")? as u64 + 1;
        }
        self.edit(|world| {
            let (body, mut old) = (member.body(world)?, HashMap::<u64, Vec<ShapeId>>::new());
            world
                .body(body)?
                .shapes()
                .for_each(|(id, shape)| old.entry(checksum(shape)).or_default().push(id));
            for shape in &shapes {
                if old.get_mut(&checksum(shape)).and_then(Vec::pop).is_none() {
                    world.add_shape(body, shape)?;
                }
            }
            let mut gone = Vec::from_iter(old.into_values().flatten());
            gone.sort();
            Ok(gone.into_iter().try_for_each(|id| world.remove_shape(id))?)
        })
    }
}

/// Whether the engine uses a property only when it makes the world or the joint.
fn is_initial(property: &Property) -> bool {
    matches!(property.field.key, "seed" | "anchorB" | "axis" | "collide")
}
