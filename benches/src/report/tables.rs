//! The tables of the scenes on which all engines race, and of isostep alone.

use super::markdown::{Row, milliseconds, or_dash, row, table, timing};
use super::ratios::{COMPARISONS, WITHOUT_TILES, ratio};
use crate::Results;
use crate::catalog::NAMES;
use crate::engines::Engine::{Isostep, IsostepWasm};
use crate::growth::SLEEPERS;
use crate::race::{Entry, Race};

fn quality(entry: &Entry) -> String {
    let quality = &entry.quality;
    let figure = match (quality.sink, quality.joint_gap) {
        (Some(sink), _) => format!("sinks {:.0} mm", sink * 1000.0),
        (_, Some([mean, widest])) => format!("gap {:.1} / {:.0} mm", mean * 1000.0, widest * 1000.0),
        _ => format!("{:.3} m", quality.mean_height),
    };
    if quality.lost == 0 { figure } else { format!("{figure}, {} lost", quality.lost) }
}

impl Results {
    /// A row for each scene, and each of the columns that has any figure.
    fn by_scene(&self, columns: impl Iterator<Item = (String, Vec<Option<String>>)>) -> Vec<Row> {
        let mut rows: Vec<_> =
            [row([""])].into_iter().chain(self.races.iter().map(|race| row([&race.scene]))).collect();
        for (title, cells) in columns.filter(|(_, cells)| cells.iter().any(Option::is_some)) {
            let cells = [title].into_iter().chain(cells.into_iter().map(or_dash));
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        if rows[0].len() == 1 { Vec::new() } else { rows }
    }

    fn by_engine(&self, cell: impl Fn(&Race, &Entry) -> Option<String>) -> Vec<Row> {
        self.by_scene(self.engines.iter().map(|&engine| {
            (engine.label().into(), self.races.iter().map(|race| cell(race, race.entry(engine)?)).collect())
        }))
    }

    fn ratios(&self) -> Vec<Row> {
        let mut rows = self.by_scene(COMPARISONS.into_iter().map(|(name, measure, pair)| {
            let cells = self.races.iter().map(|race| Some(format!("{:.2}", ratio(race, measure, pair)?)));
            (format!("{name}, {}", pair[1].label()), cells.collect())
        }));
        for (label, scenes) in
            [("Geometric mean", NAMES.as_slice()), ("The same without tiles", WITHOUT_TILES)]
        {
            let means = COMPARISONS
                .into_iter()
                .filter_map(|(_, measure, pair)| self.mean_ratio(scenes, measure, pair));
            let means: Row =
                [label.into()].into_iter().chain(means.map(|mean| format!("{:.2}", mean.value))).collect();
            if rows.first().is_some_and(|header| header.len() == means.len()) {
                rows.push(means);
            }
        }
        rows
    }

    fn growth(&self) -> String {
        let mut sizes = vec![row(["Bodies", "ms per step", "ns per body", "Heap, MB", "Bytes per body"])];
        sizes.extend(self.sizes.iter().map(|size| {
            vec![
                size.bodies.to_string(),
                milliseconds(size.step.median()),
                format!("{:.0}", size.step.median() * 1e9 / f64::from(size.bodies)),
                format!("{:.2}", size.heap_bytes / 1e6),
                format!("{:.0}", size.heap_bytes / f64::from(size.bodies)),
            ]
        }));
        let mut sleep = vec![row(["", "Bodies awake", "ms per step"])];
        if let Some(times) = &self.sleep {
            sleep.push(row(["Sleep off", &SLEEPERS.to_string(), &milliseconds(times.awake.median())]));
            sleep.push(row([
                "Sleep on",
                &times.still_awake.to_string(),
                &milliseconds(times.asleep.median()),
            ]));
        }
        let mut module = vec![row(["", "Raw, kB", "Gzipped, kB"])];
        module.extend((self.module.iter()).map(|size| {
            row([
                "isostep",
                &format!("{:.1}", size.raw as f64 / 1e3),
                &or_dash(size.gzipped.map(|bytes| format!("{:.1}", bytes as f64 / 1e3))),
            ])
        }));
        table(
            "Scaling",
            "Native isostep on heaps of 100 crates, all awake. The heap includes scratch.",
            &sizes,
        ) + &table("Sleep", "Native isostep on the same heaps.", &sleep)
            + &table("Wasm module", "The module that the npm package ships, by `gzip -9`.", &module)
    }

    fn match_table(&self) -> String {
        let mut rows = vec![row([
            "",
            "Players",
            "Inputs",
            "Received, kB/s",
            "Steps per frame",
            "Step",
            "Guest frame",
            "Guest frame, 99th percentile",
            "Host frame",
        ])];
        rows.extend(self.matches.iter().map(|played| {
            let (case, measured, frames) = (played.case, &played.measured, played.case.frames as f64);
            let mut guest = measured.guest.clone();
            guest.sort_by(f64::total_cmp);
            row([
                if played.is_native { Isostep } else { IsostepWasm }.label(),
                &case.players.to_string(),
                if case.sticks { "sticks" } else { "keys" },
                &format!("{:.1}", played.kilobytes_per_second()),
                &format!("{:.1}", 1.0 + measured.resimulated as f64 / frames),
                &milliseconds(measured.steps / frames),
                &milliseconds(guest.iter().sum::<f64>() / frames),
                &milliseconds(guest[guest.len() * 99 / 100]),
                &milliseconds(measured.host / frames),
            ])
        }));
        let note = "`Host` and `Guest` among 300 awake crates, with a round trip of 120 ms, 5% loss and no input delay. Bytes include the headers of UDP and IP. Times are mean milliseconds of CPU at 60 frames a second.";
        table("Match", note, &rows)
    }

    fn lockstep_table(&self) -> String {
        let mut rows =
            vec![row(["", "Units at the end", "Received, kB/s", "Frame", "Frame, 99th percentile"])];
        for played in self.lockstep.iter() {
            let received = format!("{:.1}", played.bytes as f64 / 1000.0 * 60.0 / played.frames as f64);
            for (side, times, received) in [("Host", &played.host, "-"), ("Guest", &played.guest, &received)]
            {
                let mut sorted = times.clone();
                sorted.sort_by(f64::total_cmp);
                rows.push(row([
                    side,
                    &played.units.to_string(),
                    received,
                    &milliseconds(times.iter().sum::<f64>() / played.frames as f64),
                    &milliseconds(sorted[sorted.len() * 99 / 100]),
                ]));
            }
        }
        let note = "The strategy example, natively: 1,500 units at 30 ticks a second, with a round trip of 120 ms and 5% loss. Times are milliseconds of CPU at 60 frames a second.";
        table("Lockstep", note, &rows)
    }

    pub fn detail_tables(&self) -> String {
        let settled = self.effort.settle_ticks;
        let marked = |entry: &Entry, text: String| match entry.settled_tick {
            tick if tick == settled => text,
            tick => format!("{text} (tick {tick})"),
        };
        [
            table("isostep's time over the peer's", "The median of the ratios within each round. Below 1, isostep is faster. Wasm is compared with wasm.", &self.ratios()),
            table(
                "Step",
                "Milliseconds: the median, and half the interquartile range. A dash is a scene that the engine cannot express.",
                &self.by_engine(|_, entry| Some(timing(&entry.step))),
            ),
            table(
                "Quality",
                &format!("At tick {settled}, unless another is given: how far a pyramid's top has sunk, the mean and widest gap in a joint, or else the bodies' mean height, which is lower when contacts are softer. A lost body is under the lowest floor."),
                &self.by_engine(|_, entry| Some(marked(entry, quality(entry)))),
            ),
            table(
                "Rollback frame",
                "Milliseconds for a restore and 8 steps with a save each. Each frame changes gravity, so that isostep can reuse nothing of the frame before. It also checksums each save; the peers do not.",
                &self.by_engine(|_, entry| entry.rollback.as_ref().map(timing)),
            ),
            table(
                "Snapshot size",
                "Bytes per body of the scene, static ones included, in a snapshot that another process can load: as it is / compressed by deflate.",
                &self.by_engine(|race, entry| {
                    let [raw, compressed] = entry.snapshot.map(|size| [size.raw, size.compressed])?.map(|bytes| bytes as f64 / race.bodies as f64);
                    Some(format!("{raw:.0} / {compressed:.1}"))
                }),
            ),
            table(
                "Allocations",
                "Heap allocations in the timed rollback frames, and the number of steps with a save in them.",
                &self.by_engine(|race, entry| Some(format!("{} in {}", entry.allocations?, race.saved_steps))),
            ),
            self.edit_tables(),
self.search_table(),
self.crowd_tables(),
self.thread_table(),
            self.reuse_table(),
            self.call_table(),
            self.match_table(),
            self.lockstep_table(),
            self.growth(),
        ]
        .concat()
    }
}
