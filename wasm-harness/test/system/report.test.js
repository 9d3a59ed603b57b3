// The HTML report of a real failure. harness/tests/platforms/page.rs tries it with hostile names.

import assert from 'node:assert/strict';
import { inEachBrowser } from './viewer-page.js';

inEachBrowser('the report', async (t, { isostep, visit, screenshot }) => {
  assert.throws(() => isostep('verify scene.json --ticks 40 --platforms native,wasmi --plant-fault wasmi:20 --out out'), { status: 1 });
  const page = await visit('out/report.html');
  assert.match(await page.locator('.verdict li').first().textContent(), /from tick 20, in position\.x of body /);
  for (const [width, height] of [[320, 568], [844, 340], [768, 1024], [1366, 700]]) {
    await page.setViewportSize({ width, height });
    await screenshot(page, `report-${width}x${height}`);
    assert.ok((await page.locator('.player input').boundingBox()).width > 100, `the slider at ${width}`);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
  }
  assert.equal(await page.textContent('.player output'), 'tick 20');
  await page.click('.play');
  await page.waitForSelector('.player output:text("tick 40")');
});
