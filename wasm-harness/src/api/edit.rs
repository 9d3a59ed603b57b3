//! Edits. Each arrives as the command that it is, so a new command needs no export.

use isostep::{BodyDef, BodyEdit, BodyId, Command, JointDef, JointId, ShapeDef};
use wasm_bindgen::prelude::*;

use super::Thrown;
use super::declared::decode;
use super::world::RawWorld;

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = editWorld)]
    pub fn edit_world(&self, command: &[f64]) -> Thrown {
        self.apply(&decode(command))
    }

    #[wasm_bindgen(js_name = editBody)]
    pub fn edit_body(&self, id: u32, edit: &[f64]) -> Thrown {
        self.apply(&Command::body(BodyId::from_bits(id), decode::<BodyEdit>(edit)))
    }

    #[wasm_bindgen(js_name = editJoint)]
    pub fn edit_joint(&self, id: u32, edit: &[f64]) -> Thrown {
        self.apply(&Command::joint(JointId::from_bits(id), decode(edit)))
    }

    pub fn spawn(&self, def: &[f64]) -> Thrown<u32> {
        Ok(self.world_mut().spawn(&decode::<BodyDef>(def))?.to_bits())
    }

    /// Returns the shape's index.
    #[wasm_bindgen(js_name = addShape)]
    pub fn add_shape(&self, id: u32, def: &[f64]) -> Thrown<u16> {
        Ok(self.world_mut().add_shape(BodyId::from_bits(id), &decode::<ShapeDef>(def))?.index)
    }

    #[wasm_bindgen(js_name = addJoint)]
    pub fn add_joint(&self, def: &[f64]) -> Thrown<u32> {
        Ok(self.world_mut().add_joint(&decode::<JointDef>(def))?.to_bits())
    }
}
