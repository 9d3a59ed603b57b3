//! Sends a piece that has run into the corner of another back out the way that it came in.
//!
//! A manifold takes the axis of least overlap. A body that lands on the last 5 cm of a ledge, and sinks 10 cm in that
//! tick, overlaps least sideways. It would be pushed off the ledge, and a one-way ledge would let it through.

use super::distance::separation_along;
use super::manifold::{Source, manifold_on_face};
use super::{Collider, Colliders, Hull, PackedManifold, Tolerances};
use crate::math::local::{Local, UNIT, Unit};
use crate::state::{Contact, Pair, State};

/// The cosine of 45 degrees. Faces that are nearer to parallel than this lead out the same way.
const SAME_WAY: i64 = UNIT / 1000 * 707;

/// A face of either piece, as a way out of their overlap.
#[derive(Clone, Copy)]
struct Exit {
    source: Source,
    face: usize,
    /// From A to B.
    normal: Unit,
    depth: i64,
}

/// Moves a contact that is deeper than the slop to the face through which the pieces met, if they overlap only at a
/// corner and that face leads out another way. A contact that they had already stays on its face until they have been
/// pushed apart.
#[inline(never)]
pub(super) fn move_to_entry_face(packed: &mut PackedManifold, colliders: &Colliders, state: &State) {
    let (pieces, tolerances) = ([packed.a, packed.b], Tolerances::new(state.settings.units));
    let [a, b] = pieces.map(|piece| colliders.get(piece));
    // Sweeps keep a body from sinking further than this into what does not yield.
    let max_depth = a.piece.inner_radius().max(if b.dynamic { b.piece.inner_radius() } else { 0 });
    if i64::from(packed.sideways[1]) - i64::from(packed.sideways[0]) + tolerances.slop >= max_depth {
        return;
    }
    let hulls = pieces.map(|piece| colliders.hull(piece));
    // Capsules slide off a corner in any case.
    if hulls.iter().any(|hull| hull.corners.len() == 2 && hull.piece.radius() > 0) {
        return;
    }
    // Nothing smooths the seams between dynamic bodies, so a body that slides over them must not meet their sides.
    // Only landings are moved there.
    let is_vertical = |normal: Unit| {
        Unit::toward(state.settings.gravity).is_some_and(|down| normal.dot(down).abs() > SAME_WAY)
    };
    if b.dynamic && is_vertical(packed.normal()) {
        return;
    }
    let offset = state.settings.units.between(a.origin, b.origin);
    let exit = |source: Source, face: usize| Exit::new(hulls, offset, source, face, tolerances);
    let chosen = match state.contacts.binary_search_by_key(&Pair { a: a.key, b: b.key }, |known| known.pair) {
        Ok(index) => {
            // The feature of two corners has a higher bit too, and so names no face of A.
            let feature = usize::from(state.contacts[index].feature);
            let faces = exit(Source::FaceOfA, feature >> 3).zip(exit(Source::FaceOfB, feature & 7));
            faces.and_then(|(of_a, of_b)| reference_face(hulls, of_a, of_b))
        }
        Err(index) if was_on_same_surface(a, b, state.contacts.split_at(index)) => None,
        Err(_) => {
            let faces =
                |source, hull: Hull| (0..hull.corners.len()).filter_map(move |face| exit(source, face));
            let closing = a.velocity(state).linear() - b.velocity(state).linear();
            last_to_close(
                faces(Source::FaceOfB, hulls[1]).chain(faces(Source::FaceOfA, hulls[0])),
                closing,
                state,
            )
        }
    };
    let Some(Exit { source, face, normal, depth }) = chosen else { return };
    if normal.dot(packed.normal()) < SAME_WAY
        && depth <= max_depth
        && (!b.dynamic || is_vertical(normal))
        && a.is_solid_toward(hulls[0], normal)
        && b.is_solid_toward(hulls[1], -normal)
    {
        let [reference, incident] = if source == Source::FaceOfA { hulls } else { [hulls[1], hulls[0]] };
        if let Some(found) = manifold_on_face(reference, (face, false), incident, offset, source, tolerances)
        {
            *packed = PackedManifold::new((pieces[0], a), (pieces[1], b), offset, &found);
        }
    }
}

/// Which of a contact's two faces gave it its normal. The other is the one of its piece that is most opposed to that.
fn reference_face([a, b]: [Hull; 2], of_a: Exit, of_b: Exit) -> Option<Exit> {
    let is_most_opposed = |hull: Hull, toward: Unit| {
        of_a.normal.dot(of_b.normal) > hull.corners[hull.facing(toward)].normal().dot(toward) - UNIT / 16
    };
    let faces = [(of_b, is_most_opposed(a, of_b.normal)), (of_a, is_most_opposed(b, -of_a.normal))];
    faces.into_iter().filter_map(|(exit, fits)| fits.then_some(exit)).min_by_key(|exit| exit.depth)
}

/// Whether A's body touched B's, or the level if B is of it, a tick ago. It is then sliding from piece to piece, and
/// the face that it met is probably hidden. The state's contacts are split where this pair would be.
fn was_on_same_surface(a: &Collider, b: &Collider, (below, above): (&[Contact], &[Contact])) -> bool {
    let is_own = |known: &&Contact| known.pair.a.body() == a.key.body();
    let own = below.iter().rev().take_while(is_own).chain(above.iter().take_while(is_own));
    own.map(|known| known.pair.b)
        .any(|key| key.body() == b.key.body() || (key.is_static() && b.key.is_static()))
}

/// Of the faces that still parted the pieces a tick ago, the one that did so longest. `closing` is A's velocity less B's.
fn last_to_close(exits: impl Iterator<Item = Exit>, closing: Local, state: &State) -> Option<Exit> {
    let travel = |exit: &Exit| closing.along(exit.normal) / i64::from(state.settings.tick_rate);
    // The part of a tick that has passed since it closed: Q16.
    let age = |exit: &Exit| (exit.depth << 16) / travel(exit);
    exits.filter(|exit| (1..=travel(exit)).contains(&exit.depth)).min_by_key(age)
}

impl Exit {
    /// `None` if the piece has no such face.
    fn new(
        [a, b]: [Hull; 2],
        offset: Local,
        source: Source,
        face: usize,
        tolerances: Tolerances,
    ) -> Option<Self> {
        // As in a manifold, B's face is preferred, which keeps a floor's normal exact.
        let (normal, handicap) = match source {
            Source::FaceOfA => (a.corners.get(face)?.normal(), tolerances.slop / 8),
            _ => (-b.corners.get(face)?.normal(), 0),
        };
        Some(Self { source, face, normal, depth: handicap - separation_along(a, b, offset, normal) })
    }
}
