//! The colliders of static and sleeping bodies. They are patched shape by shape, from the difference between two
//! versions of the state's table.

use alloc::sync::{Arc, Weak};
use core::ops::Range;

use spin::mutex::SpinMutex;

use super::layout::Layout;
use super::tree::Tree;
use crate::def::BodyKind;
use crate::geometry::Units;
use crate::math::local::Local;
use crate::state::{Index, PieceKey, Resting, Shape, Table};

/// A tree of resting colliders is built again when patches have doubled its girth.
const LOOSE_QUARTERS: i64 = 4;

#[derive(Clone, Default)]
pub(crate) struct RestingIndex {
    pub(super) tree: Tree,
    /// The slot of each shape's first collider.
    first_slots: Index,
}

impl RestingIndex {
    /// The slots of a shape's colliders.
    pub(super) fn slots(&self, shape: PieceKey, layout: &Layout) -> Option<Range<usize>> {
        Some(layout.parts_from(self.first_slots.find(shape.shape_bits(), &|_| true)? as usize))
    }

    /// Makes the colliders of `old` those of `new`, and visits each slot that it fills or frees.
    pub(super) fn patch(
        &mut self,
        layout: &mut Layout,
        [old, new]: [&Table<Resting>; 2],
        units: Units,
        changed: &mut dyn FnMut(usize),
    ) {
        for_each_changed_shape(old, new, &mut |resting, shape, exists| {
            let key = PieceKey::new(false, resting.rigid_body.def.id.shape(shape.index), 0);
            let slots = match exists {
                true => layout.add_resting(resting, shape, units),
                false => self.slots(key, layout).expect("each shape of the old table has been laid out"),
            };
            self.first_slots.set(key.shape_bits(), slots.start as u32, exists);
            for slot in slots.clone() {
                match exists {
                    true => self.tree.insert(
                        slot as u32,
                        layout.colliders[slot].bounds,
                        layout.colliders[slot].filter.category,
                    ),
                    false => self.tree.remove(slot as u32),
                }
                changed(slot);
            }
            if !exists {
                layout.remove(slots);
            }
        });
        self.tree.settle(LOOSE_QUARTERS);
    }
}

impl Layout {
    fn add_resting(
        &mut self,
        Resting { rigid_body, motion, .. }: &Resting,
        shape: &Shape,
        units: Units,
    ) -> Range<usize> {
        let center =
            if rigid_body.def.kind == BodyKind::Static { Local::ZERO } else { rigid_body.data.center };
        let (slots, rotation) = (self.add(rigid_body, &[shape]), motion.angle.rotation());
        self.place(
            slots.clone(),
            rigid_body,
            motion.locate(center, rotation, units),
            rotation,
            units,
            |_, _| {},
        );
        slots
    }
}

/// Visits each shape that has gone from its place, with `false`, and then each that has come, with `true`.
pub(crate) fn for_each_changed_shape(
    old: &Table<Resting>,
    new: &Table<Resting>,
    visit: &mut dyn FnMut(&Resting, &Shape, bool),
) {
    old.changes(new, &mut |_, old, new| {
        let mut compare = |old: Option<&Arc<Resting>>, new: Option<&Arc<Resting>>| {
            let [before, after] =
                [old, new].map(|row| row.map_or(&Table::Empty, |row| &row.rigid_body.data.shapes));
            before.changes(after, &mut |_, gone, come| {
                for (row, shape, exists) in [(old, gone, false), (new, come, true)] {
                    if let Some((row, shape)) = row.zip(shape) {
                        visit(row, shape, exists);
                    }
                }
            });
        };
        // The other shapes of a sleeper decide where its centre of mass is.
        let is_in_place = old.zip(new).is_some_and(|(old, new)| {
            (old.motion.position, old.motion.angle) == (new.motion.position, new.motion.angle)
                && (old.rigid_body.def.kind == BodyKind::Static || old.rigid_body == new.rigid_body)
        });
        if is_in_place {
            compare(old, new);
        } else {
            compare(old, None);
            compare(None, new);
        }
    });
}

/// The colliders of the static bodies.
#[derive(Clone, Default)]
pub(crate) struct LevelIndex {
    pub layout: Layout,
    pub(super) index: RestingIndex,
}

impl LevelIndex {
    /// The index of a level. Worlds that begin with the same table share one, until they edit it.
    pub(super) fn of(level: &Table<Resting>, units: Units) -> Arc<Self> {
        let known = match level {
            Table::Branch(root) => Some(root.attachment.get_or_init(SpinMutex::<Weak<Self>>::default)),
            _ => None,
        };
        known.and_then(|known| known.lock().upgrade()).unwrap_or_else(|| {
            let (mut layout, mut index) = (Layout::default(), RestingIndex::default());
            index.patch(&mut layout, [&Table::Empty, level], units, &mut |_| {});
            let built = Arc::new(Self { layout, index });
            known.inspect(|known| *known.lock() = Arc::downgrade(&built));
            built
        })
    }
}
