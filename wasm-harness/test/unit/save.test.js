// Saved rooms that must be refused. They are put together here as docs/rooms.md describes them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBytes, Room } from 'isostep';
import { checksum } from '../../../wasm/isostep.js';
import { fuzz } from '../fuzz/room-saves.js';
import { run } from './fixtures.js';
import { furnished, warehouse } from './rooms.js';

const room = run(furnished(), 1);
const [bytes, text, snapshot] = [room.sleep(), room.serialize(), room.world.snapshot().toBytes()];

function seal(...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const tail = Buffer.alloc(8);
  tail.writeBigUInt64LE(checksum(body));
  return Buffer.concat([body, tail]);
}

function assemble({ version = 2, json = text, length = Buffer.byteLength(json), world = snapshot }) {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(length);
  return seal('ISOROOM', [version], size, json, world);
}

const refused = (saved, code, message = /./) =>
  assert.throws(() => Room.wake(warehouse, saved), { name: 'ReadError', code, message });

test('a save has the documented bytes', () => {
  assert.deepEqual(assemble({}), Buffer.from(bytes));
  assert.equal(checksum(new Uint8Array()), 0x2d06800538d394c2n, 'the published XXH3 of no bytes');
  assert.deepEqual(Object.keys(JSON.parse(text)), ['state', 'collections', 'events']);
});

test('every cut and every altered byte is refused as damage', () => {
  for (let at = 0; at < bytes.length; at++) {
    refused(bytes.with(at, bytes[at] ^ 2), 'damaged', /saved room/);
    refused(bytes.subarray(0, at), 'damaged', /saved room/);
  }
  refused(Buffer.concat([bytes, Buffer.from('\n')]), 'damaged');
  refused(snapshot, 'damaged', /not a saved room/);
});

test('a sealed save with bad parts is refused', () => {
  refused(assemble({ version: 0 }), 'damaged', /header/);
  refused(assemble({ length: 2 ** 32 - 1 }), 'damaged', /header/);
  refused(seal('ISOROOM', [1]), 'damaged', /header/);
  refused(assemble({ json: Buffer.from([0xff]) }), 'damaged', /UTF-8/);
  refused(assemble({ world: snapshot.subarray(0, 40) }), 'damaged', /snapshot/);
});

test('a newer save, or a newer snapshot in one, says to update', () => {
  refused(seal('ISOROOM', [3], 'laid out otherwise'), 'newer', /format version 3.*update isostep/);
  refused(assemble({ world: seal(snapshot.subarray(0, -8).with(4, 99)) }), 'newer', /snapshot.*99.*update isostep/);
});

test('impossible contents are refused, and leave a live room as it was', () => {
  const edits = [
    ['{"state"', '{state', /JSON/],
    [/.*/s, 'null', /room must be an object/],
    ['"collections":{', '"collections":[],"x":{', /collections must be an object/],
    ['"added":5', '"added":-1', /crates.added/],
    ['"added":5', '"added":9007199254740992', /crates.added/],
    ['"entities":[', '"entities":7,"x":[', /crates.entities/],
    ['"entities":[', '"entities":[null,', /an entity of crates/],
    ['{"id":"1"', '{"id":1', /an id in crates/],
    ['{"id":"2"', '{"id":"1"', /used once/],
    ['{"id":"2"', '{"id":"9"', /no body for the entity "crates\/9"/],
    ['{"id":"2"', `{"id":"${'9'.repeat(5000)}"`, /no body for the entity/],
    ['{"id":"2"', '{"id":"2","x":5', /its own x/],
    ['{"id":"2"', '{"id":"2","__proto__":{}', /__proto__/],
    ['"sign":-0', '"sign":1e999', /sign is Infinity/],
    ['"sign":-0', `"sign":${'['.repeat(1e5)}${']'.repeat(1e5)}`, /nests deeper/],
    [/}$/, ',"layouts":{}}', /layouts must be an array/],
    [/}$/, ',"layouts":[{"path":["state","constructor"],"keys":[]}]}', /leads nowhere/],
    [/}$/, ',"layouts":[{"path":["state"],"keys":["sign"]}]}', /lacks a key/],
    [/}$/, ',"layouts":[{"path":["state"],"keys":["sign","log","__proto__"]}]}', /__proto__/],
    ['"type":"contactBegin"', '"type":"bang"', /event's type/],
    ['"type":"contactBegin"', '"type":"hit"', /hit's point/],
  ];
  for (const [old, forged, message] of edits) {
    const json = text.replace(old, forged);
    refused(assemble({ json }), 'impossible', message);
    assert.throws(() => room.deserialize(json), { code: 'impossible', message });
  }
  assert.deepEqual(room.sleep(), bytes);
});

test('a definition may gain a collection, but not lose one that has entities', () => {
  const grown = { ...warehouse, bodies: { ...warehouse.bodies, cats: () => ({}) } };
  assert.equal(Room.wake(grown, bytes).collections.cats.add({ x: 0, y: 0 }).id, '1');
  assert.throws(() => Room.wake({ bodies: {} }, bytes), { code: 'mismatch', message: /no collection "crates"/ });
});

test('a save that is too large is refused before it is copied', () => {
  const before = memoryBytes();
  refused(new Uint8Array(257 * 2 ** 20), 'damaged', /at most 256 MiB/);
  assert.equal(memoryBytes(), before);
});

test('what could not be woken is refused while the room is still there', () => {
  const other = furnished();
  const lamp = other.collections.lamps.get('1');
  for (const [value, message] of [[NaN, /lamps.*travelled is NaN/], [lamp, /contains itself/], ['é'.repeat(2 ** 24), /32 MiB/]]) {
    lamp.travelled = value;
    assert.throws(() => other.sleep(), message);
  }
  lamp.travelled = 0;
  assert.deepEqual(other.sleep(), furnished().sleep());
  assert.throws(() => new Room({ ...warehouse, gravty: [0, 0] }), /no option "gravty"/);
});

test('a short run of the fuzzer finds no fault, and reaches past the checksums', () => {
  const { accepted, damaged, impossible } = fuzz(1, (count) => count < 3000);
  assert.ok(Math.min(accepted, damaged, impossible) > 200, `${[accepted, damaged, impossible]}`);
});
