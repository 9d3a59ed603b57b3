// The single calls of an npm package that are timed, among the heaps of crates of ../../src/calls.rs.

/**
 * Each takes the number of the call, and returns something truthy: what it made or found. A query finds the
 * body, and a cast also the point and the normal.
 */
export type Calls = Record<
  'spawn' | 'addJoint' | 'castRay' | 'castShape' | 'overlapShape' | 'overlapPoint' | 'position' | 'shapes',
  (index: number) => unknown
> & {
  /** Removes what was made. It is not timed. */
  undo(): void;
};

/** Places along the middle heap of the lowest row, which is 8 m high. */
export const place = (index: number, y: number) => ({ x: (index % 997) * 0.014 - 6.99, y });
