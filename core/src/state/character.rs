//! What the world remembers of a character's latest moves.

use alloc::vec::Vec;

use super::{Pair, State};
use crate::def::BodyId;
use crate::math::Vec2;
use crate::math::local::Unit;

/// A body that the character mover has moved in this tick or the last. It may have been removed since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub body: BodyId,
    /// How far its moves of one tick took it, times the tick rate. Each part is within the speed cap.
    pub velocity: Vec2,
    /// A step has run since it moved. The next step drops the record, unless it moves again first.
    pub stepped: bool,
    /// The body that it stood on when its move ended.
    pub ground: Option<BodyId>,
    /// The sensor overlaps that it had on the way, for the next step to report.
    pub crossed: Vec<Pair>,
    /// The direction that its latest move was given as up. It is only ever compared.
    pub up: Unit,
    /// That direction has changed in this tick, as it does on a planet.
    pub up_turns: bool,
}

impl State {
    pub fn character(&self, body: BodyId) -> Option<&Character> {
        Character::find(&self.characters, body)
    }

    /// The record of a character's moves since the last step.
    pub fn edit_character(&mut self, body: BodyId) -> &mut Character {
        let index = self.characters.partition_point(|character| character.body < body);
        if self.character(body).is_none() {
            let new = Character {
                body,
                velocity: Vec2::ZERO,
                stepped: true,
                ground: None,
                crossed: Vec::new(),
                up: Unit::default(),
                up_turns: false,
            };
            self.characters.insert(index, new);
        }
        let character = &mut self.characters[index];
        if character.stepped {
            (character.stepped, character.velocity, character.up_turns) = (false, Vec2::ZERO, false);
        }
        character
    }
}

impl Character {
    /// `characters` are sorted by body.
    pub fn find(characters: &[Self], body: BodyId) -> Option<&Self> {
        characters
            .binary_search_by_key(&body, |character| character.body)
            .ok()
            .map(|index| &characters[index])
    }
}
