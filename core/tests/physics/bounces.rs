//! A bounce adds no energy, and travels through touching bodies.

mod flippers;

use isostep::{BodyId, EventKind, JointDef, ShapeDef};

use crate::lab::{Lab, at, experiment, still};
use crate::support::{circle, dynamic, earth, floor, fx, polygon, position, rectangle, v};

fn elastic(shape: ShapeDef) -> ShapeDef {
    shape.restitution(1).friction(0)
}

/// Twice the kinetic energy, in the world's units.
fn energy(lab: &Lab, bodies: &[BodyId]) -> f64 {
    let of_one = |&id: &BodyId| {
        let (body, [x, y]) = (lab.body(id), lab.velocity(id));
        let inertia = body.inertia().to_f64() / (lab.scale * lab.scale);
        body.mass().to_f64() * (x * x + y * y) + inertia * lab.spin(id).powi(2)
    };
    bodies.iter().map(of_one).sum()
}

/// The least and the most of its energy that a gas of 25 bodies in a closed room has over some seconds.
fn gas(lab: &mut Lab, shape: &ShapeDef, speed: f64, seconds: f64) -> (f64, f64) {
    lab.weightless();
    let walls = ShapeDef::chain([(-5, -5), (-5, 5), (5, 5), (5, -5)], true);
    lab.spawn(still(0.0, 0.0, walls.friction(shape.friction)));
    let mut throw = |i: i32| {
        let def = at(f64::from(i % 5) * 1.5 - 3.0, f64::from(i / 5) * 1.5 - 3.0, shape.clone());
        lab.spawn(def.velocity(v(f64::from(i * 7 % 11 - 5) * speed, f64::from(i * 5 % 9 - 4))))
    };
    let bodies: Vec<_> = (0..25).map(&mut throw).collect();
    let start = energy(lab, &bodies);
    lab.watch(seconds, |lab| energy(lab, &bodies) / start)
}

#[test]
fn elastic_bodies_gain_no_energy() {
    let arrowhead = polygon(&[(-0.4, -0.3), (0.4, 0.0), (-0.4, 0.3), (-0.1, 0.0)]);
    let capsule = ShapeDef::capsule(v(-0.3, 0.0), v(0.3, 0.0), fx(0.15));
    let shapes = [rectangle(0.6, 0.6), rectangle(1.2, 0.3), capsule, arrowhead, circle(0.3)];
    experiment(
        &[
            (0, 0.0, 1.0),
            (0, 0.6, 2.0),
            (1, 0.0, 2.0),
            (2, 0.0, 0.5),
            (3, 0.0, 1.0),
            (4, 0.3, 1.0),
            (4, 0.0, 1.0),
        ],
        |lab, (shape, friction, speed)| {
            let (_, most) = gas(lab, &elastic(shapes[shape].clone()).friction(fx(friction)), speed, 30.0);
            lab.within(most, 0.0..=1.01);
        },
    );
}

#[test]
fn without_a_threshold_a_gas_keeps_its_energy_for_three_minutes() {
    experiment(&[0.3], |lab, radius| {
        lab.world.edit_settings(|world| world.bounce_threshold = Some(fx(0.0))).unwrap();
        let seconds = if lab.world.tick_rate() == 60 { 180.0 } else { 20.0 };
        let (least, most) = gas(lab, &elastic(circle(radius)), 1.0, seconds);
        [least, most].iter().for_each(|&share| lab.near(share, 1.0, 0.005));
    });
}

#[test]
fn a_bumper_sends_a_ball_back_faster() {
    experiment(&[1.5, 3.0, 100.0], |lab, restitution: f64| {
        lab.weightless();
        lab.spawn(still(0.0, 0.0, circle(1.0).restitution(fx(restitution))));
        let ball = lab.spawn(at(-3.0, 0.0, circle(0.2)).velocity((5, 0)));
        lab.run(0.8);
        lab.near(lab.velocity(ball)[0], -(5.0 * restitution).min(400.0), 0.01 * restitution);
    });
}

