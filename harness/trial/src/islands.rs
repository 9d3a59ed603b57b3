//! Random worlds of several islands, which are rolled back on tick after tick.

use alloc::vec::Vec;

use super::dice::Dice;
use super::{Rollback, Trial};
use isostep::Vec2;

impl Trial {
    /// A trial of a few heaps side by side, near enough for one to reach the next. Its rollbacks come in a row, and
    /// each corrects a few edits, so that some islands repeat what they did and their neighbours do not.
    pub fn of_islands(seed: u64, index: u64) -> Self {
        let mut dice = Dice::new(seed, index, None);
        let world = dice.world();
        let ticks = dice.between(Self::MIN_TICKS, 60);
        let (first, spacing) = (dice.origin, dice.meter * dice.between(5, 12) as i32);
        let sites: Vec<_> =
            (0..dice.between(2, 3) as i32).map(|site| first + Vec2::X * spacing * site).collect();

        let (mut bodies, mut joints, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        for &site in &sites {
            // A site's joints stay within it. Those that are added later may join two.
            (dice.origin, dice.first_known) = (site, dice.bodies.len());
            bodies.extend(dice.ground());
            bodies.extend((0..dice.between(2, 8)).map(|_| dice.body()));
            for character in dice.maybe(6, Dice::characters).unwrap_or_default() {
                inputs.extend(character.name.iter().flat_map(|name| dice.moves(name, ticks.into())));
                bodies.push(character);
            }
            joints.extend((0..dice.below(3)).map(|_| dice.joint()));
        }
        dice.first_known = 0;
        let mut when: Vec<_> = (0..dice.between(8, 40)).map(|_| dice.between(1, ticks)).collect();
        when.sort_unstable();
        for tick in when {
            dice.origin = dice.pick(&sites);
            inputs.push((tick.into(), dice.command()));
        }
        inputs.sort_by_key(|(tick, _)| *tick);

        let start = dice.below(ticks - 12);
        let rollback = |at: u32| {
            // Edits that come a tick or two early or late are the usual misprediction.
            let near = (at + dice.below(5)).saturating_sub(1).max(1);
            let inputs_from = dice.maybe(4, |dice| dice.between(1, ticks)).unwrap_or(near).into();
            Rollback { at: at.into(), ticks: dice.between(2, 8), inputs_from }
        };
        let rollbacks = (start..start + 12).map(rollback).collect();
        let mut trial =
            Self { world, bodies, joints, inputs, ticks: ticks.into(), rollbacks, through_bytes: false };
        trial.drop_refused();
        trial
    }
}
