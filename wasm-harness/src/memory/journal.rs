//! The blocks that one call has allocated, so that they can be freed if it traps.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::mem::ManuallyDrop;

use wasm_bindgen::prelude::*;

use super::ALLOCATOR;

/// An address, or null, and the layout of the block there unless it has been freed.
type Slot = (*mut u8, Option<Layout>);

/// A hash table with linear probing. An address keeps its slot, since it is soon handed out again.
struct Journal {
    slots: Vec<Slot>,
    taken: usize,
    least_size: usize,
}

thread_local! {
    /// Empty while it is being written, so that its own blocks stay out of it.
    static JOURNAL: Cell<Option<ManuallyDrop<Journal>>> = const { Cell::new(None) };
    static IS_OPEN: Cell<bool> = const { Cell::new(false) };
}

fn find(slots: &mut [Slot], block: *mut u8) -> &mut Slot {
    let mut at =
        ((u64::from((block.addr() as u32).wrapping_mul(0x9e37_79b1)) * slots.len() as u64) >> 32) as usize;
    while slots[at].0 != block && !slots[at].0.is_null() {
        at = (at + 1) % slots.len();
    }
    &mut slots[at]
}

impl Journal {
    /// Whether there is a free slot. Without memory for one, the call is about to trap anyway.
    fn make_room(&mut self) -> bool {
        if 4 * self.taken < 3 * self.slots.len() {
            return true;
        }
        let (mut slots, length) = (Vec::new(), 2 * self.slots.len().max(32));
        if slots.try_reserve_exact(length).is_err() {
            return false;
        }
        slots.resize(length, (std::ptr::null_mut(), None));
        for slot in self.slots.iter().filter(|slot| !slot.0.is_null()) {
            *find(&mut slots, slot.0) = *slot;
        }
        self.slots = slots;
        true
    }

    fn note(&mut self, block: *mut u8, layout: Option<Layout>) {
        if layout.is_some_and(|layout| layout.size() < self.least_size) {
            return;
        }
        // To go on without a note would leak the rest of the call, so it ends here.
        if layout.is_some() && !self.make_room() {
            self.least_size = usize::MAX;
        } else if !self.slots.is_empty() {
            let slot = find(&mut self.slots, block);
            if layout.is_some() || slot.0 == block {
                self.taken += usize::from(slot.0.is_null());
                *slot = (block, layout);
            }
        }
    }
}

/// Notes a new block, or with `None` a freed one.
#[inline]
pub(super) fn note(block: *mut u8, layout: Option<Layout>) {
    if IS_OPEN.get()
        && let Some(mut journal) = JOURNAL.take()
    {
        journal.note(block, layout);
        let is_full = journal.least_size == usize::MAX;
        JOURNAL.set(Some(journal));
        if is_full && let Some(layout) = layout {
            std::alloc::handle_alloc_error(layout);
        }
    }
}

/// Starts noting the blocks of at least `least_size` bytes.
#[wasm_bindgen(js_name = openJournal)]
pub fn open_journal(least_size: usize) {
    JOURNAL.set(Some(ManuallyDrop::new(Journal { slots: Vec::new(), taken: 0, least_size })));
    IS_OPEN.set(true);
}

/// Stops noting, and with `sweep` frees the noted blocks.
///
/// # Safety
/// With `sweep`, nothing may use those blocks again.
#[wasm_bindgen(js_name = closeJournal)]
pub unsafe fn close_journal(sweep: bool) {
    IS_OPEN.set(false);
    let Some(journal) = JOURNAL.take().map(ManuallyDrop::into_inner) else { return };
    for &(block, layout) in &journal.slots {
        if let Some(layout) = layout.filter(|_| sweep) {
            // SAFETY: The block was allocated with this layout and has not been freed.
            unsafe { ALLOCATOR.dealloc(block, layout) };
        }
    }
}
