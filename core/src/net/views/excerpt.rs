//! Copies what one guest may see out of a world.
//!
//! The counter of ids would tell how much has been spawned unseen. So each guest has a counter of its own, which gives
//! a body an *alias* when it comes into view. A key is the game's own choice, and stays.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Visibility;
use super::coarse::find;
use crate::def::KEYED;
use crate::sort::{sort_by_key, sorted_indices};
use crate::state::{
    Character, Contact, Dormant, Flat, IdList, Load, Motion, Pair, PieceKey, Place, Resting, RigidBody,
    Settings, Shared, State, StoredBodyDef, StoredJointDef, Table, Unpacked,
};
use crate::{BodyId, BodyKind, BodySettings, JointId, WorldSettings};

/// Aliases are below this. What a guest spawns in a prediction is counted from here.
pub const FIRST_PREDICTED_ID: u32 = KEYED / 2;

/// A guest's world with nothing in it.
pub fn empty(settings: Settings) -> Flat {
    let settings = Settings {
        given: WorldSettings { rewind_ticks: None, secret_random: false, ..settings.given },
        ..settings
    };
    Flat {
        state: State { next_id: FIRST_PREDICTED_ID, ..State::new(settings, 0) },
        unpacked: Unpacked::default(),
    }
}

#[derive(Clone, Debug)]
struct BodyCopy {
    source: Arc<RigidBody>,
    /// Under its alias.
    copy: Arc<RigidBody>,
    motion: Motion,
    is_interpolated: bool,
}

/// Sorted by the ids that the bodies have on the host.
type Copies = Vec<(BodyId, BodyCopy)>;

#[derive(Debug, Default)]
pub struct Excerpt {
    last_alias: u32,
    /// The static bodies that the view does not list.
    level: Copies,
    /// The host's static bodies at the last update, and those of them that the view listed.
    statics: Table<Resting>,
    listed_statics: Vec<BodyId>,
    /// The bodies that the view shows, now and in the frame before.
    shown: Copies,
    former: Copies,
    joints: Vec<(JointId, Arc<StoredJointDef>)>,
}

impl Excerpt {
    /// Whether the aliases are about to run out. A new session begins them again.
    pub fn is_spent(&self) -> bool {
        self.last_alias > FIRST_PREDICTED_ID - FIRST_PREDICTED_ID / 4
    }

    /// Follows the world and the view. It returns the level, if that has changed.
    pub fn update(&mut self, state: &State, mut listed: Vec<(BodyId, Visibility)>) -> Option<Flat> {
        listed.reverse();
        sort_by_key(&mut listed, |entry| entry.0);
        listed.dedup_by_key(|entry| entry.0);
        // The level comes first, so that on joining its aliases are in the order of its ids, as the solver needs.
        let level = self.update_level(state, &listed);

        self.former = core::mem::take(&mut self.shown);
        for &(id, visibility) in listed.iter().filter(|entry| entry.1 != Visibility::Hidden) {
            let Some(place) = state.find(id) else { continue };
            let source = match place {
                Place::Moving(index) => &state.moving[index],
                Place::Resting(id) => &state.resting(id).expect("a place is that of a body").rigid_body,
            };
            let is_interpolated =
                visibility == Visibility::Interpolated && source.def.kind != BodyKind::Static;
            let body = BodyCopy {
                source: source.clone(),
                copy: source.clone(),
                motion: *state.body(place).1,
                is_interpolated,
            };
            self.shown.push((id, body.under_alias(find(&self.former, id), &mut self.last_alias, state)));
        }
        level
    }

    fn update_level(&mut self, state: &State, listed: &[(BodyId, Visibility)]) -> Option<Flat> {
        let is_static = |id: BodyId| state.level.get(id.0.into()).is_some();
        let is_level = |id: BodyId| is_static(id) && find(listed, id).is_none();
        let listed_statics: Vec<_> = listed.iter().map(|entry| entry.0).filter(|&id| is_static(id)).collect();
        let mut has_changed = listed_statics.iter().any(|&id| find(&self.level, id).is_some())
            || self.listed_statics.iter().any(|&id| is_level(id));
        self.statics.changes(&state.level, &mut |id, _, _| {
            has_changed |= is_level(BodyId(id as u32)) || find(&self.level, BodyId(id as u32)).is_some();
        });
        (self.statics, self.listed_statics) = (state.level.clone(), listed_statics);
        if !has_changed {
            return None;
        }
        let former = core::mem::take(&mut self.level);
        for row in state.level.iter().filter(|row| is_level(row.rigid_body.def.id)) {
            let (id, source) = (row.rigid_body.def.id, &row.rigid_body);
            let body = BodyCopy {
                source: source.clone(),
                copy: source.clone(),
                motion: row.motion,
                is_interpolated: false,
            };
            self.level.push((id, body.under_alias(find(&former, id), &mut self.last_alias, state)));
        }
        Some(list_bodies(&self.level, state.settings))
    }

