//! Each behaviour of the character mover, with a flat foot and a round one.

use isostep::{BodyDef, BodyId, Fx, Movement, Mover, QueryFilter, ShapeDef, Vec2, World, WorldDef};
use proptest::prelude::*;

use crate::support::*;

/// Characters are 0.6 wide and 1.8 tall, with their origin this far under their feet: on the ground.
const SKIN: f64 = 0.01;

struct Game {
    world: World,
    hero: BodyId,
    mover: Mover,
    rise: Fx,
}

fn outlines() -> [ShapeDef; 2] {
    let capsule = ShapeDef::capsule(v(0.0, -0.6), v(0.0, 0.6), fx(0.3));
    [rectangle(0.6, 1.8), capsule].map(|shape| shape.offset(v(0.0, 0.9 + SKIN)))
}

/// A game for each outline, in the level that `build` makes.
fn games(x: f64, y: f64, build: impl Fn(&mut World)) -> [Game; 2] {
    outlines().map(|outline| {
        let mut world = earth();
        build(&mut world);
        let hero = world.spawn(&BodyDef::kinematic().position(v(x, y)).shape(outline)).unwrap();
        Game { mover: Mover::new(&world), world, hero, rise: Fx::ZERO }
    })
}

impl Game {
    fn tick(&mut self, speed: f64) -> Movement {
        let velocity = Vec2::new(fx(speed), self.rise) + self.world.gravity() / 60;
        let movement = self.world.move_character(self.hero, &self.mover, velocity).unwrap();
        self.rise = movement.velocity.y;
        self.world.step();
        movement
    }

    /// How many of the ticks ended off the ground.
    fn walk(&mut self, speed: f64, ticks: usize) -> usize {
        (0..ticks).filter(|_| self.tick(speed).ground.is_none()).count()
    }

    fn at(&self) -> [f64; 2] {
        position(&self.world, self.hero)
    }

    #[track_caller]
    fn assert_at(&self, x: f64, y: f64, tolerance: f64) {
        let at = self.at();
        assert!((at[0] - x).abs().max((at[1] - y).abs()) <= tolerance, "at {at:?}, not [{x}, {y}]");
    }
}

/// A floor, and a ramp that rises from x = 2 to a plateau 4 high.
fn ramp(degrees: f64) -> impl Fn(&mut World) {
    move |world| {
        floor(world);
        let run = 4.0 / degrees.to_radians().tan();
        fixed(world, 2.0, 0.0, polygon(&[(0.0, 0.0), (99.0, 0.0), (99.0, 4.0), (run, 4.0)]));
    }
}

fn platform(world: &mut World, shape: ShapeDef, velocity: Vec2) {
    world.spawn(&BodyDef::kinematic().position(v(0.0, -0.25)).velocity(velocity).shape(shape)).unwrap();
}

#[test]
fn it_lands_and_then_stands_perfectly_still() {
    for mut game in games(0.0, 3.0, ramp(30.0)) {
        assert!(game.walk(0.0, 60) > 40);
        game.assert_at(0.0, 0.0, 1e-4);
        let (before, movement) = (game.at(), game.tick(0.0));
        assert_eq!(
            (game.at(), movement.velocity, movement.ground.unwrap().normal),
            (before, Vec2::ZERO, Vec2::Y)
        );
    }
}

