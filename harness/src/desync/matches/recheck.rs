//! Plays a match's file on each platform, against the host's checksums and against each other.

use super::compare::contrast;
use super::{MatchFile, MatchGame, MatchPlayer, Run};
use crate::desync::Contrast;
use crate::desync::recheck::Recheck;
use crate::platform::{Failure, Platform};
use crate::report::Status;
use crate::{Error, Result};

/// What all the platforms made of a file.
pub struct Findings {
    pub results: Vec<Recheck>,
    /// The run that followed the host's checksums for longest, if any platform finished.
    pub truest: Option<Run>,
    /// Of a report: the host as `a`, and the guest as `b`.
    pub desync: Option<Contrast>,
}

/// Only a file that the game cannot read is an error.
pub fn recheck(game: &MatchGame, file: &MatchFile, platforms: &[Platform]) -> Result<Findings> {
    let (mut results, mut runs, mut desync) = (Vec::new(), Vec::new(), None);
    for (index, platform) in platforms.iter().enumerate() {
        let mut result = Recheck::of(platform);
        match game.start(platform).and_then(|mut player| examine(&mut player, file, &mut result, &mut desync))
        {
            Ok(run) => runs.extend(run.map(|run| (index, run))),
            Err(Failure::BadInput(cause)) => return Err(Error::input(&file.path, cause)),
            Err(failure) => result.fail(&failure),
        }
        results.push(result);
    }
    // A replay holds no state but its first, so the fields must come from a platform that stays truer to it.
    runs.sort_by_key(|(_, run)| std::cmp::Reverse(run.first_mismatch.unwrap_or(u64::MAX)));
    let mut runs = runs.into_iter();
    let Some((truest_index, truest)) = runs.next() else {
        return Ok(Findings { results, truest: None, desync });
    };
    for (index, run) in runs {
        let (result, Some(tick)) = (&mut results[index], run.parts_from(&truest)) else { continue };
        result.differ_from(tick);
        let state = |index: usize| game.start(&platforms[index])?.state_at(file, tick);
        if result.contrast.is_none()
            && let (Ok(expected), Ok(actual)) = (state(truest_index), state(index))
        {
            result.contrast = Some(contrast(tick, [&expected, &actual]));
            result.compared_with = platforms[truest_index].name().into();
        }
    }
    Ok(Findings { results, truest: Some(truest), desync })
}

/// Returns no run for a report that holds no inputs.
fn examine(
    player: &mut MatchPlayer,
    file: &MatchFile,
    result: &mut Recheck,
    found: &mut Option<Contrast>,
) -> Result<Option<Run>, Failure> {
    result.version = Some(player.version());
    let mut reported = None;
    if let Some(desync) = &file.desync {
        let [host, guest] = player.read(desync)?;
        found.get_or_insert_with(|| contrast(desync.tick, [&host, &guest]));
        reported = Some((desync.tick, host, guest));
    }
    if file.replay.is_empty() {
        result.failure = Some("the report holds no inputs to play".into());
        return Ok(None);
    }
    let run = player.run(file)?;
    if let Some((tick, host, guest)) = reported.filter(|(tick, ..)| run.span().contains(tick)) {
        let own = player.state_at(file, tick)?;
        let [from_host, from_guest] = [&host, &guest].map(|state| contrast(tick, [state, &own]));
        if !from_host.fields.is_empty() {
            result.differ_from(tick);
            (result.contrast, result.compared_with) = (Some(from_host), "host".into());
            result.agrees_with = from_guest.fields.is_empty().then_some("guest");
        } else if run.first_mismatch.is_none() {
            result.agrees_with = Some("host");
        }
    }
    match run.first_mismatch {
        Some(tick) => result.differ_from(tick),
        None if result.status != Status::Diverged => result.status = Status::Identical,
        None => {}
    }
    Ok(Some(run))
}