    /// The guest's id for that of a body or a joint, or 0.
    pub fn alias(&self, id: u32) -> u32 {
        let joint = || find(&self.joints, JointId(id)).map(|joint| joint.id.0);
        if id >= KEYED {
            id
        } else {
            self.body(BodyId(id)).map(|body| body.alias().0).or_else(joint).unwrap_or(0)
        }
    }

    /// The alias under which a guest may hear of a body's event: it is in view, or was until it was removed.
    pub fn alias_in_event(&self, id: BodyId, state: &State) -> Option<BodyId> {
        let removed = || find(&self.former, id).filter(|_| state.find(id).is_none());
        self.body(id).or_else(removed).map(BodyCopy::alias)
    }

    /// The alias and the host's id of each interpolated body, sorted.
    pub fn interpolated(&self) -> Vec<(BodyId, BodyId)> {
        let bodies = self.shown.iter().filter(|(_, body)| body.is_interpolated);
        let mut ids: Vec<_> = bodies.map(|(id, body)| (body.alias(), *id)).collect();
        sort_by_key(&mut ids, |entry| entry.0);
        ids
    }

    /// All that is shown beside the level, but for the motion of the interpolated bodies.
    pub fn lists(&mut self, state: &State) -> Flat {
        let mut flat = list_bodies(&self.shown, state.settings);
        let predicted: Vec<_> =
            self.shown.iter().filter(|(_, body)| body.is_predicted()).map(|(id, _)| id.0).collect();
        self.list_joints(state, &predicted, &mut flat.state);
        self.list_contacts(state, &predicted, &mut flat);
        let own = &mut flat.state;
        own.overlaps = self.pairs(&state.overlaps);
        for (id, body) in self.shown.iter().filter(|(_, body)| body.is_predicted()) {
            let load = state.loads.binary_search_by_key(id, |load| load.body).ok();
            own.loads.extend(load.map(|index| Load { body: body.alias(), ..state.loads[index] }));
            own.characters.extend(state.character(*id).map(|character| Character {
                body: body.alias(),
                ground: character.ground.and_then(|ground| self.body(ground)).map(BodyCopy::alias),
                crossed: self.pairs(&character.crossed),
                ..*character
            }));
        }
        sort_by_key(&mut own.loads, |load| load.body);
        sort_by_key(&mut own.characters, |character| character.body);
        flat
    }

    fn body(&self, id: BodyId) -> Option<&BodyCopy> {
        find(&self.shown, id).or_else(|| find(&self.level, id))
    }

    /// The joints of predicted bodies, unless they lead to a hidden one.
    fn list_joints(&mut self, state: &State, predicted: &[u32], own: &mut State) {
        let (former, mut rows) = (core::mem::take(&mut self.joints), Vec::new());
        for id in state.joints_on(predicted).into_iter().map(JointId) {
            let Some((def, joint_state)) = state.joint(id) else { continue };
            let ends = [def.body_a, def.body_b].map(|body| self.body(body).map(BodyCopy::alias));
            let [Some(body_a), Some(body_b)] = ends else { continue };
            let alias = find(&former, id)
                .map_or_else(|| JointId(next_alias(id.0, &mut self.last_alias)), |old| old.id);
            let copy = Arc::new(StoredJointDef { id: alias, body_a, body_b, ..def.clone() });
            self.joints.push((id, copy.clone()));
            rows.push((copy, *joint_state));
        }
        sort_by_key(&mut rows, |(def, _)| def.id);
        for (def, joint_state) in rows {
            own.joints.edit().push(def);
            own.joint_states.push(joint_state);
        }
    }

