//! Stand-ins for remote bodies in a local world.

use super::Motion;
use crate::{BodyDef, BodyId, Error, ShapeDef, World};

/// A kinematic sensor that follows a remote body, so that the local world can sense it and find it in queries.
/// It does not fall, and pushes nothing. Like any sensor, it does not sense other sensors.
///
/// A proxy is placed by the local clock, so a world that has one is no longer in step with any other. Keep
/// proxies out of predicted and lockstep worlds.
#[derive(Clone, Debug)]
pub struct SensorProxy {
    def: BodyDef,
    body: Option<BodyId>,
}

impl SensorProxy {
    /// A proxy with these shapes, all as sensors. It has no body until it first follows a motion.
    pub fn new(shapes: impl IntoIterator<Item = ShapeDef>) -> Self {
        let def = shapes.into_iter().fold(BodyDef::kinematic(), |def, shape| def.shape(shape.sensor(true)));
        Self { def, body: None }
    }

    /// Says which body is its own, if any: say after a restore, which may have given that id to another.
    pub fn set_body(&mut self, body: Option<BodyId>) {
        self.body = body;
    }

    /// Takes what [`Interpolator::get`](super::Interpolator::get) gives, before each local step. The body is
    /// spawned, moved or removed to match.
    ///
    /// # Errors
    /// If a shape is invalid or the motion is outside the world's limits.
    pub fn follow(&mut self, world: &mut World, motion: Option<Motion>) -> Result<(), Error> {
        let body = self.body.filter(|&body| world.contains(body));
        match (body, motion) {
            (Some(body), Some(motion)) => world.set_pose(body, motion.position, motion.angle)?,
            (None, Some(motion)) => {
                (self.def.position, self.def.angle) = (motion.position, motion.angle);
                self.body = Some(world.spawn(&self.def)?);
            }
            (Some(body), None) => {
                world.remove(body)?;
                self.body = None;
            }
            (None, None) => self.body = None,
        }
        Ok(())
    }

    /// Its body, while the remote one exists.
    pub fn body(&self) -> Option<BodyId> {
        self.body
    }
}
