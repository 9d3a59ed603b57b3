//! What happens at the limits. Tests run with overflow checks, so a wrapped number is a failure.

use isostep::limits::{MAX_COORDINATE, MAX_SPEED};
use isostep::{BodyDef, Fx, JointDef, Snapshot, World};

use crate::lab::{at, driven, experiment, still};
use crate::support::*;

/// The state is one that a file could hold.
fn assert_sound(world: &World) {
    assert!(Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap() == world.snapshot());
}

#[test]
fn a_body_that_falls_for_ever_reaches_the_speed_cap_and_stops_at_the_edge_of_the_world() {
    experiment(&[()], |lab, ()| {
        let edge = f64::from(MAX_COORDINATE);
        let stone =
            lab.spawn(at(0.0, 12_000.0 - edge, rectangle(1.0, 1.0).offset((3, 0))).angular_velocity(2));
        let (fastest, _) = lab.watch(60.0, |lab| lab.velocity(stone)[1]);
        lab.near(fastest, -f64::from(MAX_SPEED), 0.01);
        lab.near(lab.y(stone), -edge, 6.0);
        assert_sound(&lab.world);
    });
}

#[test]
fn a_crushed_body_stays_out_of_the_level_and_gains_no_wild_speed() {
    experiment(&[(true, 0.5), (false, 0.5), (false, 5.0)], |lab, (round, speed)| {
        lab.spawn(still(0.0, -0.1, rectangle(400.0, 0.2)));
        let victim = lab.spawn(at(0.0, 0.5, if round { circle(0.5) } else { rectangle(1.0, 1.0) }));
        lab.spawn(driven(0.0, 2.0, rectangle(6.0, 2.0)).velocity(v(0.0, -speed)));
        let (_, fastest) =
            lab.watch(4.0 / speed + 2.0, |lab| lab.body(victim).velocity().length().to_f64() / lab.scale);
        lab.within(fastest, 0.0..=30.0);
        lab.within(lab.y(victim), 0.0..=0.6);
        assert_sound(&lab.world);
    });
}

#[test]
fn five_thousand_bodies_on_one_spot_have_bounded_contacts_and_speeds() {
    let mut world = earth();
    let shapes = [circle(0.5), rectangle(1.0, 1.0)];
    let bodies: Vec<_> = (0..5_000).map(|i| dynamic(&mut world, 0.0, 0.0, shapes[i % 2].clone())).collect();
    world.step();
    assert!(world.events().len() <= bodies.len() * usize::from(isostep::limits::CROWD_CONTACTS));
    assert!(world.bodies().all(|body| body.velocity().length() < 30));
    assert_sound(&world);
}

/// Each pair parts at 3 m/s, and that adds up from the middle of a crowd to its edge.
#[test]
fn a_crowd_on_one_spot_bursts_at_tens_of_meters_a_second_and_comes_to_rest_apart() {
    let mut world = earth();
    floor(&mut world);
    let crowd: Vec<_> = (0..100).map(|_| dynamic(&mut world, 0.0, 0.5, rectangle(1.0, 1.0))).collect();
    for tick in 0..1_500 {
        world.step();
        let fastest = world.bodies().map(|body| body.velocity().length()).max().unwrap();
        assert!(fastest < 60, "{fastest} m/s at tick {tick}");
    }
    let deepest =
        crowd.iter().flat_map(|&id| world.contacts(id).unwrap()).map(|contact| contact.separation).min();
    assert!(deepest.unwrap() > fx(-0.01), "still {deepest:?} deep");
    assert!(crowd.iter().all(|&id| position(&world, id)[1] > 0.4 && world.body(id).unwrap().is_asleep()));
}

#[test]
fn the_largest_pushes_only_reach_the_caps() {
    experiment(&[0.002, 1.0, 1_000.0], |lab, size| {
        lab.floor();
        let body = lab.spawn(at(0.0, size, rectangle(size, size)));
        for push in [Fx::MAX, Fx::MIN] {
            lab.world.apply_impulse_at(body, (push, push), (7, 9)).unwrap();
            lab.world.apply_force(body, (push, -push)).unwrap();
            lab.world.apply_torque(body, push).unwrap();
            lab.run(0.3);
            lab.within(
                lab.body(body).velocity().length().to_f64() / lab.scale,
                0.0..=f64::from(MAX_SPEED) + 0.01,
            );
        }
        assert_sound(&lab.world);
    });
}

#[test]
fn joints_that_cannot_be_met_do_not_wrap() {
    experiment(&[3, 5_000, 500_000], |lab, apart| {
        let (post, anchor) = (lab.post(), lab.spawn(BodyDef::kinematic()));
        let body = lab.spawn(at(0.0, 0.0, rectangle(0.1, 2.0)));
        lab.join(JointDef::weld(post, body, (0, 1)));
        lab.join(JointDef::prismatic(anchor, body, (0, -1), (1, 1)).limits(0, 0).motor(9, 1_000));
        lab.join(JointDef::distance(anchor, body, (1, 0), (0, 0)).spring(1_000, 0));
        lab.world.set_position(anchor, v(f64::from(apart) * lab.scale, 0.0)).unwrap();
        lab.run(1.0);
        assert_sound(&lab.world);
    });
}

#[test]
fn a_hit_far_beyond_the_rim_of_a_spinning_body_does_not_wrap() {
    // Deep in a huge ball, an L is touched on the extension of a face, far from its centre.
    experiment(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], |lab, angle| {
        lab.spawn(still(0.0, 0.0, circle(1_000.0)));
        let outline = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.2), (0.2, 0.2), (0.2, 1.0), (0.0, 1.0)];
        lab.spawn(at(200.0, 0.0, polygon(&outline)).angle(fx(angle)).lock_x(true).angular_velocity(150));
        lab.run(0.5);
        assert_sound(&lab.world);
    });
}
