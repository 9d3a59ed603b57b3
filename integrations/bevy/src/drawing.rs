//! Writes each body's smoothed pose to its `Transform`. Floats begin here, and never flow back.

use bevy_app::{App, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Quat;
use bevy_transform::components::{GlobalTransform, Transform};

use isostep::{BodyId, Fx};

use crate::{BodyHandle, FxVec2, Position, RigidBody, Rotation};

/// The systems that write transforms. They run just before `Update`, so a camera there follows this frame's poses.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PhysicsDrawSystems;

/// A resource that knows where to draw bodies.
pub(crate) trait Poses: Resource {
    #[cfg_attr(not(feature = "gizmos"), allow(dead_code))]
    fn engine(&self) -> Option<&isostep::World>;
    /// A position and an angle.
    fn pose(&self, body: BodyId) -> Option<(FxVec2, Fx)>;
}

/// Draws from `P`, whenever that resource exists.
pub(crate) fn plugin<P: Poses>(app: &mut App) {
    app.configure_sets(
        RunFixedMainLoop,
        PhysicsDrawSystems.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    )
    .add_systems(
        RunFixedMainLoop,
        write_transforms::<P>.run_if(resource_exists::<P>).in_set(PhysicsDrawSystems),
    );
    #[cfg(feature = "gizmos")]
    crate::gizmos::plugin::<P>(app);
}

/// Keeps the depth and the scale.
fn placed(mut transform: Transform, position: FxVec2, angle: Fx) -> Transform {
    // The same number as `Fx::to_f32` gives, in a tenth of the time.
    let float = |number: Fx| number.to_bits() as f32 / Fx::ONE.to_bits() as f32;
    (transform.translation.x, transform.translation.y) = (float(position.x), float(position.y));
    transform.with_rotation(Quat::from_rotation_z(float(angle)))
}

fn write_transforms<P: Poses>(
    poses: Res<P>,
    mut bodies: Query<(
        &mut Transform,
        &RigidBody,
        &Position,
        &Rotation,
        Option<&BodyHandle>,
        Option<&ChildOf>,
    )>,
    parents: Query<&GlobalTransform>,
) {
    for (mut transform, kind, position, rotation, handle, child_of) in &mut bodies {
        let pose = handle.filter(|_| *kind != RigidBody::Static).and_then(|handle| poses.pose(handle.id()));
        let (position, angle) = pose.unwrap_or((position.0, rotation.0));
        let drawn = match child_of.and_then(|child_of| parents.get(child_of.parent()).ok()) {
            None => placed(*transform, position, angle),
            Some(parent) => {
                let global = placed(parent.mul_transform(*transform).compute_transform(), position, angle);
                GlobalTransform::from(global).reparented_to(parent).with_scale(transform.scale)
            }
        };
        transform.set_if_neq(drawn);
    }
}

/// Without this, a body that is spawned in `Update` would be drawn at the origin for a frame.
pub(crate) fn place_new_body(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let (Some(&position), Some(&rotation)) = (world.get::<Position>(entity), world.get::<Rotation>(entity))
    else {
        return;
    };
    let Some(mut transform) = world.get_mut::<Transform>(entity) else { return };
    if position.0 == FxVec2::ZERO && transform.translation.truncate() != bevy_math::Vec2::ZERO {
        log::warn!(
            "the body {entity} is at the origin: physics ignores its `Transform`, so give it a `Position`"
        );
    }
    *transform = placed(*transform, position.0, rotation.0);
}
