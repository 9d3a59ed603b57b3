//! Editing shapes and materials. A dynamic body's mass follows, and it wakes. Any other wakes what is near the shape.

use super::World;
use crate::command::{BodyEdit, Command};
use crate::def::{BodyId, ShapeDef, ShapeId};
use crate::error::{Error, check_count};
use crate::limits::MAX_SHAPES;
use crate::state::{RigidBody, StoredBodyDef};

impl World {
    /// A shape, as it was given.
    pub fn shape(&self, id: ShapeId) -> Result<&ShapeDef, Error> {
        let shape = self.state.body(self.place(id.body)?).0.shape(id.index);
        shape.map(|shape| &shape.def).ok_or(Error::UnknownShape(id))
    }

    /// Adds a shape to a body. Indexes count up, and after 65,534 begin again with those that are free.
    pub fn add_shape(&mut self, body: BodyId, def: &ShapeDef) -> Result<ShapeId, Error> {
        let command = || Command::body(body, BodyEdit::AddShape { def: def.clone().into() });
        self.record_edit(|world| world.create_shape(body, def), command)
    }

    /// Removes a shape. The body's other shapes keep their ids.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        self.apply(&Command::body(id.body, BodyEdit::RemoveShape { shape: id.index }))
    }

    /// Replaces a shape, keeping its id.
    pub fn set_shape(&mut self, id: ShapeId, def: &ShapeDef) -> Result<(), Error> {
        let command =
            || Command::body(id.body, BodyEdit::SetShape { shape: id.index, def: def.clone().into() });
        self.record_edit(|world| world.change_shape(id, &|shape| shape.clone_from(def)), command)
    }

    pub(super) fn create_shape(&mut self, body: BodyId, def: &ShapeDef) -> Result<ShapeId, Error> {
        let rigid_body = self.state.body(self.place(body)?).0;
        check_count("shapes on a body", rigid_body.data.shapes.len() + 1, MAX_SHAPES)?;
        // Going round, an index is not given again soon after its shape has been removed.
        let mut index = rigid_body.def.next_shape % MAX_SHAPES as u16;
        while rigid_body.shape(index).is_some() {
            index = (index + 1) % MAX_SHAPES as u16;
        }
        self.put_shape(body.shape(index), Some(def.clone()))?;
        self.log_arrival(super::Arrival::ShapeAdded(body.shape(index)));
        Ok(body.shape(index))
    }

    pub(super) fn destroy_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        self.shape(id)?;
        self.put_shape(id, None)
    }

    pub(super) fn change_shape(&mut self, id: ShapeId, edit: &dyn Fn(&mut ShapeDef)) -> Result<(), Error> {
        let old = self.shape(id)?;
        let mut def = old.clone();
        edit(&mut def);
        if def == *old { Ok(()) } else { self.put_shape(id, Some(def)) }
    }

    /// Adds, replaces or removes one shape, if that is valid.
    fn put_shape(&mut self, id: ShapeId, shape: Option<ShapeDef>) -> Result<(), Error> {
        let (place, units) = (self.place(id.body)?, self.state.settings.units);
        let old = self.state.body(place).0;
        let next_shape = if old.shape(id.index).is_none() { id.index + 1 } else { old.def.next_shape };
        let (def, mut shapes) = (StoredBodyDef { next_shape, ..old.def.clone() }, old.data.shapes.clone());
        match shape {
            Some(shape) => shapes.put(id.index, shape, def.kind, units)?,
            None => shapes.set(id.index.into(), None),
        }
        let place = self.disturb(place, Some(id.index));
        self.replace(place, RigidBody::new(def, shapes, units));
        Ok(())
    }
}
