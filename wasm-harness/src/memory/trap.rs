//! Why a call trapped. A panic aborts in wasm, and the trap that JavaScript catches says nothing of it.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

thread_local! {
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(js_name = installPanicHook)]
pub fn install_panic_hook() {
    // The hook must return. If it threw into JavaScript, the next panic would abort without calling it.
    std::panic::set_hook(Box::new(|info| PANIC.set(Some(info.to_string()))));
}

/// The place and message of the last panic, once.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    PANIC.take()
}

/// Makes the worlds and snapshots that a trapped call had borrowed usable again.
#[wasm_bindgen(js_name = endBorrows)]
pub fn end_borrows() {
    // SAFETY: JavaScript is running, and no call holds a borrow while it calls JavaScript.
    unsafe { super::cell::end_all_borrows() }
}
