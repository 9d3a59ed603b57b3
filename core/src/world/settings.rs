//! Reads and edits any declared setting, so that a new one needs no method or command of its own.

use super::World;
use crate::command::{BodyEdit, Command, JointEdit};
use crate::def::{BodyId, BodySettings, JointId, JointSettings, ShapeDef, ShapeId, WorldSettings};
use crate::error::Error;
use crate::math::round::{bound, narrow};
use crate::schema::{Changes, Record, check_editable};
use crate::state::{MAX_CONTACT_IMPULSE, Settings};

impl World {
    /// The world's settings, as they were given.
    pub fn settings(&self) -> WorldSettings {
        self.state.settings.given
    }

    /// Changes any of the world's settings but its tick rate and its units. A change wakes every body.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut WorldSettings)) -> Result<(), Error> {
        self.edit_record(
            self.settings(),
            edit,
            |world, &new| world.configure(new),
            |changes| Command::Settings { changes },
        )
    }

    /// Changes any of a body's settings. A change wakes it.
    ///
    /// ```
    /// # use isostep::{BodyDef, World, WorldDef};
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # let shot = world.spawn(&BodyDef::dynamic())?;
    /// world.edit_body(shot, |settings| settings.bullet = true)?;
    /// assert!(world.body(shot)?.settings().bullet);
    /// # Ok::<(), isostep::Error>(())
    /// ```
    pub fn edit_body(&mut self, id: BodyId, edit: impl FnOnce(&mut BodySettings)) -> Result<(), Error> {
        self.edit_record(
            self.body(id)?.settings(),
            edit,
            |world, &new| world.edit_def(id, &|def| def.settings = new),
            |changes| Command::body(id, BodyEdit::Settings { changes }),
        )
    }

    /// Changes any fields of a shape. A dynamic body wakes, and its mass follows. Any other wakes what is near the shape.
    pub fn edit_shape(&mut self, id: ShapeId, edit: impl FnOnce(&mut ShapeDef)) -> Result<(), Error> {
        self.edit_record(
            self.shape(id)?.clone(),
            edit,
            |world, new| world.change_shape(id, &|def| def.clone_from(new)),
            |changes| Command::body(id.body, BodyEdit::Shape { shape: id.index, changes }),
        )
    }

    /// Changes any of a joint's settings. A change wakes its bodies.
    pub fn edit_joint(&mut self, id: JointId, edit: impl FnOnce(&mut JointSettings)) -> Result<(), Error> {
        self.edit_record(
            self.joint(id)?.settings(),
            edit,
            |world, &new| world.change_joint(id, &|joint| joint.settings = new),
            |changes| Command::joint(id, JointEdit::Settings { changes }),
        )
    }

    /// Stores an edited copy of `old`. The list of changes allocates, so it is made only for a recording.
    fn edit_record<T: Record + Clone>(
        &mut self,
        old: T,
        edit: impl FnOnce(&mut T),
        store: impl FnOnce(&mut Self, &T) -> Result<(), Error>,
        command: impl FnOnce(Changes<T>) -> Command,
    ) -> Result<(), Error> {
        let mut new = old.clone();
        edit(&mut new);
        check_editable(T::TYPE, &old, &new)?;
        self.record_edit(|world| store(world, &new), || command(Changes::between(&old, &new)))
    }

    pub(super) fn configure(&mut self, given: WorldSettings) -> Result<(), Error> {
        let settings = Settings::new(given)?;
        if settings != self.state.settings {
            let old_rate = core::mem::replace(&mut self.state.settings, settings).substep_rate();
            self.scratch.broad.invalidate();
            self.state.wake_all();
            if old_rate != settings.substep_rate() {
                self.rescale_warm_start(old_rate);
            }
        }
        Ok(())
    }

    /// Stored impulses are per substep. Contacts keep their forces, and joints start again as after an edit.
    fn rescale_warm_start(&mut self, old_rate: i64) {
        let rate = self.state.settings.substep_rate();
        for impulse in self.state.contacts.iter_mut().flat_map(|contact| &mut contact.impulses) {
            *impulse = narrow(bound(i64::from(*impulse) * old_rate / rate, MAX_CONTACT_IMPULSE.into()));
        }
        self.state.joint_states.iter_mut().for_each(|joint| joint.impulses = Default::default());
    }
}
