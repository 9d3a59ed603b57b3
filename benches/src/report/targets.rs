//! The project's performance targets, held against what was measured.

use super::markdown::{Row, or_dash, row, table};
use super::ratios::{Figure, ROLLBACK, STEP, WITHOUT_TILES, ratio};
use crate::catalog::{NAMES, PILES_AND_PYRAMIDS};
use crate::edits::{TICK, WORKLOADS};
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm, Rapier, RapierWasm};
use crate::growth::{SLEEPERS, Size};
use crate::lockstep::Lockstep;
use crate::matches::Played;
use crate::race::Timing;
use crate::{Results, searches, threads};

const AGAINST_BOX2D: [(&str, [Engine; 2]); 2] =
    [("native", [Isostep, Box2d]), ("wasm", [IsostepWasm, Box2dWasm])];

struct Target {
    what: String,
    /// `None` if this run left out what it takes.
    measured: Option<Figure>,
    /// Each is met at or below its value.
    limit: Option<f64>,
    aim: Option<f64>,
    unit: &'static str,
    decimals: usize,
}

fn times(what: &str, measured: Option<impl Into<Figure>>) -> Target {
    Target {
        what: what.into(),
        measured: measured.map(Into::into),
        limit: None,
        aim: None,
        unit: "×",
        decimals: 2,
    }
}

impl Target {
    fn limit(self, limit: f64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    fn aim(self, aim: f64) -> Self {
        Self { aim: Some(aim), ..self }
    }

    fn unit(self, unit: &'static str, decimals: usize) -> Self {
        Self { unit, decimals, ..self }
    }

    /// Nothing if it was not measured.
    fn row(&self) -> Option<Row> {
        let (Figure { value, range }, unit, decimals) = (self.measured?, self.unit, self.decimals);
        let verdict = |limit| format!("{limit}{unit}: {}", if value <= limit { "met" } else { "**missed**" });
        Some(row([
            &self.what,
            &format!("{value:.decimals$}{unit}"),
            &or_dash(range.map(|[least, most]| format!("{least:.decimals$} to {most:.decimals$}"))),
            &or_dash(self.limit.map(verdict)),
            &or_dash(self.aim.map(verdict)),
        ]))
    }
}

impl Results {
    fn step_targets(&self) -> Vec<Target> {
        let mean = |what, scenes, pair| times(what, self.mean_ratio(scenes, STEP, pair));
        let worst = |what, pair| times(what, self.worst_ratio(STEP, pair));
        let one = |scene, pair| self.over(&[scene], |race| ratio(race, STEP, pair)).map(|ratios| ratios[0]);
        let gap = self.over(&["ragdolls"], |race| Some(1000.0 * race.entry(Isostep)?.quality.joint_gap?[1]));
        let mut targets = vec![
            mean("Native step against Box2D", &NAMES, [Isostep, Box2d]).limit(0.75).aim(0.6),
            worst("Native step against Box2D, worst scene", [Isostep, Box2d]).limit(1.0),
            mean("Wasm step against Box2D wasm", &NAMES, [IsostepWasm, Box2dWasm]).aim(1.0),
            mean("Native step against Rapier", &NAMES, [Isostep, Rapier]).limit(1.0),
            mean(
                "Native step against Rapier, piles and pyramids alone",
                PILES_AND_PYRAMIDS,
                [Isostep, Rapier],
            )
            .limit(1.0),
            worst("Native step against Rapier, worst scene", [Isostep, Rapier]).limit(1.3),
            mean("Wasm step against Rapier wasm", &NAMES, [IsostepWasm, RapierWasm]).limit(0.8),
            times("Step of ragdolls against Box2D, native", one("ragdolls", [Isostep, Box2d])).limit(1.0),
            times("Widest gap in the ragdolls' joints", gap.map(|gap| gap[0]))
                .unit(" mm", 1)
                .limit(25.0)
                .aim(13.0),
        ];
        targets.extend(AGAINST_BOX2D.map(|(place, pair)| {
            times(&format!("Step of net against Box2D, {place}"), one("net", pair)).limit(1.0).aim(0.7)
        }));
        targets
    }