    /// The contacts of predicted bodies with what is in view. Their impulses make a prediction exact.
    fn list_contacts(&self, state: &State, predicted: &[u32], flat: &mut Flat) {
        let is_predicted = |key: PieceKey| predicted.binary_search(&key.body().0).is_ok();
        let dormant = predicted
            .iter()
            .filter_map(|&id| state.sleeper(BodyId(id)))
            .flat_map(|sleeper| &sleeper.contacts);
        for contact in state
            .contacts
            .iter()
            .chain(dormant)
            .filter(|contact| is_predicted(contact.pair.a) || is_predicted(contact.pair.b))
        {
            let Pair { a, b } = contact.pair;
            let Some(pair) = self.pair(contact.pair) else { continue };
            // The first of a pair is dynamic, and the lower if both are. On the guest that may be the other one.
            let is_dynamic = |key: PieceKey| self.body(key.body()).is_some_and(|body| body.copy.is_dynamic());
            let contact = match (is_dynamic(a), is_dynamic(b)) {
                (true, true) if pair.a < pair.b => Contact { pair, ..*contact },
                (true, false) if is_predicted(b) || b.is_static() => Contact { pair, ..*contact },
                (true, false) => Contact { pair, ..Contact::default() },
                (_, true) => Contact { pair: Pair { a: pair.b, b: pair.a }, ..Contact::default() },
                (false, false) => continue,
            };
            let own = &mut flat.state;
            match own.moving.find(contact.pair.a.body()).and_then(|index| own.motions[index].island) {
                Some(island) => flat.unpacked.dormant.push(Dormant { contact, island }),
                None => own.contacts.push(contact),
            }
        }
        sort_by_key(&mut flat.state.contacts, |contact| contact.pair);
        flat.state.contacts.dedup_by_key(|contact| contact.pair);
        sort_by_key(&mut flat.unpacked.dormant, |dormant| dormant.contact.pair);
        flat.unpacked.dormant.dedup_by_key(|dormant| dormant.contact.pair);
    }

    /// The pair under its aliases, if both bodies are in view.
    fn pair(&self, Pair { a, b }: Pair) -> Option<Pair> {
        let piece = |key: PieceKey| {
            let shape = self.body(key.body())?.alias().shape(key.shape().index);
            Some(PieceKey::new(key.is_static(), shape, key.part()))
        };
        Some(Pair { a: piece(a)?, b: piece(b)? })
    }

    fn pairs(&self, pairs: &[Pair]) -> Vec<Pair> {
        let mut pairs: Vec<_> = pairs.iter().filter_map(|&pair| self.pair(pair)).collect();
        sort_by_key(&mut pairs, |&pair| pair);
        pairs
    }
}

fn next_alias(id: u32, last: &mut u32) -> u32 {
    *last += u32::from(id < KEYED);
    if id < KEYED { *last } else { id }
}

impl BodyCopy {
    fn alias(&self) -> BodyId {
        self.copy.def.id
    }

    fn is_predicted(&self) -> bool {
        !self.is_interpolated && self.source.def.kind != BodyKind::Static
    }

    /// Makes the copy, unless that of the frame before will do.
    fn under_alias(self, former: Option<&Self>, last_alias: &mut u32, state: &State) -> Self {
        if let Some(former) =
            former.filter(|old| old.source == self.source && old.is_interpolated == self.is_interpolated)
        {
            return Self { copy: former.copy.clone(), ..self };
        }
        let id = former.map_or_else(|| BodyId(next_alias(self.source.def.id.0, last_alias)), Self::alias);
        let mut def = StoredBodyDef { id, ..self.source.def.clone() };
        if self.is_interpolated {
            (def.kind, def.settings) = (BodyKind::Kinematic, BodySettings::default());
        }
        Self {
            copy: Arc::new(RigidBody::new(def, self.source.data.shapes.clone(), state.settings.units)),
            ..self
        }
    }
}

/// A world of these bodies alone.
fn list_bodies(bodies: &Copies, settings: Settings) -> Flat {
    let (mut flat, mut moving, mut islands) = (empty(settings), IdList::default(), Vec::new());
    for index in sorted_indices(bodies.len(), &|a, b| bodies[a].1.alias().cmp(&bodies[b].1.alias())) {
        let BodyCopy { copy, mut motion, is_interpolated, .. } = bodies[index].1.clone();
        if is_interpolated {
            motion = Motion { user_data: motion.user_data, ..Motion::default() };
        }
        // An island is named after its first body, which on the host may be a hidden one.
        if let Some(island) = &mut motion.island {
            let place = islands.partition_point(|(known, _)| *known < *island);
            if find(&islands, *island).is_none() {
                islands.insert(place, (*island, copy.def.id));
            }
            *island = islands[place].1;
        }
        if copy.def.kind == BodyKind::Static {
            flat.unpacked.level.push(copy);
            flat.unpacked.level_motions.push(motion);
        } else {
            moving.push(copy);
            flat.state.motions.push(motion);
        }
    }
    flat.state.moving = Shared::new(moving);
    flat
}
