import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { init, Room, rulesVersion } from 'isostep';
import { describe, describeMatch, describeOpened, FOLDER, GAMES, playOn, recordMatch, save, sha256 } from './rooms.js';

await init();
const read = (name) => readFileSync(join(FOLDER, name));
const stored = (extension) => readdirSync(FOLDER).filter((name) => name.endsWith(extension));
const released = stored('.room').map((name) => basename(name, '.room'));
const areRulesOpen = stored(`.rules-${rulesVersion()}.json`).length === 0;

test('a game has no file only while the rules are open, and then wakes as it was saved', () => {
  assert.ok(released.length >= 4);
  for (const [name, game] of Object.entries(GAMES).filter(([name]) => !released.includes(name))) {
    assert.ok(areRulesOpen, `${name} has no file: see docs/internals/releasing.md`);
    const bytes = save(game);
    assert.deepEqual(Room.wake(game.definition, bytes).sleep(), bytes);
  }
});

for (const name of released) {
  const { definition } = GAMES[name];
  test(`the released room "${name}" wakes whole, and goes on as these rules say`, () => {
    const bytes = read(`${name}.room`);
    const room = Room.wake(definition, bytes);
    assert.deepEqual({ file: sha256(bytes), ...describeOpened(room) }, JSON.parse(read(`${name}.opened.json`)));
    const played = describe(playOn(room));
    const results = (rules) => `${name}.rules-${rules}.json`;
    if (existsSync(join(FOLDER, results(rulesVersion())))) {
      assert.deepEqual(played, JSON.parse(read(results(rulesVersion()))));
    } else {
      // Rules that are still open have no stored results. The ones before them must have been frozen.
      assert.ok(existsSync(join(FOLDER, results(rulesVersion() - 1))), 'see docs/internals/releasing.md');
      assert.deepEqual(played, describe(playOn(Room.wake(definition, Room.wake(definition, bytes).sleep()))));
    }
  });
}

test('match replays open with all their inputs, and verify under their own rules', () => {
  const today = describeMatch(areRulesOpen ? recordMatch() : read(`rules-${rulesVersion()}.match`));
  assert.deepEqual([today.opened.rulesVersion, today.firstMismatch], [rulesVersion(), undefined]);
  assert.ok(today.opened.tick > 20);
  for (const name of stored('.match')) {
    assert.deepEqual(describeMatch(read(name)).opened, JSON.parse(read(`${name}.json`)));
  }
});
