// Which ids still mean what they meant.
//
// Ids come from a counter that a restore winds back, so after one an id may be given to another body. Each
// restore therefore notes the first id on which the old timeline and the new may differ.

/** Ids from here up were chosen by the caller, as keys, and not counted out. */
export const FIRST_KEYED_ID = 2 ** 31;

/** The least of the values added after any given moment. */
class LeastSince {
  /** Rising in both fields: an entry hides all earlier ones that are no smaller. */
  readonly #entries: { moment: number; value: number }[] = [];

  add(moment: number, value: number): void {
    while ((this.#entries.at(-1)?.value ?? -Infinity) >= value) this.#entries.pop();
    this.#entries.push({ moment, value });
  }

  since(moment: number): number {
    const first = this.#entries.findLastIndex((entry) => entry.moment <= moment) + 1;
    return this.#entries[first]?.value ?? Infinity;
  }
}

/** Where in a world's history a snapshot was taken. */
export interface Mark {
  timeline: Timeline;
  restores: number;
}

export class Timeline {
  restores = 0;
  readonly #lost = new LeastSince();
  readonly #lostIfUnnamed = new LeastSince();

  get mark(): Mark {
    return { timeline: this, restores: this.restores };
  }

  /**
   * Notes the restore of a snapshot whose counter is `nextId`. A snapshot from elsewhere has no `mark`: ids
   * below its counter are trusted, but from `firstGuessed` up only where a name confirms them.
   */
  restored(nextId: number, mark: Mark | undefined, firstGuessed = Infinity): void {
    const shared = mark?.timeline === this ? Math.min(nextId, this.#lost.since(mark.restores)) : nextId;
    this.#lost.add(++this.restores, shared);
    this.#lostIfUnnamed.add(this.restores, Math.min(shared, firstGuessed));
  }

  /** Whether an id that was good after so many `restores` has been lost to a later one. */
  hasLost(id: number, isNamed: boolean, restores: number): boolean {
    return id < FIRST_KEYED_ID && id >= (isNamed ? this.#lost : this.#lostIfUnnamed).since(restores);
  }
}
