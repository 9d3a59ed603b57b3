//! Finds the moving colliders whose paths may enter a box.
//!
//! The broad phase has them where they start, so a search there must reach out by the longest stride. One fast body
//! would then widen every search in the world. So the paths of the fastest bodies get a tree of their own.

use super::Path;
use crate::collide::{Aabb, ColliderRef, Colliders, Tree};
use crate::solver::Bodies;

/// An index of the paths as they were when it was last built.
#[derive(Clone, Default)]
pub(in crate::step) struct Traffic {
    /// Over the whole paths of the colliders whose bodies stride further than `margin`.
    fastest: Tree,
    /// The longest stride of the rest. `None` if all that count are in the tree.
    margin: Option<i64>,
}

impl Traffic {
    /// Indexes every body. `meter` is a metre as a solver length.
    pub fn index_all(&mut self, colliders: &Colliders, bodies: &Bodies, paths: &[Path], meter: i64) {
        // At most half of the bodies stride further than twice the mean.
        let mean = paths.iter().map(Path::stride).sum::<i64>() / paths.len() as i64;
        let (usual, mut margin) = ((2 * mean).max(meter / 4), 0);
        self.fastest.clear();
        for (path, rigid) in paths.iter().zip(&bodies.rigids).skip(1) {
            if path.stride() <= usual {
                margin = margin.max(path.stride());
                continue;
            }
            for slot in colliders.moving.range(rigid.body_index as usize) {
                self.fastest.insert(slot as u32, path.cover(&colliders.moving.colliders[slot].bounds), 0);
            }
        }
        self.fastest.settle(0);
        self.margin = Some(margin);
    }

    /// Indexes the solid colliders of kinematic bodies. A search may find others too.
    pub fn index_kinematic(
        &mut self,
        colliders: &Colliders,
        bodies: &Bodies,
        paths: &[Path],
        meter: i64,
        searches: usize,
    ) {
        // Slow ones are worth a place in the tree only if that spares many searches the dynamic bodies.
        let takes_all = colliders.moving.kinematic.len() <= searches;
        self.fastest.clear();
        self.margin = None;
        for which in colliders.moving.kinematic.iter().map(|&slot| ColliderRef::moving(slot as usize)) {
            let (collider, path) = (colliders.get(which), &paths[bodies.slot_of(which, colliders)]);
            if takes_all || path.stride() > meter / 4 {
                self.fastest.insert(which.index() as u32, path.cover(&collider.bounds), 0);
            } else {
                self.margin = self.margin.max(Some(path.stride()));
            }
        }
        self.fastest.settle(0);
    }

    /// Visits, in no fixed order and perhaps twice, each collider whose path may enter the bounds.
    pub fn search(&self, colliders: &Colliders, bounds: &Aabb, visit: &mut dyn FnMut(ColliderRef)) {
        self.fastest.query(bounds, |slot| visit(ColliderRef::moving(slot as usize)));
        if let Some(margin) = self.margin {
            // A path's cover is rounded outward twice.
            colliders.movers_within(&bounds.grown(margin).grown(0), visit);
        }
    }
}
