//! Running out of memory as an error of one world. `js/internal/guard.ts` calls these exports.
//!
//! A failed allocation traps, and nothing unwinds. So the allocator counts what is in use, and after each call the
//! package asks whether there is still headroom. A world that grows without it is dropped in the ordinary way, while
//! the others have room. Only a single call that needs more than the headroom traps, and is cleaned up after.

// An allocator and C exports cannot be written otherwise.
#![allow(unsafe_code)]

mod journal;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use wasm_bindgen::__rt::WasmRefCell;

use crate::api::snapshot::RawSnapshot;
use crate::api::world::RawWorld;

/// Bytes in use below which no headroom is asked for.
const FIRST_LINE: usize = 16 << 20;
/// The headroom is half of what is in use, up to this many bytes.
const MAX_HEADROOM: usize = 512 << 20;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    /// Up to this many bytes may be in use without another look at the headroom.
    static LINE: Cell<usize> = const { Cell::new(FIRST_LINE) };
    /// Where the line was when the headroom was found lacking, until a world has been dropped for it.
    static TIGHT_SINCE: Cell<Option<usize>> = const { Cell::new(None) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

#[cfg_attr(target_arch = "wasm32", global_allocator)]
static ALLOCATOR: Counting = Counting;

/// Notes what came of a request for a block.
#[inline(never)]
fn granted(block: *mut u8, layout: Layout) -> *mut u8 {
    if block.is_null() {
        HAS_FAILED.set(true);
    } else {
        USED.set(USED.get() + layout.size());
        journal::note(block, Some(layout));
    }
    block
}

#[inline(never)]
fn returned(block: *mut u8, layout: Layout) {
    USED.set(USED.get() - layout.size());
    journal::note(block, None);
}

// SAFETY: Every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller's promise is passed on.
        granted(unsafe { System.alloc(layout) }, layout)
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: As above.
        granted(unsafe { System.alloc_zeroed(layout) }, layout)
    }

    #[inline(never)]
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
#[unsafe(no_mangle)]
pub extern "C" fn isostep_memory_overdraft() -> usize {
    let (used, line) = (USED.get(), LINE.get());
    if used <= line {
        return 0;
    }
    if TIGHT_SINCE.get().is_none() {
        if has_room((used / 2).min(MAX_HEADROOM)) {
            LINE.set(used.saturating_add(used / 16));
            return 0;
        }
        HAS_FAILED.set(false);
        TIGHT_SINCE.set(Some(line));
    }
    LINE.set(used);
    used - line
}

/// Whether an allocation has failed since this was last asked.
#[unsafe(no_mangle)]
pub extern "C" fn isostep_memory_has_failed() -> bool {
    HAS_FAILED.take()
}

/// Follows the dropping of whatever ran out of memory.
#[unsafe(no_mangle)]
pub extern "C" fn isostep_memory_relieved() {
    LINE.set(TIGHT_SINCE.take().unwrap_or(LINE.get()).max(USED.get()));
}

/// Makes a world or a snapshot usable again after a call that trapped.
///
/// # Safety
/// As for [`release`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isostep_memory_release(address: *mut u8, is_world: bool) {
    // SAFETY: The caller says which type it is.
    unsafe { if is_world { release::<RawWorld>(address) } else { release::<RawSnapshot>(address) } }
}

/// Ends the borrows of an object that a trapped call left behind.
///
/// # Safety
/// `address` is what the glue holds for a `T`, and no call that uses it is under way.
unsafe fn release<T>(address: *mut u8) {
    let cell = address.cast::<WasmRefCell<T>>();
    // SAFETY: The glue's address is an `Rc`'s. Its other counts and the cell's borrows belong to dead frames.
    unsafe {
        cell.write(WasmRefCell::new(cell.read().into_inner()));
        while Rc::strong_count(&ManuallyDrop::new(Rc::from_raw(cell))) > 1 {
            Rc::decrement_strong_count(cell);
        }
    }
}
