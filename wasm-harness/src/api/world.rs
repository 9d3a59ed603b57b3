//! A world's life: making, stepping, saving and restoring it.

use std::cell::Cell;

use isostep::replay::RecordingOptions;
use isostep::scene::Scene;
use isostep::{Command, World};
use wasm_bindgen::prelude::*;

use super::Thrown;
use super::changes::Changes;
use super::snapshot::RawSnapshot;
use super::wire::decode;

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    /// The last step's events, if that step was taken by the world that this one continues.
    pub(super) carried_events: Vec<f64>,
    pub(super) changes: Changes,
    /// The last position that was read.
    pub(super) position: Cell<[f64; 2]>,
    scene: Option<Scene>,
}

impl RawWorld {
    fn of(world: World, scene: Option<Scene>) -> Self {
        Self {
            world,
            carried_events: Vec::new(),
            changes: Changes::default(),
            position: Cell::default(),
            scene,
        }
    }

    pub(super) fn apply(&mut self, command: &Command) -> Thrown {
        Ok(self.world.apply(command)?)
    }

    /// Follows every restore.
    pub(super) fn note_restore(&mut self) {
        self.carried_events.clear();
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create(def: &[f64]) -> Thrown<Self> {
        Ok(Self::of(World::new(&decode(def))?, None))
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
            refusal = refusal.or(self.world.apply(command).err());
        }
        self.carried_events.clear();
        self.world.step();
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

    pub fn restore(&mut self, snapshot: &RawSnapshot) {
        self.world.restore(&snapshot.0);
        self.note_restore();
    }

    /// Gives a world that has just been restored the events that led to its state, as `events` wrote them.
    #[wasm_bindgen(js_name = carryEvents)]
    pub fn carry_events(&mut self, events: Vec<f64>) {
        self.carried_events = events;
    }

    #[wasm_bindgen(js_name = startRecording)]
    pub fn start_recording(&mut self, window: Option<u32>) {
        let mut options = RecordingOptions::new();
        options.window = window.map(u64::from);
        self.world.start_recording_with(options);
    }

    #[wasm_bindgen(js_name = stopRecording)]
    pub fn stop_recording(&mut self) {
        self.world.stop_recording();
    }

    #[wasm_bindgen(js_name = isRecording)]
    pub fn is_recording(&self) -> bool {
        self.world.is_recording()
    }

    pub fn attach(&mut self, name: &str, bytes: &[u8]) {
        self.world.attach(name, bytes);
    }

    pub fn replay(&self, through: f64) -> Option<Vec<u8>> {
        Some(self.world.recording_through(through as u64)?.to_bytes())
    }

    pub fn random(&mut self) -> f64 {
        self.world.random_fraction().to_f64()
    }

    #[wasm_bindgen(js_name = randomBelow)]
    pub fn random_below(&mut self, bound: u32) -> u32 {
        self.world.random_below(bound)
    }
}
