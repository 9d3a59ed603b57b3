use isostep::{
    BodyDef, BodyKind, CastHit, Error, Filter, Fx, QueryFilter, ShapeDef, ShapeId, Vec2, World, WorldDef,
};
use proptest::prelude::*;

use crate::outline::Outline;
use crate::support::*;

const ALL: QueryFilter = QueryFilter::new();
/// Metres. Nearer than this, the engine's rounding may decide either way.
const DOUBT: f64 = 1e-4;

fn point(reach: f64) -> impl Strategy<Value = Vec2> {
    // Whole numbers bring out the ties: flush faces, and rays through corners.
    (-reach..reach, -reach..reach, any::<bool>())
        .prop_map(|(x, y, whole)| if whole { v(x.round(), y.round()) } else { v(x, y) })
}

fn angle() -> impl Strategy<Value = Fx> {
    prop_oneof![Just(Fx::ZERO), (-3.0..3.0).prop_map(fx)]
}

fn shape() -> impl Strategy<Value = ShapeDef> {
    (0..8, 1..9, 1..9, point(1.0), angle()).prop_map(|(kind, w, h, offset, angle)| {
        let (w, h) = (f64::from(w) / 2.0, f64::from(h) / 2.0);
        let shape = match kind {
            0 => circle(w / 2.0),
            1 => rectangle(w, h),
            2 => polygon(&[(0.0, 0.0), (w, 0.0), (1.0, h)]),
            3 => polygon(&[(-w, 0.0), (0.0, h), (w, 0.0), (0.0, 2.0 * h)]),
            4 => ShapeDef::capsule(v(-w, 0.0), v(w, 0.0), fx(h / 4.0)),
            5 => rectangle(w, 0.5).radius(fx(h / 8.0)),
            6 => polygon(&[(-w, 0.0), (0.0, h), (w, 0.0), (0.0, 2.0 * h)]).radius(fx(0.3)),
            _ => ShapeDef::segment(v(-w, 0.0), v(w, h)),
        };
        shape.offset(offset).angle(angle)
    })
}

/// A world that has been stepped, queried and edited, so that its broad phase has a history.
fn world() -> impl Strategy<Value = World> {
    let kind = prop::sample::select(&[BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][..]);
    let body = (kind, point(15.0), angle(), prop::collection::vec(shape(), 1..3)).prop_map(
        |(kind, at, angle, shapes)| {
            shapes.into_iter().fold(BodyDef::new(kind).position(at).angle(angle), BodyDef::shape)
        },
    );
    let edits = prop::collection::vec((0..5, any::<prop::sample::Index>(), point(15.0)), 0..6);
    (prop::collection::vec(body, 8..30), edits).prop_map(|(bodies, edits)| {
        let mut world = earth();
        let ids: Vec<_> = bodies.iter().map(|body| world.spawn(body).unwrap()).collect();
        let start = world.snapshot();
        for (edit, which, at) in edits {
            world.overlap_point(at, ALL).unwrap();
            match (edit, *which.get(&ids)) {
                (0, _) => (0..5).for_each(|_| world.step()),
                (1, _) => world.restore(&start),
                (2, id) if world.contains(id) => world.remove(id).unwrap(),
                (_, id) if world.contains(id) => world.set_position(id, at).unwrap(),
                _ => {}
            }
        }
        world
    })
}

fn outlines(world: &World) -> Vec<(ShapeId, Outline)> {
    let of_body = |body: isostep::Body<'_>| -> Vec<_> {
        body.shapes()
            .map(|(id, shape)| (id, Outline::of(shape, body.position(), body.angle().to_f64())))
            .collect()
    };
    world.bodies().flat_map(of_body).collect()
}

fn check_overlaps(world: &World, probe: &Outline, found: &[ShapeId]) {
    assert!(found.is_sorted_by(|a, b| a < b));
    for (id, outline) in outlines(world) {
        let gap = probe.distance(&outline);
        assert!(if found.contains(&id) { gap < DOUBT } else { gap > 0.0 }, "shape {id} is {gap} away");
    }
}

fn check_hits(world: &World, caster: &Outline, shift: Vec2, hits: &[CastHit]) {
    assert!(hits.is_sorted_by(|a, b| (a.distance, a.shape) < (b.distance, b.shape)));
    for (id, outline) in outlines(world) {
        let Some(hit) = hits.iter().find(|hit| hit.shape == id) else {
            // It may only graze what it starts against, so a nudge one way or another clears that.
            let nudges = (0..16).map(|turn| f64::from(turn) * std::f64::consts::FRAC_PI_8).map(f64::sin_cos);
            let mut nudged = nudges.map(|(y, x)| caster.placed([x * DOUBT, y * DOUBT], 0.0));
            assert!(nudged.any(|caster| caster.distance_along(floats(shift), &outline) > 0.0), "missed {id}");
            continue;
        };
        let there = caster.placed(floats(shift * hit.fraction), 0.0);
        assert!(there.distance(&outline) < DOUBT, "{hit:?} is early");
        if hit.distance > fx(0.02) {
            let before = shift * hit.fraction - shift.normalize() * fx(DOUBT);
            let backed_off = caster.placed(floats(hit.normal * fx(DOUBT)), 0.0);
            let clear = |caster: &Outline| caster.distance_along(floats(before), &outline) > 0.0;
            assert!(clear(caster) || clear(&backed_off), "{hit:?} is late");
            let point = Outline::ring(&[floats(hit.point)]);
            assert!(
                point.distance(&outline).max(point.distance(&there)) < 10.0 * DOUBT,
                "{hit:?} is not where they touch"
            );
            assert!(hit.normal.dot(shift.normalize()) < fx(0.02), "{hit:?} faces away");
        }
    }
}

