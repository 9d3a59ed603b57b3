import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { init, Room, rulesVersion } from 'isostep';
import { describe, FOLDER, GAMES, playOn, sha256 } from './rooms.js';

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
    assert.deepEqual({ file: sha256(bytes), ...describe(room) }, JSON.parse(read(`${name}.opened.json`)));
    assert.deepEqual(describe(playOn(room)), JSON.parse(read(`${name}.rules-${rulesVersion()}.json`)));
  });
}
