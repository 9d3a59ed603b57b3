// What a simulation provides in order to be measured, and the scene that it is given. See docs/games.md.

export type Point = [number, number];

/** A scene file, checked, with every default filled in and bodies and joints sorted by id. */
export interface Scene {
  name: string;
  tickRate: number;
  gravity: Point;
  unitsPerMeter: number;
  sleep: boolean;
  bodies: Body[];
  joints: Joint[];
}

/** Where a body's origin is and how the body moves, in scene units, radians and seconds. */
export interface Motion {
  position: Point;
  angle: number;
  velocity: Point;
  angularVelocity: number;
}

export interface Body extends Motion {
  id: string;
  type: 'dynamic' | 'static' | 'kinematic';
  linearDamping: number;
  angularDamping: number;
  gravityScale: number;
  fixedRotation: boolean;
  bullet: boolean;
  shapes: Shape[];
}

export type Geometry =
  | { circle: number }
  // A radius rounds the shape outward. It is absent for sharp corners.
  | { box: Point; radius?: number }
  | { polygon: Point[]; radius?: number }
  | { capsule: [Point, Point]; radius: number }
  | { segment: [Point, Point] }
  | { chain: Point[]; loop: boolean };

export type Shape = Geometry & {
  offset: Point;
  angle: number;
  density: number;
  friction: number;
  restitution: number;
  sensor: boolean;
  category: number;
  mask: number;
  /** Shapes of one negative group never meet, and of one positive group always. */
  group: number;
  oneWay: Point | null;
};

/** Anchors and axes are in their bodies' frames, so they hold wherever the bodies are put. */
export interface Joint {
  id: string;
  type: 'revolute' | 'distance' | 'prismatic' | 'weld' | 'wheel' | 'motor';
  bodyA: string;
  bodyB: string;
  localAnchorA: Point;
  localAnchorB: Point;
  /** In the frame of body A. */
  localAxis: Point;
  /** B's angle less A's when the joint was made. Limits count from there. */
  referenceAngle: number;
  length: number;
  limits: [number, number] | null;
  motor: { speed: number; max: number } | null;
  spring: { hertz: number; damping: number } | null;
  collide: boolean;
}

export type BodyInput = { body: string } & (
  | { impulse: Point }
  | { force: Point }
  | { torque: number }
  | { velocity: Point }
  | { position: Point }
);

export type Input = BodyInput | { spawn: Body } | { remove: string };

/** Everything that must match. Whatever else it holds, at any depth, is compared too. */
export interface State {
  bodies: Record<string, Partial<Motion>>;
}

/** The exports of an adapter module. `create` and `restore` may return promises. */
export interface Adapter<World = unknown> {
  create(scene: Scene): World | Promise<World>;
  /** Applies the inputs in order, then makes the step that produces `tick`. */
  step(world: World, inputs: Input[], tick: number): void;
  /** The world as it would go over the wire. Without it and `restore`, only lockstep is judged. */
  save?(world: World): Uint8Array | string;
  /** A world made from what `save` returned, perhaps on another platform. */
  restore?(saved: Uint8Array | string, scene: Scene): World | Promise<World>;
  state(world: World): State;
  /** Releases a world that will not be used again. */
  free?(world: World): void;
}
