//! A scene or replay as a simulation: its first state, and the commands of each tick.

use super::{Job, Refusal, Setup, Source, load};
use isostep::replay::Replay;
use isostep::scene::Scene;
use isostep::{BodyKind, Command, Fx, IslandReuse, Snapshot, Vec2, World};
use isostep_game::protocol::Simulation;

enum Commands {
    Scene(Scene),
    Replay(Replay),
}

pub(super) struct Script {
    commands: Commands,
    setup: Setup,
    reuse: IslandReuse,
    flip_bit_at: Option<u64>,
}

impl Script {
    pub(super) fn load(job: &Job, setup: Setup) -> Result<Self, Refusal> {
        let commands = match &job.source {
            Source::Scene(bytes) => {
                Scene::parse(bytes).map(Commands::Scene).map_err(|error| error.to_string())
            }
            Source::Replay(bytes) => {
                Replay::from_bytes(bytes).map(Commands::Replay).map_err(|error| error.to_string())
            }
        };
        // A check of a restore must simulate. One that copied an earlier run would prove nothing.
        let reuse = if job.detours.is_empty() { IslandReuse::Off } else { IslandReuse::Always };
        Ok(Self { commands: commands.map_err(Refusal::Script)?, setup, reuse, flip_bit_at: job.flip_bit_at })
    }

    /// A new world, which knows nothing but the snapshot.
    pub(super) fn world_from(&self, snapshot: &Snapshot) -> World {
        self.configured(World::from_snapshot(snapshot))
    }

    fn configured(&self, mut world: World) -> World {
        (self.setup)(&mut world);
        world.set_island_reuse(self.reuse);
        world
    }

    fn commands_at(&self, tick: u64) -> Vec<&Command> {
        match &self.commands {
            Commands::Scene(scene) => scene.commands_at(tick).collect(),
            Commands::Replay(replay) => replay.commands_at(tick).iter().collect(),
        }
    }

    /// Steps with the commands of `tick`. The world may have strayed, so those that fail are skipped.
    pub(super) fn step_as(&self, world: &mut World, tick: u64) {
        for command in self.commands_at(tick) {
            let _ = world.apply(command);
        }
        world.step();
        self.plant_fault(world);
    }

    fn plant_fault(&self, world: &mut World) {
        if self.flip_bit_at != Some(world.tick()) {
            return;
        }
        let dynamic = world.moving_bodies().find(|body| body.kind() == BodyKind::Dynamic);
        if let Some((id, Vec2 { x, y })) = dynamic.map(|body| (body.id(), body.position())) {
            // Only a body on the very edge of the world could be refused.
            let _ = world.set_position(id, Vec2::new(Fx::from_bits(x.to_bits() ^ 1), y));
        }
    }
}

impl Simulation for Script {
    type World = World;
    type Error = Refusal;

    fn create(&self) -> Result<World, Refusal> {
        Ok(self.configured(match &self.commands {
            Commands::Scene(scene) => scene.world(),
            Commands::Replay(replay) => World::from_snapshot(replay.start()),
        }))
    }

    fn restore(&self, _: u64, saved: &[u8]) -> Result<World, Refusal> {
        Ok(self.world_from(&load(saved)?))
    }

    fn save(&self, world: &World) -> Result<Vec<u8>, Refusal> {
        Ok(world.snapshot().to_bytes())
    }

    fn step(&self, world: &mut World) -> Result<(), Refusal> {
        match &self.commands {
            Commands::Scene(scene) => {
                scene.step(world).map_err(|error| Refusal::Script(error.to_string()))?;
                self.plant_fault(world);
            }
            // A recorded command fails only once the world has diverged, which its hashes will show.
            Commands::Replay(_) => self.step_as(world, world.tick() + 1),
        }
        Ok(())
    }

    fn tick(&self, world: &World) -> u64 {
        world.tick()
    }

    fn hash(&self, world: &World) -> Result<[u8; 32], Refusal> {
        Ok(world.hash().to_bytes())
    }
}
