//! Hinges and welds on the lanes, against the scalar lanes and the general form.

use alloc::vec::Vec;

use proptest::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::properties::cases;
use crate::{
    BodyDef, BodyId, BodyKind, Fx, JointDef, JointKind, Lanes, Motor, ShapeDef, Spring, Vec2, World, WorldDef,
};

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = xxh3_64_with_seed(&[], self.0);
        (self.0 % u64::from(bound)) as u32
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    fn within(&mut self, size: impl Into<Fx>) -> Fx {
        size.into() * Fx::from_ratio(i64::from(self.below(2001)) - 1000, 1000)
    }

    fn vector(&mut self, size: impl Into<Fx> + Copy) -> Vec2 {
        Vec2::new(self.within(size), self.within(size))
    }

    /// From `2^low` to `2^high`, as likely in one octave as in another.
    fn magnitude(&mut self, low: i32, high: i32) -> Fx {
        let octave = low + self.below((high - low) as u32) as i32;
        Fx::from_bits(i64::from(1024 + self.below(1024)) << (22 + octave))
    }

    fn joint(&mut self, a: BodyId, b: BodyId, anchor: Vec2, mass: Fx) -> JointDef {
        let is_weld = self.one_in(5);
        let mut def = if is_weld { JointDef::weld(a, b, anchor) } else { JointDef::revolute(a, b, anchor) };
        if self.one_in(3) {
            def = def.spring(self.magnitude(-2, 7), self.within(2).abs()).rest(self.within(1));
        }
        if !is_weld && self.one_in(2) {
            let low = self.within(1) - Fx::HALF;
            def = def.limits(low, low + self.within(2).abs());
        }
        if !is_weld && self.one_in(3) {
            def = def.motor(self.within(20), mass * self.magnitude(-4, 8));
        }
        def
    }
}

/// Adds a tangle of bodies and joints, some of them on one hub. A violent one has bodies at the caps of speed and spin.
fn add_tangle(world: &mut World, dice: &mut Dice, origin: Vec2, is_violent: bool) -> Vec<BodyId> {
    let (size, mut bodies) = (dice.magnitude(-6, 4), Vec::<BodyId>::new());
    let (speed, spin) = if is_violent { (280, 180) } else { (3, 5) };
    let has_hub = dice.one_in(4);
    for index in 0..48 {
        let side = size * dice.magnitude(-1, 2);
        let shape = if dice.one_in(2) { ShapeDef::circle(side) } else { ShapeDef::rectangle(side, side / 4) };
        let position = origin + dice.vector(size * 4);
        let mut def = BodyDef::dynamic().position(position).fixed_rotation(dice.one_in(12));
        def.kind =
            [BodyKind::Static, BodyKind::Kinematic].get(dice.below(16) as usize).copied().unwrap_or(def.kind);
        if def.kind != BodyKind::Static {
            def = def.velocity(dice.vector(speed)).angular_velocity(dice.within(spin));
        }
        let shape = shape.density(dice.magnitude(-6, 6)).filter(1, u32::from(dice.one_in(4)));
        let body = world.spawn(&def.shape(shape)).unwrap();
        for _ in 0..index.min(1 + dice.below(2)) {
            let other = bodies[if has_hub { 0 } else { dice.below(index) as usize }];
            let (a, b) = if dice.one_in(2) { (other, body) } else { (body, other) };
            let anchor = position + dice.vector(side);
            world.add_joint(&dice.joint(a, b, anchor, side * side * side * side)).unwrap();
        }
        bodies.push(body);
    }
    bodies
}

fn empty_world(dice: &mut Dice) -> World {
    let mut def = WorldDef::new().gravity((0, -10)).tick_rate([10, 60, 60, 240][dice.below(4) as usize]);
    def.substeps = [None, None, None, Some(1), Some(16)][dice.below(5) as usize];
    World::new(&def).unwrap()
}

