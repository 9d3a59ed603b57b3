// A room as the engine's protocol calls it back. See `JsGame` in src/api/matches/bridge.rs.

import type { MatchCall, RawMatch, RawSmoother } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { readMotion } from '../generated/readers.js';
import { idIn } from '../handle.js';
import { type Bytes, ReadError } from '../bytes.js';
import { finite } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { Reader } from '../internal/reader.js';
import type { Motion } from '../motion.js';
import { Room, type RoomDefinition } from '../room/room.js';
import { RoomSnapshot } from '../room/snapshot.js';
import { copyOf, decodeInput } from './input.js';
import type { Desync, Inputs } from './types.js';

/** The code of the cue that follows the first state of a session. */
const JOINED = 3;
const NO_BYTES = new Uint8Array();

/** What a host, a guest or a replay adds. */
export interface Hooks<Kinds, Input, State> {
  /** To make the room from the first state. */
  definition?: RoomDefinition<Kinds, Inputs<Input>, State>;
  halfLife?: number;
  snapDistance?: number;
  /** These run inside the engine's call. */
  onStep?: (tick: number) => void;
  onJoin?: () => void;
  checkInput?: (input: Input, player: string) => boolean;
  /** These run after it, and so may call the host or guest again. */
  send?: (player: string, packet: Bytes) => void;
  onReport?: (player: string, kind: number, detail: number) => void;
  onDesync?: (desync: Desync) => void;
  onError?: (error: unknown) => void;
}

/** No exception may pass through the engine, so each is kept until its call has returned. */
export class Driver<Kinds, Input, State> {
  room: Room<Kinds, Inputs<Input>, State> | undefined;
  readonly saves: RoomSnapshot[] = [];
  readonly #hooks: Hooks<Kinds, Input, State>;
  /** What the last call answered, beside its numbers. */
  answers: { text: string; bytes: Bytes }[] = [];
  readonly #match: Owned<RawMatch>;
  readonly #smoother: Owned<RawSmoother>;
  readonly #players: [name: string, input: unknown][] = [];
  #errors: unknown[] = [];
  readonly #deferred: (() => void)[] = [];
  #isRunning = false;
  #zero: number | undefined;

