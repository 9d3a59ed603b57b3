//! Joints of bodies that are wedged in each other.

use isostep::{BodyDef, JointDef, World, WorldDef};

use crate::support::{circle, dynamic, v};

/// Two pinned balls that overlap by `depth` push each other off their pins. Gives the gap at a pin over the overlap
/// that is left.
fn yielding(depth: f64, is_hinged: bool) -> f64 {
    let mut world = World::new(&WorldDef::new().gravity((0, 0)).sleep(false)).unwrap();
    let post = world.spawn(&BodyDef::fixed()).unwrap();
    let pins = [0.0, 1.0 - depth].map(|x| {
        let (ball, pin) = (dynamic(&mut world, x, 0.0, circle(0.5)), v(x, 0.0));
        // A slider is solved in the general form, and a hinge on the lanes.
        let slider = JointDef::prismatic(post, ball, pin, (0, 1)).limits(0, 0);
        world.add_joint(&if is_hinged { JointDef::revolute(post, ball, pin) } else { slider }).unwrap()
    });
    (0..60).for_each(|_| world.step());
    let gap = world.joint(pins[0]).unwrap().length().to_f64();
    gap / (depth - 2.0 * gap)
}

#[test]
fn a_deep_overlap_opens_a_joint_a_third_as_much_for_its_depth() {
    for is_hinged in [true, false] {
        let (shallow, deep) = (yielding(0.018, is_hinged), yielding(0.15, is_hinged));
        assert!(deep > 0.0 && deep < 0.05 && deep < 0.4 * shallow, "{deep} against {shallow}");
    }
}
