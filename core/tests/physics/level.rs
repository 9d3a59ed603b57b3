//! Seams, chains, concave outlines and one-way platforms.

use isostep::{Error, ShapeDef};

use crate::lab::{Lab, at, driven, experiment, still};
use crate::support::{assert_near, circle, earth, fx, polygon, position, rectangle, v};

#[derive(Clone, Copy, Debug)]
enum Floor {
    Tiles(f64),
    Segments,
    Chain,
    /// One concave polygon, ribbed underneath.
    Comb,
}

/// A floor without friction whose top is at 0, from x = -2 to 42.
fn lay(lab: &mut Lab, floor: Floor) {
    let mut put = |x: f64, y: f64, shape: ShapeDef| _ = lab.spawn(still(x, y, shape.friction(0)));
    match floor {
        Floor::Tiles(size) => {
            for i in 0..=(44.0 / size) as i32 {
                put(f64::from(i) * size - 2.0, -size / 2.0, rectangle(size, size));
                put(f64::from(i) * size - 2.0, -1.5 * size, rectangle(size, size));
            }
        }
        Floor::Segments => (-2..42).for_each(|x| put(x.into(), 0.0, ShapeDef::segment((0, 0), (1, 0)))),
        Floor::Chain => put(0.0, 0.0, ShapeDef::chain((-2..=42).rev().map(|x| (x, 0)), false)),
        Floor::Comb => {
            put(0.0, 0.0, ShapeDef::polygon((-2..=42).map(|x| (x, -1 - (x & 1))).chain([(42, 0), (-2, 0)])))
        }
    }
}

fn sliders() -> [ShapeDef; 4] {
    let capsule = ShapeDef::capsule(v(0.0, -0.2), v(0.0, 0.2), fx(0.3));
    [rectangle(1.0, 1.0), rectangle(0.3, 1.0), circle(0.5), capsule]
        .map(|shape| shape.filter(2, 1).friction(0))
}

#[test]
fn flush_pieces_act_as_one_floor() {
    let floors = [Floor::Tiles(0.4), Floor::Tiles(2.0), Floor::Segments, Floor::Chain, Floor::Comb];
    experiment(
        floors.map(|floor| [1.0, 7.0, 38.0].map(|speed| (floor, speed))).as_flattened(),
        |lab, (floor, speed)| {
            lay(lab, floor);
            let bodies = sliders()
                .map(|shape| lab.spawn(at(0.0, 0.5, shape).velocity(v(speed, 0.0)).fixed_rotation(true)));
            let furthest =
                |lab: &Lab| bodies.iter().map(|&body| (lab.y(body) - 0.5).abs()).fold(0.0, f64::max);
            let (_, bump) = lab.watch((38.0 / speed).min(3.0), furthest);
            lab.within(bump, 0.0..=0.006);
            for body in bodies {
                lab.near(lab.velocity(body)[0], speed, 0.002 * speed);
            }
        },
    );
}

#[test]
fn landing_on_a_seam_costs_no_speed() {
    let floors = [Floor::Tiles(0.4), Floor::Tiles(2.0), Floor::Segments, Floor::Chain];
    experiment(
        floors.map(|floor| [0.5, 5.0].map(|drop| (floor, drop))).as_flattened(),
        |lab, (floor, drop)| {
            lay(lab, floor);
            let mut bodies = Vec::new();
            for start in 0..8 {
                let def = |shape| {
                    at(0.27 * f64::from(start), 0.5 + drop, shape).velocity((6, 0)).fixed_rotation(true)
                };
                bodies.extend(sliders().map(|shape| lab.spawn(def(shape))));
            }
            lab.run(1.5);
            let slowest = bodies.iter().map(|&body| lab.velocity(body)[0]).fold(f64::MAX, f64::min);
            lab.near(slowest, 6.0, 0.06);
        },
    );
}

#[test]
fn a_box_pressed_to_a_wall_of_tiles_slides_down_freely() {
    experiment(&[3.0, 30.0], |lab, pressure| {
        lab.world.edit_settings(|settings| settings.gravity = v(pressure, -10.0) * fx(lab.scale)).unwrap();
        for i in 0..30 {
            lab.spawn(still(1.0, -f64::from(i), rectangle(1.0, 1.0).friction(0)));
        }
        let block = lab.spawn(at(0.0, 0.0, rectangle(1.0, 1.0)).fixed_rotation(true));
        lab.run(2.0);
        lab.near(lab.velocity(block)[1], -20.0, 0.05);
    });
}

#[test]
fn a_real_step_among_tiles_still_blocks() {
    experiment(&[(0.03, 0.25), (0.5, 3.0)], |lab, (height, speed)| {
        lay(lab, Floor::Tiles(2.0));
        lab.spawn(still(4.0, 0.0, rectangle(2.0, 2.0 * height)));
        let block =
            lab.spawn(at(2.5 - speed, 0.5, rectangle(1.0, 1.0)).velocity(v(speed, 0.0)).fixed_rotation(true));
        let (_, furthest) = lab.watch(2.0, |lab| lab.x(block));
        lab.within(furthest, 2.49..=2.8);
        lab.near(lab.x(block), 2.5, 0.01);
    });
}

