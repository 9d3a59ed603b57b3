//! A world's life: making, stepping, saving and restoring it.

use isostep::replay::Recorder;
use isostep::scene::{self, Scene};
use isostep::{Command, World};
use wasm_bindgen::prelude::*;

use super::snapshot::RawSnapshot;
use super::{Thrown, without_place};

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    scene: Option<Scene>,
    recorder: Option<Recorder>,
}

impl RawWorld {
    fn of(world: World, scene: Option<Scene>) -> Self {
        Self { world, scene, recorder: None }
    }

    /// Every edit comes through here, so that a recording misses none.
    pub(super) fn apply(&mut self, command: &Command) -> Thrown {
        Ok(apply(&mut self.world, &mut self.recorder, command)?)
    }

    /// For changes that no command describes.
    pub(super) fn restart_recording(&mut self) {
        if self.recorder.is_some() {
            self.record(true);
        }
    }
}

fn apply(
    world: &mut World,
    recorder: &mut Option<Recorder>,
    command: &Command,
) -> Result<(), isostep::Error> {
    match recorder {
        Some(recorder) => recorder.apply(world, command),
        None => world.apply(command),
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create(settings: &str) -> Thrown<Self> {
        Ok(Self::of(World::new(&scene::parse_world(settings).map_err(without_place)?)?, None))
    }

    #[wasm_bindgen(js_name = fromScene)]
    pub fn from_scene(bytes: &[u8]) -> Thrown<Self> {
        let scene = Scene::parse(bytes)?;
        Ok(Self::of(scene.world(), Some(scene)))
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(snapshot: &RawSnapshot) -> Self {
        Self::of(World::from_snapshot(&snapshot.0), None)
    }

    /// An input of the scene that is refused, say because the game has removed its body, is thrown only after
    /// the step has been taken without it. The world would otherwise be stuck on that tick.
    pub fn step(&mut self) -> Thrown {
        let (tick, mut refusal) = (self.world.tick() + 1, None);
        for command in self.scene.iter().flat_map(|scene| scene.commands_at(tick)) {
            refusal = refusal.or(apply(&mut self.world, &mut self.recorder, command).err());
        }
        match &mut self.recorder {
            Some(recorder) => recorder.step(&mut self.world),
            None => self.world.step(),
        }
        match refusal {
            Some(error) => {
                Err(JsError::new(&format!("tick {tick} went without an input of the scene: {error}")))
            }
            None => Ok(()),
        }
    }

    pub fn tick(&self) -> f64 {
        self.world.tick() as f64
    }

    #[wasm_bindgen(js_name = nextId)]
    pub fn next_id(&self) -> u32 {
        self.world.next_id()
    }

    pub fn hash(&self) -> String {
        self.world.hash().to_string()
    }

    pub fn checksum(&self) -> u64 {
        self.world.checksum()
    }

    pub fn snapshot(&self) -> RawSnapshot {
        RawSnapshot(self.world.snapshot())
    }

    #[wasm_bindgen(js_name = saveInto)]
    pub fn save_into(&self, snapshot: &mut RawSnapshot) {
        self.world.save_into(&mut snapshot.0);
    }

    /// `is_past` says that the snapshot is of this world's own past, which a recording can be wound back to.
    pub fn restore(&mut self, snapshot: &RawSnapshot, is_past: bool) {
        match &mut self.recorder {
            Some(recorder) if is_past => recorder.restore(&mut self.world, &snapshot.0),
            _ => {
                self.world.restore(&snapshot.0);
                self.restart_recording();
            }
        }
    }

    pub fn record(&mut self, on: bool) {
        self.recorder = on.then(|| Recorder::new(&self.world));
    }

    pub fn replay(&self) -> Option<Vec<u8>> {
        self.recorder.as_ref().map(|recorder| recorder.replay().to_bytes())
    }

    pub fn random(&mut self) -> f64 {
        self.world.random_fraction().to_f64()
    }

    #[wasm_bindgen(js_name = randomBelow)]
    pub fn random_below(&mut self, bound: u32) -> u32 {
        self.world.random_below(bound)
    }
}
