/* tslint:disable */
/* eslint-disable */

/**
 * What to read of a body.
 */
export enum BodyPart {
    Motion = 0,
    State = 1,
    Type = 2,
    UserData = 3,
    Settings = 4,
    /**
     * The index and definition of each.
     */
    Shapes = 5,
    Contacts = 6,
    SensorOverlaps = 7,
}

/**
 * What `RawMatch.call` does. One export serves all, since each costs about 150 bytes of the gzipped module.
 */
export enum MatchCall {
    /**
     * With the game's version, and the tick, the tick rate, the checksum interval and whether to record.
     */
    OpenHost = 0,
    /**
     * With the game's version, and the longest prediction and the largest state.
     */
    OpenGuest = 1,
    /**
     * With the game's version and the replay. Returns its rules version.
     */
    OpenReplay = 2,
    /**
     * With the role: a player, a spectator or a local player.
     */
    Join = 3,
    Leave = 4,
    Receive = 5,
    SetInput = 6,
    /**
     * With the time, and on a guest its input and the input delay. A replay plays a tick.
     */
    Update = 7,
    Stats = 8,
    /**
     * Answers with the host's players, or the guest's own name.
     */
    Names = 9,
    /**
     * Answers with the host's replay.
     */
    Replay = 10,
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

/**
 * A host, a guest or a replay.
 */
export class RawMatch {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `text` is a player's name, unless the call says otherwise. There are always four `values`.
     */
    call(game: any, call: MatchCall, text: string, bytes: Uint8Array | number[], values: Float64Array | number[]): Float64Array;
    constructor();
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

export class RawReplay {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    static open(bytes: Uint8Array | number[]): RawReplay;
    /**
     * The recorded state. The first tick has one, and so does each keyframe.
     */
    state(tick: number): RawSnapshot | undefined;
    /**
     * Steps with the commands of the next tick, and returns whether that led to the recorded hash. A command fails
     * only in a world that has left the recording, so it is skipped.
     */
    step(raw: RawWorld): boolean;
}

export class RawSmoother {
    free(): void;
    [Symbol.dispose](): void;
    follow(world: RawWorld, cue: number, elapsed: number): void;
    motion(world: RawWorld, body: number, fraction: number): Float64Array;
    constructor(half_life: number, snap_distance?: number | null);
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
    /**
     * As `apply_delta`, on a base of its own. If this runs out of memory, all that it allocated is garbage.
     */
    static fromDelta(delta: Uint8Array | number[], base: Uint8Array | number[]): RawSnapshot;
    hashUnder(rules: number): string;
    hash(): string;
    tick(): number;
    toBytes(): Uint8Array;
}

export class RawWorld {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    addJoint(def: Float64Array | number[]): number;
    /**
     * Returns the shape's index.
     */
    addShape(id: number, def: Float64Array | number[]): number;
    attach(name: string, bytes: Uint8Array | number[]): void;
    bodyCount(): number;
    /**
     * 0 if there is no such body.
     */
    body(id: number, part: BodyPart): number;
    /**
     * Gives a world that has just been restored the events that led to its state, as `events` wrote them.
     */
    carryEvents(events: Float64Array | number[]): void;
    /**
     * Without a shape it is a ray.
     */
    cast(shape: Float64Array | number[] | null | undefined, x: number, y: number, to_x: number, to_y: number, seen: Float64Array | number[] | null | undefined, all: boolean): number;
    /**
     * The address of a count and that many numbers, good until the next call: the id and motion of each body
     * that has changed, with NaN for the motion of one that is gone.
     */
    changes(with_motion: boolean): number;
    checksum(): bigint;
    static create(def: Float64Array | number[]): RawWorld;
    /**
     * The address of an [answer](super::answer): the count of lines, and then for each polyline its count of lines,
     * its colour, its body and its points.
     *
     * `view` is two corners, or empty.
     */
    debugLines(view: Float64Array | number[], shapes: boolean, joints: boolean, contacts: boolean, bounds: boolean): number;
    editBody(id: number, edit: Float64Array | number[]): void;
    editJoint(id: number, edit: Float64Array | number[]): void;
    editWorld(command: Float64Array | number[]): void;
    events(): Float64Array;
    find(name: string, is_joint: boolean): number | undefined;
    /**
     * Takes the proxy's shapes and its body, and returns its body. Without an angle the remote body is gone.
     */
    followWithProxy(shapes: Float64Array | number[], body: number | null | undefined, x: number, y: number, angle?: number | null): number | undefined;
    static fromScene(bytes: Uint8Array | number[]): RawWorld;
    static fromSnapshot(snapshot: RawSnapshot): RawWorld;
    has(id: number, is_joint: boolean): boolean;
    hash(): string;
    ids(of_joints: boolean): Float64Array;
    isRecording(): boolean;
    jointSettings(id: number): number;
    /**
     * Its kind and its state.
     */
    joint(id: number): number;
    /**
     * Has this body listed among the next changes.
     */
    markChanged(id: number): void;
    /**
     * Returns the movement, then its ground if it has one, and its hits.
     */
    moveCharacter(id: number, numbers: Float64Array | number[]): number;
    name(id: number, is_joint: boolean): string | undefined;
    nextId(): number;
    /**
     * Without a shape it is the box between the two points.
     */
    overlap(shape: Float64Array | number[] | null | undefined, x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    /**
     * For each body: its id, x, y and angle; 0, 1, 2 or 3 if it is static, kinematic, dynamic or asleep; and a
     * digest of its shapes. Then x and y of both anchors of each joint.
     */
    picture(): Float64Array;
    point(id: number, x: number, y: number): number;
    poses(): Float64Array;
    /**
     * The address of its x and y, or 0 if there is no such body. It is the commonest read, so it takes no detour.
     */
    position(id: number): number;
    randomBelow(bound: number): number;
    random(): number;
    replay(through: number): Uint8Array | undefined;
    restore(snapshot: RawSnapshot): void;
    saveInto(snapshot: RawSnapshot): void;
    settings(): number;
    snapshot(): RawSnapshot;
    spawn(def: Float64Array | number[]): number;
    startRecording(window?: number | null): void;
    /**
     * An input of the scene that is refused, say because the game has removed its body, is thrown only after
     * the step has been taken without it. The world would otherwise be stuck on that tick.
     */
    step(): void;
    stopRecording(): void;
    tick(): number;
}

export enum ScalarFunction {
    Sin = 0,
    Cos = 1,
    Tan = 2,
    Asin = 3,
    Acos = 4,
    Atan2 = 5,
    Exp = 6,
    Ln = 7,
    Pow = 8,
    Hypot = 9,
}

export enum VectorFunction {
    Normalize = 0,
    WithLength = 1,
    ClampLength = 2,
    MoveTowards = 3,
    Rotate = 4,
    AngleTo = 5,
    ProjectOnto = 6,
    Reflect = 7,
}

export function checksum(bytes: Uint8Array | number[]): bigint;

export function rulesVersion(): number;

export function scalarFunction(_function: ScalarFunction, first: number, second: number): number;

/**
 * Returns a vector. An angle is its x.
 */
export function vectorFunction(_function: VectorFunction, x: number, y: number, other_x: number, other_y: number, scalar: number): Float64Array;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_rawfixedstep_free: (a: number, b: number) => void;
    readonly __wbg_rawinputqueue_free: (a: number, b: number) => void;
    readonly __wbg_rawinterpolator_free: (a: number, b: number) => void;
    readonly __wbg_rawledger_free: (a: number, b: number) => void;
    readonly __wbg_rawmatch_free: (a: number, b: number) => void;
    readonly __wbg_rawpredictor_free: (a: number, b: number) => void;
    readonly __wbg_rawreplay_free: (a: number, b: number) => void;
    readonly __wbg_rawsmoother_free: (a: number, b: number) => void;
    readonly __wbg_rawsnapshot_free: (a: number, b: number) => void;
    readonly __wbg_rawworld_free: (a: number, b: number) => void;
    readonly checksum: (a: number, b: number) => bigint;
    readonly isostep_job_reply: () => number;
    readonly isostep_job_reserve: (a: number) => number;
    readonly isostep_job_run: () => number;
    readonly isostep_journal_close: (a: number) => void;
    readonly isostep_journal_open: (a: number) => void;
    readonly isostep_memory_has_failed: () => number;
    readonly isostep_memory_overdraft: () => number;
    readonly isostep_memory_release: (a: number, b: number) => void;
    readonly isostep_memory_relieved: () => void;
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
    readonly rawmatch_call: (a: number, b: any, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number, number];
    readonly rawmatch_new: () => number;
    readonly rawpredictor_acknowledged: (a: number) => number;
    readonly rawpredictor_fade: (a: number, b: number) => void;
    readonly rawpredictor_motion: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly rawpredictor_new: (a: number, b: number, c: number, d: number) => number;
    readonly rawpredictor_nextStep: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawpredictor_push: (a: number, b: any) => number;
    readonly rawpredictor_reconcile: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly rawpredictor_rollbacks: (a: number) => number;
    readonly rawpredictor_unacknowledged: (a: number) => [number, number];
    readonly rawreplay_open: (a: number, b: number) => [number, number, number];
    readonly rawreplay_state: (a: number, b: number) => [number, number, number];
    readonly rawreplay_step: (a: number, b: number) => number;
    readonly rawsmoother_follow: (a: number, b: number, c: number, d: number) => void;
    readonly rawsmoother_motion: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly rawsmoother_new: (a: number, b: number, c: number) => number;
    readonly rawsnapshot_applyDelta: (a: number, b: number, c: number) => [number, number, number];
    readonly rawsnapshot_checksum: (a: number) => bigint;
    readonly rawsnapshot_copy: (a: number) => number;
    readonly rawsnapshot_deltaFrom: (a: number, b: number) => [number, number];
    readonly rawsnapshot_diff: (a: number, b: number) => [number, number];
    readonly rawsnapshot_fromBytes: (a: number, b: number) => [number, number, number];
    readonly rawsnapshot_fromDelta: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawsnapshot_hash: (a: number) => [number, number];
    readonly rawsnapshot_hashUnder: (a: number, b: number) => [number, number];
    readonly rawsnapshot_tick: (a: number) => number;
    readonly rawsnapshot_toBytes: (a: number) => [number, number];
    readonly rawworld_addJoint: (a: number, b: number, c: number) => [number, number, number];
    readonly rawworld_addShape: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawworld_attach: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly rawworld_body: (a: number, b: number, c: number) => number;
    readonly rawworld_bodyCount: (a: number) => number;
    readonly rawworld_carryEvents: (a: number, b: number, c: number) => void;
    readonly rawworld_cast: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number, j: number) => [number, number, number];
    readonly rawworld_changes: (a: number, b: number) => number;
    readonly rawworld_checksum: (a: number) => bigint;
    readonly rawworld_create: (a: number, b: number) => [number, number, number];
    readonly rawworld_debugLines: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly rawworld_editBody: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawworld_editJoint: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawworld_editWorld: (a: number, b: number, c: number) => [number, number];
    readonly rawworld_events: (a: number) => [number, number];
    readonly rawworld_find: (a: number, b: number, c: number, d: number) => number;
    readonly rawworld_followWithProxy: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly rawworld_fromScene: (a: number, b: number) => [number, number, number];
    readonly rawworld_fromSnapshot: (a: number) => number;
    readonly rawworld_has: (a: number, b: number, c: number) => number;
    readonly rawworld_hash: (a: number) => [number, number];
    readonly rawworld_ids: (a: number, b: number) => [number, number];
    readonly rawworld_isRecording: (a: number) => number;
    readonly rawworld_joint: (a: number, b: number) => [number, number, number];
    readonly rawworld_jointSettings: (a: number, b: number) => [number, number, number];
    readonly rawworld_markChanged: (a: number, b: number) => void;
    readonly rawworld_moveCharacter: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawworld_name: (a: number, b: number, c: number) => [number, number];
    readonly rawworld_nextId: (a: number) => number;
    readonly rawworld_overlap: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly rawworld_picture: (a: number) => [number, number];
    readonly rawworld_point: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawworld_poses: (a: number) => [number, number];
    readonly rawworld_position: (a: number, b: number) => number;
    readonly rawworld_random: (a: number) => number;
    readonly rawworld_randomBelow: (a: number, b: number) => number;
    readonly rawworld_replay: (a: number, b: number) => [number, number];
    readonly rawworld_restore: (a: number, b: number) => void;
    readonly rawworld_saveInto: (a: number, b: number) => void;
    readonly rawworld_settings: (a: number) => number;
    readonly rawworld_snapshot: (a: number) => number;
    readonly rawworld_spawn: (a: number, b: number, c: number) => [number, number, number];
    readonly rawworld_startRecording: (a: number, b: number) => void;
    readonly rawworld_step: (a: number) => [number, number];
    readonly rawworld_stopRecording: (a: number) => void;
    readonly rawworld_tick: (a: number) => number;
    readonly rulesVersion: () => number;
    readonly scalarFunction: (a: number, b: number, c: number) => number;
    readonly vectorFunction: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number];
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
