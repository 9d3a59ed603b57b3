//! Which platforms a command runs on.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Platform;

/// A platform that was not asked for, is not installed, or failed to run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NotReached {
    pub name: String,
    pub reason: String,
    /// Whether its absence rules out `safe`: it was asked for, or it started and then failed.
    pub required: bool,
}

/// The platforms to run, and those left out.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub platforms: Vec<Platform>,
    /// Those of `platforms` that the user named. If one does not run, the result is inconclusive.
    pub required: Vec<Platform>,
    pub left_out: Vec<NotReached>,
    /// The user's limit on one job. Without it, limits follow from how long the reference took.
    pub time_limit: Option<Duration>,
}

impl Selection {
    /// Exactly these platforms.
    pub fn of(platforms: Vec<Platform>) -> Self {
        Self { required: platforms.clone(), platforms, ..Self::default() }
    }

    /// Every supported platform found on this machine. The interpreter stands in when no other wasm
    /// runtime is there.
    pub fn found(supports: impl Fn(&Platform) -> bool) -> Self {
        let mut selection = Self::default();
        for platform in Platform::BUILT_IN.into_iter().filter(supports) {
            match platform.find() {
                Ok(()) => selection.platforms.push(platform),
                Err(_) => selection.leave_out(&platform, "not installed"),
            }
        }
        if selection.platforms.iter().any(Platform::is_javascript) {
            selection.platforms.retain(|platform| *platform != Platform::Wasmi);
        }
        selection
    }

    /// Notes a platform that the verdict will say nothing about.
    pub fn leave_out(&mut self, platform: &Platform, reason: &str) {
        self.left_out.push(NotReached {
            name: platform.name().into(),
            reason: reason.into(),
            required: false,
        });
    }
}
