//! Rolling resistance, against its closed forms.

use crate::lab::{at, driven, experiment, still};
use crate::support::{circle, fx, rectangle, v};

#[test]
fn a_rolling_disc_slows_evenly_and_sleeps() {
    let variants = [(0.03, 0.1, true), (0.5, 0.1, false), (8.0, 0.3, true)];
    experiment(&variants, |lab, (radius, resistance, on_the_ball): (f64, f64, bool)| {
        let own = |has: bool| fx(if has { resistance } else { resistance / 2.0 });
        lab.spawn(still(0.0, -1.0, rectangle(200.0, 2.0).rolling_resistance(own(!on_the_ball))));
        let speed = 20.0 * resistance;
        let def = at(0.0, radius, circle(radius).rolling_resistance(own(on_the_ball)));
        let ball = lab.spawn(def.velocity(v(speed, 0.0)).angular_velocity(fx(-speed / radius)));
        lab.run(1.5);
        lab.near(lab.velocity(ball)[0], speed / 2.0, 0.02 * speed);
        lab.run(2.5);
        lab.near(lab.x(ball), 1.5 * speed, 0.03 * speed);
        lab.asleep(ball, true);
    });
}

#[test]
fn a_slope_holds_a_disc_until_it_is_steeper_than_the_resistance() {
    experiment(&[0.1f64, 0.19, 0.3], |lab, slope| {
        lab.world.edit_settings(|settings| settings.sleep = false).unwrap();
        let (sin, cos) = slope.atan().sin_cos();
        lab.spawn(still(0.0, 0.0, rectangle(200.0, 2.0).offset((0, -1))).angle(fx(-slope.atan())));
        let ball = lab.spawn(at(0.5 * sin, 0.5 * cos, circle(0.5).rolling_resistance(fx(0.2))));
        lab.run(3.0);
        let expected = 30.0 * (sin - 0.2 * cos).max(0.0) * cos;
        lab.near(lab.x(ball) - 0.5 * sin, expected, 0.005 + 0.02 * expected);
    });
}

#[test]
fn a_disc_rolls_to_rest_on_a_moving_deck_once_it_is_given_resistance() {
    experiment(&[true, false], |lab, kinematic| {
        lab.spawn(still(0.0, -1.0, rectangle(400.0, 1.0).friction(0)));
        let place = if kinematic { driven } else { at };
        let deck = lab.spawn(place(0.0, -0.25, rectangle(40.0, 0.5).density(100)).velocity((1, 0)));
        let ball = lab.spawn(at(0.0, 0.25, circle(0.25)).velocity((3, 0)).angular_velocity(-8));
        lab.run(1.0);
        lab.near(lab.velocity(ball)[0], 3.0, 0.02);
        lab.world.edit_shape(ball.shape(0), |shape| shape.rolling_resistance = fx(0.15)).unwrap();
        lab.run(1.0);
        lab.near(lab.velocity(ball)[0], 2.0, 0.04);
        lab.run(2.0);
        lab.near(lab.velocity(ball)[0], lab.velocity(deck)[0], 0.005);
    });
}