fn tangle(seed: u64, is_violent: bool) -> (World, Vec<BodyId>) {
    let mut dice = Dice(seed);
    let mut world = empty_world(&mut dice);
    let bodies = add_tangle(&mut world, &mut dice, Vec2::ZERO, is_violent);
    (world, bodies)
}

/// A hanging chain, whose joints fit their lanes unless it is pulled hard. Most are bare hinges.
fn chain(dice: &mut Dice) -> (World, BodyId) {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    let mut last = world.spawn(&BodyDef::fixed()).unwrap();
    for index in 0..20 {
        let def = BodyDef::dynamic().position((0, -1 - 2 * index)).velocity(dice.vector(2));
        let link = world.spawn(&def.shape(ShapeDef::rectangle(1, 2))).unwrap();
        let anchor = Vec2::from((0, -2 * index));
        let def = match dice.below(8) {
            0 => JointDef::weld(last, link, anchor),
            1 => JointDef::new(JointKind::Prismatic, last, link, anchor),
            2 => JointDef::revolute(last, link, anchor).limits(-1, 1),
            _ => JointDef::revolute(last, link, anchor),
        };
        world.add_joint(&def).unwrap();
        last = link;
    }
    (world, last)
}

/// Changes what the lanes must notice by themselves, as no record of a joint or a body is replaced.
fn edit_a_joint(world: &mut World, dice: &mut Dice) {
    let joint = &mut world.state.joint_states[dice.below(20) as usize];
    let (is_on, spring) = (dice.one_in(2), Spring::new(5, 1));
    match dice.below(6) {
        0 => joint.settings.motor = is_on.then_some(Motor::new(1, 1000)),
        1 => joint.settings.spring = is_on.then_some(spring),
        2 => (joint.settings.limits, joint.last_angle) = (None, None),
        3 => joint.settings.linear_spring = is_on.then_some(spring),
        4 => joint.anchor_a.x += Fx::from_ratio(1, 1000),
        _ => {}
    }
}

/// How many joints the last step solved on the lanes, and how many in the general form.
fn paths(world: &World) -> [usize; 2] {
    let joints = &world.scratch.solver.joints;
    [joints.active.len() - joints.general.len(), joints.general.len()]
}

fn motion(world: &World, id: BodyId) -> (Vec2, Fx, Vec2, Fx) {
    let body = world.body(id).unwrap();
    (body.position(), body.angle(), body.velocity(), body.angular_velocity())
}

