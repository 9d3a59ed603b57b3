// The adapter for either compat build of Rapier 2D. A restore uses Rapier's own snapshot.

import type * as R from '@dimforge/rapier2d-deterministic-compat';

import type { Adapter, Body, BodyInput, Joint, Point, Shape } from './adapter.js';
import { realMath } from './approximate.js';

type Rapier = typeof R;

interface World {
  physics: R.World;
  handles: Map<string, R.RigidBodyHandle>;
}

/** High enough that a motor's speed is limited only by its force. */
const MOTOR_GAIN = 1e6;

const vector = ([x, y]: Point) => ({ x, y });

// Rapier rounds what it is given to 32 bits, which hides the last-bit differences of Math.sin and its kin.
function describeShape({ ColliderDesc }: Rapier, shape: Shape) {
  const placed = (desc: R.ColliderDesc | null, [x, y]: Point = [0, 0], turn = 0) => {
    const [sin, cos] = [realMath.sin(shape.angle), realMath.cos(shape.angle)];
    return desc
      ?.setTranslation(shape.offset[0] + x * cos - y * sin, shape.offset[1] + x * sin + y * cos)
      .setRotation(shape.angle + turn);
  };
  if ('circle' in shape) return placed(ColliderDesc.ball(shape.circle));
  if ('box' in shape) {
    const [x, y] = [shape.box[0] / 2, shape.box[1] / 2];
    return placed(shape.radius ? ColliderDesc.roundCuboid(x, y, shape.radius) : ColliderDesc.cuboid(x, y));
  }
  if ('polygon' in shape) {
    const points = new Float32Array(shape.polygon.flat());
    return placed(shape.radius ? ColliderDesc.roundConvexHull(points, shape.radius) : ColliderDesc.convexHull(points));
  }
  if ('segment' in shape) return placed(ColliderDesc.segment(vector(shape.segment[0]), vector(shape.segment[1])));
  if ('chain' in shape) return undefined;
  const [[x0, y0], [x1, y1]] = shape.capsule;
  const upright = ColliderDesc.capsule(realMath.hypot(x1 - x0, y1 - y0) / 2, shape.radius);
  return placed(upright, [(x0 + x1) / 2, (y0 + y1) / 2], realMath.atan2(x0 - x1, y1 - y0));
}

function addBody(rapier: Rapier, { physics, handles }: World, def: Body, canSleep: boolean) {
  const { CoefficientCombineRule, RigidBodyDesc } = rapier;
  const kinds = { dynamic: 'dynamic', static: 'fixed', kinematic: 'kinematicVelocityBased' } as const;
  const desc = RigidBodyDesc[kinds[def.type]]()
    .setTranslation(...def.position)
    .setRotation(def.angle)
    .setLinvel(...def.velocity)
    .setAngvel(def.fixedRotation ? 0 : def.angularVelocity)
    .setLinearDamping(def.linearDamping)
    .setAngularDamping(def.angularDamping)
    .setGravityScale(def.gravityScale)
    .setCcdEnabled(def.bullet)
    .setCanSleep(canSleep);
  const body = physics.createRigidBody(def.fixedRotation ? desc.lockRotations() : desc);
  for (const shape of def.shapes) {
    const collider = describeShape(rapier, shape);
    if (!collider) throw new Error(`Rapier cannot make a shape of body "${def.id}"`);
    collider
      .setDensity(shape.density)
      .setFriction(shape.friction)
      .setFrictionCombineRule(CoefficientCombineRule.Min)
      .setRestitution(shape.restitution)
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
      .setSensor(shape.sensor)
      .setCollisionGroups(((shape.category << 16) | (shape.mask & 0xffff)) >>> 0);
    physics.createCollider(collider, body);
  }
  handles.set(def.id, body.handle);
}

const bodyOf = ({ physics, handles }: World, id: string) => physics.getRigidBody(handles.get(id)!);

function describeJoint({ JointData }: Rapier, joint: Joint) {
  const [a, b] = [vector(joint.localAnchorA), vector(joint.localAnchorB)];
  if (joint.type === 'revolute') return JointData.revolute(a, b);
  if (joint.type === 'prismatic') return JointData.prismatic(a, b, vector(joint.localAxis));
  if (joint.type === 'weld') return JointData.fixed(a, joint.referenceAngle, b, 0);
  if (joint.type === 'distance' && joint.limits) return JointData.rope(joint.limits[1], a, b);
  throw new Error(`Rapier cannot make joint "${joint.id}"`);
}

