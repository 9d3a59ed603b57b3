//! A reported force, times the length of a tick, is the momentum that changed hands in that tick.

use isostep::{BodyId, JointDef, JointId, JointKind};

use crate::lab::{Lab, at, driven, experiment, still};
use crate::support::*;

/// What a body's contacts gave it along x in the last tick, in N s.
fn contact_impulse(lab: &Lab, body: BodyId) -> f64 {
    let contacts = lab.world.contacts(body).unwrap();
    contacts.iter().map(|contact| (contact.force * contact.normal.x).to_f64()).sum::<f64>() * lab.dt
        / lab.scale
}

/// What a joint gave its body B along x in the last tick.
fn joint_impulse(lab: &Lab, joint: JointId) -> f64 {
    lab.world.joint(joint).unwrap().force().x.to_f64() * lab.dt / lab.scale
}

fn sum_over(lab: &mut Lab, seconds: f64, measure: impl Fn(&Lab) -> f64) -> f64 {
    let mut sum = 0.0;
    lab.watch(seconds, |lab| {
        sum += measure(lab);
        sum
    });
    sum
}

#[test]
fn a_wall_reports_the_whole_blow() {
    let mut variants = Vec::new();
    for (mass, speed) in [(2.0, 10.0), (0.01, 0.7), (5000.0, 3.0), (1.0, 300.0)] {
        for restitution in [0.0, 0.5, 1.0, 1.5] {
            variants.extend(["ball", "box", "locked"].map(|kind| (mass, speed, restitution, kind)));
        }
    }
    variants.retain(|&(_, speed, restitution, _)| speed * restitution < 400.0);
    experiment(&variants, |lab, (mass, speed, restitution, kind)| {
        lab.weightless();
        lab.spawn(still(1.0, 0.0, rectangle(1.0, 10.0)));
        let shape = if kind == "box" { rectangle(0.5, 0.5) } else { circle(0.25) };
        let def = at(0.013, 0.0, shape.restitution(fx(restitution)).friction(0)).lock_y(kind == "locked");
        let body = lab.spawn(def.mass(fx(mass)).velocity(v(speed, 0.0)).can_sleep(false));
        let impulse = sum_over(lab, 1.0, |lab| contact_impulse(lab, body));
        lab.near(impulse / mass, lab.velocity(body)[0] - speed, 0.01 * speed);
        lab.within(-impulse / mass / speed, 0.99..=2.6);
    });
}

#[test]
fn both_bodies_of_a_collision_report_it() {
    experiment(
        &[(1.0, 0.0, 4.0), (30.0, 0.8, 4.0), (0.05, 0.0, 200.0), (0.05, 1.0, 200.0)],
        |lab, (mass, bounce, speed)| {
            lab.weightless();
            let shot = at(-1.0, 0.0, circle(0.3).restitution(fx(bounce))).mass(fx(mass));
            let shot = lab.spawn(shot.velocity(v(speed, 0.0)).bullet(true));
            let target = lab.spawn(at(1.0, 0.0, circle(0.5)).mass(3));
            let taken = sum_over(lab, 1.0, |lab| contact_impulse(lab, target));
            let expected = (1.0 + bounce) * speed * mass * 3.0 / (mass + 3.0);
            lab.near(taken / (3.0 * lab.velocity(target)[0]), 1.0, 0.01);
            lab.near(taken / (mass * (speed - lab.velocity(shot)[0])), 1.0, 0.01);
            lab.near(taken / expected, 1.0, 0.05);
        },
    );
}

#[test]
fn a_fast_bat_reports_its_blow() {
    experiment(&[0.0, 0.6], |lab, restitution| {
        lab.weightless();
        lab.spawn(driven(-3.0, 0.0, rectangle(0.2, 4.0)).velocity((40, 0)));
        let ball = lab.spawn(at(0.0, 0.0, circle(0.2).restitution(fx(restitution))).mass(2));
        let impulse = sum_over(lab, 0.5, |lab| contact_impulse(lab, ball));
        lab.near(impulse, 2.0 * lab.velocity(ball)[0], 1.0);
        lab.within(impulse, 79.0..=130.0);
    });
}

