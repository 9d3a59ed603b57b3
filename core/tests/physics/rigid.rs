//! Falling, resting, sliding and bouncing, against their closed forms.

mod locks;
mod options;
mod rolling;

use isostep::{BodyDef, ShapeDef};

use crate::lab::{at, driven, experiment, still};
use crate::support::{circle, fx, polygon, rectangle, v};

#[test]
fn a_throw_follows_its_parabola() {
    experiment(&[0.01, 1.0, 100.0], |lab, size| {
        let stone = lab.spawn(at(0.0, 0.0, rectangle(size, size)).velocity((3, 10)).angular_velocity(1));
        lab.run(2.0);
        lab.near(lab.x(stone), 6.0, 1e-3);
        lab.near(lab.y(stone), 0.0, 0.05);
        lab.near(lab.velocity(stone)[1], -10.0, 0.01);
        lab.near(lab.angle(stone), 2.0, 2e-3);
    });
}

#[test]
fn damping_decays_exponentially() {
    experiment(&[0.05f64, 1.0, 3.0], |lab, damping| {
        lab.weightless();
        let def = at(0.0, 0.0, circle(0.5)).velocity((10, 0)).angular_velocity(10);
        let puck = lab.spawn(def.linear_damping(fx(damping)).angular_damping(fx(damping)));
        lab.run(1.0);
        let expected = 10.0 * (-damping).exp();
        lab.near(lab.velocity(puck)[0], expected, 0.03 * expected);
        lab.near(lab.spin(puck), expected, 0.03 * expected);
    });
}

#[test]
fn every_shape_of_any_size_comes_to_rest_on_the_floor() {
    experiment(&[0.05, 0.3, 5.0, 60.0], |lab, size| {
        lab.floor();
        let half = size / 2.0;
        let shapes = [
            circle(half),
            rectangle(2.0 * size, size),
            ShapeDef::capsule(v(-size, 0.0), v(size, 0.0), fx(half)),
            polygon(&[(-size, -half), (size, -half), (0.0, half)]),
            polygon(&[(-size, -half), (0.0, 0.0), (size, -half), (0.0, half)]),
        ];
        let place = |(shape, i)| lab.spawn(at(4.0 * size * f64::from(i), half + 0.5, shape));
        let bodies: Vec<_> = shapes.into_iter().zip(-2..).map(place).collect();
        lab.run(4.0);
        for body in bodies {
            lab.near(lab.y(body), half, 0.006);
            lab.asleep(body, true);
        }
    });
}

#[test]
fn a_stack_of_ten_stands_and_sleeps() {
    experiment(&[0.25, 1.0, 8.0], |lab, size| {
        lab.floor();
        let mut place = |i: i32| {
            lab.spawn(at(0.02 * size * f64::from(i % 2), size * (f64::from(i) + 0.5), rectangle(size, size)))
        };
        let top = (0..10).map(&mut place).collect::<Vec<_>>()[9];
        lab.run(10.0);
        lab.near(lab.x(top), 0.02 * size, 0.05 * size);
        lab.near(lab.y(top), 9.5 * size, 0.05);
        lab.asleep(top, true);
    });
}

#[test]
fn a_pyramid_settles_straight_whichever_way_it_was_built() {
    experiment(&[(15, false), (24, false), (24, true)], |lab, (rows, from_the_top)| {
        lab.floor();
        let row =
            |y: i32| (0..rows - y).map(move |x| (f64::from(2 * x + 1 + y - rows) / 2.0, f64::from(y) + 0.5));
        let mut places: Vec<_> = (0..rows).flat_map(row).collect();
        if from_the_top {
            places.reverse();
        }
        let boxes: Vec<_> =
            places.iter().map(|&(x, y)| (lab.spawn(at(x, y, rectangle(1.0, 1.0))), x)).collect();
        lab.run(2.0);
        boxes.into_iter().for_each(|(id, x)| lab.near(lab.x(id), x, 0.01));
    });
}

#[test]
fn a_light_box_bears_a_heavy_one() {
    experiment(&[10, 100], |lab, ratio| {
        lab.floor();
        let light = lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)));
        let heavy = lab.spawn(at(0.0, 1.5, rectangle(1.0, 1.0).density(ratio)));
        lab.run(5.0);
        lab.near(lab.y(heavy), 1.5, 0.05);
        lab.near(lab.x(light), 0.0, 0.02);
    });
}

