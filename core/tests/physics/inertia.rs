//! Inertia and damping hold their closed forms, however lopsided the body and however light the damping.

use isostep::{JointDef, ShapeDef};

use crate::lab::{at, experiment, still};
use crate::support::{circle, fx, rectangle, v};

#[test]
fn a_weightless_sensor_does_not_change_how_a_ball_rolls() {
    experiment(&[(0.5, 5.0), (0.1, 10.0), (0.5, 200.0)], |lab, (radius, reach)| {
        let (sin, cos) = 0.3f64.sin_cos();
        lab.spawn(still(0.0, 0.0, rectangle(100.0, 2.0).offset((0, -1))).angle(fx(-0.3)));
        let ball = at(radius * sin, radius * cos, circle(radius).filter(2, 1));
        let (plain, sensing) =
            (lab.spawn(ball.clone()), lab.spawn(ball.shape(circle(reach).sensor(true).density(0))));
        lab.run(2.0);
        lab.near(lab.velocity(sensing)[0], 20.0 * sin * cos * 2.0 / 3.0, 0.1);
        assert_eq!((lab.x(sensing), lab.spin(sensing)), (lab.x(plain), lab.spin(plain)));
    });
}

/// A square head of one kilogram at the origin, and a weightless handle along x.
fn hammer(head: f64, handle: f64) -> [ShapeDef; 2] {
    [
        rectangle(head, head).density(fx(1.0 / (head * head))),
        rectangle(handle, 0.04).offset(v(handle / 2.0, 0.0)).density(0),
    ]
}

#[test]
fn a_hammer_spins_up_by_torque_over_inertia() {
    experiment(&[(0.3, 2.2), (0.1, 5.0), (0.05, 20.0)], |lab, (head, handle)| {
        lab.weightless();
        let [top, grip] = hammer(head, handle);
        let body = lab.spawn(at(0.0, 0.0, top).shape(grip));
        let inertia = head * head / 6.0 * lab.scale * lab.scale;
        lab.near(lab.body(body).inertia().to_f64() / inertia, 1.0, 0.01);
        for _ in 0..lab.world.tick_rate() {
            lab.world.apply_torque(body, fx(3.0 * inertia)).unwrap();
            lab.world.step();
        }
        lab.near(lab.spin(body), 3.0, 0.03);
    });
}

#[test]
fn a_dropped_hammer_comes_to_rest_on_its_head() {
    experiment(&[(0.3, 2.2, 0.4), (0.3, 2.2, -1.0), (0.2, 5.0, -0.3)], |lab, (head, handle, angle)| {
        lab.floor();
        let [top, grip] = hammer(head, handle);
        let body = lab.spawn(at(0.0, 2.5, top).shape(grip).angle(fx(angle)));
        lab.run(8.0);
        lab.near(lab.y(body), head / 2.0, 0.01);
        lab.asleep(body, true);
    });
}

#[test]
fn a_hammer_hung_by_its_handle_swings_as_a_pendulum() {
    experiment(&[(0.3, 2.2), (0.1, 5.0)], |lab, (head, handle): (f64, f64)| {
        let (post, [top, grip]) = (lab.post(), hammer(head, handle));
        let (sin, cos) = 0.1f64.sin_cos();
        let def =
            at(handle * sin, -handle * cos, top).shape(grip).angle(fx(0.1 + std::f64::consts::FRAC_PI_2));
        let body = lab.spawn(def);
        lab.join(JointDef::revolute(post, body, (0, 0)));
        lab.run(std::f64::consts::PI * (handle / 10.0).sqrt());
        lab.near(lab.x(body), -handle * sin, 0.03 * handle * sin);
    });
}

#[test]
fn light_damping_follows_the_exponential_and_ends_at_rest() {
    experiment(
        &[(0.01f64, 0.2, 0.1), (0.002, -0.02, 0.05), (0.1, 0.01, 1.0)],
        |lab, (damping, speed, size)| {
            lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
            lab.weightless();
            let def = at(0.0, 0.0, rectangle(size, size)).velocity(v(speed, 0.0)).angular_velocity(fx(speed));
            let top = lab.spawn(def.linear_damping(fx(damping)).angular_damping(fx(damping)));
            lab.run(10.0);
            lab.near(lab.velocity(top)[0] / speed, (-10.0 * damping).exp(), 0.01);
            lab.near(lab.spin(top) / speed, (-10.0 * damping).exp(), 0.01);
            if damping == 0.1 {
                lab.run(120.0);
                assert_eq!((lab.velocity(top), lab.spin(top)), ([0.0; 2], 0.0));
            }
        },
    );
}
