//! The report as one HTML page that loads nothing from anywhere.

mod playback;

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Value, json};

use super::wording::{self, Cell};
use super::{DriftSummary, PlatformResult, Report, SceneReport};
use crate::markup::escape;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const PLAYER: &str = include_str!("../../../js/dist/player.js");

/// The two curves as SVG points in a square of 100, and the value at its top.
fn drift(drift: &DriftSummary) -> Value {
    let largest = drift.restored_curve.iter().chain(&drift.pose_only_curve).copied().fold(0.0, f64::max);
    let top = if largest > 0.0 { largest } else { 1.0 };
    let points = |curve: &[f64]| {
        let step = 100.0 / curve.len() as f64;
        let points = (1..)
            .zip(curve)
            .map(|(k, error)| format!(" {:.1},{:.1}", f64::from(k) * step, 100.0 * (1.0 - error / top)));
        "0,100".to_owned() + &points.collect::<String>()
    };
    json!({
        "ticks": drift.ticks,
        "points": drift.restore_points,
        "drifts": drift.restored != 0.0,
        "restored": wording::distance(drift.restored),
        "control": wording::control(drift),
        "top": if largest > 0.0 { wording::distance(largest) } else { String::new() },
        "restoredCurve": points(&drift.restored_curve),
        "controlCurve": points(&drift.pose_only_curve),
    })
}

fn cell(result: &PlatformResult) -> Value {
    let cell = Cell::of(result);
    let (class, mark) = match cell {
        Cell::Identical => ("good", "✓".into()),
        Cell::DidNotRun => ("none", cell.text()),
        Cell::Differs(_) | Cell::Fails(..) => ("bad", cell.text()),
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
    json!({ "class": class, "mark": mark, "text": cell.text(), "platform": result.name, "hash": result.final_hash, "notes": notes })
}

fn scene(scene: &SceneReport) -> Value {
    json!({
        "name": scene.name,
        "ticks": scene.ticks,
        "digest": scene.digest,
        "cells": scene.platforms.iter().map(cell).collect::<Vec<_>>(),
        "drift": scene.drift.as_ref().map(drift),
        "ghost": scene.divergence.as_ref().filter(|_| !scene.evidence.ghost.is_empty()).map(wording::sides),
        "playback": playback::data(scene).map(|data| data.to_string()),
    })
}

pub fn render(report: &Report) -> Result<String, minijinja::Error> {
    let (word, meaning) = wording::verdict(report);
    let divergences = wording::divergences(report).into_iter().map(|(scene, divergence)| {
        json!({
            "scene": scene.name,
            "sentence": wording::divergence(divergence),
            "sides": wording::sides(divergence),
            "fields": divergence.fields,
            "bundle": divergence.bundle,
        })
    });
    let (reasons, more_reasons) = wording::reasons(report);
    let context = json!({
        "style": STYLE,
        "player": PLAYER,
        "verdict": report.verdict,
        "word": word,
        "meaning": meaning,
        "uses": report.uses.list(),
        "engine": report.engine,
        "reasons": reasons,
        "moreReasons": more_reasons,
        "moreCount": more_reasons.len(),
        "warnings": report.warnings,
        "notReached": report.not_reached,
        "platforms": wording::platforms(report),
        "scenes": report.scenes.iter().map(scene).collect::<Vec<_>>(),
        "divergences": divergences.collect::<Vec<_>>(),
        "versions": wording::versions(report),
        "command": report.command,
    });
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|out, _, value| {
        let text = value.to_string();
        Ok(out.write_str(&if value.is_safe() { text } else { escape(&text) })?)
    });
    environment.render_named_str("page.html", TEMPLATE, Serde(&context))
}
