//! Editing shapes and materials. The body's mass follows, and the body wakes.

use super::World;
use crate::def::{BodyId, Filter, ShapeDef, ShapeId};
use crate::error::{Error, check_count};
use crate::limits::MAX_SHAPES;
use crate::math::Fx;
use crate::replay::{BodyEdit, Command};

impl World {
    /// A shape, as it was given.
    pub fn shape(&self, id: ShapeId) -> Result<&ShapeDef, Error> {
        Ok(&self.state.body(self.place(id.body)?).0.def.shapes[self.shape_position(id)?].1)
    }

    /// Adds a shape to a body.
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

    /// Sets a shape's friction.
    pub fn set_friction(&mut self, id: ShapeId, friction: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id.body, BodyEdit::Friction { shape: id.index, friction: friction.into() }))
    }

    /// Sets a shape's restitution.
    pub fn set_restitution(&mut self, id: ShapeId, restitution: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(
            id.body,
            BodyEdit::Restitution { shape: id.index, restitution: restitution.into() },
        ))
    }

    /// Sets a shape's density.
    pub fn set_density(&mut self, id: ShapeId, density: impl Into<Fx>) -> Result<(), Error> {
        self.apply(&Command::body(id.body, BodyEdit::Density { shape: id.index, density: density.into() }))
    }

    /// Sets what a shape meets.
    pub fn set_filter(&mut self, id: ShapeId, filter: Filter) -> Result<(), Error> {
        self.apply(&Command::body(id.body, BodyEdit::Filter { shape: id.index, filter }))
    }

    pub(super) fn create_shape(&mut self, body: BodyId, def: &ShapeDef) -> Result<ShapeId, Error> {
        let index = self.state.body(self.place(body)?).0.def.next_shape;
        check_count("shapes on a body", usize::from(index) + 1, MAX_SHAPES)?;
        self.edit_def(body, &|stored| {
            stored.shapes.push((index, def.clone()));
            stored.next_shape += 1;
        })?;
        Ok(body.shape(index))
    }

    pub(super) fn destroy_shape(&mut self, id: ShapeId) -> Result<(), Error> {
        let position = self.shape_position(id)?;
        self.edit_def(id.body, &|def| drop(def.shapes.remove(position)))
    }

    #[inline(never)]
    pub(super) fn change_shape(&mut self, id: ShapeId, edit: &dyn Fn(&mut ShapeDef)) -> Result<(), Error> {
        let position = self.shape_position(id)?;
        self.edit_def(id.body, &|def| edit(&mut def.shapes[position].1))
    }

    pub(super) fn shape_position(&self, id: ShapeId) -> Result<usize, Error> {
        let shapes = &self.state.body(self.place(id.body)?).0.def.shapes;
        shapes.binary_search_by_key(&id.index, |shape| shape.0).map_err(|_| Error::UnknownShape(id))
    }
}
