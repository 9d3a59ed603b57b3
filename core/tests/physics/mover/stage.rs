//! Runs a test, written in metres with y up, for each foot, direction of gravity, tick rate and unit.

use isostep::{BodyDef, BodyId, Movement, Mover, ShapeDef, Vec2};

use crate::lab::{Lab, driven, experiment, still};
use crate::support::*;

pub const GRAVITY: f64 = 25.0;
/// The height of a character's middle when it stands on the floor.
pub const STANDING: f64 = 0.81;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foot {
    Flat,
    Round,
}

impl Foot {
    /// 0.8 wide and 1.6 tall.
    pub fn outline(self) -> ShapeDef {
        match self {
            Self::Flat => rectangle(0.8, 1.6),
            Self::Round => ShapeDef::capsule(v(0.0, -0.4), v(0.0, 0.4), fx(0.4)),
        }
    }
}

/// A lab whose level and gravity are turned by an angle.
pub struct Stage<'a, 'b> {
    pub lab: &'a mut Lab<'b>,
    pub foot: Foot,
    turn: f64,
}

pub struct Hero {
    pub body: BodyId,
    pub mover: Mover,
    /// Its upward speed.
    pub rise: f64,
}

pub fn on_every_stage<T: std::fmt::Debug + Copy>(variants: &[T], run: impl Fn(&mut Stage, T)) {
    let stages =
        [(Foot::Flat, 0.0), (Foot::Round, 0.0), (Foot::Flat, 2.2), (Foot::Round, std::f64::consts::PI)];
    let all: Vec<_> = variants.iter().flat_map(|&variant| stages.map(|stage| (variant, stage))).collect();
    experiment(&all, |lab, (variant, (foot, turn))| run(&mut Stage::new(lab, foot, turn), variant));
}

impl<'a, 'b> Stage<'a, 'b> {
    pub fn new(lab: &'a mut Lab<'b>, foot: Foot, turn: f64) -> Self {
        let stage = Self { lab, foot, turn };
        let gravity = stage.vector(0.0, -GRAVITY);
        stage.lab.world.edit_settings(|settings| settings.gravity = gravity).unwrap();
        stage
    }

    fn turned(&self, [x, y]: [f64; 2]) -> Vec2 {
        let (sin, cos) = self.turn.sin_cos();
        v(cos * x - sin * y, sin * x + cos * y)
    }

    /// In the world's axes and units.
    pub fn vector(&self, x: f64, y: f64) -> Vec2 {
        self.turned([x * self.lab.scale, y * self.lab.scale])
    }

    /// In the test's axes, and metres.
    pub fn measure(&self, vector: Vec2) -> [f64; 2] {
        let ((sin, cos), [x, y]) = (self.turn.sin_cos(), floats(vector).map(|part| part / self.lab.scale));
        [cos * x + sin * y, cos * y - sin * x]
    }

    pub fn spawn(&mut self, mut def: BodyDef) -> BodyId {
        (def.position, def.velocity) = (self.turned(floats(def.position)), self.turned(floats(def.velocity)));
        def.angle += fx(self.turn);
        self.lab.spawn(def)
    }

    /// A floor whose top is at 0.
    pub fn floor(&mut self) -> BodyId {
        self.spawn(still(0.0, -0.5, rectangle(400.0, 1.0)))
    }

    pub fn hero(&mut self, x: f64, y: f64) -> Hero {
        let body = self.spawn(driven(x, y, self.foot.outline()));
        Hero { body, mover: Mover::new(&self.lab.world), rise: 0.0 }
    }

    pub fn drive(&mut self, body: BodyId, x: f64, y: f64) {
        self.lab.world.set_velocity(body, self.vector(x, y)).unwrap();
    }

    /// One move, with gravity added as a game would.
    pub fn walk(&mut self, hero: &mut Hero, speed: f64) -> Movement {
        let velocity = self.vector(speed, (hero.rise - GRAVITY * self.lab.dt).max(-60.0));
        let movement = self.lab.world.move_character(hero.body, &hero.mover, velocity).unwrap();
        hero.rise = self.measure(movement.velocity)[1];
        movement
    }

    pub fn step(&mut self) {
        self.lab.run(self.lab.dt);
    }

    /// Calls `moves` before each step of so many seconds.
    pub fn play(&mut self, seconds: f64, mut moves: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.lab.dt).round() as u32 {
            moves(self);
            self.step();
        }
    }

    pub fn at(&self, body: BodyId) -> [f64; 2] {
        self.measure(self.lab.body(body).position())
    }

    #[track_caller]
    pub fn expect_at(&self, body: BodyId, [x, y]: [f64; 2], tolerance: f64) {
        self.lab.near(self.at(body)[0], x, tolerance);
        self.lab.near(self.at(body)[1], y, tolerance);
    }

    #[track_caller]
    pub fn expect(&self, holds: bool) {
        self.lab.near(holds.into(), 1.0, 0.0);
    }
}
