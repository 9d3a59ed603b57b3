//! Whether a game's state follows functions that give other results on other machines.
//!
//! A game may call such a function for its particles or its profiling. So the function is made to lie, and only a
//! state that changes with it counts.

use std::collections::BTreeSet;

use super::probe::Probe;
use super::reference::ReferenceRun;
use crate::engine::{Extreme, Plan, first_difference};
use crate::platform::Failure;

/// The function in a call such as `step() calls Math.random`.
pub fn source_of(call: &str) -> &str {
    call.split_once(" calls ").map_or(call, |(_, source)| source)
}

/// Whether a call is of a function that differs between platforms in its last bits only. The others read chance, a
/// clock or the locale.
pub fn is_approximate(call: &str) -> bool {
    let source = source_of(call);
    source != "Math.random" && ["Math.", "f32::", "f64::"].iter().any(|start| source.starts_with(start))
}

/// A run that parted from the straight one.
pub struct Dependence {
    pub plan: Plan,
    /// `None` if it threw.
    pub tick: Option<u32>,
    /// The functions that it follows.
    pub sources: BTreeSet<String>,
}

/// Runs `plan` with false results for these calls, each time in a new process. `hashes` are the straight run's.
pub fn find_dependence(
    probe: &Probe,
    original: &ReferenceRun,
    plan: &Plan,
    calls: &[&String],
    hashes: &[String],
) -> Result<Option<Dependence>, Failure> {
    let sources: BTreeSet<String> = calls.iter().map(|call| source_of(call).into()).collect();
    if sources.is_empty() {
        return Ok(None);
    }
    // `Some` if the run parts, with its tick if it got there.
    let parts = |plan: &Plan| {
        probe.restart()?;
        match probe.run(original.scene, plan, original.pace) {
            Ok(trace) => Ok(first_difference(hashes, &trace.hashes, 0).map(Some)),
            Err(Failure::Refused(_)) => Ok(Some(None)),
            Err(failure) => Err(failure),
        }
    };
    // The mildest comes first, since a simulation may blow up under the others.
    let extremes = [Extreme::Mixed, Extreme::Low, Extreme::High];
    for (index, &extreme) in extremes.iter().enumerate() {
        let plan = Plan { extreme: Some(extreme), replaced: sources.clone(), ..plan.clone() };
        let Some(tick) = parts(&plan)? else { continue };
        let mut followed = BTreeSet::new();
        for source in sources.iter().filter(|_| sources.len() > 1) {
            for &extreme in &extremes[index..] {
                if parts(&Plan { extreme: Some(extreme), replaced: [source.clone()].into(), ..plan.clone() })?
                    .is_some()
                {
                    followed.insert(source.clone());
                    break;
                }
            }
        }
        // What was read as the game loaded is still false in this process.
        probe.restart()?;
        return Ok(Some(Dependence {
            plan,
            tick,
            sources: if followed.is_empty() { sources } else { followed },
        }));
    }
    probe.restart().map(|()| None)
}
