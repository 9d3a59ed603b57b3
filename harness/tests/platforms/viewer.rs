//! The viewer in both browsers, on a replay that does not follow from its commands.

use std::fs;
use std::time::Duration;

use isostep::replay::RecordingOptions;
use isostep::{BodyDef, ShapeDef, World, WorldDef};
use isostep_harness::platform::{Platform, Program};

use crate::support::command;

/// Opens the page that it is sent, and gives the hash and the notes that it shows on some ticks.
const VISITOR: &str = "
export default async () => async (request) => {
  const frame = Object.assign(document.createElement('iframe'), { width: 900, height: 500, srcdoc: new TextDecoder().decode(request) });
  await new Promise((resolve) => { frame.onload = resolve; document.body.append(frame); });
  const find = (selector) => frame.contentDocument.querySelector(selector);
  const until = async (isSo) => { while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 10)); };
  await until(() => find('#fields dd'));
  const seen = [];
  for (const tick of [19, 25, 32, 29]) {
    find('#slider').value = tick;
    find('#slider').dispatchEvent(new Event('input', { bubbles: true }));
    await until(() => find('#slider').getAttribute('aria-valuetext') === `tick ${tick}` && find('#screen[aria-busy=false]'));
    seen.push([tick, find('#fields dd:last-child').textContent, find('#notes').textContent + find('#errors').textContent]);
  }
  return new TextEncoder().encode(JSON.stringify(seen));
};";

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_tick_that_is_not_as_recorded_says_so_and_a_keyframe_makes_the_replay_true_again() {
    let mut world = World::new(&WorldDef::new().gravity((0, -10))).unwrap();
    let ball = world.spawn(&BodyDef::dynamic().shape(ShapeDef::circle(1))).unwrap();
    world.start_recording_with(RecordingOptions::new().keyframe_interval(30).recent_states(0));
    for tick in 1..=35 {
        if tick == 20 {
            world.unrecorded(|world| world.set_position(ball, (5, 5))).unwrap();
        }
        world.step();
    }
    let (folder, replay) = (tempfile::tempdir().unwrap(), world.recording().unwrap());
    fs::write(folder.path().join("moved"), replay.to_bytes()).unwrap();
    assert!(command(&folder, "view moved --out page.html").output().unwrap().status.success());
    let page = fs::read(folder.path().join("page.html")).unwrap();

    let program =
        Program { files: vec![("main.mjs".into(), VISITOR.as_bytes().into())], ..Program::default() };
    for browser in [Platform::Chromium, Platform::Firefox] {
        let reply = browser.open_js(&program).unwrap().call(&page, Duration::from_secs(120)).unwrap();
        let seen: Vec<(u64, String, String)> = serde_json::from_slice(&reply).unwrap();
        let is_true =
            |(tick, hash, _): &(u64, String, String)| *hash == replay.hash_at(*tick).unwrap().to_string();
        assert_eq!(seen.iter().map(is_true).collect::<Vec<_>>(), [true, false, true, false], "{browser}");
        for own in &seen {
            let is_right = if is_true(own) {
                own.2.is_empty()
            } else {
                own.2.contains("does not match the recorded hash")
            };
            assert!(is_right, "{browser}: {own:?}");
        }
    }
}
