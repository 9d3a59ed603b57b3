import { BodyChange } from '../wasm/isostep.js';
import { fixed, flag, integer, refuse, vector } from './check.js';
import { definition } from './definition.js';
import { Handle } from './handle.js';
import type { Motion } from './motion.js';
import type { BodyTraits, BodyType, Material, ShapeOptions, Vector, VectorLike } from './options.js';
import { move, type Movement, type MoverOptions } from './query.js';
import { Reader } from './reader.js';
import { readShape, type Shape } from './shape.js';

const TYPES: BodyType[] = ['dynamic', 'kinematic', 'static'];
const MAX_SHAPE_INDEX = 0xffff;

/** Where a body touches another. */
export interface Contact {
  /** The index of the body's own shape. */
  shape: number;
  other: Body;
  otherShape: number;
  point: Vector;
  /** The direction in which the body is pushed: up, for one that stands on the ground. */
  normal: Vector;
  /** The gap between the shapes, negative where they overlap. */
  separation: number;
  force: number;
}

export interface SensorOverlap {
  sensor: Body;
  sensorShape: number;
  visitor: Body;
  visitorShape: number;
}

/** A body of a world. What it returns are copies: change it with its methods. */
export class Body extends Handle {
  /** Its pose and velocities in one read. */
  get motion(): Motion {
    return new Reader(this.raw.motion(this.id)).motion();
  }

  get position(): Readonly<Vector> {
    const { x, y } = this.motion;
    return { x, y };
  }

  /** In radians, from -pi to pi. */
  get angle(): number {
    return this.motion.angle;
  }

  /** Of its centre of mass, per second. */
  get velocity(): Readonly<Vector> {
    const { vx, vy } = this.motion;
    return { x: vx, y: vy };
  }

  get angularVelocity(): number {
    return this.motion.angularVelocity;
  }

  /** Zero unless it is dynamic. */
  get mass(): number {
    return this.raw.dynamics(this.id)[0];
  }

  /** About the centre of mass. */
  get inertia(): number {
    return this.raw.dynamics(this.id)[1];
  }

  /** In the world. */
  get centerOfMass(): Readonly<Vector> {
    return new Reader(this.raw.dynamics(this.id).subarray(2)).vector();
  }

  get asleep(): boolean {
    return this.raw.dynamics(this.id)[4] !== 0;
  }

  get userData(): bigint {
    return this.raw.userData(this.id);
  }

  get traits(): Readonly<BodyTraits> {
    const [type, linearDamping, angularDamping, gravityScale, fixedRotation, bullet] = this.raw.traits(this.id);
    const flags = { fixedRotation: fixedRotation !== 0, bullet: bullet !== 0 };
    return { type: TYPES[type], linearDamping, angularDamping, gravityScale, ...flags };
  }

  /** One that becomes static stops. */
  setType(type: BodyType): void {
    if (!TYPES.includes(type)) refuse('type', `one of ${TYPES.join(', ')}`, type);
    this.#change(BodyChange.Kind, TYPES.indexOf(type));
  }

  setDamping(linear: number, angular = this.traits.angularDamping): void {
    this.#change(BodyChange.Damping, fixed(linear, 'linearDamping'), fixed(angular, 'angularDamping'));
  }

  setGravityScale(scale: number): void {
    this.#change(BodyChange.GravityScale, fixed(scale, 'gravityScale'));
  }

  setFixedRotation(isFixed: boolean): void {
    this.#change(BodyChange.FixedRotation, Number(flag(isFixed, 'fixedRotation')));
  }

  setBullet(isBullet: boolean): void {
    this.#change(BodyChange.Bullet, Number(flag(isBullet, 'bullet')));
  }

  setUserData(value: number | bigint): void {
    const whole = typeof value === 'bigint' ? value : BigInt(integer(value, 'userData', 0, Number.MAX_SAFE_INTEGER));
    if (BigInt.asUintN(64, whole) !== whole) throw new RangeError(`userData must fit 64 unsigned bits, not ${whole}`);
    this.raw.setUserData(this.id, whole);
  }

  /** Teleports it. It keeps its velocity, and its angle unless one is given. */
  setPose(position: VectorLike, angle?: number): void {
    if (angle !== undefined) fixed(angle, 'angle');
    this.#change(BodyChange.Position, ...vector(position, 'position'));
    if (angle !== undefined) this.setAngle(angle);
  }

  setAngle(angle: number): void {
    this.#change(BodyChange.Angle, fixed(angle, 'angle'));
  }