#[test]
fn a_sliding_box_stops_where_friction_says() {
    experiment(&[(0.1, 2.0), (0.6, 10.0), (1.0, 30.0)], |lab, (friction, speed)| {
        lab.spawn(still(0.0, -1.0, rectangle(400.0, 2.0).friction(fx(friction))));
        let slab =
            lab.spawn(at(0.0, 0.25, rectangle(2.0, 0.5).friction(fx(friction))).velocity(v(speed, 0.0)));
        lab.run(4.0);
        let expected = speed * speed / (20.0 * friction);
        lab.near(lab.x(slab), expected, 0.03 * expected);
    });
}

#[test]
fn a_slope_holds_a_box_below_the_angle_of_friction_and_rolls_a_disc() {
    experiment(&[0.2f64, 0.5, 0.6, 0.9], |lab, angle| {
        lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
        let (sin, cos) = angle.sin_cos();
        let mut on_slope = |def: BodyDef| lab.spawn(def.angle(fx(angle)));
        on_slope(still(0.0, 0.0, rectangle(200.0, 2.0).offset((0, -1))));
        let slab = on_slope(at(-0.25 * sin, 0.25 * cos, rectangle(2.0, 0.5)));
        let disc = on_slope(at(-5.0 * cos - 0.5 * sin, -5.0 * sin + 0.5 * cos, circle(0.5)));
        lab.run(2.0);
        let (sliding, rolling) = (20.0 * (sin - 0.6 * cos).max(0.0), 20.0 * sin * 2.0 / 3.0);
        lab.near(-lab.velocity(slab)[0] / cos, sliding, 0.002 + 0.03 * sliding);
        lab.near(-lab.velocity(disc)[0] / cos, rolling, 0.03 * rolling);
    });
}

#[test]
fn a_ball_rebounds_to_the_square_of_its_restitution() {
    experiment(&[(0.05, 0.5), (0.5, 0.8), (5.0, 1.0)], |lab, (radius, restitution)| {
        lab.floor();
        let ball = lab.spawn(at(0.0, 20.0 + radius, circle(radius).restitution(fx(restitution))));
        lab.run(2.3);
        let (_, peak) = lab.watch(2.0, |lab| lab.y(ball) - radius);
        let expected = 20.0 * restitution * restitution;
        lab.near(peak, expected, (0.03 + lab.dt) * expected);
    });
}

#[test]
fn an_elastic_collision_keeps_momentum_and_energy() {
    experiment(&[1.0, 3.0, 1000.0], |lab, mass| {
        lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
        lab.weightless();
        let ball = |x: f64, density: f64| at(x, 0.0, circle(1.0).restitution(1).density(fx(density)));
        let (cue, other) = (lab.spawn(ball(0.0, 1.0).velocity((4, 0))), lab.spawn(ball(4.1, mass)));
        lab.run(2.0);
        lab.near(lab.velocity(cue)[0], 4.0 * (1.0 - mass) / (1.0 + mass), 0.05);
        lab.near(lab.velocity(cue)[0] + mass * lab.velocity(other)[0], 4.0, 0.01 + 1e-4 * mass);
    });
}

#[test]
fn a_platform_carries_its_load() {
    experiment(&[(2.0, 0.0), (0.0, 5.0), (-1.0, -2.0)], |lab, (x, y)| {
        lab.spawn(driven(0.0, -0.25, rectangle(4.0, 0.5)).velocity(v(x, y)));
        let load = lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)).velocity(v(x, y)));
        lab.run(5.0);
        lab.near(lab.x(load), 5.0 * x, 0.02);
        lab.near(lab.y(load), 5.0 * y + 0.5, 0.01);
    });
}

#[test]
fn forces_and_impulses_obey_newton() {
    experiment(&[0.1f64, 1.0, 20.0], |lab, size| {
        lab.weightless();
        let (mass, inertia) = (size * size, size.powi(4) / 6.0 * lab.scale * lab.scale);
        let block = lab.spawn(at(0.0, 0.0, rectangle(size, size)));
        lab.world.apply_impulse(block, v(0.0, 3.0 * mass * lab.scale)).unwrap();
        for _ in 0..lab.world.tick_rate() {
            lab.world.apply_force(block, v(2.0 * mass * lab.scale, 0.0)).unwrap();
            lab.world.apply_torque(block, fx(inertia)).unwrap();
            lab.world.step();
        }
        lab.near(lab.velocity(block)[0], 2.0, 0.01);
        lab.near(lab.velocity(block)[1], 3.0, 0.01);
        lab.near(lab.spin(block), 1.0, 0.02);
    });
}
