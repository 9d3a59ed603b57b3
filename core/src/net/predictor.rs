//! Runs a client ahead of an authoritative server.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::Smoother;
use super::game::{Game, Player, step};
use crate::{Error, Snapshot, World};

/// No network reorders this many states in a row.
const MAX_OUTDATED: u32 = 60;

/// What became of a state from the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reconciled {
    /// It is exactly what was predicted.
    Confirmed,
    /// It differs, so the next [`Predictor::next_step`] rolls back to it.
    Corrected,
    /// A state of this tick or a later one has come already, so it was ignored.
    Outdated,
}

#[derive(Clone, Debug)]
struct Prediction<I, G> {
    input: I,
    /// The state after its step, in the present timeline.
    result: Option<(Snapshot, G)>,
}

/// Applies the local player's inputs at once, and corrects the result when the server's state arrives.
///
/// `I` is one tick's input. `G` is whatever the game keeps outside the world that must roll back with it.
/// The server passes the numbered inputs through an [`InputQueue`](super::InputQueue), and sends its state
/// with the number of the last one that it used. Make a new predictor and a new queue for each connection.
///
/// ```
/// use isostep::net::{Predictor, Reconciled};
/// use isostep::{BodyDef, ShapeDef, World, WorldDef};
///
/// let mut server = World::new(&WorldDef::new())?;
/// let ball = server.spawn(&BodyDef::dynamic().shape(ShapeDef::circle(1)))?;
/// let mut client = World::from_snapshot(&server.snapshot());
/// let play = |world: &mut World, speed: i32| world.set_velocity(ball, (speed, 0)).map(|()| world.step());
///
/// let mut predictor = Predictor::new();
/// let number = predictor.push(5)?;
/// while let Some(&speed) = predictor.next_step(&mut client, &mut ()) {
///     play(&mut client, speed)?;
/// }
///
/// play(&mut server, 5)?;
/// assert_eq!(predictor.reconcile(&server.snapshot(), (), number)?, Reconciled::Confirmed);
/// # Ok::<(), isostep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Predictor<I, G = ()> {
    capacity: usize,
    smoother: Smoother,
    /// The first is for input `acknowledged + 1`.
    predictions: VecDeque<Prediction<I, G>>,
    acknowledged: u32,
    confirmed_tick: Option<u64>,
    /// The last tick at which the world is known to have been the server's.
    trusted_tick: u64,
    /// How many states in a row have been outdated.
    outdated: u32,
    /// How many of `predictions` the world has been through.
    simulated: usize,
    /// How many it had been through before it was rolled back.
    shown: usize,
    /// Whether the caller is stepping `predictions[simulated]`.
    stepping: bool,
    resimulating: bool,
    correction: Option<(Snapshot, G)>,
    /// Buffers to save into, so that predicting allocates nothing.
    spare: Vec<Snapshot>,
    rollbacks: u64,
}

impl<I, G: Clone + PartialEq> Default for Predictor<I, G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I, G: Clone + PartialEq> Predictor<I, G> {
    /// A predictor whose first input will be number 1.
    pub fn new() -> Self {
        Self {
            capacity: 120,
            smoother: Smoother::new(),
            predictions: VecDeque::new(),
            acknowledged: 0,
            confirmed_tick: None,
            trusted_tick: 0,
            outdated: 0,
            simulated: 0,
            shown: 0,
            stepping: false,
            resimulating: false,
            correction: None,
            spare: Vec::new(),
            rollbacks: 0,
        }
    }

    /// Sets the most inputs that may be unacknowledged (120). It bounds the snapshots kept and the steps that a
    /// rollback takes.
    #[must_use]
    pub fn capacity(mut self, inputs: usize) -> Self {
        self.capacity = inputs;
        self
    }

    /// Sets how corrections are drawn.
    #[must_use]
    pub fn with_smoother(mut self, smoother: Smoother) -> Self {
        self.smoother = smoother;
        self
    }

    /// Queues the input of one tick, and returns its number.
    ///
    /// # Errors
    /// When the server has fallen too far behind. The game should wait, and go on sending
    /// [`unacknowledged`](Self::unacknowledged).
    pub fn push(&mut self, input: I) -> Result<u32, Error> {
        let number =
            u32::try_from(self.predictions.len() + 1).ok().and_then(|n| self.acknowledged.checked_add(n));
        let number = number.filter(|_| self.predictions.len() < self.capacity);
        let number = number.ok_or(Error::TooMany { what: "unacknowledged inputs", limit: self.capacity })?;
        self.predictions.push_back(Prediction { input, result: None });
        Ok(number)
    }

    /// The inputs that the server has not used yet, with their numbers. Send them all in every packet, and a
    /// lost packet costs nothing.
    pub fn unacknowledged(&self) -> impl ExactSizeIterator<Item = (u32, &I)> {
        (0..self.predictions.len())
            .map(|index| (self.acknowledged + 1 + index as u32, &self.predictions[index].input))
    }

