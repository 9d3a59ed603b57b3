//! `World::debug_lines`, against outlines worked out in floats.

use isostep::{BodyDef, DebugLine, DebugOptions, Fx, JointDef, LineKind, ShapeDef, Vec2, World, WorldDef};

use crate::outline::Outline;
use crate::support::*;

fn lines(world: &World, options: DebugOptions) -> Vec<DebugLine> {
    let mut lines = Vec::new();
    world.debug_lines(&options, |line| lines.push(line));
    lines
}

fn count(lines: &[DebugLine], kind: LineKind) -> usize {
    lines.iter().filter(|line| line.kind == kind).count()
}

#[test]
fn the_lines_of_a_shape_lie_on_its_surface_and_go_all_round_it() {
    let pi = std::f64::consts::PI;
    for scale in [1.0, 50.0] {
        let point = |x: f64, y: f64| (x * scale, y * scale);
        let ends = [v(-scale, 0.0), v(scale, 0.0)];
        // Each with the length of its lines. A circle has a spoke, and a segment is drawn once.
        let shapes = [
            (circle(scale), 2.0 * pi + 1.0),
            (rectangle(2.0 * scale, scale), 6.0),
            (polygon(&[point(0.0, 0.0), point(4.0, 0.0), point(0.0, 3.0)]), 12.0),
            (ShapeDef::capsule(ends[0], ends[1], fx(scale / 2.0)), 4.0 + pi),
            (ShapeDef::segment(ends[0], ends[1]), 2.0),
            (rectangle(2.0 * scale, scale).radius(fx(scale / 2.0)), 6.0 + pi),
        ];
        for ((shape, length), def) in
            shapes.iter().flat_map(|row| [(row, BodyDef::fixed()), (row, BodyDef::dynamic())])
        {
            let mut world = World::new(&WorldDef::new().units_per_meter(fx(scale))).unwrap();
            let (shape, position) = (shape.clone().offset(v(scale, 2.0 * scale)), v(700.0 * scale, -3.0));
            world.spawn(&def.position(position).angle(fx(0.7)).shape(shape.clone())).unwrap();
            let (outline, lines) = (Outline::of(&shape, position, 0.7), lines(&world, DebugOptions::new()));
            for end in lines.iter().flat_map(|line| [line.from, line.to]) {
                assert_near(outline.distance(&Outline::ring(&[floats(end)])), 0.0, 1e-4 * scale);
            }
            let drawn: f64 = lines.iter().map(|line| (line.to - line.from).length().to_f64()).sum();
            assert_near(drawn / scale, *length, 0.01 * length);
        }
    }
}

#[test]
fn the_spoke_of_a_circle_turns_with_its_body() {
    let mut world = earth();
    world.spawn(&BodyDef::dynamic().position((3, 0)).angle(Fx::PI / 2).shape(circle(2.0))).unwrap();
    let spoke = lines(&world, DebugOptions::new()).into_iter().find(|line| line.from == Vec2::from((3, 0)));
    assert_near((spoke.unwrap().to - Vec2::from((3, 2))).length().to_f64(), 0.0, 1e-4);
}

#[test]
fn each_kind_of_thing_has_its_lines_and_drawing_changes_nothing() {
    let mut world = earth();
    let ground = floor(&mut world);
    fixed(&mut world, 9.0, 9.0, ShapeDef::chain([(0, 0), (1, 1), (2, 0)], false));
    fixed(&mut world, 9.0, 5.0, rectangle(1.0, 1.0).sensor(true));
    world.spawn(&BodyDef::kinematic().position((-9, 5)).shape(rectangle(1.0, 1.0))).unwrap();
    dynamic(&mut world, 0.0, 0.5, rectangle(1.0, 1.0));
    let bob = dynamic(&mut world, 5.0, 9.0, rectangle(1.0, 1.0));
    world.add_joint(&JointDef::revolute(ground, bob, (3, 9))).unwrap();
    (0..60).for_each(|_| world.step());

    let (before, all) = (world.snapshot(), lines(&world, DebugOptions::new().contacts(true).bounds(true)));
    use LineKind::*;
    let kinds = [Static, Sensor, Kinematic, Asleep, Dynamic, Contact, Bounds];
    assert_eq!(kinds.map(|kind| count(&all, kind)), [6, 4, 4, 4, 4, 3, 28]);
    let center = world.body(bob).unwrap().position();
    assert!(all.iter().all(|line| (line.kind == Dynamic) == (line.body == Some(bob) && line.kind != Bounds)));
    assert!(all.iter().all(|line| line.body.is_none() == matches!(line.kind, Joint | Contact)));
    assert!(all.iter().any(|line| line.kind == Joint && line.from == center));
    assert!(all.iter().filter(|line| line.kind == Contact).all(|line| line.from.length() < Fx::ONE));
    assert_eq!(lines(&world, DebugOptions::new().shapes(false)).len(), count(&all, Joint));
    assert_eq!(lines(&world, DebugOptions::new().shapes(false).joints(false)), []);
    assert!(world.snapshot() == before);
}

#[test]
fn a_view_leaves_out_what_is_outside_it_and_follows_edits_and_restores() {
    let mut world = earth();
    floor(&mut world);
    let boxes: Vec<_> =
        (0..50).map(|i| dynamic(&mut world, f64::from(3 * i), 0.5, rectangle(1.0, 1.0))).collect();
    world.add_joint(&JointDef::weld(boxes[40], boxes[41], (121, 1))).unwrap();
    world.step();
    let (view, saved) = (DebugOptions::new().contacts(true).view((7, 9), (-1, -1)), world.snapshot());
    let counts = |world: &World| {
        [LineKind::Static, LineKind::Dynamic, LineKind::Contact, LineKind::Joint]
            .map(|kind| count(&lines(world, view), kind))
    };
    assert_eq!(counts(&world), [4, 12, 9, 0]);
    world.set_position(boxes[20], (3, 5)).unwrap();
    assert_eq!(counts(&world)[1], 16);
    world.restore(&saved);
    assert_eq!(counts(&world), [4, 12, 9, 0]);
    assert_eq!(lines(&world, view.view((Fx::MAX, Fx::MAX), (Fx::MAX, Fx::MIN))), []);
}
