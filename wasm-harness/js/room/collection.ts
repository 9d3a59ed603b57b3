import type { Body } from '../body.js';
import { finite } from '../check.js';
import type { World } from '../world.js';
import {
  AT_REST,
  type Entity,
  type EntityBody,
  type EntityJoint,
  Member,
  type NewEntity,
  ownFields,
} from './entity.js';
import { angleFrom2d } from './heading.js';
import { exactJson } from './plain.js';

/** @internal */
export interface SavedCollection {
  added: number;
  entities: { id: string }[];
}

/** An entity's body is named `collection/id`. */
function bodyName(collection: string, id: string): string {
  return `${collection}/${id}`;
}

/** The entities of one kind, in the order in which they were added. */
export class Collection<Fields = object> implements Iterable<Entity<Fields>> {
  readonly name: string;
  readonly #world: World;
  readonly #describe: (entity: Entity<Fields>) => EntityBody;
  #members = new Map<string, Member<Fields>>();
  /** The last id that the collection chose itself. */
  #added = 0;

  /** @internal */
  constructor(name: string, world: World, describe: (entity: Entity<Fields>) => EntityBody) {
    if (name.includes('/')) throw new TypeError(`the name of a collection cannot have a slash: ${name}`);
    [this.name, this.#world, this.#describe] = [name, world, describe];
  }

  /** Makes an entity, with its body at `x`, `y`. If that fails, the room is as it was. */
  add(fields: NewEntity<Fields>): Entity<Fields> {
    let added = this.#added;
    if (fields.id === undefined) while (this.#members.has(String(++added)));
    const id = fields.id ?? String(added);
    if (typeof id !== 'string') throw new TypeError(`an id in ${this.name} must be a string`);
    if (this.get(id)) throw new Error(`${this.name} already has an entity "${id}"`);

    // Through JSON, so that it shares nothing with other entities now, as it would not after a wake.
    const own = JSON.parse(exactJson(ownFields(fields), `${this.name}.${id}`)) as Fields;
    const { x, y, vx = 0, vy = 0, wz = 0, qz = 0, qw = 1 } = fields;
    const motion = { x, y, vx, vy, wz, qz, qw };
    for (const [key, value] of Object.entries(motion)) finite(value, `${key} of the new entity in ${this.name}`);
    const entity = Object.assign({ id }, motion, own, { id });

    const member = new Member(entity, this.#spawn(entity));
    member.refresh();
    this.#members.delete(id);
    this.#members.set(id, member);
    this.#added = added;
    return entity;
  }

  get(id: string): Entity<Fields> | undefined {
    return this.#member(id)?.entity;
  }

  /** The body of an entity. */
  body(id: string): Body | undefined {
    return this.#member(id)?.body;
  }

  /** Removes an entity with its body and joints, and says whether there was one. */
  remove(id: string): boolean {
    const body = this.body(id);
    body?.remove();
    this.#members.delete(id);
    return body !== undefined;
  }

  get size(): number {
    return this.#living().size;
  }

  *[Symbol.iterator](): Iterator<Entity<Fields>> {
    for (const { entity, body } of this.#members.values()) if (body.exists) yield entity;
  }

  /** @internal */
  refresh(): void {
    for (const member of this.#living().values()) member.refresh();
  }

  /** @internal Motion is left out: the world's snapshot has it. */
  save(): SavedCollection {
    return { added: this.#added, entities: Array.from(this, (entity) => ownFields(entity) as { id: string }) };
  }

  /** @internal Checks that the world has the saved entities' bodies, and returns what then loads them. */
  prepare(saved: SavedCollection): () => void {
    const found = saved.entities.map((own) => {
      const body = this.#world.body(bodyName(this.name, own.id));
      if (!body) throw new Error(`the world has no body for the entity "${own.id}" of ${this.name}`);
      return { own, body };
    });
    return () => {
      this.#members = new Map(found.map(({ own, body }) => [own.id, this.#revive(own, body)]));
      this.#added = saved.added;
    };
  }

  /** Keeps the object of an entity that lives on, so that references to it stay good across a rollback. */
  #revive(own: { id: string }, body: Body): Member<Fields> {
    const member = this.#members.get(own.id) ?? new Member({ id: own.id, ...AT_REST } as Entity<Fields>, body);
    for (const key of Object.keys(ownFields(member.entity))) {
      if (key !== 'id') Reflect.deleteProperty(member.entity, key);
    }
    Object.assign(member.entity, own);
    member.body = body;
    member.refresh();
    return member;
  }

  /** An entity whose body was removed from the world is gone too. */
  #member(id: string): Member<Fields> | undefined {
    const member = this.#members.get(id);
    return member?.body.exists ? member : undefined;
  }

  #living(): Map<string, Member<Fields>> {
    for (const [id, { body }] of this.#members) if (!body.exists) this.#members.delete(id);
    return this.#members;
  }

  #spawn(entity: Entity<Fields>): Body {
    const { joints = [], ...options } = this.#describe(entity);
    const before = joints.length > 0 ? this.#world.snapshot() : undefined;
    try {
      const body = this.#world.spawn({
        ...options,
        name: bodyName(this.name, entity.id),
        position: [entity.x, entity.y],
        angle: angleFrom2d(entity.qz, entity.qw),
        velocity: [entity.vx, entity.vy],
        angularVelocity: entity.wz,
      });
      for (const { to, ...joint } of joints) this.#world.addJoint({ ...joint, bodyA: this.#partner(to), bodyB: body });
      return body;
    } catch (error) {
      if (before) this.#world.restore(before);
      throw error;
    } finally {
      before?.free();
    }
  }

  #partner(to: EntityJoint['to']): Body {
    const name = typeof to === 'string' ? to : bodyName(to.collection, to.id);
    const body = this.#world.body(name);
    if (!body) throw new Error(`a joint in ${this.name} leads to "${name}", which does not exist`);
    return body;
  }
}
