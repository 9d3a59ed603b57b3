// A match's entities and state are plain objects, so a write to them from outside the rules cannot be refused as it
// happens. Those that the game has been given outside the rules are compared before the match next runs them.

import { type Core, outsideTheRules } from '../internal/core.js';
import { type Frozen, Tree } from '../internal/plain.js';
import { differingFields } from './game.js';

/** An entity, or the state. */
export interface Watched {
  /** What errors call it. */
  readonly path: string[];
  /** A frozen copy, which is the same object as last time if nothing has changed. It throws for what cannot be saved. */
  save(): Frozen;
  load(saved: Frozen): void;
}

export class OutsideWrites {
  readonly #core: Core;
  /** Each with its copy from when the match last ran, if it could be saved. */
  readonly #watched = new Map<object, { watched: Watched; copy: Frozen }>();

  constructor(core: Core) {
    this.#core = core;
  }

  has(key: object): boolean {
    return this.#watched.has(key);
  }

  /** The game may keep what it was given, so that is watched for good. */
  watch(key: object, watched: Watched): void {
    this.#watched.set(key, { watched, copy: this.#core.isLocked ? copyOf(watched) : undefined });
  }

  forget(key: object): void {
    this.#watched.delete(key);
  }

  /** Notes how the match has left them. */
  mark(): void {
    for (const entry of this.#watched.values()) entry.copy = copyOf(entry.watched);
  }

  /** Undoes all that was written since `mark`, and returns the error for that, if there was any. */
  undo(): Error | undefined {
    let change: string | undefined;
    for (const { watched, copy } of this.#watched.values()) {
      if (!(copy instanceof Tree)) continue;
      const now = copyOf(watched);
      const [difference] = now === copy ? [] : now === undefined ? [watched.path.join('.')] : differingFields(copy, now, watched.path);
      if (difference === undefined) continue;
      change ??= difference;
      watched.load(copy);
    }
    return change === undefined ? undefined : outsideTheRules(`a change to a match's room from outside its rules (${change}) has been undone`);
  }
}

function copyOf(watched: Watched): Frozen {
  try {
    return watched.save();
  } catch {
    // The match reports that when it saves the room.
    return undefined;
  }
}
