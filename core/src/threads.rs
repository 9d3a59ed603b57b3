//! Divides a stage of the step among rayon's threads.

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

/// Works on all the parts at once, the first of them on this thread.
pub(crate) fn for_each<T: Send>(mut parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    let (first, work) = (parts.next(), &work);
    rayon::in_place_scope(|scope| {
        parts.for_each(|part| scope.spawn(move |_| work(part)));
        first.into_iter().for_each(work);
    });
}
