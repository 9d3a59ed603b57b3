//! Concave and compound bodies neither cross each other nor stay crossed.

use isostep::{BodyDef, BodyId, ShapeDef};

use crate::lab::{Lab, at, experiment};
use crate::support::{circle, fx, polygon, rectangle, v};

#[derive(Clone, Copy, Debug)]
enum Form {
    Crescent,
    Horseshoe,
    /// Two boxes on one body.
    Cross,
    Plank,
}

fn body(form: Form, size: f64) -> BodyDef {
    let outline = |points: &[(f64, f64)]| {
        polygon(&points.iter().map(|(x, y)| (x * size, y * size)).collect::<Vec<_>>())
    };
    let on_arc = |radius: f64, i: i32| {
        let angle = -2.6 + f64::from(i) * 0.41;
        (radius * angle.cos(), radius * angle.sin())
    };
    let shapes = match form {
        Form::Crescent => {
            let (outer, inner) = ((0..6).map(|i| on_arc(2.0, i)), (0..6).rev().map(|i| on_arc(1.6, i)));
            vec![outline(&outer.chain(inner).collect::<Vec<_>>())]
        }
        Form::Horseshoe => {
            let half = [(0.7, -0.7), (0.7, 1.0), (1.0, 1.0), (1.0, -1.0)];
            vec![outline(
                &half.into_iter().chain(half.into_iter().rev().map(|(x, y)| (-x, y))).collect::<Vec<_>>(),
            )]
        }
        Form::Cross => vec![rectangle(3.0 * size, 0.25 * size), rectangle(0.25 * size, 3.0 * size)],
        Form::Plank => vec![rectangle(3.0 * size, 0.2 * size)],
    };
    shapes.into_iter().fold(BodyDef::dynamic(), BodyDef::shape)
}

const PAIRS: [[Form; 2]; 5] = [
    [Form::Crescent, Form::Crescent],
    [Form::Horseshoe, Form::Horseshoe],
    [Form::Cross, Form::Horseshoe],
    [Form::Crescent, Form::Plank],
    [Form::Plank, Form::Cross],
];

/// How deep two bodies are in each other, in metres.
fn depth(lab: &Lab, [lower, upper]: [BodyId; 2]) -> f64 {
    let contacts = lab.world.contacts(lower).unwrap();
    let shared = contacts.iter().filter(|contact| contact.other.body == upper);
    shared.map(|contact| -contact.separation.to_f64() / lab.scale).fold(0.0, f64::max)
}

/// Checks that each pair is less deep than the speculative distance at some time in the next half second.
#[track_caller]
fn check_apart(lab: &mut Lab, pairs: &[[BodyId; 2]]) {
    let mut least = vec![f64::MAX; pairs.len()];
    lab.watch(0.5, |lab| {
        least.iter_mut().zip(pairs).for_each(|(least, &pair)| *least = least.min(depth(lab, pair)));
        0.0
    });
    lab.within(least.into_iter().fold(0.0, f64::max), 0.0..=0.02);
}

/// Twenty pairs far apart on a floor. `throw` places the upper body of each.
fn drop_pairs(
    lab: &mut Lab,
    forms: [Form; 2],
    size: f64,
    throw: impl Fn(BodyDef, f64, f64) -> BodyDef,
) -> Vec<[BodyId; 2]> {
    lab.floor();
    let pair = |i: i32| {
        let (x, i) = (f64::from(i - 10) * 80.0, f64::from(i));
        let lower = lab.spawn(body(forms[0], size).position(v(x, 2.0 * size)));
        [lower, lab.spawn(throw(body(forms[1], size).angle(fx(i * 0.31)), x + (i * 0.07 - 0.7) * size, i))]
    };
    (0..20).map(pair).collect()
}

#[test]
fn fast_concave_bodies_do_not_interlock() {
    let variants = PAIRS.map(|forms| [(1.0, 40.0), (0.3, 15.0), (1.0, 130.0)].map(|run| (forms, run)));
    experiment(variants.as_flattened(), |lab, (forms, (size, speed))| {
        let throw =
            |def: BodyDef, x, i: f64| def.position(v(x, (8.0 + i * 0.031) * size)).velocity(v(0.0, -speed));
        let pairs = drop_pairs(lab, forms, size, throw);
        lab.run(3.0);
        check_apart(lab, &pairs);
    });
}

#[test]
fn concave_bodies_that_are_spawned_across_each_other_come_apart() {
    let variants = PAIRS.map(|forms| [1.0, 0.3].map(|size| (forms, size)));
    experiment(variants.as_flattened(), |lab, (forms, size)| {
        let pairs = drop_pairs(lab, forms, size, |def, x, _| def.position(v(x, 2.1 * size)));
        lab.run(6.0);
        check_apart(lab, &pairs);
    });
}

#[test]
fn a_box_slides_across_the_seams_of_one_dynamic_body() {
    experiment(&[(true, 1.0), (false, 1.0), (true, 7.0), (false, 7.0)], |lab, (deck_first, speed)| {
        lab.floor();
        let plank = |i: i32| rectangle(1.0, 1.0).offset((i, 0)).friction(0);
        let deck = (0..12).map(plank).fold(BodyDef::dynamic().position(v(0.0, 0.5)), BodyDef::shape);
        let crate_ = at(0.0, 1.5, rectangle(1.0, 1.0)).velocity(v(speed, 0.0)).fixed_rotation(true);
        let defs = if deck_first { [deck, crate_] } else { [crate_, deck] };
        let slider = defs.map(|def| lab.spawn(def))[usize::from(deck_first)];
        lab.run(1.5);
        lab.near(lab.velocity(slider)[0], speed, 0.01 * speed);
    });
}

#[test]
fn a_ball_thrown_into_a_cup_stays_in_it() {
    experiment(&[5.0, 30.0, 150.0], |lab, speed| {
        lab.floor();
        let cup = lab.spawn(body(Form::Horseshoe, 1.0).position((0, 1)));
        let shapes: [ShapeDef; 2] = [circle(0.25), rectangle(0.4, 0.4)];
        let thrown = shapes.map(|shape| lab.spawn(at(0.4, 6.1, shape.filter(2, 1)).velocity(v(0.0, -speed))));
        lab.run(3.0);
        for body in thrown {
            lab.within(lab.y(body), 0.48..=0.56);
            lab.within(lab.x(body) - lab.x(cup), -0.7..=0.7);
        }
    });
}
