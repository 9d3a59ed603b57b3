//! Draws remote bodies a little in the past, between two packets.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::time::Duration;

use super::Motion;
use super::server_clock::ServerClock;
use crate::net::time::{Micros, SECOND, duration, micros, seconds, tick_time};
use crate::sort::sorted_indices;
use crate::{Fx, Vec2};

/// Two seconds of packets at the highest tick rate.
const MAX_PACKETS: usize = 480;
/// Added to the measured need, for the packet that is a little later than any before it.
const DELAY_MARGIN: Micros = SECOND / 100;
/// The render time closes its distance to the target at the pace that would take this long...
const CATCH_UP_TIME: Micros = SECOND / 2;
/// ...unless it is further behind than this, when it jumps.
const JUMP_BEHIND: Micros = SECOND / 2;

#[derive(Clone, Debug)]
struct Packet<K> {
    time: Micros,
    /// Sorted by key.
    bodies: Vec<(K, Motion)>,
}

impl<K: Ord> Packet<K> {
    fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&Motion>
    where
        K: Borrow<Q>,
    {
        let index = self.bodies.binary_search_by(|(other, ..)| other.borrow().cmp(key)).ok()?;
        Some(&self.bodies[index].1)
    }
}

/// A buffer of the server's packets, sorted by tick, that gives each remote body's motion for display.
///
/// `K` is whatever names a body in the game's protocol. Call [`push`](Self::push) for each packet, and
/// [`advance`](Self::advance) once a frame, both with the same local clock. It need not agree with the
/// server's. Ticks must not start again: for a new server, make a new interpolator.
///
/// ```
/// use core::time::Duration;
/// use isostep::net::{Interpolator, Motion};
///
/// let ms = Duration::from_millis;
/// let mut remote = Interpolator::new(10);
/// remote.push(1, ms(100), [("ship", Motion::at((0, 0), 0))]);
/// remote.push(2, ms(200), [("ship", Motion::at((8, 0), 0))]);
/// remote.advance(ms(260));
/// assert_eq!(remote.get(&"ship").map(|ship| ship.position), Some((4, 0).into()));
/// ```
#[derive(Clone, Debug)]
pub struct Interpolator<K> {
    tick_rate: u32,
    min_delay: Micros,
    max_delay: Micros,
    max_extrapolation: Micros,
    teleport_distance: Fx,
    clock: ServerClock,
    /// Sorted by time. Only the first may be at or before the render time.
    packets: Vec<Packet<K>>,
    shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    local: Micros,
    render: Micros,
}

impl<K: Ord> Interpolator<K> {
    /// An empty buffer for a server that takes `tick_rate` steps a second.
    pub fn new(tick_rate: u32) -> Self {
        Self {
            tick_rate,
            min_delay: SECOND / 10,
            max_delay: SECOND,
            max_extrapolation: SECOND / 4,
            teleport_distance: Fx::MAX,
            clock: ServerClock::new(tick_rate),
            packets: Vec::new(),
            shown: None,
        }
    }

    /// Sets how far behind the server bodies are drawn: `least` (100 ms) on an even network, and up to `most`
    /// (1 s) when packets are late or lost. Equal values fix the delay.
    #[must_use]
    pub fn delay_range(mut self, least: Duration, most: Duration) -> Self {
        (self.min_delay, self.max_delay) = (micros(least), micros(most.max(least)));
        self
    }

    /// Sets how long a body coasts past its last packet before it rests (250 ms).
    #[must_use]
    pub fn max_extrapolation(mut self, longest: Duration) -> Self {
        self.max_extrapolation = micros(longest);
        self
    }

    /// Treats any longer move between two packets as a teleport, for protocols that carry no
    /// [`Motion::teleports`].
    #[must_use]
    pub fn teleport_distance(mut self, distance: impl Into<Fx>) -> Self {
        self.teleport_distance = distance.into();
        self
    }