#[test]
fn a_ball_keeps_its_energy_around_a_bowl() {
    experiment(&[true, false], |lab, chained| {
        let arc = (0..=64)
            .map(|i| f64::from(i) * std::f64::consts::PI / 64.0)
            .map(|a| (5.0 * a.cos(), -5.0 * a.sin()));
        let shape = match chained {
            true => ShapeDef::chain(arc.map(|(x, y)| v(x, y)), false),
            false => {
                polygon(&arc.chain([(-6.0, 0.0), (-6.0, -6.0), (6.0, -6.0), (6.0, 0.0)]).collect::<Vec<_>>())
            }
        };
        lab.spawn(still(0.0, 0.0, shape.friction(0)));
        let ball = lab.spawn(at(-3.59, -2.69, circle(0.5)));
        lab.run(1.3);
        let (_, peak) = lab.watch(1.7, |lab| lab.y(ball));
        lab.within(peak, -3.0 - 6.0 * lab.dt..=-2.68);
    });
}

#[test]
fn one_way_platforms_and_chains_let_bodies_up_and_hold_them() {
    let variants = ["box", "segment", "chain"].map(|kind| [9.0, 25.0].map(|speed| (kind, speed)));
    experiment(variants.as_flattened(), |lab, (kind, speed)| {
        let shelf = match kind {
            "box" => rectangle(10.0, 0.5).offset(v(0.0, -0.25)).one_way((0, 1)),
            "segment" => ShapeDef::segment((-5, 0), (5, 0)).one_way((0, 1)),
            _ => ShapeDef::chain([(5, 0), (0, 0), (-5, 0)], false),
        };
        lab.spawn(still(0.0, 3.0, shelf));
        let bodies = sliders()
            .map(|shape| lab.spawn(at(0.2, 0.5, shape).velocity(v(0.0, speed)).fixed_rotation(true)));
        lab.run(speed / 10.0);
        for body in bodies {
            lab.near(lab.y(body), 0.5 + speed * speed / 20.0, 0.1);
        }
        lab.run(3.5);
        for body in bodies {
            lab.near(lab.y(body), 3.5, 0.006);
        }
    });
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_platform_falls_back() {
    experiment(&[6.0, 7.0, 7.5], |lab, speed| {
        lab.floor();
        lab.spawn(still(0.0, 2.75, rectangle(10.0, 0.5).one_way((0, 1))));
        let bodies = sliders()
            .map(|shape| lab.spawn(at(0.0, 0.5, shape).velocity(v(0.0, speed)).fixed_rotation(true)));
        lab.run(2.5);
        for body in bodies {
            lab.near(lab.y(body), 0.5, 0.006);
        }
    });
}

#[test]
fn a_one_way_lift_picks_up_what_it_rises_under() {
    experiment(&[0.5, 3.0], |lab, speed| {
        lab.floor();
        let load = lab.spawn(at(0.0, 0.5, rectangle(1.0, 1.0)));
        let lift = driven(0.0, -0.1 - speed, rectangle(4.0, 0.2).one_way((0, 1)));
        lab.spawn(lift.velocity(v(0.0, speed)));
        lab.run(4.0);
        lab.near(lab.y(load), 0.5 + 3.0 * speed, 0.01);
    });
}

#[test]
fn the_contacts_of_a_body_on_a_flush_floor_all_point_up() {
    experiment(&[Floor::Tiles(0.4), Floor::Segments, Floor::Chain, Floor::Comb], |lab, floor| {
        lay(lab, floor);
        let bodies =
            sliders().map(|shape| lab.spawn(at(0.0, 0.5, shape).velocity((1, 0)).fixed_rotation(true)));
        let (least, _) = lab.watch(2.0, |lab| {
            let contacts = bodies.iter().flat_map(|&body| lab.world.contacts(body).unwrap());
            contacts.map(|contact| contact.normal.y.to_f64()).fold(1.0, f64::min)
        });
        lab.near(least, 1.0, 0.001);
    });
}

#[test]
fn a_spike_that_lands_on_a_seam_is_held_as_on_one_floor() {
    let floors = [Floor::Tiles(2.0), Floor::Segments, Floor::Chain];
    experiment(
        floors.map(|floor| [0.1, 1.0].map(|drop| (floor, drop))).as_flattened(),
        |lab, (floor, drop)| {
            lay(lab, floor);
            let spike = polygon(&[(0.0, 0.0), (0.2, 2.0), (-0.2, 2.0)]).friction(0);
            let spike = lab.spawn(at(1.0, drop, spike).fixed_rotation(true));
            lab.run(2.0);
            lab.near(lab.y(spike), 0.0, 0.006);
            lab.near(lab.x(spike), 1.0, 0.006);
        },
    );
}

#[test]
fn a_chain_may_repeat_a_point() {
    let fall = |points: &[(f64, f64)], closed: bool| {
        let mut world = earth();
        let chain = ShapeDef::chain(points.iter().map(|&(x, y)| v(x, y)), closed);
        world.spawn(&still(0.0, 0.0, chain))?;
        let block = world.spawn(&at(1.9, 1.0, rectangle(1.0, 1.0)).velocity((1, 0)))?;
        (0..60).for_each(|_| world.step());
        Ok::<_, Error>(position(&world, block))
    };
    for closed in [false, true] {
        let plain = fall(&[(4.0, 0.0), (2.0, 0.0), (0.0, 0.0), (2.0, -3.0)], closed).unwrap();
        assert_near(plain[1], 0.5, 0.006);
        let repeated =
            [(4.0, 0.0), (4.0, 0.0), (2.0, 0.0), (2.0, 0.0), (1.9999, 0.0), (0.0, 0.0), (2.0, -3.0)];
        let ending = if closed { [(4.0, -0.0001), (4.0, 0.0)] } else { [(2.0, -3.0); 2] };
        assert_eq!(fall(&[&repeated[..], &ending].concat(), closed), Ok(plain));
        assert!(matches!(fall(&[(1.0, 1.0); 4], closed), Err(Error::InShape { .. })));
    }
}
