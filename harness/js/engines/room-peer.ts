// One peer of a real match of a room. Turn and Reply mirror src/engine/peer.rs.

import type { HostEvent } from 'isostep';

import { fromHex, toHex } from './fields.js';
import type { Rules } from './room-rules.js';
import { watch } from './watch.js';

export interface Seat {
  name: string;
  spectator: boolean;
}

interface Packet {
  guest: string;
  bytes: string;
}

export interface Turn {
  start: { role: 'host'; saved: string | null } | { role: 'guest'; seat: Seat } | null;
  join: Seat[];
  leave: string[];
  frames: { now: number; packets: Packet[] }[];
  save: boolean;
}

interface Reply {
  tick: number;
  closed?: string;
  checksums?: number;
  frames?: number;
  rollbacks?: number;
  desyncs?: number;
  desync?: { tick: number; host: unknown; guest: unknown };
  saved?: string;
  replay?: string;
  state?: unknown;
}

type Peer = (turn: Turn) => Reply;

/** So that a host's packets repeat. */
export const SECRET = 'verify';

let peer: Peer | undefined;
/** What has been sent on each frame of this turn. */
let sent: Packet[][] = [];

const send = (guest: string, bytes: Uint8Array) => void sent.at(-1)?.push({ guest, bytes: toHex(bytes) });

function startHost(rules: Rules, seed: number, saved: string | null): Peer {
  const { Host } = rules.isostep;
  // The host goes on without an input that the rules throw on, but a bot's should never be one.
  const onEvent = (event: HostEvent) => {
    if (event.type === 'refused') throw event.error;
  };
  const options = { send, onEvent, checksumInterval: 1, record: rules.hasView, secret: saved === null ? SECRET : `${SECRET} again` };
  const host = saved === null ? new Host({ room: rules.create(seed), ...options }) : Host.restore(rules.definition, fromHex(saved), options);
  return ({ join, leave, frames, save }) => {
    for (const { name, spectator } of join) host.join(name, { spectator });
    for (const name of leave) host.leave(name);
    for (const { now, packets } of frames) {
      sent.push([]);
      for (const { guest, bytes } of packets) host.receive(guest, fromHex(bytes));
      watch('step', () => host.update(now));
    }
    const { tick } = host.room.world;
    if (!save) return { tick };
    const replay = rules.hasView ? toHex(host.replay()) : undefined;
    return { tick, saved: toHex(host.save()), state: JSON.parse(rules.state(host.room)), replay };
  };
}

function startGuest(rules: Rules, seed: number, { name, spectator }: Seat): Peer {
  let desync: Reply['desync'];
  const guest = new rules.isostep.Guest({
    definition: rules.definition,
    send: (bytes) => send(name, bytes),
    onDesync({ tick, host, local }) {
      const [theirs, ours] = [host, local].map((snapshot) => JSON.parse(rules.state(rules.wake(snapshot))));
      desync ??= { tick, host: theirs, guest: ours };
    },
  });
  /** The bot moves once for each tick, however many frames that has. */
  let [input, movedAt]: [unknown, number] = [null, -1];
  return ({ frames }) => {
    for (const { now, packets } of frames) {
      sent.push([]);
      for (const { bytes } of packets) guest.receive(fromHex(bytes));
      if (guest.room && !spectator && guest.room.world.tick > movedAt) {
        const move = rules.move(guest.room, name, seed);
        [input, movedAt] = [move.input, guest.room.world.tick];
        if (move.command !== undefined) guest.command(move.command);
      }
      watch('step', () => guest.update(now, input));
    }
    const { confirmedTick, checksums, frames: viewFrames, rollbacks, desyncs } = guest.stats;
    return { tick: confirmedTick, closed: guest.closeReason, checksums, frames: viewFrames, rollbacks, desyncs, desync };
  };
}

export function takeTurn(rules: Rules, seed: number, turn: Turn): string {
  const { start } = turn;
  if (start) peer = start.role === 'host' ? startHost(rules, seed, start.saved) : startGuest(rules, seed, start.seat);
  sent = [];
  return JSON.stringify({ ...peer!(turn), sent });
}
