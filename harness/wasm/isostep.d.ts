/* tslint:disable */
/* eslint-disable */

export type RawCloseReason = "left" | "protocol" | "rules" | "version" | "badPacket" | "badState" | "removed" | "timeout" | "desync";

export type RawCue = "beforeLastStep" | "beforeCorrection" | "afterCorrection" | "joined" | "elapsed";

export type RawGuestStatus = "connecting" | "playing" | "paused" | "waiting" | "silent" | "closed";

export type RawRole = "player" | "spectator" | "local";

export class RawCapture {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
}

/**
 * The parts of a desync report.
 */
export class RawDesync {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    readonly host: Uint8Array;
    readonly local: Uint8Array;
    readonly tick: number;
}

export class RawFixedStep {
    free(): void;
    [Symbol.dispose](): void;
    advance(elapsed: number): number;
    fraction(): number;
    constructor(tick_rate: number, max_steps?: number | null);
}

export class RawGuest {
    free(): void;
    [Symbol.dispose](): void;
    closeReason(): RawCloseReason | undefined;
    command(command: any): number;
    handOver(room: Uint8Array | number[]): Uint8Array;
    interpolated(body: number): Float64Array | undefined;
    leave(game: any): void;
    name(): string | undefined;
    constructor(inputs: any, version: string, lockstep: boolean, max_prediction: number | null | undefined, max_state_bytes: number);
    progress(): number;
    receive(packet: Uint8Array | number[]): void;
    setInputDelay(ticks: number): void;
    stats(): number;
    status(): RawGuestStatus;
    update(game: any, now: number, input: any): void;
}

export class RawHost {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    commandCount(): number;
    command(player: string, command: any): void;
    static create(game: any, tick: number, tick_rate: number, setup: RawHostSetup): RawHost;
    fraction(): number;
    isPaused(): boolean;
    join(player: string, role: RawRole): void;
    leave(player: string): void;
    nextUpdate(): number;
    pause(): void;
    players(): any[];
    receive(player: string, packet: Uint8Array | number[]): void;
    replay(): Uint8Array | undefined;
    static restore(game: any, bytes: Uint8Array | number[], setup: RawHostSetup): RawHost;
    resume(): void;
    save(room: Uint8Array | number[]): Uint8Array;
    setInput(player: string, input: any): void;
    setSpeed(speed: number): void;
    speed(): number;
    stats(player: string): number | undefined;
    step(game: any): void;
    tell(player: string, message: any): void;
    update(game: any, now: number): void;
    waitingFor(): any[];
}

/**
 * What a new host and a restored one are both made with.
 */
export class RawHostSetup {
    free(): void;
    [Symbol.dispose](): void;
    constructor(inputs: any, version: string, secret: string, settings: Float64Array | number[]);
}

/**
 * Each call first catches up with the world, which costs little when nothing has changed.
 */
export class RawIdentities {
    free(): void;
    [Symbol.dispose](): void;
    body(world: RawWorld, identity: bigint): number | undefined;
    joint(world: RawWorld, identity: bigint): number | undefined;
    constructor(world: RawWorld);
    ofBody(world: RawWorld, id: number, shape?: number | null): bigint;
    ofJoint(world: RawWorld, id: number): bigint;
    shape(world: RawWorld, identity: bigint): number | undefined;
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
    distrustIds(since_tick: number): void;
    /**
     * Pairs of a status and an event.
     */
    drain(): any[];
    constructor(tolerance: number);
    recordIn(world: RawWorld, keys: string[], events: any[], pairs: Float64Array | number[]): void;
    record(tick: number, keys: string[], events: any[]): void;
    rewind(tick: number): void;
    settle(tick: number): void;
}

export class RawMatchReplay {
    free(): void;
    [Symbol.dispose](): void;
    commands(): any;
    facts(): number;
    firstMismatch(): number | undefined;
    index(game: any): void;
    constructor(game: any, bytes: Uint8Array | number[], inputs: any, version: string, allow_mismatch: boolean);
    seek(game: any, tick: number): void;
    /**
     * Gives the game the players of the present tick, which a seek may have reached without a step.
     */
    sendPlayers(game: any): void;
    step(game: any): boolean;
}

