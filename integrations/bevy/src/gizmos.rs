//! The engine's debug lines, as gizmos.

use bevy_app::{App, Update};
use bevy_color::Srgba;
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::{Isometry2d, Rot2};

use isostep::{BodyId, DebugOptions, Fx, Vec2};

use crate::drawing::Poses;

/// While this resource exists, shapes and joints are drawn as gizmos. Its options add contacts and bounds.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct PhysicsGizmos(pub DebugOptions);

pub(crate) fn plugin<P: Poses>(app: &mut App) {
    app.add_systems(Update, draw::<P>.run_if(resource_exists::<P>).run_if(resource_exists::<PhysicsGizmos>));
}

fn draw<P: Poses>(poses: Res<P>, options: Res<PhysicsGizmos>, mut gizmos: Gizmos) {
    let Some(engine) = poses.engine() else { return };
    let isometry =
        |(position, angle): (Vec2, Fx)| Isometry2d::new(position.into(), Rot2::radians(angle.to_f32()));
    // An outline moves from where its body is simulated to where it is drawn, and so stays on its sprite.
    let shift_of = |body: BodyId| {
        let simulated = engine.body(body).ok()?;
        Some(isometry(poses.pose(body)?) * isometry((simulated.position(), simulated.angle())).inverse())
    };
    let (mut body, mut shift) = (None, Isometry2d::IDENTITY);
    engine.debug_lines(&options.0, |line| {
        if line.body != body {
            (body, shift) = (line.body, line.body.and_then(shift_of).unwrap_or_default());
        }
        let [_, red, green, blue] = line.kind.color().to_be_bytes();
        let [from, to] = [line.from, line.to].map(|end| shift.transform_point(end.into()));
        gizmos.line_2d(from, to, Srgba::rgb_u8(red, green, blue));
    });
}
