//! A body that comes down on the last few centimetres of a ledge lands on it, however deep it sinks in that tick.

use isostep::{BodyDef, ShapeDef};

use crate::lab::{Lab, at, driven, experiment, still};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ledge {
    Block,
    OneWay,
    Plank,
    Segment,
    OneWaySegment,
    Loop,
    Tiles,
    Polygon,
    Kinematic,
    Crate,
}

/// Its top is at 0, and it ends at x = 0 on the right.
fn build(lab: &mut Lab, ledge: Ledge) {
    let block = rectangle(4.0, 0.3);
    let line = ShapeDef::segment((-4, 0), (0, 0));
    match ledge {
        Ledge::Block => lab.spawn(still(-2.0, -0.15, block)),
        Ledge::OneWay => lab.spawn(still(-2.0, -0.15, block.one_way((0, 1)))),
        Ledge::Plank => lab.spawn(still(-2.0, -0.01, rectangle(4.0, 0.02))),
        Ledge::Segment => lab.spawn(still(0.0, 0.0, line)),
        Ledge::OneWaySegment => lab.spawn(still(0.0, 0.0, line.one_way((0, 1)))),
        Ledge::Loop => {
            lab.spawn(still(0.0, 0.0, ShapeDef::chain([(0, 0), (-4, 0), (-4, -2), (0, -2)], true)))
        }
        Ledge::Tiles => {
            let tile =
                |index: u8| v(-0.125 - 0.25 * f64::from(index % 4), -0.125 - 0.25 * f64::from(index / 4));
            lab.spawn(
                (0..12)
                    .map(|index| rectangle(0.25, 0.25).offset(tile(index)))
                    .fold(BodyDef::fixed(), BodyDef::shape),
            )
        }
        Ledge::Polygon => lab.spawn(still(0.0, 0.0, polygon(&[(0.0, 0.0), (-4.0, 0.0), (-0.5, -2.0)]))),
        Ledge::Kinematic => lab.spawn(driven(-2.0, -0.15, block)),
        Ledge::Crate => {
            lab.spawn(still(-2.0, -3.5, rectangle(4.0, 1.0)));
            lab.spawn(at(-2.0, -1.5, rectangle(4.0, 3.0).density(50)))
        }
    };
}

#[test]
fn a_body_that_jumps_straight_up_by_the_edge_lands_where_it_stood() {
    use Ledge::*;
    let mut variants = Vec::new();
    for ledge in [Block, OneWay, Plank, Segment, OneWaySegment, Loop, Tiles, Polygon, Kinematic, Crate] {
        for foothold in [0.015, 0.05, 0.15] {
            variants.extend((0..8).map(|jump| (ledge, foothold, 3.0 + 1.37 * f64::from(jump))));
        }
    }
    experiment(&variants, |lab, (ledge, foothold, speed)| {
        let gravity = v(0.0, -25.0 * lab.scale);
        lab.world.edit_settings(|settings| settings.gravity = gravity).unwrap();
        build(lab, ledge);
        let hero = at(0.4 - foothold, 0.8, rectangle(0.8, 1.6)).fixed_rotation(true);
        let hero = lab.spawn(hero.velocity(v(0.0, speed)));
        lab.run(2.0);
        lab.near(lab.y(hero), 0.8, 0.02);
        lab.near(lab.x(hero), 0.4 - foothold, 0.01);
    });
}

#[test]
fn a_corner_stops_what_slides_into_it_from_any_side() {
    let variants: Vec<_> =
        (0..24).map(|run| (f64::from(run) * 0.9, 2.0 + f64::from(run) * 0.53, run % 2 == 0)).collect();
    experiment(&variants, |lab, (angle, speed, is_rounded)| {
        lab.weightless();
        let turned = |x: f64, y: f64| v(x, y).rotate(fx(angle));
        lab.spawn(BodyDef::fixed().position(turned(1.0, -1.0)).angle(fx(angle)).shape(rectangle(2.0, 2.0)));
        let shape = if is_rounded { rectangle(0.96, 0.96).radius(fx(0.02)) } else { rectangle(1.0, 1.0) };
        let def = BodyDef::dynamic().position(turned(-1.5, 0.45)).angle(fx(angle)).fixed_rotation(true);
        let body = lab.spawn(def.velocity(turned(speed, 0.0)).shape(shape));
        lab.run(1.5);
        let [x, y] = floats(v(lab.x(body), lab.y(body)).rotate(fx(-angle)));
        lab.within(x, -0.7..=-0.49);
        lab.near(y, 0.45, 0.01);
    });
}

#[test]
fn a_body_that_misses_the_edge_falls_past_it() {
    experiment(
        &[(Ledge::Block, 0.0), (Ledge::OneWay, -0.01), (Ledge::Tiles, 0.002), (Ledge::Crate, -0.001)],
        |lab, (ledge, foothold)| {
            build(lab, ledge);
            let hero = lab
                .spawn(at(0.4 - foothold + 0.003, 3.0, rectangle(0.8, 1.6).friction(0)).fixed_rotation(true));
            lab.run(1.5);
            lab.within(lab.y(hero), -10.0..=-7.0);
        },
    );
}
