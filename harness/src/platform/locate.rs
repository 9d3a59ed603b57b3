//! Finding a runtime's executable.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use super::{Failure, Platform};

/// The names to try on `PATH`, then the usual places on macOS and Windows.
fn candidates(platform: &Platform) -> Vec<PathBuf> {
    let (names, macos, windows): (&[&str], &[&str], &[&str]) = match platform {
        Platform::Node => (&["node", "nodejs"], &[], &[]),
        Platform::Bun => (&["bun"], &[], &[]),
        // Windows has an unrelated `jsc`, the JScript compiler of .NET.
        Platform::Jsc if !cfg!(windows) => {
            (&["jsc"], &["/System/Library/Frameworks/JavaScriptCore.framework/Versions/A/Helpers/jsc"], &[])
        }
        Platform::Chromium => (
            &["chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome"],
            &[
                "/Applications/Chromium.app/Contents/MacOS/Chromium",
                "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
            ],
            &[r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"],
        ),
        Platform::Firefox => (
            &["firefox", "firefox-esr"],
            &["/Applications/Firefox.app/Contents/MacOS/firefox"],
            &[r"Mozilla Firefox\firefox.exe"],
        ),
        _ => (&[], &[], &[]),
    };
    let roots = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"].into_iter().filter_map(env::var_os);
    let installed = roots.flat_map(|root| windows.iter().map(move |path| PathBuf::from(&root).join(path)));
    names.iter().chain(macos).map(PathBuf::from).chain(installed).collect()
}

/// Each install of a JavaScript platform, the preferred first. `ISOSTEP_<PLATFORM>` overrides the search.
pub fn executables(platform: &Platform) -> Result<Vec<PathBuf>, Failure> {
    let setting = format!("ISOSTEP_{}", platform.name().to_uppercase());
    if let Some(path) = env::var_os(&setting).filter(|path| !path.is_empty()) {
        return which::which(&path).map(|found| vec![found]).map_err(|_| {
            Failure::NotInstalled(format!("{setting} names {}, which is not a program", path.display()))
        });
    }
    let mut seen = BTreeSet::new();
    let found: Vec<_> = (candidates(platform).into_iter())
        .flat_map(|candidate| which::which_all(candidate).into_iter().flatten())
        .filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())))
        .collect();
    if found.is_empty() {
        return Err(Failure::NotInstalled(format!("put {platform} on PATH, or set {setting}")));
    }
    Ok(found)
}
