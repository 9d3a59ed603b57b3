//! What must be cleaned up however the process ends: child processes and temporary folders.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

/// What shells report for a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

struct Leftovers {
    /// Each is the id of a child that leads its own process group.
    groups: Vec<u32>,
    folders: Vec<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { groups: Vec::new(), folders: Vec::new() });

fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C, SIGTERM and SIGHUP clean up before they end the process.
pub fn install_handler() {
    #[cfg(target_os = "linux")]
    keep_ignoring_hangups();
    // Without a handler the command still works, so a failure is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        // Held until the exit, so that no other thread starts a child or reports one as crashed.
        let leftovers = leftovers();
        leftovers.groups.iter().copied().for_each(end_group);
        leftovers.folders.iter().for_each(|folder| remove_folder(folder));
        std::process::exit(INTERRUPTED);
    });
}

/// The handler would undo `nohup`. Call this before any thread starts, so that all inherit the mask.
#[cfg(target_os = "linux")]
fn keep_ignoring_hangups() {
    use nix::sys::signal::{SigSet, Signal};
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    // SIGHUP is the lowest bit.
    if ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).is_some_and(|mask| mask & 1 != 0) {
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

/// Runs a short action to its end even if an interrupt arrives meanwhile.
pub fn deferred<T>(action: impl FnOnce() -> T) -> T {
    let _leftovers = leftovers();
    action()
}

/// A child and all of its descendants, which end when this is dropped.
pub struct ProcessGroup {
    pub child: Child,
    watchdog: Option<Child>,
}

impl ProcessGroup {
    /// Starts a command in a group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leftovers = leftovers();
        let child = command.spawn()?;
        leftovers.groups.push(child.id());
        Ok(Self { watchdog: watchdog(child.id()), child })
    }

    /// Ends them now. Doing so again does nothing, since the id may by then be another process's.
    pub fn end(&mut self) {
        let mut leftovers = leftovers();
        let Some(index) = leftovers.groups.iter().position(|&id| id == self.child.id()) else { return };
        end_group(leftovers.groups.swap_remove(index));
        drop(leftovers);
        for process in [&mut self.child].into_iter().chain(&mut self.watchdog) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
}

/// Ends a group when this process is killed, and so can run no handler: the watchdog's input then closes.
#[cfg(unix)]
fn watchdog(leader: u32) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read _; kill -s KILL 0"]).process_group(leader.cast_signed());
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn watchdog(_: u32) -> Option<Child> {
    None
}

#[cfg(unix)]
fn end_group(leader: u32) {
    use nix::sys::signal::{Signal, killpg};
    // It fails only if the group has gone already.
    let _ = killpg(nix::unistd::Pid::from_raw(leader.cast_signed()), Signal::SIGKILL);
}

#[cfg(not(unix))]
fn end_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
}

/// A temporary folder, removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes an empty folder.
    pub fn new() -> io::Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    /// Makes an empty folder in `parent`.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        let mut leftovers = leftovers();
        let folder = tempfile::Builder::new().prefix("isostep-").tempdir_in(parent)?.keep();
        leftovers.folders.push(folder.clone());
        Ok(Self(folder))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove_folder(&self.0);
        leftovers().folders.retain(|folder| *folder != self.0);
    }
}

/// A browser that is still dying can put files back, so this tries a few times.
fn remove_folder(folder: &Path) {
    for _ in 0..20 {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(50));
    }
}
