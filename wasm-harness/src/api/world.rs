//! A world's life: making, stepping, saving and restoring it.

use std::cell::{Ref, RefMut};

use isostep::replay::RecordingOptions;
use isostep::scene::Scene;
use isostep::{Command, MotionTracker, World};
use wasm_bindgen::prelude::*;

use super::Thrown;
use super::declared::decode;
use super::snapshot::RawSnapshot;
use crate::memory::TrapCell;

/// Calls take it by `&`. After a trap the glue's own `&mut` borrow would never end, and it could not be cleared.
#[wasm_bindgen]
pub struct RawWorld(TrapCell<Parts>);

pub(super) struct Parts {
    pub world: World,
    /// The last step's events, if that step was taken by the world that this one continues.
    pub carried_events: Vec<f64>,
    /// Which bodies a room has seen, and how they moved.
    pub tracker: MotionTracker,
    scene: Option<Scene>,
}

impl RawWorld {
    fn of(world: World, scene: Option<Scene>) -> Self {
        Self(TrapCell::new(Parts {
            world,
            carried_events: Vec::new(),
            tracker: MotionTracker::default(),
            scene,
        }))
    }

    pub(super) fn parts(&self) -> RefMut<'_, Parts> {
        self.0.borrow_mut()
    }

    pub(super) fn world(&self) -> Ref<'_, World> {
        Ref::map(self.0.borrow(), |parts| &parts.world)
    }

    pub(super) fn world_mut(&self) -> RefMut<'_, World> {
        RefMut::map(self.parts(), |parts| &mut parts.world)
    }

    pub(super) fn apply(&self, command: &Command) -> Thrown {
        Ok(self.world_mut().apply(command)?)
    }

    /// Follows every restore.
    pub(super) fn note_restore(&self) {
        self.parts().carried_events.clear();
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
        Self::of(World::from_snapshot(&snapshot.get()), None)
    }

    /// Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
    pub fn clear(&self) {
        self.0.clear();
    }

    /// An input of the scene that is refused, say because the game has removed its body, is thrown only after
    /// the step has been taken without it. The world would otherwise be stuck on that tick.
    pub fn step(&self) -> Thrown {
        let Parts { world, carried_events, scene, .. } = &mut *self.parts();
        let (tick, mut refusal) = (world.tick() + 1, None);
        for command in scene.iter().flat_map(|scene| scene.commands_at(tick)) {
            refusal = refusal.or(world.apply(command).err());
        }
        carried_events.clear();
        world.step();
        match refusal {
            Some(error) => {
                Err(JsError::new(&format!("tick {tick} went without an input of the scene: {error}")))
            }
            None => Ok(()),
        }
    }

    pub fn tick(&self) -> f64 {
        self.world().tick() as f64
    }

    #[wasm_bindgen(js_name = nextId)]
    pub fn next_id(&self) -> u32 {
        self.world().next_id()
    }

    pub fn hash(&self) -> String {
        self.world().hash().to_string()
    }

    pub fn checksum(&self) -> u64 {
        self.world().checksum()
    }

    pub fn snapshot(&self) -> RawSnapshot {
        RawSnapshot::new(self.world().snapshot())
    }

    #[wasm_bindgen(js_name = saveInto)]
    pub fn save_into(&self, snapshot: &RawSnapshot) {
        self.world().save_into(&mut snapshot.get_mut());
    }

    pub fn restore(&self, snapshot: &RawSnapshot) {
        self.world_mut().restore(&snapshot.get());
        self.note_restore();
    }

    /// Gives a world that has just been restored the events that led to its state, as `events` wrote them.
    #[wasm_bindgen(js_name = carryEvents)]
    pub fn carry_events(&self, events: Vec<f64>) {
        self.parts().carried_events = events;
    }

    #[wasm_bindgen(js_name = startRecording)]
    pub fn start_recording(&self, window: Option<u32>) {
        let mut options = RecordingOptions::new();
        options.window = window.map(u64::from);
        self.world_mut().start_recording_with(options);
    }

    #[wasm_bindgen(js_name = stopRecording)]
    pub fn stop_recording(&self) {
        self.world_mut().stop_recording();
    }

    #[wasm_bindgen(js_name = isRecording)]
    pub fn is_recording(&self) -> bool {
        self.world().is_recording()
    }

    pub fn attach(&self, name: &str, bytes: &[u8]) {
        self.world_mut().attach(name, bytes);
    }

    pub fn replay(&self, through: f64) -> Option<Vec<u8>> {
        Some(self.world().recording_through(through as u64)?.to_bytes())
    }

    pub fn random(&self) -> f64 {
        self.world_mut().random_fraction().to_f64()
    }

    #[wasm_bindgen(js_name = randomBelow)]
    pub fn random_below(&self, bound: u32) -> u32 {
        self.world_mut().random_below(bound)
    }
}
