//! JSON scenes: a world, and the inputs that it gets on given ticks.
//!
//! ```
//! use isostep::scene::Scene;
//!
//! let scene = Scene::parse(br#"{
//!     "gravity": [0, -10],
//!     "bodies": [{"id": "ball", "position": [0, 4], "shapes": [{"circle": 0.5}]}],
//!     "inputs": [{"tick": 30, "body": "ball", "impulse": [2, 0]}],
//! }"#)?;
//! let mut world = scene.world();
//! while world.tick() < 60 {
//!     scene.step(&mut world)?;
//! }
//! # Ok::<(), isostep::scene::SceneError>(())
//! ```

mod defs;
mod emit;
mod encoding;
mod error;
mod fields;
mod inputs;
mod json;
mod load;
mod read;
mod script;
mod write;

use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;

pub use error::SceneError;
#[doc(hidden)]
pub use inputs::{Action, actions};
pub use write::write;

use self::script::Script;
use crate::{Command, Snapshot, World};

/// The largest scene file.
pub const MAX_BYTES: usize = 32 << 20;

/// The JSON Schema of a scene, for editors.
pub const SCHEMA: &str = include_str!("scene.schema.json");

/// A scene that has been read and checked.
#[derive(Clone)]
pub struct Scene {
    name: Option<String>,
    start: Snapshot,
    script: Script,
    /// Lets an input that fails in play be shown in its place.
    text: String,
}

impl Scene {
    /// Reads the contents of a scene file: UTF-8 or UTF-16, with comments and trailing commas allowed.
    ///
    /// # Errors
    /// The first fault, with its place. Inputs are checked too, without simulating.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, SceneError> {
        let text = encoding::decode(bytes.as_ref())?;
        json::parse(&text).and_then(|root| load::scene(&root, &text)).map_err(|fault| fault.locate(&text))
    }

    /// The name that the file gives itself. It is in no hash.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// A new world at tick 0.
    pub fn world(&self) -> World {
        World::from_snapshot(&self.start)
    }

    /// The inputs to apply, in order, just before the step that produces `tick`.
    pub fn commands_at(&self, tick: u64) -> impl Iterator<Item = &Command> {
        self.script.at(tick).map(|input| &input.command)
    }

    /// Every input with the ticks on which it applies, in the order of the file.
    pub fn inputs(&self) -> impl Iterator<Item = (RangeInclusive<u64>, &Command)> {
        self.script.listed().map(|input| (input.tick..=input.until, &input.command))
    }

    /// Applies the inputs of the world's next tick, and steps it.
    ///
    /// # Errors
    /// If the world refuses an input, say because it comes from another scene. The inputs before that one
    /// have been applied, and the world has not stepped.
    pub fn step(&self, world: &mut World) -> Result<(), SceneError> {
        self.script.apply(world.tick().wrapping_add(1), world).map_err(|fault| fault.locate(&self.text))?;
        world.step();
        Ok(())
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("name", &self.name).finish_non_exhaustive()
    }
}