    fn rollback_targets(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        for (what, pair, limit, aim) in [
            ("Native rollback frame against Box2D", [Isostep, Box2d], None, Some(0.5)),
            ("Native rollback frame against Rapier", [Isostep, Rapier], Some(0.7), None),
            ("Wasm rollback frame against Rapier wasm", [IsostepWasm, RapierWasm], Some(0.5), None),
        ] {
            for (scenes, which) in [(NAMES.as_slice(), ""), (WITHOUT_TILES, ", without tiles")] {
                let mean = self.mean_ratio(scenes, ROLLBACK, pair);
                targets.push(Target { limit, aim, ..times(&format!("{what}{which}"), mean) });
            }
        }
        for (place, [engine, _]) in AGAINST_BOX2D {
            let stirred = self.stirred.iter().find(|stirred| stirred.engine == engine);
            let ticks = stirred.map(|stirred| stirred.plain_ticks());
            let ticks = ticks.map(|(value, range)| Figure { value, range: Some(range) });
            let what = format!("Rollback of 8 ticks for one of 32 players, {place}");
            targets.push(times(&what, ticks).unit(" ticks", 1).limit(2.5).aim(2.0));
        }
        let overhead =
            self.overhead.as_ref().map(|times| Figure::median(&times.with_reuse.ratios(&times.without)));
        targets.push(times("Rollback that can reuse nothing, against reuse off", overhead).limit(1.05));
        targets
    }

    fn edit_targets(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        for name in WORKLOADS.map(|workload| workload.name) {
            let rows =
                self.edits.iter().filter(|costs| costs.workload.name == name).flat_map(|costs| &costs.rows);
            for (place, [ours, peer]) in AGAINST_BOX2D {
                let tick = rows.clone().find(|row| row.label == TICK);
                let ratio = tick.and_then(|tick| Some(tick.times(ours)?[1].ratios(&tick.times(peer)?[1])));
                let what = format!("Tick of {name} against Box2D, {place}");
                targets.push(times(&what, ratio.as_ref().map(Figure::median)).limit(2.0).aim(1.0));

                let growth: Vec<_> = rows
                    .clone()
                    .filter_map(|row| row.times(ours))
                    .map(|[small, large]| large.over(small))
                    .collect();
                let what = format!("Growth of {name} in ten times the world, {place}, worst");
                targets.push(times(&what, Figure::worst(&growth)).limit(2.0));
            }
        }
        let calls: Vec<_> = self.calls.iter().map(|call| call.isostep.over(&call.rapier)).collect();
        targets
            .push(times("Call from JavaScript against Rapier wasm, worst", Figure::worst(&calls)).limit(1.0));
        targets
    }

    fn big_game_targets(&self) -> Vec<Target> {
        let search = |ours: usize, other: usize| {
            Figure::worst(
                &self.searches.iter().map(|times| times[ours].over(&times[other])).collect::<Vec<_>>(),
            )
        };
        let growth: Vec<_> =
            self.mass_edits.iter().map(|edit| edit.isostep[1].over(&edit.isostep[0])).collect();
        let fast =
            self.fast_body.first_chunk().map(|[slow, fast]: &[Timing; 2]| Figure::median(&fast.ratios(slow)));
        let two_threads = |scenes: usize, other: usize| -> Vec<_> {
            self.threads.iter().take(scenes).map(|steps| steps[1].over(&steps[other])).collect()
        };
        let against = |peer| Figure::geometric_mean(&two_threads(threads::SCENES.len(), peer));
        let bytes: Vec<_> =
            self.sizes.iter().map(|size| size.heap_bytes / f64::from(size.bodies) / 1000.0).collect();
        vec![
            times(
                "Nearest enemy by category against a game's own grid, worst",
                search(searches::BY_CATEGORY, searches::GRID),
            )
            .limit(1.5)
            .aim(1.0),
            times(
                "Nearest enemy by a test against a game's own grid, worst",
                search(searches::BY_TEST, searches::GRID),
            )
            .limit(1.5)
            .aim(1.0),
            times(
                "Visiting a circle against Box2D's overlap, worst",
                search(searches::VISITOR, searches::BOX2D),
            )
            .limit(1.0),
            times("Editing ten times the bodies, worst", Figure::worst(&growth)).limit(13.0).aim(11.0),
            times("Step with one fast body far away", fast).limit(1.1),
            times(
                "Step of many islands on two threads against one, worst",
                Figure::worst(&two_threads(threads::ISLANDS.len(), 0)),
            )
            .limit(0.67),
            times("Step against Box2D, both on two threads", against(2)).limit(1.0).aim(0.8),
            times("Step against Rapier, both on two threads", against(3)).limit(1.0),
            times("Memory for an awake body, worst", Figure::worst(&bytes)).unit(" kB", 2).limit(2.0),
        ]
    }