#[test]
fn it_stops_at_a_thin_wall_at_any_speed_and_slides_down_it() {
    for speed in [0.5, 8.0, 399.0] {
        let wall = |world: &mut World| _ = fixed(world, 0.5, 0.0, ShapeDef::segment((0, -99), (0, 99)));
        for mut game in games(0.0, 0.0, wall) {
            game.walk(speed, 59);
            let movement = game.tick(speed);
            game.assert_at(0.2 - SKIN, -10.0 * 61.0 / 120.0, 0.002);
            assert_eq!(
                (movement.hits[0].normal, movement.velocity.x, movement.ground),
                (-Vec2::X, Fx::ZERO, None)
            );
        }
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let room = |world: &mut World| _ = (floor(world), fixed(world, 0.0, 3.0, rectangle(40.0, 1.0)));
    for mut game in games(0.0, 0.0, room) {
        game.rise = fx(9.0);
        let bump = (0..9).map(|_| game.tick(2.0)).find(|movement| !movement.hits.is_empty()).unwrap();
        assert_eq!((bump.hits[0].normal, bump.velocity), (-Vec2::Y, v(2.0, 0.0)));
        assert_near(game.at()[1], 0.7 - 2.0 * SKIN, 1e-3);
    }
}

#[test]
fn it_walks_up_and_down_slopes_within_the_limit_without_leaving_them() {
    for (degrees, speed) in [(10.0, 3.0), (30.0, 1.0), (45.0, 6.0), (50.0, 3.0), (45.0, 30.0)] {
        for mut game in games(0.0, 0.0, ramp(degrees)) {
            let ticks = (30.0 / speed * 60.0) as usize;
            assert_eq!(game.walk(speed, ticks), 0, "up {degrees}");
            game.assert_at(30.0, 4.0, 0.01);
            assert_eq!(game.walk(-speed, ticks), 0, "down {degrees}");
            game.assert_at(0.0, 0.0, 0.02);
        }
    }
}

#[test]
fn it_does_not_creep_on_a_slope() {
    for mut game in games(4.0, 3.0, ramp(45.0)) {
        game.walk(0.0, 60);
        let [_, y] = game.at();
        assert_eq!(game.walk(0.0, 300), 0);
        game.assert_at(4.0, y, 1e-4);
    }
}

#[test]
fn a_slope_past_the_limit_cannot_be_walked_or_hopped_up_and_is_slid_down() {
    for degrees in [52.0, 65.0, 85.0] {
        for mut game in games(0.0, 0.0, ramp(degrees)) {
            assert_eq!(game.walk(6.0, 120), 0);
            assert_near(game.at()[1], 0.0, 1e-3);
            for _ in 0..300 {
                if game.tick(6.0).ground.is_some() {
                    game.rise = fx(4.0);
                }
                assert!(game.at()[1] < 0.85, "climbed {degrees} to {:?}", game.at());
            }
        }
        for mut game in games(1.8 + 2.0 / degrees.to_radians().tan(), 4.0, ramp(degrees)) {
            game.walk(0.0, 300);
            assert_near(game.at()[1], 0.0, 1e-3);
        }
    }
}

#[test]
fn it_climbs_a_step_up_to_its_step_height_and_no_higher() {
    for speed in [0.3, 2.0, 12.0] {
        for (height, climbs) in [(0.05, true), (0.2, true), (0.3, true), (0.32, false), (1.0, false)] {
            let step = |world: &mut World| {
                _ = (floor(world), fixed(world, 11.0, 0.0, rectangle(20.0, 2.0 * height)))
            };
            for mut game in games(0.0, 0.0, step) {
                assert_eq!(game.walk(speed, (3.0 / speed * 60.0) as usize), 0, "{height} at {speed}");
                if climbs { game.assert_at(3.0, height, 0.01) } else { game.assert_at(0.7 - SKIN, 0.0, 1e-3) }
            }
        }
    }
}

#[test]
fn it_does_not_step_into_a_gap_too_low_for_it() {
    let level = |world: &mut World| {
        floor(world);
        fixed(world, 11.0, 0.0, rectangle(20.0, 0.5));
        fixed(world, 0.0, 2.4, rectangle(40.0, 1.0));
    };
    for mut game in games(0.0, 0.0, level) {
        game.walk(3.0, 60);
        assert!(game.at()[0] < 0.9 && !game.tick(3.0).crushed);
    }
}

#[test]
fn snapping_keeps_it_on_stairs_but_not_on_a_cliff() {
    let stairs = |world: &mut World| {
        for step in (0..8).map(f64::from) {
            fixed(world, 0.5 * step, -0.25 * step - 2.0, rectangle(0.5, 4.0));
        }
    };
    for mut game in games(0.0, 0.0, stairs) {
        assert_eq!(game.walk(3.0, 72), 0);
        game.assert_at(3.6, -1.75, 0.1);
        assert_eq!(game.walk(-3.0, 72), 0);
        game.assert_at(0.0, 0.0, 0.01);
        game.mover = game.mover.snap_distance(0);
        assert!(game.walk(3.0, 60) > 20);
    }
    let cliff = |world: &mut World| _ = (floor(world), fixed(world, 0.0, 0.0, rectangle(2.0, 2.0)));
    for mut game in games(0.0, 1.0, cliff) {
        assert!(game.walk(3.0, 90) > 15);
        assert_near(game.at()[1], 0.0, 1e-3);
    }
}

#[test]
fn seams_between_tiles_and_links_catch_nothing() {
    let tiles = |world: &mut World| {
        for i in (0..40).map(f64::from) {
            fixed(world, i / 2.0, -0.25, rectangle(0.5, 0.5));
            fixed(world, 18.25, i / 2.0, rectangle(0.5, 0.5));
        }
    };
    let chain = |world: &mut World| {
        let points = (0..20).map(|i| (18, 19 - i)).chain((0..20).map(|i| (17 - i, 0)));
        fixed(world, 0.0, 0.0, ShapeDef::chain(points, false));
    };
    for mut game in games(0.0, 0.0, tiles).into_iter().chain(games(0.0, 0.0, chain)) {
        game.mover = game.mover.step_height(0);
        for tick in 1..=240 {
            let movement = game.tick(3.7);
            assert!(movement.hits.is_empty());
            assert_eq!(movement.ground.unwrap().normal, Vec2::Y);
            game.assert_at(3.7 * f64::from(tick) / 60.0, 0.0, 1e-3);
        }
        game.walk(3.7, 60);
        game.rise = fx(10.0);
        assert_near(game.walk(3.7, 150) as f64, 118.0, 1.0);
        game.assert_at(17.7 - SKIN, 0.0, 1e-3);
    }
}

#[test]
fn it_rides_and_walks_on_moving_platforms() {
    for (x, y) in [(3.0, 0.0), (0.0, 8.0), (0.0, -8.0), (-20.0, -5.0)] {
        for shape in [rectangle(6.0, 0.5), rectangle(6.0, 0.5).one_way((0, 1))] {
            for mut game in games(0.0, 0.0, |world| platform(world, shape.clone(), v(x, y))) {
                assert_eq!(game.walk(0.0, 60) + game.walk(1.0, 59), 0);
                assert_eq!(game.tick(1.0).ground_velocity, v(x, y));
                game.assert_at(2.0 * x + 1.0, 2.0 * y, 1e-3);
            }
        }
    }
}

#[test]
fn a_rising_platform_catches_a_falling_character() {
    for shape in [rectangle(6.0, 0.5), rectangle(6.0, 0.5).one_way((0, 1))] {
        for mut game in games(0.0, 3.3, |world| platform(world, shape.clone(), v(0.0, 6.0))) {
            game.walk(0.0, 60);
            game.assert_at(0.0, 6.0, 1e-3);
        }
    }
}

#[test]
fn a_platform_does_not_carry_it_through_a_wall() {
    let level = |world: &mut World| {
        platform(world, rectangle(60.0, 0.5), v(5.0, 1.0));
        fixed(world, 2.0, 0.0, ShapeDef::segment((0, 0), (0, 9)));
    };
    for mut game in games(0.0, 0.0, level) {
        assert_eq!(game.walk(0.0, 120), 0);
        game.assert_at(1.7 - SKIN, 2.0, 2e-3);
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back_on_request() {
    let shelf =
        |world: &mut World| _ = (floor(world), fixed(world, 0.0, 0.9, rectangle(4.0, 0.2).one_way((0, 1))));
    for mut game in games(-3.0, 0.0, shelf) {
        game.walk(3.0, 60);
        game.assert_at(0.0, 0.0, 1e-3);
        for (jump, lands_at) in [(4.0, 0.0), (6.0, 1.0)] {
            game.rise = fx(jump);
            game.walk(0.0, 90);
            game.assert_at(0.0, lands_at, 1e-3);
        }
        for (drop_through, ticks) in [(true, 4), (false, 60)] {
            game.mover = game.mover.drop_through(drop_through);
            game.walk(0.0, ticks);
        }
        game.assert_at(0.0, 0.0, 1e-3);
    }
}

#[test]
fn a_piston_pushes_it_and_then_crushes_it() {
    let press = |world: &mut World| {
        floor(world);
        fixed(world, 3.0, 0.0, rectangle(2.0, 9.0));
        world
            .spawn(&BodyDef::kinematic().position((-2, 0)).velocity((2, 0)).shape(rectangle(2.0, 9.0)))
            .unwrap();
    };
    for mut game in games(0.0, 0.0, press) {
        assert!((0..60).all(|_| !game.tick(0.0).crushed));
        game.assert_at(1.3, 0.0, 0.04);
        game.walk(0.0, 20);
        assert!(game.tick(0.0).crushed);
        game.assert_at(1.69, 0.0, 0.04);
    }
}

#[test]
fn it_can_jump_out_of_a_steep_crevice() {
    let crevice =
        |world: &mut World| _ = fixed(world, 0.0, 0.0, ShapeDef::chain([(2, 6), (0, 0), (-2, 6)], false));
    for mut game in games(0.5, 4.0, crevice) {
        game.walk(0.0, 120);
        assert_eq!(game.walk(0.0, 30), 0);
        let low = game.at()[1];
        game.rise = fx(5.0);
        game.walk(0.0, 30);
        assert_near(game.at()[1] - low, 1.2, 0.02);
    }
}

#[test]
fn it_passes_sensors_and_what_its_filter_excludes_and_lets_a_crate_sleep_under_it() {
    let level = |world: &mut World| {
        floor(world);
        fixed(world, 1.0, 1.0, circle(0.5).sensor(true));
        fixed(world, 2.0, 1.0, circle(0.5).filter(1, 2));
        dynamic(world, 4.0, 0.1, rectangle(2.0, 0.2));
    };
    for mut game in games(0.0, 0.0, level) {
        game.walk(4.0, 60);
        game.walk(0.0, 90);
        game.assert_at(4.0, 0.2, 0.01);
        let under = game.tick(0.0).ground.unwrap().shape.body;
        assert!(game.world.body(under).unwrap().is_asleep());
    }
}

#[test]
fn it_works_in_pixels_with_y_down_and_refuses_bad_arguments() {
    let mut world = World::new(&WorldDef::new().gravity((0, 900)).units_per_meter(40).tick_rate(30)).unwrap();
    let ground = fixed(&mut world, 0.0, 20.0, rectangle(4000.0, 40.0));
    fixed(&mut world, 200.0, -5.0, rectangle(200.0, 10.0));
    let hero = world.spawn(&BodyDef::kinematic().position((0, -40)).shape(rectangle(24.0, 48.0))).unwrap();
    let mover = Mover::new(&world);
    for _ in 0..30 {
        world.move_character(hero, &mover, (200, 150)).unwrap();
    }
    assert_near(position(&world, hero)[0], 200.0, 0.01);
    assert_near(position(&world, hero)[1], -34.4, 0.01);

    let before = world.snapshot();
    assert!(world.move_character(ground, &mover, (1, 0)).is_err());
    assert!(world.move_character(hero, &mover, (Fx::MAX, 0)).is_err());
    let lengths = [mover.step_height(-1), mover.snap_distance(Fx::MAX)];
    for bad in [mover.up((0, 0)), mover.max_slope(2), mover.mass(-1)].into_iter().chain(lengths) {
        assert!(world.move_character(hero, &bad, (1, 0)).is_err());
    }
    assert!(world.snapshot() == before);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_never_enters_rubble_and_repeats_after_a_restore(
        rubble in prop::collection::vec((-8.0..8.0, 0.0..3.0, 0.1..3.0, -1.6..1.6, any::<bool>()), 5..25),
        moves in prop::collection::vec((-30.0..30.0, 0.0..12.0), 8),
    ) {
        let level = |world: &mut World| {
            floor(world);
            for &(x, y, size, angle, round) in &rubble {
                fixed(world, x, y, if round { circle(size / 3.0) } else { rectangle(size, 0.3).angle(fx(angle)) });
            }
        };
        for (mut game, outline) in games(0.0, 5.0, level).into_iter().zip(outlines()) {
            for &(speed, jump) in &moves {
                game.rise = fx(jump - 3.0);
                for _ in 0..15 {
                    let mut restored = Game { world: World::from_snapshot(&game.world.snapshot()), ..game };
                    let movement = game.tick(speed);
                    prop_assert_eq!(&restored.tick(speed), &movement);
                    let others = QueryFilter::new().ignore(game.hero);
                    prop_assert_eq!(game.world.overlap_shape(&outline, movement.position, others)?, []);
                }
            }
        }
    }
}
