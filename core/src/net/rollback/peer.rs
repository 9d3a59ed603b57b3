//! A [`Game`] in a GGRS session.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::time::Duration;
use std::net::SocketAddr;

use ggrs::{DesyncDetection, GgrsEvent, InputStatus, P2PSession, PlayerHandle, SessionBuilder, SessionState};

use super::{Checked, Config, History, SessionError};
use crate::net::game::{Game, Player};
use crate::net::{EventLedger, FixedStep, InputBuffer, InputCodec, Motion, Notice, Smoother, Value, step};
use crate::{BodyId, Error, Event, Fx, World};

/// In a session that predicts, checksums are compared once in this many ticks.
const CHECKSUM_INTERVAL: u32 = 10;
/// The ticks kept beyond the prediction window. It must exceed every peer's input delay.
const SPARE_HISTORY: usize = 64;
/// Undrained events beyond these are dropped, oldest first.
const MAX_EVENTS: usize = 256;

/// The [`ggrs::Config`] of a [`Game`] whose peers are at addresses `A`.
pub type GameConfig<G, A = SocketAddr> = Config<Checked<<G as Game>::Input>, G, A>;

/// Plays one tick of a [`Game`] with a session's inputs. Give it to [`History::fulfill`] in a sync test.
///
/// Each player's name is their handle, as in `"0"`, and one who has disconnected is left out. An input that the game
/// refuses counts as the default. GGRS carries no commands.
///
/// # Errors
/// The first error of the rules. The world has been stepped.
pub fn step_game<G: Game>(
    world: &mut World,
    game: &mut G,
    inputs: &[(Checked<G::Input>, InputStatus)],
) -> Result<(), G::Error> {
    let mut codec = InputCodec::new(G::inputs());
    let connected = inputs.iter().enumerate().filter(|(_, (_, status))| *status != InputStatus::Disconnected);
    let players: Vec<_> = connected
        .map(|(handle, (checked, _))| {
            let name = handle.to_string();
            let input = rounded::<G>(&mut codec, &checked.input).filter(|input| G::check_input(input, &name));
            Player { name, input: input.unwrap_or_default(), lag: Fx::ZERO }
        })
        .collect();
    step(world, game, &players, &[])
}

/// The input as the game's declaration rounds it, or `None` if it does not fit.
fn rounded<G: Game>(codec: &mut InputCodec, input: &G::Input) -> Option<G::Input> {
    if codec.def().is_none() {
        return Some(input.clone());
    }
    let bytes = codec.encode(&Value::of(input).ok()?).ok()?;
    codec.decode(&bytes).ok()?.to().ok()
}

/// One player's side of a peer-to-peer [`Game`], with rollback, or in lockstep if the prediction window is 0.
///
/// It keeps time, loses no press between ticks, compares checksums in either mode, and gives what to draw and to
/// play. Its player is the session's first local one.
pub struct Peer<G, A = SocketAddr>
where
    G: Game<Input: Copy + PartialEq + Send + Sync> + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    session: P2PSession<GameConfig<G, A>>,
    handle: PlayerHandle,
    world: World,
    game: G,
    history: History<G>,
    timer: FixedStep,
    /// When the last update was.
    then: Option<Duration>,
    /// Ticks to sit out, so that slower peers catch up.
    waits: u32,
    codec: InputCodec,
    inputs: InputBuffer<G::Input>,
    /// The last input given to the session, and its frame. GGRS keeps only the first that it gets for a frame.
    input: G::Input,
    input_frame: Option<ggrs::Frame>,
    /// Whether the last tick that was due could not be stepped.
    is_stalled: bool,
    smoother: Smoother,
    ledger: EventLedger,
    events: Vec<GgrsEvent<GameConfig<G, A>>>,
}

