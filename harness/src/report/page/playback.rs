//! Packs a scene's shapes and recorded frames for `js/pages/report/frames.ts`, which describes the format.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::gap::{self, Gap};
use crate::description::{Description, Input, Kind, Shape};
use crate::drawing::{Bounds, Figure, Placement, frame, points_down};
use crate::engine::Frame;
use crate::markup;
use crate::output::printable;
use crate::report::{Divergence, Evidence, FieldDifference, SceneReport, Scope};

/// The most poses of one run to put in a page, which then takes about 2 MB for it.
const POSE_BUDGET: usize = 100_000;

/// Positions are rounded to this many steps across the view, and angles to this many in a radian.
const STEPS: [f64; 2] = [4000.0, 200.0];

/// A body of the scene, from the tick on which it appears until the one on which it is removed.
struct Actor<'a> {
    id: &'a str,
    kind: Kind,
    figure: usize,
    start: Placement,
    ticks: std::ops::Range<u32>,
}

/// A shape without its material, which cannot be seen.
fn visible(shape: &Shape) -> Value {
    let mut shown = json!(shape);
    if let Some(keys) = shown.as_object_mut() {
        keys.retain(|key, _| {
            !["density", "friction", "restitution", "category", "mask", "group"].contains(&&**key)
        });
    }
    shown
}

/// Every body that ever exists, and their distinct figures, each with what the script draws it from.
fn cast(scene: &Description) -> (Vec<Actor<'_>>, Vec<(Figure, Value)>) {
    let (mut actors, mut figures, mut known) = (Vec::<Actor>::new(), Vec::new(), HashMap::new());
    let mut script: Vec<_> = scene.script.iter().collect();
    script.sort_by_key(|entry| entry.tick);
    let changes = script.into_iter().filter_map(|entry| match &entry.input {
        Input::Spawn { spawn } => Some((entry.tick, Ok(spawn))),
        Input::Remove { remove } => Some((entry.tick, Err(remove))),
        _ => None,
    });
    let mut latest = HashMap::new();
    for (tick, change) in scene.bodies.iter().map(|body| (0, Ok(body))).chain(changes) {
        match change {
            Ok(body) => {
                let drawn = json!({ "type": body.kind, "shapes": body.shapes.iter().map(visible).collect::<Vec<_>>() });
                let figure = *known.entry(drawn.to_string()).or_insert_with(|| {
                    figures.push((Figure::of(&body.shapes, scene.units_per_meter), drawn));
                    figures.len() - 1
                });
                let start = Placement { position: body.position, angle: body.angle };
                latest.insert(&body.id, actors.len());
                actors.push(Actor { id: &body.id, kind: body.kind, figure, start, ticks: tick..u32::MAX });
            }
            Err(id) => latest.remove(id).into_iter().for_each(|index| actors[index].ticks.end = tick),
        }
    }
    (actors, figures)
}

/// Where each actor is in a frame, if it is there at all. A frame may leave static bodies out.
fn placements(actors: &[Actor], frame: &Frame) -> Vec<Option<Placement>> {
    let poses: HashMap<_, _> = frame.bodies.iter().map(|pose| (&*pose.id, pose)).collect();
    let place = |actor: &Actor| {
        let recorded =
            poses.get(actor.id).map(|pose| Placement { position: [pose.x, pose.y], angle: pose.angle });
        recorded
            .or((actor.kind == Kind::Static).then_some(actor.start))
            .filter(|_| actor.ticks.contains(&frame.tick))
    };
    actors.iter().map(place).collect()
}

/// Each frame lists only the actors that visibly changed.
fn pack(actors: &[Actor], run: &[Vec<Option<Placement>>], view: Bounds) -> Vec<Vec<i64>> {
    const GONE: [i64; 4] = [-1, 0, 0, 0];
    let ([x, y], per_unit) = (view.center(), STEPS[0] / view.longer_side());
    let mut shown = vec![GONE; actors.len()];
    let pack_frame = |frame: &Vec<Option<Placement>>| {
        let mut changes = Vec::new();
        for (index, placement) in frame.iter().enumerate() {
            let entry = placement.map_or(GONE, |Placement { position, angle }| {
                let steps = [(position[0] - x) * per_unit, (position[1] - y) * per_unit, angle * STEPS[1]];
                let [x, y, angle] = steps.map(|value| value.round() as i64);
                [actors[index].figure as i64, x, y, angle]
            });
            if std::mem::replace(&mut shown[index], entry) != entry {
                changes.push(index as i64);
                changes.extend(entry);
            }
        }
        changes
    };
    run.iter().map(pack_frame).collect()
}

/// As many frames as the budget allows, with the last and those at the divergence always among them.
fn choose_frames(report: &SceneReport) -> Vec<&Frame> {
    let Evidence { frames, ghost, .. } = &report.evidence;
    // A ghost may start late, from a restore. From then on, a frame without one would show it as gone.
    let can_compare = |frame: &&Frame| {
        ghost.first().is_none_or(|first| frame.tick < first.tick)
            || ghost.iter().any(|own| own.tick == frame.tick)
    };
    let frames: Vec<_> = frames.iter().filter(can_compare).collect();
    let stride = frames.iter().map(|frame| frame.bodies.len()).sum::<usize>().div_ceil(POSE_BUDGET).max(1);
    let is_kept = |&(index, frame): &(usize, &&Frame)| {
        let is_parting = report.divergence.as_ref().is_some_and(|own| own.is_at(frame.tick));
        index.is_multiple_of(stride) || index + 1 == frames.len() || is_parting
    };
    frames.iter().enumerate().filter(is_kept).map(|(_, &frame)| frame).collect()
}

