// Rapier and matter.js, set up by the same adapters that `isostep verify --engine` uses.

import type { State } from '../../../harness/js/engines/adapter.js';
import { matterAdapter } from '../../../harness/js/engines/matter.js';
import { rapierAdapter } from '../../../harness/js/engines/rapier.js';
import { type Contestant, dynamicIds, type Pose, type SceneFile, withDefaults } from './contestant.js';

const posesOf = (file: SceneFile, { bodies }: State) =>
  dynamicIds(file).map((id): Pose => [...bodies[id].position!, bodies[id].angle!]);

export async function matter(file: SceneFile): Promise<Contestant> {
  const adapter = matterAdapter((await import('matter-js')).default);
  const world = await adapter.create(withDefaults(file));
  return { step: () => world.step(), poses: () => posesOf(file, adapter.state(world)) };
}

export async function rapier(file: SceneFile): Promise<Contestant<Uint8Array>> {
  const library = await import('@dimforge/rapier2d-deterministic-compat');
  const adapter = await rapierAdapter(library);
  const world = await adapter.create(withDefaults(file));
  return {
    step: () => world.physics.step(),
    poses: () => posesOf(file, adapter.state(world)),
    // Rapier's calls alone, without the table of names that the adapter adds.
    saves: {
      save: () => world.physics.takeSnapshot(),
      restore(saved) {
        world.physics.free();
        world.physics = library.World.restoreSnapshot(saved);
      },
      bytes: () => world.physics.takeSnapshot().length,
    },
  };
}