function addJoint(rapier: Rapier, world: World, joint: Joint) {
  const [a, b] = [bodyOf(world, joint.bodyA), bodyOf(world, joint.bodyB)];
  const made = world.physics.createImpulseJoint(describeJoint(rapier, joint), a, b, true) as R.UnitImpulseJoint;
  made.setContactsEnabled(joint.collide);
  if (joint.limits && joint.type !== 'distance') {
    const zero = joint.type === 'revolute' ? joint.referenceAngle : 0;
    made.setLimits(zero + joint.limits[0], zero + joint.limits[1]);
  }
  if (joint.motor) {
    if (!made.setMotorMaxForce) throw new Error(`this version of Rapier cannot limit the motor of "${joint.id}"`);
    made.configureMotorVelocity(joint.motor.speed, MOTOR_GAIN);
    made.setMotorMaxForce(joint.motor.max);
  }
}

function apply(body: R.RigidBody, input: BodyInput) {
  if ('impulse' in input) body.applyImpulse(vector(input.impulse), true);
  else if ('force' in input) body.addForce(vector(input.force), true);
  else if ('torque' in input) body.addTorque(input.torque, true);
  else if ('velocity' in input) body.setLinvel(vector(input.velocity), true);
  else body.setTranslation(vector(input.position), true);
}

function motion(body: R.RigidBody) {
  const point = ({ x, y }: R.Vector): Point => [x, y];
  const [position, velocity] = [point(body.translation()), point(body.linvel())];
  return { position, angle: body.rotation(), velocity, angularVelocity: body.angvel(), asleep: body.isSleeping() };
}

export async function rapierAdapter(rapier: Rapier): Promise<Adapter<World & { canSleep: boolean }>> {
  await rapier.init();
  return {
    create(scene) {
      const world = { physics: new rapier.World(vector(scene.gravity)), handles: new Map(), canSleep: scene.sleep };
      world.physics.timestep = 1 / scene.tickRate;
      world.physics.lengthUnit = scene.unitsPerMeter;
      scene.bodies.forEach((body) => addBody(rapier, world, body, scene.sleep));
      scene.joints.forEach((joint) => addJoint(rapier, world, joint));
      return world;
    },

    step(world, inputs) {
      for (const input of inputs) {
        if ('spawn' in input) {
          addBody(rapier, world, input.spawn, world.canSleep);
        } else if ('remove' in input) {
          world.physics.removeRigidBody(bodyOf(world, input.remove));
          world.handles.delete(input.remove);
        } else {
          apply(bodyOf(world, input.body), input);
        }
      }
      world.physics.step();
      // Rapier keeps forces until they are reset; a scene's last for one tick.
      for (const input of inputs) {
        if (!('body' in input) || !world.handles.has(input.body)) continue;
        bodyOf(world, input.body).resetForces(false);
        bodyOf(world, input.body).resetTorques(false);
      }
    },

    /** A line of JSON with the bodies' handles, then Rapier's snapshot. */
    save({ physics, handles }) {
      const [header, snapshot] = [new TextEncoder().encode(`${JSON.stringify([...handles])}\n`), physics.takeSnapshot()];
      const saved = new Uint8Array(header.length + snapshot.length);
      saved.set(header);
      saved.set(snapshot, header.length);
      return saved;
    },

    restore(saved, scene) {
      const bytes = saved as Uint8Array;
      const split = bytes.indexOf('\n'.charCodeAt(0));
      const handles = new Map<string, number>(JSON.parse(new TextDecoder().decode(bytes.subarray(0, split))));
      return { physics: rapier.World.restoreSnapshot(bytes.subarray(split + 1)), handles, canSleep: scene.sleep };
    },

    state: (world) => ({
      bodies: Object.fromEntries([...world.handles.keys()].map((id) => [id, motion(bodyOf(world, id))])),
    }),

    free: ({ physics }) => physics.free(),
  };
}
