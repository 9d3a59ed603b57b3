//! The rules of Sumo: shove or shoot the others out of the ring. There is no window here, and no float.

pub mod udp;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_isostep::prelude::*;
use serde::{Deserialize, Serialize};

/// In metres.
const RING_RADIUS: i32 = 8;
/// In metres a second, on each tick.
const THRUST: Fx = fx!(0.3);
const SHOT_SPEED: i32 = 20;
const RELOAD_TICKS: u32 = 20;
const SHOT_TICKS: u32 = 45;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keys {
    pub x: i32,
    pub y: i32,
    pub fire: bool,
}

#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wrestler {
    pub player: String,
    /// From 0. It gives the starting place and the colour.
    pub seat: i32,
    facing: FxVec2,
    reload: u32,
}

#[derive(Component, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    ticks_left: u32,
}

/// How often each player has left the ring.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Falls(pub BTreeMap<String, u32>);

#[derive(Default)]
pub struct Sumo;

impl Plugin for Sumo {
    fn build(&self, app: &mut App) {
        app.match_component::<Wrestler>()
            .match_component::<Shot>()
            .match_resource::<Falls>()
            .init_resource::<Falls>()
            .add_systems(Startup, build_ring)
            .add_systems(FixedUpdate, (seat_players, count_falls, steer, spend_shots).chain());
    }
}

impl MatchGame for Sumo {
    type Input = Keys;
    type Command = ();

    fn inputs() -> Option<InputDef> {
        let arrows = || InputDef::range(-1, 1, 1);
        Some(InputDef::group([("x", arrows()), ("y", arrows()), ("fire", InputDef::Button)]))
    }
}

fn build_ring(mut commands: Commands) {
    let ring = commands.spawn((RigidBody::Static, Collider(ShapeDef::circle(RING_RADIUS).sensor(true)))).id();
    let beam = commands.spawn((RigidBody::Dynamic, Collider::rectangle(4, fx!(0.4)))).id();
    commands.spawn(Joint::revolute(ring, beam, (0, 0)).with(|joint| joint.motor(1, 200)));
}

fn start_of(seat: i32) -> Position {
    Position(FxVec2::from_angle(Fx::PI * (seat % 2) + seat / 2) * -5)
}

fn seat_players(
    mut commands: Commands,
    inputs: Res<MatchInputs<Sumo>>,
    wrestlers: Query<(Entity, &Wrestler)>,
) {
    for (entity, wrestler) in &wrestlers {
        if inputs.get(&wrestler.player).is_none() {
            commands.entity(entity).despawn();
        }
    }
    let free_seats = (0..).filter(|&seat| wrestlers.iter().all(|(_, wrestler)| wrestler.seat != seat));
    let is_new = |name: &&String| wrestlers.iter().all(|(_, wrestler)| wrestler.player != **name);
    for (player, seat) in inputs.players.iter().map(|player| &player.name).filter(is_new).zip(free_seats) {
        commands.spawn((
            Wrestler { player: player.clone(), seat, facing: -start_of(seat).normalize(), reload: 0 },
            RigidBody::Dynamic,
            BodyConfig(BodySettings::default().linear_damping(2).fixed_rotation(true)),
            Collider(ShapeDef::circle(fx!(0.7)).restitution(fx!(0.8))),
            start_of(seat),
        ));
    }
}

fn count_falls(
    physics: Res<Physics>,
    mut falls: ResMut<Falls>,
    mut wrestlers: Query<(&Wrestler, &mut Position, &mut LinearVelocity)>,
) {
    for exit in physics.collisions().filter(|collision| collision.kind == EventKind::SensorEnd) {
        if let Ok((wrestler, mut position, mut velocity)) = wrestlers.get_mut(exit.bodies[1]) {
            *falls.0.entry(wrestler.player.clone()).or_default() += 1;
            (*position, *velocity) = (start_of(wrestler.seat), LinearVelocity::default());
        }
    }
}

fn steer(
    mut commands: Commands,
    inputs: Res<MatchInputs<Sumo>>,
    mut wrestlers: Query<(&mut Wrestler, &Position, &mut LinearVelocity)>,
) {
    for (mut wrestler, position, mut velocity) in &mut wrestlers {
        let Some(keys) = inputs.get(&wrestler.player) else { continue };
        let direction = FxVec2::from((keys.x, keys.y)).normalize();
        velocity.0 += direction * THRUST;
        if direction != FxVec2::ZERO {
            wrestler.facing = direction;
        }
        wrestler.reload = wrestler.reload.saturating_sub(1);
        if keys.fire && wrestler.reload == 0 {
            wrestler.reload = RELOAD_TICKS;
            commands.spawn((
                Shot { ticks_left: SHOT_TICKS },
                RigidBody::Dynamic,
                BodyConfig(BodySettings::default().bullet(true)),
                Collider(ShapeDef::circle(fx!(0.2)).density(4)),
                Position(position.0 + wrestler.facing),
                LinearVelocity(wrestler.facing * SHOT_SPEED),
            ));
        }
    }
}

fn spend_shots(mut commands: Commands, mut shots: Query<(Entity, &mut Shot)>) {
    for (entity, mut shot) in &mut shots {
        shot.ticks_left -= 1;
        if shot.ticks_left == 0 {
            commands.entity(entity).despawn();
        }
    }
}
