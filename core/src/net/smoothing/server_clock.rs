//! Estimates the server's clock from the ticks that it stamps on its packets.

use alloc::vec::Vec;
use core::time::Duration;

use crate::net::time::{Micros, SECOND, micros, tick_time};

/// Older arrivals are forgotten, so the estimate follows a stalled server or a changed route this soon.
const WINDOW: Micros = 2 * SECOND;
const MAX_ARRIVALS: usize = 512;
/// One gap in this many is left out of [`ServerClock::needed_delay`]; extrapolation covers it.
const GAPS_PER_OUTLIER: usize = 32;

#[derive(Clone, Copy, Debug)]
struct Arrival {
    local: Micros,
    /// The packet's server time less `local`. The quickest packet has the largest.
    offset: Micros,
    /// The same for the packet that was the newest until this one came.
    stale_offset: Micros,
}

/// The server's time as the quickest recent packet tells it, and how unevenly packets arrive.
///
/// `now` is any steadily increasing local clock; it need not agree with the server's. The estimate is behind
/// the server by the network's least one-way delay, which a client cannot observe and does not need.
#[derive(Clone, Debug)]
pub(super) struct ServerClock {
    tick_rate: u32,
    arrivals: Vec<Arrival>,
    newest: Option<Micros>,
    offset: Micros,
    needed_delay: Micros,
}

impl ServerClock {
    /// A clock for a server that takes `tick_rate` steps a second.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate, arrivals: Vec::new(), newest: None, offset: 0, needed_delay: 0 }
    }

    /// Notes that a packet stamped `tick` arrived at `now`. Repeated and overtaken packets are ignored.
    pub fn observe(&mut self, tick: u64, now: Duration) {
        let (sent, local) = (tick_time(tick, self.tick_rate), micros(now));
        if self.newest.is_some_and(|newest| sent <= newest) {
            return;
        }
        let previous = self.newest.replace(sent).unwrap_or(sent);
        self.arrivals.retain(|arrival| (0..WINDOW).contains(&(local - arrival.local)));
        if self.arrivals.len() == MAX_ARRIVALS {
            self.arrivals.remove(0);
        }
        self.arrivals.push(Arrival { local, offset: sent - local, stale_offset: previous - local });
        self.offset = self.arrivals.iter().map(|arrival| arrival.offset).max().unwrap_or(0);
        self.needed_delay = self.offset - self.stalest_offset();
    }

    /// The least `stale_offset` that is no outlier.
    fn stalest_offset(&self) -> Micros {
        let mut least = [Micros::MAX; MAX_ARRIVALS / GAPS_PER_OUTLIER + 1];
        let rank = self.arrivals.len() / GAPS_PER_OUTLIER;
        for arrival in &self.arrivals {
            let mut value = arrival.stale_offset;
            for kept in &mut least[..=rank] {
                (*kept, value) = (value.min(*kept), value.max(*kept));
            }
        }
        least[rank]
    }

    /// How far behind [`server_time`](Self::server_time) a display had to be lately to have a packet on both
    /// sides. It covers the interval between packets, jitter and loss.
    pub fn needed_delay(&self) -> Micros {
        self.needed_delay
    }

    /// The server's time since its tick 0, or `None` before the first packet.
    pub fn server_time(&self, now: Micros) -> Option<Micros> {
        self.newest.map(|_| now + self.offset)
    }
}
