//! The hash and the checksum: two functions of the same packed records.
//!
//! A body, a shape, a list of definitions and each branch of a table stand in the stream as their own digests, which
//! they keep until they change. So a digest costs what is awake and what has been edited.

mod packer;

use alloc::sync::Arc;
use core::fmt;

use super::tables::{self, Head, Visitor, visit};
use crate::format::FORMAT_VERSION;
use crate::schema::walk::{Kind, Sink, Walk};
use crate::state::{Branch, Digests, Flat, Resting, RigidBody, State, Table, Unpacked};
use packer::Packer;

/// The SHA-256 of a world's whole state. It displays as 64 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateHash([u8; 32]);

impl StateHash {
    /// The hash that [`to_bytes`](Self::to_bytes) gave these bytes for.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The digest, to store or send.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy)]
struct Method {
    is_hash: bool,
    /// As in format 1: every record is in the lists, and only sections stand as their digests.
    is_flat: bool,
}

pub(crate) fn hash(state: &State) -> StateHash {
    hash_in_format(state, FORMAT_VERSION)
}

pub(crate) fn checksum(state: &State) -> u64 {
    checksum_in_format(state, FORMAT_VERSION)
}

/// The hash by which a file of this format names a state.
pub(crate) fn hash_in_format(state: &State, format: u32) -> StateHash {
    StateHash(digest_state(state, Method { is_hash: true, is_flat: format == 1 }))
}

/// The checksum by which a file of this format names a state.
pub(super) fn checksum_in_format(state: &State, format: u32) -> u64 {
    let digest = digest_state(state, Method { is_hash: false, is_flat: format == 1 });
    u64::from_le_bytes(core::array::from_fn(|index| digest[index]))
}

fn digest_state(state: &State, method: Method) -> [u8; 32] {
    let (flat, nothing) = (method.is_flat.then(|| Flat::of(state, None)), Unpacked::default());
    let lists = flat.as_ref().map_or((state, &nothing), Flat::lists);
    Packer::digest(method, &mut |packer| {
        visit(lists, lists, packer);
        if !method.is_flat {
            packer.put_table(&state.level, &Packer::put_resting);
            packer.put_table(&state.sleepers, &Packer::put_resting);
            packer.put_table(&state.sleeping_joints, &|packer, row| row.walk(packer));
        }
    })
}

/// Packs a row of a table.
type PutRow<'a, T> = dyn Fn(&mut Packer, &T) + 'a;

impl Packer {
    /// Adds the digest of some contents, which is kept in `digests`.
    fn put_kept(&mut self, digests: &Digests, contents: &dyn Fn(&mut Self)) {
        let method = self.method;
        let compute = &mut || Self::digest(method, &mut |packer| contents(packer));
        self.put_digest(digests.get_or_init(method.is_hash, compute));
    }

    fn put_resting(&mut self, Resting { rigid_body, motion, contacts }: &Resting) {
        self.put_body(rigid_body);
        motion.walk(self);
        contacts.walk(self);
    }

    fn put_body(&mut self, rigid_body: &Arc<RigidBody>) {
        if self.method.is_flat {
            return rigid_body.walk(self);
        }
        self.put_kept(&rigid_body.digests, &|packer| {
            rigid_body.def.walk(packer);
            packer.put_table(&rigid_body.data.shapes, &|packer, shape| {
                packer.put_kept(&shape.digests, &|packer| shape.walk(packer));
            });
        });
    }

    /// A tag, and then nothing, a row, or the digest of a branch. Each row holds its own key.
    fn put_table<T: Eq>(&mut self, table: &Table<T>, put_row: &PutRow<T>) {
        match table {
            Table::Empty => self.number(Kind::U8, 0),
            Table::Row(_, row) => {
                self.number(Kind::U8, 1);
                put_row(self, row);
            }
            Table::Branch(branch) => {
                self.number(Kind::U8, 2);
                self.put_digest(digest_branch(branch, self.method, put_row));
            }
        }
    }
}

fn digest_branch<'a, T: Eq>(branch: &'a Branch<T>, method: Method, put_row: &PutRow<T>) -> &'a [u8; 32] {
    branch.digests.get_or_init(method.is_hash, &mut || {
        // The lower branches go first, so that the stack need not hold a packer for each level.
        for child in &branch.children {
            if let Table::Branch(lower) = child {
                digest_branch(lower, method, put_row);
            }
        }
        Packer::digest(method, &mut |packer| {
            branch.children.iter().for_each(|child| packer.put_table(child, put_row))
        })
    })
}

impl Visitor for Packer {
    fn head(&mut self, [head, _]: [Head; 2]) {
        head.walk(self);
    }

    fn table<T: Walk + Eq>(&mut self, tables::Table { rows: [rows, _], .. }: tables::Table<'_, T>) {
        self.number(Kind::U32, rows.len() as i64);
        for row in rows {
            if core::mem::needs_drop::<T>() {
                row.walk(self);
            } else {
                self.pack_row(|window| row.walk(window));
            }
        }
    }

    fn bodies(&mut self, tables::Table { rows: [rows, _], .. }: tables::Table<'_, Arc<RigidBody>>) {
        self.number(Kind::U32, rows.len() as i64);
        rows.iter().for_each(|row| self.put_body(row));
    }

    fn later_table<T: Walk + Eq>(
        &mut self,
        _: u32,
        tables::Table { rows: [rows, _], noun, .. }: tables::Table<'_, T>,
    ) {
        if !rows.is_empty() {
            let was_later = self.begin_later(noun.unwrap_or_default());
            self.number(Kind::U32, rows.len() as i64);
            rows.iter().for_each(|row| row.walk(self));
            self.is_later = was_later;
        }
    }

    fn section(&mut self, _: &dyn Fn() -> bool, digests: Option<&Digests>, tables: &dyn Fn(&mut Self)) {
        match digests {
            _ if self.method.is_flat => {
                self.put_digest(&Self::digest(self.method, &mut |packer| tables(packer)))
            }
            Some(digests) => self.put_kept(digests, tables),
            // Nothing has been unpacked into it.
            None => {}
        }
    }
}
