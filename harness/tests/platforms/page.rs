//! The HTML report in a real browser, with hostile names in it.

use std::time::Duration;

use isostep_harness::platform::{Platform, Program};
use isostep_harness::report::{PlatformResult, Report};
use serde_json::{Value, json};

use crate::sample::{HOSTILE, report, written};

/// Shows the page that it is sent at a width, works its playback, and says what it saw.
const READER: &str = "
export default async () => async (request) => {
  const [srcdoc, width] = JSON.parse(new TextDecoder().decode(request));
  const frame = Object.assign(document.createElement('iframe'), { width, height: 800, srcdoc });
  await new Promise((resolve) => { frame.onload = resolve; document.body.append(frame); });
  const page = frame.contentDocument;
  const [find, box] = [(selector) => page.querySelector(selector), (selector) => find(selector).getBoundingClientRect()];
  const [canvas, slider] = [find('canvas'), find('input')];
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const shows = (isIt) => data.some((_, i) => i % 4 === 0 && data[i + 3] > 60 && isIt(...data.subarray(i, i + 3)));
  const ticks = [slider.value];
  slider.stepDown();
  slider.dispatchEvent(new Event('input'));
  ticks.push(slider.value, slider.getAttribute('aria-valuetext'));
  find('.play').click();
  while (find('.play').textContent !== 'Play') await new Promise((resolve) => setTimeout(resolve, 20));
  const seen = {
    name: find('.grid a').textContent,
    injected: page.querySelectorAll('main script, img, [onmouseover], [onfocus]').length,
    body: shows((red, green, blue) => blue > red + 60),
    ghost: shows((red, green, blue) => red > green + 100 && blue > green),
    mark: shows((red, green, blue) => red > green + 60 && green > blue + 60),
    ticks: [...ticks, find('output').value],
    overflows: [...page.querySelectorAll('html, .card')].some((part) => part.scrollWidth > part.clientWidth),
    firstCellFails: find('.grid .mark').matches('.bad'),
    commandIsNear: box('.command').top < box('canvas').bottom + 800,
    axisWraps: box('.axis').height > 30,
  };
  frame.remove();
  return new TextEncoder().encode(JSON.stringify(seen));
};";

/// As two machines of four platforms would give, with the fault on the second. Only every tenth tick has a frame.
fn merged(name: &str) -> Report {
    let mut report = report(name);
    let scene = &mut report.scenes[0];
    let passing = |index| PlatformResult {
        name: format!("linux-x86_64/platform{index}"),
        ..scene.platforms[0].clone()
    };
    scene.platforms = (0..6).map(passing).chain(scene.platforms[1..].iter().cloned()).collect();
    scene.evidence.frames.iter_mut().chain(&mut scene.evidence.ghost).for_each(|frame| frame.tick *= 10);
    scene.divergence.as_mut().unwrap().tick = 20;
    report
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn the_page_opens_on_the_failure_and_plays_it_at_any_width() {
    let program =
        Program { files: vec![("main.mjs".into(), READER.as_bytes().into())], ..Program::default() };
    for platform in [Platform::Chromium, Platform::Firefox] {
        let mut browser = platform.open_js(&program).unwrap();
        for (name, width) in
            [(HOSTILE[0], 320), (HOSTILE[1], 1280), (&"unbroken".repeat(15), 360), ("ball", 760)]
        {
            let request = json!([written(&merged(name), "report.html"), width]).to_string();
            let reply = browser.call(request.as_bytes(), Duration::from_secs(60)).unwrap();
            let expected = json!({
                "name": name, "injected": 0, "body": true, "ghost": true, "mark": true,
                "ticks": ["20", "10", "tick 10", "tick 20"],
                "overflows": false, "firstCellFails": true, "commandIsNear": true, "axisWraps": false,
            });
            assert_eq!(serde_json::from_slice::<Value>(&reply).unwrap(), expected, "{platform} at {width}");
        }
    }
}
