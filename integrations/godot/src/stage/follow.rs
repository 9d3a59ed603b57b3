//! Takes in the nodes that Godot's own calls put into a world, and lets go of those that they take out.

use std::mem::take;
use std::rc::Rc;

use godot::prelude::*;

use super::member::is_within;
use super::{Audit, Member, Phase, Stage};
use crate::Result;
use crate::blueprint::{path_in, world_of};
use crate::convert::{Pose, report};

impl Stage {
    /// Takes in the world's own scene, and listens for changes to it.
    pub(super) fn populate(self: &Rc<Self>) {
        let branch = self
            .during(Phase::Arranging, || self.keep_branch(Member::all_in(&self.root, &self.root), "", false));
        self.create(&branch);
        for (signal, is_added) in [("node_added", true), ("node_removed", false)] {
            let stage = Rc::downgrade(self);
            let listener = Callable::from_linked_fn(signal, &self.root, move |arguments| {
                let (Some(stage), Ok(node)) = (stage.upgrade(), arguments[0].try_to::<Gd<Node>>()) else {
                    return;
                };
                match stage.member(&node) {
                    _ if stage.phase.get() == Phase::Arranging => {}
                    Some(member) if !is_added => stage.tree.borrow_mut().removed.push(member),
                    _ if is_added && stage.root.is_ancestor_of(&node) => {
                        stage.tree.borrow_mut().added.push(node)
                    }
                    _ => {}
                }
            });
            self.root.get_tree().connect(signal, &listener);
        }
    }

    /// Catches up with `add_child`, `remove_child` and `free`.
    pub(super) fn follow_tree(&self) {
        if !matches!(self.phase.get(), Phase::Idle | Phase::Tick) {
            return;
        }
        let (added, removed) = {
            let mut tree = self.tree.borrow_mut();
            (take(&mut tree.added), take(&mut tree.removed))
        };
        let is_inside = |node: &Gd<Node>| {
            node.is_instance_valid() && world_of(node).is_some_and(|world| world.upcast() == self.root)
        };
        for member in removed {
            if !member.is_present.get()
                || (is_inside(&member.node) && path_in(&self.root, &member.node) == member.path)
            {
                continue;
            } else if member.is_simulated() && self.is_shared() {
                report(&member.path, "it was freed or removed, which no rollback can undo. Use `despawn`");
            }
            self.withdraw(&member);
            self.disown(&member);
        }
        let mut last_root: Option<Gd<Node>> = None;
        for node in added {
            // A node is added before its children.
            if !is_inside(&node) || self.member(&node).is_some() {
                continue;
            } else if !last_root
                .as_ref()
                .is_some_and(|root| root.is_instance_valid() && root.is_ancestor_of(&node))
            {
                self.adopt(&node).unwrap_or_else(|error| report(path_in(&self.root, &node), error));
                last_root = Some(node);
            }
        }
    }

    /// Whether other machines play this world too.
    fn is_shared(&self) -> bool {
        self.in_match.get() || self.audit.get() == Audit::Record
    }

    fn adopt(&self, node: &Gd<Node>) -> Result {
        let members = self.during(Phase::Arranging, || Member::all_in(&self.root, node));
        if !members.iter().any(|member| member.is_simulated()) {
            return Ok(());
        } else if self.is_shared() {
            return Err(
                "it came by `add_child`, which no rollback can undo, and is left out. Use `spawn`".into()
            );
        }
        let (pose, branch) = (Pose::of(node)?, self.keep_branch(members, "", false));
        self.admit(&branch, pose);
        Ok(())
    }

    /// Leaves a node, and all that is in it, to whoever has taken it out of the world.
    fn disown(&self, gone: &Member) {
        let is_kept = |member: &Rc<Member>| !is_within(&member.path, &gone.path);
        self.tree.borrow_mut().branches.retain(|path, branch| {
            if !is_within(path, &gone.path) && !branch.members.iter().all(is_kept) {
                let branch = Rc::make_mut(branch);
                branch.members.retain(is_kept);
                branch.scripted.retain(is_kept);
            }
            !is_within(path, &gone.path)
        });
    }
}
