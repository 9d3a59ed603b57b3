//! A game that spawns and despawns bodies, child colliders and joints on every few ticks, in the order of its queries.

use bevy::prelude::*;
use bevy_isostep::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cannon(pub usize);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ball {
    pub player: usize,
    pub born: u64,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Score(pub [u32; 2]);

/// Whether each player fires. Whatever runs the rules sets it on every tick.
#[derive(Resource, Default)]
pub struct Triggers(pub [bool; 2]);

pub fn world() -> WorldDef {
    WorldDef::new().gravity((0, -10))
}

/// What a player holds on a frame. The two change at different times, so each mispredicts the other.
/// They stop in time for every event to settle.
pub fn trigger(player: usize, frame: u64) -> bool {
    frame < 200 && !(frame / (5 + 2 * player as u64)).is_multiple_of(3)
}

pub fn setup(mut commands: Commands) {
    commands.spawn((RigidBody::Static, Collider::rectangle(60, 2), Position::new(0, -1)));
    for (player, x) in [(0, -4), (1, 4)] {
        let muzzle = Collider(ShapeDef::circle(fx!(0.3)).sensor(true));
        commands.spawn((Cannon(player), RigidBody::Kinematic, muzzle, Position::new(x, 2)));
    }
}

pub fn rules(
    mut commands: Commands,
    triggers: Res<Triggers>,
    mut physics: ResMut<Physics>,
    mut score: ResMut<Score>,
    cannons: Query<(&Cannon, &Position)>,
    mut balls: Query<(Entity, &Ball, &BodyHandle, &mut LinearVelocity, &mut Collider)>,
) -> Result {
    let tick = physics.tick();
    for collision in physics.collisions().filter(|collision| collision.kind == EventKind::ContactBegin) {
        for (_, ball, ..) in balls.iter_many(collision.bodies) {
            score.0[ball.player] += 1;
        }
    }
    for (entity, ball, body, mut velocity, mut collider) in &mut balls {
        match tick - ball.born {
            4 => physics.apply_impulse(body.id(), (0, -1))?,
            7 => velocity.y -= 3,
            9 => collider.restitution = Fx::HALF,
            age if age >= 25 + ball.player as u64 => commands.entity(entity).despawn(),
            _ => {}
        }
    }
    for (&Cannon(player), position) in
        cannons.iter().filter(|(cannon, _)| triggers.0[cannon.0] && tick % 3 == 1)
    {
        let (velocity, below) =
            (LinearVelocity(FxVec2::new(position.x * -3, Fx::ZERO)), position.0 - FxVec2::Y);
        let lump = Collider(ShapeDef::circle(fx!(0.1)).offset((0, fx!(0.2))));
        let ball = (Ball { player, born: tick }, RigidBody::Dynamic, Collider::circle(fx!(0.2)), velocity);
        let head = commands.spawn((ball.clone(), *position, children![lump])).id();
        let tail = commands.spawn((ball, Position(below))).id();
        commands.entity(tail).insert(Joint::distance(head, tail, position.0, below));
    }
    Ok(())
}
