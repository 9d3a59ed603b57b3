//! Nearest searches and visitors, against the plain overlap tests.

use isostep::{BodyDef, BodyKind, Fx, NearHit, QueryFilter, ShapeDef, ShapeId, Vec2, World, WorldDef};

const ALL: QueryFilter = QueryFilter::new();

/// A grid of every kind of shape and body, with many ties. Some bodies sleep.
fn field(meter: i32) -> World {
    let mut world = World::new(&WorldDef::new().units_per_meter(meter)).unwrap();
    let at = |x: i32, y: i32| (x * meter, y * meter);
    for index in 0..225 {
        let shape = match index % 5 {
            0 => ShapeDef::circle(meter),
            1 => ShapeDef::rectangle(meter, meter).radius(Fx::from(meter) / 4).angle(1),
            2 => ShapeDef::polygon([at(-1, -1), at(0, 0), at(1, -1), at(0, 1)]),
            3 => ShapeDef::capsule(at(-1, 0), at(1, 0), Fx::from(meter) / 2),
            _ => ShapeDef::chain([at(-1, 1), at(-1, -1), at(1, -1), at(1, 1)], false),
        };
        let kind = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic][index as usize % 3];
        let kind = if index % 5 == 4 { BodyKind::Static } else { kind };
        let def = BodyDef::new(kind).position(at(index % 15 * 4, index / 15 * 4)).can_sleep(index % 2 == 0);
        world.spawn(&def.shape(shape)).unwrap();
    }
    (0..35).for_each(|_| world.step());
    world
}

fn k_nearest(
    world: &World,
    point: Vec2,
    reach: Fx,
    count: usize,
    accept: impl Fn(ShapeId) -> bool,
) -> Vec<NearHit> {
    let mut found = Vec::new();
    world.k_nearest(point, reach, count, ALL, accept, &mut found).unwrap();
    found
}

#[test]
fn the_nearest_shapes_are_those_that_a_growing_circle_meets_first() {
    for meter in [1, 50] {
        let (world, margin) = (field(meter), Fx::from(meter) / 400);
        let mut exhaustive = World::from_snapshot(&world.snapshot());
        exhaustive.set_exhaustive_broad_phase(true);
        for probe in 0..60 {
            let point = Vec2::from((probe * 37 % 130 - 9, probe * 53 % 120)) * Fx::from(meter) / 2;
            let reach = Fx::from(meter * [3, 7, 40][probe as usize % 3]) + margin * 8;
            let all = k_nearest(&world, point, reach, usize::MAX, |_| true);
            assert!(all.is_sorted());
            for hit in all.iter().take(12) {
                let meets = |at, radius| {
                    world.overlap_shape(&ShapeDef::circle(radius), at, ALL).unwrap().contains(&hit.shape)
                };
                assert!(meets(point, hit.distance + margin) && meets(hit.point, margin));
                assert!(hit.distance == 0 || !meets(point, hit.distance - margin));
                assert!((hit.point.distance(point) - hit.distance).abs() < margin);
            }

            let mut shapes: Vec<_> = all.iter().map(|hit| hit.shape).collect();
            shapes.sort();
            assert_eq!(shapes, world.overlap_shape(&ShapeDef::circle(reach), point, ALL).unwrap());
            let mut visited = Vec::new();
            world.for_each_in_circle(point, reach, ALL, |shape| visited.push(shape)).unwrap();
            assert_eq!(visited, shapes);

            let is_odd = |shape: ShapeId| shape.body.to_bits() % 2 == 1;
            let odd: Vec<_> = all.iter().copied().filter(|hit| is_odd(hit.shape)).collect();
            for world in [&world, &exhaustive] {
                assert_eq!(world.nearest(point, reach, ALL, is_odd), Ok(odd.first().copied()));
                for count in [0, 1, 2, 5] {
                    assert_eq!(k_nearest(world, point, reach, count, is_odd), odd[..count.min(odd.len())]);
                }
            }
        }
    }
}

#[test]
fn a_box_is_visited_in_order_of_id_and_a_visitor_may_query_too() {
    let world = field(1);
    for size in [5, 60] {
        let (expected, mut visited) = (world.overlap_box((0, 0), (size, size), ALL).unwrap(), Vec::new());
        let visit = |shape| {
            let mut count = 0;
            world.for_each_in_box((0, 0), (size, size), ALL, |_| count += 1).unwrap();
            assert_eq!(count, expected.len());
            visited.push(shape);
        };
        world.for_each_in_box((size, 0), (0, size), ALL, visit).unwrap();
        assert!(visited == expected && !visited.is_empty());
    }
}

#[test]
fn a_search_keeps_to_its_filter_and_refuses_a_bad_distance() {
    let world = field(1);
    let nearest = |filter| world.nearest((0, 0), 9, filter, |_| true).unwrap().map(|hit| hit.shape.body);
    let own = nearest(ALL).unwrap();
    assert!(nearest(ALL.ignore(own)).is_some_and(|other| other != own));
    assert_eq!(nearest(ALL.mask(0)), None);
    for distance in [-1, 2001] {
        assert!(world.nearest((0, 0), distance, ALL, |_| true).is_err());
        assert!(world.for_each_in_circle((0, 0), distance, ALL, |_| panic!()).is_err());
    }
}

#[test]
fn a_mask_finds_what_a_test_of_the_category_finds_as_shapes_change_teams() {
    let mut world = field(1);
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    for round in 0..40 {
        for turn in 0..9 {
            let shape = bodies[(round * 31 + turn * 53) % bodies.len()].shape(0);
            let (category, group) = ((round + turn) as u32 % 8, i32::from(turn == 0));
            world
                .edit_shape(shape, |def| (def.filter.category, def.filter.group) = (category, group))
                .unwrap();
        }
        (0..round % 3 * 20).for_each(|_| world.step());
        let (point, mask, group) = (Vec2::from((round as i32, 30)), 1 << (round % 3), round as i32 % 2);
        let is_seen = |shape| {
            let filter = world.shape(shape).unwrap().filter;
            filter.category & mask != 0 || (group == 1 && filter.group == 1)
        };
        let (filter, mut found) = (ALL.mask(mask).group(group), Vec::new());
        world.k_nearest(point, 30, 7, filter, |_| true, &mut found).unwrap();
        assert_eq!(found, k_nearest(&world, point, Fx::from(30), 7, is_seen));

        let mut in_box = world.overlap_box((0, 0), point, ALL).unwrap();
        in_box.retain(|&shape| is_seen(shape));
        assert_eq!(world.overlap_box((0, 0), point, filter).unwrap(), in_box);
        let mut on_ray = world.cast_ray_all((0, 0), (56, 56), ALL).unwrap();
        on_ray.retain(|hit| is_seen(hit.shape));
        assert_eq!(world.cast_ray_all((0, 0), (56, 56), filter).unwrap(), on_ray);
    }
}
