//! The tables of big games: searches, edits of whole crowds, and threads.

use super::markdown::{row, table, timing};
use crate::race::Timing;
use crate::{Results, crowds, searches, threads};

fn ratio(time: &Timing, other: &Timing) -> String {
    format!("{:.2}", time.over(other))
}

impl Results {
    pub(super) fn search_table(&self) -> String {
        let [apart, mixed] = &self.searches[..] else { return String::new() };
        let mut rows = vec![row(["", "Teams apart", "Against the grid", "Teams mixed", "Against the grid"])];
        rows.extend(searches::LABELS.iter().zip(apart.iter().zip(mixed)).map(|(label, (one, other))| {
            let grids = [ratio(one, &apart[searches::GRID]), ratio(other, &mixed[searches::GRID])];
            row([label, &timing(one), &grids[0], &timing(other), &grids[1]])
        }));
        let note = format!(
            "Milliseconds for each of {} units to search {} m around it. The first four find the nearest enemies, and the rest every unit in range.",
            searches::UNITS,
            searches::RADIUS
        );
        table("Searches", &note, &rows)
    }

    pub(super) fn crowd_tables(&self) -> String {
        let [small, large] = crowds::SIZES.map(|size| size.to_string());
        let mut edits = vec![row(["", &small, &large, "Growth", &format!("Box2D, {large}"), "Its growth"])];
        edits.extend(self.mass_edits.iter().map(|edit| {
            let ([small, large], [its_small, its_large]) = (&edit.isostep, &edit.box2d);
            row([
                edit.label,
                &timing(small),
                &timing(large),
                &ratio(large, small),
                &timing(its_large),
                &ratio(its_large, its_small),
            ])
        }));
        let mut steps = vec![row(["", "At 1 m/s", "At 300 m/s", "Ratio"])];
        steps.extend(
            ["isostep", "Box2D"]
                .iter()
                .zip(self.fast_body.as_chunks().0)
                .map(|(label, [slow, fast])| row([label, &timing(slow), &timing(fast), &ratio(fast, slow)])),
        );
        let note =
            format!("Milliseconds for a step of {small} balls at 15 m/s, with a kinematic body 500 m away.");
        table(
            "Editing every body",
            "Milliseconds for the edits and the next step, among so many balls.",
            &edits,
        ) + &table("One fast body", &note, &steps)
    }

    pub(super) fn thread_table(&self) -> String {
        let mut rows = vec![row([
            "",
            "isostep, one thread",
            "isostep",
            "Speed-up",
            "Box2D",
            "Against Box2D",
            "Rapier",
            "Against Rapier",
        ])];
        rows.extend(threads::SCENES.iter().zip(&self.threads).map(|(name, [one, two, box2d, rapier])| {
            let ratios = [ratio(one, two), ratio(two, box2d), ratio(two, rapier)];
            row([
                name,
                &timing(one),
                &timing(two),
                &ratios[0],
                &timing(box2d),
                &ratios[1],
                &timing(rapier),
                &ratios[2],
            ])
        }));
        table("Two threads", "Milliseconds for a step, by the wall clock.", &rows)
    }
}