impl<G, A> Peer<G, A>
where
    G: Game<Input: Copy + PartialEq + Send + Sync> + Send + Sync + 'static,
    A: Clone + Eq + Hash + Debug + Send + Sync + 'static,
{
    /// GGRS's builder, with desync detection on.
    pub fn builder() -> SessionBuilder<GameConfig<G, A>> {
        SessionBuilder::new().with_desync_detection_mode(DesyncDetection::On { interval: CHECKSUM_INTERVAL })
    }

    /// A peer that goes on from this world and game. Every peer must start from the same.
    ///
    /// # Errors
    /// Unless the session has one local player, and is in lockstep or has desync detection on.
    pub fn new(session: P2PSession<GameConfig<G, A>>, world: World, game: G) -> Result<Self, Error> {
        let refuse = |why| Error::Invalid { what: "a peer's session", why };
        let [handle] = session.local_player_handles()[..] else {
            return Err(refuse("needs one local player"));
        };
        if session.desync_detection() == DesyncDetection::Off && !session.in_lockstep_mode() {
            return Err(refuse("needs desync detection: start from `Peer::builder`"));
        }
        Ok(Self {
            handle,
            history: History::new(&world, &game, session.max_prediction() + SPARE_HISTORY),
            timer: FixedStep::new(world.tick_rate()),
            session,
            world,
            game,
            then: None,
            waits: 0,
            codec: InputCodec::new(G::inputs()),
            inputs: InputBuffer::new(G::inputs().as_ref()),
            input: G::Input::default(),
            input_frame: None,
            is_stalled: false,
            smoother: Smoother::new(),
            ledger: EventLedger::new(),
            events: Vec::new(),
        })
    }

    /// Takes what the player does now, exchanges packets, and simulates the ticks that are due. Call it every frame.
    /// `now` may count from any moment.
    ///
    /// # Errors
    /// [`SessionError::Step`] is the first error of the game's rules. The update is complete, and play can go on.
    /// After any other error, such as a [desync](SessionError::Desync), it cannot.
    pub fn update(&mut self, now: Duration, input: &G::Input) -> Result<(), SessionError<G, G::Error>> {
        let elapsed = now.saturating_sub(self.then.replace(now).unwrap_or(now));
        self.smoother.fade(elapsed);
        self.session.poll_remote_clients();
        self.read_events()?;
        if self.session.current_state() != SessionState::Running {
            return Ok(());
        }
        let input = rounded::<G>(&mut self.codec, input);
        let input =
            input.ok_or(Error::Invalid { what: "the input", why: "does not fit the declared inputs" })?;
        self.inputs.push(self.world.tick(), &Value::of(&input).unwrap_or_default(), input);
        let mut first_error = None;
        for _ in 0..self.timer.advance(elapsed) {
            let tick = self.world.tick();
            match self.waits.checked_sub(1) {
                Some(waits) => self.waits = waits,
                None => self.advance(&mut first_error)?,
            }
            self.is_stalled = self.world.tick() == tick;
        }
        self.ledger.settle(self.history.confirmed_tick());
        first_error.map_or(Ok(()), |error| Err(SessionError::Step(error)))
    }

    fn advance(&mut self, first_error: &mut Option<G::Error>) -> Result<(), SessionError<G, G::Error>> {
        let Self { session, world, game, history, smoother, ledger, .. } = self;
        let frame = Some(session.current_frame());
        if core::mem::replace(&mut self.input_frame, frame) != frame {
            self.input = self.inputs.take().unwrap_or(self.input);
        }
        let head = world.tick();
        if !session.in_lockstep_mode() {
            smoother.before_correction(world);
        }
        let mut is_correcting = !session.in_lockstep_mode();
        let step = |world: &mut World, game: &mut G, inputs: &[_]| {
            if world.tick() == head && core::mem::take(&mut is_correcting) {
                smoother.after_correction(world);
            }
            if world.tick() + 1 >= head {
                smoother.before_step(world);
            }
            let outcome = step_game(world, game, inputs);
            *first_error = first_error.take().or(outcome.err());
            ledger.record_in(world, world.events());
            Ok(())
        };
        if session.in_lockstep_mode() {
            session.add_local_input(self.handle, history.checked(self.input))?;
            history.fulfill_checked(session.advance_frame()?, world, game, step)?;
        } else {
            session.add_local_input(self.handle, Checked::unchecked(self.input))?;
            history.advance(session, world, game, step)?;
        }
        if is_correcting {
            smoother.after_correction(world);
        }
        Ok(())
    }

    fn read_events(&mut self) -> Result<(), SessionError<G, G::Error>> {
        for event in self.session.events().collect::<Vec<_>>() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.waits = skip_frames,
                GgrsEvent::DesyncDetected { frame, local_checksum, remote_checksum, addr } => {
                    return Err(SessionError::Desync {
                        player: self.session.handles_by_address(addr).into_iter().min().unwrap_or_default(),
                        tick: self.history.start + u64::from(frame.unsigned_abs()),
                        in_world: local_checksum as u64 != remote_checksum as u64,
                    });
                }
                event => self.events.push(event),
            }
        }
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
        Ok(())
    }

    /// The predicted world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The predicted game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The states of the last confirmed ticks.
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// The session, for its statistics, its input delay, or to disconnect a player.
    pub fn session_mut(&mut self) -> &mut P2PSession<GameConfig<G, A>> {
        &mut self.session
    }

    /// Where to draw a body now: between the last two ticks, and with each correction fading in.
    ///
    /// # Errors
    /// If there is no such body.
    pub fn motion(&self, body: BodyId) -> Result<Motion, Error> {
        let fraction = if self.is_stalled { crate::Fx::ONE } else { self.timer.fraction() };
        self.smoother.motion(&self.world, body, fraction)
    }

    /// News of the world's events since the last call: each is delivered once, and cancelled if undone.
    pub fn drain_notices(&mut self) -> Vec<Notice<Event>> {
        self.ledger.drain()
    }

    /// What GGRS has reported of the connections since the last call.
    pub fn drain_events(&mut self) -> Vec<GgrsEvent<GameConfig<G, A>>> {
        core::mem::take(&mut self.events)
    }
}
