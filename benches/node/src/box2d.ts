// Box2D as wasm, with four substeps and its default settings. This build has no snapshots.

import type { Point } from '../../../harness/js/engines/adapter.js';
import { type Contestant, dynamicIds, type Pose, type SceneFile, withDefaults } from './contestant.js';

export async function box2d(file: SceneFile): Promise<Contestant> {
  const b2 = await (await import('box2d3-wasm')).default();
  const scene = withDefaults(file);
  const vector = ([x, y]: Point, [dx, dy]: Point = [0, 0]) => new b2.b2Vec2(x + dx, y + dy);
  const world = b2.b2CreateWorld(
    Object.assign(b2.b2DefaultWorldDef(), { gravity: vector(scene.gravity), enableSleep: scene.sleep }),
  );

  const bodies = new Map(
    scene.bodies.map((body) => {
      const def = b2.b2DefaultBodyDef();
      def.type = b2.b2BodyType[`b2_${body.type}Body`];
      def.position = vector(body.position);
      def.linearVelocity = vector(body.velocity);
      def.angularVelocity = body.angularVelocity;
      def.motionLocks.angularZ = body.fixedRotation;
      const id = b2.b2CreateBody(world, def);
      const material = b2.b2DefaultShapeDef();
      for (const shape of body.shapes) {
        material.material.friction = shape.friction;
        const center = vector(shape.offset);
        if ('circle' in shape) {
          b2.b2CreateCircleShape(id, material, Object.assign(new b2.b2Circle(), { center, radius: shape.circle }));
        } else if ('box' in shape) {
          const box = b2.b2MakeOffsetBox(shape.box[0] / 2, shape.box[1] / 2, center, b2.b2MakeRot(0));
          b2.b2CreatePolygonShape(id, material, box);
        } else if ('capsule' in shape) {
          const [center1, center2] = shape.capsule.map((end) => vector(end, shape.offset));
          const capsule = Object.assign(new b2.b2Capsule(), { center1, center2, radius: shape.radius });
          b2.b2CreateCapsuleShape(id, material, capsule);
        } else {
          throw new Error(`body ${body.id} has a shape that the benchmark does not use`);
        }
      }
      return [body.id, id];
    }),
  );

  for (const joint of scene.joints) {
    const def = b2.b2DefaultRevoluteJointDef();
    def.base.bodyIdA = bodies.get(joint.bodyA)!;
    def.base.bodyIdB = bodies.get(joint.bodyB)!;
    def.base.localFrameA.p = vector(joint.localAnchorA);
    def.base.localFrameB.p = vector(joint.localAnchorB);
    [def.lowerAngle, def.upperAngle] = joint.limits!;
    def.enableLimit = true;
    b2.b2CreateRevoluteJoint(world, def);
  }

  const pose = (id: string): Pose => {
    const { p, q } = b2.b2Body_GetTransform(bodies.get(id)!);
    return [p.x, p.y, Math.atan2(q.s, q.c)];
  };
  return { step: () => b2.b2World_Step(world, 1 / 60, 4), poses: () => dynamicIds(file).map(pose) };
}
