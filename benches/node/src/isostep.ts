// isostep, through its npm package. It alone checksums each save.

import type { Snapshot } from 'isostep';

import { type Contestant, dynamicIds, type Pose, type SceneFile } from './contestant.js';

export async function isostep(file: SceneFile): Promise<Contestant<Snapshot>> {
  const { init, World } = await import('isostep');
  await init();
  const world = World.fromScene(JSON.stringify(file));
  const pose = (id: string): Pose => {
    const { position, angle } = world.body(id)!;
    return [position.x, position.y, angle];
  };
  return {
    step: () => world.step(),
    poses: () => dynamicIds(file).map(pose),
    saves: {
      save(old) {
        if (old) world.saveInto(old);
        world.checksum();
        return old ?? world.snapshot();
      },
      restore: (saved) => world.restore(saved),
      bytes: () => world.snapshot().toBytes().length,
    },
  };
}
