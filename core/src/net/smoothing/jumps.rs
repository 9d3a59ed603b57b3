//! Which bodies were spawned or teleported, and so must not be drawn on their way from anywhere else.

use alloc::vec::Vec;

use crate::world::Arrival;
use crate::{BodyId, Vec2, World};

/// The last time that a body was put somewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    body: BodyId,
    /// The world's tick at the time.
    pub tick: u64,
    pub position: Vec2,
    /// Whether it was teleported in the tick before too. A game that moves a body so on every tick means it to glide.
    pub is_repeated: bool,
    pub is_teleport: bool,
}

/// The jumps in a stretch of a world's log.
#[derive(Clone, Debug, Default)]
pub(super) struct Jumps {
    /// Sorted by body.
    list: Vec<Jump>,
    /// How much of the log has been read.
    mark: u64,
}

impl Jumps {
    /// Reads the rest of the log.
    pub fn update(&mut self, world: &World) {
        for (tick, arrival) in world.arrivals.since(self.mark) {
            if let Arrival::Restored { .. } = arrival {
                self.forget_from(tick);
            } else if let Some(jump) = Jump::of(tick, arrival) {
                match self.list.binary_search_by_key(&jump.body, |jump| jump.body) {
                    Ok(index) => self.list[index] = jump.after(Some(self.list[index])),
                    Err(index) => self.list.insert(index, jump),
                }
            }
        }
        self.mark = world.arrivals.end();
    }

    /// A jump at the very tick that was restored may still stand. Forgetting it costs one correction its smoothing.
    fn forget_from(&mut self, tick: u64) {
        self.list.retain(|jump| jump.tick < tick);
    }

    /// Forgets the jumps before `tick`.
    pub fn forget_before(&mut self, tick: u64) {
        self.list.retain(|jump| jump.tick >= tick);
    }

    /// A body's last jump, up to the last update.
    pub fn get(&self, body: BodyId) -> Option<Jump> {
        self.list.binary_search_by_key(&body, |jump| jump.body).ok().map(|index| self.list[index])
    }

    /// Whether any body may have made a jump [since the last update](Self::since_update).
    pub fn has_news(&self, world: &World) -> bool {
        self.news(world).next().is_some()
    }

    /// A body's jump since the last update, if it has made one in the last tick.
    pub fn since_update(&self, world: &World, body: BodyId) -> Option<Jump> {
        self.news(world).filter_map(|(tick, arrival)| Jump::of(tick, arrival)).find(|jump| jump.body == body)
    }

    /// Newest first. Without updates, as on a host with no local player, the rest of the log is of any age.
    fn news<'a>(&self, world: &'a World) -> impl Iterator<Item = (u64, Arrival)> + 'a {
        world.arrivals.since(self.mark).rev().take_while(|(tick, _)| tick + 1 >= world.tick())
    }
}

impl Jump {
    fn of(tick: u64, arrival: Arrival) -> Option<Self> {
        let (body, position, is_teleport) = match arrival {
            Arrival::Spawned { body, position, .. } => (body, position, false),
            Arrival::Teleported { body, position } => (body, position, true),
            _ => return None,
        };
        Some(Self { body, tick, position, is_repeated: false, is_teleport })
    }

    fn after(self, last: Option<Self>) -> Self {
        let follows = |last: Self| {
            last.is_teleport && (last.tick + 1 == self.tick || (last.tick == self.tick && last.is_repeated))
        };
        Self { is_repeated: self.is_teleport && last.is_some_and(follows), ..self }
    }
}
