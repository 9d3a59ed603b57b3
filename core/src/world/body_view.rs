//! Reading bodies.

use alloc::sync::Arc;

use super::World;
use crate::collide::Collider;
use crate::def::{BodyDef, BodyId, BodyKind, BodySettings, ShapeDef, ShapeId};
use crate::error::Error;
use crate::geometry::Units;
use crate::math::scaled::Scaled;
use crate::math::{Fx, Rot, Vec2};
use crate::state::{Character, Motion, Place, Resting, RigidBody, State, Table};

/// A view of a body. Change it through the [`World`].
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub(crate) rigid_body: &'a RigidBody,
    pub(crate) motion: &'a Motion,
    characters: &'a [Character],
    pub(super) units: Units,
}

impl World {
    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>, Error> {
        Ok(self.view(self.place(id)?))
    }

    /// Whether the body exists.
    pub fn contains(&self, id: BodyId) -> bool {
        self.state.find(id).is_some()
    }

    /// The id of the body with this name.
    pub fn find_body(&self, name: &str) -> Option<BodyId> {
        self.state.find_body_named(name)
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.state.body_count()
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.bodies_with(&self.state.level)
    }

    /// The dynamic and kinematic bodies, in order of id.
    pub fn moving_bodies(&self) -> impl ExactSizeIterator<Item = Body<'_>> {
        self.bodies_with(&Table::Empty)
    }

    /// The kinematic bodies and the dynamic ones that are awake, in order of id. It is the quickest way to read many.
    #[inline]
    pub fn awake_bodies(&self) -> impl Iterator<Item = (BodyId, Body<'_>)> {
        let State { moving, motions, .. } = &self.state;
        moving.positions().map(|index| (moving.ids()[index], self.view_of((&moving[index], &motions[index]))))
    }

    /// Merges the listed bodies, the sleepers and some static bodies.
    fn bodies_with<'a>(&'a self, level: &'a Table<Resting>) -> impl ExactSizeIterator<Item = Body<'a>> {
        let State { moving, sleepers, .. } = &self.state;
        let (mut listed, mut rows) = (moving.positions().peekable(), [sleepers.iter(), level.iter()]);
        let mut next = [rows[0].next(), rows[1].next()];
        (0..moving.count() + sleepers.len() + level.len()).map(move |_| {
            let id = |row: Option<&Arc<Resting>>| row.map_or(u64::MAX, |row| row.rigid_body.def.id.0.into());
            let side = usize::from(id(next[1]) < id(next[0]));
            match next[side]
                .filter(|row| listed.peek().is_none_or(|&index| row.rigid_body.def.id < moving.ids()[index]))
            {
                Some(row) => {
                    next[side] = rows[side].next();
                    self.view_of((&row.rigid_body, &row.motion))
                }
                None => self.view(Place::Moving(listed.next().expect("the lists count their bodies"))),
            }
        })
    }

    pub(crate) fn body_of(&self, collider: &Collider) -> Body<'_> {
        self.view(collider.place())
    }

    pub(crate) fn view(&self, place: Place) -> Body<'_> {
        Body::of(&self.state, place)
    }

    fn view_of<'a>(&'a self, (rigid_body, motion): (&'a RigidBody, &'a Motion)) -> Body<'a> {
        Body { rigid_body, motion, characters: &self.state.characters, units: self.state.settings.units }
    }
}

impl<'a> Body<'a> {
    pub(crate) fn of(state: &'a State, place: Place) -> Self {
        let (rigid_body, motion) = state.body(place);
        Self { rigid_body, motion, characters: &state.characters, units: state.settings.units }
    }

    /// Its id.
    pub fn id(&self) -> BodyId {
        self.rigid_body.def.id
    }

    /// Its name, if it was given one.
    pub fn name(&self) -> Option<&'a str> {
        self.rigid_body.def.name.as_deref()
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.rigid_body.def.kind
    }

    /// Where its origin is.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// In `(-pi, pi]`, to 2^-32 of a turn.
    #[inline]
    pub fn angle(&self) -> Fx {
        self.motion.angle.radians()
    }

    /// The cosine and sine of its angle.
    pub fn rotation(&self) -> Rot {
        let Vec2 { x: cos, y: sin } = self.motion.angle.rotation().to_vec2();
        Rot { cos, sin }
    }

    /// Of its centre of mass.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.units.world(self.motion.velocity.linear())
    }

    /// How fast it really travels. For a character, that is its [velocity](Self::velocity), which is only the
    /// ground's, plus its [moves](World::move_character) of the latest tick. For any other body the two are equal.
    pub fn real_velocity(&self) -> Vec2 {
        let character =
            Character::find(self.characters, self.id()).filter(|_| self.kind() == BodyKind::Kinematic);
        self.velocity() + character.map_or(Vec2::ZERO, |character| character.velocity)
    }

    /// Radians per second.
    #[inline]
    pub fn angular_velocity(&self) -> Fx {
        self.rigid_body.spin(self.motion.velocity.rim)
    }

    /// The velocity of the point of the body that is at this place in the world.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.velocity() + (point.into() - self.center_of_mass()).perp() * self.angular_velocity()
    }

    /// In the world. It is the origin of a body that is not dynamic.
    pub fn center_of_mass(&self) -> Vec2 {
        self.motion.locate(self.rigid_body.data.center, self.motion.angle.rotation(), self.units)
    }

    /// Zero unless it is dynamic, and one if its shapes weigh nothing. It reads as at most [`Fx::MAX`].
    pub fn mass(&self) -> Fx {
        if self.rigid_body.is_dynamic() { self.rigid_body.data.mass.to_fx() } else { Fx::ZERO }
    }

    /// About the centre of mass. Zero if nothing can turn it. It reads as at most [`Fx::MAX`].
    pub fn inertia(&self) -> Fx {
        let inverse = self.rigid_body.inverse_inertia();
        if inverse.is_zero() { Fx::ZERO } else { (Scaled::from(1) / inverse).to_fx() }
    }

    /// Whether it is dynamic and asleep.
    pub fn is_asleep(&self) -> bool {
        self.motion.island.is_some()
    }

    /// Its settings, as they were given. Change them with [`World::edit_body`].
    pub fn settings(&self) -> BodySettings {
        self.rigid_body.def.settings
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.motion.user_data
    }

    /// Its shapes, in order of id.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (ShapeId, &'a ShapeDef)> + use<'a> {
        let (id, shapes) = (self.id(), &self.rigid_body.data.shapes);
        let mut rows = shapes.iter();
        (0..shapes.len()).map(move |_| {
            let shape = rows.next().expect("a table counts its rows");
            (id.shape(shape.index), &shape.def)
        })
    }

    /// Where a point of the body is in the world.
    pub fn world_point(&self, local: impl Into<Vec2>) -> Vec2 {
        self.position() + self.motion.angle.rotation().turn(local.into())
    }

    /// Where a point of the world is on the body.
    pub fn local_point(&self, world: impl Into<Vec2>) -> Vec2 {
        self.motion.angle.rotation().conjugate().turn(world.into() - self.position())
    }

    /// A definition of the body as it is now, with all of its settings.
    pub fn to_def(&self) -> BodyDef {
        let def = &self.rigid_body.def;
        BodyDef {
            key: def.id.key(),
            name: self.name().map(Into::into),
            kind: def.kind,
            position: self.position(),
            angle: self.angle(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            user_data: self.user_data(),
            shapes: self.shapes().map(|(_, def)| def.clone()).collect(),
            ..BodyDef::default().with_settings(def.settings)
        }
    }
}
