// A fuzzer for the reader of saved rooms: `npm run fuzz:rooms -- SECONDS [SEED]`.
//
// It changes a save's bytes, its JSON's text or structure, or its snapshot, and seals the result again so that the
// change gets past the checksums. A save that is accepted joins those that are changed further.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { init, ReadError, Room, RoomSnapshot, World } from 'isostep';
import { checksum } from '../../../wasm/isostep.js';
import { FOLDER, GAMES, save } from '../frozen/rooms.js';

await init();

const [HEADER, SEAL, MAX_KEPT] = [12, 8, 200];
const KEYS = ['id', 'x', 'qw', '0', '__proto__', 'constructor', 'length', 'state', 'added', 'entities', 'layouts', 'path', 'keys', 'bare'];
const VALUES = [null, true, 0, -1, 0.5, 2 ** 31, 2 ** 32 - 1, 2 ** 53, 1e300, '', '1', 'hit', '\ud800', 'x'.repeat(300), [], {}, ...KEYS];
const TEXTS = ['-0', '1e999', '"__proto__":{},', '\\u0000', '['.repeat(70), '\ufeff', ...'{}[]",:'];

function sealed(...parts) {
  const bytes = Buffer.concat([...parts, Buffer.alloc(SEAL)]);
  bytes.writeBigUInt64LE(checksum(bytes.subarray(0, -SEAL)), bytes.length - SEAL);
  return bytes;
}

/** The released saves, and today's of the same games with objects that need a layout. Only bodies are defined. */
function seeds() {
  return Object.entries(GAMES).flatMap(([name, game]) => {
    const room = Room.wake(game.definition, save(game));
    room.state.seats = [Object.assign(Object.create(null), { first: undefined, second: { third: undefined } })];
    for (const collection of Object.values(room.collections)) for (const entity of collection) entity.target = undefined;
    const definition = { bodies: game.definition.bodies };
    const released = [join(FOLDER, `${name}.room`)].filter(existsSync).map((file) => readFileSync(file));
    return [...released, Buffer.from(room.sleep())].map((bytes) => ({ definition, bytes }));
  });
}

function mutator(seed) {
  const dice = new World({ seed });
  const below = (bound) => dice.randomInt(0, Math.max(1, bound));
  const pick = (items) => items[below(items.length)];

  function changeBytes(bytes, inserts = [[0], [0x7f], [0x80], [0xff], [0xff, 0xff, 0xff, 0xff, 0x0f]]) {
    const [at, from] = [below(bytes.length), below(bytes.length)];
    const [cut, put] = pick([
      [1, [bytes[at] ^ (1 << below(8))]],
      [1, [bytes[at] + below(5) - 2]],
      [below(2), pick(inserts)],
      [below(16), []],
      [below(16), bytes.subarray(from, from + below(32))],
    ]);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]);
  }

  function changeStructure(json) {
    const objects = [];
    const root = JSON.parse(json, (_, value) => (value && typeof value === 'object' && objects.push(value), value));
    const object = pick(objects);
    const key = Array.isArray(object) ? below(object.length + 1) : pick(pick([Object.keys(object), Object.keys(object), KEYS]));
    const value = pick([undefined, pick(VALUES), pick(VALUES), pick(objects), pick(Object.values(pick(objects)))]);
    Object.defineProperty(object, key, { value: structuredClone(value), enumerable: true });
    return Buffer.from(JSON.stringify(root));
  }

  function change(bytes) {
    const end = HEADER + bytes.readUInt32LE(HEADER - 4);
    let [json, snapshot] = [bytes.subarray(HEADER, end), bytes.subarray(end, -SEAL)];
    const way = below(10);
    if (way === 0) return pick([() => changeBytes(bytes), () => sealed(changeBytes(bytes.subarray(0, -SEAL)))])();
    for (let count = 1 + below(3); count > 0; count--) {
      if (way <= 3) snapshot = sealed(changeBytes(snapshot.subarray(0, -SEAL)));
      else json = way <= 5 ? changeBytes(json, TEXTS) : changeStructure(new TextDecoder().decode(json));
    }
    const header = Buffer.from(bytes.subarray(0, HEADER));
    header.writeUInt32LE(json.length, HEADER - 4);
    return sealed(header, json, snapshot);
  }
  return { below, pick, change };
}

/** Loads a save into a live room. It must be refused and change nothing, or behave as any room does. */
function judge(live, definition, bytes) {
  const before = live.checksum();
  let snapshot;
  try {
    live.restore((snapshot = RoomSnapshot.fromBytes(bytes)));
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    assert.equal(live.checksum(), before);
    return error.code;
  } finally {
    snapshot?.free();
  }
  const twin = Room.wake(definition, live.sleep());
  for (const room of [live, twin, live, twin]) room.step();
  const look = (room) => [room.checksum(), room.sleep(), room.state, Object.values(room.collections).map((all) => [...all])];
  assert.deepEqual(look(twin), look(live));
  twin.free();
  return 'accepted';
}

/** Tries saves while `goesOn`, and returns how many had each outcome. The seed and the count reproduce a failure. */
export function fuzz(seed, goesOn) {
  const [{ below, pick, change }, first, kept, outcomes] = [mutator(seed), seeds(), [], {}];
  const rooms = new Map(first.map(({ definition }) => [definition, new Room(definition)]));
  for (let count = 0; goesOn(count); count++) {
    const { definition, bytes } = pick(kept.length > 0 && below(2) ? kept : first);
    const changed = change(bytes);
    try {
      const outcome = judge(rooms.get(definition), definition, changed);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      const isKept = outcome === 'accepted' && changed.length < 20_000;
      if (isKept) kept[Math.min(kept.length, below(MAX_KEPT))] = { definition, bytes: changed };
      assert.deepEqual([Object.keys(Object.prototype), Object.keys(Array.prototype)], [[], []]);
    } catch (cause) {
      throw new Error(`seed ${seed}, case ${count}, in base64: ${changed.toString('base64')}`, { cause });
    }
  }
  return outcomes;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [seconds = 600, seed = Date.now() % 2 ** 31] = process.argv.slice(2).map(Number);
  console.log(`seed ${seed}:`, fuzz(seed, () => performance.now() < 1000 * seconds));
}
