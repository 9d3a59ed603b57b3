//! Requests and replies in the memory of a wasm module, for hosts that have no JavaScript glue.
//!
//! A host calls `isostep_job_reserve`, writes its request at the address returned, calls `isostep_job_run`,
//! and reads that many bytes at the address that `isostep_job_reply` returns.

use std::cell::RefCell;

thread_local! {
    /// The request, and then the reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Replaces the message, and returns its length.
pub fn set(message: Vec<u8>) -> usize {
    let length = message.len();
    MESSAGE.set(message);
    length
}

/// Removes the message.
pub fn take() -> Vec<u8> {
    MESSAGE.take()
}

/// The address of the message, good until the next is set.
pub fn address() -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

/// Defines the three exports, around a function from the bytes of a request to those of its reply.
/// `no_mangle` is unsafe because names could clash; the prefix keeps these apart.
#[doc(hidden)]
#[macro_export]
macro_rules! export {
    ($answer:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn isostep_job_reserve(length: usize) -> *mut u8 {
            $crate::protocol::buffer::set(::std::vec![0; length]);
            $crate::protocol::buffer::address()
        }

        #[unsafe(no_mangle)]
        extern "C" fn isostep_job_run() -> usize {
            let answer: fn(&[u8]) -> ::std::vec::Vec<u8> = $answer;
            $crate::protocol::buffer::set(answer(&$crate::protocol::buffer::take()))
        }

        #[unsafe(no_mangle)]
        extern "C" fn isostep_job_reply() -> *const u8 {
            $crate::protocol::buffer::address()
        }
    };
}
