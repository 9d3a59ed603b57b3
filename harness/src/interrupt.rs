//! What must be cleaned up however the process ends: child processes and temporary folders.

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

/// What shells report for a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

struct Litter {
    /// Each is the id of a child that leads its own process group.
    groups: Vec<u32>,
    folders: Vec<PathBuf>,
}

static LITTER: Mutex<Litter> = Mutex::new(Litter { groups: Vec::new(), folders: Vec::new() });

fn litter() -> MutexGuard<'static, Litter> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes Ctrl-C, SIGTERM and SIGHUP clean up before they end the process.
pub fn install_handler() {
    #[cfg(target_os = "linux")]
    keep_ignoring_hangups();
    // Without a handler the command still works, so a failure is no reason to stop.
    let _ = ctrlc::set_handler(|| {
        // Held until the exit, so that no other thread starts a child or reports one as crashed.
        let litter = litter();
        litter.groups.iter().copied().for_each(end_group);
        litter.folders.iter().for_each(|folder| remove_folder(folder));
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
    let _litter = litter();
    action()
}

/// A child and all of its descendants, which end when this is dropped.
pub struct ProcessGroup(pub Child);

impl ProcessGroup {
    /// Starts a command in a group of its own.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut litter = litter();
        let child = command.spawn()?;
        litter.groups.push(child.id());
        Ok(Self(child))
    }

    /// Ends them now. Doing so again does nothing, since the id may by then be another process's.
    pub fn end(&mut self) {
        let mut litter = litter();
        let Some(index) = litter.groups.iter().position(|&id| id == self.0.id()) else { return };
        end_group(litter.groups.swap_remove(index));
        drop(litter);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.end();
    }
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
        let mut litter = litter();
        let folder = tempfile::Builder::new().prefix("isostep-").tempdir_in(parent)?.keep();
        litter.folders.push(folder.clone());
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
        litter().folders.retain(|folder| *folder != self.0);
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
