//! The view of a [`Game`].

use alloc::boxed::Box;
use alloc::vec::Vec;

use serde::Serialize;

use super::{Capture, RawView, ViewFrame, Visibility};
use crate::def::KEYED;
use crate::net::canonical::{map_ids, with_marked_ids};
use crate::net::{Game, MatchState, Value, ValueLimits};
use crate::{BodyId, Error, World};

/// What one player may see: the answer of [`Game::view`]. Nothing else reaches their guest.
///
/// Static bodies are the level, which is seen unless it is [hidden](Self::hide). Any other body is hidden unless it
/// is named here. A body is seen whole, with its name, shapes and user data. If it is named twice, the last counts.
///
/// A body without a [key](field@crate::BodyDef::key) has another id on each guest, since the counter of ids would tell
/// of hidden bodies. The ids in the view's game are changed to match, and that of a hidden body names nothing.
#[derive(Clone, Debug)]
#[must_use]
pub struct View<G> {
    /// `None` if the game has no view.
    game: Option<G>,
    bodies: Vec<(BodyId, Visibility)>,
}

impl<G> View<G> {
    /// What a game without a view answers. Users cannot make it, so no mistake in a view can send the whole match.
    pub(in crate::net) const NONE: Self = Self { game: None, bodies: Vec::new() };

    /// A view of the level, in which the guest's game is this one. Leave out of it all that the player may not know.
    pub fn new(game: G) -> Self {
        Self { game: Some(game), bodies: Vec::new() }
    }

    /// Shows bodies a little in the past, where they really were. On the guest they are kinematic.
    pub fn show(self, bodies: impl IntoIterator<Item = BodyId>) -> Self {
        self.with(bodies, Visibility::Interpolated)
    }

    /// Shows bodies that the guest simulates itself, with [`Game::predict`]: the player's own, and what they ride on.
    pub fn predict(self, bodies: impl IntoIterator<Item = BodyId>) -> Self {
        self.with(bodies, Visibility::Predicted)
    }

    /// Hides bodies. Static ones need it, such as a mine.
    pub fn hide(self, bodies: impl IntoIterator<Item = BodyId>) -> Self {
        self.with(bodies, Visibility::Hidden)
    }

    /// The guest's game, with the host's ids. It is `None` only for a game that has no view.
    pub fn game(&self) -> Option<&G> {
        self.game.as_ref()
    }

    /// Whether a body of this world is in the view.
    pub fn shows(&self, world: &World, body: BodyId) -> bool {
        match self.bodies.iter().rfind(|entry| entry.0 == body) {
            _ if self.game.is_none() => true,
            Some((_, visibility)) => *visibility != Visibility::Hidden,
            None => world.state.level.get(body.0.into()).is_some(),
        }
    }

    fn with(mut self, bodies: impl IntoIterator<Item = BodyId>, visibility: Visibility) -> Self {
        self.bodies.extend(bodies.into_iter().map(|body| (body, visibility)));
        self
    }
}

impl<G: Game> View<G> {
    /// `None` if the game has no view.
    pub(in crate::net) fn into_raw(self) -> Result<Option<RawView>, Error> {
        let Some(game) = &self.game else { return Ok(None) };
        let mut value = with_marked_ids(game)?;
        let game = Box::new(move |alias: super::Aliases<'_>| {
            map_ids(&mut value, &mut |id| alias(id));
            value.to_bytes()
        });
        Ok(Some(RawView { bodies: self.bodies, game }))
    }
}

impl<G: Game> MatchState<G> {
    /// What this player's guest would have on joining now. For a game without a view, that is everything. Use it to draw
    /// for a [local](crate::net::Role::Local) player, to keep a bot honest, or in a test.
    ///
    /// # Errors
    /// If the view's game cannot be serialized, or read back.
    pub fn view_of(world: &World, game: &G, player: &str) -> Result<Self, Error> {
        match game.view(world, player).into_raw()? {
            Some(view) => state_of(&Capture::of(world).frame(view)),
            None => Ok(Self::of(world, game)),
        }
    }
}

pub fn state_of<G: Game>(frame: &ViewFrame) -> Result<MatchState<G>, Error> {
    let game = Value::from_bytes(&frame.game, ValueLimits::STATE)?.to()?;
    Ok(MatchState { snapshot: frame.snapshot.clone(), game, events: frame.events.clone() })
}

/// Whether it holds the id of a body or a joint without a key, which would mean another on the host.
pub fn counted_id_in(value: &impl Serialize) -> Result<bool, Error> {
    let mut is_found = false;
    map_ids(&mut with_marked_ids(value)?, &mut |id| {
        is_found |= (1..KEYED).contains(&id);
        id
    });
    Ok(is_found)
}
