//! Divides a stage of the step among rayon's threads.

use alloc::sync::Arc;
use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicUsize};

/// How often a thread that has done its part looks whether the others have, before it sleeps: about a millisecond.
const MAX_POLLS: usize = 2000;
/// Each part has buffers the size of the whole world, so more parts than this gain nothing.
const MAX_PARTS: usize = 8;

/// How many threads a world may use. It changes no result.
#[derive(Clone, Copy, Default)]
pub(crate) enum Threads {
    /// All those of the current pool.
    #[default]
    Pool,
    AtMost(usize),
    /// This many, however little work there is.
    Forced(usize),
}

impl Threads {
    /// Into how many parts to divide some work, if one of less than `least` would not pay for waking a thread.
    pub fn parts(self, work: usize, least: usize) -> usize {
        let parts = match self {
            Self::Forced(count) => count,
            // A small world does not even start the pool.
            _ if work < 2 * least => 1,
            Self::Pool => rayon::current_num_threads().min(work / least),
            Self::AtMost(count) => count.min(work / least),
        };
        parts.clamp(1, MAX_PARTS)
    }
}

/// Keeps some of the pool's threads looking for work until it is dropped. Otherwise they would fall asleep between two
/// stages, and waking one can take as long as its part does.
pub(crate) struct Standby(Option<Arc<AtomicBool>>);

impl Standby {
    pub fn new(count: usize) -> Self {
        // Two steps within the pool could each take up the other's standby while they wait, and never end.
        if count == 0 || rayon::current_thread_index().is_some() {
            return Self(None);
        }
        let is_over = Arc::new(AtomicBool::new(false));
        for is_over in core::iter::repeat_n(is_over.clone(), count) {
            rayon::spawn(move || poll_until(&is_over));
        }
        Self(Some(is_over))
    }
}

/// Takes the pool's jobs. One of them may be another world's standby, which returns at once: with many worlds
/// stepping, they would otherwise nest without end.
fn poll_until(is_over: &AtomicBool) {
    std::thread_local! {
        static IS_POLLING: Cell<bool> = const { Cell::new(false) };
    }
    if IS_POLLING.replace(true) {
        return;
    }
    while !is_over.load(Relaxed) {
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            std::thread::yield_now();
        }
    }
    IS_POLLING.set(false);
}

impl Drop for Standby {
    fn drop(&mut self) {
        self.0.iter().for_each(|is_over| is_over.store(true, Relaxed));
    }
}

/// Works on all the parts at once, the first of them on this thread.
pub(crate) fn for_each<T: Send>(mut parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    let (first, work, unfinished) = (parts.next(), &work, &AtomicUsize::new(0));
    rayon::in_place_scope(|scope| {
        for part in parts {
            unfinished.fetch_add(1, Relaxed);
            scope.spawn(move |_| {
                work(part);
                unfinished.fetch_sub(1, Relaxed);
            });
        }
        first.into_iter().for_each(work);
        // At the end of the scope a thread outside the pool would sleep, and have to be woken.
        if rayon::current_thread_index().is_none() {
            (0..MAX_POLLS)
                .take_while(|_| unfinished.load(Relaxed) > 0)
                .for_each(|_| std::thread::yield_now());
        }
    });
}
