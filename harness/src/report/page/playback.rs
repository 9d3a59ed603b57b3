//! Packs a scene's shapes and recorded frames for `js/player.ts`, which describes the format.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use crate::description::{Description, Input, Kind};
use crate::drawing::{Bounds, Figure, JOINT_COLOR, Paint, Placement, frame, points_down};
use crate::engine::Frame;
use crate::report::{SceneReport, wording};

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

/// Every body that ever exists, and their distinct figures.
fn cast(scene: &Description) -> (Vec<Actor<'_>>, Vec<(Figure, Paint)>) {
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
                let drawn = (Figure::of(&body.shapes, scene.units_per_meter), Paint::of(body.kind));
                let figure = *known.entry(json!(drawn).to_string()).or_insert_with(|| {
                    figures.push(drawn);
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

fn largest_gap(a: &Frame, b: &Frame) -> f64 {
    let poses: BTreeMap<_, _> = b.bodies.iter().map(|pose| (&pose.id, pose)).collect();
    let gaps = a.bodies.iter().filter_map(|a| poses.get(&a.id).map(|b| (a.x - b.x).hypot(a.y - b.y)));
    gaps.fold(0.0, f64::max)
}

/// `None` if no run was recorded, or the scene's shapes are not known.
pub fn data(report: &SceneReport) -> Option<Value> {
    let evidence = &report.evidence;
    let poses: usize = evidence.frames.iter().map(|frame| frame.bodies.len()).sum();
    let frames: Vec<_> = evidence.frames.iter().step_by(poses.div_ceil(POSE_BUDGET).max(1)).collect();
    let scene = Description::of(&evidence.scene).ok().filter(|_| !frames.is_empty())?;
    let (actors, figures) = cast(&scene);
    let ghost_at = |frame: &Frame| evidence.ghost.iter().find(|ghost| ghost.tick == frame.tick);

    let run: Vec<_> = frames.iter().map(|frame| placements(&actors, frame)).collect();
    let haunt = |frame: &&Frame| {
        let placed = ghost_at(frame).map_or(vec![None; actors.len()], |ghost| placements(&actors, ghost));
        placed.into_iter().zip(&actors).map(|(at, actor)| at.filter(|_| actor.kind != Kind::Static)).collect()
    };
    let ghost: Vec<_> = frames.iter().map(haunt).collect();
    let gaps: Vec<_> =
        frames.iter().map(|frame| ghost_at(frame).map_or(0.0, |ghost| largest_gap(frame, ghost))).collect();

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
    let figures = figures.iter().map(|(Figure { solid, sensor, lines, .. }, paint)| {
        json!({ "solid": solid, "sensor": sensor, "lines": lines, "paint": paint })
    });
    // The page opens where the ghost is easiest to see, or else in the midst of the action.
    let widest =
        (0..gaps.len()).filter(|&index| gaps[index] > 0.0).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b]));
    Some(json!({
        "size": view.size(),
        "yDown": points_down(scene.gravity, scene.units_per_meter),
        "tickRate": scene.tick_rate,
        "quantum": [view.longer_side() / STEPS[0], 1.0 / STEPS[1]],
        "figures": figures.collect::<Vec<_>>(),
        "sensorPaint": Paint::SENSOR,
        "jointColor": JOINT_COLOR,
        "joints": joints.collect::<Vec<_>>(),
        "ticks": frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(),
        "frames": pack(&actors, &run, view),
        "ghost": pack(&actors, &ghost, view),
        "gaps": gaps.iter().copied().map(wording::distance).collect::<Vec<_>>(),
        "start": widest.unwrap_or(frames.len() / 8),
    }))
}