    /// Adds a packet that arrived at `now`, in any order. It lists every body that exists at `tick`: one that
    /// is left out has been removed. A repeated tick is ignored.
    pub fn push(&mut self, tick: u64, now: Duration, bodies: impl IntoIterator<Item = (K, Motion)>) {
        self.clock.observe(tick, now);
        let time = tick_time(tick, self.tick_rate);
        let Err(index) = self.packets.binary_search_by_key(&time, |packet| packet.time) else { return };
        // Of a body that is listed twice, the first entry counts.
        let mut listed: Vec<_> = bodies.into_iter().map(Some).collect();
        let key = |index: usize| listed[index].as_ref().map(|(key, _)| key);
        let order = sorted_indices(listed.len(), &|a, b| key(a).cmp(&key(b)));
        let mut bodies: Vec<_> = order.into_iter().filter_map(|index| listed[index].take()).collect();
        bodies.dedup_by(|a, b| a.0 == b.0);
        self.packets.insert(index, Packet { time, bodies });
        if self.packets.len() > MAX_PACKETS {
            self.packets.remove(0);
        }
        self.drop_past_packets();
    }

    /// Moves the render time on to `now`. It never runs backwards: it speeds up or slows down to follow the
    /// server's clock, and waits where extrapolation ends.
    pub fn advance(&mut self, now: Duration) {
        let local = micros(now);
        let (Some(server), Some(newest)) = (self.clock.server_time(local), self.packets.last()) else {
            return;
        };
        let target = server - micros(self.delay());
        let render = match self.shown {
            Some(shown) => follow(shown.render, (local - shown.local).max(0), target),
            None => target,
        };
        self.shown = Some(Shown { local, render: render.min(newest.time + self.max_extrapolation) });
        self.drop_past_packets();
    }

    fn drop_past_packets(&mut self) {
        let Some(shown) = self.shown else { return };
        while self.packets.get(1).is_some_and(|next| next.time <= shown.render) {
            self.packets.remove(0);
        }
    }

    /// A body's motion at the render time, or `None` if it does not exist then.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Motion>
    where
        K: Borrow<Q>,
    {
        let (render, last) = (self.shown?.render, self.packets.first()?);
        let from = last.get(key)?;
        let since = (render - last.time).max(0);
        if let Some(next) = self.packets.get(1)
            && let Some(to) = next.get(key)
            && to.teleports == from.teleports
            && to.position.distance(from.position) <= self.teleport_distance
        {
            let span = next.time - last.time;
            return Some(from.blend(to, Fx::from_ratio(since, span), seconds(span)));
        }
        let coasted = from.extrapolate(seconds(since.min(self.max_extrapolation)));
        Some(if since < self.max_extrapolation { coasted } else { coasted.moving(Vec2::ZERO, 0) })
    }

    /// Every body that exists at the render time, in the order of their keys.
    pub fn iter(&self) -> impl Iterator<Item = (&K, Motion)> {
        let bodies = self.packets.first().into_iter().flat_map(|packet| &packet.bodies);
        bodies.filter_map(|(key, ..)| Some((key, self.get(key)?)))
    }

    /// The delay that the render time is heading for.
    pub fn delay(&self) -> Duration {
        duration((self.clock.needed_delay() + DELAY_MARGIN).clamp(self.min_delay, self.max_delay))
    }

    /// The moment being drawn, as the server's time since its tick 0.
    pub fn render_time(&self) -> Option<Duration> {
        self.shown.map(|shown| duration(shown.render))
    }

    /// The server's time since its tick 0, as the quickest recent packet tells it, or `None` before the first.
    /// It is behind by the network's least one-way delay, which a client cannot observe.
    pub fn server_time(&self, now: Duration) -> Option<Duration> {
        self.clock.server_time(micros(now)).map(duration)
    }
}

/// The render time `elapsed` after `render`, drawn towards `target`.
fn follow(render: Micros, elapsed: Micros, target: Micros) -> Micros {
    let behind = target - (render + elapsed);
    let next = if behind > JUMP_BEHIND || elapsed >= CATCH_UP_TIME {
        target
    } else {
        render + elapsed + behind.max(-CATCH_UP_TIME) * elapsed / CATCH_UP_TIME
    };
    next.max(render)
}
