//! Random bodies and shapes.

use alloc::format;
use alloc::vec::Vec;

use super::Intensity;
use super::dice::{Dice, Known};
use isostep::limits::{
    MAX_DAMPING, MAX_FRICTION, MAX_GRAVITY_SCALE, MAX_MOVING_REACH, MAX_RESTITUTION, MAX_STATIC_REACH,
};
use isostep::{BodyDef, BodyKind, Filter, Fx, Rot, ShapeDef, Vec2};

impl Dice {
    /// A floor whose top is at the origin: one slab, flush tiles or a chain.
    pub fn ground(&mut self) -> Vec<BodyDef> {
        let meter = self.meter;
        let at = |x: i32, y: i32| Vec2::from((x, y)) * meter;
        let parts: Vec<(Vec2, ShapeDef)> = match self.below(4) {
            0 => (-2..=2).map(|tile| (at(2 * tile, -1), ShapeDef::rectangle(meter * 2, meter * 2))).collect(),
            1 => {
                let bump = self.below(2) as i32;
                let points = [at(7, 5), at(6, 0), at(2, 0), at(0, bump), at(-2, 0), at(-6, 0), at(-7, 5)];
                [(Vec2::ZERO, ShapeDef::chain(points, false))].into()
            }
            _ => {
                let width = meter * 12 + self.amount(meter * 30, meter * (2 * MAX_STATIC_REACH - 14));
                [(at(0, -1), ShapeDef::rectangle(width, meter * 2))].into()
            }
        };
        let place = |(offset, shape)| {
            let position = self.within_world(self.origin + offset);
            self.named(BodyDef::fixed().position(position).shape(shape))
        };
        parts.into_iter().map(place).collect()
    }

    pub fn body(&mut self) -> BodyDef {
        let kind = if self.one_in(4) { self.kind() } else { BodyKind::Dynamic };
        let mut def = BodyDef::new(kind).position(self.place());
        def.angle = self.maybe(2, Self::angle).unwrap_or_default();
        let moving = kind != BodyKind::Static && (self.intensity != Intensity::Calm || self.one_in(6));
        if moving {
            def.velocity = self.maybe(2, Self::velocity).unwrap_or_default();
            def.angular_velocity = self.maybe(2, Self::spin).unwrap_or_default();
        }
        let odds = if self.intensity == Intensity::Calm { 1 } else { 4 };
        def.linear_damping = self.maybe(odds, Self::damping).unwrap_or_default();
        def.angular_damping = self.maybe(odds, Self::damping).unwrap_or_default();
        def.gravity_scale = self.maybe(8, Self::gravity_scale).unwrap_or(Fx::ONE);
        def.fixed_rotation = self.one_in(8);
        def.bullet = self.one_in(6);
        def.user_data = self.maybe(4, Self::bits).unwrap_or(0);
        // Few keys, so that one comes back after its body has been removed.
        def.key = self.maybe(6, |dice| dice.below(6));
        let shapes = self.maybe(4, |dice| dice.below(4)).unwrap_or(1);
        def.shapes = (0..shapes).map(|_| self.shape()).collect();
        let def = self.with_later_fields(def, |_| true);
        self.named(def)
    }

    pub fn named(&mut self, def: BodyDef) -> BodyDef {
        let name = format!("b{:02}", self.bodies.len());
        self.bodies.push(Known { name: name.clone(), position: def.position });
        def.name(name)
    }

    pub fn kind(&mut self) -> BodyKind {
        self.pick(&[BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static])
    }

    pub fn damping(&mut self) -> Fx {
        self.amount(5, MAX_DAMPING)
    }

    pub fn gravity_scale(&mut self) -> Fx {
        self.either_way(2, MAX_GRAVITY_SCALE)
    }

    pub fn density(&mut self) -> Fx {
        self.amount(20, Fx::MAX)
    }

    pub fn friction(&mut self) -> Fx {
        self.amount(1, MAX_FRICTION)
    }

    /// Now and then a bumper's.
    pub fn restitution(&mut self) -> Fx {
        if self.one_in(6) { self.amount(2, MAX_RESTITUTION) } else { self.up_to(1) }
    }

    pub fn filter(&mut self) -> Filter {
        Filter::new(self.between(1, 3), self.pick(&[0, 1, 2, 3, u32::MAX]))
    }

    pub fn shape(&mut self) -> ShapeDef {
        let mut def = match self.below(12) {
            0..=2 => ShapeDef::circle(self.size()),
            3..=6 => ShapeDef::rectangle(self.size() * 2, self.size() * 2),
            7 | 8 => ShapeDef::polygon(self.star()),
            9 => ShapeDef::capsule(self.corner(Fx::PI), self.corner(Fx::ZERO), self.size() / 2),
            10 => ShapeDef::segment(self.corner(Fx::PI), self.corner(Fx::ONE)),
            _ => ShapeDef::chain(self.star(), self.one_in(2)),
        };
        def.offset = self.maybe(4, |dice| dice.offset(1, MAX_MOVING_REACH / 2)).unwrap_or_default();
        def.angle = self.maybe(6, Self::angle).unwrap_or_default();
        def.density = self.maybe(2, Self::density).unwrap_or(def.density);
        def.friction = self.maybe(3, Self::friction).unwrap_or(def.friction);
        def.restitution = self.maybe(4, Self::restitution).unwrap_or_default();
        def.sensor = self.one_in(10);
        def.filter = self.maybe(8, Self::filter).unwrap_or_default();
        def.one_way = self.maybe(10, Self::direction);
        self.shape_with_later_fields(def)
    }

    /// A radius, or half of a side.
    fn size(&mut self) -> Fx {
        let least = if self.intensity == Intensity::Extreme { self.meter / 490 } else { self.meter / 8 };
        least + self.amount(self.meter * 5 / 8, self.meter * (MAX_MOVING_REACH - 1))
    }

    fn corner(&mut self, angle: Fx) -> Vec2 {
        Rot::from_angle(angle) * Vec2::new(self.size(), Fx::ZERO)
    }

    /// Points in order about the origin, which make a simple polygon: convex, or with dents.
    fn star(&mut self) -> Vec<Vec2> {
        let count = if self.one_in(4) { self.between(7, 14) } else { self.between(3, 6) } as i32;
        let (regular, winding) = (self.maybe(2, Self::size), self.signed(Fx::TAU));
        let point = |index: i32| match (regular, winding * index / count) {
            (Some(radius), angle) => Rot::from_angle(angle) * Vec2::new(radius, Fx::ZERO),
            (None, angle) => self.corner(angle),
        };
        (0..count).map(point).collect()
    }
}
