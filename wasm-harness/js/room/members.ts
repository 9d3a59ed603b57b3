import type { Body } from '../body.js';
import { finite, list, record, text } from '../internal/check.js';
import { INNER, wasm } from '../internal/module.js';
import { exactJson, Tree } from '../internal/plain.js';
import type { Motion } from '../motion.js';
import type { Entity, EntityBody, EntityJoint, NewEntity, Turning } from './entity.js';
import type { Order, SavedCollection } from './game.js';
import { angleFrom2d } from './heading.js';
import type { LinkFinder } from './links.js';
import { bodyName, type Home, isMotionKey, Member } from './member.js';
import type { Mirror } from './mirror.js';
import type { OutsideWrites } from './outside-writes.js';

/** A key for ids is at least this, and so differs from any count of them. A guest's is this very one. */
export const FIRST_ID_KEY = 2 ** 32;
const SECRET_ID_LENGTH = 8;

/** What a collection needs of its room. */
export interface Keeper {
  readonly mirror: Mirror;
  readonly outsideWrites: OutsideWrites;
  readonly hasView: boolean;
  /** Whether the room's rules or its match are running. */
  readonly isInside: () => boolean;
  /** Runs a function of the game's as one of the rules. */
  runRules<Result>(run: () => Result): Result;
}

/** What is behind a `Collection`. */
export class Members<Fields = object> implements Home {
  readonly name: string;
  readonly #room: Keeper;
  readonly #mirror: Mirror;
  readonly #describe: (entity: Entity<Fields>) => EntityBody;
  #members = new Map<string, Member>();
  /** The last id that the collection chose itself. With a view it is the secret key from which ids are made. */
  #added = 0;
  /** The members as an array, and as a save lists them, until one comes or goes. */
  #array: Member[] | undefined;
  #order: Order | undefined;
  #saved: SavedCollection | undefined;

