//! Casts see flush pieces as one surface.

use isostep::{QueryFilter, ShapeDef, Vec2, World, WorldDef};

use crate::support::{circle, fixed, floats, fx, polygon, rectangle, v};

const ALL: QueryFilter = QueryFilter::new();
/// Units a metre, and the size of a tile.
const SCALES: [(f64, f64); 7] =
    [(1.0, 1.0), (1.0, 0.1), (1.0, 0.73), (1.0, 1.37), (1.0, 40.0), (32.0, 16.0), (50.0, 33.3)];

#[derive(Clone, Copy, Debug)]
enum Floor {
    Tiles,
    OneWayTiles,
    Segments,
    Chain,
    Comb,
}

/// Runs a check on each floor whose top is at 0, with a seam at every multiple of `k` from -5 to 5.
fn on_each_floor(check: impl Fn(&World, f64, &str)) {
    for floor in [Floor::Tiles, Floor::OneWayTiles, Floor::Segments, Floor::Chain, Floor::Comb] {
        for (meter, k) in SCALES {
            let mut world = World::new(&WorldDef::new().units_per_meter(fx(meter))).unwrap();
            let places = (-5..=5).map(|i| f64::from(i) * k);
            let mut tiles = |y: f64, shape: ShapeDef| {
                places.clone().skip(1).for_each(|x| _ = fixed(&mut world, x - k / 2.0, y, shape.clone()));
            };
            match floor {
                Floor::Tiles => [-1.5, -0.5].into_iter().for_each(|row| tiles(row * k, rectangle(k, k))),
                Floor::OneWayTiles => tiles(-k / 2.0, rectangle(k, k).one_way((0, 1))),
                Floor::Segments => tiles(0.0, ShapeDef::segment(v(-k / 2.0, 0.0), v(k / 2.0, 0.0))),
                Floor::Chain => {
                    _ = fixed(&mut world, 0.0, 0.0, ShapeDef::chain(places.rev().map(|x| v(x, 0.0)), false))
                }
                Floor::Comb => {
                    let ribs = places.zip([-k, -2.0 * k].into_iter().cycle());
                    fixed(
                        &mut world,
                        0.0,
                        0.0,
                        polygon(&ribs.chain([(5.0 * k, 0.0), (-5.0 * k, 0.0)]).collect::<Vec<_>>()),
                    );
                }
            }
            check(&world, k, &format!("{floor:?} of size {k}"));
        }
    }
}

#[test]
fn a_cast_onto_a_seam_gets_the_normal_of_the_floor() {
    on_each_floor(|world, k, label| {
        let casters = [
            (rectangle(k, k), 0.5),
            (circle(k / 2.0), 0.5),
            (polygon(&[(0.0, 0.0), (k / 4.0, k), (-k / 4.0, k)]), 0.0),
        ];
        for lean in [-3.0, -1.0, -0.02, 0.0, 0.3, 1.0, 3.0] {
            for x in [0.0, 0.5] {
                let ends =
                    |height: f64| [1.0, -1.0].map(|side| v((x + side * lean) * k, (height + side) * k));
                let mut hits = vec![world.cast_ray(ends(0.0)[0], ends(0.0)[1], ALL)];
                hits.extend(
                    casters.iter().map(|(shape, height)| {
                        world.cast_shape(shape, ends(*height)[0], ends(*height)[1], ALL)
                    }),
                );
                for (caster, hit) in hits.into_iter().enumerate() {
                    let hit =
                        hit.unwrap().unwrap_or_else(|| panic!("{label}: caster {caster} at {lean} missed"));
                    let errors =
                        [(hit.normal - Vec2::Y).length(), hit.point.y / fx(k), hit.fraction - fx(0.5)];
                    assert!(
                        errors.iter().all(|error| error.abs() < fx(0.001)),
                        "{label}: caster {caster} at {lean}: {hit:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_cast_along_a_floor_meets_nothing_until_a_wall() {
    on_each_floor(|world, k, label| {
        let capsule = ShapeDef::capsule(v(-k / 2.0, 0.0), v(k / 2.0, 0.0), fx(k / 2.0));
        let mut walled = world.clone();
        let walls = [-1.0, 1.0].map(|side| fixed(&mut walled, side * 4.5 * k, k / 2.0, rectangle(k, k)));
        for shape in [rectangle(k, k), circle(k / 2.0), capsule] {
            for (side, wall) in [-1.0, 1.0].into_iter().zip(walls) {
                let (from, to) = (v(-2.5 * side * k, k / 2.0), v(3.9 * side * k, k / 2.0));
                assert_eq!(world.cast_shape_all(&shape, from, to, ALL).unwrap(), [], "{label}: {shape:?}");
                let hits = walled.cast_shape_all(&shape, from, to, ALL).unwrap();
                let hits: Vec<_> =
                    hits.iter().map(|hit| (hit.shape.body, floats(hit.normal).map(f64::round))).collect();
                assert_eq!(hits, [(wall, [-side, 0.0])], "{label}: {shape:?}");
            }
        }
        assert_eq!(world.cast_ray(v(-2.5 * k, 0.0), v(3.0 * k, 0.0), ALL).unwrap(), None, "{label}");
    });
}

#[test]
fn a_tiled_slope_gives_the_normal_of_the_slope() {
    for (meter, k) in SCALES {
        for boxes_first in [false, true] {
            let mut world = World::new(&WorldDef::new().units_per_meter(fx(meter))).unwrap();
            for at in (0..8).map(|i| f64::from(i) * k) {
                let mut tiles =
                    [polygon(&[(0.0, 0.0), (k, 0.0), (k, k)]), rectangle(k, k).offset(v(1.5 * k, k / 2.0))];
                tiles.rotate_left(usize::from(boxes_first));
                tiles.into_iter().for_each(|tile| _ = fixed(&mut world, at, at, tile));
            }
            for (x, y) in [(0.0, 2.0), (-2.0, 0.0), (-1.0, 1.0), (1.0, 2.0), (-2.0, -1.0)] {
                let hit = world
                    .cast_ray(v((3.0 + x) * k, (3.0 + y) * k), v((3.0 - x) * k, (3.0 - y) * k), ALL)
                    .unwrap();
                let normal = hit.unwrap().normal;
                assert!(
                    (normal - v(-1.0, 1.0).normalize()).length() < fx(0.001),
                    "size {k} from {x}, {y}: {normal}"
                );
            }
        }
    }
}

#[test]
fn a_tile_that_the_filter_hides_is_no_neighbour() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let first = fixed(&mut world, -1.0, -0.5, rectangle(2.0, 1.0));
    fixed(&mut world, 1.0, -0.5, rectangle(2.0, 1.0));
    let slide = |filter| world.cast_shape(&rectangle(1.0, 1.0), v(-1.0, 0.5), v(1.0, 0.5), filter).unwrap();
    assert!(slide(ALL).is_none() && slide(ALL.ignore(first)).is_some());
}
