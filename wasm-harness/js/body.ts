import type { RawWorld } from '../wasm/isostep.js';
import type { BodyEdit } from './generated/edits.js';
import { readBodyState, readContact, readMotion, readPoint, readSensorOverlap } from './generated/readers.js';
import { BODY_EDIT, BODY_KIND, BODY_SETTINGS, readShape, SHAPE_DEF } from './generated/tables.js';
import { Handle } from './handle.js';
import { answer, vectorAnswer } from './internal/answer.js';
import { fixed, integer, vector } from './internal/check.js';
import { INNER } from './internal/module.js';
import type { Reader } from './internal/reader.js';
import { decode, encode, encodeEdit } from './internal/declared.js';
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
    return readMotion(this.#read((raw) => raw.bodyMotion(this.id)));
  }

  get position(): Readonly<Vector> {
    // The commonest read. It allocates nothing, so it needs no guard.
    return vectorAnswer(Handle.unlessStale(this).raw.bodyPosition(this.id) || this[INNER].raw.bodyPosition(this.id));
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
    return this.#state.realVelocity;
  }

  get angularVelocity(): number {
    return this.motion.angularVelocity;
  }

  /** Zero unless it is dynamic. */
  get mass(): number {
    return this.#state.mass;
  }

  /** About the centre of mass. */
  get inertia(): number {
    return this.#state.inertia;
  }

  /** In the world. */
  get centerOfMass(): Readonly<Vector> {
    return this.#state.centerOfMass;
  }

  get asleep(): boolean {
    return this.#state.asleep;
  }

  get userData(): bigint {
    return decode({ is: 'wide' }, this.#read((raw) => raw.bodyUserData(this.id))) as bigint;
  }

  get type(): BodyType {
    return decode(BODY_KIND, this.#read((raw) => raw.bodyType(this.id))) as BodyType;
  }

  /** All of its settings, as they were given. */
  get settings(): Readonly<BodyProperties> {
    return decode(BODY_SETTINGS, this.#read((raw) => raw.bodySettings(this.id))) as BodyProperties;
  }

  get linearDamping(): number {
    return this.settings.linearDamping;
  }

  /** Changes any of its settings. */
  edit(changes: BodyChanges): void {
    this.#apply({ editBody: changes });
  }

  /** One that becomes static stops. */
  setType(type: BodyType): void {
    this.#apply({ type });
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
    this.#read((raw) => raw.bodyShapes(this.id)).rest((reader) => shapes.set(reader.number(), readShape(reader) as Shape));
    return shapes;
  }

  /** Adds a shape, and returns its index. */
  addShape(shape: ShapeOptions): number {
    const numbers = encode(SHAPE_DEF, shape, 'shape');
    return this[INNER].edit((raw) => raw.addShape(this.id, numbers));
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
    return this.#read((raw) => raw.bodyContacts(this.id)).rest(readContact);
  }

  /** The overlaps of the last step in which it is the sensor or the visitor. */
  sensorOverlaps(): SensorOverlap[] {
    // Either body may have been removed since.
    return this.#read((raw) => raw.bodySensorOverlaps(this.id)).rest(readSensorOverlap).filter(({ sensor, visitor }) => sensor && visitor);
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

  get #state() {
    return readBodyState(this.#read((raw) => raw.bodyState(this.id)));
  }

  #point(point: VectorLike) {
    const [x, y] = vector(point, 'point');
    return readPoint(this.#read((raw) => raw.bodyPoint(this.id, x, y)));
  }

  #read(call: (raw: RawWorld) => number): Reader {
    // Without an answer it has been removed, and `INNER` throws.
    return answer(Handle.unlessStale(this).use(call) || this[INNER].use(call), this.world);
  }

  #apply(edit: BodyEdit): void {
    const numbers = encodeEdit(BODY_EDIT, edit);
    this[INNER].edit((raw) => raw.editBody(this.id, numbers));
  }
}