  setVelocity(velocity: VectorLike): void {
    this.#change(BodyChange.Velocity, ...vector(velocity, 'velocity'));
  }

  setAngularVelocity(radiansPerSecond: number): void {
    this.#change(BodyChange.AngularVelocity, fixed(radiansPerSecond, 'angularVelocity'));
  }

  /** Strikes it at a point in the world, by default its centre of mass. */
  applyImpulse(impulse: VectorLike, point?: VectorLike): void {
    if (point === undefined) this.#change(BodyChange.Impulse, ...vector(impulse, 'impulse'));
    else this.#change(BodyChange.ImpulseAt, ...vector(impulse, 'impulse'), ...vector(point, 'point'));
  }

  applyAngularImpulse(impulse: number): void {
    this.#change(BodyChange.AngularImpulse, fixed(impulse, 'impulse'));
  }

  /** Pushes it throughout the next step, at a point in the world, by default its centre of mass. */
  applyForce(force: VectorLike, point?: VectorLike): void {
    if (point === undefined) this.#change(BodyChange.Force, ...vector(force, 'force'));
    else this.#change(BodyChange.ForceAt, ...vector(force, 'force'), ...vector(point, 'point'));
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: number): void {
    this.#change(BodyChange.Torque, fixed(torque, 'torque'));
  }

  /**
   * Moves a kinematic body as a character, by one tick at `velocity`: it slides along walls, climbs steps and
   * rides platforms. Call it once before each step. Gravity is the caller's to add.
   */
  moveCharacter(velocity: VectorLike, options: MoverOptions = {}): Movement {
    return move(this, velocity, options);
  }

  wake(): void {
    this.#change(BodyChange.Wake);
  }

  /** Removes it and its joints. */
  remove(): void {
    this.#change(BodyChange.Remove);
  }

  /** Its shapes by index. They count from zero in the order added, and a removal leaves a gap. */
  shapes(): Map<number, Shape> {
    return new Map(Reader.list(this.raw.shapes(this.id), readShape));
  }

  /** Adds a shape, and returns its index. */
  addShape(shape: ShapeOptions): number {
    return this.raw.addShape(this.id, definition(shape, 'shape'));
  }

  /** Replaces a shape. */
  setShape(index: number, shape: ShapeOptions): void {
    this.raw.setShape(this.id, integer(index, 'index', 0, MAX_SHAPE_INDEX), definition(shape, 'shape'));
  }

  /** Changes some properties of the shape at `index`, or of every shape. */
  setMaterial(changes: Material, index?: number): void {
    const shapes = [...this.shapes()].filter(([own]) => index === undefined || own === index);
    if (shapes.length === 0 && index !== undefined) throw new RangeError(`the body has no shape ${index}`);
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    for (const [own, shape] of shapes) this.setShape(own, { ...shape, ...given });
  }

  removeShape(index: number): void {
    this.#change(BodyChange.RemoveShape, integer(index, 'index', 0, MAX_SHAPE_INDEX));
  }

  /** What it touched in the last step, or sleeps against. */
  contacts(): Contact[] {
    return Reader.list(this.raw.contacts(this.id), (reader) => ({
      shape: reader.number(),
      other: this.world.body(reader.number())!,
      otherShape: reader.number(),
      point: reader.vector(),
      normal: reader.vector(),
      separation: reader.number(),
      force: reader.number(),
    }));
  }

  /** The overlaps of the last step in which it is the sensor or the visitor. */
  sensorOverlaps(): SensorOverlap[] {
    const overlaps = Reader.list(this.raw.sensorOverlaps(this.id), (reader) => ({
      sensor: this.world.body(reader.number()),
      sensorShape: reader.number(),
      visitor: this.world.body(reader.number()),
      visitorShape: reader.number(),
    }));
    return overlaps.filter((overlap): overlap is SensorOverlap => Boolean(overlap.sensor && overlap.visitor));
  }

  /** Where a point of the body is in the world. */
  worldPoint(local: VectorLike): Vector {
    return this.#point(local, 0);
  }

  /** Where a point of the world is on the body. */
  localPoint(point: VectorLike): Vector {
    return this.#point(point, 2);
  }

  /** The velocity of the part of the body that is at this point of the world. */
  velocityAt(point: VectorLike): Vector {
    return this.#point(point, 4);
  }

  #point(point: VectorLike, at: number): Vector {
    return new Reader(this.raw.point(this.id, ...vector(point, 'point')).subarray(at)).vector();
  }

  #change(change: BodyChange, a = 0, b = 0, c = 0, d = 0): void {
    this.raw.changeBody(this.id, change, a, b, c, d);
  }
}
