import type { RawWorld } from '../../wasm/isostep.js';
import { INNER, numbersAt } from '../internal/module.js';
import type { Epoch } from '../internal/timeline.js';
import type { World } from '../world.js';
import { bodyName, type Member } from './member.js';

/** The numbers of one change: a body's id, x, y, angle, vx, vy and spin. A removed body has NaN for its x. */
const CHANGE = 7;

/** Keeps entities in step with their bodies. The engine reports only those that changed, all in one call. */
export class Mirror {
  readonly world: World;
  /** The world's, at the last whole update. */
  tick = 0;
  readonly #members = new Map<number, Member>();
  /** Members whose bodies the engine may not have seen yet, so that it would not report their removal. */
  readonly #fresh = new Set<Member>();
  #epoch: Epoch;
  #raw: RawWorld;
  /** The world's count of uses at the end of the last whole update. */
  #uses = -1;

  constructor(world: World) {
    this.world = world;
    [this.#epoch, this.#raw] = [world[INNER].timeline.epoch, world[INNER].raw];
  }

  /** The member whose body has this id. */
  find(body: number): Member | undefined {
    return this.#checked().has(body, false) ? this.#members.get(body) : undefined;
  }

  /** An entity whose body was removed from the world is gone too. */
  isAlive(member: Member): boolean {
    this.#checked();
    return this.find(member.body) === member;
  }

  /** Gives a member its body. */
  bind(member: Member, body: number): void {
    this.unbind(member);
    // A keyed body has the id of the last one with that key.
    const former = this.#members.get(body);
    if (former) this.#drop(former);
    this.#members.set((member.body = body), member);
    this.#fresh.add(member);
    this.world[INNER].raw.markChanged(body);
  }

  unbind(member: Member): void {
    if (this.#members.get(member.body) === member) this.#members.delete(member.body);
    this.#fresh.delete(member);
  }

  /** Declares that the members have been given the bodies of the world as it was last restored. */
  trust(): void {
    this.#epoch = this.world[INNER].timeline.epoch;
  }

  /** Drops the members whose bodies are gone and, `withMotion`, brings the others up to date. */
  update(withMotion: boolean): void {
    const core = this.world[INNER];
    if (core.uses === this.#uses) return;
    const raw = this.#checked();
    // A copy, since a heading may call the engine.
    const changes = copied(numbersAt(raw.changes(withMotion)));
    for (let at = 0; at < changes.length; at += CHANGE) {
      const member = this.#members.get(changes[at] >>> 0);
      if (!member) continue;
      if (Number.isNaN(changes[at + 1])) this.#drop(member);
      else member.move(changes[at + 1], changes[at + 2], changes[at + 3], changes[at + 4], changes[at + 5], changes[at + 6]);
    }
    if (this.#fresh.size > 0) {
      for (const member of this.#fresh) if (!raw.has(member.body, false)) this.#drop(member);
      this.#fresh.clear();
    }
    if (!withMotion) return;
    this.tick = raw.tick();
    this.#uses = core.uses;
  }

  /** The engine's world. If it has been restored or parked behind the room's back, bodies are found again by name. */
  #checked(): RawWorld {
    const { raw, timeline } = this.world[INNER];
    if (raw === this.#raw && timeline.epoch === this.#epoch) return raw;
    [this.#raw, this.#epoch] = [raw, timeline.epoch];
    // A world that was parked must learn its bodies anew, to report their removal.
    raw.changes(false);
    const members = [...this.#members.values()];
    this.#members.clear();
    for (const member of members) {
      const body = raw.find(bodyName(member.home.name, member.id), false);
      if (body === undefined) this.#drop(member);
      else if (body === member.body) this.#members.set(body, member);
      else this.bind(member, body);
      member.home.reorder();
    }
    return raw;
  }

  #drop(member: Member): void {
    this.unbind(member);
    member.home.drop(member);
  }
}

let scratch = new Float64Array(1024);

/** Allocating a typed array for each report would cost more than reading it. */
function copied(numbers: Float64Array): Float64Array {
  if (scratch.length < numbers.length) scratch = new Float64Array(2 * numbers.length);
  scratch.set(numbers);
  return scratch.subarray(0, numbers.length);
}
