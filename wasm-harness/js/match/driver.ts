// A room as the engine's protocol calls it back. See `JsGame` in src/api/matches/bridge.rs.

import type { RawCapture, RawPlacement, RawSmoother, RawSnapshot } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { type Bytes, ReadError } from '../bytes.js';
import { readMotion } from '../generated/readers.js';
import { idIn } from '../handle.js';
import { bytesOf, finite } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import { checkPlain, copyOf } from '../internal/plain.js';
import { Reader } from '../internal/reader.js';
import { Saved } from '../internal/saved.js';
import type { Motion } from '../motion.js';
import { type PlayerCommand, Room, type RoomDefinition } from '../room/room.js';
import { RoomSnapshot } from '../room/snapshot.js';
import type { Selection } from '../room/view.js';
import { Snapshot } from '../snapshot.js';
import { readDesync } from './desync.js';
import { decodeFormat1Input } from './format1.js';
import type { CloseReason, Desync, HostEvent, Inputs } from './types.js';

type Cue = Parameters<RawSmoother['follow']>[1];

/** A packet that is cut to this is still too long. */
const OVERSIZE = 1025;
/** An error that has not been raised so many ticks later is dropped. No guest predicts so far. */
const HELD_TICKS = 2048;

const decoder = new TextDecoder();

/** What a host, a guest or a replay adds. */
export interface Hooks<Kinds, Input, State, Command> {
  /** To make the room from the first state. */
  definition?: RoomDefinition<Kinds, Inputs<Input>, State, Command>;
  /** A host's. It replaces the default seed of a restored room with a view. */
  secret?: string;
  halfLife?: number;
  snapDistance?: number;
  /** These run inside the engine's call. */
  onStep?: (tick: number) => void;
  /** A frame of a view has replaced the ticks after `since`. */
  onFrame?: (since: number) => void;
  onJoin?: () => void;
  checkInput?: (input: Input, player: string) => boolean;
  checkCommand?: (command: Command, player: string) => boolean;
  /** These run after it, and so may call the host or guest again. */
  send?: (player: string, packet: Bytes) => void;
  onEvent?: (event: HostEvent) => void;
  onDesync?: (desync: Desync) => void;
  onMessage?: (message: unknown) => void;
  onError?: (error: unknown) => void;
}

export function packetOf(bytes: Uint8Array | ArrayBuffer): Uint8Array {
  return bytesOf(bytes, 'a packet').subarray(0, OVERSIZE);
}

/** The value, once it is known to be plain data. The engine would read a `Map` or a class as its own fields. */
export function plain<Value>(value: Value, name: string): Value {
  if (value !== undefined) checkPlain(value, name);
  return value;
}

/** A check that throws on a stranger's value has refused it. */
function passes<Value>(check: ((value: Value, player: string) => boolean) | undefined, value: Value, player: string): boolean {
  try {
    return !check || Boolean(check(value, player));
  } catch {
    return false;
  }
}

/** Objects list keys such as '7' first. Only a proxy can list them in another order. */
function inOrder<Value extends object>(object: Value, keys: string[]): Value {
  if (Object.keys(object).every((key, index) => key === keys[index])) return object;
  const ownKeys = (target: Value) => [...new Set([...keys.filter((key) => Object.hasOwn(target, key)), ...Reflect.ownKeys(target)])];
  return new Proxy(object, { ownKeys });
}

/** No exception may pass through the engine, so each is kept until its call has returned. */
export class Driver<Kinds, Input, State, Command> {
  room: Room<Kinds, Inputs<Input>, State, Command> | undefined;
  readonly saves: RoomSnapshot<Kinds, State>[] = [];
  isRunning = false;
  readonly #hooks: Hooks<Kinds, Input, State, Command>;
  readonly #smoother: Owned<RawSmoother>;
  readonly #players: [name: string, input: unknown][] = [];
  readonly #lags: number[] = [];
  #selections: (Selection | undefined)[] = [];
  /** The errors of ticks that may yet be undone, by tick. */
  #heldErrors: { tick: number; errors: unknown[] }[] = [];
  #errors: unknown[] = [];
  /** The callbacks that wait for the engine's call to end. Those of a packet have its player. */
  #deferred: { call: () => void; player?: string }[] = [];
  #isFormat1 = false;
  #zero: number | undefined;
  /** Keeps an error for the end of this `run`, or of the next. */
  readonly keepError = (error: unknown): void => void this.#errors.push(error);
  readonly #lagOf = (player: string): number => this.#lags[this.#players.findIndex(([name]) => name === player)] ?? 0;

