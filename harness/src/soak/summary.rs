//! What a soak reports.

use isostep_trial::Trial;
use serde::Serialize;

use crate::desync::{Contrast, ROWS_SHOWN};
use crate::output::printable;
use crate::report::NotReached;
use crate::{Outcome, terminal};

/// The result of a whole soak.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub verdict: Outcome,
    pub seed: u64,
    /// How many worlds, ticks and rollbacks every platform agreed on.
    pub worlds: u64,
    pub ticks: u64,
    pub rollbacks: usize,
    /// How many times a body was copied from an abandoned timeline in those, over all platforms.
    pub reused_bodies: u64,
    pub platforms: Vec<String>,
    pub not_reached: Vec<NotReached>,
    pub culprit: Option<Culprit>,
}

/// The world that ended the soak.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Culprit {
    pub world: u64,
    pub platform: String,
    /// What happened, and what it takes beyond the scene.
    pub account: String,
    /// `None` if the platform gave no answer.
    pub first_different_tick: Option<u64>,
    pub bodies: usize,
    /// `None` if it could not be written.
    pub scene: Option<String>,
    pub command: String,
    pub contrast: Option<Contrast>,
}

/// A scene holds no rollbacks, so those that the failure needs are told in words.
pub fn account(trial: &Trial, reference: &str) -> String {
    let mut account = format!("left the straight run on {reference} at tick {}", trial.ticks);
    if trial.through_bytes {
        account += ", passing through bytes on every tick";
    }
    for own in &trial.rollbacks {
        let (ticks, from, at) = (own.ticks, own.inputs_from, own.at);
        account +=
            &format!(", after {ticks} steps on the inputs from tick {from} were rolled back to tick {at}");
    }
    account
}

impl Summary {
    /// For a terminal.
    pub fn text(&self) -> String {
        let Self { verdict, seed, worlds, ticks, rollbacks, reused_bodies, platforms, .. } = self;
        let mut parts = Vec::new();
        if let Some(Culprit { world, platform, account, bodies, scene, command, contrast, .. }) =
            &self.culprit
        {
            parts.push(printable(&format!("World {world}: {platform} {account}.")));
            parts
                .extend(contrast.iter().map(|contrast| contrast.text([&platforms[0], platform], ROWS_SHOWN)));
            let scene = printable(scene.as_deref().unwrap_or("not written"));
            let size = if *bodies == 1 { "1 body".into() } else { format!("{bodies} bodies") };
            parts.push(format!("Its scene, of {size}: {scene}\nRun it again: {}", printable(command)));
        }
        let covered = if platforms.is_empty() { "none".into() } else { platforms.join(", ") };
        let mut lines = vec![
            format!("Verdict: {}", <&str>::from(*verdict)),
            format!("  {worlds} worlds of seed {seed} agreed, over {ticks} ticks and {rollbacks} rollbacks."),
            format!("  The rollbacks reused a body's step {reused_bodies} times."),
            format!("Covered: {covered}"),
        ];
        lines.extend(terminal::not_reached(&self.not_reached).into_iter().map(|line| printable(&line)));
        parts.push(lines.join("\n"));
        parts.join("\n\n")
    }
}
