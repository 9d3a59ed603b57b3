//! The filter joint.

use isostep::JointDef;
use isostep::scene::Scene;

use crate::lab::{at, experiment, still};
use crate::support::{circle, rectangle, v};

#[test]
fn a_filter_lets_only_its_two_bodies_pass_until_it_is_removed() {
    experiment(&[0.0, 20_000.0], |lab, x: f64| {
        let shelf = lab.spawn(still(x, 2.0, rectangle(6.0, 0.2)));
        lab.spawn(still(x, -0.5, rectangle(6.0, 1.0)));
        let [ghost, solid] = [-1.0, 1.0].map(|side| lab.spawn(at(x + side, 2.6, rectangle(1.0, 1.0))));
        lab.run(2.0);
        lab.asleep(ghost, true);
        let filter = lab.join(JointDef::filter(shelf, ghost));
        lab.run(2.0);
        lab.near(lab.y(ghost), 0.5, 0.02);
        lab.near(lab.y(solid), 2.6, 0.02);

        lab.world.set_velocity(ghost, v(0.0, 100.0 * lab.scale)).unwrap();
        lab.run(0.1);
        lab.within(lab.y(ghost), 9.0..=11.0);
        lab.world.remove_joint(filter).unwrap();
        lab.world.set_velocity(ghost, (0, 0)).unwrap();
        lab.run(3.0);
        lab.near(lab.y(ghost), 2.6, 0.02);
    });
}

#[test]
fn a_filter_changes_no_motion_and_keeps_nothing_awake() {
    experiment(&[true, false], |lab, sleeper_first| {
        lab.floor();
        let sleeper = lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)));
        let roller = lab.spawn(at(-4.0, 0.5, circle(0.5)).velocity((2, 0)).angular_velocity(-4));
        let [a, b] = if sleeper_first { [sleeper, roller] } else { [roller, sleeper] };
        let filter = lab.join(JointDef::filter(a, b));
        lab.run(4.0);
        lab.near(lab.x(roller), 4.0, 0.1);
        lab.near(lab.x(sleeper), 0.0, 1e-3);
        lab.asleep(sleeper, true);
        lab.near(lab.world.joint(filter).unwrap().force().length().to_f64(), 0.0, 0.0);
        for def in [JointDef::filter(a, b).collide(true), JointDef::filter(a, b).spring(1, 1)] {
            assert!(lab.world.add_joint(&def).unwrap_err().to_string().contains("a filter joint takes no"));
        }
    });
}

#[test]
fn a_filter_in_a_scene_needs_no_anchor() {
    let scene = Scene::parse(
        r#"{"version": 1, "bodies": [{"id": "a"}, {"id": "b"}],
        "inputs": [{"tick": 1, "addJoint": {"type": "filter", "bodyA": "a", "bodyB": "b"}}]}"#,
    );
    assert_eq!(scene.unwrap().commands_at(1).count(), 1);
}
