//! Counts steps of work, so that unit tests can bound a cost without timing it. Other builds count nothing.

#[cfg(test)]
std::thread_local! {
    static STEPS: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}

/// Notes that so many records or tree nodes are visited.
#[inline(always)]
pub(crate) fn count(_steps: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _steps);
}

/// The steps that some work takes on this thread.
#[cfg(test)]
pub(crate) fn measure(work: impl FnOnce()) -> usize {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}
