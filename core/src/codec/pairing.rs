//! Which body or joint of one state is which of another. One extra body shifts every later id, so ids alone would
//! compare a bomb with a rock.

use alloc::vec;
use alloc::vec::Vec;

use super::tables::{Key, Lists};
use crate::def::{BodyId, JointId, KEYED};
use crate::state::{Pair, PieceKey, State};

/// Each entry is an id of the second state, and its counterpart in the first. They are sorted.
pub(crate) struct Pairing {
    pub bodies: Vec<[u32; 2]>,
    joints: Vec<[u32; 2]>,
}

impl Pairing {
    pub(super) fn new(sides: [Lists<'_>; 2]) -> Self {
        let states: [&State; 2] = sides.map(|(state, _)| state);
        let bodies = sides.map(|(state, unpacked)| {
            let mut ids: Vec<u32> =
                state.moving.ids().iter().chain(unpacked.level.ids()).map(|id| id.0).collect();
            ids.sort_unstable();
            ids
        });
        let body_name =
            |side: usize, id| states[side].body(states[side].find(BodyId(id))?).0.def.name.as_deref();
        let joints = states.map(|state| state.joints.ids().iter().map(|id| id.0).collect());
        let joint_name = |side: usize, id| states[side].joint(JointId(id))?.0.name.as_deref();
        Self {
            bodies: pair(&bodies, &body_name, &|name| Some(states[0].find_body_named(name)?.0)),
            joints: pair(&joints, &joint_name, &|name| Some(states[0].find_joint_named(name)?.0)),
        }
    }

    /// What the first state calls something of the second, if it has its bodies.
    pub(super) fn translate(&self, key: Key) -> Option<Key> {
        let find =
            |pairs: &[[u32; 2]], id| Some(pairs[pairs.binary_search_by_key(&id, |pair| pair[0]).ok()?][1]);
        let body = |id: BodyId| find(&self.bodies, id.0).map(BodyId);
        let piece = |key: PieceKey| {
            Some(PieceKey::new(key.is_static(), body(key.body())?.shape(key.shape().index), key.part()))
        };
        Some(match key {
            Key::Body(id) => Key::Body(body(id)?),
            Key::Joint(id) => Key::Joint(JointId(find(&self.joints, id.0)?)),
            Key::Shape(key) => Key::Shape(piece(key)?),
            Key::Pair(Pair { a, b }) => Key::Pair(Pair { a: piece(a)?, b: piece(b)? }),
        })
    }
}

/// Pairs sorted ids by name, and then by key. Those with neither are paired by id, or in their order if the names show
/// that ids have shifted.
fn pair<'a>(
    ids: &[Vec<u32>; 2],
    name: &dyn Fn(usize, u32) -> Option<&'a str>,
    find_in_first: &dyn Fn(&str) -> Option<u32>,
) -> Vec<[u32; 2]> {
    let row_in_first = |id| ids[0].binary_search(&id).ok();
    let mut is_taken = vec![false; ids[0].len()];
    let mut has_shifted = false;
    let mut namesakes = Vec::new();
    for &id in &ids[1] {
        let namesake = name(1, id).and_then(find_in_first);
        if let Some(row) = namesake.and_then(row_in_first) {
            is_taken[row] = true;
        }
        has_shifted |= row_in_first(id).is_some() && name(0, id) != name(1, id);
        has_shifted |= namesake.is_some_and(|other| other != id);
        namesakes.push(namesake);
    }

    let is_anonymous = |side, id| id & KEYED == 0 && name(side, id).is_none();
    let anonymous = |side: usize| ids[side].iter().copied().filter(move |&id| is_anonymous(side, id));
    let mut in_order = (has_shifted && anonymous(0).count() == anonymous(1).count()).then(|| anonymous(0));
    let mut pairs = Vec::new();
    for (&id, namesake) in ids[1].iter().zip(namesakes) {
        let same_id = row_in_first(id).filter(|&row| !is_taken[row]).map(|_| id);
        let other = match &mut in_order {
            _ if !is_anonymous(1, id) => namesake.or(same_id.filter(|id| id & KEYED != 0)),
            Some(remaining) => remaining.next(),
            None => same_id.filter(|&id| is_anonymous(0, id)),
        };
        pairs.extend(other.map(|other| [id, other]));
    }
    pairs
}
