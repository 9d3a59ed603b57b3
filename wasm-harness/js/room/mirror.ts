import type { RawWorld } from '../../wasm/isostep.js';
import { readChangedBody, readMotion } from '../generated/readers.js';
import { answer } from '../internal/answer.js';
import { INNER } from '../internal/module.js';
import type { Epoch } from '../internal/timeline.js';
import type { World } from '../world.js';
import { bodyName, type Member } from './member.js';

/** Keeps entities in step with their bodies. The engine reports only those that changed, all in one call. */
export class Mirror {
  readonly world: World;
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
    return this.#checked().hasBody(body) ? this.#members.get(body) : undefined;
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
    this.world[INNER].use((raw) => raw.markChanged(body));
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
    const changes = answer(core.use((raw) => raw.changes(withMotion)));
    while (!changes.isDone) {
      const { id, exists } = readChangedBody(changes);
      const member = this.#members.get(id >>> 0);
      if (exists) {
        const motion = readMotion(changes);
        member?.move(motion);
      } else if (member) this.#drop(member);
    }
    if (this.#fresh.size > 0) {
      for (const member of this.#fresh) if (!raw.hasBody(member.body)) this.#drop(member);
      this.#fresh.clear();
    }
    if (withMotion) this.#uses = core.uses;
  }

  /** The engine's world. If it has been restored or parked behind the room's back, bodies are found again by name. */
  #checked(): RawWorld {
    const { raw, timeline } = this.world[INNER];
    if (raw === this.#raw && timeline.epoch === this.#epoch) return raw;
    [this.#raw, this.#epoch] = [raw, timeline.epoch];
    // A world that was parked must learn its bodies again, to report their removal.
    this.world[INNER].use((raw) => raw.changes(false));
    const members = [...this.#members.values()];
    this.#members.clear();
    for (const member of members) {
      const body = this.world[INNER].use((raw) => raw.findBody(bodyName(member.home.name, member.id)));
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
