// Plays room.js as a match, and writes its replay: record.mjs NAME [TICK]. From that tick, ann turns the other way.
// If the guest desyncs, it writes NAME.report too. The room can tell the guest by `globalThis.isGuest`.

import { writeFileSync } from 'node:fs';
import { Guest, Host, init, Room } from 'isostep';
import definition from './room.js';

const [name, turnsAt = Infinity] = process.argv.slice(2);
const version = process.env.GAME_VERSION ?? '';
await init();
const toGuest = [];
const host = new Host({ room: new Room(definition), send: (_, bytes) => toGuest.push(bytes), record: true, version });
let report;
const guest = new Guest({ definition, version, send: (bytes) => host.receive('eve', bytes), onDesync: (found) => (report ??= found.report) });
host.join('ann', { local: true });
host.join('eve', { spectator: true });
for (let tick = 1; tick <= 100; tick++) {
  if (tick === 20) host.join('<b>bob', { local: true });
  if (tick === 30) host.command('ann', 5);
  host.setInput('ann', { turn: tick < turnsAt ? 0.5 : -0.5, thrust: true });
  host.step();
  globalThis.isGuest = true;
  for (const bytes of toGuest.splice(0)) guest.receive(bytes);
  guest.update((tick * 1000) / 60, null);
  globalThis.isGuest = false;
}
writeFileSync(`${name}.replay`, host.replay());
if (report) writeFileSync(`${name}.report`, report);
