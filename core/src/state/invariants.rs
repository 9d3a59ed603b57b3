//! What holds of every state that the engine can reach, and so of every state that it loads.
//!
//! [`Settings::new`](super::Settings::new) and the reader of a body have checked their own records, an id list is
//! sorted by construction, and [`Flat::pack`] refuses ids and names that repeat.

use super::{
    Character, Contact, Dormant, Flat, IdList, JointImpulses, JointState, MAX_CONTACT_IMPULSE,
    MAX_JOINT_IMPULSE, MAX_SURPLUS, Motion, Pair, State, StoredJointDef, Trail, Unpacked, Velocity,
};
use crate::def::{BodyId, BodyKind, KEYED};
use crate::error::{Error, check_count, require};
use crate::limits::{MAX_BODIES, MAX_COORDINATE, MAX_JOINTS, MAX_REWIND_TICKS, MAX_SPEED, MAX_TICK};

/// How far rounding may leave a capped velocity above the cap, in its last place.
const SPEED_SLACK: i64 = 4;

impl Flat {
    /// Checks the lists, [packs](Self::pack) them, and checks what they have to do with the rest.
    pub fn checked(self, base: &Self) -> Result<State, Error> {
        check_lists(&self)?;
        let joints = self.state.joints.clone();
        let state = self.pack(base)?;
        let mut bodies = base.sleepers();
        let listed = base.state.moving.ids().iter().chain(base.unpacked.level.ids());
        bodies.extend(listed.filter(|&&id| state.find(id).is_none()).map(|id| id.0));
        check_packed(&state, &joints, &bodies).map(|()| state)
    }
}

/// Checks all that is in lists. What a delta leaves in its base's tables passed before, so it costs nothing.
fn check_lists(Flat { state, unpacked }: &Flat) -> Result<(), Error> {
    require(state.tick <= MAX_TICK, "the tick", "is past the last")?;
    require((1..=KEYED).contains(&state.next_id), "the id counter", "is out of range")?;
    check_ids(state, unpacked.level.ids(), |id| id.0)?;
    check_ids(state, state.moving.ids(), |id| id.0)?;
    check_ids(state, state.joints.ids(), |id| id.0)?;
    check_level(state, unpacked)?;
    check_movers(state)?;
    require(state.joint_states.len() == state.joints.len(), "a joint", "has no settings")?;
    for (joint_def, joint_state) in state.joints.iter().zip(&state.joint_states) {
        check_joint(state, joint_def, joint_state)?;
    }
    check_pending(state)?;
    check_characters(state)?;
    check_trails(state)?;
    check_contacts(state, &unpacked.dormant)
}

/// Checks what the lists have to do with the tables. `joints` were in the lists, and `bodies` may have gone or woken.
fn check_packed(state: &State, joints: &IdList<StoredJointDef>, bodies: &[u32]) -> Result<(), Error> {
    check_count("bodies", state.body_count(), MAX_BODIES)?;
    check_count("joints", state.joint_count(), MAX_JOINTS)?;
    let check_ends = |joint_def: &StoredJointDef| {
        let lost = [joint_def.body_a, joint_def.body_b].into_iter().find(|&body| state.find(body).is_none());
        lost.map_or(Ok(()), |body| Err(Error::UnknownBody(body)))
    };
    joints.iter().try_for_each(|joint_def| check_ends(joint_def))?;
    for joint in state.joints_on(bodies).iter().filter_map(|&id| state.sleeping_joints.get(id.into())) {
        check_ends(&joint.joint_def)?;
        require(state.is_asleep(&joint.joint_def), "a joint", "sleeps without its bodies")?;
    }
    let awake = state.contacts.iter().all(|contact| state.sleeper(contact.pair.a.body()).is_none());
    require(awake, "a sleeping contact", "is not of its island")
}

fn rising<T, K: Ord>(rows: &[T], key: impl Fn(&T) -> K) -> bool {
    rows.is_sorted_by(|a, b| key(a) < key(b))
}

fn was_issued(state: &State, id: u32) -> bool {
    id >= KEYED || (1..state.next_id).contains(&id)
}

/// `ids` are sorted, so the ends of those from the counter speak for all.
fn check_ids<T>(state: &State, ids: &[T], bits: impl Fn(&T) -> u32) -> Result<(), Error> {
    let counted = &ids[..ids.partition_point(|id| bits(id) < KEYED)];
    let issued = counted.first().into_iter().chain(counted.last()).all(|id| was_issued(state, bits(id)));
    require(issued, "an id", "has not been issued yet")
}

fn check_position(state: &State, motion: &Motion) -> Result<(), Error> {
    state.settings.units.check_vector("position", motion.position, MAX_COORDINATE)
}

fn check_level(state: &State, unpacked: &Unpacked) -> Result<(), Error> {
    let Unpacked { level: bodies, level_motions: motions, .. } = unpacked;
    require(motions.len() == bodies.len(), "a body", "has no position")?;
    for (rigid_body, motion) in bodies.iter().zip(motions) {
        require(rigid_body.def.kind == BodyKind::Static, "a moving body", "is among the static ones")?;
        let still =
            motion.velocity == Velocity::default() && motion.slow_ticks == 0 && motion.island.is_none();
        require(still, "a static body", "moves or sleeps")?;
        check_position(state, motion)?;
    }
    Ok(())
}

