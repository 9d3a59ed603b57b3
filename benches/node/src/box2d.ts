// Box2D as wasm, with four substeps and its default settings. This build has no snapshots.

import type { Body, Contestant, Edit, Link, Point, Setup, Shape } from './contestant.js';

const ZERO: Point = [0, 0];

export async function box2d({ scene, spawns }: Setup): Promise<Contestant> {
  const b2 = await (await import('box2d3-wasm')).default();
  // Its objects live in wasm memory, and each costs calls to make and to delete, so these few are kept.
  const [bodyDef, shapeDef, hingeDef] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef(), b2.b2DefaultRevoluteJointDef()];
  const [circle, capsule, upright] = [new b2.b2Circle(), new b2.b2Capsule(), b2.b2MakeRot(0)];
  const [first, second, filter] = [new b2.b2Vec2(0, 0), new b2.b2Vec2(0, 0), b2.b2DefaultQueryFilter()];
  const [{ motionLocks }, { material }, { base }] = [bodyDef, shapeDef, hingeDef];
  const frames = [base.localFrameA, base.localFrameB];
  const vector = ([x, y]: Point, [dx, dy] = ZERO, into = first) => {
    [into.x, into.y] = [x + dx, y + dy];
    return into;
  };

  const world = b2.b2CreateWorld(
    Object.assign(b2.b2DefaultWorldDef(), { gravity: vector(scene.gravity), enableSleep: scene.sleep }),
  );
  type BodyId = ReturnType<typeof b2.b2CreateBody>;
  const bodies: ReturnType<typeof spawn>[] = [];

  function addShape(id: BodyId, shape: Shape) {
    material.friction = shape.friction;
    shapeDef.density = shape.density ?? 1;
    if ('circle' in shape) {
      [circle.center, circle.radius] = [vector(ZERO, shape.offset), shape.circle];
      return b2.b2CreateCircleShape(id, shapeDef, circle);
    }
    if ('capsule' in shape) {
      capsule.center1 = vector(shape.capsule[0], shape.offset);
      capsule.center2 = vector(shape.capsule[1], shape.offset);
      capsule.radius = shape.radius;
      return b2.b2CreateCapsuleShape(id, shapeDef, capsule);
    }
    const box = b2.b2MakeOffsetBox(shape.box[0] / 2, shape.box[1] / 2, vector(ZERO, shape.offset), upright);
    const made = b2.b2CreatePolygonShape(id, shapeDef, box);
    box.delete();
    return made;
  }

  function spawn(body: Body) {
    bodyDef.type = b2.b2BodyType[`b2_${body.type ?? 'dynamic'}Body`];
    bodyDef.position = vector(body.position);
    bodyDef.linearVelocity = vector(body.velocity ?? ZERO);
    bodyDef.angularVelocity = body.angularVelocity ?? 0;
    motionLocks.angularZ = body.fixedRotation ?? false;
    const id = b2.b2CreateBody(world, bodyDef);
    return { id, shapes: body.shapes.map((shape) => addShape(id, shape)) };
  }

  function join({ ends, limits }: Link) {
    [base.bodyIdA, base.bodyIdB] = ends.map(([slot]) => bodies[slot].id);
    ends.forEach(([, anchor], end) => (frames[end].p = vector(anchor)));
    [hingeDef.lowerAngle, hingeDef.upperAngle] = limits ?? ZERO;
    hingeDef.enableLimit = limits !== null;
    b2.b2CreateRevoluteJoint(world, hingeDef);
  }

  function apply(edit: Edit): unknown {
    switch (edit.do) {
      case 'spawn':
        return (bodies[edit.slot] = spawn(edit.body));
      case 'join':
        return join(edit);
      case 'remove':
        return b2.b2DestroyBody(bodies[edit.slot].id);
      case 'removeShape':
        // Only static bodies lose shapes, so there is no mass to update.
        return b2.b2DestroyShape(bodies[edit.slot].shapes[edit.shape], false);
      case 'velocity':
        return b2.b2Body_SetLinearVelocity(bodies[edit.slot].id, vector(edit.velocity));
      case 'gravity':
        return b2.b2World_SetGravity(world, vector(edit.gravity));
    }
  }

  spawns.forEach(apply);
  return {
    step: () => b2.b2World_Step(world, 1 / 60, 4),
    pose(slot) {
      const { p, q } = b2.b2Body_GetTransform(bodies[slot].id);
      return [p.x, p.y, Math.atan2(q.s, q.c)];
    },
    apply,
    castRay(from, to) {
      const result = b2.b2World_CastRayClosest(world, vector(from), vector(to, [-from[0], -from[1]], second), filter);
      const { hit } = result;
      result.delete();
      return hit;
    },
    awakeBodies: () => b2.b2World_GetAwakeBodyCount(world),
  };
}
