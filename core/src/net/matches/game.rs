//! A game's rules and state, and how the protocol gets at them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use xxhash_rust::xxh3::xxh3_64;

use super::wire::{Cursor, put_bytes};
use super::{Application, Cue, HostEvent, HostEventKind, Player};
use crate::net::{EventLedger, Notice, Smoother};
use crate::{Error, Event, Snapshot, World};

/// All that a game keeps outside its world, such as scores and timers, and its rules.
///
/// The rules must depend on nothing but this state, the world and the inputs. A guest clones the state on every
/// predicted tick, with `clone_from` once it has saves to reuse.
pub trait Game: Clone {
    /// The game's logic, before each step of the world. The players are in order of joining.
    ///
    /// # Errors
    /// The world is stepped all the same, on every machine alike, and the update returns the error at its end.
    fn tick(&mut self, world: &mut World, players: &[Player]) -> Result<(), Error>;

    /// Runs after each step of the world: the place to act on its events. In `tick` there are none.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    fn after_step(&mut self, _world: &mut World) -> Result<(), Error> {
        Ok(())
    }

    /// The whole state. Equal states must give equal bytes on every platform.
    fn to_bytes(&self) -> Vec<u8>;

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. The bytes come from the host, and may be anything.
    fn from_bytes(bytes: &[u8]) -> Option<Self>;

    /// Whether a guest's input is one that the game could have made. If not, the host drops that guest.
    fn check_input(_input: &[u8], _player: &str) -> bool {
        true
    }

    /// What differs from another state, a line for each thing. The default names the first byte that does.
    fn diff(&self, other: &Self) -> Vec<String> {
        let (a, b) = (self.to_bytes(), other.to_bytes());
        let first = (0..a.len().max(b.len())).find(|&at| a.get(at) != b.get(at));
        first.map(|at| format!("game: its bytes differ from byte {at}")).into_iter().collect()
    }
}

/// A world and its game at one tick.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MatchState<G> {
    /// The world.
    pub snapshot: Snapshot,
    /// The rest.
    pub game: G,
}

impl<G: Game> MatchState<G> {
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_bytes(&mut bytes, &self.game.to_bytes());
        bytes.extend(self.snapshot.to_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut cursor = Cursor(bytes);
        let game = G::from_bytes(cursor.bytes(usize::MAX)?)?;
        Some(Self { snapshot: Snapshot::from_bytes(cursor.0).ok()?, game })
    }
}

/// A tick at which a guest's state was not the host's. The guest has been repaired since.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Desync<G> {
    /// The tick of both states: the first whose checksums differed, unless the host had it no longer.
    pub tick: u64,
    /// The guest's state.
    pub local: MatchState<G>,
    /// The host's.
    pub host: MatchState<G>,
    /// What differs, with the guest's value first: in the game, and then in the world.
    pub differences: Vec<String>,
}

/// Undrained events and desyncs beyond these are dropped, oldest first.
const MAX_EVENTS: usize = 4096;
const MAX_DESYNCS: usize = 4;

fn push_bounded<T>(list: &mut Vec<T>, item: T, limit: usize) {
    if list.len() == limit {
        list.remove(0);
    }
    list.push(item);
}

/// What a host, a guest or a replay keeps of a [`Game`].
#[derive(Debug)]
pub(super) struct Simulation<G> {
    pub live: Option<(World, G)>,
    saves: Vec<Option<MatchState<G>>>,
    pub smoother: Smoother,
    /// Only a guest simulates a tick twice, so only it has one.
    pub ledger: Option<EventLedger>,
    /// The last notices of an earlier session.
    pub notices: Vec<Notice<Event>>,
    pub events: Vec<HostEvent>,
    pub desyncs: Vec<Desync<G>>,
    error: Option<Error>,
}

impl<G: Game> Simulation<G> {
    pub fn new(live: Option<(World, G)>, ledger: Option<EventLedger>) -> Self {
        let (saves, notices, events, desyncs) = Default::default();
        Self { live, saves, smoother: Smoother::new(), ledger, notices, events, desyncs, error: None }
    }

