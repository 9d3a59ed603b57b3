// An adapter for planck.js, for scenes of circles, boxes and convex polygons. It has no save, so only lockstep is judged.
//
//   isostep verify scenes/pyramid20.json --engine ./harness/examples/planck.mjs --platforms node,firefox
//
// It is not safe: planck.js turns bodies with Math.sin and Math.cos, which JavaScript engines round differently.

import { Box, Circle, Polygon, World } from 'planck';

const vector = ([x, y]) => ({ x, y });
const point = ({ x, y }) => [x, y];

function geometry({ circle, box, polygon, offset, angle }) {
  if (circle) return new Circle(vector(offset), circle);
  if (box) return new Box(box[0] / 2, box[1] / 2, vector(offset), angle);
  if (polygon && angle === 0) return new Polygon(polygon.map(([x, y]) => ({ x: x + offset[0], y: y + offset[1] })));
  throw new Error('this adapter takes only circles, boxes and polygons');
}

export function create(scene) {
  if (scene.joints.length > 0) throw new Error('this adapter takes no joints');
  const world = new World({ gravity: vector(scene.gravity), allowSleep: scene.sleep });
  const bodies = scene.bodies.map(({ id, type, position, angle, velocity, angularVelocity, shapes }) => {
    const body = world.createBody({ type, position: vector(position), angle, linearVelocity: vector(velocity), angularVelocity });
    for (const { density, friction, restitution, ...shape } of shapes) body.createFixture(geometry(shape), { density, friction, restitution });
    return [id, body];
  });
  return { world, bodies: new Map(bodies), seconds: 1 / scene.tickRate };
}

export function step({ world, bodies, seconds }, inputs) {
  for (const input of inputs) {
    if (!input.impulse) throw new Error('this adapter takes no input but an impulse');
    const body = bodies.get(input.body);
    body.applyLinearImpulse(vector(input.impulse), body.getWorldCenter(), true);
  }
  world.step(seconds);
}

function motionOf(body) {
  const [position, velocity] = [body.getPosition(), body.getLinearVelocity()].map(point);
  return { position, angle: body.getAngle(), velocity, angularVelocity: body.getAngularVelocity() };
}

export const state = ({ bodies }) => ({ bodies: Object.fromEntries([...bodies].map(([id, body]) => [id, motionOf(body)])) });