#[test]
fn a_cradle_passes_all_the_speed_to_the_last_balls() {
    let variants =
        [(5, 1, 0.01, 4.0), (5, 1, 0.0, 4.0), (5, 2, 0.0, 3.0), (40, 1, 0.001, 2.0), (6, 1, 0.05, 3.0)];
    experiment(&variants, |lab, (count, thrown, gap, speed)| {
        lab.weightless();
        let mut place = |i: i32| {
            let (back, speed) = if i < thrown { (0.51, speed) } else { (0.0, 0.0) };
            lab.spawn(
                at(f64::from(i) * (1.0 + gap) - back, 0.0, elastic(circle(0.5))).velocity(v(speed, 0.0)),
            )
        };
        let balls: Vec<_> = (0..count).map(&mut place).collect();
        lab.run(1.5);
        // A long tick leaves the first two balls deep in each other, and parting them nudges the row.
        let tolerance = speed * (0.01 + 1.5 * lab.dt);
        for (i, &ball) in (0..).zip(&balls) {
            lab.near(lab.velocity(ball)[0], if i >= count - thrown { speed } else { 0.0 }, tolerance);
        }
        lab.within(lab.count(EventKind::Hit), f64::from(count - thrown)..=f64::from(count * thrown));
    });
}

#[test]
fn a_hanging_cradle_swings_its_last_ball_as_high_as_the_first() {
    experiment(&[0.002, 0.01], |lab, gap| {
        let post = lab.post();
        let mut hang = |i: i32| {
            let x = f64::from(i) * (1.0 + gap);
            let (out, down) = if i == 0 { (2.4, 3.2) } else { (0.0, 4.0) };
            let ball = lab.spawn(at(x - out, -down, elastic(circle(0.5))));
            lab.join(JointDef::distance(post, ball, v(x, 0.0), v(x - out, -down)));
            ball
        };
        let balls: Vec<_> = (0..5).map(&mut hang).collect();
        let (_, highest) = lab.watch(2.4, |lab| lab.y(balls[4]));
        lab.near(highest, -3.2, 0.05 + lab.dt);
        balls[1..4].iter().for_each(|&ball| lab.near(lab.y(ball), -4.0, 0.02));
    });
}

#[test]
fn a_break_keeps_its_energy_and_a_straight_one_is_symmetric() {
    experiment(&[(0.03, 25.0), (0.0, 25.0), (0.06, 50.0), (0.015, 12.5)], |lab, (aside, speed)| {
        lab.weightless();
        let rack = (0..5).flat_map(|row| (0..=row).map(move |i| (f64::from(row), f64::from(i))));
        let mut balls: Vec<_> = rack
            .map(|(row, i)| lab.spawn(at(row * 0.868, (i - row / 2.0) * 1.002, elastic(circle(0.5)))))
            .collect();
        let cue = at(-4.0, aside, elastic(circle(0.5))).velocity(v(speed, 0.0));
        balls.push(lab.spawn(cue.bullet(speed * lab.dt > 0.9)));
        let start = energy(lab, &balls);
        lab.run(2.0);
        lab.within(energy(lab, &balls) / start, 0.95..=1.01);
        if aside == 0.0 {
            lab.near(lab.velocity(balls[10])[1] + lab.velocity(balls[14])[1], 0.0, 0.01 * speed);
        }
    });
}

#[test]
fn an_elastic_body_keeps_returning_to_the_height_of_its_drop() {
    experiment(
        &[(0.05, 20.0, true), (0.5, 5.0, true), (0.5, 2.0, false), (0.2, 30.0, false)],
        |lab, (half, height, round)| {
            lab.floor();
            let shape = if round { circle(half) } else { rectangle(2.0 * half, 2.0 * half) };
            let body = lab.spawn(at(0.0, height + half, elastic(shape)));
            let (_, peak) = lab.watch(30.0, |lab| lab.y(body) - half);
            lab.within(peak, 0.0..=1.001 * height);
            let (_, last_peak) = lab.watch(6.0, |lab| lab.y(body) - half);
            lab.near(last_peak, height, 0.01 + 3.0 * lab.dt);
        },
    );
}

