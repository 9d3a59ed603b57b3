/* tslint:disable */
/* eslint-disable */

export enum BodyChange {
    Remove = 0,
    Wake = 1,
    Position = 2,
    Angle = 3,
    Velocity = 4,
    AngularVelocity = 5,
    Impulse = 6,
    ImpulseAt = 7,
    AngularImpulse = 8,
    Force = 9,
    ForceAt = 10,
    Torque = 11,
    Kind = 12,
    Damping = 13,
    GravityScale = 14,
    FixedRotation = 15,
    Bullet = 16,
    RemoveShape = 17,
}

export enum JointChange {
    Remove = 0,
    Motor = 1,
    Limits = 2,
    Spring = 3,
    Rest = 4,
    Target = 5,
}

export class RawFixedStep {
    free(): void;
    [Symbol.dispose](): void;
    advance(elapsed: number): number;
    fraction(): number;
    constructor(tick_rate: number, max_steps?: number | null);
}

export class RawInputQueue {
    free(): void;
    [Symbol.dispose](): void;
    acknowledged(): number;
    constructor();
    receive(number: number, input: any): void;
    take(): any;
}

export class RawInterpolator {
    free(): void;
    [Symbol.dispose](): void;
    advance(now: number): void;
    delay(): number;
    get(id: string): Float64Array | undefined;
    ids(): string[];
    constructor(tick_rate: number, delay: number, max_delay: number, max_extrapolation: number, teleport: number);
    push(tick: number, now: number, ids: string[], numbers: Float64Array | number[]): void;
    renderTime(): number | undefined;
    serverTime(now: number): number | undefined;
}

export class RawLedger {
    free(): void;
    [Symbol.dispose](): void;
    correct(since: number, through: number, ticks: Float64Array | number[], keys: string[], events: any[]): void;
    /**
     * Pairs of a status and an event.
     */
    drain(): any[];
    constructor(tolerance: number);
    record(tick: number, keys: string[], events: any[]): void;
    rewind(tick: number): void;
    settle(tick: number): void;
}

export class RawPredictor {
    free(): void;
    [Symbol.dispose](): void;
    acknowledged(): number;
    fade(elapsed: number): void;
    motion(world: RawWorld, body: number, fraction: number): Float64Array;
    constructor(capacity: number, half_life: number, snap_distance?: number | null);
    /**
     * The next input, as a list of one or none. After a rollback the caller loads the game's state itself.
     */
    nextStep(world: RawWorld, game: string): any[];
    push(input: any): boolean;
    /**
     * Whether it was as predicted, unless it is outdated.
     */
    reconcile(snapshot: RawSnapshot, game: string, acknowledged: number): boolean | undefined;
    rollbacks(): number;
    unacknowledged(): any[];
}

export class RawSnapshot {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    applyDelta(delta: Uint8Array | number[]): RawSnapshot;
    checksum(): bigint;
    copy(): RawSnapshot;
    deltaFrom(base: RawSnapshot): Uint8Array;
    diff(other: RawSnapshot): string[];
    static fromBytes(bytes: Uint8Array | number[]): RawSnapshot;
    hash(): string;
    tick(): number;
    toBytes(): Uint8Array;
}

