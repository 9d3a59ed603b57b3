//! A state as files and diffs have it, with resting records in sorted lists like the rest.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Dormant, IdList, Listed, Motion, Resting, RigidBody, Selection, State, Table};
use crate::def::BodyId;
use crate::error::{Error, require};

/// The lists that only a [`Flat`] has.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Unpacked {
    /// Static bodies, perhaps with only some of their shapes.
    pub level: IdList<RigidBody>,
    /// One for each of `level`.
    pub level_motions: Vec<Motion>,
    /// The contacts of sleepers, sorted by pair.
    pub dormant: Vec<Dormant>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Flat {
    /// Its lists hold sleepers and their joints too. Its tables and lookups are as they were before unpacking.
    pub state: State,
    pub unpacked: Unpacked,
}

impl Flat {
    /// Unpacks the resting records that are selected, or else all.
    pub fn of(source: &State, selection: Option<&Selection>) -> Self {
        let (mut state, mut unpacked) = (source.clone(), Unpacked::default());
        let mut add_static = |rigid_body: Arc<RigidBody>, motion: Motion| {
            unpacked.level.push(rigid_body);
            unpacked.level_motions.push(motion);
        };
        let (sleepers, joints) = match selection {
            Some(Selection { islands, joints, statics }) => {
                for parts in statics.chunk_by(|a, b| a >> Selection::PART_BITS == b >> Selection::PART_BITS) {
                    if let Some(row) = source.level.get(parts[0] >> Selection::PART_BITS) {
                        add_static(with_shapes(row, parts, source), row.motion);
                    }
                }
                (source.bodies_in(islands), joints.clone())
            }
            None => {
                source.level.iter().for_each(|row| add_static(row.rigid_body.clone(), row.motion));
                (source.sleepers.keys(), source.sleeping_joints.keys())
            }
        };
        unpacked.dormant = state.list_sleepers(&sleepers);
        state.list_joints(&joints);
        Self { state, unpacked }
    }

    /// The state in which these lists take the place of those of `base`, whose tables and lookups this one has. The
    /// lists have been [checked](Self::checked); this refuses only ids and names that repeat.
    pub fn pack(self, base: &Self) -> Result<State, Error> {
        let Self { mut state, unpacked } = self;
        state.forget_sleepers(&base.sleepers());
        let mut joints: Vec<_> = base.state.joints.ids().iter().map(|id| id.0).collect();
        joints.retain(|&id| state.sleeping_joints.get(id.into()).is_some());
        state.forget_joints(&joints);
        pack_level(&mut state, &unpacked, &base.unpacked)?;
        let (moving, joints) = (state.moving.clone(), state.joints.clone());
        let is_new = moving.ids().iter().all(|&id| state.resting(id).is_none());
        require(is_new, "an id", "names two bodies")?;
        let is_new = joints.ids().iter().all(|id| state.sleeping_joints.get(id.0.into()).is_none());
        require(is_new, "an id", "names two joints")?;

        let bodies = [[&base.unpacked.level, &unpacked.level], [&base.state.moving, &moving]];
        for [old, new] in bodies {
            only_in(old, new).for_each(|rigid_body| state.lookups.set_body(&rigid_body.def, false));
        }
        for [old, new] in bodies {
            for RigidBody { def, .. } in only_in(new, old) {
                if let Some(name) = def.name.as_deref().filter(|name| state.find_body_named(name).is_some()) {
                    return Err(Error::DuplicateName { kind: "body", name: name.into() });
                }
                state.lookups.set_body(def, true);
            }
        }
        only_in(&base.state.joints, &joints).for_each(|def| state.lookups.set_joint(def, false));
        for def in only_in(&joints, &base.state.joints) {
            if let Some(name) = def.name.as_deref().filter(|name| state.find_joint_named(name).is_some()) {
                return Err(Error::DuplicateName { kind: "joint", name: name.into() });
            }
            state.lookups.set_joint(def, true);
        }
        state.put_to_sleep(&unpacked.dormant.iter().map(|dormant| dormant.contact).collect::<Vec<_>>());
        Ok(state)
    }

    /// The ids of the sleepers in the lists.
    pub(super) fn sleepers(&self) -> Vec<u32> {
        let bodies = self.state.moving.ids().iter().zip(&self.state.motions);
        bodies.filter_map(|(id, motion)| motion.island.map(|_| id.0)).collect()
    }
}

/// A static body with the selected shapes.
fn with_shapes(Resting { rigid_body, .. }: &Resting, parts: &[u64], state: &State) -> Arc<RigidBody> {
    let mut shapes = Table::Empty;
    for part in parts.iter().map(|part| part % (1 << Selection::PART_BITS)) {
        if part == Selection::ALL_SHAPES {
            return rigid_body.clone();
        }
        shapes.set(part, rigid_body.data.shapes.get(part).cloned());
    }
    Arc::new(RigidBody::new(rigid_body.def.clone(), shapes, state.settings.units))
}

/// Makes the changes from `old` to `new` in the state's static bodies.
fn pack_level(state: &mut State, new: &Unpacked, old: &Unpacked) -> Result<(), Error> {
    for &BodyId(id) in old.level.ids().iter().filter(|&&id| new.level.find(id).is_none()) {
        state.level.set(id.into(), None);
    }
    for (row, &motion) in new.level.iter().zip(&new.level_motions) {
        let rigid_body = match (old.level.find(row.def.id), state.resting(row.def.id)) {
            (Some(index), Some(whole)) if old.level[index] == *row && whole.motion == motion => continue,
            (Some(index), Some(whole)) => {
                let mut shapes = whole.rigid_body.data.shapes.clone();
                let apply = &mut |index, _: Option<&_>, shape: Option<&_>| shapes.set(index, shape.cloned());
                old.level[index].data.shapes.changes(&row.data.shapes, apply);
                Arc::new(RigidBody::new(row.def.clone(), shapes, state.settings.units))
            }
            (_, other) => require(other.is_none(), "an id", "names two bodies").map(|()| row.clone())?,
        };
        state.level.put(rigid_body, motion, Vec::new());
    }
    Ok(())
}

/// The records of one list that are not, as allocations, in another.
fn only_in<'a, T: Listed>(these: &'a IdList<T>, those: &'a IdList<T>) -> impl Iterator<Item = &'a T> {
    let these = if core::ptr::eq(these, those) { &[] } else { &these[..] };
    let is_lone =
        |record: &&Arc<T>| those.find(record.id()).is_none_or(|at| !Arc::ptr_eq(record, &those[at]));
    these.iter().filter(is_lone).map(|record| &**record)
}
