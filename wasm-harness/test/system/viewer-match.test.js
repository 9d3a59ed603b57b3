// `isostep view` on the replays and the desync report of a room's match.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../pages.js';
import { field, goTo, inEachBrowser, press, settled, tickOf } from './viewer-page.js';

const ROOM = `
export default {
  gravity: [0, 0],
  state: { gold: 0 },
  inputs: { turn: 'axis', thrust: 'button' },
  bodies: { ships: () => ({ shapes: [{ box: [1, 0.5] }] }) },
  setup: (world) => void world.spawn({ type: 'static', position: [2, -2], shapes: [{ box: [12, 0.5] }] }),
  tick(room, inputs, commands) {
    const { collections: { ships }, state, world } = room;
    for (const [id, input] of Object.entries(inputs)) {
      if (!ships.get(id)) ships.add({ id, x: 0, y: 2 * ships.size });
      room.body('ships', id).setVelocity([6 * (input?.turn ?? 0), 0]);
    }
    for (const { value } of commands) state.gold += value;
    if (globalThis.isGuest && world.tick === 43) state.gold++;
  },
};`;

const entry = (page, panel, key) => page.locator(`${panel} dt:text-is("${key}") + dd`).first().textContent();

inEachBrowser('the viewer of a match', async (t, { folder, write, view, screenshot }) => {
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(ROOT, join(folder, 'node_modules/isostep'));
  write('package.json', '{ "type": "module" }');
  write('room.js', ROOM);
  write('record.mjs', readFileSync(join(ROOT, 'harness/tests/platforms/games/record.mjs')));
  for (const words of [['match'], ['other', '61']]) execFileSync(process.execPath, ['record.mjs', ...words], { cwd: folder });

  await t.test("scrubs it with each player's inputs and commands, and the game's state", async () => {
    const page = await view('other.replay --room room.js');
    await page.click('#game summary');
    await goTo(page, 70);
    assert.equal(await entry(page, '#players', 'input'), '{"turn": -0.5, "thrust": true}');
    assert.deepEqual([await entry(page, '#players', 'last command'), await entry(page, '#state', 'state.gold')], ['tick 30: 5', '5']);
    assert.deepEqual(await page.locator('#players h4').allTextContents(), ['ann', '<b>bob']);
    await screenshot(page, 'match');

    await goTo(page, 19);
    assert.deepEqual(await page.locator('#players dd').allTextContents(), ['{"turn": 0.5, "thrust": true}', 'not in the match']);
    assert.equal(await entry(page, '#state', 'state.gold'), '0');
    await page.locator('#filter').pressSequentially('ships.ann.x');
    await settled(page);
    await page.waitForFunction(() => document.querySelectorAll('#state dt').length === 1);
    const x = Number(await entry(page, '#state', 'collections.ships.ann.x'));
    await page.focus('#canvas');
    await press(page, '[');
    assert.ok(Math.abs(x - 0.95) < 1e-3 && Math.abs(parseFloat(await field(page, 'position')) - x) < 1e-3, String(x));
  });

  await t.test('shows it as each player saw it, and stays on its tick', async () => {
    const secrecy = "view: (room, player) => ({ entity: ({ id }) => id === player, state: { mine: player } })";
    write('secret.js', `import room from './room.js'; export default { ...room, ${secrecy} };`);
    const page = await view('match.replay --room secret.js');
    await page.click('#game summary');
    await goTo(page, 70);
    assert.deepEqual([await field(page, 'bodies'), await entry(page, '#state', 'state.gold')], ['3', '5']);
    for (const player of ['ann', '<b>bob']) {
      await page.selectOption('#seer', player);
      await settled(page);
      assert.deepEqual([await tickOf(page), await field(page, 'bodies')], [70, '2']);
      const paths = await page.locator('#state dt').allTextContents();
      assert.deepEqual(paths.filter((path) => /^state|\.id$/.test(path)), ['state.mine', `collections.ships.${player}.id`]);
    }
    await screenshot(page, 'seen');
    await page.selectOption('#seer', { index: 0 });
    await settled(page);
    assert.equal(await field(page, 'bodies'), '3');
  });

  await t.test('opens two on the input where they part', async () => {
    const page = await view('match.replay other.replay --room room.js');
    assert.equal(await tickOf(page), 61);
    assert.match(await page.textContent('#tables'), /ann · input.*0\.5.*-0\.5/);
    assert.equal(await page.locator('#players dd').first().locator('.side').count(), 2);
    await screenshot(page, 'matches');
  });

  await t.test('opens a report on its field, and goes back through the ticks that led there', async () => {
    const page = await view('match.report --room room.js');
    await page.click('#game summary');
    assert.deepEqual([await tickOf(page), await page.locator('#key .side').allTextContents()], [50, ['the host', 'the guest']]);
    assert.match(await page.textContent('#tables'), /state\.gold56/);
    await screenshot(page, 'report');
    await goTo(page, 41);
    assert.equal(await entry(page, '#state', 'state.gold'), '5');
  });
});
