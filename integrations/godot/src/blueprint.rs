//! What a node is in the engine's terms. It is read from stored properties alone, so it works in the editor too.

use godot::prelude::*;
use isostep::{BodyDef, Command, JointDef, JointKind, ShapeDef, World, WorldDef};
use isostep_godot_classes::Role;

use crate::convert::{Pose, get};
use crate::nodes::{IsostepNode2D, IsostepSpace2D};
use crate::properties::{self, class_of};
use crate::{Result, shapes, tiles};

/// The path of a world's own node, and the name of the static body to which a joint with one node is pinned.
pub const ROOT: &str = ".";

#[derive(Clone)]
pub enum Part {
    /// The `user_data` of a shape is 0 if it is the body's own, and otherwise counts `areas` from 1.
    Body { def: BodyDef, areas: Vec<InstanceId> },
    /// An area that is the child of a body, and so is some of that body's shapes.
    Sensor,
    /// `ends` are the paths of its bodies, unless it is to be attached later.
    Joint { def: JointDef, ends: Option<[String; 2]> },
}

pub fn world_of(node: &Gd<Node>) -> Option<Gd<IsostepSpace2D>> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent()).find_map(|node| node.try_cast().ok())
}

pub fn path_in(world: &Gd<Node>, node: &Gd<Node>) -> String {
    world.get_path_to(node).to_string()
}

fn role_of(node: &Gd<Node>) -> Option<Role> {
    class_of(node).map(|class| class.role)
}

fn is_solid(node: &Gd<Node>) -> bool {
    matches!(role_of(node), Some(Role::Body(_) | Role::Character))
}

fn is_body(node: &Gd<Node>) -> bool {
    is_solid(node) || role_of(node) == Some(Role::Area)
}

/// A node and its descendants in the order of the tree, leaving out other worlds.
pub fn subtree(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let children = node.get_children();
    let children = children.iter_shared().filter(|child| !child.is_class("IsostepSpace2D"));
    std::iter::once(node.clone()).chain(children.flat_map(|child| subtree(&child))).collect()
}

pub fn world_def(world: &Gd<Node>) -> Result<WorldDef> {
    let class = class_of(world).ok_or("this is only the base of IsostepWorld2D. Use that instead")?;
    Ok(properties::read(world, class)?.world)
}

/// A body's shapes, and the areas that some of them belong to.
pub fn shapes_of(node: &Gd<Node>) -> Result<(Vec<ShapeDef>, Vec<InstanceId>)> {
    let Some(class) = class_of(node) else {
        return Ok((tiles::shapes(node, Pose::default(), None)?, Vec::new()));
    };
    let mut shapes = shapes::of_children(node, Pose::default(), &properties::read(node, class)?.shape)?;
    let mut areas = Vec::new();
    for child in node.get_children().iter_shared().filter(|_| class.role != Role::Area) {
        if let Some(class) = class_of(&child).filter(|class| class.role == Role::Area) {
            areas.push(child.instance_id());
            let material = properties::read(&child, class)?.shape.user_data(areas.len() as u64);
            shapes.extend(shapes::of_children(&child, Pose::of(&child)?, &material)?);
        }
    }
    Ok((shapes, areas))
}

impl Part {
    /// What a node is, if it is anything to the engine, in the coordinates of `root`.
    pub fn of(world: &Gd<Node>, root: &Gd<Node>, node: &Gd<Node>) -> Result<Option<Self>> {
        let (class, parent) = (class_of(node), node.get_parent());
        let def = match class {
            Some(class) if class.role == Role::World => return Ok(None),
            Some(class) if matches!(class.role, Role::Joint(_)) => {
                let (mut def, pose) = (properties::read(node, class)?.joint, Pose::within(root, node)?);
                place_joint(&mut def, pose);
                return Ok(Some(Self::Joint { def, ends: joint_ends(world, node)? }));
            }
            Some(class)
                if class.role == Role::Area && node != root && parent.as_ref().is_some_and(is_solid) =>
            {
                return Ok(Some(Self::Sensor));
            }
            Some(class) => properties::read(node, class)?.body,
            None if tiles::is_solid_layer(node) && !parent.as_ref().is_some_and(is_body) => BodyDef::fixed(),
            None if node.clone().try_cast::<IsostepNode2D>().is_ok() => {
                return Err("this is only a base class. Use one of the nodes that extend it".into());
            }
            None => return Ok(None),
        };
        let mut ancestors =
            std::iter::successors(parent, |node| node.get_parent()).take_while(|node| node != world);
        if let Some(body) = ancestors.find(is_body) {
            let name = body.get_name();
            return Err(format!(
                "it is inside the body {name}. Put it beside that, and join them with a joint"
            )
            .into());
        }
        let (pose, (shapes, areas)) = (Pose::within(root, node)?, shapes_of(node)?);
        let mut def = def.position(pose.position).angle(pose.angle);
        def.shapes = shapes;
        Ok(Some(Self::Body { def, areas }))
    }
}

