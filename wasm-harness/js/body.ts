import { BodyChange } from '../wasm/isostep.js';
import { Handle } from './handle.js';
import { fixed, flag, integer, knownKeys, refuse, vector } from './internal/check.js';
import { definition } from './internal/definition.js';
import { INNER } from './internal/module.js';
import { Reader } from './internal/reader.js';
import type { Motion } from './motion.js';
import type { BodyType, Material, ShapeOptions, Vector, VectorLike } from './options.js';
import { move, type Movement, type MoverOptions } from './query.js';
import { readShape, type Shape } from './shape.js';
import type { World } from './world.js';

const TYPES: BodyType[] = ['dynamic', 'kinematic', 'static'];
const MAX_SHAPE_INDEX = 0xffff;
const MATERIAL_KEYS = ['density', 'friction', 'restitution', 'sensor', 'category', 'mask', 'oneWay'];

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
    return new Reader(this[INNER].motion(this.id)).motion();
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
    return this[INNER].dynamics(this.id)[0];
  }

  /** About the centre of mass. */
  get inertia(): number {
    return this[INNER].dynamics(this.id)[1];
  }

  /** In the world. */
  get centerOfMass(): Readonly<Vector> {
    return new Reader(this[INNER].dynamics(this.id).subarray(2)).vector();
  }

  get asleep(): boolean {
    return this[INNER].dynamics(this.id)[4] !== 0;
  }

  get userData(): bigint {
    return this[INNER].userData(this.id);
  }

  get type(): BodyType {
    return TYPES[this[INNER].traits(this.id)[0]];
  }

  get linearDamping(): number {
    return this[INNER].traits(this.id)[1];
  }

  get angularDamping(): number {
    return this[INNER].traits(this.id)[2];
  }

  get gravityScale(): number {
    return this[INNER].traits(this.id)[3];
  }

  get fixedRotation(): boolean {
    return this[INNER].traits(this.id)[4] !== 0;
  }

  get bullet(): boolean {
    return this[INNER].traits(this.id)[5] !== 0;
  }

  /** One that becomes static stops. */
  setType(type: BodyType): void {
    if (!TYPES.includes(type)) refuse('type', `one of ${TYPES.join(', ')}`, type);
    this.#change(BodyChange.Kind, TYPES.indexOf(type));
  }

  setLinearDamping(damping: number): void {
    this.#change(BodyChange.Damping, fixed(damping, 'linearDamping'), this.angularDamping);
  }

  setAngularDamping(damping: number): void {
    this.#change(BodyChange.Damping, this.linearDamping, fixed(damping, 'angularDamping'));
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
    this[INNER].setUserData(this.id, whole);
  }

  /** Teleports it. It keeps its velocity. */
  setPosition(position: VectorLike): void {
    this.#change(BodyChange.Position, ...vector(position, 'position'));
  }

  setPose(position: VectorLike, angle: number): void {
    fixed(angle, 'angle');
    this.setPosition(position);
    this.setAngle(angle);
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
    return new Map(Reader.list(this[INNER].shapes(this.id), readShape));
  }

  /** Adds a shape, and returns its index. */
  addShape(shape: ShapeOptions): number {
    return this[INNER].addShape(this.id, definition(shape, 'shape'));
  }

  /** Replaces a shape. */
  setShape(index: number, shape: ShapeOptions): void {
    this[INNER].setShape(this.id, integer(index, 'index', 0, MAX_SHAPE_INDEX), definition(shape, 'shape'));
  }

  /** Changes some properties of the shape at `index`, or of every shape. */
  setMaterial(changes: Material, index?: number): void {
    knownKeys(changes, MATERIAL_KEYS, 'a material');
    if (index !== undefined) integer(index, 'index', 0, MAX_SHAPE_INDEX);
    const shapes = [...this.shapes()].filter(([own]) => index === undefined || own === index);
    if (shapes.length === 0 && index !== undefined) throw new RangeError(`the body has no shape ${index}`);
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    const edit = () => shapes.forEach(([own, shape]) => this.setShape(own, { ...shape, ...given }));
    if (shapes.length > 1) this.world[INNER].atomically(edit);
    else edit();
  }

  removeShape(index: number): void {
    this.#change(BodyChange.RemoveShape, integer(index, 'index', 0, MAX_SHAPE_INDEX));
  }

  /** What it touched in the last step, or sleeps against. */
  contacts(): Contact[] {
    return Reader.list(this[INNER].contacts(this.id), (reader) => ({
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
    const overlaps = Reader.list(this[INNER].sensorOverlaps(this.id), (reader) => ({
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
    return new Reader(this[INNER].point(this.id, ...vector(point, 'point')).subarray(at)).vector();
  }

  #change(change: BodyChange, a = 0, b = 0, c = 0, d = 0): void {
    this[INNER].changeBody(this.id, change, a, b, c, d);
  }
}

/** @internal The id of a body, if it is one of this world's and exists. */
export function idIn(world: World, body: Body, name: string): number {
  if (!(body instanceof Body)) refuse(name, 'a Body', body);
  if (body[INNER] !== world[INNER].raw) throw new Error(`${name} belongs to another world`);
  return body.id;
}
