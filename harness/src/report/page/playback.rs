//! Packs a scene's shapes and recorded frames for `js/pages/report/frames.ts`, which describes the format.

use std::collections::HashMap;

use isostep::scene::Scene;
use isostep::{Body, BodyEdit, BodyKind, BodyRef, Command, Figure, World};
use serde_json::{Value, json};

use super::gap::{self, Gap};
use crate::description::point;
use crate::drawing::{Bounds, Placement, frame, points_down};
use crate::engine::Frame;
use crate::markup;
use crate::output::printable;
use crate::report::{Divergence, Evidence, FieldDifference, SceneReport, Scope};

/// The most poses of one run to put in a page, which then takes about 2 MB for it.
const POSE_BUDGET: usize = 100_000;

/// Positions are rounded to this many steps across the view, and angles to this many in a radian.
const STEPS: [f64; 2] = [4000.0, 200.0];

/// A body of the scene, from the tick on which it appears until the one on which it is removed.
struct SceneBody {
    id: String,
    kind: BodyKind,
    figure: usize,
    start: Placement,
    ticks: std::ops::Range<u32>,
}

/// The distinct figures of a scene's bodies, each with the kind of body that has it.
type Figures = Vec<(BodyKind, Figure)>;

/// Every body that ever exists. Those of the first tick come first, in order of id.
fn every_body(scene: &Scene) -> (Vec<SceneBody>, Figures) {
    let (mut bodies, mut figures, mut known) = (Vec::<SceneBody>::new(), Figures::new(), HashMap::new());
    let mut describe = |body: &Body<'_>, tick| {
        let figure = *known.entry((body.kind(), body.figure())).or_insert_with_key(|figure| {
            figures.push(figure.clone());
            figures.len() - 1
        });
        let id = body.name().unwrap_or_default().into();
        SceneBody { id, kind: body.kind(), figure, start: Placement::of(body), ticks: tick..u32::MAX }
    };
    let mut world = scene.world();
    bodies.extend(world.bodies().map(|body| describe(&body, 0)));
    let mut inputs: Vec<_> = scene.inputs().collect();
    inputs.sort_by_key(|(ticks, _)| *ticks.start());
    let mut latest: HashMap<_, _> =
        bodies.iter().enumerate().map(|(index, body)| (body.id.clone(), index)).collect();
    for (ticks, command) in inputs {
        let tick = u32::try_from(*ticks.start()).unwrap_or(u32::MAX);
        match command {
            Command::Spawn { def } => {
                // The world is never stepped. It only turns definitions into figures.
                let Ok(body) = world.spawn(def).and_then(|id| world.body(id)) else { continue };
                let body = describe(&body, tick);
                latest.insert(body.id.clone(), bodies.len());
                bodies.push(body);
            }
            Command::Body { body: BodyRef::Name { name }, edit: BodyEdit::Remove } => {
                _ = world.apply(command);
                latest.remove(name).into_iter().for_each(|index| bodies[index].ticks.end = tick);
            }
            _ => {}
        }
    }
    (bodies, figures)
}

/// Where each body is in a frame, if it is there at all. A frame may leave static bodies out.
fn placements(bodies: &[SceneBody], frame: &Frame) -> Vec<Option<Placement>> {
    let poses: HashMap<_, _> = frame.bodies.iter().map(|pose| (&*pose.id, pose)).collect();
    let place = |body: &SceneBody| {
        let recorded =
            poses.get(&*body.id).map(|pose| Placement { position: [pose.x, pose.y], angle: pose.angle });
        recorded
            .or((body.kind == BodyKind::Static).then_some(body.start))
            .filter(|_| body.ticks.contains(&frame.tick))
    };
    bodies.iter().map(place).collect()
}

