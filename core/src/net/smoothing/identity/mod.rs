//! Names for bodies, shapes and joints that a rollback does not mix up.

mod birth;

use alloc::vec::Vec;

use birth::{Birth, Likeness, Thing, inherit};

use crate::world::Arrival;
use crate::{BodyId, JointId, ShapeId, World};

/// What a rollback undid may come back for this long, as when an input reaches the host late.
const UNDONE_SECONDS: u64 = 1;
/// What has been removed is forgotten after this long or twice as long, when no rollback can bring it back.
const SWEEP_SECONDS: u64 = 8;
/// The most births that wait to be made again, which bounds the work of matching.
const MAX_UNDONE: usize = 1024;

// An identity of something older than its `Identities` is its id, with these added. Others are counted out.
const JOINT: u64 = 1 << 32;
const SHAPE_SHIFT: u32 = 40;
const FIRST_COUNTED: u64 = 1 << 33;

/// Stands for one body, shape or joint through rollbacks. It means something only to the [`Identities`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity(u64);

impl Identity {
    /// As a number, for a table outside Rust.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The identity that [`to_bits`](Self::to_bits) gave this number for.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Of a shape that this body was spawned with.
    fn shape(self, index: u16) -> Self {
        Self(self.0 | (u64::from(index) + 1) << SHAPE_SHIFT)
    }

    /// The body's and the index, if [`shape`](Self::shape) made it, and otherwise itself.
    fn split(self) -> (Self, Option<u16>) {
        (Self(self.0 % (1 << SHAPE_SHIFT)), (self.0 >> SHAPE_SHIFT).checked_sub(1).map(|index| index as u16))
    }

    /// Itself, after the replacements that [`Identities::match_births`] reported.
    pub(super) fn renamed(self, renamed: &[[Self; 2]]) -> Self {
        let (owner, index) = self.split();
        let owner = renamed.iter().find(|[old, _]| *old == owner).map_or(owner, |[_, new]| *new);
        index.map_or(owner, |index| owner.shape(index))
    }
}

/// Follows a world through its rollbacks, so that a sprite or a sound stays with its own body.
///
/// Ids come from a counter that rolls back. If another player turns out to have fired first, the id of your shot now
/// names theirs. Key whatever you keep outside the game's state by [`Identity`] instead.
///
/// What is made again after a rollback takes over the identity of the likest thing that the rollback undid: a body
/// of the same name, or else of the same shape that was spawned within a metre. What is not made again keeps its
/// identity to itself, which then finds nothing. A [key](crate::BodyDef::key) is always the same identity.
///
/// ```
/// use isostep::net::Identities;
/// use isostep::{BodyDef, ShapeDef, World, WorldDef};
///
/// let shot = |lane: i32| BodyDef::dynamic().position((0, lane)).velocity((20, 0)).shape(ShapeDef::circle(1));
/// let (mut world, mut identities) = (World::new(&WorldDef::new())?, Identities::new());
/// identities.update(&world);
/// let before = world.snapshot();
/// let predicted = world.spawn(&shot(0))?;
/// identities.update(&world);
/// let mine = identities.of_body(predicted);
///
/// world.restore(&before);
/// let theirs = world.spawn(&shot(5))?;
/// let again = world.spawn(&shot(0))?;
/// identities.update(&world);
/// assert_eq!((theirs, identities.body(&world, mine)), (predicted, Some(again)));
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Identities {
    /// Those of the present timeline, sorted by thing.
    births: Vec<Birth>,
    undone: Vec<Birth>,
    /// How much of the world's log has been read.
    mark: u64,
    /// The first id that has not been seen in the present timeline. `None` before the first update.
    next_id: Option<u32>,
    counted: u64,
    last_sweep: u64,
    has_unmatched: bool,
}

impl Identities {
    /// Identities for one world. Make new ones for another world, or another match.
    pub fn new() -> Self {
        Self::default()
    }

    /// Catches up with the world. Call it once a frame, after all its rollbacks and steps.
    pub fn update(&mut self, world: &World) {
        self.observe(world);
        self.match_births(world);
    }

