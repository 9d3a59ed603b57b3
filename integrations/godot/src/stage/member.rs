//! What a stage knows of one node.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;
use isostep_godot_classes::{Class, Record, Role};

use super::setters::Handle;
use crate::blueprint::{Part, path_in, subtree};
use crate::convert::{Pose, report};
use crate::data::Data;
use crate::properties::class_of;
use crate::shapes::is_shape_node;

pub struct Member {
    pub node: Gd<Node>,
    /// In its world. It is also the name of its body or its joint.
    pub path: String,
    pub class: Option<&'static Class>,
    /// In the coordinates of its instance's root, as it was when it first arrived.
    pub part: Option<Part>,
    /// Where it goes back to, if a rollback undoes its despawning.
    pub home: Option<(Gd<Node>, i32)>,
    pub has_tick: bool,
    pub has_after_step: bool,
    /// Whether it wants signals of what it touches.
    pub is_monitor: bool,
    /// The names of its properties that roll back, and their values when it first arrived.
    pub variables: Vec<(String, StringName)>,
    pub initial: OnceCell<BTreeMap<String, Data>>,
    /// Its script's other variables, each with its hash when the tick began.
    pub audited: RefCell<Option<Vec<(StringName, u32)>>>,
    pub is_present: Cell<bool>,
    /// Of a body: the world's pose in its parent's coordinates, and the position and rotation that it was last given.
    pub to_parent: Cell<Pose>,
    pub shown: Cell<(Vector2, f32)>,
    /// The same node, if it has a position.
    pub handle: Option<Handle>,
}

impl Member {
    /// The members among a node and its descendants, in the order of the tree. A mistake is reported, and leaves its
    /// node out of the physics.
    pub fn all_in(world: &Gd<Node>, root: &Gd<Node>) -> Vec<Rc<Self>> {
        // Any node with children may be despawned, as the root of an instanced scene may.
        let is_member = |node: &Gd<Node>| {
            node == root
                || node.get_script().is_some()
                || node.get_child_count() > 0
                || node.is_class("TileMapLayer")
                || node.is_class("IsostepNode2D")
        };
        subtree(root)
            .into_iter()
            .filter(is_member)
            .map(|node| Rc::new(Self::new(world, root, node)))
            .collect()
    }

    fn new(world: &Gd<Node>, root: &Gd<Node>, mut node: Gd<Node>) -> Self {
        let (path, class) = (path_in(world, &node), class_of(&node));
        let part = Part::of(world, root, &node).inspect_err(|error| report(&path, error)).ok().flatten();
        let mut names = Vec::new();
        if let Some(class) = class.filter(|class| class.role == Role::Character) {
            let settings = class.properties.iter().filter(|property| property.record == Record::Move);
            names.extend(settings.map(|property| property.name.clone()).chain(["_last_move".into()]));
        }
        if node.has_method("_rollback_properties") {
            match node.call("_rollback_properties", &[]).try_to_relaxed::<PackedStringArray>() {
                Ok(declared) => names.extend(declared.as_slice().iter().map(GString::to_string)),
                Err(_) => report(&path, "`_rollback_properties` must return an array of names"),
            }
        }
        names.retain(|name| {
            let exists = name.to_variant().evaluate(&node.to_variant(), VariantOperator::IN);
            let exists = exists.is_some_and(|exists| exists.booleanize());
            if !exists {
                report(&path, format!("`_rollback_properties` names `{name}`, which it does not have"));
            }
            // The engine rolls these back itself.
            let is_pose = part.is_some() && ["position", "rotation"].contains(&name.as_str());
            let property = class.and_then(|class| class.property(name));
            exists && !is_pose && property.is_none_or(|property| property.record == Record::Move)
        });
        Self {
            home: node.get_parent().map(|parent| (parent, node.get_index())),
            has_tick: node.has_method("_tick"),
            has_after_step: node.has_method("_after_step"),
            is_monitor: class
                .is_some_and(|class| class.role == Role::Area || node.get("contact_monitor").booleanize()),
            variables: names.iter().map(|name| (name.clone(), name.into())).collect(),
            initial: OnceCell::new(),
            audited: RefCell::default(),
            is_present: Cell::new(false),
            to_parent: Cell::default(),
            shown: Cell::default(),
            handle: node.clone().try_cast().ok().map(Handle::new),
            node,
            path,
            class,
            part,
        }
    }

    /// Whether the game depends on it, as it does not on a sprite.
    pub fn is_simulated(&self) -> bool {
        self.part.is_some() || self.has_tick || self.has_after_step || !self.variables.is_empty()
    }

    /// Whether it runs a script of the game's own, or has properties that roll back.
    pub fn is_scripted(&self) -> bool {
        let is_own = |class: &Class| {
            self.node.get_script().is_some_and(|script| script.get_global_name() == &*class.name)
        };
        !self.variables.is_empty() || (self.node.get_script().is_some() && !self.class.is_some_and(is_own))
    }

    /// Whether it is in the world, and has not been freed.
    pub fn is_live(&self) -> bool {
        self.is_present.get() && self.node.is_instance_valid()
    }
}

/// Whether a path is another, or leads through it.
pub fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// A digest of the properties that a scene's part in the game starts from, to tell whether its `_ready` sets any.
pub fn fingerprint(root: &Gd<Node>) -> u32 {
    let mut values = VarArray::new();
    for mut node in subtree(root) {
        let (class, is_shape) = (class_of(&node), is_shape_node(&node));
        let mut names = Vec::from_iter(
            class.iter().flat_map(|class| &class.properties).map(|property| GString::from(&property.name)),
        );
        if class.is_some() || is_shape || node == *root {
            names.extend(["position", "rotation", "shape", "polygon", "disabled"].map(GString::from));
        }
        if node.has_method("_rollback_properties") {
            let declared = node.call("_rollback_properties", &[]).try_to_relaxed::<PackedStringArray>();
            names.extend(declared.unwrap_or_default().to_vec());
        }
        values.extend(names.iter().map(|name| node.get(&StringName::from(name))));
    }
    values.hash_u32()
}
