import type { Body } from '../body.js';
import type { Entity, EntityBody, EntityJoint, NewEntity } from '../room/entity.js';
import { angleFrom2d } from '../room/heading.js';
import type { World } from '../world.js';
import { finite, list, record, text } from './check.js';
import { AT_REST, Member, ownFields } from './member.js';
import { INNER } from './module.js';
import { exactJson } from './plain.js';
import { impossible, type SavedCollection } from './save.js';

const MAX_BODY_NAME = 256;

/** An entity's body is named `collection/id`. */
function bodyName(collection: string, id: string): string {
  return `${collection}/${id}`;
}

/** What is behind a `Collection`. */
export class Roster<Fields = object> {
  readonly name: string;
  readonly #world: World;
  readonly #describe: (entity: Entity<Fields>) => EntityBody;
  #members = new Map<string, Member<Fields>>();
  /** The last id that the collection chose itself. */
  #added = 0;

  constructor(name: string, world: World, describe: (entity: Entity<Fields>) => EntityBody) {
    if (name.includes('/')) throw new TypeError(`the name of a collection cannot have a slash: ${name}`);
    [this.name, this.#world, this.#describe] = [name, world, describe];
  }

  add(fields: NewEntity<Fields>): Entity<Fields> {
    record(fields, `a new entity in ${this.name}`);
    let added = this.#added;
    if (fields.id === undefined) while (this.#members.has(String(++added)));
    const id = fields.id === undefined ? String(added) : text(fields.id, `an id in ${this.name}`);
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

  body(id: string): Body | undefined {
    return this.#member(id)?.body;
  }

  remove(id: string): boolean {
    const body = this.body(id);
    body?.remove();
    this.#members.delete(id);
    return body !== undefined;
  }

  get size(): number {
    return this.#living().size;
  }

  *entities(): IterableIterator<Entity<Fields>> {
    for (const { entity, body } of this.#members.values()) if (body.exists) yield entity;
  }

  refresh(): void {
    for (const member of this.#living().values()) member.refresh();
  }

  /** Motion is left out: the world's snapshot has it. */
  save(): SavedCollection {
    const entities = Array.from(this.#living(), ([id, { entity }]) => ({ ...ownFields(entity), id }));
    return { added: this.#added, entities };
  }

  /** Checks that the world has the saved entities' bodies, and returns what then loads them. */
  prepare(saved: SavedCollection): () => void {
    const found = saved.entities.map((own) => {
      const name = bodyName(this.name, own.id);
      const body = name.length <= MAX_BODY_NAME ? this.#world.body(name) : undefined;
      if (!body) throw impossible(`the world has no body for the entity ${JSON.stringify(name.slice(0, 80))}`);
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
    const described: EntityBody = record(this.#describe(entity), `what bodies.${this.name} returns`);
    const { joints = [], ...options } = described;
    const spawn = () => {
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
    };
    return list(joints, 'joints').length > 0 ? this.#world[INNER].atomically(spawn) : spawn();
  }

  #partner(to: EntityJoint['to']): Body {
    const name = typeof to === 'string' ? to : bodyName(record(to, "a joint's `to`").collection as string, to.id);
    const body = this.#world.body(name);
    if (!body) throw new Error(`a joint in ${this.name} leads to "${name}", which does not exist`);
    return body;
  }
}