    /// The identity of a body, as of the last update.
    pub fn of_body(&self, id: BodyId) -> Identity {
        self.born(Thing::Body(id)).unwrap_or(Identity(id.to_bits().into()))
    }

    /// The identity of a shape, as of the last update.
    pub fn of_shape(&self, id: ShapeId) -> Identity {
        self.born(Thing::Shape(id)).unwrap_or_else(|| self.of_body(id.body).shape(id.index))
    }

    /// The identity of a joint, as of the last update.
    pub fn of_joint(&self, id: JointId) -> Identity {
        self.born(Thing::Joint(id)).unwrap_or(Identity(JOINT + u64::from(id.to_bits())))
    }

    /// The present id of a body, if it is in the world.
    pub fn body(&self, world: &World, identity: Identity) -> Option<BodyId> {
        let id =
            if let Some(Thing::Body(id)) = self.thing(identity) { id } else { BodyId(identity.0 as u32) };
        (self.of_body(id) == identity && world.contains(id)).then_some(id)
    }

    /// The present id of a shape, if it is in the world.
    pub fn shape(&self, world: &World, identity: Identity) -> Option<ShapeId> {
        let id = match (self.thing(identity), identity.split()) {
            (Some(Thing::Shape(id)), _) => id,
            (_, (body, index)) => self.body(world, body)?.shape(index?),
        };
        (self.of_shape(id) == identity && world.shape(id).is_ok()).then_some(id)
    }

    /// The present id of a joint, if it is in the world.
    pub fn joint(&self, world: &World, identity: Identity) -> Option<JointId> {
        let id =
            if let Some(Thing::Joint(id)) = self.thing(identity) { id } else { JointId(identity.0 as u32) };
        (self.of_joint(id) == identity && world.joint(id).is_ok()).then_some(id)
    }

    /// Notes what has been made and undone. New things have identities of their own until they are matched.
    pub(super) fn observe(&mut self, world: &World) {
        let mark = core::mem::replace(&mut self.mark, world.arrivals.end());
        let Some(mut next_id) = self.next_id.replace(world.next_id()) else { return };
        for (tick, arrival) in world.arrivals.since(mark) {
            match arrival {
                Arrival::Spawned { body, position, velocity } if body.key().is_none() => {
                    let birth = self.add(Thing::Body(body), tick);
                    (birth.position, birth.velocity) = (position, velocity);
                }
                Arrival::JointAdded(joint) if joint.key().is_none() => {
                    _ = self.add(Thing::Joint(joint), tick)
                }
                Arrival::ShapeAdded(shape) => _ = self.add(Thing::Shape(shape), tick),
                Arrival::Restored { next_id: restored } => {
                    next_id = next_id.min(restored);
                    self.undo(&|birth| match birth.thing {
                        Thing::Shape(_) if birth.tick > tick => true,
                        thing => thing.counted_id() >= Some(restored),
                    });
                }
                _ => {}
            }
        }
        self.add_unlogged(world, next_id);
        if self.has_unmatched {
            for birth in self.births.iter_mut().filter(|birth| !birth.is_matched && birth.likeness.is_none())
            {
                birth.likeness = Likeness::of(birth.thing, world);
            }
        }
    }

    /// Treats all that was made from `tick` on as undone. A state from a server may give their ids to others.
    pub(super) fn distrust(&mut self, tick: u64) {
        let guessed =
            self.births.iter().filter(|birth| birth.tick >= tick && !matches!(birth.thing, Thing::Shape(_)));
        self.next_id = guessed.filter_map(|birth| birth.thing.counted_id()).chain(self.next_id).min();
        self.undo(&|birth| birth.tick >= tick && !matches!(birth.thing, Thing::Shape(_)));
    }

