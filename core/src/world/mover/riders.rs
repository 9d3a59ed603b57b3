//! Characters that stand on a character. It takes them along when it moves, so the order in which a game
//! moves them does not matter.

use alloc::vec;
use alloc::vec::Vec;

use super::kinematic_index;
use super::placement::Placement;
use super::probe::{Block, Probe};
use crate::def::{BodyId, MoveDef};
use crate::math::local::Local;

/// A character, those that stand on it, those that stand on them, and so on.
pub(super) struct Stack<'a> {
    /// The character at the bottom comes first, and each rider after its carrier.
    pub bodies: Vec<BodyId>,
    /// For each rider, its carrier's place in `bodies`.
    riders: Vec<(usize, Probe<'a>)>,
}

impl<'a> Stack<'a> {
    pub fn on(bottom: &Probe<'a>, def: &MoveDef) -> Self {
        let (world, def) = (bottom.world, def.drop_through(false));
        let mut stack = Self { bodies: vec![bottom.body], riders: Vec::new() };
        let mut carrier = 0;
        while let Some(&under) = stack.bodies.get(carrier) {
            for character in world.state.characters.iter().filter(|character| character.ground == Some(under))
            {
                let Ok(index) = kinematic_index(world, character.body) else { continue };
                // The game may have moved either of them since the rider's last move.
                let probe = Probe::new(world, index, &def);
                let below = probe.up.times(-4 * probe.skin);
                let still_there =
                    probe.cast_among(Local::ZERO, below, &|other, _, _| other.key.body() == under);
                if still_there.is_some() && !stack.bodies.contains(&character.body) {
                    stack.bodies.push(character.body);
                    stack.riders.push((carrier, probe));
                }
            }
            carrier += 1;
        }
        stack
    }

    /// Adds the riders' placements after that of the bottom character. Returns false if a ceiling keeps a
    /// rider from rising as far as its carrier.
    pub fn follow(&self, placements: &mut Vec<Placement>) -> bool {
        let mut has_room = true;
        for (carrier, probe) in &self.riders {
            let (carrier, probe) = (&placements[*carrier], Probe { ignored: &self.bodies, ..probe.clone() });
            let at = probe.slide(carrier.at);
            has_room &= (carrier.at - at).along(probe.up) <= probe.skin / 2;
            let (carry, _) = probe.carry(at, carrier.carry);
            let velocity = if carry == carrier.carry { carrier.velocity } else { probe.per_second(carry) };
            let crossed = probe.trace(&[Local::ZERO, at]).crossed;
            placements.push(Placement {
                body: probe.body,
                at,
                position: probe.confine(probe.locate(at)),
                walked: probe.per_second(at),
                carry,
                velocity,
                ground: probe.ground,
                crossed,
            });
        }
        has_room
    }
}

impl Probe<'_> {
    /// How far the character under this one has moved in this tick, if it did so before this one was known
    /// to stand on it.
    pub fn missed_ride(&self, ground: &Block) -> Local {
        let under = self.collider(ground.which).key.body();
        match self.world.state.character(under) {
            Some(carrier) if !carrier.stepped && self.ground != Some(under) => {
                self.per_tick(self.local(carrier.velocity))
            }
            _ => Local::ZERO,
        }
    }
}