/// The actor that the divergence is about: that of its first field, or else the one that is furthest off.
fn culprit(
    divergence: &Divergence,
    scene: &Description,
    actors: &[Actor],
    tick: u32,
    gap: Option<&Gap>,
) -> Option<usize> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let found =
            actors.iter().enumerate().filter(|(_, actor)| actor.ticks.contains(&tick) && is_it(actor.id));
        found.min_by_key(|(_, actor)| actor.kind == Kind::Static).map(|(index, _)| index)
    };
    let of_field = |field: &FieldDifference| {
        let joint = scene.joints.iter().find(|joint| field.scope == Scope::Joint && joint.id == field.name);
        find(&|id| field.scope.involves(&field.name, id) || joint.is_some_and(|joint| joint.body_b == id))
    };
    divergence.fields.iter().find_map(of_field).or_else(|| find(&|id| gap.and_then(Gap::worst) == Some(id)))
}

/// What the template and the script need. `None` if no run was recorded, or the scene's shapes are not known.
pub fn of(report: &SceneReport) -> Option<Value> {
    let (evidence, frames) = (&report.evidence, choose_frames(report));
    let last = frames.last()?.tick;
    let scene = Description::of(&evidence.scene).ok()?;
    let (actors, figures) = cast(&scene);
    let ghost_at = |frame: &Frame| evidence.ghost.iter().find(|ghost| ghost.tick == frame.tick);

    let run: Vec<_> = frames.iter().map(|frame| placements(&actors, frame)).collect();
    let haunt = |frame: &&Frame| {
        let placed = ghost_at(frame).map_or(vec![None; actors.len()], |ghost| placements(&actors, ghost));
        placed.into_iter().zip(&actors).map(|(at, actor)| at.filter(|_| actor.kind != Kind::Static)).collect()
    };
    let ghost: Vec<_> = frames.iter().map(haunt).collect();
    let gaps: Vec<_> = frames.iter().map(|frame| Some(Gap::between(frame, ghost_at(frame)?))).collect();

    let bounds = |actor: &Actor, at: Placement| figures[actor.figure].0.bounds(at);
    let at_start = |fixed| {
        actors.iter().filter(|a| (a.kind == Kind::Static) == fixed).map(|a| bounds(a, a.start)).collect()
    };
    let placed = run.iter().flat_map(|frame| frame.iter().zip(&actors));
    let moving =
        placed.filter_map(|(at, actor)| Some(bounds(actor, at.filter(|_| actor.kind != Kind::Static)?)));
    let view = frame(at_start(true), at_start(false), moving, scene.units_per_meter);

    let index_of: HashMap<_, _> =
        scene.bodies.iter().enumerate().map(|(index, body)| (&body.id, index)).collect();
    let joints = scene.joints.iter().map(|joint| {
        let ends = [(&joint.body_a, joint.local_anchor_a), (&joint.body_b, joint.local_anchor_b)];
        ends.map(|(id, [x, y])| json!([index_of.get(id), x, y]))
    });
    // The page opens where the runs part, or else in the midst of the action.
    let parting = report.divergence.as_ref().map(|own| frames.partition_point(|frame| frame.tick < own.tick));
    let start = parting.unwrap_or(frames.len() / 8).min(frames.len() - 1);
    let tick = frames[start].tick;
    let focus =
        report.divergence.as_ref().and_then(|own| culprit(own, &scene, &actors, tick, gaps[start].as_ref()));
    let words = frames.iter().zip(&gaps).map(|(frame, gap)| gap::describe(gap.as_ref(), frame.tick, report));
    let data = json!({
        "size": view.size(),
        "yDown": points_down(scene.gravity, scene.units_per_meter),
        "meter": scene.units_per_meter,
        "tickRate": scene.tick_rate,
        "quantum": [view.longer_side() / STEPS[0], 1.0 / STEPS[1]],
        "figures": figures.iter().map(|(_, drawn)| drawn).collect::<Vec<_>>(),
        "joints": joints.collect::<Vec<_>>(),
        "ticks": frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(),
        "frames": pack(&actors, &run, view),
        "ghost": pack(&actors, &ghost, view),
        "gaps": words.collect::<Vec<_>>(),
        "start": start,
        "focus": focus.map(|index| json!({ "body": index, "name": printable(actors[index].id) })),
    });
    Some(json!({
        "data": markup::json(&data),
        "first": frames[0].tick,
        "last": last,
        "start": tick,
        "mark": f64::from(tick - frames[0].tick) / f64::from((last - frames[0].tick).max(1)),
        "hasFocus": focus.is_some(),
        "hasGhost": !evidence.ghost.is_empty(),
    }))
}
