//! The report as one HTML page that loads nothing from anywhere.

mod gap;
mod playback;

use serde_json::{Value, json};

use super::wording::{self, Cell};
use super::{Divergence, PlatformResult, Report, SceneReport};
use crate::drawing::theme;
use crate::{markup, terminal};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const PLAYER: &str = include_str!("../../../js/dist/pages/report.js");

/// The two curves as SVG points in a square of 100, with the words around them.
fn chart(scene: &SceneReport) -> Option<Value> {
    let drift = scene.drift.as_ref()?;
    let largest = drift.restored_curve.iter().chain(&drift.pose_only_curve).copied().fold(0.0, f64::max);
    let top = if largest > 0.0 { largest } else { 1.0 };
    let curve = |errors: &[f64], figures: Option<[String; 2]>| {
        let step = 100.0 / errors.len() as f64;
        let point = |(k, error)| format!(" {:.1},{:.1}", f64::from(k) * step, 100.0 * (1.0 - error / top));
        let points = "0,100".to_owned() + &(1..).zip(errors).map(point).collect::<String>();
        let peak = errors.iter().copied().fold(0.0, f64::max);
        let peak_at = errors.iter().position(|&error| error == peak && peak > 0.0).map(|index| index + 1);
        figures.map(|[peak, end]| json!({ "points": points, "peak": peak, "peakAt": peak_at, "end": end }))
    };
    let [restored, control] = wording::drifts(scene);
    let level =
        |share: f64| if largest > 0.0 { terminal::meters(share * largest, scene) } else { String::new() };
    Some(json!({
        "ticks": drift.ticks,
        "points": drift.restore_points,
        "drifts": drift.restored != 0.0,
        "top": level(1.0),
        "middle": level(0.5),
        "restored": curve(&drift.restored_curve, restored),
        "control": curve(&drift.pose_only_curve, control),
    }))
}

fn cell(result: &PlatformResult) -> Value {
    let cell = Cell::of(result);
    let class = match cell {
        Cell::Identical => "good",
        Cell::DidNotRun => "none",
        Cell::Differs(_) | Cell::Fails(..) => "bad",
    };
    let checks = result.checks.iter().map(|check| {
        let outcome = if check.identical {
            "identical".into()
        } else {
            Cell::Differs(check.first_different_tick).text()
        };
        format!("{}: {outcome}", check.kind.describe())
    });
    let notes: Vec<_> = result.failure.iter().cloned().chain(checks).collect();
    json!({ "class": class, "text": cell.text(), "platform": result.name, "hash": result.final_hash, "notes": notes })
}

fn divergence(scene: &SceneReport, divergence: &Divergence) -> Value {
    let failures = wording::failures(scene).into_iter();
    let failures = failures.map(|own| json!({ "tick": own.tick, "what": own.what, "isShown": own.is_shown }));
    json!({
        "tick": divergence.tick,
        "sentence": wording::divergence(divergence),
        "sides": wording::sides(divergence),
        "fields": divergence.fields,
        "bundle": divergence.bundle,
        "failures": failures.collect::<Vec<_>>(),
    })
}

/// `number` counts from 1.
fn scene(report: &Report, number: usize, scene: &SceneReport) -> Value {
    let alike = scene.platforms.iter().filter(|result| Cell::of(result) == Cell::Identical);
    json!({
        "number": number,
        "name": scene.name,
        "ticks": scene.ticks,
        "digest": scene.digest,
        "identicalOn": alike.map(|result| &*result.name).collect::<Vec<_>>().join(", "),
        "change": wording::change(report, scene),
        "cells": scene.platforms.iter().map(cell).collect::<Vec<_>>(),
        "drift": chart(scene),
        "divergence": scene.divergence.as_ref().map(|own| divergence(scene, own)),
        "playback": playback::of(scene),
    })
}

pub fn render(report: &Report) -> Result<String, minijinja::Error> {
    let (word, meaning) = wording::verdict(report);
    // Failures come first, the earliest at the top, so that none is out of view below a list of passes.
    let mut scenes: Vec<_> = (1..).zip(&report.scenes).collect();
    scenes.sort_by_key(|(_, scene)| {
        let all_pass = scene.platforms.iter().all(|result| Cell::of(result) == Cell::Identical)
            && report.change_in(scene).is_none();
        (scene.divergence.as_ref().map_or(u64::MAX, |own| own.tick.into()), all_pass)
    });
    let (reasons, more_reasons) = wording::reasons(report);
    let context = json!({
        "style": theme() + STYLE,
        "player": PLAYER,
        "verdict": report.verdict,
        "word": word,
        "meaning": meaning,
        "uses": report.uses.list(),
        "engine": report.engine,
        "reasons": reasons,
        "moreReasons": more_reasons,
        "moreCount": more_reasons.len(),
        "reservations": report.shown_reservations(),
        "warnings": report.warnings,
        "notReached": terminal::not_reached(&report.not_reached),
        "leftOut": report.left_out,
        "leftOutTitle": wording::left_out(report),
        "scenes": scenes.into_iter().map(|(number, own)| scene(report, number, own)).collect::<Vec<_>>(),
        "severalFailures": wording::SEVERAL_FAILURES,
        "versions": wording::versions(report),
        "command": report.command,
    });
    markup::render(TEMPLATE, &context)
}
