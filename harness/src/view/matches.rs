//! Match replays and desync reports, played by their game for the page.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::film::{Film, players};
use super::source::SIZE_LIMIT;
use super::{Catalogue, Item, names, overlay};
use crate::Result;
use crate::desync::matches::compare::{compare, contrast};
use crate::desync::matches::{Desync, MatchFile, MatchGame, MatchPlayer, Run};
use crate::engine::replay::PlayedTick;
use crate::output::printable;
use crate::platform::{Failure, Platform};

/// About how many bytes of states are fetched of one replay. The page holds only what changes, which is less.
const FETCHED_BYTES: u64 = 128 << 20;
/// How many ticks are looked at to learn the size of one.
const SAMPLES: u64 = 4;

/// The files on view, and what plays them.
pub struct Matches {
    pub files: Vec<MatchFile>,
    pub game: MatchGame,
    pub platform: Platform,
    /// The tick whose neighbours to keep, of a replay that is too large.
    pub around: Option<u64>,
}

/// A replay that has been played.
struct Played<'a> {
    file: &'a MatchFile,
    name: &'a str,
    run: Run,
}

/// The states that were kept of it.
#[derive(Default)]
struct Filmed {
    whole: Film,
    /// By player.
    views: BTreeMap<String, Film>,
    notes: Vec<String>,
}

impl Matches {
    pub fn read(paths: &[PathBuf]) -> Result<Vec<MatchFile>> {
        paths.iter().map(|path| MatchFile::load(path, SIZE_LIMIT)).collect()
    }

    /// Reports come first, then each later replay overlaid on the first, and then each replay by itself.
    pub(super) fn catalogue(&self) -> Result<Catalogue> {
        let player = &mut self.game.start_only(&self.platform)?;
        let names = names::of(&Vec::from_iter(self.files.iter().map(|file| file.path.clone())));
        let names = Vec::from_iter(names.iter().map(|name| printable(name)));
        let (mut catalogue, mut replays) = (Catalogue::default(), Vec::new());
        for (file, name) in self.files.iter().zip(&names) {
            let done = match &file.desync {
                Some(desync) => self.add_report(&mut catalogue, player, file, desync, name),
                None => player.run(file).map(|run| replays.push(Played { file, name, run })),
            };
            done.map_err(|failure| player.blame(file, failure))?;
        }
        self.add_replays(&mut catalogue, player, &replays)?;
        catalogue.items.sort_by_key(|item| (item.sources.len() == 1, item.parting.is_none()));
        Ok(catalogue)
    }

    /// The host's side and the guest's share the ticks that led to the desync.
    fn add_report(
        &self,
        catalogue: &mut Catalogue,
        player: &mut MatchPlayer,
        file: &MatchFile,
        desync: &Desync,
        name: &str,
    ) -> Result<(), Failure> {
        let (tick, states) = (desync.tick, player.read(desync)?);
        let (mut before, mut moves, mut notes) = (Film::default(), Vec::new(), Vec::new());
        if !file.replay.is_empty() {
            let run = player.run(file)?;
            let ticks = Vec::from_iter(run.span().filter(|&earlier| earlier < tick));
            player.states(file, &ticks, false, |_, played| add_state(&mut before, &played))?;
            moves = players(&run);
            notes.push(format!(
                "The report holds both states of tick {tick}. The ticks before it were played from its inputs, on {}.",
                self.platform
            ));
        }
        let films = states.each_ref().map(|state| {
            let mut film = before.clone();
            film.add(state);
            film
        });
        let found = Some(([tick; 2], Some((tick, contrast(tick, [&states[0], &states[1]])))));
        let item = overlay::of(found, true, |tick| films.each_ref().map(|film| film.world_at(tick)));
        catalogue.items.push(Item {
            name: name.into(),
            about: format!("A guest desynced from its host by tick {tick}"),
            sources: vec![
                add_source(&mut catalogue.sources, &films[0], "the host")?,
                add_source(&mut catalogue.sources, &films[1], "the guest")?,
            ],
            players: vec![moves],
            notes,
            ..item.map_err(Failure::BadInput)?
        });
        Ok(())
    }