  constructor(name: string, room: Keeper, describe: (entity: Entity<Fields>) => EntityBody) {
    if (name.includes('/')) throw new TypeError(`the name of a collection cannot have a slash: ${name}`);
    [this.name, this.#room, this.#mirror, this.#describe] = [name, room, room.mirror, describe];
  }

  add(fields: NewEntity<Fields> & Turning): Entity<Fields> {
    record(fields, `a new entity in ${this.name}`);
    this.#mirror.world[INNER].checkUnlocked();
    const [id, added] = fields.id === undefined ? this.#newId(fields) : [text(fields.id, `an id in ${this.name}`), this.#added];
    if (this.#member(id)) throw new Error(`${this.name} already has an entity "${id}"`);

    // An `angle` or `angularVelocity` that is no number is the game's own business.
    const isTurning = (key: string, value: unknown) => (key === 'angle' || key === 'angularVelocity') && typeof (value ?? 0) === 'number';
    const given = Object.entries(fields).filter(([key, value]) => key !== 'id' && !isMotionKey(key) && !isTurning(key, value));
    // Through JSON, so that it shares nothing with the caller's objects.
    const own = JSON.parse(exactJson(Object.fromEntries(given), `${this.name}.${id}`)) as object;
    const motion = this.#motionOf(fields);
    const member = new Member(this as Home, id);
    member.move({ ...motion, angle: wrapped(motion.angle) });
    for (const [key, value] of Object.entries(own)) member.set(key, value);

    const body = this.#spawn(member.entity as Entity<Fields>, motion);
    const dead = this.#members.get(id);
    if (dead) this.#remove(dead);
    this.#mirror.bind(member, body.id);
    member.move(body.motion);
    this.#members.set(id, member);
    this.#added = added;
    this.reorder();
    return this.handOut(member);
  }

  get(id: string): Entity<Fields> | undefined {
    const member = this.#member(id);
    return member && this.handOut(member);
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
    for (const member of this.#members.values()) if (this.#mirror.isAlive(member)) yield this.handOut(member);
  }

  drop(member: Member): void {
    if (this.#members.get(member.id) === member) this.#members.delete(member.id);
    this.#room.outsideWrites.forget(member);
    this.reorder();
  }

  reorder(): void {
    this.#array = this.#order = undefined;
  }

  handOut(member: Member): Entity<Fields> {
    const { isInside, outsideWrites } = this.#room;
    if (!isInside() && !outsideWrites.has(member)) this.#watch(member);
    return member.entity as Entity<Fields>;
  }

  /** Its entities in order, as a link's path leads through them. */
  get entityList(): object[] {
    return this.all.map(({ entity }) => entity);
  }

  /** The same object as last time, if nothing has changed. Update the mirror first. */
  save(finder: LinkFinder): SavedCollection {
    const [members, before, path] = [this.all, this.#saved, ['room', 'collections', this.name, 'entities']];
    const order = (this.#order ??= { ids: members.map(({ id }) => id), bodies: members.map(({ body }) => body) });
    const entities = members.map((member, at) => member.save(path, at));
    for (let at = 0; at < entities.length; at++) {
      if (!entities[at].isFlat) finder.visitFields(members[at].entity, entities[at], [...path.slice(1), at]);
    }
    const isSame = before?.order === order && entities.every((entity, at) => entity === before.entities.values[at]);
    if (isSame && before.added === this.#added) return before;
    return (this.#saved = { added: this.#added, order, entities: new Tree(undefined, entities) });
  }

  /**
   * The first half of a load: keeps the members that live on, so that references to their entities stay good, and
   * lets go of the bodies that are no longer theirs. Another collection may be about to claim those.
   */
  loadOrder({ order }: SavedCollection): void {
    if (order === this.#order) return;
    const former = this.#members;
    this.#members = new Map(order.ids.map((id) => [id, former.get(id) ?? new Member(this as Home, id)]));
    for (const [id, member] of former) if (!this.#members.has(id)) this.#remove(member);
    this.reorder();
    for (const [at, member] of this.all.entries()) if (member.body !== order.bodies[at]) this.#mirror.unbind(member);
  }

  /** The second half. */
  loadFields(saved: SavedCollection): void {
    const [members, { bodies }] = [this.all, saved.order];
    for (let at = 0; at < members.length; at++) {
      if (members[at].body !== bodies[at]) this.#mirror.bind(members[at], bodies[at]);
      members[at].load(saved.entities.values[at] as Tree);
    }
    [this.#added, this.#order, this.#saved] = [saved.added, saved.order, saved];
  }

  /** In order. Update the mirror first. */
  get all(): readonly Member[] {
    return (this.#array ??= [...this.#members.values()]);
  }

  /**
   * An id that is free, and what `#added` becomes. With a view, a count would tell how many entities were added unseen.
   * So the id is a digest of when and where the entity is added, under a key that no guest has.
   */
  #newId({ x, y }: NewEntity<Fields>): [string, number] {
    let added = this.#added;
    if (!this.#room.hasView) {
      while (this.#member(String(++added)));
      return [String(added), added];
    }
    const { world } = this.#mirror;
    const digest = (secret: string) => world[INNER].use(() => wasm().digestOfSecret(secret));
    if (added < FIRST_ID_KEY) added = Math.max(FIRST_ID_KEY, digest(`${world[INNER].use((raw) => raw.digestOfGenerator())} ${this.name}`));
    const place = `${added} ${world.tick} ${x} ${y}`;
    for (let attempt = 0; ; attempt++) {
      const id = (digest(`${place} ${attempt}`) % 36 ** SECRET_ID_LENGTH).toString(36).padStart(SECRET_ID_LENGTH, '0');
      if (!this.#member(id)) return [id, added];
    }
  }

  #member(id: string): Member | undefined {
    const member = this.#members.get(id);
    return member && this.#mirror.isAlive(member) ? member : undefined;
  }

  #remove(member: Member): void {
    this.#mirror.unbind(member);
    this.drop(member);
  }

  #watch(member: Member): void {
    const path = [this.name, member.id];
    const save = () => member.save([this.name], member.id);
    this.#room.outsideWrites.watch(member, { path, save, load: (saved) => member.load(saved as Tree) });
  }

  #motionOf(fields: NewEntity<Fields> & Turning): Motion {
    const number = (value: unknown, key: string) => finite(value, `${key} of the new entity in ${this.name}`);
    const spin = typeof fields.angularVelocity === 'number' ? fields.angularVelocity : 0;
    const { x, y, vx = 0, vy = 0, wz = spin, qz = 0, qw = 1 } = fields;
    const hasAngle = typeof fields.angle === 'number' && (fields.qz ?? fields.qw) === undefined;
    const angle = hasAngle ? number(fields.angle, 'angle') : angleFrom2d(number(qz, 'qz'), number(qw, 'qw'));
    return { x: number(x, 'x'), y: number(y, 'y'), angle, vx: number(vx, 'vx'), vy: number(vy, 'vy'), angularVelocity: number(wz, 'wz') };
  }

  #spawn(entity: Entity<Fields>, { x, y, angle, vx, vy, angularVelocity }: Motion): Body {
    const { world } = this.#mirror;
    const described: EntityBody = record(this.#room.runRules(() => this.#describe(entity)), `what bodies.${this.name} returns`);
    const { joints = [], ...options } = described;
    const spawn = () => {
      const name = bodyName(this.name, entity.id);
      const body = world.spawn({ ...options, name, position: [x, y], angle, velocity: [vx, vy], angularVelocity });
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

/** The same direction, from -pi to pi. */
function wrapped(angle: number): number {
  return Math.abs(angle) <= Math.PI ? angle : angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
