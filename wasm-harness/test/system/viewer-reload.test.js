// `isostep view` follows changes to a file.

import assert from 'node:assert/strict';
import { choose, chosen, field, goTo, inEachBrowser, pixels, press, scene, settled, STILL } from './viewer-page.js';

inEachBrowser('reloading', async (t, { hashAt, write, serve, screenshot }) => {
  await t.test('a broken save shows its error, a failed poll is retried, and an ended command is reported', async (t) => {
    write('live.json', scene());
    const { server, page } = await serve(t, 'live.json', { ...STILL, viewport: { width: 390, height: 664 } });
    await goTo(page, 40);
    write('live.json', '{ "name": "iiii WWWW 名前", "gravty": 1 }');
    await page.waitForSelector('#errors :text("gravty")');
    await screenshot(page, 'error');
    const miss = await page.evaluate(() => {
      const [line, caret] = document.querySelector('#errors pre').childNodes;
      const left = (node, at) => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().left;
      };
      return left(line, line.data.indexOf('"gravty')) - left(caret.firstChild, 0);
    });
    assert.ok(Math.abs(miss) < 1, `the caret is ${miss} px off`);

    await page.evaluate(() => {
      const { fetch } = window;
      window.failures = 4;
      window.fetch = (...given) => (window.failures-- > 0 ? Promise.reject(new Error('offline')) : fetch(...given));
    });
    await page.waitForSelector('#errors :text("has stopped")');
    write('live.json', scene(2));
    await page.waitForSelector(`#fields :text("${hashAt(40, 'other.json')}")`);
    assert.equal(await page.textContent('#errors'), '');
    server.kill();
    await page.waitForSelector('#errors :text("has stopped")');
  });

  await t.test('a save keeps the camera, the chosen body and the edits', async (t) => {
    const late = { tick: 5, spawn: { id: 'late', position: [-4, 3], shapes: [{ circle: 0.5 }] } };
    const save = (inputs, ...more) => write('live.json', JSON.stringify({ ...JSON.parse(scene(1, ...more)), inputs }));
    save([late]);
    const { page } = await serve(t, 'live.json');
    await goTo(page, 10);
    await choose(page, 'late');
    await press(page, 'Shift+W');
    const moved = await field(page, 'position');
    await press(page, 'Escape');
    const picture = await pixels(page);
    await choose(page, 'late');

    // These renumber the others, and would widen a fitted view. A shade goes by id, and every fourth is the same.
    const far = [1, 2, 3, 4].map((index) => ({ id: `far${index}`, position: [100 * index, 0], shapes: [{ circle: 1 }] }));
    save([late], ...far);
    await page.waitForSelector('#fields dt:text-is("id") + dd:text-is("8")');
    await settled(page);
    assert.deepEqual([await chosen(page), await field(page, 'position')], ['late', moved]);
    await press(page, 'Escape');
    assert.ok((await pixels(page)) === picture, 'the camera has moved');

    save([]);
    await page.waitForSelector('#notes :text("no longer apply")');
  });
});
