//! Which of the resting records a delta is about.

use alloc::vec::Vec;

use super::State;

/// Each list is sorted, and may name what a state does not have.
#[derive(Default)]
pub(crate) struct Selection {
    pub islands: Vec<u32>,
    /// Sleeping joints.
    pub joints: Vec<u32>,
    /// A static body's id, above [`PART_BITS`](Self::PART_BITS) that say how much of it is meant: the index of a
    /// shape, [`NO_SHAPE`](Self::NO_SHAPE) or [`ALL_SHAPES`](Self::ALL_SHAPES).
    pub statics: Vec<u64>,
}

impl Selection {
    pub const PART_BITS: u32 = 17;
    pub const NO_SHAPE: u64 = 0xffff;
    pub const ALL_SHAPES: u64 = 0x1_0000;

    /// All in which two states differ. An island is taken whole.
    pub fn between(old: &State, new: &State) -> Self {
        let Self { mut islands, mut joints, mut statics } = Self::default();
        old.sleepers.changes(&new.sleepers, &mut |_, old, new| {
            islands.extend([old, new].into_iter().filter_map(|row| Some(row?.motion.island?.0)));
        });
        islands.sort_unstable();
        islands.dedup();
        old.sleeping_joints.changes(&new.sleeping_joints, &mut |id, _, _| joints.push(id as u32));
        old.level.changes(&new.level, &mut |id, old, new| {
            let (body, count) = (id << Self::PART_BITS, statics.len());
            let Some((old, new)) = old.zip(new) else { return statics.push(body | Self::ALL_SHAPES) };
            let [old, new] = [old, new].map(|row| &row.rigid_body.data.shapes);
            old.changes(new, &mut |index, _, _| statics.push(body | index));
            if statics.len() == count {
                statics.push(body | Self::NO_SHAPE);
            }
        });
        Self { islands, joints, statics }
    }
}
