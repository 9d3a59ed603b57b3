import { assign, freeze, type Path, type Tree } from '../internal/plain.js';
import type { Kinematics } from './entity.js';
import { halfCosine, halfSine } from './heading.js';

/** An entity as the room sees it. */
export type Owner = Kinematics & { id: string };

/** The fields that the room writes from an entity's body. */
const MOTION_KEYS = ['x', 'y', 'vx', 'vy', 'wz', 'qz', 'qw'];

export function isMotionKey(key: string): boolean {
  return MOTION_KEYS.includes(key);
}

export function atRest(id: string): Owner {
  return { id, x: 0, y: 0, vx: 0, vy: 0, wz: 0, qz: 0, qw: 1 };
}

/** What a member needs of its collection. */
export interface Home {
  readonly name: string;
  /** Forgets a member whose body is gone. */
  drop(member: Member): void;
  /** A member's entity, for the game. */
  lend(member: Member): object;
  /** Hears that members or their bodies have changed. */
  reorder(): void;
}

/** An entity's body is named `collection/id`. */
export function bodyName(collection: string, id: string): string {
  return `${collection}/${id}`;
}

/** An entity, the id of its body, and that body's motion as it was last read. */
export class Member {
  readonly id: string;
  body = 0;
  /** Whether the game has been given the entity since its collection was last repaired. */
  isLent = false;
  #x = NaN;
  #y = NaN;
  #vx = NaN;
  #vy = NaN;
  #wz = NaN;
  #angle = NaN;
  #qz = NaN;
  #qw = NaN;
  /** The game's own fields and the id, as they were last saved or loaded. */
  #saved: Tree | undefined;

  constructor(
    readonly home: Home,
    readonly entity: Owner,
  ) {
    this.id = entity.id;
  }

  move(x: number, y: number, angle: number, vx: number, vy: number, wz: number): void {
    this.#x = x;
    this.#y = y;
    this.#vx = vx;
    this.#vy = vy;
    this.#wz = wz;
    if (angle !== this.#angle) {
      this.#angle = angle;
      this.#qz = halfSine(angle);
      this.#qw = halfCosine(angle);
    }
    this.#write();
  }

  /** Undoes what the game has written over the motion, which a save would not keep. */
  repair(): void {
    const { x, y, vx, vy, wz, qz, qw } = this.entity;
    const isPlaced = x === this.#x && y === this.#y && qz === this.#qz && qw === this.#qw;
    if (!isPlaced || vx !== this.#vx || vy !== this.#vy || wz !== this.#wz) this.#write();
  }

  /** Motion is left out: the world's snapshot has it. `path` leads to the entities of its collection. */
  save(path: Path, index: number): Tree {
    if (this.#saved?.matches(this.entity, MOTION_KEYS)) return this.#saved;
    this.entity.id = this.id;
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
    for (const key of wrong < 0 ? [] : keys.slice(wrong).reverse()) if (key !== 'id') Reflect.deleteProperty(entity, key);
    assign(entity, saved);
  }

  #write(): void {
    const { entity } = this;
    entity.x = this.#x;
    entity.y = this.#y;
    entity.vx = this.#vx;
    entity.vy = this.#vy;
    entity.wz = this.#wz;
    entity.qz = this.#qz;
    entity.qw = this.#qw;
  }
}
