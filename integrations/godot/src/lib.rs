//! The native half of the Godot add-on. `addon/` has the other half: the documented classes that scripts see.
//!
//! A [`stage::Stage`] keeps a world's nodes in step with the engine. [`rules::Rules`] is what its scripts remember, as
//! the engine's `Game`, so matches and `isostep verify` need no code of their own.

mod blueprint;
mod convert;
mod data;
mod input;
mod native;
mod nodes;
mod properties;
mod rules;
mod shapes;
mod stage;
mod tiles;

use godot::prelude::*;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Extension;

// SAFETY: the trait asks only that this library keep to the rules of the bindings.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