/// The same state, with no history and no tree.
fn exhaustive(world: &World) -> World {
    let mut copy = World::from_snapshot(&world.snapshot());
    copy.set_exhaustive_broad_phase(true);
    copy
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn overlaps_agree_with_brute_force(world in world(), a in point(15.0), b in point(15.0), shape in shape()) {
        let ([ax, ay], [bx, by]) = (floats(a), floats(b));
        let found = world.overlap_point(a, ALL)?;
        check_overlaps(&world, &Outline::ring(&[[ax, ay]]), &found);
        let found = world.overlap_box(a, b, ALL)?;
        check_overlaps(&world, &Outline::ring(&[[ax, ay], [bx, ay], [bx, by], [ax, by]]), &found);
        let found = world.overlap_shape(&shape, a, ALL)?;
        check_overlaps(&world, &Outline::of(&shape, a, 0.0), &found);
    }

    #[test]
    fn rays_agree_with_brute_force(world in world(), a in point(20.0), b in point(20.0), stretch in 0..3u32) {
        let reach = (b - a) * (100i32.pow(stretch) - 1);
        let (from, to) = (a - reach, b + reach);
        let hits = world.cast_ray_all(from, to, ALL)?;
        if stretch < 2 {
            check_hits(&world, &Outline::ring(&[floats(from)]), to - from, &hits);
        }
        prop_assert_eq!(world.cast_ray(from, to, ALL)?, hits.first().copied());
        prop_assert_eq!(exhaustive(&world).cast_ray_all(from, to, ALL)?, hits);
    }

    #[test]
    fn shape_casts_agree_with_brute_force(world in world(), from in point(20.0), to in point(20.0), shape in shape()) {
        let hits = world.cast_shape_all(&shape, from, to, ALL)?;
        check_hits(&world, &Outline::of(&shape, from, 0.0), to - from, &hits);
        prop_assert_eq!(world.cast_shape(&shape, from, to, ALL)?, hits.first().copied());
        prop_assert_eq!(exhaustive(&world).cast_shape_all(&shape, from, to, ALL)?, hits);
    }

    #[test]
    fn queries_do_not_change_the_future(mut world in world(), from in point(20.0), to in point(20.0)) {
        let mut unqueried = exhaustive(&world);
        for _ in 0..5 {
            world.cast_ray(from, to, ALL)?;
            world.step();
            unqueried.step();
        }
        prop_assert!(world.snapshot() == unqueried.snapshot());
    }

    #[test]
    fn threads_that_race_for_the_first_query_agree(world in world(), from in point(20.0), to in point(20.0)) {
        let ask = |world: &World| (world.cast_ray_all(from, to, ALL), world.overlap_box(from, to, ALL));
        let (expected, start) = (ask(&exhaustive(&world)), std::sync::Barrier::new(3));
        std::thread::scope(|scope| {
            for cloning in [false, false, true] {
                let (world, expected, start) = (&world, &expected, &start);
                scope.spawn(move || {
                    start.wait();
                    assert_eq!(&if cloning { ask(&world.clone()) } else { ask(world) }, expected);
                });
            }
        });
    }
}

#[test]
fn a_query_sees_every_edit_made_since_the_last() {
    let mut world = earth();
    let count = |world: &World, x: i32| world.overlap_point((x, 0), ALL).unwrap().len();
    assert_eq!(count(&world, 0), 0);
    let body = dynamic(&mut world, 0.0, 0.0, circle(1.0));
    assert_eq!(count(&world, 0), 1);
    let extra = world.add_shape(body, &circle(1.0).offset((5, 0))).unwrap();
    assert_eq!(count(&world, 5), 1);
    // More teleports than are tracked one by one.
    (0..=300).for_each(|x| world.set_position(body, (x, 0)).unwrap());
    assert_eq!((count(&world, 5), count(&world, 305)), (0, 1));
    world.set_kind(body, BodyKind::Static).unwrap();
    assert_eq!(count(&world, 305), 1);
    world.remove_shape(extra).unwrap();
    assert_eq!(count(&world, 305), 0);
}

#[test]
fn a_world_can_be_shared_between_threads_and_across_a_caught_panic() {
    fn holds<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    holds::<World>();
    holds::<isostep::Snapshot>();
}

