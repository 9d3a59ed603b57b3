//! What only `isostep view` calls: playing a replay, reading a whole picture at once, and pairing two runs.

use isostep::replay::Replay;
use isostep::{BodyId, BodyKind};
use wasm_bindgen::prelude::*;

use super::snapshot::RawSnapshot;
use super::world::RawWorld;
use super::{Numbers, Thrown};

#[wasm_bindgen]
pub struct RawReplay(Replay);

#[wasm_bindgen]
impl RawReplay {
    pub fn open(bytes: &[u8]) -> Thrown<Self> {
        Ok(Self(Replay::from_bytes(bytes)?))
    }

    /// The recorded state. The first tick has one, and so does each keyframe.
    pub fn state(&self, tick: f64) -> Thrown<Option<RawSnapshot>> {
        Ok(self.0.state_at(tick as u64)?.map(RawSnapshot::new))
    }

    /// Steps with the commands of the next tick, and returns whether that led to the recorded hash. A command fails
    /// only in a world that has left the recording, so it is skipped.
    pub fn step(&self, raw: &RawWorld) -> bool {
        let world = &mut *raw.world_mut();
        self.0.commands_at(world.tick() + 1).iter().for_each(|command| _ = world.apply(command));
        world.step();
        self.0.hash_at(world.tick()) == Some(world.hash())
    }
}

#[wasm_bindgen]
impl RawWorld {
    /// For each body: its `pose` and its `appearance`, whose look is 0, 1, 2 or 3 if it is static, kinematic,
    /// dynamic or asleep. Then x and y of both anchors of each joint.
    pub fn picture(&self) -> Vec<f64> {
        let (mut out, mut shapes) = (Numbers::default(), Numbers::default());
        for body in self.world().bodies() {
            shapes.0.clear();
            body.shapes().for_each(|(_, def)| _ = shapes.value(def));
            let digest = shapes.0.iter().fold(0u64, |digest, number| {
                let mixed = (digest ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                (mixed ^ (mixed >> 32)).wrapping_add(1)
            });
            let look = match body.kind() {
                BodyKind::Static => 0,
                BodyKind::Kinematic => 1,
                _ => 2 + u32::from(body.is_asleep()),
            };
            out.pose(body).appearance(look, digest);
        }
        self.world().joints().for_each(|joint| _ = out.vec2(joint.anchor_a()).vec2(joint.anchor_b()));
        out.done()
    }

    /// The outlines of a body, as JSON.
    pub fn figure(&self, id: u32) -> Thrown<String> {
        Ok(self.world().body(BodyId::from_bits(id))?.figure().to_json())
    }

    /// For each body that the other world has too, its id here and then there.
    pub fn counterparts(&self, other: &RawWorld) -> Vec<u32> {
        self.world().snapshot().counterparts(&other.world().snapshot()).into_flattened()
    }
}
