use isostep::net::InputQueue;

use crate::network::Link;

#[test]
fn inputs_come_out_once_and_in_order() {
    let mut queue = InputQueue::new();
    for number in [1, 3, 2, 2] {
        queue.receive(number, number);
    }
    assert_eq!([queue.take(), queue.take(), queue.take(), queue.take()], [Some(1), Some(2), Some(3), None]);
    queue.receive(3, 3);
    assert_eq!((queue.take(), queue.acknowledged()), (None, 3));
}

#[test]
fn a_lost_input_does_not_hold_up_later_ones() {
    let mut queue = InputQueue::new();
    queue.receive(2, 'b');
    assert_eq!([queue.take(), queue.take()], [None, Some('b')]);
}

#[test]
fn wild_numbers_cost_nothing() {
    let mut queue = InputQueue::new();
    queue.receive(u32::MAX, ());
    assert_eq!((0..200).filter_map(|_| queue.take()).count(), 1);
    assert_eq!(queue.acknowledged(), u32::MAX);
}

#[test]
fn the_queue_grows_with_jitter_and_shrinks_without() {
    let mut link = Link::new(1, 50, 100, 0);
    let mut queue = InputQueue::new();
    let mut run = |link: &mut Link<u32>, ticks: std::ops::Range<u32>| {
        let (mut missed, mut lag) = (0, 0);
        for tick in ticks {
            let now = u64::from(tick) * 1000 / 60;
            link.send(now, tick);
            for newest in link.receive(now) {
                (newest.saturating_sub(20)..=newest).for_each(|number| queue.receive(number, ()));
            }
            missed += u32::from(queue.take().is_none());
            lag = tick - queue.acknowledged();
        }
        (missed, lag)
    };
    run(&mut link, 1..300);
    let (missed, jittery_lag) = run(&mut link, 300..900);
    assert!(missed <= 3, "{missed} of 600 ticks had no input");
    link.jitter = 0;
    let (_, calm_lag) = run(&mut link, 900..1200);
    assert!(calm_lag <= 4 && calm_lag < jittery_lag, "{jittery_lag} then {calm_lag}");
}
