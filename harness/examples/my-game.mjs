// An adapter for a small home-made simulation: balls that bounce in a box and push each other apart.
//
//   isostep verify scenes/arena50.json --engine ./harness/examples/my-game.mjs --platforms node,firefox
//
// It is safe because it uses only + - * / and Math.sqrt, which give the same bits everywhere, and because
// its save holds all of its state. Leave `velocity` out of the save, or call Math.sin, to see it fail.

const RADIUS = 0.5;
const HALF_WIDTH = 6;

export function create(scene) {
  const moving = scene.bodies.filter((body) => body.type === 'dynamic');
  return { gravity: scene.gravity, seconds: 1 / scene.tickRate, balls: moving.map(toBall) };
}

function toBall({ id, position, velocity, angle }) {
  return { id, position, velocity, angle };
}

export function step(world, inputs) {
  for (const input of inputs) {
    const ball = world.balls.find(({ id }) => id === (input.body ?? input.remove));
    if (input.spawn) world.balls.push(toBall(input.spawn));
    else if (input.remove) world.balls = world.balls.filter((other) => other !== ball);
    else if (input.impulse && ball) ball.velocity = ball.velocity.map((speed, axis) => speed + input.impulse[axis]);
  }
  world.balls.forEach((ball, index) => world.balls.slice(index + 1).forEach((other) => repel(ball, other)));
  for (const ball of world.balls) {
    const { position, velocity } = ball;
    for (const axis of [0, 1]) {
      velocity[axis] = (velocity[axis] + world.gravity[axis] * world.seconds) * 0.99;
      position[axis] += velocity[axis] * world.seconds;
    }
    if (Math.abs(position[0]) > HALF_WIDTH && position[0] * velocity[0] > 0) velocity[0] *= -0.8;
    if (position[1] < RADIUS && velocity[1] < 0) velocity[1] *= -0.8;
    ball.angle -= (velocity[0] * world.seconds) / RADIUS;
  }
}

function repel(a, b) {
  const apart = [b.position[0] - a.position[0], b.position[1] - a.position[1]];
  const distance = Math.sqrt(apart[0] * apart[0] + apart[1] * apart[1]);
  if (distance === 0 || distance >= 2 * RADIUS) return;
  for (const axis of [0, 1]) {
    const push = (8 * (2 * RADIUS - distance) * apart[axis]) / distance;
    a.velocity[axis] -= push;
    b.velocity[axis] += push;
  }
}

export const save = (world) => JSON.stringify(world);

export const restore = (saved) => JSON.parse(saved);

export function state(world) {
  return { bodies: Object.fromEntries(world.balls.map((ball) => [ball.id, ball])) };
}
