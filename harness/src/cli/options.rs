//! Options that several subcommands share.

use std::time::Duration;

use clap::builder::PossibleValuesParser;

use super::command_line;
use crate::engine::Engine;
use crate::platform::{Platform, Selection};
use crate::{Error, Result};

/// The most ticks that one trace may hold: four and a half hours at 60 Hz.
pub const MAX_TICKS: u32 = 1_000_000;

/// Parses a number of ticks, from 1 to the limit.
pub fn tick_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(MAX_TICKS))
}

/// Parses the value of `--plant-fault`.
pub fn fault(text: &str) -> Result<(String, u32), String> {
    let parsed = text.rsplit_once(':').and_then(|(name, tick)| Some((name.into(), tick.parse().ok()?)));
    parsed.ok_or_else(|| "expected a platform and a tick, such as node:120".into())
}

/// The options that select these platforms.
pub fn naming<'a>(platforms: impl IntoIterator<Item = &'a Platform>) -> Vec<String> {
    let mut options = Vec::new();
    let mut names = Vec::new();
    for platform in platforms {
        match platform {
            Platform::External { name, command } => {
                options.push(format!("--runner={name}={}", command_line::join(command)));
            }
            built_in => names.push(built_in.name()),
        }
    }
    options.push(format!("--platforms={}", names.join(",")));
    options
}

/// Where to run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct PlatformArgs {
    /// Run on exactly these platforms
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = platform_names())]
    pub platforms: Vec<String>,
    /// Also run on a build of isostep-runner, such as one for another processor
    #[arg(long, value_name = "NAME=COMMAND", value_parser = external)]
    pub runner: Vec<Platform>,
    /// Give up on a platform that takes longer over one job [default: scaled to the work]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub time_limit: Option<u32>,
}

/// Parses the name of a built-in platform.
pub fn platform_names() -> PossibleValuesParser {
    static PLATFORMS: [Platform; 10] = Platform::BUILT_IN;
    PossibleValuesParser::new(PLATFORMS.iter().map(Platform::name))
}

fn external(text: &str) -> Result<Platform, String> {
    let (name, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
    if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    {
        return Err("a name is made of letters, digits, `-`, `_` and `.`".into());
    }
    // A debug build of the user's own takes the place of ours.
    if Platform::named(name).is_some_and(|platform| platform != Platform::Debug) {
        return Err(format!("`{name}` is the name of a built-in platform"));
    }
    let command = command_line::split(command);
    Ok(Platform::External {
        name: name.into(),
        command: command.ok_or("the command is empty or badly quoted")?,
    })
}

impl PlatformArgs {
    /// Whether the user named any platform.
    pub fn is_given(&self) -> bool {
        !(self.platforms.is_empty() && self.runner.is_empty())
    }

    /// The platforms named, or else all that are found; then the external runners.
    pub fn select(&self, engine: &dyn Engine) -> Result<Selection> {
        let mut selection = Selection::default();
        let is_offered = |platform: &Platform| {
            engine.supports(platform) && self.runner.iter().all(|runner| runner.name() != platform.name())
        };
        if self.platforms.is_empty() {
            selection = Selection::found(is_offered);
        }
        for platform in
            self.platforms.iter().filter_map(|name| Platform::named(name)).chain(self.runner.clone())
        {
            if !engine.supports(&platform) {
                let name = engine.info().name;
                return Err(Error::Usage(format!(
                    "the engine {name} does not run on the platform {platform}"
                )));
            }
            // A platform that was listed twice must not pass for two that agree.
            if selection.platforms.iter().any(|earlier| earlier.name() == platform.name()) {
                return Err(Error::Usage(format!("the platform {platform} is named twice")));
            }
            selection.required.push(platform.clone());
            selection.platforms.push(platform);
        }
        if !self.platforms.is_empty() {
            for platform in Platform::BUILT_IN {
                if is_offered(&platform) && !selection.platforms.contains(&platform) {
                    selection.leave_out(&platform, "not asked for");
                }
            }
        }
        selection.time_limit = self.time_limit.map(|seconds| Duration::from_secs(seconds.into()));
        Ok(selection)
    }
}
