//! The example's two apps, without their windows, on loopback.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_isostep::prelude::*;
use sumo::udp::{self, LocalKeys};
use sumo::{Falls, Keys, Shot, Sumo, Wrestler};

fn headless() -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)));
    app
}

fn hold(app: &mut App, keys: [Keys; 2]) {
    app.insert_resource(LocalKeys(keys));
}

#[test]
fn a_guest_runs_out_of_the_ring_and_both_apps_count_it() -> Result {
    let (mut host, mut guest) = (headless(), headless());
    let address = udp::host(&mut host, "127.0.0.1:0".parse()?)?;
    udp::join(&mut guest, address)?;
    for frame in 0..300 {
        hold(&mut guest, [Keys { x: (frame < 200).into(), y: 0, fire: frame < 200 }, default()]);
        host.update();
        guest.update();
    }
    let stats = guest.world().resource::<MatchGuest<Sumo>>().stats();
    assert!(stats.checksums > 20 && stats.desyncs == 0, "{stats:?}");
    let falls = host.world().resource::<Falls>();
    assert!(falls.0["blue"] > 0 && falls == guest.world().resource::<Falls>());
    assert_eq!(guest.world_mut().query::<&Wrestler>().iter(guest.world()).count(), 2);
    Ok(())
}

#[test]
fn two_players_at_one_keyboard_each_have_their_keys() -> Result {
    let mut app = headless();
    udp::share_keyboard(&mut app)?;
    hold(&mut app, [Keys { fire: true, ..default() }, Keys { x: 1, ..default() }]);
    (0..200).for_each(|_| app.update());
    assert_eq!(Vec::from_iter(app.world().resource::<Falls>().0.keys()), ["blue"]);
    assert!((2..=3).contains(&app.world_mut().query::<&Shot>().iter(app.world()).count()));
    Ok(())
}
