//! Running out of memory as an error of one world. `js/internal/guard.ts` calls these exports.
//!
//! A failed allocation traps, and nothing unwinds. So the allocator counts what is in use, and after each call the
//! package asks whether there is still headroom. A world that grows without it is dropped in the ordinary way, while
//! the others have room. Only a single call that needs more than the headroom traps, and is cleaned up after.

// An allocator, and cleaning up after a trap, cannot be written otherwise.
#![allow(unsafe_code)]

mod cell;
mod journal;
mod trap;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use wasm_bindgen::prelude::*;

pub(crate) use self::cell::TrapCell;

/// Bytes in use below which no headroom is asked for.
const FIRST_THRESHOLD: usize = 16 << 20;
/// The headroom is half of what is in use, up to this many bytes.
const MAX_HEADROOM: usize = 512 << 20;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    /// Up to this many bytes may be in use without another look at the headroom.
    static THRESHOLD: Cell<usize> = const { Cell::new(FIRST_THRESHOLD) };
    /// The threshold when the headroom was found lacking, until a world has been dropped for it.
    static SHORT_SINCE: Cell<Option<usize>> = const { Cell::new(None) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

#[cfg_attr(target_arch = "wasm32", global_allocator)]
static ALLOCATOR: Counting = Counting;

/// Notes what came of a request for a block.
fn granted(block: *mut u8, layout: Layout) -> *mut u8 {
    if block.is_null() {
        HAS_FAILED.set(true);
    } else {
        USED.set(USED.get() + layout.size());
        journal::note(block, Some(layout));
    }
    block
}

fn returned(block: *mut u8, layout: Layout) {
    USED.set(USED.get() - layout.size());
    journal::note(block, None);
}

// SAFETY: Every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promise is passed on.
        granted(unsafe { System.alloc(layout) }, layout)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: As above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        returned(block, layout);
        // SAFETY: As above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: As above. The caller also promises that `size` suits the alignment.
        let (moved, grown) = unsafe {
            (System.realloc(block, layout, size), Layout::from_size_align_unchecked(size, layout.align()))
        };
        if !moved.is_null() {
            returned(block, layout);
        }
        granted(moved, grown)
    }
}

/// Whether so many bytes can be had in one piece. Pages that are never written cost the host nothing.
fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&probe);
    fits
}

/// By how many bytes the last call raised the most that has been in use, if the headroom is lacking. Otherwise 0.
#[wasm_bindgen(js_name = growthPastHeadroom)]
pub fn growth_past_headroom() -> usize {
    HAS_FAILED.set(false);
    let (used, threshold) = (USED.get(), THRESHOLD.get());
    if used <= threshold {
        return 0;
    }
    if SHORT_SINCE.get().is_none() {
        if has_room((used / 2).min(MAX_HEADROOM)) {
            THRESHOLD.set(used.saturating_add(used / 16));
            return 0;
        }
        HAS_FAILED.set(false);
        SHORT_SINCE.set(Some(threshold));
    }
    THRESHOLD.set(used);
    used - threshold
}

/// Whether an allocation has failed in the present call.
#[wasm_bindgen(js_name = allocationFailed)]
pub fn allocation_failed() -> bool {
    HAS_FAILED.get()
}

/// Follows the dropping of whatever ran out of memory.
#[wasm_bindgen(js_name = resetHeadroom)]
pub fn reset_headroom() {
    HAS_FAILED.set(false);
    THRESHOLD.set(SHORT_SINCE.take().unwrap_or(THRESHOLD.get()).max(USED.get()));
}
