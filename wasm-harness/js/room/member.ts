import { checksum } from '../internal/checksum.js';
import { freeze, type Path, thaw, type Tree } from '../internal/plain.js';
import type { Motion } from '../motion.js';
import type { Entity } from './entity.js';
import { halfCosine, halfSine } from './heading.js';

/** The fields that an entity reads from its body, and lists among its keys. */
export const MOTION_KEYS = ['x', 'y', 'vx', 'vy', 'wz', 'qz', 'qw'];
/** It reads these from its body too, unless it was saved or made with a field of its own by that name. */
const TURNING_KEYS = ['angle', 'angularVelocity'] as const;
/** The engine's limit on a body's name. */
const MAX_NAME_BYTES = 256;

export function isMotionKey(key: string): boolean {
  return MOTION_KEYS.includes(key);
}

/** An entity's body is named `collection/id`. If that is too long, it is named by a hash of that. */
export function bodyName(collection: string, id: string): string {
  const name = `${collection}/${id}`;
  // A UTF-16 unit takes at most three bytes.
  if (3 * name.length <= MAX_NAME_BYTES) return name;
  const bytes = new TextEncoder().encode(name);
  return bytes.length <= MAX_NAME_BYTES ? name : `entity #${checksum(bytes).toString(16)}`;
}

/** What a member needs of its collection. */
export interface Home {
  readonly name: string;
  /** Forgets a member whose body is gone. */
  drop(member: Member): void;
  /** A member's entity, for the game. */
  handOut(member: Member): object;
  /** Hears that members or their bodies have changed. */
  reorder(): void;
}

const MEMBER = Symbol('isostep member');
type Linked = { [MEMBER]: Member };

/** The member behind an object, if that is an entity. */
export function memberOf(object: object): Member | undefined {
  return (object as Partial<Linked>)[MEMBER];
}

/** A field that refuses any value but its own, so that `Object.assign(entity, { ...entity })` works. */
function readOnly(key: string, method: string | undefined, get: (this: Linked) => unknown): PropertyDescriptor {
  function set(this: Linked, value: unknown): void {
    if (value === get.call(this)) return;
    const { home, id } = this[MEMBER];
    const advice = method ? `: call room.body(${JSON.stringify(home.name)}, id).${method}, or give a field of your own another name` : '';
    throw new TypeError(`${home.name}.${id}.${key} is read-only${advice}`);
  }
  const isTurning = TURNING_KEYS.includes(key as never);
  return { get, set, enumerable: !isTurning, configurable: isTurning };
}

const FIELDS = {
  id: readOnly('id', undefined, function () { return this[MEMBER].id; }),
  x: readOnly('x', 'setPosition', function () { return this[MEMBER].x; }),
  y: readOnly('y', 'setPosition', function () { return this[MEMBER].y; }),
  vx: readOnly('vx', 'setVelocity', function () { return this[MEMBER].vx; }),
  vy: readOnly('vy', 'setVelocity', function () { return this[MEMBER].vy; }),
  wz: readOnly('wz', 'setAngularVelocity', function () { return this[MEMBER].wz; }),
  qz: readOnly('qz', 'setAngle', function () { return halfSine(this[MEMBER].angle); }),
  qw: readOnly('qw', 'setAngle', function () { return halfCosine(this[MEMBER].angle); }),
  angle: readOnly('angle', 'setAngle', function () { return this[MEMBER].angle; }),
  angularVelocity: readOnly('angularVelocity', 'setAngularVelocity', function () { return this[MEMBER].wz; }),
  // Node's console would show `[Getter/Setter]` for each.
  [Symbol.for('nodejs.util.inspect.custom')]: { value(this: object) { return { ...this }; } },
};

/** An entity, the id of its body, and that body's motion as it was last read. */
export class Member<Collection extends { readonly name: string } = Home> {
  readonly entity: Entity & Record<string, unknown>;
  body = 0;
  x = NaN;
  y = NaN;
  vx = NaN;
  vy = NaN;
  wz = NaN;
  angle = NaN;
  /** The game's own fields and the id, as they were last saved or loaded. */
  #saved: Tree | undefined;

  constructor(
    readonly home: Collection,
    readonly id: string,
  ) {
    // Writable, or a proxy of the entity, such as Vue's, could not wrap it.
    const linked = Object.defineProperty({}, MEMBER, { value: this, writable: true });
    this.entity = Object.defineProperties(linked, FIELDS) as never;
  }

  move({ x, y, angle, vx, vy, angularVelocity }: Motion): void {
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.vx = vx;
    this.vy = vy;
    this.wz = angularVelocity;
  }

  /** Gives the entity a field of the game's. */
  set(key: string, value: unknown): void {
    const { entity } = this;
    if (TURNING_KEYS.includes(key as never) && !Object.prototype.propertyIsEnumerable.call(entity, key)) delete entity[key];
    entity[key] = value;
  }

  /** Motion is left out: the world's snapshot has it. `path` leads to the entities of its collection. */
  save(path: Path, index: number | string): Tree {
    if (this.#saved?.matches(this.entity, MOTION_KEYS)) return this.#saved;
    return (this.#saved = freeze(this.entity, [...path, index], this.#saved, MOTION_KEYS) as Tree);
  }

  load(saved: Tree): void {
    const { entity } = this;
    this.#saved = saved;
    // Equal arrays and objects are replaced all the same: by now another field may be the very same object.
    if (saved.isFlat && saved.matches(entity, MOTION_KEYS)) return;
    // Deleting a key slows an object for good, so only those that are out of order go.
    const keys = Object.keys(entity).filter((key) => !isMotionKey(key));
    const wrong = keys.findIndex((key, at) => key !== saved.keys![at]);
    for (const key of wrong < 0 ? [] : keys.slice(wrong).reverse()) if (key !== 'id') delete entity[key];
    for (const key of TURNING_KEYS) if (!(key in entity)) Object.defineProperty(entity, key, FIELDS[key]);
    saved.keys!.forEach((key, at) => this.set(key, thaw(saved.values[at])));
  }
}
