// isostep/server and isostep/client, on loopback.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Host, Room } from 'isostep';
import { serve } from 'isostep/server';
import { WebSocket } from 'ws';
import { Connection } from '../../../dist/server/connection.js';
import { bought, buy, play, playOn, playThroughRestart, scratchFolder, startProcess, until } from '../guests.js';
import { shop } from '../shop.js';

async function start(t, options) {
  const errors = [];
  const server = await serve({ definition: shop, port: 0, signals: false, onError: (error) => errors.push(error.message), ...options });
  t.after(() => server.close().catch(() => {}));
  return Object.assign(server, { errors, enter: (more) => play(t, { url: server.url, ...more }) });
}

/** A bare socket, which notes the code that it is closed with. */
async function bareSocket({ url }, { query = '', hello, ...options } = {}) {
  const socket = new WebSocket(url + query, options);
  socket.on('close', (code) => (socket.closedWith = code)).on('error', () => {});
  await once(socket, 'open');
  if (hello) await (socket.send(JSON.stringify({ token: hello.repeat(32) })), once(socket, 'message'));
  return socket;
}

const savedHost = (saves, code) => Host.restore(shop, readFileSync(join(saves, `room-${code}.save`)), { send() {} });

describe('a server', { concurrency: 4 }, () => {
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    test(`loses no command that is done to ${signal}, and its players come back`, async (t) => {
      const saves = scratchFolder();
      const launch = (port) => startProcess(t, process.execPath, [join(import.meta.dirname, 'server-process.js'), port, saves], /http:.*:(\d+)\//);
      const first = await launch('0');
      const [url, port] = first.found;
      await playThroughRestart(t, { url, simulate: { delay: 20, jitter: 30, loss: 0.1 } }, async (code) => {
        assert.equal(await first.stop(signal), signal === 'SIGTERM' ? 0 : null);
        assert.deepEqual(savedHost(saves, code).room.state.bought, ['sword', 'shield']);
        await launch(port);
      });
    });
  }

  test('gives each room its own code and seed, and each player a name that hides their token', async (t) => {
    const server = await start(t);
    const [ann, bob] = [await server.enter(), await server.enter()];
    assert.notEqual(ann.code, bob.code);
    assert.notEqual(ann.guest.room.state.deal, bob.guest.room.state.deal);
    assert.ok(!Buffer.from(server.hostOf(ann.code).save()).includes(ann.token.slice(0, 12)));
    assert.deepEqual(await (await fetch(`${server.url}health`)).json(), { connections: 2, rooms: 2, guests: 2, failures: 0 });
    assert.equal((await fetch(`${server.url}package.json`)).status, 404);
  });

  test('puts an idle room to sleep, wakes it exactly, and saves it whole as it closes', async (t) => {
    const [saves, checksums] = [scratchFolder(), new Map()];
    const tick = (room, ...rest) => (checksums.set(room.world.tick, room.checksum()), shop.tick(room, ...rest));
    const server = await start(t, { saves, definition: { ...shop, tick } });
    const ann = await server.enter();
    await buy(ann, 'sword');
    const { room } = server.hostOf(ann.code);
    ann.quit();
    await until(() => server.counts.rooms === 0);
    assert.throws(() => room.world.tick, /freed/);
    const slept = savedHost(saves, ann.code).room;
    assert.equal(slept.world.tick, Math.max(...checksums.keys()) + 1);
    const back = await server.enter({ code: ann.code, token: ann.token });
    await playOn(back);
    assert.deepEqual([checksums.get(slept.world.tick), back.guest.player, bought(back)], [slept.checksum(), ann.guest.player, ['sword']]);
    const last = server.hostOf(ann.code).room.checksum();
    await server.close();
    assert.equal(savedHost(saves, ann.code).room.checksum(), last);
  });

  test('tells no guest of a command until it is saved, and goes on when saving works again', async (t) => {
    const kept = new Map();
    let isFull = false;
    const write = async (code, bytes) => (isFull ? assert.fail('the disk is full') : kept.set(code, bytes));
    const server = await start(t, { saves: { read: async (code) => kept.get(code), write, setAside() {} } });
    const ann = await server.enter();
    isFull = true;
    ann.guest.command('sword');
    await until(() => server.errors.length >= 2);
    assert.match(server.errors[0], /could not be saved: the disk is full/);
    assert.deepEqual([server.hostOf(ann.code).room.state.bought, ann.guest.confirmedCommands, bought(ann)], [['sword'], 0, []]);
    isFull = false;
    await until(() => bought(ann).length === 1);
    isFull = true;
    await playOn(ann);
    await assert.rejects(server.close(), new RegExp(`could not be saved: ${ann.code}`));
  });

  test('sets a damaged save aside, keeps one that does not fit, and opens a saved room', async (t) => {
    const saves = scratchFolder();
    const server = await start(t, { saves });
    const ann = await server.enter();
    const other = new Room({ bodies: { tanks: () => ({}) }, setup: (_, room) => room.collections.tanks.add({ x: 0, y: 0 }) });
    const whole = readFileSync(join(saves, `room-${ann.code}.save`));
    const files = { CUT: whole.subarray(0, -9), EMPTY: '', FLIPPED: whole.with(60, whole[60] ^ 1), OTHER: other.sleep() };
    for (const [code, bytes] of Object.entries(files)) {
      writeFileSync(join(saves, `room-${code}.save`), bytes);
      await assert.rejects(server.enter({ code }), { code: 'badSave' }, code);
      assert.match(server.errors.pop(), code === 'OTHER' ? /does not fit/ : /damaged, and has been set aside/);
      const [name] = readdirSync(saves).filter((name) => name.startsWith(`room-${code}.`));
      assert.deepEqual([name.includes('damaged'), readFileSync(join(saves, name))], [code !== 'OTHER', Buffer.from(bytes)]);
    }
    writeFileSync(join(saves, 'room-LEVEL.save'), new Room({ ...shop, state: { bought: ['map'] } }).sleep());
    assert.deepEqual(bought(await server.enter({ code: 'level' })), ['map']);
    await playOn(ann);
  });

  test('holds a seat for its grace, frees one that is left, and gives a token its latest connection', async (t) => {
    const server = await start(t, { publicRooms: ['hall'], limits: { players: 2, spectators: 1, grace: 1500 } });
    const enter = (more) => server.enter({ code: 'HALL', ...more });
    const [ann, bob, eve] = [await enter(), await enter(), await enter()];
    assert.deepEqual([ann, bob, eve].map(({ spectator }) => spectator), [false, false, true]);
    await assert.rejects(enter(), { code: 'full' });
    const copy = await enter({ token: ann.token });
    await until(() => ann.error);
    assert.deepEqual([ann.error.code, ann.guest.status, copy.guest.player], ['replaced', 'closed', ann.guest.player]);
    const players = () => server.hostOf('hall').players;
    bob.quit();
    await until(() => server.counts.guests === 2);
    assert.equal(players().length, 2);
    await until(() => players().length === 1);
    copy.guest.leave();
    await until(() => players().length === 0 && copy.trouble);
    assert.equal(copy.error, undefined);
  });

  test('tells a guest of another version so', async (t) => {
    const ann = await (await start(t, { version: '2' })).enter({ version: '1' });
    await until(() => ann.error);
    assert.deepEqual([ann.error.code, ann.guest.closeReason], ['ended', 'version']);
  });

  test('cuts off a client that breaks a limit, and the others play on', async (t) => {
    const server = await start(t, { origins: ['https://game.example'], limits: { silence: 2000, messagesPerSecond: 100 } });
    const ann = await server.enter();
    const query = `?code=${ann.code}`;
    const wrongs = [
      [{}, (socket) => socket.send('{"token":"short"}'), 4205],
      [{}, (socket) => socket.send(Buffer.alloc(9)), 4205],
      [{ query: '?code=../../x' }, () => {}, 4200],
      [{ query, hello: 'a' }, (socket) => socket.send(Buffer.alloc(4000)), 1009],
      [{ query, hello: 'b' }, (socket) => Array.from({ length: 300 }, () => socket.pong()), 4103],
      [{ query, hello: 'c', origin: 'https://game.example' }, () => {}, 4102],
    ];
    for (const [options, offend, code] of wrongs) {
      const socket = await bareSocket(server, options);
      offend(socket);
      assert.equal(await until(() => socket.closedWith), code);
    }
    for (const origin of ['https://other.example', 'null']) await assert.rejects(bareSocket(server, { origin }), /403/);
    await playOn(ann);
    assert.deepEqual(server.errors, []);
  });

  test('keeps to its limits on rooms and connections', async (t) => {
    for (const [limits, reason] of [[{ rooms: 1 }, /is full/], [{ connections: 1 }, /is full/], [{ newRoomsPerMinute: 1 }, /too many rooms/]]) {
      const server = await start(t, { limits });
      const ann = await server.enter();
      await assert.rejects(server.enter({ timeout: 1000 }), { code: 'unreachable', message: reason });
      await playOn(ann);
    }
  });

  test('refuses wrong options at its start', async () => {
    const file = join(scratchFolder(), 'file');
    writeFileSync(file, '');
    const wrongs = [[{ saves: file }, /EEXIST/], [{ saves: '' }, /saves must be/], [{ limits: { player: 2 } }, /no option "player"/], [{ definition: { tik() {} } }, /no option "tik"/]];
    for (const [options, message] of wrongs) await assert.rejects(serve({ definition: shop, port: 0, ...options }), message);
  });
});