#[test]
fn a_point_above_a_very_long_floor_is_exactly_that_far_from_it() {
    let mut world = earth();
    fixed(&mut world, 0.0, -1.0, rectangle(10_000.0, 2.0));
    for x in [-4_999, 0, 1_234, 5_000] {
        let hit = world.cast_ray((x, 1), (x, -1), ALL).unwrap().unwrap();
        assert_eq!((hit.distance, hit.fraction, hit.normal), (Fx::ONE, Fx::HALF, Vec2::Y));
        assert_eq!(hit.point, (x, 0).into());
    }
}

#[test]
fn queries_span_the_whole_world() {
    let mut world = earth();
    let pebble = fixed(&mut world, 900_000.0, 300_000.0, circle(0.01));
    let vast = fixed(&mut world, -900_000.0, 900_000.0, rectangle(15_900.0, 100.0).angle(1));
    let hit = world.cast_ray((-999_999, -333_333), (999_999, 333_333), ALL).unwrap().unwrap();
    assert_eq!(hit.shape.body, pebble);
    assert_near(hit.normal.angle().to_f64(), (-1f64).atan2(-3.0), 0.01);
    let hit =
        world.cast_shape(&circle(1_999.0), (1_000_000, -1_000_000), (-1_000_000, 1_000_000), ALL).unwrap();
    assert_eq!(hit.unwrap().shape.body, vast);
    assert_eq!(world.overlap_box((-1_000_000, -1_000_000), (1_000_000, 1_000_000), ALL).unwrap().len(), 2);
    assert!(matches!(world.overlap_point((Fx::MAX, 0), ALL), Err(Error::OutOfRange { .. })));
    assert!(world.overlap_shape(&circle(0.0), (0, 0), ALL).is_err());
}

#[test]
fn ties_go_to_the_lowest_id_and_no_ray_slips_through_a_seam() {
    let mut world = earth();
    let right = dynamic(&mut world, 0.5, 0.0, rectangle(1.0, 1.0));
    let left = fixed(&mut world, -0.5, 0.0, rectangle(1.0, 1.0));
    let hits = world.cast_ray_all((0, 5), (0, -5), ALL).unwrap();
    assert_eq!(
        hits.iter().map(|hit| (hit.shape.body, hit.normal)).collect::<Vec<_>>(),
        [(right, Vec2::Y), (left, Vec2::Y)]
    );
    assert_eq!(world.cast_ray((0, 5), (0, -5), ALL).unwrap(), Some(hits[0]));
}

#[test]
fn a_cast_hits_what_it_starts_inside_but_not_what_it_leaves() {
    let mut world = earth();
    floor(&mut world);
    let fraction =
        |from: (i32, i32), to: (i32, i32)| world.cast_ray(from, to, ALL).unwrap().map(|hit| hit.fraction);
    assert_eq!(
        [fraction((0, -1), (0, 5)), fraction((0, -1), (0, -1)), fraction((0, 0), (0, -1))],
        [Some(Fx::ZERO); 3]
    );
    assert_eq!([fraction((0, 0), (0, 5)), fraction((0, 0), (5, 0)), fraction((0, 1), (0, 1))], [None; 3]);
    assert_eq!(fraction((0, 1), (0, 0)), Some(Fx::ONE));
}

#[test]
fn chains_and_one_way_platforms_are_hit_from_their_solid_side_only() {
    for shape in [ShapeDef::chain([(5, 0), (0, 0), (-5, 0)], false), rectangle(10.0, 0.5).one_way((0, 1))] {
        let mut world = earth();
        fixed(&mut world, 0.0, 0.0, shape);
        for x in [0, 1] {
            assert_eq!(world.cast_ray_all((x, 3), (x, -3), ALL).unwrap().len(), 1);
            assert_eq!(world.cast_ray((x, -3), (x, 3), ALL).unwrap(), None);
            assert_eq!(world.cast_shape(&circle(1.0), (x, -3), (x, 3), ALL).unwrap(), None);
        }
        assert_eq!(world.overlap_shape(&circle(1.0), v(0.0, -0.9), ALL).unwrap().len(), 1);
    }
}

#[test]
fn filters_choose_what_is_seen() {
    let mut world = World::new(&WorldDef::new().units_per_meter(50)).unwrap();
    let wall = fixed(&mut world, 0.0, 0.0, circle(20.0));
    let ghost = dynamic(&mut world, 0.0, 0.0, circle(20.0).filter(2, 0));
    let zone = fixed(&mut world, 0.0, 0.0, circle(20.0).sensor(true));
    for (filter, expected) in [
        (ALL, vec![wall, ghost]),
        (ALL.sensors(true), vec![wall, ghost, zone]),
        (ALL.mask(2), vec![ghost]),
        (ALL.ignore(wall), vec![ghost]),
        (Filter::DEFAULT.into(), vec![wall]),
    ] {
        let at_point = world.overlap_point((0, 0), filter).unwrap();
        let on_ray = world.cast_ray_all((-99, 0), (99, 0), filter).unwrap();
        assert_eq!(at_point.iter().map(|shape| shape.body).collect::<Vec<_>>(), expected);
        assert_eq!(on_ray.iter().map(|hit| hit.shape).collect::<Vec<_>>(), at_point);
    }
}
