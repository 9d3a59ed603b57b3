use std::time::Duration;

use isostep::Fx;
use isostep::net::FixedStep;

#[test]
fn every_display_rate_gives_the_tick_rate() {
    for display_rate in [24, 30, 60, 75, 144, 240] {
        let mut timer = FixedStep::new(60);
        let frame_time = |frame: u32| Duration::from_secs(frame.into()) / display_rate;
        let mut steps = 0;
        for frame in 0..display_rate * 600 {
            steps += timer.advance(frame_time(frame + 1) - frame_time(frame));
            let drawn = f64::from(steps) + timer.fraction().to_f64();
            assert!((drawn - frame_time(frame + 1).as_secs_f64() * 60.0).abs() < 1e-6);
        }
        assert_eq!(steps, 36_000, "at {display_rate} Hz");
    }
}

#[test]
fn a_long_pause_is_dropped_and_not_caught_up() {
    let mut timer = FixedStep::new(60);
    assert_eq!(timer.advance(Duration::from_secs(60)), 15);
    assert_eq!(timer.advance(Duration::ZERO), 0);
    assert_eq!(timer.advance(Duration::MAX), 15);
    assert!(timer.fraction() < Fx::ONE);
    assert_eq!(FixedStep::new(60).max_steps(2).advance(Duration::from_secs(1)), 2);
}
