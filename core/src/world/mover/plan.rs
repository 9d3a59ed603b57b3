//! Works out all that a character's move does, without changing the world.

use alloc::vec;
use alloc::vec::Vec;

use super::Movement;
use super::placement::Placement;
use super::probe::{Block, Probe};
use super::push::Push;
use super::riders::Stack;
use super::walk::Walk;
use crate::def::MoveDef;
use crate::math::local::{Local, UNIT, Unit};
use crate::math::{Fx, Vec2};
use crate::world::World;

pub(super) struct Plan {
    pub movement: Movement,
    /// The character, and then its riders.
    pub placements: Vec<Placement>,
    pub pushes: Vec<Push>,
    /// It has run into something and made no headway.
    pub stalled: bool,
    /// For the [record](crate::state::Character) of the character.
    pub up: Unit,
    pub up_turns: bool,
}

impl Plan {
    /// For the moving body at this index. The world's colliders must be up to date.
    pub fn new(world: &World, index: usize, def: &MoveDef) -> Self {
        let probe = Probe::new(world, index, def);
        let stack = Stack::on(&probe, def);
        let mut ignored = &stack.bodies[..];
        loop {
            let mut plan = Self::alone(Probe { ignored, ..probe.clone() }, def);
            if stack.follow(&mut plan.placements) || ignored.is_empty() {
                return plan;
            }
            // The riders cannot rise, so they are a ceiling to the character.
            ignored = &[];
        }
    }

    fn alone(probe: Probe, def: &MoveDef) -> Self {
        let (units, velocity) = (probe.units, probe.local(def.velocity));
        let (start, crushed) = probe.depenetrate(velocity);
        let walk = Walk::run(&probe, start, velocity);
        let trace = probe.trace(&walk.route);

        let ground = walk.ground.map(|block| probe.collider(block.which).key.body());
        let (up, up_turns) = (probe.up, up_turns(&probe));
        // A character that stays upright keeps its feet in place. One that turns with its ground is carried whole:
        // on a planet, its middle moves faster than its feet.
        let motion =
            |block: Block| ground_motion(&probe, &block, if up_turns { walk.at } else { block.point });
        let (ground_velocity, travel) = walk.ground.map(motion).unwrap_or_default();
        let (carry, will_be_crushed) = Probe { ground, ..probe.clone() }.carry(walk.at, travel);
        // The ground's own velocity has no rounding, so a long ride does not drift.
        let follows_ground = carry == probe.per_tick(probe.local(ground_velocity));
        let body_velocity = if follows_ground { ground_velocity } else { probe.per_second(carry) };

        let (mut hits, mut pushes) = (Vec::new(), Vec::<Push>::new());
        for (order, block) in walk.hits.iter().chain(&trace.debris).enumerate() {
            hits.push(probe.surface(block, block.normal));
            let (other, is_debris) = (probe.collider(block.which), order >= walk.hits.len());
            let is_pushed = other.dynamic && (is_debris || def.mass > Fx::ZERO);
            if is_pushed && pushes.iter().all(|push| push.body != other.key.body()) {
                pushes.push(push_at(&probe, block, &walk, is_debris));
            }
        }

        let movement = Movement {
            position: probe.confine(probe.locate(walk.at)),
            velocity: units.world(walk.velocity),
            ground: walk.ground.map(|block| probe.surface(&block, block.footing.unwrap_or(probe.up))),
            ground_velocity,
            hits,
            crushed: crushed || will_be_crushed,
        };
        let (body, at, position, crossed) = (probe.body, walk.at, movement.position, trace.crossed);
        let (walked, velocity) = (probe.per_second(at - start), body_velocity);
        let placement = Placement { body, at, position, walked, carry, velocity, ground, crossed };
        Self {
            movement,
            placements: vec![placement],
            pushes,
            stalled: (at - start).span() < probe.skin / 8,
            up,
            up_turns,
        }
    }
}

/// Whether a character's up has changed since its last tick.
fn up_turns(probe: &Probe) -> bool {
    match probe.world.state.character(probe.body).filter(|last| last.up != Unit::default()) {
        Some(last) => last.up != probe.up || (last.up_turns && !last.stepped),
        // On its first move, an up that the world's gravity does not explain is taken for a planet's.
        None => Unit::toward(-probe.world.gravity()).is_none_or(|up| up.dot(probe.up) < UNIT - UNIT / 1024),
    }
}

/// The velocity of a point that is fixed to a character's ground, and how far the next step is to carry the
/// character with that point.
fn ground_motion(probe: &Probe, block: &Block, point: Local) -> (Vec2, Local) {
    let ground = probe.collider(block.which);
    let travel = probe.travel(ground, point).0;
    // A dynamic body may stop within the step, and a kinematic body that followed it down would drive it
    // into what stopped it. The next move follows it down instead.
    let sinking = if ground.dynamic { travel.along(block.normal).min(0) } else { 0 };
    let belt = block.footing.unwrap_or(block.normal).right().times(probe.surface_speed(ground));
    let velocity = probe.velocity_at(ground, probe.locate(point)) + probe.units.world(belt);
    (velocity, travel - block.normal.times(sinking) + probe.per_tick(belt))
}

fn push_at(probe: &Probe, block: &Block, walk: &Walk, is_debris: bool) -> Push {
    let other = probe.collider(block.which);
    let is_landing = block.footing.is_some() && !walk.stood;
    // A walking character pushes level. Along the normal, a round foot would press things into the floor.
    let across = probe.up.right();
    let level = across.times(-block.normal.dot(across)).direction().filter(|_| walk.stood);
    let direction = level.unwrap_or(-block.normal);
    // It pushes as near to the body's centre of mass as it reaches. The point of contact would jump from
    // corner to corner as a crate rocks.
    let (side, center) = (direction.left(), probe.between(probe.origin, other.origin));
    let aside = (center - walk.at).along(side).clamp(-probe.reach(-side), probe.reach(side));
    let point = block.point + side.times(aside + (walk.at - block.point).along(side));
    Push {
        body: other.key.body(),
        point: probe.confine(if is_debris { other.origin } else { probe.locate(point) }),
        direction: direction.to_vec2(),
        blocked: !is_debris && !is_landing,
    }
}
