//! A weld's linear spring.

use std::f64::consts::TAU;

use isostep::{JointDef, Spring};

use super::rig;
use crate::lab::{at, experiment};
use crate::support::{fx, rectangle, v};

#[test]
fn a_linear_spring_swings_at_its_frequency_whatever_the_mass() {
    experiment(&[(0.5, 0.2), (1.0, 1.0), (1.0, 30.0)], |lab, (hertz, side): (f64, f64)| {
        lab.weightless();
        let (post, block) =
            (lab.post(), lab.spawn(at(0.0, 0.0, rectangle(side, side)).velocity(v(3.0, -4.0))));
        lab.join(JointDef::weld(post, block, (0, 0)).linear_spring(fx(hertz), 0));
        let reach = 1.0 / (TAU * hertz);
        // Near the first peak, and then where it passes the rest, which is where a wrong frequency shows most.
        for periods in [0.2, 1.3] {
            lab.run(periods / hertz);
            let swing = reach * (TAU * hertz * lab.world.tick() as f64 * lab.dt).sin();
            lab.near(lab.x(block), 3.0 * swing, 0.05 * 3.0 * reach);
            lab.near(lab.y(block), -4.0 * swing, 0.05 * 4.0 * reach);
        }
        lab.near(lab.angle(block), 0.0, 1e-3);
    });
}

#[test]
fn a_linear_spring_sags_under_its_load_until_it_is_taken_away() {
    experiment(&[1.0, 3.0], |lab, hertz: f64| {
        let (post, block) = rig(lab);
        let weld = lab.join(JointDef::weld(post, block, (0, 0)));
        lab.world.edit_joint(weld, |weld| weld.linear_spring = Some(Spring::new(fx(hertz), 1))).unwrap();
        lab.run(3.0);
        let sag = 10.0 / (TAU * hertz).powi(2);
        lab.near(lab.y(block), -sag, 0.02 * sag);
        lab.near(lab.world.joint(weld).unwrap().force().y.to_f64() / lab.scale, 10.0, 0.2);
        lab.world.edit_joint(weld, |weld| weld.linear_spring = None).unwrap();
        lab.run(1.0);
        lab.near(lab.y(block), 0.0, 0.002);
    });
}

#[test]
fn the_angle_stays_rigid_under_a_linear_spring_at_the_edge() {
    experiment(&[()], |lab, ()| {
        let (post, block) = rig(lab);
        lab.join(JointDef::weld(post, block, v(-0.5, 0.0)).linear_spring(2, 1));
        let (least, most) = lab.watch(3.0, |lab| lab.angle(block));
        lab.near(most.max(-least), 0.0, 0.01);
        lab.within(lab.y(block), -0.3..=-0.05);
        let error =
            lab.world.add_joint(&JointDef::revolute(post, block, (0, 0)).linear_spring(2, 1)).unwrap_err();
        assert!(error.to_string().contains("for welds only"), "{error}");
    });
}
