// matter.js, set up by the same adapter that `isostep verify --engine matter` uses. It gets no joints or edits.

import type { Body } from '../../../harness/js/engines/adapter.js';
import { matterAdapter } from '../../../harness/js/engines/matter.js';
import type { Contestant, Setup } from './contestant.js';

export async function matter({ scene }: Setup): Promise<Contestant> {
  const material = { angle: 0, density: 1, restitution: 0, sensor: false, category: 1, mask: 0xffffffff, group: 0, oneWay: null };
  const bodies = scene.bodies.map((body): Body => ({
    ...{ type: 'dynamic', angle: 0, velocity: [0, 0], angularVelocity: 0, fixedRotation: false, bullet: false },
    ...{ linearDamping: 0, angularDamping: 0, gravityScale: 1 },
    ...body,
    shapes: body.shapes.map((shape) => ({ offset: [0, 0], ...material, ...shape })),
  }));
  const adapter = matterAdapter((await import('matter-js')).default);
  const world = await adapter.create({ ...scene, tickRate: 60, unitsPerMeter: 1, bodies, joints: [] });
  let state: ReturnType<typeof adapter.state> | undefined;
  return {
    step() {
      state = undefined;
      world.step();
    },
    pose(slot) {
      const { position, angle } = (state ??= adapter.state(world)).bodies[bodies[slot].id];
      return [...position!, angle!];
    },
  };
}
