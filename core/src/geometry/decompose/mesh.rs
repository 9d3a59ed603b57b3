//! A polygon cut along diagonals.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Point, dot_at, turn};
use crate::sort::sort_by_key;

/// Flips only improve shapes, so stopping early is harmless. This bounds the time.
const FLIP_TRIALS_PER_POINT: usize = 256;

/// From one point's index to another's.
type Edge = (usize, usize);

pub(super) struct Mesh<'a> {
    points: &'a [Point],
    /// The corners before and after each edge, in the face on its left.
    around: BTreeMap<Edge, (usize, usize)>,
}

impl<'a> Mesh<'a> {
    /// Triangulates a simple counter-clockwise polygon, avoiding thin triangles.
    pub(super) fn triangulate(points: &'a [Point]) -> Option<Self> {
        let mut mesh = Self { points, around: BTreeMap::new() };
        let mut ring: Vec<usize> = (0..points.len()).collect();
        let mut ears: Vec<_> = (0..ring.len()).map(|at| mesh.ear_width(&ring, at)).collect();
        while ring.len() > 3 {
            let (_, at) = ears.iter().enumerate().filter_map(|(at, width)| Some(((*width)?, at))).min()?;
            mesh.add_triangle(corner(&ring, at));
            ring.remove(at);
            ears.remove(at);
            for neighbour in [(at + ring.len() - 1) % ring.len(), at % ring.len()] {
                ears[neighbour] = mesh.ear_width(&ring, neighbour);
            }
        }
        mesh.add_triangle(corner(&ring, 0));
        mesh.flip_thin_triangles();
        Some(mesh)
    }

    /// Removes every diagonal that convexity does not need, longest first. Faces may hold flat points.
    pub(super) fn into_convex_faces(mut self) -> Vec<Vec<Point>> {
        let points = self.points;
        let mut diagonals = self.diagonals();
        sort_by_key(&mut diagonals, |&(a, b)| Reverse(dot_at(points[a], points[b], points[b])));
        for (a, b) in diagonals {
            if let (Some(&(before_a, after_b)), Some(&(before_b, after_a))) =
                (self.around.get(&(a, b)), self.around.get(&(b, a)))
                && self.turn(before_a, a, after_a) >= 0
                && self.turn(before_b, b, after_b) >= 0
            {
                self.remove_diagonal(a, b);
                self.join(before_a, a, after_a);
                self.join(before_b, b, after_b);
            }
        }

        let mut faces = Vec::new();
        while let Some(mut edge) = self.around.keys().next().copied() {
            let mut face = Vec::new();
            while let Some((_, after)) = self.around.remove(&edge) {
                face.push(points[edge.0]);
                edge = (edge.1, after);
            }
            faces.push(face);
        }
        faces
    }

    /// The squared length of the diagonal that cuts off `ring[at]`, if that corner can be cut off.
    fn ear_width(&self, ring: &[usize], at: usize) -> Option<i128> {
        let [a, b, c] = corner(ring, at);
        let xs = [a, b, c].map(|i| self.points[i][0]);
        let span = xs[0].min(xs[1]).min(xs[2])..=xs[0].max(xs[1]).max(xs[2]);
        let blocks = |&p: &usize| {
            span.contains(&self.points[p][0])
                && ![a, b, c].contains(&p)
                && [(c, a), (a, b), (b, c)].iter().all(|&(u, v)| self.turn(u, v, p) >= 0)
        };
        (self.turn(a, b, c) > 0 && !ring.iter().any(blocks))
            .then(|| dot_at(self.points[a], self.points[c], self.points[c]))
    }

    /// Moves toward the Delaunay triangulation, which has the widest smallest angle.
    fn flip_thin_triangles(&mut self) {
        let mut pending = self.diagonals();
        for _ in 0..FLIP_TRIALS_PER_POINT * self.points.len() {
            let Some((a, b)) = pending.pop() else { return };
            if let (Some(&(left, _)), Some(&(right, _))) =
                (self.around.get(&(a, b)), self.around.get(&(b, a)))
                && self.turn(left, a, right) > 0
                && self.turn(right, b, left) > 0
                && self.apexes_exceed_half_turn([a, b], left, right)
            {
                self.remove_diagonal(a, b);
                self.add_triangle([left, a, right]);
                self.add_triangle([right, b, left]);
                pending.extend([(left, a), (a, right), (right, b), (b, left)]);
            }
        }
    }

    /// Whether the two angles that face an edge sum to more than π, which is when their cotangents sum
    /// to less than 0.
    fn apexes_exceed_half_turn(&self, [a, b]: [usize; 2], left: usize, right: usize) -> bool {
        let cotangent = |apex: usize| {
            let [apex, a, b] = [apex, a, b].map(|i| self.points[i]);
            (dot_at(apex, a, b) << 32) / turn(apex, a, b).abs()
        };
        cotangent(left) + cotangent(right) < 0
    }

    fn diagonals(&self) -> Vec<Edge> {
        self.around.keys().copied().filter(|&(a, b)| a < b && self.around.contains_key(&(b, a))).collect()
    }

    fn add_triangle(&mut self, [a, b, c]: [usize; 3]) {
        for (edge, apex) in [((a, b), c), ((b, c), a), ((c, a), b)] {
            self.around.insert(edge, (apex, apex));
        }
    }

    fn remove_diagonal(&mut self, a: usize, b: usize) {
        self.around.remove(&(a, b));
        self.around.remove(&(b, a));
    }

    /// Makes the edge from `b` to `c` follow the one from `a` to `b`.
    fn join(&mut self, a: usize, b: usize, c: usize) {
        if let Some((_, after)) = self.around.get_mut(&(a, b)) {
            *after = c;
        }
        if let Some((before, _)) = self.around.get_mut(&(b, c)) {
            *before = a;
        }
    }

    fn turn(&self, a: usize, b: usize, c: usize) -> i128 {
        turn(self.points[a], self.points[b], self.points[c])
    }
}

fn corner(ring: &[usize], at: usize) -> [usize; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()])
}
