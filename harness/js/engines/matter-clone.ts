// matter.js with a restore that clones its whole engine, contacts and caches included.

import type MatterJs from 'matter-js';

import type { Adapter, Joint } from './adapter.js';
import { deserialize, serialize } from './clone.js';
import type { Matter } from './matter-bodies.js';
import { type Entry, matterAdapter, World } from './matter.js';

interface Save {
  engine: MatterJs.Engine;
  entries: [string, Entry][];
  joints: [Joint, MatterJs.Constraint][];
  /** matter.js numbers its bodies from a global counter, and finds their pairs by those numbers. */
  nextId: number;
}

export function matterCloneAdapter(matter: Matter): Adapter<World> {
  const counter = matter.Common as unknown as { _nextId: number };
  return {
    ...matterAdapter(matter),

    save({ engine, entries, joints }) {
      // Listeners are functions, which no clone carries. A new World adds its own.
      const bare = { ...engine, events: undefined } as MatterJs.Engine;
      return serialize({ engine: bare, entries: [...entries], joints: [...joints], nextId: counter._nextId } satisfies Save);
    },

    restore(saved, scene) {
      const { engine, entries, joints, nextId } = deserialize(saved as string) as Save;
      const world = new World(matter, scene, engine);
      for (const [id, entry] of entries) world.entries.set(id, entry);
      for (const [joint, constraint] of joints) world.joints.set(joint, constraint);
      counter._nextId = nextId;
      return world;
    },
  };
}
