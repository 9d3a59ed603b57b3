//! Reliable, ordered messages over packets that may be lost, repeated or reordered.
//!
//! Messages form a stream of bytes, which is cut into numbered chunks as it is sent. A packet has the new chunk,
//! and as many unacknowledged ones as its budget allows, so a lost packet seldom costs a round trip.
//!
//! A chunk counts as lost only when the other end has heard a later round of packets without it. No timer sends
//! anything again, so a slow route is not flooded with copies of what is still on its way.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::bytes::{Cursor, put_bytes, put_number};
use super::packet::SEAL_BYTES;
use crate::net::MAX_PACKET_BYTES;

/// The most chunks in flight: one for each bit of an acknowledgement.
const WINDOW: usize = 64;
/// Leaves room in a packet for the longest header.
const MAX_CHUNK_BYTES: usize = 960;
/// A bound that no honest peer reaches: centuries at 30 rounds a second.
const MAX_ROUND: u64 = 1 << 40;
/// A chunk's index and length.
const CHUNK_HEADER_BYTES: usize = 3;
/// For so many rounds after a loss, the budget is at least so many bytes for each chunk in flight. The longer the
/// route, the more chunks are in flight, and the longer the wait that a repeat saves.
const LOSSY_ROUNDS: u64 = 600;
const LOSSY_BYTES_PER_CHUNK: usize = 5;
/// A chunk too large to go in every round is sent so many more times, at most, for each loss.
const MAX_COPIES: u32 = 2;
/// A queue that has grown past this gives its memory back when it is empty.
const KEPT_CAPACITY: usize = 4096;

/// Bytes, first in and first out.
#[derive(Debug, Default)]
struct Queue {
    bytes: Vec<u8>,
    start: usize,
}

impl Queue {
    fn waiting(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    fn consume(&mut self, length: usize) {
        self.start += length;
        if self.start > KEPT_CAPACITY.max(self.bytes.len() / 2) {
            *self = Self { bytes: self.waiting().to_vec(), start: 0 };
        }
    }
}

#[derive(Debug)]
struct Chunk {
    /// Empty once it is acknowledged.
    bytes: Vec<u8>,
    /// The round in which it was first sent, or last sent for being lost.
    round: u64,
    resends: u32,
    /// How many of the coming rounds send it again, without waiting to hear that it was lost.
    copies: u32,
}

/// One end of a connection.
#[derive(Debug, Default)]
pub(super) struct Channel {
    /// How many times packets have been sent, one or several at once.
    round: u64,
    /// Our newest round that the other end has heard, and its newest that we have.
    round_delivered: u64,
    round_heard: u64,
    /// The route counts as lossy before this round.
    lossy_until: u64,
    unsent: Queue,
    in_flight: VecDeque<Chunk>,
    /// The number of the first chunk in flight.
    first: u64,
    /// The number of the first chunk that has not arrived.
    expected: u64,
    /// The chunks from `expected` on. Those that have not arrived are empty.
    early: VecDeque<Vec<u8>>,
    received: Queue,
}

impl Channel {
    pub fn push(&mut self, message: &[u8]) {
        put_bytes(&mut self.unsent.bytes, message);
    }

    /// How many bytes have not been sent even once.
    pub fn backlog(&self) -> usize {
        self.unsent.waiting().len()
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.is_empty() && self.backlog() == 0
    }

    /// How many chunks have arrived in order, and how many are known to have been sent.
    pub fn chunk_counts(&self) -> (u64, u64) {
        (self.expected, self.expected + self.early.len() as u64)
    }

    /// The next message, if all of it has arrived. It is an error if it is longer than `limit`.
    pub fn peek(&self, limit: usize) -> Result<Option<&[u8]>, ()> {
        let waiting = self.received.waiting();
        let mut cursor = Cursor(waiting);
        match cursor.count(limit) {
            Some(length) => Ok(cursor.take(length)),
            // The length itself may be cut between two chunks.
            None if waiting.len() < 10 && waiting.iter().all(|&byte| byte >= 0x80) => Ok(None),
            None => Err(()),
        }
    }

    /// Drops the message that [`peek`](Self::peek) gave.
    pub fn pop(&mut self) {
        let mut cursor = Cursor(self.received.waiting());
        cursor.bytes(usize::MAX);
        self.received.consume(self.received.waiting().len() - cursor.0.len());
    }

    /// Call before the packets that leave together.
    pub fn begin_round(&mut self) {
        self.round += 1;
    }