  constructor(hooks: Hooks<Kinds, Input, State, Command>, room?: Room<Kinds, Inputs<Input>, State, Command>) {
    [this.#hooks, this.room] = [hooks, room];
    this.#smoother = new Owned(new (wasm().RawSmoother)(hooks.halfLife ?? 50, hooks.snapDistance), 'match');
  }

  /** Refuses a call from the room's own rules. */
  checkIdle(): void {
    if (this.isRunning) throw new Error("a match cannot be used from inside its room's own `tick`");
  }

  /** The caller's time for the engine, whose own is never negative. */
  engineTime(nowMs: number): number {
    this.#zero ??= Math.min(0, finite(nowMs, 'nowMs'));
    return Math.max(0, finite(nowMs, 'nowMs') - this.#zero);
  }

  callerTime(engineMs: number): number {
    return engineMs + (this.#zero ?? 0);
  }

  /** Makes a call that may change the room or send, then runs the deferred callbacks, and then deals with all errors. */
  run<Result>(call: () => Result): Result {
    this.checkIdle();
    this.isRunning = true;
    let result: Result;
    try {
      result = this.room ? this.room[INNER].drive(call, this.keepError) : call();
      this.room?.[INNER].claim();
    } catch (error) {
      // What the game threw on the way is the cause.
      throw this.#errors.splice(0)[0] ?? error;
    } finally {
      this.isRunning = false;
    }
    while (this.#deferred.length > 0) this.#attempt(this.#deferred.shift()!.call);
    const errors = this.#errors;
    this.#errors = [];
    if (errors.length > 0 && !this.#hooks.onError) throw errors[0];
    for (const error of errors) this.#hooks.onError?.(error);
    return result;
  }

  /** Drops the packets that wait for a player whom a callback has removed. */
  dropPackets(player: string): void {
    this.#deferred = this.#deferred.filter((deferred) => deferred.player !== player);
  }

  pose(body: Body, fraction: number): Motion {
    if (!this.room) throw new Error('the guest has not joined yet');
    const { world } = this.room;
    return readMotion(new Reader(this.#smoother.raw.motion(world[INNER].raw, idIn(world, body, 'body'), fraction)));
  }

  /** Each player's input, in order of joining. The game may keep or change them, so they are copies. */
  inputs(): Inputs<Input> {
    const inputs = Object.fromEntries(this.#players.map(([name, input]) => [name, copyOf(input) as Input]));
    const mayBeReordered = !this.#isFormat1 && this.#players.some(([name]) => name[0] <= '9');
    return mayBeReordered ? inOrder(inputs, this.#players.map(([name]) => name)) : inputs;
  }

  /** Frees all but the room, which may be changed again from then on. */
  free(): void {
    this.checkIdle();
    for (const save of this.saves.splice(0)) save?.free();
    this.#smoother.free();
    this.room?.[INNER].release();
  }

  // The rest is called by the engine.

  setPlayerCount(count: number): void {
    this.#players.length = count;
  }

  setPlayer(index: number, name: string, input: unknown): void {
    const isEncoded = this.#isFormat1 && input !== null;
    this.#players[index] = [name, isEncoded ? (decodeFormat1Input(Uint8Array.from(input as number[])) ?? null) : input];
  }

  setLag(index: number, ticks: number): void {
    this.#lags[index] = ticks;
  }

  step(tick: number, commands: PlayerCommand<Command>[] = []): boolean {
    const errors: unknown[] = [];
    this.#attempt(() => {
      this.room![INNER].lagOf = this.#lagOf;
      this.room![INNER].advance(this.inputs(), commands, (error) => errors.push(error));
      this.#hooks.onStep?.(tick);
    });
    if (this.#heldErrors.length > 0) this.#heldErrors = this.#heldErrors.filter((held) => held.tick < tick && held.tick >= tick - HELD_TICKS);
    if (errors.length > 0) this.#heldErrors.push({ tick, errors });
    return errors.length === 0;
  }

  canSave(tick: number): boolean {
    try {
      this.room![INNER].checkSavable();
      return true;
    } catch (error) {
      this.#heldErrors.push({ tick, errors: [error] });
      return false;
    }
  }

  raise(tick: number): void {
    const index = this.#heldErrors.findIndex((held) => held.tick === tick);
    if (index >= 0) this.#errors.push(...this.#heldErrors.splice(index, 1)[0].errors);
  }

  fail(message: string): void {
    this.#errors.push(new Error(message));
  }

  save(slot: number): boolean {
    const save = () => {
      if (this.saves[slot]) this.room!.saveInto(this.saves[slot]);
      else this.saves[slot] = this.room!.snapshot();
      return true;
    };
    return this.#attempt(save) ?? false;
  }

  restore(slot: number): void {
    this.#attempt(() => this.room!.restore(this.saves[slot]));
  }

  checksum(slot: number): bigint {
    return this.#attempt(() => this.saves[slot].checksum()) ?? 0n;
  }

  bytes(slot: number): Uint8Array | undefined {
    return this.#attempt(() => this.saves[slot].toBytes());
  }

  load(bytes: Uint8Array): boolean {
    const copy = bytes.slice();
    return this.#readUntrusted(() => {
      const snapshot = RoomSnapshot.fromBytes(copy);
      try {
        if (this.room) this.room.restore(snapshot);
        else this.room = Room.wake(this.#hooks.definition!, snapshot);
        this.room[INNER].isView = false;
      } finally {
        snapshot.free();
      }
    });
  }

  capture(): RawCapture | undefined {
    return this.#attempt(() => this.room?.world[INNER].use((raw) => raw.capture()));
  }

  hasView(): boolean {
    const { hasView } = this.room![INNER];
    if (hasView) this.#attempt(() => this.room!.world[INNER].edit((raw) => raw.prepareForViews(this.#hooks.secret!, false)));
    return hasView;
  }

  selectViews(players: string[]): void {
    this.#selections = this.#attempt(() => this.room![INNER].select(players, this.keepError)) ?? [];
  }

  viewText(index: number): string | undefined {
    return this.#selections[index]?.text;
  }

  viewBodies(index: number): number[] {
    return this.#selections[index]!.listed;
  }

  show(raw: RawSnapshot, text: Uint8Array, events: Float64Array, since: number): boolean {
    const json = decoder.decode(text);
    const isShown = this.#readUntrusted(() => {
      const room = this.room ?? new Room({ ...this.#hooks.definition!, setup: undefined, seed: 0 });
      const world = Snapshot[INNER](new Saved(raw, room.world[INNER].family));
      try {
        room[INNER].show(world, json, events);
      } finally {
        world.free();
      }
      [this.room, room[INNER].isView] = [room, true];
    });
    if (isShown) this.#attempt(() => this.#hooks.onFrame?.(since));
    return isShown;
  }

  place(placement: RawPlacement): void {
    this.#attempt(() => this.room![INNER].place(placement));
    placement.free();
  }

  useFormat1(): void {
    this.#isFormat1 = true;
  }

  send(player: string, packet: Uint8Array): void {
    const copy = packet.slice();
    this.#deferred.push({ player, call: () => this.#hooks.send?.(player, copy) });
  }

  cue(cue: Cue, elapsed: number): void {
    this.#attempt(() => {
      if (this.room) this.#smoother.raw.follow(this.room.world[INNER].raw, cue, elapsed);
      // Each session of a view gives its bodies other ids.
      if (cue === 'joined' && this.room![INNER].isView) this.room!.world[INNER].timeline.restored(1, undefined);
      if (cue === 'joined') this.#hooks.onJoin?.();
    });
  }

  get checksInputs(): boolean {
    return this.#hooks.checkInput !== undefined;
  }

  checkInput(player: string, input: Input): boolean {
    return passes(this.#hooks.checkInput, input, player);
  }

  checkCommand(player: string, command: Command): boolean {
    return passes(this.#hooks.checkCommand, command, player);
  }

  report(player: string, type: HostEvent['type'], tick: number, reason: CloseReason): void {
    let event: HostEvent;
    if (type === 'refused') {
      event = { type, player, error: this.#heldErrors.at(-1)?.errors[0] };
      // Without `onError` it would be thrown, and one player could stop the host.
      if (this.#hooks.onError) this.#errors.push(event.error);
    } else {
      event = type === 'desync' ? { type, player, tick } : type === 'closed' ? { type, player, reason } : { type, player };
    }
    this.#deferred.push({ call: () => this.#hooks.onEvent?.(event) });
  }

  desync(report: Uint8Array): void {
    const { onDesync } = this.#hooks;
    if (!onDesync) return;
    const copy = report.slice();
    this.#deferred.push({ call: () => this.#readUntrusted(() => onDesync(readDesync(copy))) });
  }

  message(message: unknown): void {
    this.#deferred.push({ call: () => this.#hooks.onMessage?.(message) });
  }

  /** Bytes from the host that are no room are the host's fault, and not an error here. */
  #readUntrusted(read: () => void): boolean {
    try {
      read();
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