/// Each frame lists only the bodies that visibly changed.
fn pack(bodies: &[SceneBody], run: &[Vec<Option<Placement>>], view: Bounds) -> Vec<Vec<i64>> {
    const GONE: [i64; 4] = [-1, 0, 0, 0];
    let ([x, y], per_unit) = (view.center(), STEPS[0] / view.longer_side());
    let mut shown = vec![GONE; bodies.len()];
    let pack_frame = |frame: &Vec<Option<Placement>>| {
        let mut changes = Vec::new();
        for (index, placement) in frame.iter().enumerate() {
            let entry = placement.map_or(GONE, |Placement { position, angle }| {
                let steps = [(position[0] - x) * per_unit, (position[1] - y) * per_unit, angle * STEPS[1]];
                let [x, y, angle] = steps.map(|value| value.round() as i64);
                [bodies[index].figure as i64, x, y, angle]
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

/// The body that the divergence is about: that of its first field, or else the one that is furthest off. Of the two
/// bodies of a joint or a contact, it is one that can move.
fn culprit(
    divergence: &Divergence,
    world: &World,
    bodies: &[SceneBody],
    tick: u32,
    gap: Option<&Gap>,
) -> Option<usize> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let found =
            bodies.iter().enumerate().filter(|(_, body)| body.ticks.contains(&tick) && is_it(&body.id));
        found.min_by_key(|(_, body)| body.kind == BodyKind::Static).map(|(index, _)| index)
    };
    let of_field = |field: &FieldDifference| {
        let joint =
            world.joints().find(|joint| field.scope == Scope::Joint && joint.name() == Some(&field.name));
        let ends = joint.map(|joint| [joint.body_a(), joint.body_b()].map(Some));
        find(&|id| {
            field.scope.involves(&field.name, id)
                || ends.is_some_and(|ends| ends.contains(&world.find_body(id)))
        })
    };
    let mut fields = divergence.first_field().into_iter().chain(&divergence.fields);
    fields.find_map(of_field).or_else(|| find(&|id| gap.and_then(Gap::worst) == Some(id)))
}

/// What the template and the script need. `None` if no run was recorded, or the scene's shapes are not known.
pub fn of(report: &SceneReport) -> Option<Value> {
    let (evidence, frames) = (&report.evidence, choose_frames(report));
    let last = frames.last()?.tick;
    let scene = evidence.scene.parse().ok()?;
    let (world, (bodies, figures)) = (scene.world(), every_body(&scene));
    let meter = world.units_per_meter().to_f64();
    let ghost_at = |frame: &Frame| evidence.ghost.iter().find(|ghost| ghost.tick == frame.tick);

    let run: Vec<_> = frames.iter().map(|frame| placements(&bodies, frame)).collect();
    let place_ghost = |frame: &&Frame| {
        let placed = ghost_at(frame).map_or(vec![None; bodies.len()], |ghost| placements(&bodies, ghost));
        placed
            .into_iter()
            .zip(&bodies)
            .map(|(at, body)| at.filter(|_| body.kind != BodyKind::Static))
            .collect()
    };
    let ghost: Vec<_> = frames.iter().map(place_ghost).collect();
    let gaps: Vec<_> = frames.iter().map(|frame| Some(Gap::between(frame, ghost_at(frame)?))).collect();

    let bounds = |body: &SceneBody, at: Placement| at.bounds(&figures[body.figure].1);
    let at_start = |fixed| {
        bodies.iter().filter(|a| (a.kind == BodyKind::Static) == fixed).map(|a| bounds(a, a.start)).collect()
    };
    let placed = run.iter().flat_map(|frame| frame.iter().zip(&bodies));
    let moving =
        placed.filter_map(|(at, body)| Some(bounds(body, at.filter(|_| body.kind != BodyKind::Static)?)));
    let view = frame(at_start(true), at_start(false), moving, meter);

    let index_of: HashMap<_, _> =
        world.bodies().enumerate().map(|(index, body)| (body.id(), (index, body))).collect();
    let joints = world.joints().map(|joint| {
        [(joint.body_a(), joint.anchor_a()), (joint.body_b(), joint.anchor_b())].map(|(id, anchor)| {
            let (index, body) = index_of[&id];
            let [x, y] = point(body.local_point(anchor));
            json!([index, x, y])
        })
    });
    let figure = |(kind, figure): &(BodyKind, Figure)| {
        let paths = serde_json::from_str::<Value>(&figure.to_json()).unwrap_or_default();
        json!({ "type": format!("{kind:?}").to_lowercase(), "paths": paths })
    };
    // The page opens where the runs part, or else in the midst of the action.
    let parting = report.divergence.as_ref().map(|own| frames.partition_point(|frame| frame.tick < own.tick));
    let start = parting.unwrap_or(frames.len() / 8).min(frames.len() - 1);
    let tick = frames[start].tick;
    let focus =
        report.divergence.as_ref().and_then(|own| culprit(own, &world, &bodies, tick, gaps[start].as_ref()));
    let words = frames.iter().zip(&gaps).map(|(frame, gap)| gap::describe(gap.as_ref(), frame.tick, report));
    let data = json!({
        "size": view.size(),
        "yDown": points_down(point(world.gravity()), meter),
        "meter": meter,
        "tickRate": world.tick_rate(),
        "quantum": [view.longer_side() / STEPS[0], 1.0 / STEPS[1]],
        "figures": figures.iter().map(figure).collect::<Vec<_>>(),
        "joints": joints.collect::<Vec<_>>(),
        "ticks": frames.iter().map(|frame| frame.tick).collect::<Vec<_>>(),
        "frames": pack(&bodies, &run, view),
        "ghost": pack(&bodies, &ghost, view),
        "gaps": words.collect::<Vec<_>>(),
        "start": start,
        "focus": focus.map(|index| json!({ "body": index, "name": printable(&bodies[index].id) })),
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
