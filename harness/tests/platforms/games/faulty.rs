//! A match with the faults that real games have. The tens of the seed choose one, so one build serves every test.

use std::collections::HashMap;
use std::hint::black_box;
use std::sync::{Arc, Mutex, OnceLock};

use isostep::net::{self, Game, InputDef, Player, PlayerCommand, Value, ValueLimits};
use isostep::{Error, World, WorldDef};
use serde::{Deserialize, Serialize};

const FORGETFUL_CLONE: u64 = 1;
const SHARED_CLONE: u64 = 2;
const ORDERED_CHECKSUM: u64 = 3;
const UNSAVED_CACHE: u64 = 4;
const TRUNCATING_SAVE: u64 = 5;
const FIRST_MATCH: u64 = 6;
const OVERFLOW: u64 = 7;
const EFFECT_IN_ASSERTION: u64 = 8;
const ROUNDED_POWER: u64 = 9;
const CLOCK: u64 = 10;
/// No fault by itself.
const ORDERED_BYTES: u64 = 11;
const CHECKSUM_OF_ORDERED_BYTES: u64 = 12;
const MISREAD_ORDERED_BYTES: u64 = 13;
const SAVE_THAT_FAILS_IN_WASM: u64 = 14;

#[derive(Serialize, Deserialize)]
pub struct Skirmish {
    fault: u64,
    gold: u64,
    toll: u64,
    marched: u64,
    morale: u16,
    damage: i32,
    ore: Arc<Mutex<u64>>,
    kills: HashMap<u64, u32>,
    #[serde(skip)]
    route: u64,
}

impl Clone for Skirmish {
    fn clone(&self) -> Self {
        let own_ore = || Arc::new(Mutex::new(*self.ore.lock().unwrap()));
        let ore = if self.fault == SHARED_CLONE { self.ore.clone() } else { own_ore() };
        Self { ore, kills: self.kills.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let gold = if source.fault == FORGETFUL_CLONE { self.gold } else { source.gold };
        *self = Self { gold, ..source.clone() };
    }
}

#[cfg(not(target_family = "wasm"))]
fn seconds() -> u64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

#[cfg(target_family = "wasm")]
fn seconds() -> u64 {
    1
}

impl Skirmish {
    fn pay(&mut self) -> bool {
        self.toll += 1;
        true
    }

    #[inline(never)]
    fn surrender(&mut self) {
        self.morale = 0;
    }
}

impl Game for Skirmish {
    type Input = u8;
    type Command = ();
    type Error = Error;

    fn setup(seed: u64) -> Result<(World, Self), Error> {
        static TOLL: OnceLock<u64> = OnceLock::new();
        let fault = seed / 10;
        let toll = if fault == FIRST_MATCH { *TOLL.get_or_init(|| seed) } else { seed };
        let (gold, marched, morale, damage, ore, kills, route) = Default::default();
        Ok((
            World::new(&WorldDef::new())?,
            Self { fault, gold, toll, marched, morale, damage, ore, kills, route },
        ))
    }

    fn inputs() -> Option<InputDef> {
        Some(InputDef::range(0, 9, 1))
    }

    fn tick(&mut self, world: &mut World, players: &[Player<u8>], _: &[PlayerCommand]) -> Result<(), Error> {
        let tick = world.tick();
        let effort: u64 = players.iter().map(|player| u64::from(player.input)).sum();
        self.gold += effort;
        self.marched += 25;
        *self.ore.lock().unwrap() += effort;
        *self.kills.entry(effort).or_default() += 1;
        // Particles and profiling, which the state does not follow.
        black_box(((tick as f32).sin(), seconds()));
        match self.fault {
            UNSAVED_CACHE if tick % 2000 == 1998 => self.route = 7,
            UNSAVED_CACHE => self.toll += std::mem::take(&mut self.route),
            OVERFLOW => self.morale += 20,
            EFFECT_IN_ASSERTION => debug_assert!(tick != 50 || self.pay()),
            ROUNDED_POWER => self.damage = (10.5 * (effort as f32 + 1.1).powf(black_box(1.3))) as i32,
            CLOCK if seconds() > 4_000_000_000 => self.toll += 1,
            _ if effort > 1000 => self.surrender(),
            _ => {}
        }
        Ok(())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let (mut saved, mut kills) = (self.clone(), Vec::new());
        match self.fault {
            TRUNCATING_SAVE => saved.marched = (self.marched as u16).into(),
            SAVE_THAT_FAILS_IN_WASM if cfg!(target_family = "wasm") && self.marched == 25 * 41 => {
                saved.toll = 0
            }
            ORDERED_BYTES..=MISREAD_ORDERED_BYTES => kills.extend(saved.kills.drain()),
            _ => {}
        }
        Value::of(&(saved, kills)).unwrap().to_bytes()
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (mut game, kills): (Self, Vec<(u64, u32)>) =
            Value::from_bytes(bytes, ValueLimits::STATE).ok()?.to().ok()?;
        if game.fault == MISREAD_ORDERED_BYTES && !kills.is_sorted() {
            game.toll += 1;
        }
        game.kills.extend(kills);
        Some(game)
    }

    fn checksum(&self) -> u64 {
        if self.fault == CHECKSUM_OF_ORDERED_BYTES {
            return net::checksum(&self.to_bytes());
        }
        let order = Vec::from_iter(self.kills.keys().filter(|_| self.fault == ORDERED_CHECKSUM));
        net::checksum(&(self, order))
    }
}

/// The same rules, as a simulation that is no match.
#[cfg(feature = "solo")]
pub struct Arena(World, Skirmish);
#[cfg(not(feature = "solo"))]
pub type Arena = Skirmish;

#[cfg(feature = "solo")]
impl isostep_game::Game for Arena {
    fn create(seed: u64) -> isostep_game::Result<Self> {
        Ok(Skirmish::setup(seed).map(|(world, game)| Self(world, game))?)
    }

    fn step(&mut self, inputs: &mut isostep_game::Inputs) -> isostep_game::Result<()> {
        Ok(net::step(&mut self.0, &mut self.1, &[Player::new("ann", inputs.held(0, 20, 10) as u8)], &[])?)
    }

    fn save(&self) -> isostep_game::Result<Vec<u8>> {
        Ok(net::MatchState::of(&self.0, &self.1).to_bytes())
    }

    fn restore(saved: &[u8]) -> isostep_game::Result<Self> {
        let (world, game) = net::MatchState::from_bytes(saved).ok_or("a damaged save")?.into_live();
        Ok(Self(world, game))
    }

    fn state(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct State<'a> {
            state: &'a Skirmish,
        }
        State { state: &self.1 }
    }
}
