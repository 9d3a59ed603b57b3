//! Curved ground, however it is built, has no corners to trip on.

use std::f64::consts::{FRAC_PI_2, TAU};

use isostep::{BodyDef, ShapeDef};

use crate::lab::{Lab, at, experiment};
use crate::support::{circle, fx, polygon, rectangle, v};

type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
enum Ground {
    Chain,
    /// A body for each line.
    Segments,
    /// A body for each line, half a metre thick.
    Slabs,
    /// One concave polygon, half a metre thick.
    Polygon,
    /// A chain on a dynamic body that is too heavy to move.
    HeavyChain,
}

const GROUNDS: [Ground; 5] =
    [Ground::Chain, Ground::Segments, Ground::Slabs, Ground::Polygon, Ground::HeavyChain];

/// Ground without friction, whose surface runs through `points` with the open side on the left.
fn lay(lab: &mut Lab, ground: Ground, points: &[Point]) {
    let beneath = |i: usize| {
        let (from, to) = (points[i.saturating_sub(1)], points[(i + 1).min(points.len() - 1)]);
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        (points[i].0 + 0.5 * (to.1 - from.1) / length, points[i].1 - 0.5 * (to.0 - from.0) / length)
    };
    let chain = ShapeDef::chain(points.iter().rev().map(|&(x, y)| v(x, y)), false).friction(0);
    let shapes: Vec<_> = match ground {
        Ground::Chain => vec![chain],
        Ground::Segments => points
            .windows(2)
            .map(|ends| ShapeDef::segment(v(ends[0].0, ends[0].1), v(ends[1].0, ends[1].1)))
            .collect(),
        Ground::Slabs => (1..points.len())
            .map(|i| polygon(&[points[i - 1], points[i], beneath(i), beneath(i - 1)]))
            .collect(),
        Ground::Polygon => {
            vec![polygon(
                &points.iter().copied().chain((0..points.len()).rev().map(beneath)).collect::<Vec<_>>(),
            )]
        }
        Ground::HeavyChain => {
            let weight = circle(1.0).density(100_000).filter(0, 0);
            let def = BodyDef::dynamic().gravity_scale(0).fixed_rotation(true).shape(chain).shape(weight);
            lab.spawn(def);
            return;
        }
    };
    shapes.into_iter().for_each(|shape| _ = lab.spawn(BodyDef::fixed().shape(shape.friction(0))));
}

/// A floor, a quarter circle of so many links, and a wall.
fn quarter_pipe(radius: f64, links: u32) -> Vec<Point> {
    let arc = (0..=links).map(|i| f64::from(i) * FRAC_PI_2 / f64::from(links));
    let arc = arc.map(|angle| (radius * angle.sin(), radius * (1.0 - angle.cos())));
    [(-20.0, 0.0)].into_iter().chain(arc).chain([(radius, 80.0)]).collect()
}

#[test]
fn a_sled_rides_up_a_quarter_pipe() {
    let mut variants = Vec::new();
    for ground in GROUNDS {
        for (radius, links) in [(2.0, 16), (3.1, 8), (3.7, 45), (6.0, 24)] {
            variants.extend([11.0, 14.3, 19.0, 26.0].map(|speed| (ground, radius, links, speed)));
        }
    }
    experiment(&variants, |lab, (ground, radius, links, speed)| {
        lay(lab, ground, &quarter_pipe(radius, links));
        let sizes = [(0.25, 0.25), (0.5, 0.5), (0.7, 0.15), (1.0, 0.6), (1.5, 0.4)];
        let sleds = sizes.map(|(length, height)| {
            let shape = rectangle(length, height).friction(0).filter(2, 1);
            lab.spawn(at(-3.0, height / 2.0, shape).velocity(v(speed, 0.0)))
        });
        // The worst share of its speed that a sled loses in one tick, apart from what gravity takes.
        let mut before = [speed; 5];
        let (_, jolt) = lab.watch(1.0, |lab| {
            let mut worst: f64 = 0.0;
            for (&sled, before) in sleds.iter().zip(&mut before) {
                let [x, y] = lab.velocity(sled);
                if *before > 5.0 {
                    worst = worst.max((*before - x.hypot(y) - 10.0 * lab.dt) / *before);
                }
                *before = x.hypot(y);
            }
            worst
        });
        lab.within(jolt, 0.0..=0.25);
    });
}

#[test]
fn a_box_keeps_going_round_a_loop() {
    let variants = GROUNDS.map(|ground| [(32, 8.0), (64, 20.0), (150, 13.0)].map(|run| (ground, run)));
    experiment(variants.as_flattened(), |lab, (ground, (links, speed))| {
        lab.weightless();
        // Nearly a whole turn: a polygon may not touch itself.
        let turn = (0..links).map(|i| (f64::from(i) - 2.5) * TAU / f64::from(links));
        lay(lab, ground, &turn.map(|angle| (3.0 * angle.sin(), -3.0 * angle.cos())).collect::<Vec<_>>());
        let shapes = [
            rectangle(0.5, 0.5),
            rectangle(0.9, 0.3),
            ShapeDef::capsule(v(-0.3, 0.0), v(0.3, 0.0), fx(0.2)),
            circle(0.25),
        ];
        let bodies = shapes
            .map(|shape| lab.spawn(at(0.0, -2.63, shape.friction(0).filter(2, 1)).velocity(v(speed, 0.0))));
        let slowest = |lab: &Lab| {
            bodies.map(|body| lab.velocity(body)).map(|[x, y]| x.hypot(y)).into_iter().fold(speed, f64::min)
        };
        let (least, _) = lab.watch(14.0 / speed, slowest);
        lab.within(least / speed, 0.6..=1.0);
    });
}
