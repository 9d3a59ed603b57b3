//! A `RefCell` that can be used again after a trap, which runs no destructors and so ends no borrows.

use std::cell::{Cell, Ref, RefCell, RefMut, UnsafeCell};

const DISCARDED: &str = "this was discarded after a call that was changing it failed";

thread_local! {
    static TRAPS: Cell<u32> = const { Cell::new(0) };
}

/// Ends every borrow of every [`TrapCell`].
///
/// # Safety
/// The frames that hold those borrows must never run again.
pub(super) unsafe fn end_all_borrows() {
    TRAPS.set(TRAPS.get().wrapping_add(1));
}

/// A borrow must not be held across a call into JavaScript, where another call could trap.
pub(crate) struct TrapCell<T> {
    value: UnsafeCell<RefCell<Option<T>>>,
    /// [`TRAPS`] when it was last borrowed.
    traps: Cell<u32>,
}

impl<T> TrapCell<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: UnsafeCell::new(RefCell::new(Some(value))), traps: Cell::new(TRAPS.get()) }
    }

    pub(crate) fn borrow(&self) -> Ref<'_, T> {
        Ref::map(self.cell().borrow(), |value| value.as_ref().expect(DISCARDED))
    }

    pub(crate) fn borrow_mut(&self) -> RefMut<'_, T> {
        RefMut::map(self.cell().borrow_mut(), |value| value.as_mut().expect(DISCARDED))
    }

    /// Drops the value.
    pub(crate) fn clear(&self) {
        *self.cell().borrow_mut() = None;
    }

    fn cell(&self) -> &RefCell<Option<T>> {
        if self.traps.get() != TRAPS.get() {
            self.recover();
        }
        // SAFETY: Only `recover` writes through the pointer, and only when all earlier references are dead.
        unsafe { &*self.value.get() }
    }

    /// A value that the trapped call was changing is half changed, so it is dropped.
    #[cold]
    fn recover(&self) {
        self.traps.set(TRAPS.get());
        // SAFETY: `end_all_borrows` has been called since the last reference was made.
        let cell = unsafe { &mut *self.value.get() };
        let is_whole = cell.try_borrow().is_ok();
        *cell = RefCell::new(cell.get_mut().take().filter(|_| is_whole));
    }
}
