//! The functions that the scripts in `addon/` call. Each takes the node that it is about, and reports its own errors.

mod body;
mod matches;
mod math;
mod queries;
mod state;
pub mod verify;
mod world;

use std::rc::Rc;

use godot::prelude::*;

use crate::Result;
use crate::convert::report;
use crate::stage::{Member, Stage};

#[derive(GodotClass)]
#[class(no_init)]
pub struct IsostepNative;

#[godot_api]
impl IsostepNative {
    /// The value of a declared property: the engine's, or else the one that the node has stored.
    #[func]
    fn read(node: Gd<Node>, name: String, stored: Variant) -> Variant {
        let live = Stage::with_member(&node, |stage, member| stage.get_property(member, &name));
        live.flatten().map_or(stored, crate::properties::to_variant)
    }

    /// Sets a declared property in the engine. False if the node is to store it instead.
    #[func]
    fn write(node: Gd<Node>, name: String, value: Variant) -> bool {
        let outcome = Stage::with_member(&node, |stage, member| stage.set_property(member, &name, &value));
        outcome.is_some_and(|outcome| {
            outcome.inspect_err(|error| report(node.get_name(), error)).unwrap_or(true)
        })
    }

    /// What the editor warns of, or an empty string.
    #[func]
    fn check(node: Gd<Node>) -> String {
        crate::blueprint::check(&node).err().map(|error| error.to_string()).unwrap_or_default()
    }
}

/// Acts on the world that a node is in. An error is reported, and gives the default result.
fn on_stage<T: Default>(node: &Gd<Node>, act: impl FnOnce(&Rc<Stage>) -> Result<T>) -> T {
    Stage::of(node)
        .and_then(|stage| act(&stage))
        .inspect_err(|error| report(node.get_name(), error))
        .unwrap_or_default()
}

fn on_member<T: Default>(node: &Gd<Node>, act: impl FnOnce(&Stage, &Member) -> Result<T>) -> T {
    // A script may go on after it has despawned its own node.
    if !node.is_inside_tree() && node.is_node_ready() {
        return T::default();
    }
    on_stage(node, |stage| {
        let member = stage.member(node);
        act(stage, member.as_ref().ok_or("it is not in the world yet. Do this after `spawn` returns")?)
    })
}
