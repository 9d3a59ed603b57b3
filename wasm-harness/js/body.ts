import { BodyPart } from '../wasm/isostep.js';
import type { BodyEdit } from './generated/edits.js';
import { readBodyState, readContact, readMotion, readPoint, readSensorOverlap } from './generated/readers.js';
import { BODY_EDIT, BODY_KIND, BODY_SETTINGS, readShape, SHAPE_DEF } from './generated/tables.js';
import { Handle } from './handle.js';
import { answerAt, vectorAt } from './internal/answer.js';
import { fixed, integer, vector } from './internal/check.js';
import { INNER } from './internal/module.js';
import { Reader } from './internal/reader.js';
import { decode, encode, encodeEdit } from './internal/wire.js';
import type { Motion } from './motion.js';
import type { BodyChanges, BodyProperties, BodyType, Material, ShapeChanges, ShapeOptions } from './options.js';
import type { Vector, VectorLike } from './options.js';
import { move, type Movement, type MoverOptions } from './query.js';
import type { Shape } from './shape.js';

const shapeIndex = (index: number) => integer(index, 'index', 0, 0xffff);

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
    return readMotion(this.#read(BodyPart.Motion));
  }

  get position(): Readonly<Vector> {
    return vectorAt(Handle.unlessStale(this).position(this.id) || this[INNER].position(this.id));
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

  /** How fast it really travels: `velocity`, plus a character's moves of the latest tick. */
  get realVelocity(): Readonly<Vector> {
    return readBodyState(this.#read(BodyPart.State)).realVelocity;
  }

  get angularVelocity(): number {
    return this.motion.angularVelocity;
  }

  /** Zero unless it is dynamic. */
  get mass(): number {
    return readBodyState(this.#read(BodyPart.State)).mass;
  }

  /** About the centre of mass. */
  get inertia(): number {
    return readBodyState(this.#read(BodyPart.State)).inertia;
  }

  /** In the world. */
  get centerOfMass(): Readonly<Vector> {
    return readBodyState(this.#read(BodyPart.State)).centerOfMass;
  }

  get asleep(): boolean {
    return readBodyState(this.#read(BodyPart.State)).asleep;
  }

  get userData(): bigint {
    return decode({ is: 'wide' }, this.#read(BodyPart.UserData)) as bigint;
  }

  get type(): BodyType {
    return decode(BODY_KIND, this.#read(BodyPart.Type)) as BodyType;
  }

  /** All of its settings, as they were given. */
  get settings(): Readonly<BodyProperties> {
    return decode(BODY_SETTINGS, this.#read(BodyPart.Settings)) as BodyProperties;
  }

  get linearDamping(): number {
    return this.settings.linearDamping;
  }

  get angularDamping(): number {
    return this.settings.angularDamping;
  }

  get gravityScale(): number {
    return this.settings.gravityScale;
  }

  get fixedRotation(): boolean {
    return this.settings.fixedRotation;
  }

  get bullet(): boolean {
    return this.settings.bullet;
  }

  /** Changes any of its settings. */
  edit(changes: BodyChanges): void {
    this.#apply({ editBody: changes });
  }

  /** One that becomes static stops. */
  setType(type: BodyType): void {
    this.#apply({ type });
  }

  setLinearDamping(damping: number): void {
    this.edit({ linearDamping: fixed(damping, 'linearDamping') });
  }

  setAngularDamping(damping: number): void {
    this.edit({ angularDamping: fixed(damping, 'angularDamping') });
  }

  setGravityScale(scale: number): void {
    this.#apply({ gravityScale: scale });
  }

  setFixedRotation(isFixed: boolean): void {
    this.#apply({ fixedRotation: isFixed });
  }

  setBullet(isBullet: boolean): void {
    this.#apply({ bullet: isBullet });
  }

  setUserData(value: number | bigint): void {
    this.#apply({ userData: value });
  }

  /** Teleports it. It keeps its velocity. */
  setPosition(position: VectorLike): void {
    this.#apply({ position });
  }

  setPose(position: VectorLike, angle: number): void {
    fixed(angle, 'angle');
    this.setPosition(position);
    this.setAngle(angle);
  }

  setAngle(angle: number): void {
    this.#apply({ angle });
  }

  setVelocity(velocity: VectorLike): void {
    this.#apply({ velocity });
  }

  setAngularVelocity(radiansPerSecond: number): void {
    this.#apply({ angularVelocity: radiansPerSecond });
  }

  /** Strikes it at a point in the world, by default its centre of mass. */
  applyImpulse(impulse: VectorLike, point?: VectorLike): void {
    this.#apply({ impulse, point });
  }

  applyAngularImpulse(impulse: number): void {
    this.#apply({ angularImpulse: impulse });
  }

  /** Pushes it throughout the next step, at a point in the world, by default its centre of mass. */
  applyForce(force: VectorLike, point?: VectorLike): void {
    this.#apply({ force, point });
  }

  /** Turns it throughout the next step. */
  applyTorque(torque: number): void {
    this.#apply({ torque });
  }

  /**
   * Moves a kinematic body as a character, by one tick at `velocity`: it slides along walls, climbs steps and
   * rides platforms. Call it once before each step. Gravity is the caller's to add.
   */
  moveCharacter(velocity: VectorLike, options: MoverOptions = {}): Movement {
    return move(this, velocity, options);
  }

  wake(): void {
    this.#apply({ wake: true });
  }

  /** Removes it and its joints. */
  remove(): void {
    this.#apply({ remove: true });
  }

  /** Its shapes by index. They count from zero in the order added, and a removal leaves a gap. */
  shapes(): Map<number, Shape> {
    const shapes = new Map<number, Shape>();
    this.#read(BodyPart.Shapes).rest((reader) => shapes.set(reader.number(), readShape(reader) as Shape));
    return shapes;
  }

  /** Adds a shape, and returns its index. */
  addShape(shape: ShapeOptions): number {
    const numbers = encode(SHAPE_DEF, shape, 'shape');
    return this[INNER].addShape(this.id, numbers);
  }

  /** Replaces a shape. */
  setShape(index: number, shape: ShapeOptions): void {
    this.#apply({ setShape: shape, shape: shapeIndex(index) });
  }

  /** Changes some properties of the shape at `index`, or of every shape. */
  setMaterial(changes: Material | ShapeChanges, index?: number): void {
    if (index !== undefined) return this.#apply({ editShape: changes, shape: shapeIndex(index) });
    // A body without shapes refuses a misspelt key too.
    encodeEdit(BODY_EDIT, { editShape: changes });
    const indices = [...this.shapes().keys()];
    const edit = () => indices.forEach((shape) => this.#apply({ editShape: changes, shape }));
    if (indices.length > 1) this.world[INNER].atomically(edit);
    else edit();
  }

  removeShape(index: number): void {
    this.#apply({ removeShape: shapeIndex(index) });
  }

  /** What it touched in the last step, or sleeps against. */
  contacts(): Contact[] {
    return this.#read(BodyPart.Contacts).rest(readContact);
  }

  /** The overlaps of the last step in which it is the sensor or the visitor. */
  sensorOverlaps(): SensorOverlap[] {
    // Either body may have been removed since.
    return this.#read(BodyPart.SensorOverlaps).rest(readSensorOverlap).filter(({ sensor, visitor }) => sensor && visitor);
  }

  /** Where a point of the body is in the world. */
  worldPoint(local: VectorLike): Vector {
    return this.#point(local).inWorld;
  }

  /** Where a point of the world is on the body. */
  localPoint(point: VectorLike): Vector {
    return this.#point(point).onBody;
  }

  /** The velocity of the part of the body that is at this point of the world. */
  velocityAt(point: VectorLike): Vector {
    return this.#point(point).velocity;
  }

  #point(point: VectorLike) {
    const [x, y] = vector(point, 'point');
    return readPoint(new Reader(answerAt(this[INNER].point(this.id, x, y))));
  }

  #read(part: BodyPart): Reader {
    // Without an answer it has been removed, and `INNER` throws.
    const address = Handle.unlessStale(this).body(this.id, part) || this[INNER].body(this.id, part);
    return new Reader(answerAt(address), this.world);
  }

  #apply(edit: BodyEdit): void {
    const numbers = encodeEdit(BODY_EDIT, edit);
    this[INNER].editBody(this.id, numbers);
  }
}
