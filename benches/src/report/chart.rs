//! The chart: each engine's time as a multiple of Rapier's, scene by scene.

use super::markdown::milliseconds;
use super::ratios::{Measure, ROLLBACK, STEP, ratio};
use crate::Results;
use crate::engines::Engine::{self, Box2d, Box2dWasm, Isostep, IsostepWasm, Rapier, RapierWasm};

const LABELS_WIDTH: f64 = 92.0;
const PANEL_WIDTH: f64 = 214.0;
/// The length of Rapier's bar. A bar stops at `LONGEST` times that; its label has the true time.
const UNIT: f64 = 104.0;
const LONGEST: f64 = 1.6;
const TOP: f64 = 84.0;
const BAR: f64 = 13.0;
const ROW: f64 = 3.0 * BAR + 14.0;

const SERIES: [(&str, &str); 3] = [("isostep", "#0b6bcb"), ("Rapier", "#9aa4b1"), ("Box2D", "#e0a030")];
const NATIVE: [Engine; 3] = [Isostep, Rapier, Box2d];
const WASM: [Engine; 3] = [IsostepWasm, RapierWasm, Box2dWasm];
const PANELS: [(&str, Measure, [Engine; 3]); 4] = [
    ("Step, native", STEP, NATIVE),
    ("Step, wasm in Node", STEP, WASM),
    ("Rollback frame, native", ROLLBACK, NATIVE),
    ("Rollback frame, wasm", ROLLBACK, WASM),
];

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{words}</text>\n")
}

fn bar(x: f64, y: f64, length: f64, colour: &str) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{length:.1}\" height=\"{}\" fill=\"{colour}\"/>\n",
        BAR - 2.0
    )
}

pub fn draw(results: &Results, footer: &str) -> String {
    let width = LABELS_WIDTH + PANEL_WIDTH * PANELS.len() as f64 + 12.0;
    let height = TOP + ROW * results.races.len() as f64 + 24.0;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#1c2430\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    svg += &text(
        12.0,
        26.0,
        "font-size=\"16\" font-weight=\"600\"",
        "CPU time on one thread: shorter is faster",
    );
    svg += &text(
        12.0,
        45.0,
        "fill=\"#5b6675\"",
        "Bars are scaled to Rapier's in each scene. Labels are milliseconds.",
    );
    svg += &text(12.0, height - 12.0, "font-size=\"11\" fill=\"#5b6675\"", footer);
    for (i, (name, colour)) in SERIES.iter().enumerate() {
        let x = width - 250.0 + 80.0 * i as f64;
        svg += &(bar(x, 16.0, 11.0, colour) + &text(x + 16.0, 26.0, "", name));
    }
    for (row, race) in results.races.iter().enumerate() {
        svg += &text(12.0, TOP + ROW * row as f64 + 1.75 * BAR, "", &race.scene);
    }
    for (column, (title, measure, engines)) in PANELS.into_iter().enumerate() {
        let x = LABELS_WIDTH + PANEL_WIDTH * column as f64;
        svg += &text(x, TOP - 10.0, "font-weight=\"600\"", title);
        for (row, race) in results.races.iter().enumerate() {
            for (i, engine) in engines.into_iter().enumerate() {
                let Some(time) = race.entry(engine).and_then(measure) else { continue };
                let Some(multiple) = ratio(race, measure, [engine, engines[1]]) else { continue };
                let (y, length) = (TOP + ROW * row as f64 + BAR * i as f64, UNIT * multiple.min(LONGEST));
                let label =
                    if multiple > LONGEST { "» " } else { "" }.to_owned() + &milliseconds(time.median());
                svg += &(bar(x, y, length, SERIES[i].1)
                    + &text(x + length + 4.0, y + 9.5, "font-size=\"10\"", &label));
            }
        }
    }
    svg + "</svg>\n"
}