export class RawPlacement {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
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
    follow(world: RawWorld, cue: RawCue, elapsed: number): void;
    motion(world: RawWorld, body: number, fraction: number): Float64Array;
    constructor(half_life: number, snap_distance?: number | null);
}

/**
 * Calls take it by `&`, as they do a [world](super::world::RawWorld).
 */
export class RawSnapshot {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    applyDelta(delta: Uint8Array | number[]): RawSnapshot;
    checksum(): bigint;
    /**
     * Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
     */
    clear(): void;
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

/**
 * Calls take it by `&`. After a trap the glue's own `&mut` borrow would never end, and it could not be cleared.
 */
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
    bodyContacts(id: number): number;
    bodyCount(): number;
    bodyIds(): Uint32Array;
    bodyMotion(id: number): number;
    bodyName(id: number): string | undefined;
    bodyPoint(id: number, x: number, y: number): number;
    bodyPosition(id: number): number;
    bodySensorOverlaps(id: number): number;
    bodySettings(id: number): number;
    /**
     * The index and definition of each.
     */
    bodyShapes(id: number): number;
    bodyState(id: number): number;
    bodyType(id: number): number;
    bodyUserData(id: number): number;
    capture(): RawCapture;
    /**
     * Gives a world that has just been restored the events that led to its state, as `events` wrote them.
     */
    carryEvents(events: Float64Array | number[]): void;
    castRayAll(x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    castRay(x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    castShapeAll(shape: Float64Array | number[], x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    castShape(shape: Float64Array | number[], x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    /**
     * The address of an [answer](super::answer): each `changed_body`, and its `motion` if it still exists.
     */
    changes(with_motion: boolean): number;
    checksum(): bigint;
    /**
     * Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
     */
    clear(): void;
    /**
     * For each body that the other world has too, its id here and then there.
     */
    counterparts(other: RawWorld): Uint32Array;
    static create(def: Float64Array | number[]): RawWorld;
    /**
     * The address of an [answer](super::answer): the count of lines, and then for each polyline its `polyline`
     * layout and its points.
     *
     * `view` is two corners, or empty.
     */
    debugLines(view: Float64Array | number[], shapes: boolean, joints: boolean, contacts: boolean, bounds: boolean): number;
    digestOfGenerator(): bigint;
    editBody(id: number, edit: Float64Array | number[]): void;
    editJoint(id: number, edit: Float64Array | number[]): void;
    editWorld(command: Float64Array | number[]): void;
    events(): Float64Array;
    exchange(placement: RawPlacement): void;
    /**
     * The outlines of a body, as JSON.
     */
    figure(id: number): string;
    findBody(name: string): number | undefined;
    findJoint(name: string): number | undefined;
    /**
     * Takes the proxy's shapes and its body, and returns its body. Without an angle the remote body is gone.
     */
    followWithProxy(shapes: Float64Array | number[], body: number | null | undefined, x: number, y: number, angle?: number | null): number | undefined;
    static fromScene(bytes: Uint8Array | number[]): RawWorld;
    static fromSnapshot(snapshot: RawSnapshot): RawWorld;
    hasBody(id: number): boolean;
    hasJoint(id: number): boolean;
    hash(): string;
    isRecording(): boolean;
    jointIds(): Uint32Array;
    jointName(id: number): string | undefined;
    jointSettings(id: number): number;
    /**
     * Its kind and its state.
     */
    jointState(id: number): number;
    /**
     * Has this body listed among the next changes.
     */
    markChanged(id: number): void;
    /**
     * Returns the movement, then its ground if it has one, and its hits.
     */
    moveCharacter(id: number, numbers: Float64Array | number[]): number;
    /**
     * The `count` nearest shapes, without the first `skipped` of them.
     */
    nearest(x: number, y: number, reach: number, count: number, skipped: number, seen?: Float64Array | number[] | null): number;
    nextId(): number;
    overlapBox(x: number, y: number, to_x: number, to_y: number, seen?: Float64Array | number[] | null): number;
    overlapCircle(x: number, y: number, radius: number, seen?: Float64Array | number[] | null): number;
    overlapShape(shape: Float64Array | number[], x: number, y: number, seen?: Float64Array | number[] | null): number;
    pastPlacement(ticks: number): RawPlacement;
    /**
     * For each body: its `pose` and its `appearance`, whose look is 0, 1, 2 or 3 if it is static, kinematic,
     * dynamic or asleep. Then x and y of both anchors of each joint.
     */
    picture(): Float64Array;
    poses(): Float64Array;
    prepareForViews(secret: string, is_new: boolean): void;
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
    /**
     * The world of a guest who joins with this view.
     */
    viewOf(listed: Uint32Array | number[]): RawSnapshot;
}

/**
 * Whether an allocation has failed in the present call.
 */
export function allocationFailed(): boolean;

export function angleTo(x: number, y: number, to_x: number, to_y: number): number;

export function checksum(bytes: Uint8Array | number[]): bigint;

export function clampLength(x: number, y: number, max: number): number;

/**
 * Stops noting, and with `sweep` frees the noted blocks.
 *
 * # Safety
 * With `sweep`, nothing may use those blocks again.
 */
export function closeJournal(sweep: boolean): void;

/**
 * 52 bits from which the text cannot be worked out.
 */
export function digestOfSecret(text: string): number;

/**
 * Makes the worlds and snapshots that a trapped call had borrowed usable again.
 */
export function endBorrows(): void;

export function fixedAcos(cosine: number): number;

export function fixedAsin(sine: number): number;

export function fixedAtan2(y: number, x: number): number;

export function fixedCos(radians: number): number;

export function fixedExp(power: number): number;

export function fixedHypot(x: number, y: number): number;

export function fixedLn(value: number): number;

export function fixedPow(base: number, exponent: number): number;

export function fixedSin(radians: number): number;

export function fixedTan(radians: number): number;

export function floatAcos(x: number): number;

export function floatAcosh(x: number): number;

export function floatAsin(x: number): number;

export function floatAsinh(x: number): number;

export function floatAtan(x: number): number;

export function floatAtan2(y: number, x: number): number;

export function floatAtanh(x: number): number;

export function floatCbrt(x: number): number;

export function floatCos(x: number): number;

export function floatCosh(x: number): number;

export function floatExp(x: number): number;

export function floatExpm1(x: number): number;

export function floatHypot(x: number, y: number): number;

export function floatLog(x: number): number;

export function floatLog10(x: number): number;

export function floatLog1p(x: number): number;

export function floatLog2(x: number): number;

export function floatPow(base: number, exponent: number): number;

export function floatSin(x: number): number;

export function floatSinh(x: number): number;

export function floatTan(x: number): number;

export function floatTanh(x: number): number;

/**
 * By how many bytes the last call raised the most that has been in use, if the headroom is lacking. Otherwise 0.
 */
export function growthPastHeadroom(): number;

export function installPanicHook(): void;

export function moveTowards(x: number, y: number, target_x: number, target_y: number, step: number): number;

export function normalize(x: number, y: number): number;

/**
 * Starts noting the blocks of at least `least_size` bytes.
 */
export function openJournal(least_size: number): void;

export function projectOnto(x: number, y: number, direction_x: number, direction_y: number): number;

/**
 * What a bot holds at a tick, for a definition's `inputs`.
 */
export function randomInput(inputs: any, seed: number, player: string, tick: number): any;

export function readDesync(bytes: Uint8Array | number[]): RawDesync;

export function reflect(x: number, y: number, normal_x: number, normal_y: number): number;

/**
 * Follows the dropping of whatever ran out of memory.
 */
export function resetHeadroom(): void;

export function rotate(x: number, y: number, radians: number): number;

export function rulesVersion(): number;

/**
 * The place and message of the last panic, once.
 */
export function takePanic(): string | undefined;

export function withLength(x: number, y: number, length: number): number;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_get_rawdesync_host: (a: number) => [number, number];
    readonly __wbg_get_rawdesync_local: (a: number) => [number, number];
    readonly __wbg_get_rawdesync_tick: (a: number) => number;
    readonly __wbg_rawcapture_free: (a: number, b: number) => void;
    readonly __wbg_rawdesync_free: (a: number, b: number) => void;
    readonly __wbg_rawfixedstep_free: (a: number, b: number) => void;
    readonly __wbg_rawguest_free: (a: number, b: number) => void;
    readonly __wbg_rawhost_free: (a: number, b: number) => void;
    readonly __wbg_rawhostsetup_free: (a: number, b: number) => void;
    readonly __wbg_rawidentities_free: (a: number, b: number) => void;
    readonly __wbg_rawinputqueue_free: (a: number, b: number) => void;
    readonly __wbg_rawinterpolator_free: (a: number, b: number) => void;
    readonly __wbg_rawledger_free: (a: number, b: number) => void;
    readonly __wbg_rawmatchreplay_free: (a: number, b: number) => void;
    readonly __wbg_rawplacement_free: (a: number, b: number) => void;
    readonly __wbg_rawpredictor_free: (a: number, b: number) => void;
    readonly __wbg_rawreplay_free: (a: number, b: number) => void;
    readonly __wbg_rawsmoother_free: (a: number, b: number) => void;
    readonly __wbg_rawsnapshot_free: (a: number, b: number) => void;
    readonly __wbg_rawworld_free: (a: number, b: number) => void;
    readonly allocationFailed: () => number;
    readonly angleTo: (a: number, b: number, c: number, d: number) => number;
    readonly checksum: (a: number, b: number) => bigint;
    readonly clampLength: (a: number, b: number, c: number) => number;
    readonly closeJournal: (a: number) => void;
    readonly digestOfSecret: (a: number, b: number) => number;
    readonly endBorrows: () => void;
    readonly fixedAcos: (a: number) => number;
    readonly fixedAsin: (a: number) => number;
    readonly fixedAtan2: (a: number, b: number) => number;
    readonly fixedCos: (a: number) => number;
    readonly fixedExp: (a: number) => number;
    readonly fixedHypot: (a: number, b: number) => number;
    readonly fixedLn: (a: number) => number;
    readonly fixedPow: (a: number, b: number) => number;
    readonly fixedSin: (a: number) => number;
    readonly fixedTan: (a: number) => number;
    readonly floatAcos: (a: number) => number;
    readonly floatAcosh: (a: number) => number;
    readonly floatAsin: (a: number) => number;
    readonly floatAsinh: (a: number) => number;
    readonly floatAtan: (a: number) => number;
    readonly floatAtan2: (a: number, b: number) => number;
    readonly floatAtanh: (a: number) => number;
    readonly floatCbrt: (a: number) => number;
    readonly floatCos: (a: number) => number;
    readonly floatCosh: (a: number) => number;
    readonly floatExp: (a: number) => number;
    readonly floatExpm1: (a: number) => number;
    readonly floatHypot: (a: number, b: number) => number;
    readonly floatLog: (a: number) => number;
    readonly floatLog10: (a: number) => number;
    readonly floatLog1p: (a: number) => number;
    readonly floatLog2: (a: number) => number;
    readonly floatPow: (a: number, b: number) => number;
    readonly floatSin: (a: number) => number;
    readonly floatSinh: (a: number) => number;
    readonly floatTan: (a: number) => number;
    readonly floatTanh: (a: number) => number;
    readonly growthPastHeadroom: () => number;
    readonly installPanicHook: () => void;
    readonly isostep_job_reply: () => number;
    readonly isostep_job_reserve: (a: number) => number;
    readonly isostep_job_run: () => number;
    readonly moveTowards: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly normalize: (a: number, b: number) => number;
    readonly openJournal: (a: number) => void;
    readonly projectOnto: (a: number, b: number, c: number, d: number) => number;
    readonly randomInput: (a: any, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly rawfixedstep_advance: (a: number, b: number) => number;
    readonly rawfixedstep_fraction: (a: number) => number;
    readonly rawfixedstep_new: (a: number, b: number) => number;
    readonly rawguest_closeReason: (a: number) => number;
    readonly rawguest_command: (a: number, b: any) => [number, number, number];
    readonly rawguest_handOver: (a: number, b: number, c: number) => [number, number, number, number];
    readonly rawguest_interpolated: (a: number, b: number) => [number, number];
    readonly rawguest_leave: (a: number, b: any) => void;
    readonly rawguest_name: (a: number) => [number, number];
    readonly rawguest_new: (a: any, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawguest_progress: (a: number) => number;
    readonly rawguest_receive: (a: number, b: number, c: number) => void;
    readonly rawguest_setInputDelay: (a: number, b: number) => void;
    readonly rawguest_stats: (a: number) => number;
    readonly rawguest_status: (a: number) => number;
    readonly rawguest_update: (a: number, b: any, c: number, d: any) => [number, number];
    readonly rawhost_command: (a: number, b: number, c: number, d: any) => [number, number];
    readonly rawhost_commandCount: (a: number) => number;
    readonly rawhost_create: (a: any, b: number, c: number, d: number) => [number, number, number];
    readonly rawhost_fraction: (a: number) => number;
    readonly rawhost_isPaused: (a: number) => number;
    readonly rawhost_join: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawhost_leave: (a: number, b: number, c: number) => void;
    readonly rawhost_nextUpdate: (a: number) => number;
    readonly rawhost_pause: (a: number) => void;
    readonly rawhost_players: (a: number) => [number, number];
    readonly rawhost_receive: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly rawhost_replay: (a: number) => [number, number];
    readonly rawhost_restore: (a: any, b: number, c: number, d: number) => [number, number, number];
    readonly rawhost_resume: (a: number) => void;
    readonly rawhost_save: (a: number, b: number, c: number) => [number, number];
    readonly rawhost_setInput: (a: number, b: number, c: number, d: any) => [number, number];
    readonly rawhost_setSpeed: (a: number, b: number) => [number, number];
    readonly rawhost_speed: (a: number) => number;
    readonly rawhost_stats: (a: number, b: number, c: number) => number;
    readonly rawhost_step: (a: number, b: any) => void;
    readonly rawhost_tell: (a: number, b: number, c: number, d: any) => [number, number];
    readonly rawhost_update: (a: number, b: any, c: number) => void;
    readonly rawhost_waitingFor: (a: number) => [number, number];
    readonly rawhostsetup_new: (a: any, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawidentities_body: (a: number, b: number, c: bigint) => number;
    readonly rawidentities_joint: (a: number, b: number, c: bigint) => number;
    readonly rawidentities_new: (a: number) => number;
    readonly rawidentities_ofBody: (a: number, b: number, c: number, d: number) => bigint;
    readonly rawidentities_ofJoint: (a: number, b: number, c: number) => bigint;
    readonly rawidentities_shape: (a: number, b: number, c: bigint) => number;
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
    readonly rawledger_distrustIds: (a: number, b: number) => void;
    readonly rawledger_drain: (a: number) => [number, number];
    readonly rawledger_new: (a: number) => number;
    readonly rawledger_record: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly rawledger_recordIn: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => void;
    readonly rawledger_rewind: (a: number, b: number) => void;
    readonly rawledger_settle: (a: number, b: number) => void;
    readonly rawmatchreplay_commands: (a: number) => any;
    readonly rawmatchreplay_facts: (a: number) => number;
    readonly rawmatchreplay_firstMismatch: (a: number) => [number, number];
    readonly rawmatchreplay_index: (a: number, b: any) => [number, number];
    readonly rawmatchreplay_new: (a: any, b: number, c: number, d: any, e: number, f: number, g: number) => [number, number, number];
    readonly rawmatchreplay_seek: (a: number, b: any, c: number) => [number, number];
    readonly rawmatchreplay_sendPlayers: (a: number, b: any) => void;
    readonly rawmatchreplay_step: (a: number, b: any) => [number, number, number];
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
    readonly rawsnapshot_clear: (a: number) => void;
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
    readonly rawworld_bodyContacts: (a: number, b: number) => number;
    readonly rawworld_bodyCount: (a: number) => number;
    readonly rawworld_bodyIds: (a: number) => [number, number];
    readonly rawworld_bodyMotion: (a: number, b: number) => number;
    readonly rawworld_bodyName: (a: number, b: number) => [number, number];
    readonly rawworld_bodyPoint: (a: number, b: number, c: number, d: number) => number;
    readonly rawworld_bodyPosition: (a: number, b: number) => number;
    readonly rawworld_bodySensorOverlaps: (a: number, b: number) => number;
    readonly rawworld_bodySettings: (a: number, b: number) => number;
    readonly rawworld_bodyShapes: (a: number, b: number) => number;
    readonly rawworld_bodyState: (a: number, b: number) => number;
    readonly rawworld_bodyType: (a: number, b: number) => number;
    readonly rawworld_bodyUserData: (a: number, b: number) => number;
    readonly rawworld_capture: (a: number) => number;
    readonly rawworld_carryEvents: (a: number, b: number, c: number) => void;
    readonly rawworld_castRay: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawworld_castRayAll: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawworld_castShape: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly rawworld_castShapeAll: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly rawworld_changes: (a: number, b: number) => number;
    readonly rawworld_checksum: (a: number) => bigint;
    readonly rawworld_clear: (a: number) => void;
    readonly rawworld_counterparts: (a: number, b: number) => [number, number];
    readonly rawworld_create: (a: number, b: number) => [number, number, number];
    readonly rawworld_debugLines: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly rawworld_digestOfGenerator: (a: number) => bigint;
    readonly rawworld_editBody: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawworld_editJoint: (a: number, b: number, c: number, d: number) => [number, number];
    readonly rawworld_editWorld: (a: number, b: number, c: number) => [number, number];
    readonly rawworld_events: (a: number) => [number, number];
    readonly rawworld_exchange: (a: number, b: number) => void;
    readonly rawworld_figure: (a: number, b: number) => [number, number, number, number];
    readonly rawworld_findBody: (a: number, b: number, c: number) => number;
    readonly rawworld_findJoint: (a: number, b: number, c: number) => number;
    readonly rawworld_followWithProxy: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly rawworld_fromScene: (a: number, b: number) => [number, number, number];
    readonly rawworld_fromSnapshot: (a: number) => number;
    readonly rawworld_hasBody: (a: number, b: number) => number;
    readonly rawworld_hasJoint: (a: number, b: number) => number;
    readonly rawworld_hash: (a: number) => [number, number];
    readonly rawworld_isRecording: (a: number) => number;
    readonly rawworld_jointIds: (a: number) => [number, number];
    readonly rawworld_jointName: (a: number, b: number) => [number, number];
    readonly rawworld_jointSettings: (a: number, b: number) => [number, number, number];
    readonly rawworld_jointState: (a: number, b: number) => [number, number, number];
    readonly rawworld_markChanged: (a: number, b: number) => void;
    readonly rawworld_moveCharacter: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly rawworld_nearest: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number];
    readonly rawworld_nextId: (a: number) => number;
    readonly rawworld_overlapBox: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawworld_overlapCircle: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly rawworld_overlapShape: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly rawworld_pastPlacement: (a: number, b: number) => number;
    readonly rawworld_picture: (a: number) => [number, number];
    readonly rawworld_poses: (a: number) => [number, number];
    readonly rawworld_prepareForViews: (a: number, b: number, c: number, d: number) => [number, number];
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
    readonly rawworld_viewOf: (a: number, b: number, c: number) => number;
    readonly readDesync: (a: number, b: number) => [number, number, number];
    readonly reflect: (a: number, b: number, c: number, d: number) => number;
    readonly resetHeadroom: () => void;
    readonly rotate: (a: number, b: number, c: number) => number;
    readonly rulesVersion: () => number;
    readonly takePanic: () => [number, number];
    readonly withLength: (a: number, b: number, c: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