fn check_movers(state: &State) -> Result<(), Error> {
    require(state.motions.len() == state.moving.len(), "a body", "has no position")?;
    let max_speed = state.settings.max_speed();
    for (rigid_body, motion) in state.moving.iter().zip(&state.motions) {
        let id = rigid_body.def.id;
        require(rigid_body.def.kind != BodyKind::Static, "a static body", "is among the moving ones")?;
        check_position(state, motion)?;
        let capped = motion.velocity.linear().length_squared() <= (max_speed + SPEED_SLACK).pow(2)
            && i64::from(motion.velocity.rim).abs() <= rigid_body.max_rim_speed(max_speed);
        require(capped, "a body", "is faster than the cap")?;
        let timed = motion.slow_ticks <= state.settings.ticks_to_sleep();
        require(timed, "a sleep timer", "is past its end")?;
        if let Some(island) = motion.island {
            let resting = rigid_body.is_dynamic() && motion.velocity == Velocity::default();
            require(resting && state.settings.sleep, "a body", "sleeps that cannot")?;
            let named = island <= id && island_of(state, island) == Some(island);
            require(named, "a sleeping island", "is not named after its first body")?;
        }
    }
    Ok(())
}

fn island_of(state: &State, id: BodyId) -> Option<BodyId> {
    state.moving.find(id).and_then(|index| state.motions[index].island)
}

fn check_joint(state: &State, joint_def: &StoredJointDef, joint_state: &JointState) -> Result<(), Error> {
    joint_def.check(joint_state, state.settings.units)?;
    let JointImpulses { lock, spring, motor, limits, surplus } = joint_state.impulses;
    let signed = [lock[0], lock[1], spring, motor];
    let bounded = signed.iter().all(|impulse| (-MAX_JOINT_IMPULSE..=MAX_JOINT_IMPULSE).contains(impulse))
        && limits.iter().all(|impulse| (0..=MAX_JOINT_IMPULSE).contains(impulse))
        && surplus.iter().all(|impulse| (-MAX_SURPLUS..=MAX_SURPLUS).contains(impulse));
    require(bounded, "a joint's impulse", "is out of range")
}

/// What waits for the next step.
fn check_pending(state: &State) -> Result<(), Error> {
    require(rising(&state.loads, |load| load.body), "the forces", "are out of order")?;
    for load in &state.loads {
        let is_awake =
            |index: usize| state.moving[index].is_dynamic() && state.motions[index].island.is_none();
        require(
            state.moving.find(load.body).is_some_and(is_awake),
            "a force",
            "is not on a dynamic body that is awake",
        )?;
    }
    let sorted = rising(&state.disturbed, |&id| id) && rising(&state.disturbed_shapes, |&key| key);
    require(sorted, "the bodies that wake others", "are out of order")?;
    let issued = state.disturbed.iter().all(|id| was_issued(state, id.0))
        && state.disturbed_shapes.iter().all(|key| was_issued(state, key.body().0));
    require(issued, "an id", "has not been issued yet")
}

fn check_characters(state: &State) -> Result<(), Error> {
    require(rising(&state.characters, |character| character.body), "the characters", "are out of order")?;
    for Character { body, velocity, stepped: _, ground, crossed, up: _, up_turns: _ } in &state.characters {
        let issued = was_issued(state, body.0) && ground.is_none_or(|ground| was_issued(state, ground.0));
        require(issued, "an id", "has not been issued yet")?;
        state.settings.units.check_vector("velocity", *velocity, MAX_SPEED)?;
        crossed.iter().try_for_each(|&pair| check_pair(state, pair))?;
    }
    Ok(())
}

fn check_trails(state: &State) -> Result<(), Error> {
    require(rising(&state.trails, |trail| trail.body), "the past poses", "are out of order")?;
    for Trail { body, poses } in state.trails.iter() {
        require(was_issued(state, body.0), "an id", "has not been issued yet")?;
        let is_bounded = (1..=MAX_REWIND_TICKS as usize + 1).contains(&poses.len());
        require(is_bounded, "a body", "has no past poses, or too many")?;
        let units = state.settings.units;
        poses.iter().try_for_each(|pose| units.check_vector("position", pose.position, MAX_COORDINATE))?;
    }
    Ok(())
}

fn check_contacts(state: &State, dormant: &[Dormant]) -> Result<(), Error> {
    let sorted = rising(&state.contacts, |contact| contact.pair)
        && rising(dormant, |dormant| dormant.contact.pair)
        && rising(&state.overlaps, |&pair| pair);
    require(sorted, "the contacts", "repeat or are out of order")?;
    state.contacts.iter().try_for_each(|contact| check_contact(state, contact))?;
    state.overlaps.iter().try_for_each(|&pair| check_pair(state, pair))?;
    for Dormant { contact, island } in dormant {
        check_contact(state, contact)?;
        let asleep = island_of(state, contact.pair.a.body()) == Some(*island);
        require(asleep, "a sleeping contact", "is not of its island")?;
    }
    Ok(())
}

fn check_contact(state: &State, contact: &Contact) -> Result<(), Error> {
    check_pair(state, contact.pair)?;
    require(!contact.pair.a.is_static(), "a contact", "begins with a static body")?;
    let [first, second, friction] = contact.impulses;
    let bounded = [first, second].iter().all(|impulse| (0..=MAX_CONTACT_IMPULSE).contains(impulse))
        && (-MAX_CONTACT_IMPULSE..=MAX_CONTACT_IMPULSE).contains(&friction)
        && (-MAX_SURPLUS..=MAX_SURPLUS).contains(&contact.surplus);
    require(bounded, "a contact's impulse", "is out of range")
}

fn check_pair(state: &State, Pair { a, b }: Pair) -> Result<(), Error> {
    require(a.body() != b.body(), "a body", "touches itself")?;
    require(
        was_issued(state, a.body().0) && was_issued(state, b.body().0),
        "an id",
        "has not been issued yet",
    )
}
