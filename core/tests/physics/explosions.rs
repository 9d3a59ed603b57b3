//! Explosions.

use isostep::{BodyDef, BodyId, Explosion, Fx, ShapeDef, Vec2, World, WorldDef};

fn blast(units: i32, bodies: &[BodyDef], explosion: Explosion) -> Vec<[f64; 3]> {
    let mut world = World::new(&WorldDef::new().units_per_meter(units)).unwrap();
    let ids: Vec<BodyId> = bodies.iter().map(|def| world.spawn(def).unwrap()).collect();
    world.explode(&explosion).unwrap();
    let momentum = |id| {
        let body = world.body(id).unwrap();
        let Vec2 { x, y } = body.velocity() * body.mass();
        [x, y, body.angular_velocity() * body.inertia()].map(Fx::to_f64)
    };
    ids.into_iter().map(momentum).collect()
}

#[track_caller]
fn assert_near(found: &[[f64; 3]], expected: &[[f64; 3]]) {
    let near = |(found, expected): (&f64, &f64)| (found - expected).abs() <= 1e-3 * (1.0 + expected.abs());
    assert!(found.as_flattened().iter().zip(expected.as_flattened()).all(near), "{found:?}");
}

fn at(x: i32, y: i32, shape: ShapeDef) -> BodyDef {
    BodyDef::dynamic().position((x, y)).shape(shape)
}

#[test]
fn the_push_goes_by_the_width_that_faces_the_blast() {
    let plank = || ShapeDef::rectangle(1, 4);
    let notched = ShapeDef::polygon([(0, -2), (3, -2), (1, 0), (3, 2), (0, 2)]);
    let bodies = [
        at(5, 0, plank()),
        at(0, -5, plank()),
        at(0, 5, plank()).angle(Fx::FRAC_PI_2),
        at(-5, 0, ShapeDef::capsule((0, -1), (0, 1), 1)),
        at(7, 0, notched),
    ];
    let expected = [[8.0, 0.0, 0.0], [0.0, -2.0, 0.0], [0.0, 8.0, 0.0], [-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]];
    assert_near(&blast(1, &bodies, Explosion::new((0, 0), 9, 2)), &expected);
}

#[test]
fn it_strikes_at_the_nearest_point_and_can_pull() {
    let plank = [at(5, 1, ShapeDef::rectangle(1, 4))];
    assert_near(&blast(1, &plank, Explosion::new((0, 0), 9, 2)), &[[8.0, 0.0, 8.0]]);
    assert_near(&blast(1, &plank, Explosion::new((0, 0), 9, -2)), &[[-8.0, 0.0, -8.0]]);
}

#[test]
fn it_fades_over_the_falloff_in_any_units() {
    for units in [1, 40] {
        let balls = [(6, 0), (7, 0), (9, 0), (10, 0), (8, 8)]
            .map(|(x, y)| at(x * units, y * units, ShapeDef::circle(units)));
        let found =
            blast(units, &balls, Explosion::new((0, 0), 5 * units, 10 * units * units).falloff(4 * units));
        let shares =
            [1.0, 0.75, 0.25, 0.0, 0.0].map(|share| [share * 20.0 * f64::from(units.pow(3)), 0.0, 0.0]);
        assert_near(&found, &shares);
    }
}

#[test]
fn it_spares_sensors_other_categories_and_what_it_is_centred_on() {
    let ball = || ShapeDef::circle(1);
    let bodies = [
        at(3, 0, ball().sensor(true)),
        at(0, 3, ball().filter(2, 1)),
        at(0, 0, ball()),
        at(-1, 0, ShapeDef::rectangle(4, 4)),
    ];
    let expected = [[0.0; 3], [0.0; 3], [0.0; 3], [-4.0, 0.0, 0.0]];
    assert_near(&blast(1, &bodies, Explosion::new((0, 0), 9, 1).mask(1)), &expected);
}

#[test]
fn it_wakes_only_what_it_reaches_and_a_bad_one_changes_nothing() {
    let mut world = World::new(&WorldDef::new()).unwrap();
    let balls = [3, 30].map(|x| world.spawn(&at(x, 0, ShapeDef::circle(1))).unwrap());
    (0..60).for_each(|_| world.step());
    let hash = world.hash();
    assert!(
        world.explode(&Explosion::new((0, 0), -1, 1)).unwrap_err().to_string().starts_with("radius is -1")
    );
    assert_eq!(world.hash(), hash);
    world.explode(&Explosion::new((0, 0), 5, 1)).unwrap();
    assert_eq!(balls.map(|ball| world.body(ball).unwrap().is_asleep()), [false, true]);
}