export class RawWorld {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    addJoint(json: string, a: number, b: number): number;
    /**
     * Returns the shape's index.
     */
    addShape(id: number, json: string): number;
    /**
     * Gives a world that has just been restored the events that led to its state, as `events` wrote them.
     */
    carryEvents(events: Float64Array | number[]): void;
    /**
     * Without a shape it is a ray.
     */
    cast(shape: string | null | undefined, numbers: Float64Array | number[], all: boolean): Float64Array;
    changeBody(id: number, change: BodyChange, a: number, b: number, c: number, d: number): void;
    changeJoint(id: number, change: JointChange, is_on: boolean, a: number, b: number): void;
    checksum(): bigint;
    contacts(id: number): Float64Array;
    static create(settings: string): RawWorld;
    dynamics(id: number): Float64Array;
    events(): Float64Array;
    find(name: string, is_joint: boolean): number | undefined;
    static fromScene(bytes: Uint8Array | number[]): RawWorld;
    static fromSnapshot(snapshot: RawSnapshot): RawWorld;
    has(id: number, is_joint: boolean): boolean;
    hash(): string;
    ids(of_joints: boolean): Float64Array;
    joint(id: number): Float64Array;
    motion(id: number): Float64Array;
    /**
     * Settings that the caller left out are NaN.
     */
    moveCharacter(id: number, numbers: Float64Array | number[], drop_through: boolean): Float64Array;
    name(id: number, is_joint: boolean): string | undefined;
    nextId(): number;
    /**
     * Without a shape it is a box or a point.
     */
    overlap(shape: string | null | undefined, numbers: Float64Array | number[], is_box: boolean): Float64Array;
    /**
     * The point taken as the body's in the world, as the world's on the body, and the velocity there.
     */
    point(id: number, x: number, y: number): Float64Array;
    poses(): Float64Array;
    randomBelow(bound: number): number;
    random(): number;
    record(on: boolean): void;
    replay(through: number): Uint8Array | undefined;
    restore(snapshot: RawSnapshot): void;
    saveInto(snapshot: RawSnapshot): void;
    sensorOverlaps(id: number): Float64Array;
    setGravity(x: number, y: number): void;
    setShape(id: number, shape: number, json: string): void;
    setSleepEnabled(sleep: boolean): void;
    setUserData(id: number, user_data: bigint): void;
    settings(): Float64Array;
    shapes(id: number): Float64Array;
    snapshot(): RawSnapshot;
    spawn(json: string): number;
    /**
     * An input of the scene that is refused, say because the game has removed its body, is thrown only after
     * the step has been taken without it. The world would otherwise be stuck on that tick.
     */
    step(): void;
    tick(): number;
    traits(id: number): Float64Array;
    userData(id: number): bigint;
}

export function arctangent(y: number, x: number): number;

export function checksum(bytes: Uint8Array | number[]): bigint;

export function cosine(radians: number): number;

export function rulesVersion(): number;

