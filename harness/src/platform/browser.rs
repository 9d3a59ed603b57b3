//! Headless Chromium and Firefox, each with a new profile and no way out to the network.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use tiny_http::{Request, Response};

use super::child::Child;
use super::site::Site;
use super::{Failure, Platform, Program, Runner};
use crate::interrupt::Scratch;

/// Fields drop in order: the process ends before its profile is removed.
pub struct Browser {
    child: Child,
    site: Site,
    /// The page's last post, which waits for the next request as its response.
    waiting: Option<Request>,
    version: String,
    _profile: Scratch,
}

impl Browser {
    pub fn host(
        platform: &Platform,
        executable: &Path,
        program: &Program,
        limit: Duration,
    ) -> Result<Self, Failure> {
        let site = Site::serve(program.clone()).map_err(Failure::setup)?;
        let profile = Scratch::new().map_err(Failure::setup)?;
        let mut command = Command::new(std::path::absolute(executable).map_err(Failure::setup)?);
        if *platform == Platform::Firefox {
            firefox(&mut command, profile.path(), site.port).map_err(Failure::setup)?;
        } else {
            chromium(&mut command, profile.path(), site.port);
        }
        // A browser that is killed leaves its temporary files, so they go where we remove them.
        for variable in ["TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"] {
            command.env(variable, profile.path());
        }
        if *platform == Platform::Chromium && cfg!(target_os = "linux") {
            // Chromium binds a socket in TMPDIR, and the path of a socket holds at most 107 bytes.
            command.current_dir(profile.path()).env("TMPDIR", ".");
        }
        let child = Child::spawn(command.arg(&site.url).stdin(Stdio::null()).stdout(Stdio::null()))?;
        let mut browser = Self { child, site, waiting: None, version: String::new(), _profile: profile };
        browser.version = String::from_utf8_lossy(&browser.hear("ready", limit)?).into();
        Ok(browser)
    }

    fn send(&mut self, request: &[u8]) -> Result<(), Failure> {
        let waiting = self.waiting.take().ok_or_else(|| Failure::Crashed("the page has stopped".into()))?;
        let response = Response::from_data(request);
        // A hung page stops reading, and the time limit must still hold.
        thread::spawn(move || waiting.respond(response));
        Ok(())
    }

    fn hear(&mut self, kind: &str, limit: Duration) -> Result<Vec<u8>, Failure> {
        let (answer, request) = self.child.receive(&self.site.answers, limit)?;
        self.waiting = Some(request);
        answer.expect(kind)
    }
}

impl Runner for Browser {
    fn version(&self) -> String {
        self.version.clone()
    }

    fn call(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Failure> {
        self.send(request)?;
        self.hear("reply", limit)
    }

    fn restart(&mut self) -> Result<(), Failure> {
        // An empty request makes the page reload.
        self.send(&[])?;
        self.hear("ready", super::start_limit()).map(drop)
    }
}

fn chromium(command: &mut Command, profile: &Path, port: u16) {
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-breakpad",
        "--disable-component-update",
        "--disable-extensions",
        "--disable-sync",
        "--password-store=basic",
        "--use-mock-keychain",
    ]);
    command.arg(format!("--proxy-server=127.0.0.1:{port}"));
    command.arg(format!("--user-data-dir={}", profile.display()));
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    if nix::unistd::geteuid().is_root() {
        command.arg("--no-sandbox");
    }
}

fn firefox(command: &mut Command, profile: &Path, port: u16) -> io::Result<()> {
    let port = port.to_string();
    let preferences = [
        ("network.proxy.type", "1"),
        ("network.proxy.http", "\"127.0.0.1\""),
        ("network.proxy.ssl", "\"127.0.0.1\""),
        ("network.proxy.http_port", &port),
        ("network.proxy.ssl_port", &port),
        ("network.proxy.failover_direct", "false"),
        ("network.proxy.allow_bypass", "false"),
        ("network.dns.disabled", "true"),
        ("network.captive-portal-service.enabled", "false"),
        ("network.connectivity-service.enabled", "false"),
        // The page may wait long for a request, and work long on one.
        ("network.http.response.timeout", "0"),
        ("dom.max_script_run_time", "0"),
        // Work at start-up that no test needs.
        ("browser.shell.checkDefaultBrowser", "false"),
        ("browser.startup.homepage_override.mstone", "\"ignore\""),
        ("browser.newtabpage.enabled", "false"),
        ("datareporting.policy.dataSubmissionEnabled", "false"),
        ("dom.ipc.processPrelaunch.enabled", "false"),
    ];
    let lines = preferences.map(|(name, value)| format!("user_pref(\"{name}\", {value});\n"));
    fs::write(profile.join("user.js"), lines.concat())?;
    if cfg!(windows) {
        // Otherwise the launcher exits at once, which looks like a crash.
        command.arg("--wait-for-browser");
    }
    command
        .args(["--headless", "--no-remote", "--profile"])
        .arg(profile)
        .env("MOZ_CRASHREPORTER_DISABLE", "1");
    Ok(())
}