/// Moves a joint's definition out of the coordinates that have this pose.
pub fn place_joint(def: &mut JointDef, pose: Pose) {
    (def.anchor_a, def.anchor_b) = (pose.point(def.anchor_a), pose.point(def.anchor_b));
    if matches!(def.kind, JointKind::Prismatic | JointKind::Wheel) {
        def.axis = pose.direction(def.axis);
    }
}

fn joint_ends(world: &Gd<Node>, joint: &Gd<Node>) -> Result<Option<[String; 2]>> {
    let end = |property| -> Result<String> {
        let path: NodePath = get(joint, property)?;
        match joint.get_node_or_null(&path) {
            _ if path.is_empty() => Ok(ROOT.into()),
            Some(body) if is_solid(&body) && world.is_ancestor_of(&body) => Ok(path_in(world, &body)),
            _ => Err(format!("its `{property}` is not a body of its world").into()),
        }
    };
    Ok(Some([end("node_a")?, end("node_b")?]).filter(|ends| ends != &[ROOT; 2]))
}

/// The commands that make these parts, each with its path. They are in the order in which a scene file makes them, so
/// that an export gets the same ids. `frame` is the pose of the parts' root.
pub fn commands<'a>(
    parts: impl Iterator<Item = (&'a str, &'a Part)>,
    frame: Pose,
    mut has_ground: bool,
) -> Vec<(&'a str, Command)> {
    let mut commands = Vec::new();
    for (path, part) in parts {
        match part {
            Part::Body { def, .. } => {
                let pose = frame.then(Pose { position: def.position, angle: def.angle });
                let def = def.clone().name(path).position(pose.position).angle(pose.angle);
                commands.push((path, Command::spawn(def)));
            }
            Part::Joint { def, ends: Some([a, b]) } => {
                if (a == ROOT || b == ROOT) && !std::mem::replace(&mut has_ground, true) {
                    commands.push((ROOT, Command::spawn(BodyDef::fixed().name(ROOT))));
                }
                let mut def = def.clone().name(path);
                place_joint(&mut def, frame);
                commands.push((path, Command::add_joint(a.as_str(), b.as_str(), def)));
            }
            _ => {}
        }
    }
    commands.sort_by_key(|(path, command)| (matches!(command, Command::AddJoint { .. }), *path));
    commands
}

/// A world's nodes as the text of a scene file.
pub fn export(world: &Gd<Node>) -> Result<String> {
    let mut parts = Vec::new();
    for node in subtree(world) {
        let path = path_in(world, &node);
        let part = Part::of(world, world, &node).map_err(|error| format!("{path}: {error}"))?;
        parts.extend(part.map(|part| (path, part)));
    }
    let (def, mut setup) = (world_def(world)?, Vec::new());
    let mut trial = World::new(&def)?;
    for (path, command) in
        commands(parts.iter().map(|(path, part)| (&path[..], part)), Pose::default(), false)
    {
        trial.apply(&command).map_err(|error| format!("{path}: {error}"))?;
        setup.push(command);
    }
    Ok(isostep::scene::write(&def, &setup, &[])?)
}

/// Finds what is wrong with one node, by making it in a world of its own.
pub fn check(node: &Gd<Node>) -> Result {
    let class = class_of(node);
    // The root of a scene of its own is put into a world later.
    let top =
        || std::iter::successors(node.get_owner(), |node| node.get_owner()).last().unwrap_or(node.clone());
    let (world, def) = match world_of(node).map(Gd::upcast::<Node>) {
        Some(world) => (world.clone(), world_def(&world)?),
        None => (top(), class.map_or_else(WorldDef::new, |class| class.defaults.world.clone())),
    };
    let mut trial = World::new(&def)?;
    if class.is_some_and(|class| class.role == Role::World) {
        crate::input::declaration(node)?;
        // Tile layers have no warnings of their own to add to.
        for layer in subtree(node).iter().filter(|node| tiles::is_solid_layer(node)) {
            check(layer).map_err(|error| format!("{}: {error}", layer.get_name()))?;
        }
        return Ok(());
    }
    Pose::of(node)?;
    match Part::of(&world, &world, node)? {
        Some(Part::Joint { ends: Some([a, b]), .. }) if a == b => Err("its two bodies are the same".into()),
        Some(Part::Joint { mut def, .. }) => {
            let body = BodyDef::dynamic().position(def.anchor_a);
            (def.body_a, def.body_b) = (trial.spawn(&body)?, trial.spawn(&body)?);
            Ok(trial.add_joint(&def).map(drop)?)
        }
        _ if class.is_some()
            && !node.get_children().iter_shared().any(|child| shapes::is_shape_node(&child)) =>
        {
            Err("it has no shape. Add a CollisionShape2D or a CollisionPolygon2D as its child".into())
        }
        Some(Part::Body { def, .. }) => Ok(trial.spawn(&def).map(drop)?),
        _ => Ok(()),
    }
}
