//! A world's nodes, kept in step with the engine and with the scripts' saved state.
//!
//! Scripts call back into the stage while it calls them. So it is shared, and holds no borrow across a call that
//! may run a script.

mod effects;
mod follow;
mod live;
mod member;
mod poses;
mod session;
mod setters;
mod tick;
mod touches;
mod tree;
mod variables;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::Os;
use godot::prelude::*;
use isostep::World;
use isostep::net::InputDef;
pub use member::Member;
pub use session::Session;

use crate::blueprint::{self, world_of};
use crate::rules::{Rules, Variables};
use crate::{Result, input};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    Tick,
    /// Nodes are being read, or are entering or leaving the tree. That happens at other times on each machine, so
    /// their scripts may change nothing.
    Arranging,
    /// Variables are being restored. The world has what their setters would do to it already.
    Restoring,
}

/// What to do about a variable that a tick changes though it does not roll back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audit {
    Ignore,
    Report,
    /// Put it in the state, where `verify` finds it.
    Record,
}

pub struct Stage {
    pub root: Gd<Node>,
    pub inputs: InputDef,
    pub audit: Cell<Audit>,
    /// Outside a match, the world. In a match, the session's own is here during each tick.
    world: RefCell<World>,
    session: RefCell<Option<Session>>,
    in_match: Cell<bool>,
    phase: Cell<Phase>,
    /// The state that the nodes have now. Its `variables` are in the nodes, and so are empty here.
    state: RefCell<Rules>,
    tree: RefCell<tree::Tree>,
    poses: RefCell<poses::Poses>,
    setters: setters::Setters,
    ticker: RefCell<tick::Ticker>,
    effects: RefCell<effects::Effects>,
    /// The variables that the last tick left, until a script may have run outside a tick.
    known_variables: RefCell<Option<Variables>>,
    /// The node whose callback is running.
    caller: RefCell<Option<Rc<Member>>>,
}

impl Stage {
    /// The stage of the world that a node is in, up to date with the tree.
    pub fn of(node: &Gd<Node>) -> Result<Rc<Self>> {
        let space = world_of(node).filter(|space| space.is_inside_tree());
        let mut space = space.ok_or("it is not inside an IsostepWorld2D that is in the scene tree")?;
        let existing = space.bind().stage.clone();
        if let Some(stage) = existing {
            stage.follow_tree();
            return Ok(stage);
        }
        let root = space.clone().upcast();
        let world = World::new(&blueprint::world_def(&root)?)?;
        let stage = Rc::new(Self {
            inputs: input::declaration(&root)?,
            root,
            audit: Cell::new(Audit::Ignore),
            ticker: RefCell::new(tick::Ticker::new(world.tick_rate())),
            world: RefCell::new(world),
            session: RefCell::default(),
            in_match: Cell::new(false),
            phase: Cell::new(Phase::Idle),
            state: RefCell::default(),
            tree: RefCell::default(),
            poses: RefCell::default(),
            setters: Default::default(),
            effects: RefCell::default(),
            known_variables: RefCell::default(),
            caller: RefCell::default(),
        });
        space.bind_mut().stage = Some(stage.clone());
        stage.populate();
        Ok(stage)
    }

    /// Acts on a node if it is in a running world already.
    pub fn with_member<T>(node: &Gd<Node>, act: impl FnOnce(&Self, &Rc<Member>) -> T) -> Option<T> {
        let stage = world_of(node)?.bind().stage.clone()?;
        stage.member(node).map(|member| act(&stage, &member))
    }

    pub fn read<T>(&self, read: impl FnOnce(&World) -> T) -> T {
        let session = self.session.try_borrow();
        match session.as_ref().ok().and_then(|session| session.as_ref()?.world()) {
            Some(world) => read(world),
            None => read(&self.world.borrow()),
        }
    }

    /// Changes the world, if that is allowed now.
    pub fn edit<T: Default>(&self, edit: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
        if self.phase.get() == Phase::Restoring {
            return Ok(T::default());
        }
        self.check_editable()?;
        edit(&mut self.world.borrow_mut())
    }

    fn check_editable(&self) -> Result {
        match self.phase.get() {
            Phase::Idle if self.in_match.get() => {
                Err("in a match the world changes only within a tick. Send a command, or use `_tick`".into())
            }
            Phase::Idle | Phase::Tick => Ok(()),
            Phase::Arranging | Phase::Restoring => {
                Err("a node cannot change the world as it enters or leaves the \
                tree, because a rollback would not repeat that. Do it after `spawn` returns"
                    .into())
            }
        }
    }

    /// Refuses what makes sense only between the ticks of a world that is in no match.
    fn check_idle(&self) -> Result {
        match self.phase.get() {
            _ if self.in_match.get() => Err("its match decides which tick the world is at".into()),
            Phase::Idle => Ok(()),
            _ => Err("that cannot be done from within a tick".into()),
        }
    }

    fn during<T>(&self, phase: Phase, call: impl FnOnce() -> T) -> T {
        let outer = self.phase.replace(phase);
        let result = call();
        self.phase.set(outer);
        result
    }

    /// Makes a session's world the one that scripts see, during a call.
    pub fn borrow_world(&self, world: &mut World, call: impl FnOnce()) {
        std::mem::swap(&mut *self.world.borrow_mut(), world);
        call();
        std::mem::swap(&mut *self.world.borrow_mut(), world);
    }

    /// Starts to report variables that do not roll back, unless this is a release build of the game.
    fn expect_rollbacks(&self) {
        if self.audit.get() == Audit::Ignore && Os::singleton().is_debug_build() {
            self.audit.set(Audit::Report);
        }
    }

    /// All that the scripts remember.
    pub fn save(&self) -> Rules {
        let variables = self.save_variables();
        Rules { variables, ..self.state.borrow().clone() }
    }

    /// The same at the end of a match's tick, which the next one usually goes on from.
    pub fn save_tick(&self) -> Rules {
        let rules = self.save();
        self.known_variables.replace(Some(rules.variables.clone()));
        rules
    }

    /// Makes the nodes those of a saved state. The world must be at that state already.
    pub fn load(&self, rules: &Rules) {
        let is_arranged = {
            let state = self.state.borrow();
            state.instances == rules.instances && state.despawned == rules.despawned
        };
        let old = self.state.replace(Rules {
            instances: rules.instances.clone(),
            despawned: rules.despawned.clone(),
            spawn_counts: rules.spawn_counts.clone(),
            variables: Default::default(),
            touches: rules.touches.clone(),
            players: rules.players.clone(),
            not_in_rollback_properties: rules.not_in_rollback_properties.clone(),
        });
        if !is_arranged {
            self.arrange(&old.instances);
        }
        if self.known_variables.take().is_none_or(|known| !is_arranged || known != rules.variables) {
            self.load_variables(&rules.variables);
        }
    }
}
