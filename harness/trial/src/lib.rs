//! Random worlds with every feature, and random edits and rollbacks to put them through.
//!
//! This serves `isostep soak`, the tests and the fuzzers alone, and may change in any release.
//! The engine's own tests compile these files as a module, so they use `alloc` and never name `crate`.

extern crate alloc;

mod bodies;
mod characters;
mod declared;
mod dice;
mod edits;
mod islands;
mod joints;

use alloc::vec::Vec;

use dice::Dice;
use isostep::{BodyDef, Command, Error, World, WorldDef};

/// How hard a trial is on the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intensity {
    /// Bodies start near rest and are seldom touched, so that they fall asleep and are woken.
    Calm,
    /// The speeds, sizes and masses of a game.
    Lively,
    /// Anything within the limits.
    Extreme,
}

/// A misprediction: after tick `at` the world runs ahead on the wrong inputs, and is restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rollback {
    /// The tick that is saved and returned to.
    pub at: u64,
    /// How many steps are undone.
    pub ticks: u32,
    /// The first of them takes the inputs of this tick, and so on.
    pub inputs_from: u64,
}

/// A world and what happens to it. Every body and joint has a name, so that a scene can express it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    /// Its settings.
    pub world: WorldDef,
    /// In order of name, as a scene would create them.
    pub bodies: Vec<BodyDef>,
    /// Each is a [`Command::AddJoint`]. In order of name.
    pub joints: Vec<Command>,
    /// Each with its tick, in order.
    pub inputs: Vec<(u64, Command)>,
    /// The last tick.
    pub ticks: u64,
    /// In order of tick. None of them may change a hash.
    pub rollbacks: Vec<Rollback>,
    /// Whether to pass the world through bytes before every step.
    pub through_bytes: bool,
}

impl Trial {
    /// The length of the shortest.
    pub const MIN_TICKS: u32 = 40;

    /// Trial number `index` of a seed. It depends on nothing else, not even on how the engine steps.
    /// Every fourth is [of islands](Self::of_islands).
    pub fn generate(seed: u64, index: u64) -> Self {
        if index % 4 == 3 { Self::of_islands(seed, index) } else { Self::roll(Dice::new(seed, index, None)) }
    }

    /// As [`generate`](Self::generate), of one intensity.
    pub fn with_intensity(seed: u64, index: u64, intensity: Intensity) -> Self {
        Self::roll(Dice::new(seed, index, Some(intensity)))
    }

    fn roll(mut dice: Dice) -> Self {
        let world = dice.world();
        let ticks = u64::from(dice.between(Self::MIN_TICKS, 100));
        let mut bodies = dice.ground();
        // A crowd fills the solver's lanes and colours.
        let count = if dice.one_in(16) { dice.between(16, 40) } else { dice.between(2, 9) };
        bodies.extend((0..count).map(|_| dice.body()));
        let characters = dice.maybe(4, Dice::characters).unwrap_or_default();
        bodies.extend_from_slice(&characters);
        let joints = (0..dice.below(5)).map(|_| dice.joint()).collect();
        let edits = if dice.intensity == Intensity::Calm { dice.below(8) } else { dice.below(40) };
        let mut when: Vec<u64> = (0..edits).map(|_| 1 + u64::from(dice.below(ticks as u32))).collect();
        when.sort_unstable();
        let mut inputs: Vec<_> = when.into_iter().map(|tick| (tick, dice.command())).collect();
        for name in characters.iter().filter_map(|def| def.name.as_deref()) {
            inputs.extend(dice.moves(name, ticks));
        }
        inputs.sort_by_key(|(tick, _)| *tick);
        let mut rollbacks: Vec<_> = (0..dice.between(1, 5)).map(|_| dice.rollback(ticks as u32)).collect();
        rollbacks.sort_by_key(|rollback| rollback.at);
        let mut trial =
            Self { world, bodies, joints, inputs, ticks, rollbacks, through_bytes: dice.one_in(8) };
        trial.drop_refused();
        trial
    }

    /// Removes whatever a world would refuse, such as an edit of a body that is gone, and whatever comes after
    /// the last tick.
    pub fn drop_refused(&mut self) {
        let Ok(mut world) = World::new(&self.world) else { return };
        self.bodies.retain(|def| world.spawn(def).is_ok());
        self.joints.retain(|command| world.apply(command).is_ok());
        self.inputs.retain(|(tick, command)| *tick <= self.ticks && world.apply(command).is_ok());
        self.rollbacks.retain(|rollback| rollback.at < self.ticks);
    }

    /// The world at tick 0.
    pub fn start(&self) -> Result<World, Error> {
        let mut world = World::new(&self.world)?;
        self.bodies.iter().try_for_each(|def| world.spawn(def).map(drop))?;
        self.joints.iter().try_for_each(|command| world.apply(command))?;
        Ok(world)
    }

    /// The text of its scene, which is all of it but the rollbacks.
    #[cfg(feature = "scene")]
    pub fn to_scene(&self) -> Result<alloc::string::String, Error> {
        let setup: Vec<_> =
            self.bodies.iter().cloned().map(Command::spawn).chain(self.joints.clone()).collect();
        isostep::scene::write(&self.world, &setup, &self.inputs)
    }

    /// The inputs to apply just before the step that produces `tick`.
    pub fn inputs_at(&self, tick: u64) -> impl Iterator<Item = &Command> {
        self.inputs.iter().filter(move |(own, _)| *own == tick).map(|(_, command)| command)
    }

    /// How many bodies it has, those that are spawned on the way included.
    pub fn body_count(&self) -> usize {
        self.bodies.len()
            + self.inputs.iter().filter(|(_, input)| matches!(input, Command::Spawn { .. })).count()
    }
}