// A real socket would first fill megabytes of the system's buffers.
test('a client that does not read is cut off at the limit of queued bytes', () => {
  const socket = { queued: 0, send: ({ length }) => (socket.queued += length), queuedBytes: () => socket.queued, close: (_, why) => (socket.why = why) };
  const connection = new Connection(socket, { queuedBytes: 10_000, messagesPerSecond: 1 }, () => {});
  for (let count = 0; count < 100; count++) connection.send(new Uint8Array(1000));
  assert.deepEqual([socket.queued, socket.why, connection.isOpen], [11_000, 'the client does not read', false]);
});

// Alone, since each holds up the process.
const FAULTS = {
  throws: () => assert.fail('a bug in the rules'),
  'loops for ever': () => {
    for (;;);
  },
  'calls the engine for ever': ({ world }) => {
    for (;;) world.spawn({ shapes: [{ circle: 1 }] }).remove();
  },
};
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a room that ${name} does not end the others`, async (t) => {
    let cursed;
    const tick = (room, ...rest) => (shop.tick(room, ...rest), room.state.deal === cursed && fault(room));
    const server = await start(t, { definition: { ...shop, tick }, limits: { stall: 600 } });
    const [ann, eve] = [await server.enter(), await server.enter()];
    cursed = eve.guest.room.state.deal;
    await until(() => server.errors.length > 0);
    assert.match(server.errors[0], name === 'throws' ? /a bug in the rules/ : /stalled|too long/);
    await buy(ann, 'sword');
    await playOn(ann, await server.enter());
    await sleep(300);
    assert.equal(server.counts.failures, name === 'throws' ? 0 : 1);
    assert.ok(server.errors.length < 40 && Math.random() !== Math.random());
  });
}