  constructor(hooks: Hooks<Kinds, Input, State>, room?: Room<Kinds, Inputs<Input>, State>) {
    [this.#hooks, this.room] = [hooks, room];
    this.#match = new Owned(new (wasm().RawMatch)(), 'match');
    this.#smoother = new Owned(new (wasm().RawSmoother)(hooks.halfLife ?? 50, hooks.snapDistance), 'match');
  }

  /** Itself, unless the room's own logic is calling its host or guest. */
  get idle(): this {
    if (this.#isRunning) throw new Error("a match cannot be used from inside its room's own `tick`");
    return this;
  }

  /** The caller's time for the engine, whose own is never negative. */
  time(nowMs: number): number {
    this.#zero ??= Math.min(0, finite(nowMs, 'nowMs'));
    return Math.max(0, finite(nowMs, 'nowMs') - this.#zero);
  }

  /** A call that steps nothing and sends nothing, or one inside `run`. */
  call(name: keyof typeof MatchCall, text = '', bytes: Uint8Array = NO_BYTES, [a, b, c, d]: number[] = []): Float64Array {
    this.answers = [];
    return this.#match.use((raw) => raw.call(this, wasm().MatchCall[name], text, bytes, Float64Array.of(a, b, c, d)));
  }

  /** Makes a call to the engine, does what that put off, and then deals with the errors of both. */
  run<Result>(call: () => Result): Result {
    this.idle.#isRunning = true;
    let result: Result;
    try {
      result = call();
    } catch (error) {
      // What the game threw on the way is the cause.
      throw this.#errors.splice(0)[0] ?? error;
    } finally {
      this.#isRunning = false;
    }
    while (this.#deferred.length > 0) this.#attempt(this.#deferred.shift()!);
    const errors = this.#errors;
    this.#errors = [];
    if (errors.length > 0 && !this.#hooks.onError) throw errors[0];
    for (const error of errors) this.#hooks.onError?.(error);
    return result;
  }

  pose(body: Body, fraction: number): Motion {
    if (!this.room) throw new Error('the guest has not joined yet');
    const { world } = this.room;
    return readMotion(new Reader(this.#smoother.raw.motion(world[INNER].raw, idIn(world, body, 'body'), fraction)));
  }

  /** Each player's input in the last step. The game may keep or change them, so they are copies. */
  inputs(): Inputs<Input> {
    return Object.fromEntries(this.#players.map(([name, input]) => [name, copyOf(input) as Input]));
  }

  /** Frees all but the room. */
  free(): void {
    this.idle.#match.free();
    for (const save of this.saves.splice(0)) save?.free();
    this.#smoother.free();
  }

  setPlayer(index: number, name: string, input: Uint8Array): void {
    this.#players[index] = [name, decodeInput(input) ?? null];
  }

  step(tick: number, players: number): void {
    this.#players.length = players;
    this.#attempt(() => {
      const room = this.room!;
      const before = room.world.tick;
      this.#attempt(() => room.step(this.inputs()));
      // A `tick` that throws does so on every machine, and they stay in step if the world goes on without it.
      if (room.world.tick === before) room.world.step();
      this.#hooks.onStep?.(tick);
    });
  }

  save(slot: number): void {
    this.#attempt(() => {
      if (this.saves[slot]) this.room!.saveInto(this.saves[slot]);
      else this.saves[slot] = this.room!.snapshot();
    });
  }

  restore(slot: number): void {
    this.#attempt(() => this.room!.restore(this.saves[slot]));
  }

  checksum(slot: number): bigint {
    return this.#attempt(() => this.saves[slot].checksum()) ?? 0n;
  }

  bytes(slot: number): Uint8Array {
    return this.#attempt(() => this.saves[slot].toBytes()) ?? Uint8Array.of(0);
  }

  load(bytes: Uint8Array): boolean {
    return this.#read(bytes.slice(), (snapshot) => {
      if (this.room) this.room.restore(snapshot);
      else this.room = Room.wake(this.#hooks.definition!, snapshot);
      snapshot.free();
    });
  }

  accepts(player: string, bytes: Uint8Array): boolean {
    const [input, { checkInput }] = [decodeInput(bytes), this.#hooks];
    try {
      return input === null || (input !== undefined && (!checkInput || Boolean(checkInput(input as Input, player))));
    } catch {
      // A check that trips over a stranger's input has refused it.
      return false;
    }
  }

  send(player: string, packet: Uint8Array): void {
    const copy = packet.slice();
    this.#deferred.push(() => this.#hooks.send?.(player, copy));
  }

  answer(text: string, bytes: Uint8Array): void {
    this.answers.push({ text, bytes: bytes.slice() });
  }

  cue(cue: number, elapsed: number): void {
    this.#attempt(() => {
      if (this.room) this.#smoother.raw.follow(this.room.world[INNER].raw, cue, elapsed);
      if (cue === JOINED) this.#hooks.onJoin?.();
    });
  }

  report(player: string, kind: number, detail: number): void {
    this.#deferred.push(() => this.#hooks.onReport?.(player, kind, detail));
  }

  desync(tick: number, localBytes: Uint8Array, hostBytes: Uint8Array): void {
    const { onDesync } = this.#hooks;
    if (!onDesync) return;
    const [ours, theirs] = [localBytes.slice(), hostBytes.slice()];
    this.#deferred.push(() => {
      this.#read(theirs, (host) => {
        const local = RoomSnapshot.fromBytes(ours);
        onDesync({ tick, local, host, differences: local.diff(host) });
      });
    });
  }

  /** Uses a room that the host sent. Bytes that are no room are the host's fault, and not an error here. */
  #read(bytes: Uint8Array, use: (snapshot: RoomSnapshot) => void): boolean {
    try {
      use(RoomSnapshot.fromBytes(bytes));
      return true;
    } catch (error) {
      if (!(error instanceof ReadError)) this.#errors.push(error);
      return false;
    }
  }

  #attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.#errors.push(error);
      return undefined;
    }
  }
}
