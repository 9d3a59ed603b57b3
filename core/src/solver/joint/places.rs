//! Where each joint's bodies are.

use alloc::vec::Vec;

use crate::def::Holds;
use crate::state::{IdList, Place, RigidBody, Shared, State, StoredJointDef};

#[derive(Clone, Default)]
pub(super) struct Places {
    /// One for each of the state's joints.
    pub list: Vec<[Place; 2]>,
    /// The records that they were found from.
    joint_defs: Shared<IdList<StoredJointDef>>,
    moving: Shared<IdList<RigidBody>>,
}

impl Places {
    /// Finds each joint's bodies, unless the records are those of last time. Returns whether it had to.
    pub fn locate(&mut self, state: &State) -> bool {
        if self.joint_defs.is(&state.joints) && self.moving.is(&state.moving) {
            return false;
        }
        (self.joint_defs, self.moving) = (state.joints.clone(), state.moving.clone());
        let place = |id| state.find(id).expect("a joint goes with its bodies");
        self.list.clear();
        self.list.extend(state.joints.iter().map(|joint_def| match joint_def.kind.model().holds {
            Holds::Nothing => [place(joint_def.body_a); 2],
            _ => [place(joint_def.body_a), place(joint_def.body_b)],
        }));
        true
    }
}
