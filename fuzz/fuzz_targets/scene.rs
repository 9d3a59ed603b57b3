#![no_main]

use isostep::scene::Scene;
use isostep_fuzz::{STEPS, exercise};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let scene = match Scene::parse(bytes) {
        Ok(scene) => scene,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let mut world = scene.world();
    for _ in 0..STEPS {
        if let Err(error) = scene.step(&mut world) {
            assert!(!error.to_string().is_empty());
            break;
        }
    }
    exercise(&world.snapshot());
});