    /// Lends itself to the protocol, and then returns the first error of the game's rules.
    pub fn drive<T>(
        &mut self,
        send: &mut dyn FnMut(&str, &[u8]),
        action: impl FnOnce(&mut dyn Application) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = action(&mut Driver { simulation: self, send });
        self.error.take().map_or(outcome, Err)
    }

    pub fn saved(&self, slot: usize) -> &MatchState<G> {
        self.saves[slot].as_ref().expect("the protocol reads only slots that it has saved")
    }
}

struct Driver<'a, G> {
    simulation: &'a mut Simulation<G>,
    send: &'a mut dyn FnMut(&str, &[u8]),
}

impl<G: Game> Application for Driver<'_, G> {
    fn step(&mut self, tick: u64, players: &[Player]) {
        let Simulation { live: Some((world, game)), ledger, error, .. } = self.simulation else { return };
        // A restored world has no events, so `tick` must not see the last step's on any machine.
        world.clear_events();
        let before = game.tick(world, players);
        world.step();
        if let Some(ledger) = ledger {
            ledger.record(tick, world.events());
        }
        let after = game.after_step(world);
        *error = error.take().or(before.and(after).err());
    }

    fn save(&mut self, slot: usize) {
        let Simulation { live: Some((world, game)), saves, .. } = self.simulation else { return };
        if saves.len() <= slot {
            saves.resize_with(slot + 1, || None);
        }
        match &mut saves[slot] {
            Some(saved) => {
                world.save_into(&mut saved.snapshot);
                saved.game.clone_from(game);
            }
            empty => *empty = Some(MatchState { snapshot: world.snapshot(), game: game.clone() }),
        }
    }

    fn restore(&mut self, slot: usize) {
        let Simulation { live, saves, .. } = self.simulation;
        if let (Some((world, game)), Some(saved)) = (live, &saves[slot]) {
            world.restore(&saved.snapshot);
            game.clone_from(&saved.game);
        }
    }

    fn checksum(&mut self, slot: usize) -> u64 {
        let saved = self.simulation.saved(slot);
        let mut bytes = saved.game.to_bytes();
        bytes.extend(saved.snapshot.checksum().to_le_bytes());
        xxh3_64(&bytes)
    }

    fn bytes(&mut self, slot: usize) -> Vec<u8> {
        self.simulation.saved(slot).to_bytes()
    }

    fn load(&mut self, bytes: &[u8]) -> bool {
        let Some(MatchState { snapshot, game }) = MatchState::from_bytes(bytes) else { return false };
        self.simulation.live = Some((World::from_snapshot(&snapshot), game));
        true
    }

    fn accepts(&mut self, player: &str, input: &[u8]) -> bool {
        input.is_empty() || G::check_input(input, player)
    }

    fn send(&mut self, player: &str, packet: &[u8]) {
        (self.send)(player, packet);
    }

    fn cue(&mut self, cue: Cue) {
        let Simulation { live: Some((world, _)), smoother, ledger, notices, .. } = self.simulation else {
            return;
        };
        smoother.follow(cue, world);
        if let (Cue::Joined, Some(ledger)) = (cue, ledger) {
            ledger.rewind(0);
            ledger.settle(u64::MAX);
            *notices = core::mem::take(ledger).drain();
        }
    }

    fn report(&mut self, player: &str, kind: HostEventKind) {
        push_bounded(&mut self.simulation.events, HostEvent { player: player.into(), kind }, MAX_EVENTS);
    }

    fn desync(&mut self, tick: u64, local: &[u8], host: &[u8]) {
        let (Some(local), Some(host)) = (MatchState::<G>::from_bytes(local), MatchState::from_bytes(host))
        else {
            return;
        };
        let mut differences = local.game.diff(&host.game);
        differences.extend(local.snapshot.diff(&host.snapshot).iter().map(ToString::to_string));
        push_bounded(&mut self.simulation.desyncs, Desync { tick, local, host, differences }, MAX_DESYNCS);
    }
}