proptest! {
    #![proptest_config(cases(64))]

    /// With debug assertions the scalar lanes also check that nothing overflows.
    #[test]
    fn every_lane_width_gives_the_same_bits(seed: u64, is_violent: bool) {
        let [mut wide, mut scalar] = [(); 2].map(|()| tangle(seed, is_violent).0);
        scalar.set_lanes(Lanes::Scalar);
        for _ in 0..12 {
            wide.step();
            scalar.step();
            prop_assert!(wide.snapshot() == scalar.snapshot(), "tick {}", wide.tick());
        }
    }

    #[test]
    fn lanes_that_are_kept_give_the_same_bits_as_new_ones(seed: u64) {
        let mut dice = Dice(seed);
        let (mut kept, end) = chain(&mut dice);
        for _ in 0..24 {
            edit_a_joint(&mut kept, &mut dice);
            kept.apply_force(end, (0, if dice.one_in(16) { -300_000 } else { -1 })).unwrap();
            let mut fresh = World::from_snapshot(&kept.snapshot());
            kept.step();
            fresh.step();
            prop_assert!(kept.snapshot() == fresh.snapshot(), "tick {}", kept.tick());
        }
    }

    #[test]
    fn another_island_changes_nothing(seed: u64, is_violent: bool) {
        let [(mut alone, bodies), (mut beside, _)] = [(); 2].map(|()| tangle(seed, false));
        add_tangle(&mut beside, &mut Dice(!seed), Vec2::new(Fx::from(5000), Fx::ZERO), is_violent);
        for _ in 0..6 {
            alone.step();
            beside.step();
        }
        for id in bodies {
            prop_assert_eq!(motion(&alone, id), motion(&beside, id));
        }
    }

    #[test]
    fn a_joint_moves_on_the_lanes_as_in_the_general_form(seed: u64) {
        let run = |general_only: bool| {
            let (mut dice, mut world) = (Dice(seed), World::new(&WorldDef::new().gravity((0, -10))).unwrap());
            world.scratch.solver.joints.general_only = general_only;
            let bodies = [BodyKind::Dynamic, [BodyKind::Dynamic, BodyKind::Static][dice.below(2) as usize]].map(|kind| {
                let shape = ShapeDef::rectangle(dice.magnitude(-1, 1), Fx::HALF).density(dice.magnitude(-3, 3));
                let mut def = BodyDef::dynamic().position(dice.vector(1)).angle(dice.within(3)).shape(shape);
                def.kind = kind;
                world.spawn(&def).unwrap()
            });
            world.set_velocity(bodies[0], dice.vector(3)).unwrap();
            let (first, anchor) = (dice.below(2) as usize, dice.vector(Fx::HALF));
            let joint = world.add_joint(&dice.joint(bodies[first], bodies[1 - first], anchor, Fx::ONE)).unwrap();
            (0..8).for_each(|_| world.step());
            let (joint, mass) = (world.joint(joint).unwrap(), world.body(bodies[0]).unwrap().mass());
            // Over the mass and the substep rate, a force is a speed.
            let (force, torque) = (joint.force() / mass / 240, joint.torque() / mass / 240);
            let parts = bodies.map(|id| motion(&world, id)).map(|(at, angle, v, spin)| [at.x, at.y, angle, v.x, v.y, spin]);
            [parts.as_flattened(), &[force.x, force.y, torque]].concat()
        };
        for (lanes, general) in run(false).into_iter().zip(run(true)) {
            prop_assert!((lanes - general).abs() < Fx::from_ratio(1, 200), "{lanes} against {general}");
        }
    }
}

/// The tests above would pass if every joint took one path.
#[test]
fn the_tangles_use_both_paths() {
    for is_violent in [false, true] {
        let mut totals = [0; 2];
        for seed in 0..20 {
            let (mut world, _) = tangle(seed, is_violent);
            (0..6).for_each(|_| world.step());
            totals = [totals[0] + paths(&world)[0], totals[1] + paths(&world)[1]];
        }
        assert!(totals.iter().all(|&total| total > 100), "{totals:?}");
    }
}

#[test]
fn a_chain_at_ease_keeps_its_lanes() {
    let (mut world, _) = chain(&mut Dice(0));
    for _ in 0..10 {
        world.step();
        assert!(world.scratch.solver.joints.arrangement.is_some());
    }
}

#[test]
fn a_joint_leaves_the_lanes_under_a_load_that_they_cannot_hold_and_returns_after_it() {
    let mut world = World::new(&WorldDef::new().gravity((0, -10)).sleep(false)).unwrap();
    let post = world.spawn(&BodyDef::fixed()).unwrap();
    let link = world.spawn(&BodyDef::dynamic().position((0, -1)).shape(ShapeDef::rectangle(1, 1))).unwrap();
    let hinge = world.add_joint(&JointDef::revolute(post, link, (0, 0))).unwrap();
    for (force, expected) in [(0, [1, 0]), (150_000, [0, 1]), (0, [1, 0])] {
        for _ in 0..60 {
            world.apply_force(link, (0, -force)).unwrap();
            world.step();
        }
        assert_eq!(paths(&world), expected);
        let held = world.joint(hinge).unwrap().force().y;
        assert!((held / (force + 10) - Fx::ONE).abs() < Fx::from_ratio(1, 100), "{held} holds {force}");
    }
}
