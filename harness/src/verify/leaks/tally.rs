//! Tells leaks from what a player may rightly feel of hidden things.
//!
//! A view that differs at once is a leak. One that differs after a step may only have been hit by a hidden shooter,
//! so that is judged by how often it happens.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::value::RawValue;

use super::paths::{covers, general};
use crate::engine::peer::Seat;
use crate::engine::schedule::Stay;
use crate::engine::trials::{Sight, Trial, TrialReply};
use crate::engine::{Engine, Scope};
use crate::report::{Leak, LeakSummary};
use crate::verify::warnings::listed;

/// Stands for every field of the visible bodies.
const WORLD: &str = "world";
/// Stands for a difference that no field shows.
const PACKETS: &str = "packets";
/// Fewer differences than this after a step are taken for chance.
const MIN_DIFFERENCES: u32 = 3;
/// A field that differs after one step in so many, or more often, is a leak.
const LEAK_RARITY: u32 = 3;
/// At how many moments a player must have had something hidden from them.
const MIN_MOMENTS: u32 = 10;

/// A viewer at a tick.
pub struct Moment<'a> {
    pub scene: &'a str,
    pub tick: u32,
    pub viewer: &'a Seat,
}

impl Moment<'_> {
    fn leak(&self, field: String, follows: &str, through_rules: bool) -> Leak {
        let (scene, player) = (self.scene.into(), self.viewer.name.clone());
        Leak { field, follows: follows.into(), through_rules, scene, tick: self.tick, player }
    }
}

/// What the trials of a series have in common. Seeds are kept apart, since each may play another level or mode.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    scene: String,
    cause: String,
    way: u32,
    is_spectator: bool,
}

/// Trials after a step that are alike.
#[derive(Default)]
struct Series {
    compared: u32,
    /// By field and whether it is revealed: where it first differed, and how often it has.
    differences: BTreeMap<(String, bool), (Leak, u32)>,
}

pub struct Tally<'a> {
    engine: &'a dyn Engine,
    players: &'a [Stay],
    reveals: &'a [String],
    used_reveals: BTreeSet<&'a str>,
    summary: LeakSummary,
    series: BTreeMap<Likeness, Series>,
    /// Whether any trial of each cause was compared.
    causes: BTreeMap<String, bool>,
    /// Those at which a player's view was compared after a step.
    moments: u32,
    crashes: Vec<String>,
    has_fixed_seed: bool,
}

impl<'a> Tally<'a> {
    pub fn new(engine: &'a dyn Engine, players: &'a [Stay], reveals: &'a [String]) -> Self {
        let (used_reveals, summary, series, causes, moments, crashes, has_fixed_seed) = Default::default();
        Self {
            engine,
            players,
            reveals,
            used_reveals,
            summary,
            series,
            causes,
            moments,
            crashes,
            has_fixed_seed,
        }
    }

    pub fn add(&mut self, moment: &Moment, reply: &TrialReply) {
        self.has_fixed_seed |= reply.has_fixed_seed;
        for (field, is_revealed) in self.classify(reply.hidden_ids.clone()) {
            self.record(moment.leak(field, "the id of a hidden body", false), is_revealed);
        }
        let mut is_telling = false;
        for Trial { cause, way, now, later } in &reply.trials {
            let fields = self.differences(&reply.now, now);
            *self.causes.entry(cause.clone()).or_default() |= fields.is_some();
            self.summary.trials += u32::from(fields.is_some());
            for (field, is_revealed) in fields.into_iter().flatten() {
                self.record(moment.leak(field, cause, false), is_revealed);
            }
            let Some(fields) = later.as_ref().and_then(|later| self.differences(&reply.later, later)) else {
                continue;
            };
            is_telling = true;
            let (scene, is_spectator) = (moment.scene.into(), moment.viewer.spectator);
            let series = self
                .series
                .entry(Likeness { scene, cause: cause.clone(), way: *way, is_spectator })
                .or_default();
            series.compared += 1;
            for key in fields {
                let leak = moment.leak(key.0.clone(), cause, true);
                series.differences.entry(key).or_insert((leak, 0)).1 += 1;
            }
        }
        self.moments += u32::from(is_telling && !moment.viewer.spectator);
    }

    pub fn add_crash(&mut self, why: String) {
        self.crashes.push(why);
    }

