//! The tables of edits, of reuse in a rollback, and of the npm package's calls.

use super::markdown::{milliseconds, or_dash, row, table, timing};
use crate::Results;
use crate::edits::{Costs, SCALES};
use crate::engines::Engine::{Box2d, Box2dWasm, Isostep, IsostepWasm};

fn edit_table(costs: &Costs) -> String {
    let (count, scenery) = costs.workload.scenery;
    let [small, large] = SCALES.map(|scale| scale * count);
    let mut rows = vec![row([
        "",
        &small.to_string(),
        &large.to_string(),
        "Growth",
        &format!("Box2D, {large}"),
        "Against Box2D",
    ])];
    for (place, ours, peer) in [("native", Isostep, Box2d), ("wasm", IsostepWasm, Box2dWasm)] {
        for work in &costs.rows {
            let Some([small, large]) = work.times(ours) else { continue };
            let theirs = work.times(peer).map(|[_, large]| large);
            rows.push(row([
                &format!("{}, {place}", work.label),
                &timing(small),
                &timing(large),
                &format!("{:.2}", large.over(small)),
                &or_dash(theirs.map(timing)),
                &or_dash(theirs.map(|theirs| format!("{:.2}", large.over(theirs)))),
            ]));
        }
    }
    let note = format!(
        "Milliseconds among {small} and {large} {scenery}. A tick is an edit and a step, and for isostep a checksum."
    );
    table(&format!("Edits: {}", costs.workload.name), &note, &rows)
}

impl Results {
    pub(super) fn edit_tables(&self) -> String {
        self.edits.iter().map(edit_table).collect()
    }

    pub(super) fn reuse_table(&self) -> String {
        let mut rows = vec![row(["", "Plain tick", "Frame", "The rollback, in plain ticks"])];
        rows.extend(self.stirred.iter().map(|stirred| {
            let ticks = format!("{:.1}", stirred.plain_ticks().0);
            row([stirred.engine.label(), &timing(&stirred.tick), &timing(&stirred.frame), &ticks])
        }));
        if let Some(overhead) = &self.overhead {
            rows.push(row(["isostep, gravity corrected", "-", &timing(&overhead.with_reuse), "-"]));
            rows.push(row(["The same with reuse off", "-", &timing(&overhead.without), "-"]));
        }
        let note = "32 players each stir a heap of 36 crates. A frame corrects one player's input, takes 8 ticks again and then a new one. A plain tick is the inputs, a step and a save, and for isostep a checksum. Times are milliseconds.";
        table("Correcting one player", note, &rows)
    }

    pub(super) fn call_table(&self) -> String {
        let mut rows = vec![row(["", "isostep", "Rapier", "Against Rapier"])];
        rows.extend(self.calls.iter().map(|call| {
            let [ours, theirs] =
                [&call.isostep, &call.rapier].map(|time| milliseconds(1000.0 * time.median()));
            row([call.label, &ours, &theirs, &format!("{:.2}", call.isostep.over(&call.rapier))])
        }));
        table(
            "Calls from JavaScript",
            "Microseconds for a call of each npm package, among 1,000 crates.",
            &rows,
        )
    }
}