    fn add_replays(
        &self,
        catalogue: &mut Catalogue,
        player: &mut MatchPlayer,
        replays: &[Played],
    ) -> Result<()> {
        let Some((first, later)) = replays.split_first() else { return Ok(()) };
        let compared =
            later.iter().map(|other| compare(player, [first, other].map(|own| (own.file, &own.run))));
        let compared = compared.collect::<Result<Vec<_>>>()?;
        let partings = compared.iter().flatten().flat_map(|(_, parting)| parting);
        let partings =
            BTreeSet::from_iter(partings.flat_map(|(tick, found)| [*tick, found.states_at.unwrap_or(*tick)]));

        let (mut singles, mut films) = (Vec::new(), Vec::new());
        for replay @ Played { file, name, run } in replays {
            let mut add = || {
                let Filmed { whole, views, notes } = self.film(player, replay, &partings)?;
                let mut item = Item {
                    name: (*name).into(),
                    about: format!("A match replay of ticks {} to {}", run.first_tick, run.last_tick()),
                    sources: vec![add_source(&mut catalogue.sources, &whole, name)?],
                    players: vec![players(run)],
                    notes,
                    ..Item::default()
                };
                for (seer, film) in views {
                    let source = add_source(&mut catalogue.sources, &film, &format!("The view of {seer}"))?;
                    item.views.push((seer, source));
                }
                films.push(whole);
                Ok(item)
            };
            singles.push(add().map_err(|failure| player.blame(file, failure))?);
        }
        for (index, found) in (1..).zip(compared) {
            let pair = [&singles[0], &singles[index]];
            match overlay::of(found, false, |tick| [0, index].map(|side| films[side].world_at(tick))) {
                Ok(item) => catalogue.items.push(Item {
                    name: format!("{} and {}", pair[0].name, pair[1].name),
                    sources: pair.map(|own| own.sources[0]).into(),
                    players: pair.map(|own| own.players[0].clone()).into(),
                    notes: pair.map(|own| own.notes.clone()).concat(),
                    ..item
                }),
                Err(why) => {
                    singles[index].notes.push(format!("It is not overlaid on {}: {why}.", first.name))
                }
            }
        }
        catalogue.items.append(&mut singles);
        Ok(())
    }

    /// Keeps as many of a replay's ticks as fit, and those on which it parts from another.
    fn film(
        &self,
        player: &mut MatchPlayer,
        replay: &Played,
        partings: &BTreeSet<u64>,
    ) -> Result<Filmed, Failure> {
        let Played { file, name, run } = replay;
        let (count, mut size) = (run.ticks.len() as u64, 1);
        let samples = Vec::from_iter(run.span().step_by(count.div_ceil(SAMPLES) as usize));
        player.states(file, &samples, true, |_, PlayedTick { state, views, .. }| {
            let states = state.iter().chain(views.iter().map(|(_, view)| view));
            size = size.max(states.map(|state| state.get().len() as u64).sum());
        })?;
        let fitting = (FETCHED_BYTES / size).max(2);
        let is_kept = |tick: u64| match self.around {
            Some(middle) => {
                count <= fitting
                    || tick.abs_diff(middle.clamp(run.first_tick, run.last_tick())) <= fitting / 2
            }
            None => {
                (tick - run.first_tick).is_multiple_of(count.div_ceil(fitting)) || tick == run.last_tick()
            }
        };
        let is_parting = |tick: u64| partings.range(tick.saturating_sub(1)..=tick + 1).next().is_some();
        let ticks = Vec::from_iter(run.span().filter(|&tick| is_kept(tick) || is_parting(tick)));

        let mut filmed = Filmed::default();
        player.states(file, &ticks, true, |_, played| {
            add_state(&mut filmed.whole, &played);
            played
                .views
                .into_iter()
                .for_each(|(seer, view)| filmed.views.entry(seer).or_default().add(view.get()));
        })?;
        filmed.notes.extend(run.first_mismatch.map(|tick| {
            let cause = if run.is_older { "It has older rules than the game" } else { "`isostep replay` says more" };
            format!(
                "{name} was played on {}, where the checksum of tick {tick} is not the host's. From there on this is \
                 not the match as it was. {cause}.",
                self.platform
            )
        }));
        filmed.notes.extend((ticks.len() < run.ticks.len()).then(|| {
            format!(
                "The page holds the states of {} of the {count} ticks of {name}. For every tick near one, run the \
                 command with --around TICK.",
                ticks.len()
            )
        }));
        Ok(filmed)
    }
}

fn add_state(film: &mut Film, played: &PlayedTick) {
    played.state.iter().for_each(|state| film.add(state.get()));
}

/// Returns its index.
fn add_source(sources: &mut Vec<serde_json::Value>, film: &Film, name: &str) -> Result<usize, Failure> {
    let unreadable =
        || Failure::Stale("has a newer isostep than this command, which cannot draw its world".into());
    sources.push(film.source(name).ok_or_else(unreadable)?);
    Ok(sources.len() - 1)
}
