//! Plays a game of the trait [`isostep::net::Game`]: in straight runs here, as a peer of a match in `peer`,
//! from a match replay in `replay`, and with its secrets changed in `trials`.

mod peer;
mod replay;
mod trials;

use isostep::net::{self, BotRandom, Game, InputCodec, MatchState, Player, PlayerCommand, Value};
use isostep::{Event, Snapshot, World};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::Result;
use crate::player::{Answer, Entry, Playable, Request, Stay, answer};

const UNREADABLE: &str = "`from_bytes` cannot read what `to_bytes` wrote";

/// See [`Entry`].
pub trait MatchEntry {
    fn answer(request: &[u8]) -> Answer;
}

impl<G: Game + 'static> MatchEntry for Entry<G> {
    fn answer(request: &[u8]) -> Answer {
        answer::<Match<G>>(request)
    }
}

/// All that must match, as JSON. The command compares a snapshot body by body.
fn state_json(game: &impl Game, world: &Snapshot, events: &[Event]) -> Result<String> {
    #[derive(Serialize)]
    struct State<'a, G> {
        state: &'a G,
        world: &'a Snapshot,
        events: &'a [Event],
    }
    Ok(net::to_json(&State { state: game, world, events })?)
}

fn raw_state<G: Game>(state: &MatchState<G>) -> Result<Box<RawValue>> {
    Ok(RawValue::from_string(state_json(&state.game, &state.snapshot, &state.events)?)?)
}

/// Not the game's own checksum, which might leave something out. The match tests that one.
fn hash(world: &World, game: &impl Game) -> u64 {
    net::checksum(&(game, world.checksum(), world.events()))
}

fn has_view(world: &World, game: &impl Game) -> bool {
    game.view(world, "").game().is_some()
}

fn set_up<G: Game>(seed: u64) -> Result<(World, G)> {
    Ok(G::setup(seed).map_err(|error| error.to_string())?)
}

/// What a player's bot does at this tick, less what the game's own checks refuse. `None` if the game has no bot.
fn bot_move<G: Game>(
    game: &G,
    world: &World,
    seed: u64,
    player: &str,
) -> Option<(G::Input, Vec<G::Command>)> {
    let (input, mut commands) = game.bot(world, player, &mut BotRandom::new(seed, player, world.tick()))?;
    commands.retain(|command| G::check_command(command, player));
    Some((if G::check_input(&input, player) { input } else { G::Input::default() }, commands))
}

struct Match<G> {
    world: World,
    game: G,
    /// Whether any bot has played since it was created or restored.
    was_played: bool,
}

/// What the rules get in one step.
struct Moves<G: Game> {
    players: Vec<Player<G::Input>>,
    commands: Vec<PlayerCommand<G::Command>>,
}

impl<G: Game> Match<G> {
    /// Those of the step from `tick`.
    fn moves(&mut self, tick: u64, seed: u64, stays: &[Stay]) -> Result<Moves<G>> {
        let (mut players, mut commands) = (Vec::new(), Vec::new());
        let mut codec = InputCodec::new(G::inputs());
        for stay in stays.iter().filter(|stay| (stay.from..stay.until).contains(&tick)) {
            // As in a match, a player is in before their first input arrives.
            let moved = bot_move(&self.game, &self.world, seed, &stay.name).filter(|_| tick > stay.from);
            self.was_played |= moved.is_some();
            let (input, given) = moved.unwrap_or_default();
            // The rules get an input as it arrives, with its axes rounded.
            let bytes = codec.encode(&Value::of(&input)?)?;
            let input = if bytes.is_empty() { input } else { codec.decode(&bytes)?.to()? };
            players.push(Player::new(&stay.name, input));
            commands.extend(given.into_iter().map(|command| PlayerCommand::new(&stay.name, command)));
        }
        Ok(Moves { players, commands })
    }
}

impl<G: Game + 'static> Playable for Match<G> {
    const IS_MATCH: bool = true;

    fn create(seed: u64) -> Result<Self> {
        set_up(seed).map(|(world, game)| Self { world, game, was_played: false })
    }

    fn step(&mut self, tick: u64, request: &Request) -> Result<()> {
        let Moves { players, commands } = self.moves(tick - 1, request.seed, &request.players)?;
        Ok(net::step(&mut self.world, &mut self.game, &players, &commands)
            .map_err(|error| error.to_string())?)
    }

    fn save(&self) -> Result<Vec<u8>> {
        Ok(MatchState::of(&self.world, &self.game).to_bytes())
    }

    fn restore(saved: &[u8]) -> Result<Self> {
        let state = MatchState::from_bytes(saved).ok_or(UNREADABLE)?;
        let (world, game) = state.into_live();
        Ok(Self { world, game, was_played: false })
    }

    fn save_game(&self) -> Result<Vec<u8>> {
        // A match saves a clone too.
        Ok(self.game.clone().to_bytes())
    }

    fn restore_game(&mut self, saved: &[u8]) -> Result<()> {
        self.game = G::from_bytes(saved).ok_or(UNREADABLE)?;
        Ok(())
    }

    fn checksum(&self) -> u64 {
        hash(&self.world, &self.game)
    }

    fn state(&self) -> Result<String> {
        state_json(&self.game, &self.world.snapshot(), self.world.events())
    }

    /// A snapshot's bytes change with their format, and its hash only with the rules.
    fn stable_state(&self) -> Result<String> {
        Ok(net::to_json(&self.game)? + &self.world.hash().to_string())
    }

    fn flaw(&self) -> Option<&'static str> {
        (!self.was_played).then_some("nobody played, since the game implements neither `inputs` nor `bot`")
    }

    fn has_view(&self) -> bool {
        has_view(&self.world, &self.game)
    }

    fn try_changes(request: &[u8]) -> Result<String> {
        trials::answer::<G>(request)
    }

    fn take_turn(request: &[u8]) -> Result<String> {
        peer::take_turn::<G>(request)
    }

    fn replay(request: &[u8]) -> Result<String> {
        replay::answer::<G>(request)
    }
}
