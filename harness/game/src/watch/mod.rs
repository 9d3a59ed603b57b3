//! Notes which of the system's unportable functions a game calls, and decides when one gives a false result.
//!
//! The calls come from any thread, and perhaps from inside an allocator, so this takes no lock and allocates nothing.

#[cfg(all(
    target_os = "linux",
    target_env = "gnu",
    target_pointer_width = "64",
    not(target_feature = "crt-static")
))]
pub mod library;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use serde::Deserialize;

/// Where the system's library cannot be stood in for, nothing is watched.
#[cfg(not(all(
    target_os = "linux",
    target_env = "gnu",
    target_pointer_width = "64",
    not(target_feature = "crt-static")
)))]
#[doc(hidden)]
#[macro_export]
macro_rules! watch_library {
    () => {};
}

/// Mirrors `Extreme` in the command's engine/plan.rs.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Extreme {
    Low = 1,
    High,
    Mixed,
}

/// What a game is asked to do. Each is a bit of a set.
#[derive(Clone, Copy)]
pub(crate) enum Method {
    /// It is not watched: what it computes is only a view of the game.
    State = 0,
    Create = 1,
    Step = 2,
    Save = 4,
    Restore = 8,
    /// What it calls is not reported: only the host makes views.
    View = 16,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::View => "view",
            Self::Create => "create",
            Self::Step => "step",
            Self::Save => "save",
            Self::Restore => "restore",
        }
    }
}

/// After this many false results in one call the real ones return, so that a loop that waits for one ends.
const READS_PER_CALL: u64 = 20_000;

static SOURCES: OnceLock<&[&Source]> = OnceLock::new();
/// The `Method` that is running, and this run's `Extreme` or 0.
static METHOD: AtomicU8 = AtomicU8::new(0);
static EXTREME: AtomicU8 = AtomicU8::new(0);
/// How many false results have been given in this run, and how many of those before this call.
static READS: AtomicU64 = AtomicU64::new(0);
static EARLIER_READS: AtomicU64 = AtomicU64::new(0);

/// A function whose results differ between machines.
pub struct Source {
    name: &'static str,
    /// The set of `Method`s that have called it.
    callers: AtomicU8,
    is_replaced: AtomicBool,
}

/// What a false result should be.
pub struct Lie {
    /// From 0 for the lowest to 1 for the highest.
    pub fraction: f64,
    /// Whether an approximation should be only slightly off.
    pub is_slight: bool,
    /// Counts the false results of this run.
    pub number: u64,
}

impl Source {
    pub const fn new(name: &'static str) -> Self {
        Self { name, callers: AtomicU8::new(0), is_replaced: AtomicBool::new(false) }
    }

    /// Notes a call. `None` if it is to give its real result.
    pub fn read(&self) -> Option<Lie> {
        let method = METHOD.load(Relaxed);
        self.callers.fetch_or(method, Relaxed);
        let is_spent = || READS.load(Relaxed).wrapping_sub(EARLIER_READS.load(Relaxed)) >= READS_PER_CALL;
        if method == 0 || !self.is_replaced.load(Relaxed) || is_spent() {
            return None;
        }
        let (number, extreme) = (READS.fetch_add(1, Relaxed), EXTREME.load(Relaxed));
        let is_slight = extreme == Extreme::Mixed as u8;
        let mixed = [0.0, 1.0, 0.25, 0.75][crate::Inputs::new(0, number).below(4) as usize];
        let fraction = if is_slight { mixed } else { f64::from(u8::from(extreme == Extreme::High as u8)) };
        Some(Lie { fraction, is_slight, number })
    }
}

/// Makes these the sources that a run reports and may replace.
pub fn install(sources: &'static [&'static Source]) {
    let _ = SOURCES.set(sources);
}

pub(crate) fn is_installed() -> bool {
    SOURCES.get().is_some()
}

fn sources() -> impl Iterator<Item = &'static Source> {
    SOURCES.get().into_iter().flat_map(|sources| sources.iter().copied())
}

pub(crate) fn start_run(extreme: Option<Extreme>, replaced: &[String]) {
    EXTREME.store(extreme.map_or(0, |extreme| extreme as u8), Relaxed);
    READS.store(0, Relaxed);
    for source in sources() {
        source.callers.store(0, Relaxed);
        source
            .is_replaced
            .store(extreme.is_some() && replaced.iter().any(|name| name == source.name), Relaxed);
    }
}

pub(crate) fn during<T>(method: Method, call: impl FnOnce() -> T) -> T {
    EARLIER_READS.store(READS.load(Relaxed), Relaxed);
    METHOD.store(method as u8, Relaxed);
    let result = call();
    METHOD.store(0, Relaxed);
    result
}

/// What was called since the run started, each as `step() calls f32::powf`.
pub(crate) fn calls() -> Vec<String> {
    let of_method = |method: Method| {
        let called = sources().filter(move |source| source.callers.load(Relaxed) & method as u8 != 0);
        called.map(move |source| format!("{}() calls {}", method.name(), source.name))
    };
    [Method::Create, Method::Step, Method::Save, Method::Restore].into_iter().flat_map(of_method).collect()
}
