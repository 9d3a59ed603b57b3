//! The harness's job as plain C exports, for hosts that have no JavaScript glue.
//!
//! A host calls `reserve`, writes its request at the address returned, calls `run`, and reads that many
//! bytes at the address that `reply` returns.

// `no_mangle` is unsafe because names could clash; the prefix keeps these apart.
#![allow(unsafe_code)]

use std::cell::RefCell;

use isostep::Lanes;

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request, and returns its address.
#[unsafe(no_mangle)]
pub extern "C" fn isostep_job_reserve(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

/// Carries out the request, and returns the length of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn isostep_job_run() -> usize {
    let reply = isostep_job::answer(&MESSAGE.take(), Lanes::default());
    let length = reply.len();
    MESSAGE.set(reply);
    length
}

/// The address of the reply, good until the next request.
#[unsafe(no_mangle)]
pub extern "C" fn isostep_job_reply() -> *const u8 {
    MESSAGE.with_borrow(|message| message.as_ptr())
}
