//! Explosions. The method is that of Box2D's `b2World_Explode`.

use super::{QueryFilter, World};
use crate::command::Command;
use crate::def::{Explosion, ShapeId};
use crate::error::Error;
use crate::geometry::{Corner, Piece};
use crate::math::local::Local;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Vec2};
use crate::schema::Declared;

impl World {
    /// Strikes each solid shape of a dynamic body in reach, at its nearest point and away from the blast. Nothing
    /// gives shelter. A shape whose middle is at the very centre has no way to go, and is spared.
    ///
    /// ```
    /// # use isostep::{BodyDef, Explosion, ShapeDef, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let barrel = world.spawn(&BodyDef::dynamic().position((3, 0)).shape(ShapeDef::rectangle(1, 1)))?;
    /// world.explode(&Explosion::new((0, 0), 5, 8).falloff(2))?;
    /// assert_eq!(world.body(barrel)?.velocity(), (8, 0).into());
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn explode(&mut self, explosion: &Explosion) -> Result<(), Error> {
        self.apply(&Command::Explode { explosion: *explosion })
    }

    pub(super) fn detonate(&mut self, explosion: &Explosion) -> Result<(), Error> {
        let settings = &self.state.settings;
        explosion.check_ranges(settings.units_per_meter)?;
        let reach = Vec2::new(Fx::ONE, Fx::ONE) * (explosion.radius + explosion.falloff);
        let [low, high] = [-reach, reach].map(|offset| settings.confine(explosion.position + offset));
        for shape in self.overlap_box(low, high, QueryFilter::new().mask(explosion.mask))? {
            if let Some((impulse, twist)) = self.blast_on(shape, explosion) {
                self.strike(shape.body, impulse, twist)?;
            }
        }
        Ok(())
    }

    /// The impulse and the angular impulse. The work is in the body's frame, about its centre of mass.
    fn blast_on(&self, shape: ShapeId, explosion: &Explosion) -> Option<(Vec2, Scaled)> {
        let (body, units) = (self.body(shape.body).ok()?, self.state.settings.units);
        let mut outline = body.rigid_body.shape(shape.index)?.outline.clone();
        outline.recenter(body.rigid_body.data.center);
        let pieces = outline.pieces.iter();
        let rotation = body.motion.angle.rotation();
        let center = units.between(body.center_of_mass(), explosion.position).rotated(rotation.conjugate());

        let nearest =
            pieces.clone().map(|piece| nearest_point(piece, piece.corners(&outline.corners), center));
        let (distance, point) = nearest.min_by_key(|(distance, _)| *distance)?;
        let (beyond, falloff) = (units.world_length(distance) - explosion.radius, explosion.falloff);
        let share = match beyond {
            _ if beyond <= Fx::ZERO => Fx::ONE,
            _ if beyond < falloff => (falloff - beyond) / falloff,
            _ => return None,
        };

        let direction = (point - center).direction()?;
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        for piece in pieces {
            for corner in piece.corners(&outline.corners) {
                let across = corner.point().along(direction.left());
                (least, most) = (least.min(across - piece.radius()), most.max(across + piece.radius()));
            }
        }
        let size = explosion.impulse_per_length * share * units.world_length(most - least);
        let arm = units.world_length(point.along(direction.right()));
        let impulse = direction.rotated(rotation).turn(Vec2::new(size, Fx::ZERO));
        Some((impulse, Scaled::from_fx(arm) * Scaled::from_fx(size)))
    }
}

/// The distance from `from` to a piece, and the point of its core to strike: the nearest, or from inside the
/// core its middle.
fn nearest_point(piece: &Piece, corners: &[Corner], from: Local) -> (i64, Local) {
    if corners.len() > 2 && corners.iter().all(|corner| (from - corner.point()).along(corner.normal()) <= 0) {
        return (0, piece.middle());
    }
    let mut nearest = (i64::MAX, Local::ZERO);
    for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (start, along) = (corner.point(), corner.normal().left());
        let length = (next.point() - start).along(along).max(0);
        let point = start + along.times((from - start).along(along).clamp(0, length));
        let distance = (point - from).length() - piece.radius();
        if distance < nearest.0 {
            nearest = (distance, point);
        }
    }
    nearest
}