    /// Adds the acknowledgements, the chunks that were lost and a new one, and then repeats others until the chunks
    /// come to `budget` bytes. Returns whether something was left out that should not wait.
    pub fn write(&mut self, packet: &mut Vec<u8>, budget: usize) -> bool {
        let arrived = self.early.iter().rev().fold(0, |mask, chunk| mask << 1 | u64::from(!chunk.is_empty()));
        for number in [self.round, self.round_heard, self.expected, arrived, self.first] {
            put_number(packet, number);
        }
        let full = MAX_PACKET_BYTES - SEAL_BYTES;
        let lossy_budget = LOSSY_BYTES_PER_CHUNK * self.in_flight.len();
        let budget = if self.round < self.lossy_until { budget.max(lossy_budget) } else { budget };
        let budget_end = full.min(packet.len() + budget);
        let mut put = |index: usize, bytes: &[u8], end: usize| {
            let fits = packet.len() + CHUNK_HEADER_BYTES + bytes.len() <= end;
            if fits {
                packet.push(index as u8);
                put_bytes(packet, bytes);
            }
            fits
        };

        let (mut has_more, mut written) = (false, 0_u64);
        for (index, chunk) in self.in_flight.iter_mut().enumerate() {
            // Later messages wait for a lost chunk, so a small one that was lost twice goes in every round, and
            // a large one in a few.
            let is_urgent = chunk.copies > 0 || (chunk.resends >= 2 && chunk.bytes.len() <= budget);
            if chunk.bytes.is_empty()
                || chunk.round >= if is_urgent { self.round } else { self.round_delivered }
            {
                continue;
            }
            if put(index, &chunk.bytes, full) {
                chunk.copies = chunk.copies.checked_sub(1).unwrap_or(chunk.resends.min(MAX_COPIES));
                (chunk.round, chunk.resends) = (self.round, chunk.resends.saturating_add(1));
                written |= 1 << index;
                self.lossy_until = self.round + LOSSY_ROUNDS;
            } else {
                has_more = true;
            }
        }

        let older = self.in_flight.len();
        if older < WINDOW && self.backlog() > 0 {
            let bytes = &self.unsent.waiting()[..self.backlog().min(MAX_CHUNK_BYTES)];
            if put(older, bytes, full) {
                let chunk = Chunk { bytes: bytes.to_vec(), round: self.round, resends: 0, copies: 0 };
                self.in_flight.push_back(chunk);
                self.unsent.consume(bytes.len());
            }
            has_more |= self.backlog() > 0;
        }

        // A chunk that was lost holds up all later ones, so those have the first claim on the budget.
        for was_lost in [true, false] {
            for (index, chunk) in self.in_flight.range(..older).enumerate().rev() {
                if !chunk.bytes.is_empty() && written >> index & 1 == 0 && (chunk.resends > 0) == was_lost {
                    put(index, &chunk.bytes, budget_end);
                }
            }
        }
        has_more
    }

    /// Reads what the other end wrote. While more than `limit` bytes are unread, chunks
    /// are treated as lost.
    pub fn read(&mut self, cursor: &mut Cursor<'_>, limit: usize) -> Option<()> {
        self.round_heard = self.round_heard.max(cursor.number(MAX_ROUND)?);
        self.round_delivered = self.round_delivered.max(cursor.number(self.round)?);
        let acknowledged = cursor.number(self.first + self.in_flight.len() as u64)?;
        let arrived = cursor.number(u64::MAX)?;
        let their_first = cursor.number(self.expected)?;
        for (number, chunk) in (self.first..).zip(&mut self.in_flight) {
            let past = number.checked_sub(acknowledged);
            if past.is_none_or(|past| past < WINDOW as u64 && arrived >> past & 1 == 1) {
                chunk.bytes = Vec::new();
            }
        }
        while self.first < acknowledged {
            self.in_flight.pop_front();
            self.first += 1;
        }

        while !cursor.0.is_empty() {
            let number = their_first + cursor.number(WINDOW as u64 - 1)?;
            let bytes = cursor.bytes(MAX_CHUNK_BYTES)?;
            if number < self.expected || self.received.waiting().len() > limit {
                continue;
            }
            let place = (number - self.expected) as usize;
            if self.early.len() <= place {
                self.early.resize(place + 1, Vec::new());
            }
            if self.early[place].is_empty() {
                self.early[place] = bytes.to_vec();
            }
            while let Some(chunk) = self.early.pop_front_if(|chunk| !chunk.is_empty()) {
                self.received.bytes.extend_from_slice(&chunk);
                self.expected += 1;
            }
        }
        Some(())
    }
}
