//! A recorder that any snapshot can be restored under.

use isostep::World;
use isostep::replay::Recorder;

pub(super) struct Recording {
    pub recorder: Recorder,
    first_tick: u64,
    /// Of each recorded tick.
    checksums: Vec<u64>,
}

impl Recording {
    pub fn new(world: &World) -> Self {
        Self { recorder: Recorder::new(world), first_tick: world.tick(), checksums: vec![world.checksum()] }
    }

    pub fn step(&mut self, world: &mut World) {
        self.recorder.step(world);
        self.checksums.push(world.checksum());
    }

    /// Winds back if the world is in a state that was recorded. No command leads to any other, so from
    /// one of those it starts afresh.
    pub fn follow_restore(&mut self, world: &mut World) {
        let index = world.tick().checked_sub(self.first_tick).and_then(|index| usize::try_from(index).ok());
        match index.filter(|&index| self.checksums.get(index) == Some(&world.checksum())) {
            Some(index) => {
                self.checksums.truncate(index + 1);
                self.recorder.restore(world, &world.snapshot());
            }
            None => *self = Self::new(world),
        }
    }
}