    /// Takes the server's state after it used the inputs up to number `acknowledged`. States may come in any
    /// order, and several in one frame cost one rollback.
    ///
    /// # Errors
    /// If `acknowledged` was never sent, or is less than that of an older state. Or if sixty states in a row
    /// have been outdated, so that the player would never move again. Nothing changes.
    pub fn reconcile(
        &mut self,
        snapshot: &Snapshot,
        game: G,
        acknowledged: u32,
    ) -> Result<Reconciled, Error> {
        if Some(snapshot.tick()) <= self.confirmed_tick {
            self.outdated = self.outdated.saturating_add(1);
            let why =
                "have all been outdated: their ticks must rise, and a restarted server needs a new predictor";
            let error = Error::Invalid { what: "the server's last states", why };
            return if self.outdated < MAX_OUTDATED { Ok(Reconciled::Outdated) } else { Err(error) };
        }
        let used = acknowledged.checked_sub(self.acknowledged).map(|used| used as usize);
        let Some(used) = used.filter(|&used| used <= self.predictions.len()) else {
            return Err(Error::Invalid { what: "the acknowledged input", why: "is not one that is waiting" });
        };
        let was_predicted = self.correction.is_none()
            && (1..=self.simulated).contains(&used)
            && self.predictions[used - 1].result.as_ref().is_some_and(|(s, g)| s == snapshot && *g == game);

        for _ in 0..used {
            if let Some((snapshot, _)) = self.predictions.pop_front().and_then(|prediction| prediction.result)
            {
                self.spare.push(snapshot);
            }
        }
        (self.simulated, self.shown) = (self.simulated.saturating_sub(used), self.shown.saturating_sub(used));
        (self.acknowledged, self.confirmed_tick) = (acknowledged, Some(snapshot.tick()));
        self.outdated = 0;
        if was_predicted {
            self.trusted_tick = snapshot.tick();
            return Ok(Reconciled::Confirmed);
        }
        self.correction = Some((snapshot.clone(), game));
        Ok(Reconciled::Corrected)
    }

    /// The next input to simulate. Call it in a loop once a frame, and for each input that it gives, run the
    /// game's logic and step the world once. It saves each result, and rolls back when a correction is due.
    pub fn next_step(&mut self, world: &mut World, game: &mut G) -> Option<&I> {
        let stepped = mem::take(&mut self.stepping);
        if let Some((snapshot, corrected)) = self.correction.take() {
            if !mem::replace(&mut self.resimulating, true) {
                self.smoother.before_correction(world);
            }
            self.smoother.distrust_ids(mem::replace(&mut self.trusted_tick, snapshot.tick()));
            world.restore(&snapshot);
            (*game, self.simulated) = (corrected, 0);
            self.rollbacks += 1;
        } else if stepped {
            self.save(world, game);
        }
        if self.simulated >= self.shown {
            self.shown = self.simulated;
            if mem::take(&mut self.resimulating) {
                self.smoother.after_correction(world);
            }
        }
        let prediction = self.predictions.get(self.simulated)?;
        if self.simulated + 1 == self.predictions.len() {
            self.smoother.before_step(world);
        }
        self.stepping = true;
        Some(&prediction.input)
    }

    fn save(&mut self, world: &World, game: &G) {
        let result = &mut self.predictions[self.simulated].result;
        let snapshot = match result.take().map(|(snapshot, _)| snapshot).or_else(|| self.spare.pop()) {
            Some(mut snapshot) => {
                world.save_into(&mut snapshot);
                snapshot
            }
            None => world.snapshot(),
        };
        *result = Some((snapshot, game.clone()));
        self.simulated += 1;
    }

    /// The number of the last input that the server has used.
    pub fn acknowledged(&self) -> u32 {
        self.acknowledged
    }

    /// The tick of the newest state from the server. No rollback goes back past it.
    pub fn confirmed_tick(&self) -> Option<u64> {
        self.confirmed_tick
    }

    /// How many rollbacks there have been.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }

    /// What gives the poses to draw.
    pub fn smoother(&self) -> &Smoother {
        &self.smoother
    }

    /// The same, to [`fade`](Smoother::fade) it once a frame.
    pub fn smoother_mut(&mut self) -> &mut Smoother {
        &mut self.smoother
    }
}

impl<G: Game + PartialEq> Predictor<G::Input, G> {
    /// Runs [`next_step`](Self::next_step) to its end with the game's own rules. `players` are all who play, each
    /// with the input to assume for them, and the one at index `local` gets the predicted inputs.
    ///
    /// # Errors
    /// The first error of the rules. Every step has been taken.
    ///
    /// # Panics
    /// If there is no player at `local`.
    pub fn simulate(
        &mut self,
        world: &mut World,
        game: &mut G,
        players: &mut [Player<G::Input>],
        local: usize,
    ) -> Result<(), G::Error> {
        let mut outcome = Ok(());
        while let Some(input) = self.next_step(world, game) {
            players[local].input.clone_from(input);
            outcome = outcome.and(step(world, game, players, &[]));
        }
        outcome
    }
}
