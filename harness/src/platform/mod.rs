//! The places where a simulation can run. A platform only carries bytes there and back.

mod browser;
mod child;
mod interpreter;
mod locate;
mod module;
mod program;
mod selection;
mod shell;
mod site;
mod worker;

use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{fmt, io};

pub use module::open_module;
pub use program::Program;
pub use selection::{NotReached, Selection};
pub use shell::Encoding;
pub(crate) use site::secret_root;
pub use worker::Worker;

/// How long a runtime may take to start, unless `ISOSTEP_START_LIMIT` gives other seconds.
const START_LIMIT: Duration = Duration::from_secs(60);

fn start_limit() -> Duration {
    let seconds = std::env::var("ISOSTEP_START_LIMIT").ok().and_then(|text| text.parse().ok());
    seconds.map_or(START_LIMIT, Duration::from_secs)
}

/// A program with its arguments.
pub fn command(words: &[String]) -> Command {
    let mut command = Command::new(words.first().map_or("", String::as_str));
    command.args(words.iter().skip(1));
    command
}

/// Starts a program that speaks the line protocol.
pub fn open_command(command: Command, encoding: Encoding) -> Result<Box<dyn Runner>, Failure> {
    Ok(Box::new(shell::Shell::start(command, encoding, start_limit())?))
}

/// A place to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Platform {
    /// This process, with the widest lanes that the processor has.
    Native,
    /// This process, without SIMD.
    NativeScalar,
    /// This process, with each step divided among threads.
    NativeThreads,
    /// A game's native build with overflow checks and debug assertions.
    Debug,
    /// The wasm interpreter built into this program.
    Wasmi,
    Node,
    Bun,
    /// The shell of JavaScriptCore, Safari's engine.
    Jsc,
    Chromium,
    Firefox,
    /// A native build of `isostep-runner`, perhaps for another processor behind an emulator.
    External {
        name: String,
        command: Vec<String>,
    },
}

impl Platform {
    /// Every platform that has a name of its own, in the order of reports.
    pub const BUILT_IN: [Self; 10] = [
        Self::Native,
        Self::NativeScalar,
        Self::NativeThreads,
        Self::Debug,
        Self::Wasmi,
        Self::Node,
        Self::Bun,
        Self::Jsc,
        Self::Chromium,
        Self::Firefox,
    ];

    /// The built-in platform of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|platform| platform.name() == name)
    }

    /// The name on the command line and in reports.
    pub fn name(&self) -> &str {
        match self {
            Self::Native => "native",
            Self::NativeScalar => "native-scalar",
            Self::NativeThreads => "native-threads",
            Self::Debug => "debug",
            Self::Wasmi => "wasmi",
            Self::Node => "node",
            Self::Bun => "bun",
            Self::Jsc => "jsc",
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::External { name, .. } => name,
        }
    }

    /// Whether it runs JavaScript.
    pub fn is_javascript(&self) -> bool {
        matches!(self, Self::Node | Self::Bun | Self::Jsc | Self::Chromium | Self::Firefox)
    }

    /// The JavaScript engine inside it. Runtimes that share one also share its rounding of `Math`.
    pub fn javascript_engine(&self) -> Option<&'static str> {
        match self {
            Self::Node | Self::Chromium => Some("V8"),
            Self::Bun | Self::Jsc => Some("JavaScriptCore"),
            Self::Firefox => Some("SpiderMonkey"),
            _ => None,
        }
    }

    /// Whether isostep runs there as wasm.
    pub fn is_wasm(&self) -> bool {
        self.is_javascript() || *self == Self::Wasmi
    }

    /// Looks for the runtime without starting it.
    pub fn find(&self) -> Result<(), Failure> {
        if self.is_javascript() { locate::executables(self).map(drop) } else { Ok(()) }
    }

    /// Starts a program in this platform's JavaScript runtime. No request to it may be empty.
    pub fn open_js(&self, program: &Program) -> Result<Box<dyn Runner>, Failure> {
        if !self.is_javascript() {
            return Err(Failure::Refused(format!("{self} does not run JavaScript")));
        }
        let mut first_failure = None;
        for executable in locate::executables(self)? {
            match self.host(&executable, program) {
                // The runtime itself would not start, and another install of it may.
                Err(failure) if !failure.is_the_engines() => _ = first_failure.get_or_insert(failure),
                started => return started,
            }
        }
        Err(first_failure.unwrap_or_else(|| Failure::NotInstalled(self.to_string())))
    }

    fn host(&self, executable: &Path, program: &Program) -> Result<Box<dyn Runner>, Failure> {
        Ok(match self {
            Self::Chromium | Self::Firefox => {
                Box::new(browser::Browser::host(self, executable, program, start_limit())?)
            }
            _ => Box::new(shell::Shell::host(self, executable, program, start_limit())?),
        })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A started platform that answers requests. Dropping it ends whatever it started.
pub trait Runner: Send {
    /// The version of the runtime.
    fn version(&self) -> String;

    /// Sends a request and waits up to `limit` for the reply.
    fn call(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Failure>;

    /// Goes on in a new process, page or wasm instance, which remembers no earlier request.
    fn restart(&mut self) -> Result<(), Failure>;

    /// Lets a process exit by itself, and so write what it writes last. It takes no request after that.
    fn finish(&mut self) -> Result<(), Failure> {
        Ok(())
    }
}

/// Why a platform gave no answer. None of these is a desync, and none is a pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The runtime is not on this machine.
    #[error("not installed: {0}")]
    NotInstalled(String),
    /// It runs another version of isostep, so a difference would mean nothing.
    #[error("{0}")]
    Stale(String),
    #[error("crashed: {0}")]
    Crashed(String),
    #[error("gave no answer in {:.0?}", .0)]
    TimedOut(Duration),
    /// Its answer was cut short or malformed.
    #[error("gave a bad answer: {0}")]
    BadAnswer(String),
    /// The scene or snapshot is at fault, not the platform.
    #[error("refused the input: {0}")]
    BadInput(String),
    /// The program threw, or refused the job.
    #[error("failed: {0}")]
    Refused(String),
}

impl Failure {
    /// Whether a failure to start counts even where the platform was not asked for. A runtime that was merely
    /// found may be broken, but one that runs and cannot load the engine has shown something.
    pub fn is_the_engines(&self) -> bool {
        matches!(self, Self::Stale(_) | Self::Refused(_))
    }

    fn setup(error: io::Error) -> Self {
        Self::Refused(format!("cannot set it up: {error}"))
    }
}