    fn size_targets(&self) -> Vec<Target> {
        let snapshot = |scene| {
            let bytes = self
                .over(&[scene], |race| Some(race.entry(Isostep)?.snapshot?.raw as f64 / race.bodies as f64));
            let what = format!("Snapshot of {scene}, per body");
            times(&what, bytes.map(|bytes| bytes[0])).unit(" B", 0).limit(200.0).aim(140.0)
        };
        let module = self.module.as_ref().and_then(|module| Some(module.gzipped? as f64 / 1000.0));
        let growth = |growth: fn(&Size, &Size) -> f64| {
            Figure::worst(&self.sizes.windows(2).map(|pair| growth(&pair[0], &pair[1])).collect::<Vec<_>>())
        };
        // A spawn allocates, so only sealed scenes count.
        let allocations = self.over(&NAMES, |race| {
            Some(if race.is_sealed { race.entry(Isostep)?.allocations? as f64 } else { 0.0 })
        });
        let asleep = self.sleep.as_ref().map(|sleep| 100.0 * sleep.asleep.over(&sleep.awake));
        let mut targets = vec![
            snapshot("pyramid20"),
            snapshot("pile1000"),
            times("Wasm module, gzipped", module).unit(" kB", 1).limit(420.0).aim(330.0),
            times(
                "Time for ten times the bodies, worst",
                growth(|small, large| large.step.over(&small.step)),
            )
            .limit(13.0),
            times(
                "Memory for ten times the bodies, worst",
                growth(|small, large| large.heap_bytes / small.heap_bytes),
            )
            .limit(11.0),
            times(
                "Allocations in steady steps and saves",
                allocations.map(|counts| counts.iter().sum::<f64>()),
            )
            .unit("", 0)
            .limit(0.0),
            times(&format!("Step of {SLEEPERS} bodies asleep against awake"), asleep).unit("%", 2).limit(5.0),
        ];
        targets.extend([(4, 4.0), (32, 10.0)].map(|(players, limit)| {
            let played = self.matches.iter().filter(|played| played.case.players == players);
            let worst = Figure::worst(&played.map(Played::kilobytes_per_second).collect::<Vec<_>>());
            times(&format!("Received by a guest among {players} players, worst"), worst)
                .unit(" kB/s", 1)
                .limit(limit)
        }));
        let lockstep = self.lockstep.as_ref().map(Lockstep::guest_over_host);
        targets.push(times("Lockstep guest of 1,500 units against its host", lockstep).limit(1.2));
        targets
    }

    pub fn target_table(&self) -> String {
        let targets = [
            self.step_targets(),
            self.rollback_targets(),
            self.edit_targets(),
            self.big_game_targets(),
            self.size_targets(),
        ];
        let rows: Vec<_> = targets.iter().flatten().map(Target::row).collect();
        let mut note = "A ratio against a peer over several scenes is their geometric mean, and its range is from the best \
            scene to the worst. The range of a single measurement is over its rounds. A rollback frame against a peer \
            changes gravity, so that isostep can reuse nothing."
            .to_owned();
        match rows.iter().filter(|row| row.is_none()).count() {
            0 => {}
            missing => note += &format!(" **{missing} targets were not measured in this run.**"),
        }
        let header = row(["", "Measured", "Range", "Target, at most", "Further aim"]);
        table("Targets", &note, &[header].into_iter().chain(rows.into_iter().flatten()).collect::<Vec<_>>())
    }
}
