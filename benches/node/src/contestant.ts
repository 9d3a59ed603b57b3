// What the worker needs of an engine, and the scenes that it is sent (see ../../src/scene.rs).

import type { Body, Geometry, Joint, Point, Scene } from '../../../harness/js/engines/adapter.js';

export type Pose = [x: number, y: number, angle: number];

export interface SceneFile {
  name: string;
  gravity: Point;
  sleep: boolean;
  bodies: (Partial<Omit<Body, 'shapes'>> & {
    id: string;
    position: Point;
    shapes: (Geometry & { offset?: Point; friction: number })[];
  })[];
  joints: (Pick<Joint, 'id' | 'type' | 'bodyA' | 'bodyB' | 'limits'> & { anchor: Point })[];
}

export interface Contestant<Save = unknown> {
  step(): void;
  /** The dynamic bodies, in the order of the scene. */
  poses(): Pose[];
  saves?: {
    /** Takes the save that the new one replaces. */
    save(old?: Save): Save;
    restore(saved: Save): void;
    bytes(): number;
  };
}

export const dynamicIds = (file: SceneFile) =>
  file.bodies.filter(({ type = 'dynamic' }) => type === 'dynamic').map(({ id }) => id);

/** The scene as adapters take it. Every body starts at angle 0. */
export function withDefaults(file: SceneFile): Scene {
  const material = { angle: 0, density: 1, restitution: 0, sensor: false, category: 1, mask: 0xffffffff, group: 0, oneWay: null };
  const bodies = file.bodies.map((body): Body => ({
    ...{ type: 'dynamic', angle: 0, velocity: [0, 0], angularVelocity: 0, fixedRotation: false, bullet: false },
    ...{ linearDamping: 0, angularDamping: 0, gravityScale: 1 },
    ...body,
    shapes: body.shapes.map((shape) => ({ offset: [0, 0], ...material, ...shape })),
  }));
  const local = (id: string, [x, y]: Point): Point => {
    const { position } = bodies.find((body) => body.id === id)!;
    return [x - position[0], y - position[1]];
  };
  const joints = file.joints.map((joint): Joint => ({
    ...{ localAxis: [1, 0], referenceAngle: 0, length: 0, motor: null, spring: null, collide: false },
    ...joint,
    localAnchorA: local(joint.bodyA, joint.anchor),
    localAnchorB: local(joint.bodyB, joint.anchor),
  }));
  return { ...file, tickRate: 60, unitsPerMeter: 1, bodies, joints };
}
