//! The results as Markdown tables, padded so that they also read well on a terminal.

use crate::Results;
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm, Rapier, RapierWasm};
use crate::growth::SLEEPERS;
use crate::race::{Entry, Race, Timing};
use crate::targets::{Measure, ROLLBACK, STEP, Target, geometric_mean, ratio};

type Row = Vec<String>;

const PAIRS: [[Engine; 2]; 4] =
    [[Isostep, Rapier], [Isostep, Box2d], [IsostepWasm, RapierWasm], [IsostepWasm, Box2dWasm]];

/// The first row is the header. Nothing is written for a table without other rows.
fn table(title: &str, note: &str, rows: &[Row]) -> String {
    if rows.len() < 2 {
        return String::new();
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let line = |cell: &dyn Fn(usize, usize) -> String| {
        let cells: Vec<_> = (0..rows[0].len()).map(|column| cell(column, width(column))).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let mut lines: Vec<_> = (rows.iter())
        .map(|row| {
            line(&|i, width| {
                if i == 0 { format!("{:<width$}", row[i]) } else { format!("{:>width$}", row[i]) }
            })
        })
        .collect();
    lines.insert(1, line(&|i, width| "-".repeat(width - 1) + if i == 0 { "-" } else { ":" }));
    format!("## {title}\n\n{note}\n\n{}\n", lines.concat())
}

fn row<const N: usize>(cells: [&str; N]) -> Row {
    cells.map(String::from).into()
}

/// Milliseconds, to three significant digits.
pub fn milliseconds(seconds: f64) -> String {
    let value = seconds * 1000.0;
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

fn timing(time: &Timing) -> String {
    format!("{} ±{:.0}%", milliseconds(time.median()), time.spread() * 50.0)
}

fn quality(entry: &Entry) -> String {
    let quality = &entry.quality;
    let figure = match (quality.sink, quality.joint_gap) {
        (Some(sink), _) => format!("sinks {:.0} mm", sink * 1000.0),
        (_, Some([mean, widest])) => format!("gap {:.1} / {:.0} mm", mean * 1000.0, widest * 1000.0),
        _ => format!("{:.3} m", quality.mean_height),
    };
    if quality.lost == 0 { figure } else { format!("{figure}, {} lost", quality.lost) }
}

fn targets(title: &str, note: &str, targets: &[Target]) -> String {
    let mut rows = vec![row(["", "Measured", "At most", "Result"])];
    rows.extend(targets.iter().map(|target| {
        let measured =
            target.measured.map_or("-".into(), |value| format!("{value:.*}{}", target.decimals, target.unit));
        row([&target.what, &measured, &format!("{}{}", target.limit, target.unit), target.verdict()])
    }));
    table(title, note, &rows)
}

impl Results {
    fn header(&self) -> Row {
        [String::new()].into_iter().chain(self.races.iter().map(|race| race.scene.clone())).collect()
    }

    /// A row for each engine that has any such figure, and a column for each scene.
    fn by_engine(&self, cell: impl Fn(&Race, &Entry) -> Option<String>) -> Vec<Row> {
        let mut rows = vec![self.header()];
        for &engine in &self.engines {
            let cells: Vec<_> = self.races.iter().map(|race| cell(race, race.entry(engine)?)).collect();
            if cells.iter().any(Option::is_some) {
                let cells = cells.into_iter().map(|cell| cell.unwrap_or("-".into()));
                rows.push([engine.label().into()].into_iter().chain(cells).collect());
            }
        }
        rows
    }

    fn ratios(&self) -> Vec<Row> {
        let mut rows = vec![[self.header(), row(["Geometric mean"])].concat()];
        let measures: [(&str, Measure); 2] = [("Step", STEP), ("Rollback", ROLLBACK)];
        for ((name, measure), pair) in
            measures.into_iter().flat_map(|measure| PAIRS.map(|pair| (measure, pair)))
        {
            let ratios: Option<Vec<_>> = self.races.iter().map(|race| ratio(race, measure, pair)).collect();
            let Some(mut ratios) = ratios.filter(|ratios| !ratios.is_empty()) else { continue };
            ratios.push(geometric_mean(&ratios));
            let cells = ratios.iter().map(|ratio| format!("{ratio:.2}"));
            rows.push([format!("{name}, {}", pair[1].label())].into_iter().chain(cells).collect());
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
                &format!("{:.0}", size.raw as f64 / 1e3),
                &format!("{:.0}", size.gzipped as f64 / 1e3),
            ])
        }));
        table(
            "Scaling",
            "Native isostep on heaps of 100 crates, all awake. The heap includes scratch.",
            &sizes,
        ) + &table("Sleep", "Native isostep on the same heaps.", &sleep)
            + &table("Wasm module", "The module that the npm package ships, at gzip level 9.", &module)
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

    pub fn target_tables(&self) -> String {
        targets("Targets", "Ratios against a peer are geometric means over the scenes.", &self.targets())
            + &targets("Further aims", "Beyond the targets.", &self.further_aims())
    }

    pub fn detail_tables(&self) -> String {
        let settled = self.effort.settle_ticks;
        let marked = |entry: &Entry, text: String| match entry.settled_tick {
            tick if tick < settled => format!("{text} (tick {tick})"),
            _ => text,
        };
        [
            table("isostep's time over the peer's", "The median of the ratios within each round. Below 1, isostep is faster. Wasm is compared with wasm.", &self.ratios()),
            table(
                "Step",
                &format!("Milliseconds from tick {settled} on: the median, and half the interquartile range. Where a tick is given, the engine was too slow to wait for, and was timed from there. A dash is a scene that it cannot express."),
                &self.by_engine(|_, entry| Some(marked(entry, timing(&entry.step)))),
            ),
            table(
                "Quality",
                &format!("At tick {settled}: how far a pyramid's top has sunk, the mean and widest gap in a joint, or else the bodies' mean height, which is lower when contacts are softer. A lost body is under the lowest floor."),
                &self.by_engine(|_, entry| Some(marked(entry, quality(entry)))),
            ),
            table(
                "Rollback frame",
                "Milliseconds for a restore and 8 steps with a save each. isostep also checksums each save; the peers do not.",
                &self.by_engine(|_, entry| entry.rollback.as_ref().map(timing)),
            ),
            table(
                "Snapshot size",
                "Bytes per body of the scene, static ones included, in a snapshot that another process can load.",
                &self.by_engine(|race, entry| Some(format!("{:.0}", entry.snapshot_bytes? as f64 / race.bodies as f64))),
            ),
            table(
                "Allocations",
                "Heap allocations in the timed rollback frames, and the number of steps with a save in them.",
                &self.by_engine(|race, entry| Some(format!("{} in {}", entry.allocations?, race.saved_steps))),
            ),
            self.match_table(),
            self.growth(),
        ]
        .concat()
    }
}
