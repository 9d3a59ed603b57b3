use std::f64::consts::PI;
use std::time::Duration;

use isostep::Fx;
use isostep::net::{Interpolator, Motion};

use crate::network::Link;

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

fn at_x(x: i32) -> Motion {
    Motion::at((x, 0), 0)
}

/// Ten packets a second, each on time, drawn exactly 100 ms behind.
fn buffer(packets: &[(u64, Option<Motion>)]) -> Interpolator<u8> {
    let mut buffer = Interpolator::new(10).delay_range(ms(100), ms(100));
    for &(tick, motion) in packets {
        buffer.push(tick, ms(tick * 100), motion.map(|motion| (0, motion)));
    }
    buffer
}

fn drawn(buffer: &mut Interpolator<u8>, render_ms: u64) -> Option<Motion> {
    buffer.advance(ms(render_ms + 100));
    buffer.get(&0)
}

fn drawn_x(buffer: &mut Interpolator<u8>, render_ms: u64) -> f64 {
    (drawn(buffer, render_ms).unwrap().position.x.to_f64() * 1e6).round() / 1e6
}

fn angle_between(from: Motion, to: Motion, render_ms: u64) -> f64 {
    drawn(&mut buffer(&[(1, Some(from)), (2, Some(to))]), render_ms).unwrap().angle.to_f64()
}

#[test]
fn angles_take_the_short_way_through_zero() {
    let [high, low] = [359.0, 1.0].map(|degrees: f64| Motion::at((0, 0), fx(degrees.to_radians())));
    assert!(angle_between(high, low, 150).abs() < 1e-8);
    assert!(angle_between(low, high, 150).abs() < 1e-8);
}

#[test]
fn a_fast_spin_turns_the_way_its_angular_velocity_says() {
    for turn in [1.5 * PI, -1.5 * PI, 2.5 * PI] {
        let spinning =
            |angle: f64| Motion::at((0, 0), fx(angle).wrap_angle()).moving((0, 0), fx(turn * 10.0));
        assert!((angle_between(spinning(0.0), spinning(turn), 125) - turn / 4.0).abs() < 1e-6);
    }
}

#[test]
fn reordered_and_repeated_packets_are_drawn_in_order() {
    let mut buffer =
        buffer(&[(1, Some(at_x(1))), (3, Some(at_x(9))), (2, Some(at_x(2))), (2, Some(at_x(7)))]);
    assert_eq!([100, 150, 200, 250, 300].map(|time| drawn_x(&mut buffer, time)), [1.0, 1.5, 2.0, 5.5, 9.0]);
}

#[test]
fn without_packets_a_body_coasts_briefly_and_rests() {
    let mut buffer = buffer(&[(1, Some(at_x(0).moving((8, 0), 0)))]);
    assert_eq!([225, 350, 400, 60_000].map(|time| drawn_x(&mut buffer, time)), [1.0, 2.0, 2.0, 2.0]);
    assert_eq!(buffer.get(&0).unwrap().velocity, (0, 0).into());
}

#[test]
fn a_teleport_snaps_at_its_time() {
    let counted = buffer(&[(1, Some(at_x(0))), (3, Some(at_x(50).teleports(1)))]);
    let measured = buffer(&[(1, Some(at_x(0))), (3, Some(at_x(50)))]).teleport_distance(10);
    for mut buffer in [counted, measured] {
        assert_eq!([200, 299, 300].map(|time| drawn_x(&mut buffer, time)), [0.0, 0.0, 50.0]);
    }
}

#[test]
fn bodies_come_and_go_at_their_render_time() {
    let mut buffer = buffer(&[(1, None), (2, Some(at_x(0))), (3, None)]);
    assert_eq!(
        [199, 200, 299, 300].map(|time| drawn(&mut buffer, time).is_some()),
        [false, true, true, false]
    );
    assert_eq!(buffer.iter().count(), 0);
}

#[test]
fn extreme_values_do_not_panic() {
    let mut buffer = Interpolator::new(0).max_extrapolation(Duration::MAX);
    let wild = |value| Motion::at((value, value), value).moving((value, value), value);
    for (tick, now, value) in [(0, Duration::MAX, Fx::MIN), (u64::MAX, ms(0), Fx::MAX), (5, ms(9), Fx::MIN)] {
        buffer.push(tick, now, [(0, wild(value))]);
        buffer.advance(now);
        assert!(buffer.get(&0).is_some());
    }
}

