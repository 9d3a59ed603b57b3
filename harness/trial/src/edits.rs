//! Random commands.

use alloc::boxed::Box;
use alloc::string::String;

use super::dice::Dice;
use isostep::{BodyEdit, Command, Fx, Vec2};

impl Dice {
    pub fn command(&mut self) -> Command {
        match self.below(38) {
            0..=2 => Command::spawn(self.body()),
            3 | 4 => self.joint(),
            5..=9 => self.joint_edit(),
            10 => Command::SetGravity { gravity: self.gravity() },
            11 if self.one_in(2) => Command::SetSleep { sleep: !self.one_in(3) },
            11 => Command::SeedRandom { seed: self.bits() },
            12 | 13 => Command::body(self.known_body().0, BodyEdit::Remove),
            14..=23 => Command::body(self.known_body().0, self.motion_edit()),
            24..=31 => Command::body(self.known_body().0, self.definition_edit()),
            _ => {
                let joint = super::joints::name(self.below(self.joints.max(1)));
                self.later_command(&joint)
            }
        }
    }

    /// Its name, and where it began.
    pub fn known_body(&mut self) -> (String, Vec2) {
        let index = self.between(self.first_known as u32, self.bodies.len() as u32 - 1) as usize;
        (self.bodies[index].name.clone(), self.bodies[index].position)
    }

    /// What gives a body a metre across a speed of about a metre a second.
    pub fn unit_impulse(&self) -> Fx {
        self.meter * self.meter * self.meter
    }

    fn motion_edit(&mut self) -> BodyEdit {
        let push = self.unit_impulse() * 8;
        let twist = push * self.meter;
        match self.below(9) {
            0 => BodyEdit::Wake,
            1 => BodyEdit::Position { position: self.place() },
            2 => BodyEdit::Angle { angle: self.angle() },
            3 => BodyEdit::Velocity {
                velocity: Some(self.velocity()).filter(|_| !self.one_in(4)).unwrap_or_default(),
            },
            4 => BodyEdit::AngularVelocity { angular_velocity: self.spin() },
            5 => BodyEdit::Impulse { impulse: self.vector(push, Fx::MAX), point: self.maybe(2, Self::place) },
            6 => BodyEdit::AngularImpulse { impulse: self.either_way(twist, Fx::MAX) },
            7 => {
                BodyEdit::Force { force: self.vector(push * 60, Fx::MAX), point: self.maybe(2, Self::place) }
            }
            _ => BodyEdit::Torque { torque: self.either_way(twist * 60, Fx::MAX) },
        }
    }

    fn definition_edit(&mut self) -> BodyEdit {
        let shape = u16::from(self.one_in(6));
        match self.below(14) {
            0 | 1 => BodyEdit::Kind { kind: self.kind() },
            2 => BodyEdit::Damping { linear: self.damping(), angular: self.damping() },
            3 => BodyEdit::GravityScale { scale: self.gravity_scale() },
            4 => BodyEdit::FixedRotation { fixed: self.one_in(2) },
            5 => BodyEdit::Bullet { bullet: self.one_in(2) },
            6 => BodyEdit::UserData { user_data: self.bits() },
            7 => BodyEdit::AddShape { def: Box::new(self.shape()) },
            8 => BodyEdit::RemoveShape { shape },
            9 => BodyEdit::SetShape { shape, def: Box::new(self.shape()) },
            10 => BodyEdit::Friction { shape, friction: self.friction() },
            11 => BodyEdit::Restitution { shape, restitution: self.restitution() },
            12 => BodyEdit::Density { shape, density: self.density() },
            _ => BodyEdit::Filter { shape, filter: self.filter() },
        }
    }
}