#[test]
fn a_box_that_lands_flat_across_tiles_bounces_flat() {
    experiment(&[0.5, 1.0], |lab, restitution| {
        (-2..2).for_each(|i| _ = lab.spawn(still(f64::from(i) + 0.5, -0.5, rectangle(1.0, 1.0))));
        let slab = lab.spawn(at(0.3, 2.25, rectangle(2.0, 0.5).restitution(fx(restitution))));
        let (_, fastest) = lab.watch(1.0, |lab| lab.velocity(slab)[1]);
        lab.near(fastest, restitution * 40f64.sqrt(), 0.1 + 15.0 * lab.dt);
        lab.near(lab.spin(slab), 0.0, 0.02);
    });
}

#[test]
fn a_ball_bounces_off_a_light_body_that_is_held() {
    experiment(&[false, true], |lab, welded| {
        let floor = lab.floor();
        let height = if welded { 3.0 } else { 0.25 };
        let plate = lab.spawn(at(0.0, height, rectangle(1.5, 0.5).density(fx(0.5))));
        if welded {
            lab.join(JointDef::weld(floor, plate, v(0.0, height)));
        }
        let ball = lab.spawn(at(0.0, height + 1.75, circle(0.5).restitution(fx(0.8))));
        let (_, fastest) = lab.watch(0.8, |lab| lab.velocity(ball)[1]);
        lab.near(fastest, 0.8 * 20f64.sqrt(), 0.1 + 15.0 * lab.dt);
    });
}

#[test]
fn a_heap_of_bouncy_bodies_comes_to_rest() {
    experiment(&[0.3, 0.8], |lab, restitution| {
        lab.floor();
        let mut place = |i: i32| {
            lab.spawn(at(0.0, 0.6 + 1.1 * f64::from(i), rectangle(2.0, 1.0).restitution(fx(restitution))))
        };
        let top = (0..5).map(&mut place).collect::<Vec<_>>()[4];
        lab.run(10.0);
        lab.near(lab.y(top), 4.5, 0.03);
        lab.asleep(top, true);
    });
}

#[test]
fn without_a_threshold_bouncing_still_dies_out() {
    experiment(&[0.5, 0.8], |lab, restitution| {
        lab.world.edit_settings(|world| world.bounce_threshold = Some(fx(0.0))).unwrap();
        lab.floor();
        let shapes = [(0.0, circle(0.3)), (5.0, rectangle(1.0, 0.6))];
        let bodies = shapes.map(|(x, shape)| lab.spawn(at(x, 2.0, shape.restitution(fx(restitution)))));
        lab.run(9.0);
        for body in bodies {
            lab.near(lab.y(body), 0.3, 0.005);
            lab.asleep(body, true);
        }
    });
}

#[test]
fn bounces_elsewhere_change_no_bit_of_an_island() {
    let run = |heaps: i32| {
        let mut world = earth();
        floor(&mut world);
        let drop = |i: i32| {
            let (x, y) = (100.0 * f64::from(i / 12) + 0.13 * f64::from(i % 4), 1.0 + 1.2 * f64::from(i % 12));
            dynamic(&mut world, x, y, rectangle(1.0, 1.0).restitution(fx(0.3 * f64::from(i % 3))))
        };
        let bodies: Vec<_> = (0..12 * heaps).map(drop).collect();
        (0..300).for_each(|_| world.step());
        bodies[..12].iter().map(|&body| position(&world, body)).collect::<Vec<_>>()
    };
    assert_eq!(run(1), run(2));
}