#[test]
fn a_joint_reports_the_whole_blow_on_its_body() {
    let kinds =
        [JointKind::Weld, JointKind::Revolute, JointKind::Distance, JointKind::Prismatic, JointKind::Wheel];
    let blows = [(10.0, 5.0, 0.5), (10.0, 5.0, 0.0), (0.2, 60.0, 1.0), (200.0, 2.0, 0.9)];
    let variants: Vec<_> = kinds.iter().flat_map(|&kind| blows.map(|blow| (kind, blow))).collect();
    experiment(&variants, |lab, (kind, (mass, speed, restitution))| {
        lab.weightless();
        let (post, plank) = (lab.post(), lab.spawn(at(1.0, 0.0, rectangle(0.4, 2.0)).mass(1)));
        let def = JointDef::new(kind, post, plank, (1, 0)).axis((0, 1));
        let joint = lab.join(if kind == JointKind::Distance { def.anchor_a((4, 0)) } else { def });
        let ball = at(0.0, 0.0, circle(0.25).restitution(fx(restitution))).mass(fx(mass));
        let ball = lab.spawn(ball.velocity(v(speed, 0.0)).bullet(true));
        let impulse = sum_over(lab, 1.0, |lab| joint_impulse(lab, joint));
        let change = mass * (lab.velocity(ball)[0] - speed) + lab.velocity(plank)[0];
        lab.near(impulse / change, 1.0, 0.02);
        lab.within(-impulse / mass / speed, 0.95..=2.05);
    });
}

#[test]
fn a_weld_reports_the_torque_of_a_blow() {
    experiment(&[(0.0, false), (0.7, false), (0.7, true)], |lab, (restitution, is_general)| {
        lab.weightless();
        let (post, plank) =
            (lab.post(), lab.spawn(at(1.0, 0.0, rectangle(0.4, 3.0)).mass(20).lock_y(is_general)));
        let joint = lab.join(JointDef::weld(post, plank, (1, 0)));
        let ball = at(0.0, 1.0, circle(0.25).friction(0).restitution(fx(restitution))).mass(2);
        let ball = lab.spawn(ball.velocity((5, 0)).bullet(true));
        let torque = |lab: &Lab| lab.world.joint(joint).unwrap().torque().to_f64() / lab.scale / lab.scale;
        let twist = sum_over(lab, 1.0, |lab| torque(lab) * lab.dt);
        lab.near(twist / (2.0 * (5.0 - lab.velocity(ball)[0])), 1.0, 0.03);
    });
}

#[test]
fn a_steady_load_reads_as_its_weight_awake_and_asleep() {
    experiment(&[1, 4, 64], |lab, substeps| {
        lab.world.edit_settings(|settings| settings.substeps = Some(substeps)).unwrap();
        let (floor, crate_) = (lab.floor(), lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)).mass(7)));
        let lamp = lab.spawn(at(5.0, 3.0, circle(0.2)).mass(3).can_sleep(false));
        let joint = lab.join(JointDef::revolute(floor, lamp, (5, 3)));
        lab.run(6.0);
        lab.asleep(crate_, true);
        lab.near(lab.world.contacts(crate_).unwrap()[0].force.to_f64() / lab.scale, 70.0, 1.0);
        lab.near(lab.world.joint(joint).unwrap().force().y.to_f64() / lab.scale, 30.0, 0.3);
    });
}

#[test]
fn a_restored_world_reports_the_same_blow() {
    let mut world = earth();
    floor(&mut world);
    let ball = dynamic(&mut world, 0.0, 2.0, circle(0.5).restitution(fx(0.8)));
    while world.body(ball).unwrap().velocity().y <= 0 {
        world.step();
    }
    let copy =
        isostep::World::from_snapshot(&isostep::Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
    assert!(copy.contacts(ball).unwrap()[0].force > 400);
    assert_eq!(copy.contacts(ball), world.contacts(ball));
}