/// A 100 Hz server that sends every fifth tick, with a body whose x is the server's time in milliseconds.
struct Session {
    link: Link<u64>,
    buffer: Interpolator<u8>,
    now: u64,
    tick: u64,
    clock_offset: u64,
    server_runs: bool,
    client_reads: bool,
    client_draws: bool,
    drawn: f64,
    /// Frames drawn beyond the newest packet.
    starved: u32,
    newest: u64,
}

impl Session {
    fn new(link: Link<u64>) -> Self {
        let (server_runs, client_reads, client_draws) = (true, true, true);
        let buffer = Interpolator::new(100);
        let (now, tick, clock_offset, drawn, starved, newest) = (0, 0, 0, 0.0, 0, 0);
        Self {
            link,
            buffer,
            now,
            tick,
            clock_offset,
            server_runs,
            client_reads,
            client_draws,
            drawn,
            starved,
            newest,
        }
    }

    fn run(&mut self, milliseconds: u64) {
        for _ in 0..milliseconds / 10 {
            self.now += 10;
            self.tick += u64::from(self.server_runs);
            if self.server_runs && self.tick.is_multiple_of(5) {
                self.link.send(self.now, self.tick);
            }
            let local = ms(self.now + self.clock_offset);
            for tick in if self.client_reads { self.link.receive(self.now) } else { Vec::new() } {
                self.newest = self.newest.max(tick);
                self.buffer.push(tick, local, [(0, at_x(tick as i32 * 10).moving((1000, 0), 0))]);
            }
            if self.client_draws {
                self.draw(local);
            }
        }
    }

    fn draw(&mut self, local: Duration) {
        self.buffer.advance(local);
        let Some(motion) = self.buffer.get(&0) else { return };
        let x = motion.position.x.to_f64();
        assert!(x > self.drawn - 1e-3, "went back from {} to {x}", self.drawn);
        self.drawn = x;
        self.starved += u32::from(x > self.newest as f64 * 10.0 + 1e-3);
    }

    /// The network's 40 ms and the buffer's 100.
    #[track_caller]
    fn assert_usual_lag(&self) {
        let lag = self.tick as f64 * 10.0 - self.drawn;
        assert!((lag - 140.0).abs() < 5.0, "{lag} ms behind");
    }
}

#[test]
fn clocks_five_seconds_apart_make_no_difference() {
    for (clock_offset, tick) in [(5000, 0), (0, 500)] {
        let mut session = Session { clock_offset, tick, ..Session::new(Link::new(1, 40, 0, 0)) };
        session.run(500);
        session.assert_usual_lag();
    }
}

#[test]
fn the_delay_recovers_from_a_stalled_server() {
    for stall in [100, 700, 5000] {
        let mut session = Session::new(Link::new(1, 40, 0, 0));
        session.run(3000);
        session.server_runs = false;
        session.run(stall);
        session.server_runs = true;
        session.run(5000);
        session.assert_usual_lag();
    }
}

#[test]
fn the_delay_recovers_from_a_tab_hidden_for_a_minute() {
    // A hidden tab draws nothing. A frozen one also gets its packets all at once afterwards.
    for frozen in [false, true] {
        let mut session = Session::new(Link::new(1, 40, 0, 0));
        session.run(3000);
        (session.client_draws, session.client_reads) = (false, !frozen);
        session.run(60_000);
        (session.client_draws, session.client_reads) = (true, true);
        session.run(if frozen { 4000 } else { 10 });
        session.assert_usual_lag();
    }
}

#[test]
fn the_delay_rises_to_cover_jitter_and_loss_and_falls_again() {
    let mut session = Session::new(Link::new(7, 40, 200, 10));
    session.run(4000);
    session.starved = 0;
    session.run(60_000);
    assert!(session.buffer.delay() > ms(150));
    assert!(session.starved < 180, "{} of 6,000 frames were extrapolated", session.starved);
    (session.link.jitter, session.link.loss_percent) = (0, 0);
    session.run(5000);
    session.assert_usual_lag();
}
