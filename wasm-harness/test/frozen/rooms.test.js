import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { init, Room, rulesVersion } from 'isostep';
import { describe, describeMatch, describeOpened, FOLDER, GAMES, playOn, sha256 } from './rooms.js';

await init();
const read = (name) => readFileSync(join(FOLDER, name));

test('each saved room has its game, and each game its file', () => {
  const saved = readdirSync(FOLDER).filter((name) => name.endsWith('.room'));
  assert.deepEqual(saved.map((name) => basename(name, '.room')).sort(), Object.keys(GAMES).sort());
});

for (const [name, { definition }] of Object.entries(GAMES)) {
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
      assert.ok(existsSync(join(FOLDER, results(rulesVersion() - 1))), 'see docs/versions.md');
      assert.deepEqual(played, describe(playOn(Room.wake(definition, Room.wake(definition, bytes).sleep()))));
    }
  });
}

test('released match replays open with all their inputs, and verify under their own rules', () => {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.match'));
  assert.ok(names.length > 0);
  for (const name of names) {
    const { opened, firstMismatch } = describeMatch(read(name));
    assert.deepEqual(opened, JSON.parse(read(`${name}.json`)));
    if (opened.rulesVersion === rulesVersion()) assert.equal(firstMismatch, undefined);
  }
});