    /// Lets new things take over the identities of those that were undone. It returns each identity that was
    /// replaced, with the one that replaced it.
    pub(super) fn match_births(&mut self, world: &World) -> Vec<[Identity; 2]> {
        let mut renamed = Vec::new();
        if core::mem::take(&mut self.has_unmatched) {
            // Bodies first, since a shape or a joint is known by its bodies.
            for are_bodies in [true, false] {
                if !are_bodies {
                    self.note_owners(world);
                }
                let is_due =
                    |birth: &Birth| !birth.is_matched && matches!(birth.thing, Thing::Body(_)) == are_bodies;
                let mut born: Vec<_> = self.births.iter_mut().filter(|birth| is_due(birth)).collect();
                inherit(&mut born, &mut self.undone, world, &mut renamed);
            }
        }
        self.forget_the_old(world);
        renamed
    }

    fn note_owners(&mut self, world: &World) {
        for index in 0..self.births.len() {
            let bodies = match self.births[index].thing {
                _ if self.births[index].is_matched => continue,
                Thing::Shape(id) => [Some(id.body), None],
                Thing::Joint(id) => {
                    world.joint(id).map_or([None; 2], |j| [Some(j.body_a()), Some(j.body_b())])
                }
                Thing::Body(_) => continue,
            };
            self.births[index].owners = bodies.map(|body| body.map(|body| self.of_body(body)));
        }
    }

    /// Adds the bodies and joints from id `first` on that came with a snapshot, or that the log has dropped.
    fn add_unlogged(&mut self, world: &World, first: u32) {
        let ids = first..world.next_id();
        // A snapshot of another match may be millions of ids on.
        let things: Vec<_> = if ids.len() <= world.body_count() + MAX_UNDONE {
            ids.flat_map(|id| [Thing::Body(BodyId(id)), Thing::Joint(JointId(id))]).collect()
        } else {
            let bodies = world.bodies().map(|body| Thing::Body(body.id()));
            let all = bodies.chain(world.joints().map(|joint| Thing::Joint(joint.id())));
            all.filter(|thing| thing.counted_id() >= Some(first)).collect()
        };
        for thing in things {
            if self.born(thing).is_none() && thing.exists(world) {
                let birth = self.add(thing, world.tick());
                if let Thing::Body(id) = thing
                    && let Ok(body) = world.body(id)
                {
                    (birth.position, birth.velocity) = (body.position(), body.velocity());
                }
            }
        }
    }

    fn add(&mut self, thing: Thing, tick: u64) -> &mut Birth {
        // Only a shape can be here already: one that was added at the very tick that has been restored.
        if self.born(thing).is_some() {
            self.undo(&|birth| birth.thing == thing);
        }
        self.counted += 1;
        self.has_unmatched = true;
        let index = self.births.partition_point(|birth| birth.thing < thing);
        self.births.insert(index, Birth::new(thing, Identity(FIRST_COUNTED + self.counted), tick));
        &mut self.births[index]
    }

    fn undo(&mut self, is_undone: &dyn Fn(&Birth) -> bool) {
        // Nobody has been told the identity of one that was never matched.
        self.undone
            .extend(self.births.extract_if(.., |birth| is_undone(birth)).filter(|birth| birth.is_matched));
        self.undone.drain(..self.undone.len().saturating_sub(MAX_UNDONE));
    }

    fn forget_the_old(&mut self, world: &World) {
        let (tick, rate) = (world.tick(), u64::from(world.tick_rate()));
        self.undone.retain(|birth| tick <= birth.tick + UNDONE_SECONDS * rate);
        if tick.abs_diff(self.last_sweep) >= SWEEP_SECONDS * rate {
            self.last_sweep = tick;
            self.births.retain_mut(|birth| {
                let is_gone = !birth.thing.exists(world);
                !(core::mem::replace(&mut birth.was_gone, is_gone) && is_gone)
            });
        }
    }

    fn born(&self, thing: Thing) -> Option<Identity> {
        let index = self.births.binary_search_by_key(&thing, |birth| birth.thing).ok()?;
        Some(self.births[index].identity)
    }

    fn thing(&self, identity: Identity) -> Option<Thing> {
        let counted = if identity.0 >= FIRST_COUNTED { &self.births[..] } else { &[] };
        counted.iter().find(|birth| birth.identity == identity).map(|birth| birth.thing)
    }
}
