// `npm run corpus:add`: saves each game that has no file yet, and notes the hashes that are missing, such as those
// of a new rules version. It changes nothing that is there.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, Room, rulesVersion } from 'isostep';
import { describe, describeMatch, describeOpened, FOLDER, GAMES, playOn, recordMatch, save, sha256 } from './rooms.js';

await init();
mkdirSync(FOLDER, { recursive: true });

function add(name, make) {
  if (existsSync(join(FOLDER, name))) return;
  writeFileSync(join(FOLDER, name), make(), { flag: 'wx' });
  console.log(`added ${name}`);
}

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

for (const [name, game] of Object.entries(GAMES)) {
  add(`${name}.room`, () => save(game));
  const bytes = readFileSync(join(FOLDER, `${name}.room`));
  add(`${name}.opened.json`, () => json({ file: sha256(bytes), ...describeOpened(Room.wake(game.definition, bytes)) }));
  add(`${name}.rules-${rulesVersion()}.json`, () => json(describe(playOn(Room.wake(game.definition, bytes)))));
}

const match = `rules-${rulesVersion()}.match`;
add(match, recordMatch);
add(`${match}.json`, () => json(describeMatch(readFileSync(join(FOLDER, match))).opened));
