//! The protocol of docs/games.md, as far as every Rust implementation shares it: the loop of a request,
//! and the two ways in which requests arrive. A [`Game`](crate::Game) and isostep's own job are both built
//! on it. It is no part of the stable API.

pub mod buffer;
mod lines;

pub use lines::serve;

/// What every request asks for.
pub struct Run<'a> {
    /// A tick and a save of it, to start from in place of a new world.
    pub from: Option<(u64, &'a [u8])>,
    /// The last tick.
    pub until: u64,
    /// Before every step, go on in a world made from a save.
    pub round_trip: bool,
    /// The ticks to return saves of, ascending.
    pub save_at: &'a [u64],
}

/// What every reply holds.
#[derive(Default)]
pub struct Trace {
    /// For the first tick, and each one after it.
    pub hashes: Vec<[u8; 32]>,
    /// One for each of `save_at` that was reached.
    pub saves: Vec<Vec<u8>>,
}

/// Makes and advances worlds, each step with the inputs of its tick.
pub trait Simulation {
    /// The state that is stepped and saved.
    type World;
    /// Why a request cannot be answered.
    type Error;

    /// The first world.
    fn create(&self) -> Result<Self::World, Self::Error>;
    /// A world that knows nothing but a save of `tick`.
    fn restore(&self, tick: u64, saved: &[u8]) -> Result<Self::World, Self::Error>;
    /// The bytes that `restore` reads.
    fn save(&self, world: &Self::World) -> Result<Vec<u8>, Self::Error>;
    /// Advances one tick.
    fn step(&self, world: &mut Self::World) -> Result<(), Self::Error>;
    /// The tick that a world is at.
    fn tick(&self, world: &Self::World) -> u64;
    /// A hash of all that must match.
    fn hash(&self, world: &Self::World) -> Result<[u8; 32], Self::Error>;
}

impl Run<'_> {
    /// Carries out the run. `observe` is called on every tick, for whatever else a request asks for.
    pub fn on<S: Simulation>(
        &self,
        simulation: &S,
        mut observe: impl FnMut(&mut S::World) -> Result<(), S::Error>,
    ) -> Result<Trace, S::Error> {
        let mut world = match self.from {
            Some((tick, saved)) => simulation.restore(tick, saved)?,
            None => simulation.create()?,
        };
        let mut trace = Trace::default();
        loop {
            let tick = simulation.tick(&world);
            trace.hashes.push(simulation.hash(&world)?);
            if self.save_at.binary_search(&tick).is_ok() {
                trace.saves.push(simulation.save(&world)?);
            }
            observe(&mut world)?;
            if tick >= self.until {
                return Ok(trace);
            }
            if self.round_trip {
                world = simulation.restore(tick, &simulation.save(&world)?)?;
            }
            simulation.step(&mut world)?;
        }
    }
}
