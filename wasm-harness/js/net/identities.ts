import type { RawIdentities } from '../../wasm/isostep.js';
import type { Body } from '../body.js';
import { readFound } from '../generated/readers.js';
import { Handle, idIn } from '../handle.js';
import { answer } from '../internal/answer.js';
import { integer, refuse } from '../internal/check.js';
import { Owned } from '../internal/memory.js';
import { INNER, wasm } from '../internal/module.js';
import type { Joint } from '../joint.js';
import type { Found } from '../query.js';
import { World } from '../world.js';

/** Stands for one body, shape or joint through rollbacks. Use it as the key of a `Map`. */
export type Identity = bigint;

function checked(identity: Identity): Identity {
  return typeof identity === 'bigint' ? identity : refuse('identity', 'what `identities.of` gave', identity);
}

/**
 * Follows a world through its rollbacks, so that a sprite or a sound stays with its own body.
 *
 * A rollback can give an id, a shape's index, or an id that a collection chose, to something else. What is made again
 * after a rollback takes over the identity of the likest thing that it undid: a body of the same name, or else of the
 * same shape that was spawned within a metre. Use it between updates, and never in the rules.
 */
export class Identities {
  readonly #world: World;
  readonly #identities: Owned<RawIdentities>;

  constructor(world: World) {
    if (!(world instanceof World)) refuse('world', 'a World', world);
    this.#world = world;
    this.#identities = new Owned(new (wasm().RawIdentities)(world[INNER].raw), 'set of identities');
  }

  /** The identity of a body or a joint, or with an index that of one of a body's shapes. */
  of(thing: Body | Joint, shape?: number): Identity {
    const core = this.#world[INNER];
    if (thing instanceof Handle && !Handle.isBody(thing)) {
      if (thing[INNER] !== core) throw new Error('the joint belongs to another world');
      return this.#identities.use((raw) => raw.ofJoint(core.raw, thing.id));
    }
    const id = idIn(this.#world, thing as Body, 'body');
    if (shape !== undefined) integer(shape, 'shape', 0, 65_534);
    return this.#identities.use((raw) => raw.ofBody(core.raw, id, shape));
  }

  /** The body, if it is in the world now. */
  body(identity: Identity): Body | undefined {
    checked(identity);
    const id = this.#identities.use((raw) => raw.body(this.#world[INNER].raw, identity));
    return id === undefined ? undefined : this.#world.body(id);
  }

  /** The shape's body and present index, if it is in the world now. */
  shape(identity: Identity): Found | undefined {
    checked(identity);
    const address = this.#identities.use((raw) => raw.shape(this.#world[INNER].raw, identity));
    return address === undefined ? undefined : readFound(answer(address, this.#world));
  }

  /** The joint, if it is in the world now. */
  joint(identity: Identity): Joint | undefined {
    checked(identity);
    const id = this.#identities.use((raw) => raw.joint(this.#world[INNER].raw, identity));
    return id === undefined ? undefined : this.#world.joint(id);
  }

  /** Releases it now, without waiting for garbage collection. The world stays. */
  free(): void {
    this.#identities.free();
  }
}
