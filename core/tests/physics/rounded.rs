//! Boxes and polygons with a radius.

use isostep::{BodyDef, Error, Fx, QueryFilter, ShapeDef, Vec2};

use crate::lab::{at, experiment, still};
use crate::outline::Outline;
use crate::support::{
    assert_near, circle, dynamic, earth, fixed, floats, fx, polygon, position, rectangle, v,
};

/// Flat underneath, from x = -1 to 1, with a dent in its top.
fn crown() -> ShapeDef {
    polygon(&[(-1.0, -0.5), (1.0, -0.5), (1.0, 0.7), (0.2, 0.0), (-1.0, 0.5)])
}

#[test]
fn mass_and_inertia_are_those_of_the_grown_outline() {
    let triangle = polygon(&[(0.0, 1.0), (1.5, 0.0), (-0.5, -0.3)]);
    for shape in [rectangle(2.0, 0.6), triangle, crown()] {
        let shape = shape.radius(fx(0.4)).offset(v(0.3, -0.2)).angle(fx(0.7));
        let outline = Outline::of(&shape, Vec2::ZERO, 0.0);
        // Sums over a grid of points 2 cm apart: the area, and its first and second moments.
        let grid = || (-130..130).map(|i| (f64::from(i) + 0.5) * 0.02);
        let points = grid().flat_map(|x| grid().map(move |y| [x, y]));
        let inside: Vec<_> =
            points.filter(|&point| outline.distance(&Outline::ring(&[point])) == 0.0).collect();
        let mean = |of: fn(&[f64; 2]) -> f64| inside.iter().map(of).sum::<f64>() / inside.len() as f64;
        let (area, x, y) = (inside.len() as f64 * 0.0004, mean(|p| p[0]), mean(|p| p[1]));
        let inertia = area * (mean(|p| p[0] * p[0] + p[1] * p[1]) - x * x - y * y);

        let mut world = earth();
        let body = dynamic(&mut world, 0.0, 0.0, shape.density(3));
        let body = world.body(body).unwrap();
        assert_near(body.mass().to_f64() / area, 3.0, 0.006);
        assert_near(body.inertia().to_f64() / inertia, 3.0, 0.012);
        assert!((body.center_of_mass() - v(x, y)).length() < fx(0.002));
    }
}

#[test]
fn rounded_shapes_stack_on_their_rounding_and_sleep() {
    experiment(&[0.002, 0.05, 0.4], |lab, radius| {
        lab.spawn(still(0.0, -1.0 - radius, rectangle(20.0, 2.0).radius(fx(radius))));
        let shapes =
            [rectangle(3.0, 1.0), polygon(&[(-1.5, -0.5), (1.5, -0.5), (1.2, 0.5), (-1.2, 0.5)]), crown()];
        let height = |level: u8| (f64::from(level) + 0.5) * (1.0 + 2.0 * radius);
        let stack: Vec<_> = (0..)
            .zip(shapes)
            .map(|(level, shape)| {
                (level, lab.spawn(at(0.0, height(level) + 0.05 * f64::from(level), shape.radius(fx(radius)))))
            })
            .collect();
        lab.run(3.0);
        for (level, body) in stack {
            lab.near(lab.y(body), height(level), 0.01);
            lab.asleep(body, true);
        }
    });
}

#[test]
fn a_rounded_box_slides_over_tiles_and_over_a_rounded_concave_floor() {
    experiment(&[(true, 1.0), (true, 9.0), (false, 1.0), (false, 9.0)], |lab, (tiled, speed)| {
        if tiled {
            (-2..22).for_each(|x| _ = lab.spawn(still(x.into(), -0.5, rectangle(1.0, 1.0).friction(0))));
        } else {
            let comb = ShapeDef::polygon((-2..=22).map(|x| (x, -1 - (x & 1))).chain([(22, 0), (-2, 0)]));
            lab.spawn(still(0.0, -0.25, comb.radius(fx(0.25)).friction(0)));
        }
        let block = lab.spawn(at(0.0, 0.5, rectangle(0.8, 0.8).radius(fx(0.1))).velocity(v(speed, 0.0)));
        let (_, bump) = lab.watch(2.0, |lab| (lab.y(block) - 0.5).abs());
        lab.within(bump, 0.0..=0.006);
        lab.near(lab.velocity(block)[0], speed, 0.005 * speed);
    });
}

#[test]
fn a_ray_meets_a_rounded_corner_on_its_arc() {
    let mut world = earth();
    fixed(&mut world, 0.0, 0.0, rectangle(2.0, 2.0).radius(1));
    let hit = world.cast_ray(v(1.6, 5.0), v(1.6, 0.0), QueryFilter::new()).unwrap().unwrap();
    assert!((hit.point - v(1.6, 1.8)).length() < fx(0.001), "{:?}", floats(hit.point));
    assert!((hit.normal - v(0.6, 0.8)).length() < fx(0.001));
}

#[test]
fn the_radius_can_change_in_play() {
    let mut world = earth();
    fixed(&mut world, 0.0, -1.0, rectangle(9.0, 2.0));
    let block = dynamic(&mut world, 0.0, 0.5, rectangle(1.0, 1.0));
    (0..60).for_each(|_| world.step());
    world.edit_shape(block.shape(0), |shape| shape.radius = Fx::HALF).unwrap();
    (0..90).for_each(|_| world.step());
    assert_near(position(&world, block)[1], 1.0, 0.006);
    assert_near(world.body(block).unwrap().mass().to_f64(), 3.0 + std::f64::consts::FRAC_PI_4, 0.001);
}

#[test]
fn a_radius_that_cannot_be_is_refused() {
    let line = ShapeDef::segment((0, 0), (1, 0));
    for shape in [
        rectangle(1.0, 1.0).radius(-1),
        rectangle(1.0, 1.0).radius(2_000),
        circle(1.0).radius(1),
        line.radius(1),
    ] {
        assert!(matches!(earth().spawn(&BodyDef::dynamic().shape(shape)), Err(Error::InShape { .. })));
    }
    let widest = BodyDef::dynamic()
        .shape(polygon(&[(-600.0, 0.0), (0.0, 1.0), (600.0, 0.0), (0.0, 600.0)]).radius(1_399));
    assert!(earth().spawn(&widest).is_ok());
}
