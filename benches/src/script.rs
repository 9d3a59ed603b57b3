//! Edits of a running world, as data that every engine can apply.

use serde::Serialize;

use crate::scene::{Body, Point, Scene};

/// Names a body: its index in the scene, or a later number that its spawn gave it.
pub type Slot = usize;

/// A hinge, with its anchor in the world and in the frame of each of its bodies.
#[derive(Clone, Copy, Serialize)]
pub struct Link {
    pub ends: [(Slot, Point); 2],
    pub anchor: Point,
    pub limits: Option<[f64; 2]>,
}

#[derive(Clone, Serialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Edit {
    Spawn { slot: Slot, body: Body },
    Join(Link),
    Remove { slot: Slot },
    RemoveShape { slot: Slot, shape: usize },
    Velocity { slot: Slot, velocity: Point },
    Gravity { gravity: Point },
}

#[derive(Clone, Serialize)]
pub struct Script {
    /// The edits before each step. It is empty in a sealed scene.
    pub ticks: Vec<Vec<Edit>>,
    /// Each rollback frame adds the next of these to the edits of its first step, in rotation.
    pub corrections: Vec<Edit>,
}

impl Default for Script {
    /// No edits, and corrections that reach every body, so that no frame repeats the one before.
    fn default() -> Self {
        let corrections = [-10.01, -9.99].map(|y| Edit::Gravity { gravity: [0.0, y] }).into();
        Self { ticks: Vec::new(), corrections }
    }
}

impl Scene {
    /// The edits that make its bodies and joints, in slots from `first` on.
    pub fn spawns(&self, first: Slot) -> impl Iterator<Item = Edit> {
        let bodies = (first..).zip(&self.bodies).map(|(slot, body)| Edit::Spawn { slot, body: body.clone() });
        bodies.chain(self.joints.iter().map(move |hinge| {
            let ends = self.ends(hinge).map(|(index, anchor)| (first + index, anchor));
            Edit::Join(Link { ends, anchor: hinge.anchor, limits: hinge.limits })
        }))
    }

    /// What is in the world after so many ticks of the script: the body in each slot, and the hinges.
    pub fn contents(&self, ticks: usize) -> (Vec<Option<Body>>, Vec<Link>) {
        let (mut bodies, mut links) = (Vec::new(), Vec::new());
        for edit in self.spawns(0).chain(self.script.ticks.iter().take(ticks).flatten().cloned()) {
            match edit {
                Edit::Spawn { slot, body } => put(&mut bodies, slot, Some(body)),
                Edit::Join(link) => links.push(link),
                Edit::Remove { slot } => bodies[slot] = None,
                _ => {}
            }
        }
        links.retain(|link| link.ends.iter().all(|&(slot, _)| bodies[slot].is_some()));
        (bodies, links)
    }
}

/// Fills a slot. A spawn takes the next one, or when a rollback repeats it the one that it had.
pub fn put<T>(slots: &mut Vec<T>, slot: Slot, value: T) {
    match slots.get_mut(slot) {
        Some(old) => *old = value,
        None => slots.insert(slot, value),
    }
}
