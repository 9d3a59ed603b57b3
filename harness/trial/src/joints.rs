//! Random joints, and edits of them. What does not suit a joint is refused, and drops out of the trial.

use alloc::format;
use alloc::string::String;

use super::dice::Dice;
use isostep::limits::{
    MAX_HINGE_ANGLE, MAX_SPEED, MAX_SPIN, MAX_SPRING_DAMPING, MAX_SPRING_HERTZ, MAX_STATIC_REACH,
};
use isostep::{BodyId, Command, Fx, JointDef, JointEdit, JointKind, Motor, Spring, Vec2};

const KINDS: [JointKind; 8] = [
    JointKind::Revolute,
    JointKind::Distance,
    JointKind::Prismatic,
    JointKind::Weld,
    JointKind::Wheel,
    JointKind::Motor,
    JointKind::Filter,
    JointKind::Friction,
];

pub(super) fn name(number: u32) -> String {
    format!("j{number:02}")
}

impl Dice {
    pub fn joint(&mut self) -> Command {
        let [(a, at_a), (b, at_b)] = [self.known_body(), self.known_body()];
        let (kind, unset) = (self.pick(&KINDS), BodyId::from_bits(0));
        let apart = kind == JointKind::Distance || self.one_in(8);
        let mut def = JointDef::new(kind, unset, unset, self.near(if apart { at_a } else { at_b }));
        if apart {
            def.anchor_b = self.near(at_b);
        }
        def.name = Some(name(self.joints));
        self.joints += 1;
        def.key = self.maybe(8, |dice| dice.below(4));
        if kind == JointKind::Filter {
            return Command::add_joint(a, b, def);
        }
        if kind == JointKind::Friction {
            [def.max_force, def.max_torque] =
                [(); 2].map(|()| self.maybe(2, Self::effort).unwrap_or_default());
            def.collide = self.one_in(3);
            return Command::add_joint(a, b, def);
        }
        if matches!(kind, JointKind::Prismatic | JointKind::Wheel) {
            def.axis = self.direction();
        }
        def.rest = self.maybe(4, |dice| dice.extent(kind));
        if !matches!(kind, JointKind::Weld | JointKind::Motor) {
            def.limits = self.maybe(2, |dice| dice.limits(kind));
        }
        if kind != JointKind::Weld {
            def.motor = self.maybe(3, |dice| dice.motor(kind));
        }
        def.spring = self.maybe(3, Self::spring);
        if kind == JointKind::Motor {
            def.max_torque = self.maybe(2, Self::effort).unwrap_or_default();
        }
        def.collide = self.one_in(3);
        if kind == JointKind::Weld {
            def.linear_spring = self.maybe(2, Self::spring);
        }
        let suits =
            |def: &JointDef| (kind == JointKind::Weld || def.linear_spring.is_none()) && def.max_force == 0;
        Command::add_joint(a, b, self.with_later_fields(def, suits))
    }

    pub fn joint_edit(&mut self) -> Command {
        let (joint, kind) = (name(self.below(self.joints.max(1))), self.pick(&KINDS));
        let edit = match self.below(7) {
            0 => JointEdit::Remove,
            1 => JointEdit::Motor { motor: Some(self.motor(kind)).filter(|_| !self.one_in(4)) },
            2 => JointEdit::Limits { limits: Some(self.limits(kind)).filter(|_| !self.one_in(4)) },
            3 => JointEdit::Spring { spring: Some(self.spring()).filter(|_| !self.one_in(4)) },
            4 => JointEdit::Rest { rest: self.extent(kind) },
            5 => JointEdit::MaxTorque { max_torque: self.effort() },
            _ => JointEdit::Target { target: self.place() },
        };
        Command::joint(joint, edit)
    }

    /// Near enough that the body cannot leave a joint's reach in the time of a trial.
    fn near(&mut self, point: Vec2) -> Vec2 {
        let offset = self.maybe(2, |dice| dice.offset(1, 500)).unwrap_or_default();
        self.within_world(point + offset)
    }

    /// An angle, a length or a travel.
    fn extent(&mut self, kind: JointKind) -> Fx {
        let (usual, limit) = (self.meter * 3, self.meter * MAX_STATIC_REACH);
        match kind {
            JointKind::Distance => self.amount(usual, limit),
            JointKind::Prismatic | JointKind::Wheel => self.either_way(usual, limit),
            JointKind::Revolute if self.one_in(2) => self.either_way(9, MAX_HINGE_ANGLE),
            _ => self.either_way(2, Fx::PI),
        }
    }

    fn limits(&mut self, kind: JointKind) -> [Fx; 2] {
        let (first, second) = (self.extent(kind), self.extent(kind));
        [first.min(second), first.max(second)]
    }

    fn motor(&mut self, kind: JointKind) -> Motor {
        let speed = match kind {
            JointKind::Revolute | JointKind::Wheel => self.either_way(8, MAX_SPIN),
            JointKind::Motor => self.amount(self.meter * 8, self.meter * MAX_SPEED),
            _ => self.either_way(self.meter * 3, self.meter * MAX_SPEED),
        };
        Motor::new(speed, self.effort())
    }

    fn effort(&mut self) -> Fx {
        self.amount(self.unit_impulse() * 200, Fx::MAX)
    }

    fn spring(&mut self) -> Spring {
        let hertz = self.amount(8, MAX_SPRING_HERTZ).max(Fx::from_ratio(1, 128));
        Spring::new(hertz, self.amount(2, MAX_SPRING_DAMPING))
    }
}
