//! Keeps joints and their components in step.

use bevy_ecs::prelude::*;
use isostep::{BodyId, Error, JointDef, JointId};

use super::{Push, contents, take_unclaimed};
use crate::components::SpawnOrder;
use crate::links::{JointLink, Links};
use crate::{Joint, JointHandle};

pub(crate) type Joints<'w, 's> =
    Query<'w, 's, (Entity, &'static mut Joint, Option<&'static JointHandle>, &'static SpawnOrder)>;

const NO_BODY: Error = Error::Invalid { what: "each of its two entities", why: "must have a `RigidBody`" };

pub(super) fn relink(links: &mut Links, joints: &Joints) {
    links.joints.clear();
    for (entity, joint, handle, _) in joints {
        links.joints.extend(handle.map(|handle| (handle.0, JointLink { entity, joint: joint.clone() })));
    }
}

/// Whether the engine can change one joint into the other without making it again.
fn is_adjustable(old: &Joint, new: &Joint) -> bool {
    let mut adjusted = old.def.clone().with_settings(new.def.settings());
    (adjusted.max_torque, adjusted.rest) = (new.max_torque, new.rest.or(old.rest));
    old.bodies == new.bodies && adjusted == new.def
}

/// Makes all of the changes, or none.
fn adjust(engine: &mut isostep::World, id: JointId, old: &JointDef, new: &JointDef) -> Result<(), Error> {
    let mut set = |def: &JointDef, rest| {
        engine.edit_joint(id, |settings| *settings = def.settings())?;
        if old.max_torque != new.max_torque {
            engine.set_joint_max_torque(id, def.max_torque)?;
        }
        Option::map_or(rest, Ok(()), |rest: isostep::Fx| engine.set_joint_rest(id, rest))
    };
    set(new, new.rest.filter(|_| new.rest != old.rest)).inspect_err(|_| _ = set(old, None))
}

impl Push<'_, '_, '_> {
    pub(super) fn update_joints(&mut self, joints: &mut Joints, body_of: impl Fn(Entity) -> Option<BodyId>) {
        let (mut new, mut edited, mut claimed) = (Vec::new(), Vec::new(), Vec::new());
        for (entity, joint, handle, &order) in joints.iter_mut() {
            let linked = handle.and_then(|handle| self.links.joints.get_key_value(&handle.0));
            match linked.filter(|(_, link)| link.entity == entity) {
                // It has gone with one of its bodies, or the rules have removed it.
                Some((&id, link)) if link.joint.bodies == joint.bodies && self.engine.joint(id).is_err() => {
                    self.remove::<Joint>(entity);
                }
                Some((&id, link)) if !joint.is_changed() || link.joint == *joint => claimed.push(id),
                Some((&id, link)) if is_adjustable(&link.joint, &joint) => {
                    claimed.push(id);
                    edited.push((id, entity));
                }
                _ => new.push((joint.bodies.map(&body_of), contents(&joint.def), order, entity)),
            }
        }

        if claimed.len() != self.links.joints.len() {
            claimed.sort_unstable();
        }
        let is_claimed = |id, _: &JointLink| claimed.binary_search(&id).is_ok();
        for (id, link) in take_unclaimed(&mut self.links.joints, claimed.len(), is_claimed) {
            _ = self.engine.remove_joint(id);
            self.remove::<JointHandle>(link.entity);
        }

        edited.sort_unstable();
        for (id, entity) in edited {
            let mut joint = joints.get_mut(entity).expect("it was just seen").1;
            let link = self.links.joints.get_mut(&id).expect("it was just seen");
            let outcome = adjust(self.engine, id, &link.joint, &joint);
            match outcome {
                Ok(()) => link.joint.clone_from(&joint),
                Err(_) => *joint = link.joint.clone(),
            }
            self.check(entity, "Joint", outcome);
        }

        new.sort_unstable();
        for (bodies, _, _, entity) in new {
            let joint = joints.get(entity).expect("it was just seen").1.clone();
            let outcome = bodies[0].zip(bodies[1]).ok_or(NO_BODY).and_then(|ids| {
                let mut def = joint.def.clone();
                (def.body_a, def.body_b) = ids;
                self.engine.add_joint(&def)
            });
            let Some(id) = self.check(entity, "Joint", outcome) else {
                self.remove::<(Joint, JointHandle)>(entity);
                continue;
            };
            self.links.joints.insert(id, JointLink { entity, joint });
            self.commands.entity(entity).insert(JointHandle(id));
        }
    }
}