    /// The fields that differ, each with whether it is revealed. `None` if the trial is void.
    fn differences(&mut self, unchanged: &RawValue, sight: &Sight) -> Option<BTreeSet<(String, bool)>> {
        let changed = match sight {
            Sight::Void => return None,
            Sight::Same => return Some(BTreeSet::new()),
            Sight::Differs(changed) => changed,
        };
        let fields = self.engine.diff(unchanged.get().as_bytes(), changed.get().as_bytes()).into_iter();
        let paths = Vec::from_iter(fields.map(|own| {
            if own.scope == Scope::World && own.name == "game" { own.field } else { WORLD.into() }
        }));
        Some(self.classify(if paths.is_empty() { vec![PACKETS.into()] } else { paths }))
    }

    fn classify(&mut self, paths: Vec<String>) -> BTreeSet<(String, bool)> {
        let classify = |path: String| {
            let patterns = Vec::from_iter(self.reveals.iter().filter(|pattern| covers(pattern, &path)));
            self.used_reveals.extend(patterns.iter().map(|pattern| pattern.as_str()));
            (general(&path, self.players), !patterns.is_empty())
        };
        paths.into_iter().map(classify).collect()
    }

    fn record(&mut self, leak: Leak, is_revealed: bool) {
        let list = if is_revealed { &mut self.summary.revealed } else { &mut self.summary.found };
        if list.iter().all(|known| known.field != leak.field) {
            list.push(leak);
        }
    }

    pub fn finish(mut self) -> LeakSummary {
        let mut counts = Vec::new();
        for Series { compared, differences } in std::mem::take(&mut self.series).into_values() {
            counts.extend(
                differences
                    .into_iter()
                    .map(|((_, is_revealed), (leak, count))| (leak, is_revealed, count, compared)),
            );
        }
        // A field is put down to what it follows most closely.
        counts.sort_by_key(|&(.., count, compared)| Reverse(100 * count / compared));
        let mut suspects = BTreeMap::new();
        for (leak, is_revealed, count, compared) in counts {
            let (is_usual, is_motion) = (count * LEAK_RARITY >= compared, leak.field == WORLD);
            // A hidden body may push a visible one, and keep doing so.
            if count < MIN_DIFFERENCES || (is_motion && !is_usual) {
                continue;
            } else if is_revealed || (is_usual && !is_motion) {
                self.record(leak, is_revealed);
            } else {
                let what =
                    format!("{} is sent {} in {count} of {compared} trials", leak.player, leak.describe());
                suspects.entry(leak.field).or_insert(what);
            }
        }
        suspects.retain(|field, _| self.summary.found.iter().all(|leak| leak.field != *field));
        let suspects = suspects.into_iter().map(|(field, what)| {
            format!("Perhaps a leak: {what}. If that is meant, add --reveals '{field}'.")
        });
        let doubts = suspects.chain(self.gaps()).collect();
        LeakSummary { doubts, notes: self.notes(), ..self.summary }
    }

    /// What kept a leak from being found.
    fn gaps(&self) -> impl Iterator<Item = String> {
        let few = (self.moments < MIN_MOMENTS).then(|| {
            format!(
                "Something was hidden from a player at only {} of the moments searched for leaks. Look at what the view \
                 hides, or let the bots get out of each other's sight.",
                self.moments
            )
        });
        let crashes = self.crashes.first().map(|why| {
            format!(
                "The game crashed at {} of the moments searched for leaks, first with: {why}",
                self.crashes.len()
            )
        });
        let seed = self.has_fixed_seed.then(|| {
            "The definition has a `seed`, from which anyone who has the game can work out its random numbers.".into()
        });
        few.into_iter().chain(crashes).chain(seed)
    }

    fn notes(&self) -> Vec<String> {
        let untried =
            listed(self.causes.iter().filter(|(_, compared)| !**compared).map(|(cause, _)| &**cause));
        let untried = (!untried.is_empty()).then(|| {
            format!("No leak could be looked for in {untried}: each change altered what is in view, or broke the game.")
        });
        let unused = self.reveals.iter().filter(|pattern| !self.used_reveals.contains(pattern.as_str()));
        let unused = unused
            .map(|pattern| format!("--reveals '{pattern}' names no field that follows anything hidden."));
        untried.into_iter().chain(unused).collect()
    }
}
