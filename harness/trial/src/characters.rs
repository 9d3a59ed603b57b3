//! Random characters, which are moved on most ticks.

use alloc::vec::Vec;

use super::dice::Dice;
use isostep::limits::MAX_SPEED;
use isostep::{BodyDef, BodyEdit, Command, Fx, MoveDef, ShapeDef, Vec2};

impl Dice {
    /// One to three characters. Some start on the one before, to ride it.
    pub fn characters(&mut self) -> Vec<BodyDef> {
        let (meter, mut position) = (self.meter, self.place());
        let mut character = |dice: &mut Self| {
            let shape = match dice.below(3) {
                0 => dice.shape(),
                1 => ShapeDef::capsule((0, -meter / 4), (0, meter / 4), meter / 4),
                _ => ShapeDef::rectangle(meter / 2, meter),
            };
            position =
                if dice.one_in(2) { dice.within_world(position + Vec2::Y * meter) } else { dice.place() };
            dice.named(BodyDef::kinematic().position(position).shape(shape))
        };
        (0..self.between(1, 3)).map(|_| character(self)).collect()
    }

    /// The moves of a character until tick `last`. It keeps to each for a while, or rests.
    pub fn moves(&mut self, name: &str, last: u64) -> Vec<(u64, Command)> {
        let (mut moves, mut def) = (Vec::new(), Some(self.move_def()));
        for tick in 1..=last {
            if self.one_in(12) {
                def = (!self.one_in(5)).then(|| self.move_def());
            }
            moves.extend(def.map(|def| (tick, Command::body(name, BodyEdit::Move { def }))));
        }
        moves
    }

    fn move_def(&mut self) -> MoveDef {
        let meter = self.meter;
        let fall = Vec2::Y * meter * self.pick(&[0, 4, 8]);
        let mut def = MoveDef::new(self.offset(6, MAX_SPEED) - fall).drop_through(self.one_in(6));
        def.up = self.maybe(6, Self::direction);
        def.max_slope = self.maybe(4, |dice| dice.up_to(Fx::from_ratio(3, 2)));
        def.step_height = self.maybe(4, |dice| dice.amount(meter, meter * 100));
        def.snap_distance = self.maybe(4, |dice| dice.amount(meter, meter * 100));
        def.mass = self.maybe(2, |dice| dice.amount(meter * meter * 80, Fx::MAX)).unwrap_or_default();
        def
    }
}
