// Which ids still mean what they meant.
//
// Ids come from a counter that a restore winds back, so after one an id may be given to another body. Each
// restore therefore notes the first id on which the old timeline and the new may differ.

/** Ids from here up were chosen by the caller, as keys, and not counted out. */
export const FIRST_KEYED_ID = 2 ** 31;

/**
 * The time between two restores, or a run of such times. Two runs of equal length are merged under a parent, which
 * takes note of later restores for both. Only parents are pointed to, so after n restores a timeline, a handle or
 * a snapshot keeps at most log n of these alive.
 */
export class Epoch {
  /** The first id lost to a restore between its end and its merging. */
  lost = Infinity;
  lostIfUnnamed = Infinity;
  parent: Epoch | undefined;

  constructor(readonly length = 1) {}

  /** The first id that any restore since has lost. */
  firstLost(isNamed: boolean): number {
    return Math.min(isNamed ? this.lost : this.lostIfUnnamed, this.parent?.firstLost(isNamed) ?? Infinity);
  }

  /** Whether an id that was good then has been lost since. */
  hasLost(id: number, isNamed: boolean): boolean {
    return id < FIRST_KEYED_ID && id >= this.firstLost(isNamed);
  }
}

/** Where in a world's history a snapshot was taken. */
export interface Mark {
  timeline: Timeline;
  epoch: Epoch;
}

export class Timeline {
  /** Since the last restore. */
  epoch = new Epoch();
  /** The past epochs that have no parent yet, longest first. */
  readonly #roots: Epoch[] = [];

  get mark(): Mark {
    return { timeline: this, epoch: this.epoch };
  }

  /**
   * Notes the restore of a snapshot whose counter is `nextId`. A snapshot from elsewhere has no `mark`: ids
   * below its counter are trusted, but from `firstGuessed` up only where a name confirms them.
   */
  restored(nextId: number, mark: Mark | undefined, firstGuessed = Infinity): void {
    const shared = mark?.timeline === this ? Math.min(nextId, mark.epoch.firstLost(true)) : nextId;
    const roots = this.#roots;
    roots.push(this.epoch);
    for (const root of roots) {
      root.lost = Math.min(root.lost, shared);
      root.lostIfUnnamed = Math.min(root.lostIfUnnamed, shared, firstGuessed);
    }
    while (roots.at(-1)!.length === roots.at(-2)?.length) {
      const [later, earlier] = [roots.pop()!, roots.pop()!];
      roots.push((later.parent = earlier.parent = new Epoch(2 * later.length)));
    }
    this.epoch = new Epoch();
  }
}
