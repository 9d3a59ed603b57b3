//! The progress bar, drawn on standard error and only on a terminal, and its stand-in for logs.

use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// A bar of `length` steps that clears itself when dropped.
pub fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} [{bar:24}] {pos}/{len} {elapsed} {wide_msg}")
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("=> "));
    let bar = ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

/// A bar that, where there is no terminal to draw it, prints a line now and then.
pub fn logged_bar(length: u64) -> ProgressBar {
    let bar = bar(length);
    if bar.is_hidden() {
        let watched = bar.downgrade();
        thread::spawn(move || {
            loop {
                thread::sleep(LOG_INTERVAL);
                let Some(bar) = watched.upgrade() else { return };
                let seconds = bar.elapsed().as_secs();
                output::note(format_args!(
                    "{}/{length} after {seconds} s: {}",
                    bar.position(),
                    bar.message()
                ));
            }
        });
    }
    bar
}
