//! What a world's scripts remember, as the engine's `Game`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use isostep::net::{BotRandom, Game, InputDef, Player, PlayerCommand, checksum};
use isostep::{Error, ShapeId, World};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::convert::Pose;
use crate::data::Data;
use crate::stage::Stage;

/// By node, and then by name.
pub type Variables = BTreeMap<String, BTreeMap<String, Data>>;

/// Nodes are named by their paths in the world.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rules {
    /// In order of arrival.
    pub instances: Vec<Instance>,
    /// The nodes that have been despawned out of an instance that is still there, or out of the world's own scene.
    pub despawned: BTreeSet<String>,
    /// How many scenes each node has spawned.
    pub spawn_counts: BTreeMap<String, u64>,
    pub variables: Variables,
    /// The shapes that touch and whose nodes want to know, sorted.
    pub touches: Vec<Touch>,
    pub players: Vec<Seat>,
    /// Under `verify`, the variables that a tick has changed though they do not roll back. A save loses them as it
    /// loses the variables, so the check that fails names them.
    #[serde(skip_deserializing)]
    pub not_in_rollback_properties: BTreeMap<String, String>,
}

/// A scene that has been put into the world.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Instance {
    pub path: String,
    /// Empty if it came by `add_child`, and so cannot be made again.
    pub scene: String,
    /// Of its root, when it arrived.
    pub pose: Pose,
    /// The id of its first body. With it, equal lists of instances have equal ids.
    pub first_id: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Touch {
    pub shapes: [ShapeId; 2],
    pub nodes: [String; 2],
    /// Only the first node is told.
    pub is_overlap: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub player: i64,
    pub input: Json,
    pub last_input: Json,
}

thread_local! {
    static PLAYING: RefCell<Option<Rc<Stage>>> = const { RefCell::new(None) };
}

/// Has every `Rules` run on this stage during a call. `Game` has no place for a context.
pub fn play_on<T>(stage: &Rc<Stage>, call: impl FnOnce() -> T) -> T {
    let outer = PLAYING.replace(Some(stage.clone()));
    let result = call();
    PLAYING.set(outer);
    result
}

fn stage() -> Rc<Stage> {
    PLAYING.with_borrow(Clone::clone).unwrap_or_else(crate::native::verify::stage)
}

/// A player is a peer's id. The bots of `verify` have names, which get numbers like those.
pub fn player_id(name: &str) -> i64 {
    name.parse().unwrap_or_else(|_| (checksum(name) >> 33) as i64)
}

impl Game for Rules {
    type Input = Json;
    type Command = Data;
    type Error = Error;

    fn tick(
        &mut self,
        world: &mut World,
        players: &[Player<Json>],
        commands: &[PlayerCommand<Data>],
    ) -> Result<(), Error> {
        let stage = stage();
        stage.borrow_world(world, || {
            stage.load(self);
            stage.before_step(players, commands);
        });
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<(), Error> {
        let stage = stage();
        stage.borrow_world(world, || {
            stage.after_step();
            *self = stage.save_tick();
        });
        Ok(())
    }

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        let (mut world, rules) = crate::native::verify::restart();
        world.apply(&isostep::Command::SeedRandom { seed })?;
        Ok((world, rules))
    }

    fn inputs() -> Option<InputDef> {
        Some(stage().inputs.clone())
    }

    fn bot(&self, _: &World, player: &str, random: &mut BotRandom) -> Option<(Json, Vec<Data>)> {
        let stage = stage();
        let command = stage.bot_command(player_id(player), random.below(u32::MAX));
        Some((stage.inputs.random(random).to().ok()?, Vec::from_iter(command)))
    }
}