export function sine(radians: number): number;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_rawfixedstep_free: (a: number, b: number) => void;
    readonly __wbg_rawinputqueue_free: (a: number, b: number) => void;
    readonly __wbg_rawinterpolator_free: (a: number, b: number) => void;
    readonly __wbg_rawledger_free: (a: number, b: number) => void;
    readonly __wbg_rawpredictor_free: (a: number, b: number) => void;
    readonly __wbg_rawsnapshot_free: (a: number, b: number) => void;
    readonly __wbg_rawworld_free: (a: number, b: number) => void;
    readonly arctangent: (a: number, b: number) => number;
    readonly checksum: (a: number, b: number) => bigint;
    readonly cosine: (a: number) => number;
    readonly isostep_job_reply: () => number;
    readonly isostep_job_reserve: (a: number) => number;
    readonly isostep_job_run: () => number;
    readonly rawfixedstep_advance: (a: number, b: number) => number;
    readonly rawfixedstep_fraction: (a: number) => number;
    readonly rawfixedstep_new: (a: number, b: number) => number;
    readonly rawinputqueue_acknowledged: (a: number) => number;
    readonly rawinputqueue_new: () => number;
    readonly rawinputqueue_receive: (a: number, b: number, c: any) => void;
    readonly rawinputqueue_take: (a: number) => any;
    readonly rawinterpolator_advance: (a: number, b: number) => void;
    readonly rawinterpolator_delay: (a: number) => number;
    readonly rawinterpolator_get: (a: number, b: number, c: number) => [number, number];
    readonly rawinterpolator_ids: (a: number) => [number, number];
    readonly rawinterpolator_new: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly rawinterpolator_push: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly rawinterpolator_renderTime: (a: number) => [number, number];
    readonly rawinterpolator_serverTime: (a: number, b: number) => [number, number];
    readonly rawledger_correct: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => void;
    readonly rawledger_drain: (a: number) => [number, number];
    readonly rawledger_new: (a: number) => number;
    readonly rawledger_record: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly rawledger_rewind: (a: number, b: number) => void;
    readonly rawledger_settle: (a: number, b: number) => void;
    readonly rawpredictor_acknowledged: (a: number) => number;
    readonly rawpredictor_fade: (a: number, b: number) => void;
    readonly rawpredictor_motion: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly rawpredictor_new: (a: number, b: number, c: number, d: number) => number;
    readonly rawpredictor_nextStep: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawpredictor_push: (a: number, b: any) => number;
    readonly rawpredictor_reconcile: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly rawpredictor_rollbacks: (a: number) => number;
    readonly rawpredictor_unacknowledged: (a: number) => [number, number];
    readonly rawsnapshot_applyDelta: (a: number, b: number, c: number) => [number, number, number];
    readonly rawsnapshot_checksum: (a: number) => bigint;
    readonly rawsnapshot_copy: (a: number) => number;
    readonly rawsnapshot_deltaFrom: (a: number, b: number) => [number, number];
    readonly rawsnapshot_diff: (a: number, b: number) => [number, number];
    readonly rawsnapshot_fromBytes: (a: number, b: number) => [number, number, number];
    readonly rawsnapshot_hash: (a: number) => [number, number];
    readonly rawsnapshot_tick: (a: number) => number;
    readonly rawsnapshot_toBytes: (a: number) => [number, number];
    readonly rawworld_addJoint: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly rawworld_addShape: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawworld_carryEvents: (a: number, b: number, c: number) => void;
    readonly rawworld_cast: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly rawworld_changeBody: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly rawworld_changeJoint: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number];
    readonly rawworld_checksum: (a: number) => bigint;
    readonly rawworld_contacts: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_create: (a: number, b: number) => [number, number, number];
    readonly rawworld_dynamics: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_events: (a: number) => [number, number];
    readonly rawworld_find: (a: number, b: number, c: number, d: number) => number;
    readonly rawworld_fromScene: (a: number, b: number) => [number, number, number];
    readonly rawworld_fromSnapshot: (a: number) => number;
    readonly rawworld_has: (a: number, b: number, c: number) => number;
    readonly rawworld_hash: (a: number) => [number, number];
    readonly rawworld_ids: (a: number, b: number) => [number, number];
    readonly rawworld_joint: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_motion: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_moveCharacter: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly rawworld_name: (a: number, b: number, c: number) => [number, number];
    readonly rawworld_nextId: (a: number) => number;
    readonly rawworld_overlap: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly rawworld_point: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly rawworld_poses: (a: number) => [number, number];
    readonly rawworld_random: (a: number) => number;
    readonly rawworld_randomBelow: (a: number, b: number) => number;
    readonly rawworld_record: (a: number, b: number) => void;
    readonly rawworld_replay: (a: number, b: number) => [number, number];
    readonly rawworld_restore: (a: number, b: number) => void;
    readonly rawworld_saveInto: (a: number, b: number) => void;
    readonly rawworld_sensorOverlaps: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_setGravity: (a: number, b: number, c: number) => [number, number];
    readonly rawworld_setShape: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly rawworld_setSleepEnabled: (a: number, b: number) => [number, number];
    readonly rawworld_setUserData: (a: number, b: number, c: bigint) => [number, number];
    readonly rawworld_settings: (a: number) => [number, number];
    readonly rawworld_shapes: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_snapshot: (a: number) => number;
    readonly rawworld_spawn: (a: number, b: number, c: number) => [number, number, number];
    readonly rawworld_step: (a: number) => [number, number];
    readonly rawworld_tick: (a: number) => number;
    readonly rawworld_traits: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_userData: (a: number, b: number) => [bigint, number, number];
    readonly rulesVersion: () => number;
    readonly sine: (a: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
