import type { Body } from '../body.js';
import { finite, list, record, text } from '../internal/check.js';
import { INNER } from '../internal/module.js';
import { exactJson, Tree } from '../internal/plain.js';
import type { Entity, EntityBody, EntityJoint, NewEntity, Turning } from './entity.js';
import type { Lineup, SavedCollection } from './game.js';
import { angleFrom2d, angleTo2d } from './heading.js';
import { atRest, bodyName, type Home, isMotionKey, Member, type Owner } from './member.js';
import type { Mirror } from './mirror.js';

const REPAIRED_WHOLE = 16;
const REPAIRED_IN_TURN = 2;

/** What is behind a `Collection`. */
export class Roster<Fields = object> implements Home {
  readonly name: string;
  readonly #mirror: Mirror;
  readonly #describe: (entity: Entity<Fields>) => EntityBody;
  #members = new Map<string, Member>();
  /** The last id that the collection chose itself. */
  #added = 0;
  /** The members as an array, and as a save lists them, until one comes or goes. */
  #array: Member[] | undefined;
  #lineup: Lineup | undefined;
  #saved: SavedCollection | undefined;
  /** Those whose entities the game has been given since the last repair. */
  readonly #lent: Member[] = [];

  constructor(name: string, mirror: Mirror, describe: (entity: Entity<Fields>) => EntityBody) {
    if (name.includes('/')) throw new TypeError(`the name of a collection cannot have a slash: ${name}`);
    [this.name, this.#mirror, this.#describe] = [name, mirror, describe];
  }

  add(fields: NewEntity<Fields> & Turning): Entity<Fields> {
    record(fields, `a new entity in ${this.name}`);
    let added = this.#added;
    if (fields.id === undefined) while (this.#member(String(++added)));
    const id = fields.id === undefined ? String(added) : text(fields.id, `an id in ${this.name}`);
    if (this.#member(id)) throw new Error(`${this.name} already has an entity "${id}"`);

    // Through JSON, so that it shares nothing with other entities now, as it would not after a wake.
    const given = Object.fromEntries(Object.entries(fields).filter(([key]) => !isMotionKey(key)));
    const own = JSON.parse(exactJson(given, `${this.name}.${id}`)) as Fields;
    // An `angle` or `angularVelocity` of another type is the game's own business.
    const angle = typeof fields.angle === 'number' && (fields.qz ?? fields.qw) === undefined ? fields.angle : undefined;
    const spin = typeof fields.angularVelocity === 'number' ? fields.angularVelocity : 0;
    const heading = angleTo2d(angle ?? 0);
    const { x, y, vx = 0, vy = 0, wz = spin, qz = heading.qz, qw = heading.qw } = fields;
    const motion = { x, y, vx, vy, wz, qz, qw };
    for (const [key, value] of Object.entries(motion)) finite(value, `${key} of the new entity in ${this.name}`);
    const entity = Object.assign(atRest(id), motion, own, { id });

    const body = this.#spawn(entity, angle ?? angleFrom2d(qz, qw));
    const [member, dead] = [new Member(this, entity), this.#members.get(id)];
    if (dead) this.#remove(dead);
    this.#mirror.bind(member, body.id);
    const now = body.motion;
    member.move(now.x, now.y, now.angle, now.vx, now.vy, now.angularVelocity);
    this.#members.set(id, member);
    this.#added = added;
    this.reorder();
    return this.lend(member);
  }

  get(id: string): Entity<Fields> | undefined {
    const member = this.#member(id);
    return member && this.lend(member);
  }

  body(id: string): Body | undefined {
    const member = this.#member(id);
    return member && this.#mirror.world.body(member.body);
  }

  remove(id: string): boolean {
    const body = this.body(id);
    body?.remove();
    const member = this.#members.get(id);
    if (member) this.#remove(member);
    return body !== undefined;
  }

  get size(): number {
    this.#mirror.update(false);
    return this.#members.size;
  }

  *entities(): IterableIterator<Entity<Fields>> {
    for (const member of this.#members.values()) if (this.#mirror.isAlive(member)) yield this.lend(member);
  }

  drop(member: Member): void {
    if (this.#members.get(member.id) === member) this.#members.delete(member.id);
    this.reorder();
  }

  reorder(): void {
    this.#array = this.#lineup = undefined;
  }

  /** A member's entity, for the game, which may write over its motion. */
  lend(member: Member): Entity<Fields> {
    if (!member.isLent) this.#lent.push(member);
    member.isLent = true;
    return member.entity as Entity<Fields>;
  }

  /**
   * Undoes writes to the motion of entities whose bodies have not changed. Looking at hundreds would cost more than
   * the world's step. So in a large collection it looks at those that were lent, and at a few more on each tick for
   * the sake of references that the game has kept. With no `tick` it looks at all.
   */
  repair(tick?: number): void {
    while (this.#lent.length > 0) {
      const member = this.#lent.pop()!;
      member.isLent = false;
      member.repair();
    }
    const members = this.#all;
    const isWhole = tick === undefined || members.length <= REPAIRED_WHOLE;
    const [first, count] = isWhole ? [0, members.length] : [tick * REPAIRED_IN_TURN, REPAIRED_IN_TURN];
    for (let at = first; at < first + count; at++) members[at % members.length].repair();
  }

  /** The same object as last time, if nothing has changed. Update the mirror first. */
  save(): SavedCollection {
    const [members, before, path] = [this.#all, this.#saved, ['room', 'collections', this.name, 'entities']];
    const lineup = (this.#lineup ??= { ids: members.map(({ id }) => id), bodies: members.map(({ body }) => body) });
    const entities = members.map((member, at) => member.save(path, at));
    const isSame = before?.lineup === lineup && entities.every((entity, at) => entity === before.entities.values[at]);
    if (isSame && before.added === this.#added) return before;
    return (this.#saved = { added: this.#added, lineup, entities: new Tree(undefined, entities) });
  }

  /**
   * The first half of a load: keeps the members that live on, so that references to their entities stay good, and
   * lets go of the bodies that are no longer theirs. Another collection may be about to claim those.
   */
  enlist({ lineup }: SavedCollection): void {
    if (lineup === this.#lineup) return;
    const former = this.#members;
    this.#members = new Map(lineup.ids.map((id) => [id, former.get(id) ?? new Member(this, atRest(id))]));
    for (const [id, member] of former) if (!this.#members.has(id)) this.#mirror.unbind(member);
    this.reorder();
    for (const [at, member] of this.#all.entries()) if (member.body !== lineup.bodies[at]) this.#mirror.unbind(member);
  }

  /** The second half. */
  load(saved: SavedCollection): void {
    const [members, { bodies }] = [this.#all, saved.lineup];
    for (let at = 0; at < members.length; at++) {
      if (members[at].body !== bodies[at]) this.#mirror.bind(members[at], bodies[at]);
      members[at].load(saved.entities.values[at] as Tree);
    }
    [this.#added, this.#lineup, this.#saved] = [saved.added, saved.lineup, saved];
  }

  get #all(): Member[] {
    return (this.#array ??= [...this.#members.values()]);
  }

  #member(id: string): Member | undefined {
    const member = this.#members.get(id);
    return member && this.#mirror.isAlive(member) ? member : undefined;
  }

  #remove(member: Member): void {
    this.#mirror.unbind(member);
    this.drop(member);
  }

  #spawn(entity: Owner & Fields, angle: number): Body {
    const { world } = this.#mirror;
    const { qz, qw } = entity;
    const described: EntityBody = record(this.#describe(entity), `what bodies.${this.name} returns`);
    const { joints = [], ...options } = described;
    const spawn = () => {
      const body = world.spawn({
        ...options,
        name: bodyName(this.name, entity.id),
        position: [entity.x, entity.y],
        // The description may have turned the entity.
        angle: entity.qz === qz && entity.qw === qw ? angle : angleFrom2d(entity.qz, entity.qw),
        velocity: [entity.vx, entity.vy],
        angularVelocity: entity.wz,
      });
      for (const { to, ...joint } of joints) world.addJoint({ ...joint, bodyA: this.#partner(to), bodyB: body });
      return body;
    };
    return list(joints, 'joints').length > 0 ? world[INNER].atomically(spawn) : spawn();
  }

  #partner(to: EntityJoint['to']): Body {
    const name = typeof to === 'string' ? to : bodyName(record(to, "a joint's `to`").collection as string, to.id);
    const body = this.#mirror.world.body(name);
    if (!body) throw new Error(`a joint in ${this.name} leads to "${name}", which does not exist`);
    return body;
  }
}
