// Plays a room's match replay. ReplayRequest and the replies mirror src/engine/replay.rs.

import type * as Isostep from 'isostep';

import { fromHex } from './fields.js';
import { hashOf, type Rules } from './room-rules.js';

export type ReplayRequest =
  | { action: 'open'; bytes: string; version: string | null }
  | { action: 'play'; from: number; until: number; stateAt: number[]; views: boolean }
  | { action: 'read'; bytes: string };

/** The one that is open. */
let replay: Isostep.MatchReplay;

function stateOf(rules: Rules, saved: Uint8Array | Isostep.RoomSnapshot): unknown {
  const room = rules.wake(saved);
  const state = JSON.parse(rules.state(room));
  room.free();
  return state;
}

function viewOf(rules: Rules, player: string): [string, unknown] {
  const view = replay.room.viewOf(player);
  const state = stateOf(rules, view);
  view.free();
  return [player, state];
}

function play(rules: Rules, tick: number, wantsState: boolean, wantsViews: boolean) {
  // Unlike a step, a seek goes on after an error of the rules, as the match did.
  replay.seek(tick);
  const { room, inputs, commands } = replay;
  const players = Object.entries(inputs).map(([name, input]) => ({
    name,
    input: JSON.stringify(input),
    commands: commands.filter(({ player }) => player === name).map(({ value }) => JSON.stringify(value)),
  }));
  const views = wantsState && wantsViews && rules.definition.view ? players.map(({ name }) => viewOf(rules, name)) : [];
  return { hash: hashOf(room), players, state: wantsState ? JSON.parse(rules.state(room)) : null, views };
}

function carryOut(rules: Rules, request: ReplayRequest): object {
  if (request.action === 'read') return { state: stateOf(rules, fromHex(request.bytes)) };
  if (request.action === 'open') {
    const { isostep, definition } = rules;
    replay = new isostep.MatchReplay(definition, fromHex(request.bytes), { version: request.version ?? rules.version, allowMismatch: true });
    const { firstTick, length, rulesVersion } = replay;
    return { firstTick, lastTick: firstTick + length, rulesVersion, isOlder: rulesVersion < isostep.rulesVersion() };
  }
  const { from, until, stateAt, views } = request;
  const ticks = Array.from({ length: until - from + 1 }, (_, index) => play(rules, from + index, stateAt.includes(from + index), views));
  return { ticks, firstMismatch: replay.firstMismatch };
}

export function answerReplay(rules: Rules, request: ReplayRequest): string {
  try {
    return JSON.stringify(carryOut(rules, request));
  } catch (error) {
    if (error instanceof rules.isostep.ReadError) return JSON.stringify({ unreadable: error.message });
    throw error;
  }
}
