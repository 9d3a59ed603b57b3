//! Puts each body's node where its body is: exactly for scripts in a tick, and smoothly for drawing.

use isostep::{BodyId, BodyKind, MotionTracker, World};

use super::{Member, Phase, Stage};
use crate::blueprint::Part;
use crate::convert::{Pose, fx, report, vec2, vector2};

#[derive(Default)]
pub struct Poses {
    tracker: MotionTracker,
    /// The bodies that were last shown somewhere between two ticks.
    smoothed: Vec<BodyId>,
}

impl Stage {
    fn show(&self, member: &Member, pose: Pose) {
        let pose = member.to_parent.get().then(pose);
        let (position, rotation) = (vector2(pose.position), pose.angle.to_f64() as f32);
        let old = member.shown.replace((position, rotation));
        if let Some(node) = member.handle.as_ref().filter(|_| old != (position, rotation)) {
            self.setters.place(node, position, (old.1 != rotation).then_some(rotation));
        }
    }

    /// Prepares the node of a body that has arrived.
    pub(super) fn watch_pose(&self, member: &Member) {
        if let (Some(parent), Some(mut node)) =
            (member.node.get_parent(), member.handle.as_ref().map(|handle| handle.node.clone()))
        {
            member.to_parent.set(Pose::within(&self.root, &parent).unwrap_or_default().inverse());
            member.shown.set((node.get_position(), node.get_rotation()));
            node.set_notify_local_transform(true);
        }
    }

    /// For when ids may have changed hands.
    pub(super) fn forget_poses(&self) {
        self.poses.take();
    }

    pub fn show_body(&self, member: &Member) {
        if let Some(Part::Body { .. }) = member.part {
            let pose = self.read(|world| Some(world.body(world.find_body(&member.path)?).ok()?.into()));
            pose.inspect(|&pose| self.show(member, pose));
        }
    }

    /// Shows every body where it is.
    pub(super) fn show_exactly(&self) {
        let (tree, Poses { tracker, smoothed }) = (self.tree.borrow(), &mut *self.poses.borrow_mut());
        smoothed.drain(..).for_each(|id| tracker.forget(id));
        let mut next = 0;
        self.read(|world| {
            tracker.update(world, true, &mut |id, body| {
                body.zip(tree.next_body(id, &mut next))
                    .inspect(|(body, member)| self.show(member, (*body).into()));
            });
        });
    }

    /// Shows what moves where `pose` has it, and the rest where it is.
    pub(super) fn show_smoothly(&self, world: &World, pose: impl Fn(BodyId) -> Option<Pose>) {
        let (tree, Poses { tracker, smoothed }) = (self.tree.borrow(), &mut *self.poses.borrow_mut());
        tracker.update(world, true, &mut |id, body| {
            let resting = body.filter(|body| body.kind() == BodyKind::Static || body.is_asleep());
            resting.and_then(|body| tree.body(id).map(|member| self.show(member, body.into())));
        });
        smoothed.clear();
        let mut next = 0;
        for id in world.moving_bodies().map(|body| body.id()) {
            if let Some((member, pose)) = tree.next_body(id, &mut next).zip(pose(id)) {
                self.show(member, pose);
                smoothed.push(id);
            }
        }
    }

    /// Teleports a body whose node a script has moved.
    pub fn follow_node(&self, member: &Member) {
        let node = member
            .handle
            .as_ref()
            .map(|handle| &handle.node)
            .filter(|_| self.phase.get() != Phase::Arranging);
        let (Some(node), Some(id)) = (node, self.read(|world| world.find_body(&member.path))) else { return };
        let (position, rotation) = (node.get_position(), node.get_rotation());
        let (old, parent) = (member.shown.replace((position, rotation)), member.to_parent.get().inverse());
        let outcome = Pose::of(&member.node).and_then(|_| {
            self.edit(|world| {
                if position != old.0 {
                    world.set_position(id, parent.point(vec2(position)?))?;
                }
                if rotation != old.1 {
                    world.set_angle(id, parent.angle + fx(rotation.into())?)?;
                }
                Ok(())
            })
        });
        outcome.unwrap_or_else(|error| report(&member.path, error));
        self.poses.borrow_mut().tracker.forget(id);
    }
}
