import { init, World } from 'isostep';

await init();

export const RAMP = JSON.stringify({
  gravity: [0, -10],
  bodies: [
    { id: 'ground', type: 'static', position: [0, -1], shapes: [{ box: [40, 2] }] },
    { id: 'ball', position: [0, 4], shapes: [{ circle: 0.5, restitution: 0.8 }] },
  ],
  inputs: [{ tick: 30, body: 'ball', impulse: [2, 0] }],
});

export function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) world.step();
  return world;
}

/** Ground whose top is at y = 0, with boxes tumbling onto it. */
export function pile(boxes) {
  const world = new World({ gravity: [0, -10] });
  world.spawn({ name: 'ground', type: 'static', position: [0, -1], shapes: [{ box: [400, 2] }] });
  for (let index = 0; index < boxes; index++) {
    world.spawn({ position: [index % 5, 1 + index / 3], angle: index, shapes: [{ box: [0.8, 0.6] }] });
  }
  return world;
}

export function near(actual, expected, tolerance = 1e-4) {
  if (!(Math.abs(actual - expected) <= tolerance))
    throw new Error(`${actual} is not within ${tolerance} of ${expected}`);
}

/** A canvas that notes the lines stroked on it. */
export function canvas(width, height) {
  let path = [];
  const context = {
    canvas: { width, height },
    lines: [],
    depth: 0,
    save: () => context.depth++,
    restore: () => context.depth--,
    resetTransform() {},
    clearRect: () => (context.lines = []),
    beginPath: () => (path = []),
    moveTo: (x, y) => path.push([x, y]),
    lineTo: (x, y) => path.at(-1).push(x, y),
    stroke: () => context.lines.push(...path.map((ends) => ({ ends, color: context.strokeStyle }))),
  };
  return { context, getContext: () => context };
}
