//! isostep, through its public API. It alone checksums each save.

use std::hint::black_box;

use isostep::{BodyId, Snapshot, World};

use super::{Native, Pose};
use crate::Result;
use crate::scene::Scene;

pub struct Isostep {
    world: World,
    dynamic: Vec<BodyId>,
}

impl Isostep {
    pub fn new(scene: &Scene) -> Result<Self> {
        let world = isostep::scene::Scene::parse(scene.to_json())?.world();
        let dynamic = scene.dynamic_bodies().map(|body| world.find_body(&body.id)).collect::<Option<_>>();
        Ok(Self { dynamic: dynamic.ok_or("a body of the scene is missing from the world")?, world })
    }

    pub fn awake_bodies(&self) -> usize {
        self.dynamic.iter().filter(|&&id| self.world.body(id).is_ok_and(|body| !body.is_asleep())).count()
    }
}

impl Native for Isostep {
    type Save = Option<Snapshot>;

    fn step(&mut self) {
        self.world.step();
    }

    fn save(&self, slot: &mut Self::Save) {
        self.world.save_into(slot.get_or_insert_with(|| self.world.snapshot()));
        black_box(self.world.checksum());
    }

    fn restore(&mut self, slot: &Self::Save) {
        self.world.restore(slot.as_ref().expect("the slot was saved to"));
    }

    fn snapshot_bytes(&self) -> usize {
        self.world.snapshot().to_bytes().len()
    }

    fn poses(&self) -> Vec<Pose> {
        let bodies = self.dynamic.iter().map(|&id| self.world.body(id).expect("no body is removed"));
        bodies.map(|body| [body.position().x, body.position().y, body.angle()].map(|v| v.to_f64())).collect()
    }
}
