//! The HTML report in a real browser, with hostile names in it.

use std::time::Duration;

use isostep_harness::platform::{Platform, Program};
use serde_json::{Value, json};

use crate::sample::{HOSTILE, report, written};

/// Shows the page that it is sent at a phone's width, plays it, and says what it saw.
const VIEWER: &str = "
export default async () => async (request) => {
  const frame = Object.assign(document.createElement('iframe'), { width: 360, srcdoc: new TextDecoder().decode(request) });
  await new Promise((resolve) => { frame.onload = resolve; document.body.append(frame); });
  const page = frame.contentDocument;
  const canvas = page.querySelector('canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const shows = (channel) => data.some((_, i) => i % 4 === 0 && data[i + 3] > 200 && data[i + channel] > data[i + 1] + 20);
  page.querySelector('button').click();
  while (page.querySelector('button').textContent !== 'Play') await new Promise((resolve) => setTimeout(resolve, 20));
  const seen = {
    name: page.querySelector('.grid a').textContent,
    injected: page.querySelectorAll('main script, img, [onmouseover], [onfocus]').length,
    body: shows(2),
    ghost: shows(0),
    playedTo: page.querySelector('output').value,
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  };
  frame.remove();
  return new TextEncoder().encode(JSON.stringify(seen));
};";

#[test]
#[ignore = "needs Chromium"]
fn the_page_plays_with_its_ghost_and_fits_a_phone() {
    let program =
        Program { files: vec![("main.mjs".into(), VIEWER.as_bytes().into())], ..Program::default() };
    let mut browser = Platform::Chromium.open_js(&program).unwrap();
    for name in [HOSTILE[0], HOSTILE[1], &"unbroken".repeat(15)] {
        let reply = browser.call(written(&report(name), "report.html").as_bytes(), Duration::from_secs(60));
        assert_eq!(
            serde_json::from_slice::<Value>(&reply.unwrap()).unwrap(),
            json!({ "name": name, "injected": 0, "body": true, "ghost": true, "playedTo": "tick 2", "overflows": false })
        );
    }
}
