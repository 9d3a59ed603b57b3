/* @ts-self-types="./isostep.d.ts" */

/**
 * What to read of a body.
 * @enum {0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}
 */
export const BodyPart = Object.freeze({
    Motion: 0, "0": "Motion",
    State: 1, "1": "State",
    Type: 2, "2": "Type",
    UserData: 3, "3": "UserData",
    Settings: 4, "4": "Settings",
    /**
     * The index and definition of each.
     */
    Shapes: 5, "5": "Shapes",
    Contacts: 6, "6": "Contacts",
    SensorOverlaps: 7, "7": "SensorOverlaps",
});

/**
 * What `RawMatch.call` does. One export serves all, since each costs about 150 bytes of the gzipped module.
 * @enum {0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10}
 */
export const MatchCall = Object.freeze({
    /**
     * With the game's version, and the tick, the tick rate, the checksum interval and whether to record.
     */
    OpenHost: 0, "0": "OpenHost",
    /**
     * With the game's version, and the longest prediction and the largest state.
     */
    OpenGuest: 1, "1": "OpenGuest",
    /**
     * With the game's version and the replay. Returns its rules version.
     */
    OpenReplay: 2, "2": "OpenReplay",
    /**
     * With the role: a player, a spectator or a local player.
     */
    Join: 3, "3": "Join",
    Leave: 4, "4": "Leave",
    Receive: 5, "5": "Receive",
    SetInput: 6, "6": "SetInput",
    /**
     * With the time, and on a guest its input and the input delay. A replay plays a tick.
     */
    Update: 7, "7": "Update",
    Stats: 8, "8": "Stats",
    /**
     * Answers with the host's players, or the guest's own name.
     */
    Names: 9, "9": "Names",
    /**
     * Answers with the host's replay.
     */
    Replay: 10, "10": "Replay",
});

export class RawFixedStep {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawFixedStepFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawfixedstep_free(ptr, 0);
    }
    /**
     * @param {number} elapsed
     * @returns {number}
     */
    advance(elapsed) {
        const ret = wasm.rawfixedstep_advance(this.__wbg_ptr, elapsed);
        return ret >>> 0;
    }
    /**
     * @returns {number}
     */
    fraction() {
        const ret = wasm.rawfixedstep_fraction(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {number} tick_rate
     * @param {number | null} [max_steps]
     */
    constructor(tick_rate, max_steps) {
        const ret = wasm.rawfixedstep_new(tick_rate, isLikeNone(max_steps) ? Number.MAX_SAFE_INTEGER : (max_steps) >>> 0);
        this.__wbg_ptr = ret;
        RawFixedStepFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) RawFixedStep.prototype[Symbol.dispose] = RawFixedStep.prototype.free;

export class RawInputQueue {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawInputQueueFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawinputqueue_free(ptr, 0);
    }
    /**
     * @returns {number}
     */
    acknowledged() {
        const ret = wasm.rawinputqueue_acknowledged(this.__wbg_ptr);
        return ret >>> 0;
    }
    constructor() {
        const ret = wasm.rawinputqueue_new();
        this.__wbg_ptr = ret;
        RawInputQueueFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {number} number
     * @param {any} input
     */
    receive(number, input) {
        wasm.rawinputqueue_receive(this.__wbg_ptr, number, input);
    }
    /**
     * @returns {any}
     */
    take() {
        const ret = wasm.rawinputqueue_take(this.__wbg_ptr);
        return ret;
    }
}
if (Symbol.dispose) RawInputQueue.prototype[Symbol.dispose] = RawInputQueue.prototype.free;

export class RawInterpolator {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawInterpolatorFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawinterpolator_free(ptr, 0);
    }
    /**
     * @param {number} now
     */
    advance(now) {
        wasm.rawinterpolator_advance(this.__wbg_ptr, now);
    }
    /**
     * @returns {number}
     */
    delay() {
        const ret = wasm.rawinterpolator_delay(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {string} id
     * @returns {Float64Array | undefined}
     */
    get(id) {
        const ptr0 = passStringToWasm0(id, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawinterpolator_get(this.__wbg_ptr, ptr0, len0);
        let v2;
        if (ret[0] !== 0) {
            v2 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        }
        return v2;
    }
    /**
     * @returns {string[]}
     */
    ids() {
        const ret = wasm.rawinterpolator_ids(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} tick_rate
     * @param {number} delay
     * @param {number} max_delay
     * @param {number} max_extrapolation
     * @param {number} teleport
     */
    constructor(tick_rate, delay, max_delay, max_extrapolation, teleport) {
        const ret = wasm.rawinterpolator_new(tick_rate, delay, max_delay, max_extrapolation, teleport);
        this.__wbg_ptr = ret;
        RawInterpolatorFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {number} tick
     * @param {number} now
     * @param {string[]} ids
     * @param {Float64Array | number[]} numbers
     */
    push(tick, now, ids, numbers) {
        const val3 = +tick;
        const val4 = +now;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayJsValueToWasm0(ids, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayF64ToWasm0(numbers, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__externref_drop_slice(ptr0, len0); wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        wasm.rawinterpolator_push(this.__wbg_ptr, val3, val4, ptr0, len0, ptr1, len1);
    }
    /**
     * @returns {number | undefined}
     */
    renderTime() {
        const ret = wasm.rawinterpolator_renderTime(this.__wbg_ptr);
        return ret[0] === 0 ? undefined : ret[1];
    }
    /**
     * @param {number} now
     * @returns {number | undefined}
     */
    serverTime(now) {
        const ret = wasm.rawinterpolator_serverTime(this.__wbg_ptr, now);
        return ret[0] === 0 ? undefined : ret[1];
    }
}
if (Symbol.dispose) RawInterpolator.prototype[Symbol.dispose] = RawInterpolator.prototype.free;

export class RawLedger {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawLedgerFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawledger_free(ptr, 0);
    }
    /**
     * @param {number} since
     * @param {number} through
     * @param {Float64Array | number[]} ticks
     * @param {string[]} keys
     * @param {any[]} events
     */
    correct(since, through, ticks, keys, events) {
        const val4 = +since;
        const val5 = +through;
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passArrayF64ToWasm0(ticks, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayJsValueToWasm0(keys, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passArrayJsValueToWasm0(events, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__externref_drop_slice(ptr2, len2); wasm.__wbindgen_free(ptr2, len2 * 4, 4); }
            if (ptr1) { wasm.__externref_drop_slice(ptr1, len1); wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        wasm.rawledger_correct(this.__wbg_ptr, val4, val5, ptr0, len0, ptr1, len1, ptr2, len2);
    }
    /**
     * Pairs of a status and an event.
     * @returns {any[]}
     */
    drain() {
        const ret = wasm.rawledger_drain(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} tolerance
     */
    constructor(tolerance) {
        const ret = wasm.rawledger_new(tolerance);
        this.__wbg_ptr = ret;
        RawLedgerFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {number} tick
     * @param {string[]} keys
     * @param {any[]} events
     */
    record(tick, keys, events) {
        const val3 = +tick;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayJsValueToWasm0(keys, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayJsValueToWasm0(events, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__externref_drop_slice(ptr1, len1); wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__externref_drop_slice(ptr0, len0); wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        wasm.rawledger_record(this.__wbg_ptr, val3, ptr0, len0, ptr1, len1);
    }
    /**
     * @param {number} tick
     */
    rewind(tick) {
        wasm.rawledger_rewind(this.__wbg_ptr, tick);
    }
    /**
     * @param {number} tick
     */
    settle(tick) {
        wasm.rawledger_settle(this.__wbg_ptr, tick);
    }
}
if (Symbol.dispose) RawLedger.prototype[Symbol.dispose] = RawLedger.prototype.free;

/**
 * A host, a guest or a replay.
 */
export class RawMatch {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawMatchFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawmatch_free(ptr, 0);
    }
    /**
     * `text` is a player's name, unless the call says otherwise. There are always four `values`.
     * @param {any} game
     * @param {MatchCall} call
     * @param {string} text
     * @param {Uint8Array | number[]} bytes
     * @param {Float64Array | number[]} values
     * @returns {Float64Array}
     */
    call(game, call, text, bytes, values) {
        const val4 = +call;
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passArrayF64ToWasm0(values, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 8, 8); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.rawmatch_call(this.__wbg_ptr, game, val4, ptr0, len0, ptr1, len1, ptr2, len2);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v5 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v5;
    }
    constructor() {
        const ret = wasm.rawmatch_new();
        this.__wbg_ptr = ret;
        RawMatchFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) RawMatch.prototype[Symbol.dispose] = RawMatch.prototype.free;

export class RawPredictor {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawPredictorFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawpredictor_free(ptr, 0);
    }
    /**
     * @returns {number}
     */
    acknowledged() {
        const ret = wasm.rawpredictor_acknowledged(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @param {number} elapsed
     */
    fade(elapsed) {
        wasm.rawpredictor_fade(this.__wbg_ptr, elapsed);
    }
    /**
     * @param {RawWorld} world
     * @param {number} body
     * @param {number} fraction
     * @returns {Float64Array}
     */
    motion(world, body, fraction) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawpredictor_motion(this.__wbg_ptr, world.__wbg_ptr, body, fraction);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} capacity
     * @param {number} half_life
     * @param {number | null} [snap_distance]
     */
    constructor(capacity, half_life, snap_distance) {
        const ret = wasm.rawpredictor_new(capacity, half_life, !isLikeNone(snap_distance), isLikeNone(snap_distance) ? 0 : snap_distance);
        this.__wbg_ptr = ret;
        RawPredictorFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * The next input, as a list of one or none. After a rollback the caller loads the game's state itself.
     * @param {RawWorld} world
     * @param {string} game
     * @returns {any[]}
     */
    nextStep(world, game) {
        _assertClass(world, RawWorld);
        const ptr0 = passStringToWasm0(game, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawpredictor_nextStep(this.__wbg_ptr, world.__wbg_ptr, ptr0, len0);
        var v2 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v2;
    }
    /**
     * @param {any} input
     * @returns {boolean}
     */
    push(input) {
        const ret = wasm.rawpredictor_push(this.__wbg_ptr, input);
        return ret !== 0;
    }
    /**
     * Whether it was as predicted, unless it is outdated.
     * @param {RawSnapshot} snapshot
     * @param {string} game
     * @param {number} acknowledged
     * @returns {boolean | undefined}
     */
    reconcile(snapshot, game, acknowledged) {
        _assertClass(snapshot, RawSnapshot);
        const val2 = +acknowledged;
        const ptr0 = passStringToWasm0(game, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawpredictor_reconcile(this.__wbg_ptr, snapshot.__wbg_ptr, ptr0, len0, val2);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] === 0xFFFFFF ? undefined : ret[0] !== 0;
    }
    /**
     * @returns {number}
     */
    rollbacks() {
        const ret = wasm.rawpredictor_rollbacks(this.__wbg_ptr);
        return ret;
    }
    /**
     * @returns {any[]}
     */
    unacknowledged() {
        const ret = wasm.rawpredictor_unacknowledged(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
}
if (Symbol.dispose) RawPredictor.prototype[Symbol.dispose] = RawPredictor.prototype.free;

export class RawReplay {
    static __wrap(ptr) {
        const obj = Object.create(RawReplay.prototype);
        obj.__wbg_ptr = ptr;
        RawReplayFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawReplayFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawreplay_free(ptr, 0);
    }
    /**
     * @param {Uint8Array | number[]} bytes
     * @returns {RawReplay}
     */
    static open(bytes) {
        const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawreplay_open(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawReplay.__wrap(ret[0]);
    }
    /**
     * The recorded state. The first tick has one, and so does each keyframe.
     * @param {number} tick
     * @returns {RawSnapshot | undefined}
     */
    state(tick) {
        const ret = wasm.rawreplay_state(this.__wbg_ptr, tick);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] === 0 ? undefined : RawSnapshot.__wrap(ret[0]);
    }
    /**
     * Steps with the commands of the next tick, and returns whether that led to the recorded hash. A command fails
     * only in a world that has left the recording, so it is skipped.
     * @param {RawWorld} raw
     * @returns {boolean}
     */
    step(raw) {
        _assertClass(raw, RawWorld);
        const ret = wasm.rawreplay_step(this.__wbg_ptr, raw.__wbg_ptr);
        return ret !== 0;
    }
}
if (Symbol.dispose) RawReplay.prototype[Symbol.dispose] = RawReplay.prototype.free;

export class RawSmoother {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawSmootherFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawsmoother_free(ptr, 0);
    }
    /**
     * @param {RawWorld} world
     * @param {number} cue
     * @param {number} elapsed
     */
    follow(world, cue, elapsed) {
        _assertClass(world, RawWorld);
        wasm.rawsmoother_follow(this.__wbg_ptr, world.__wbg_ptr, cue, elapsed);
    }
    /**
     * @param {RawWorld} world
     * @param {number} body
     * @param {number} fraction
     * @returns {Float64Array}
     */
    motion(world, body, fraction) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawsmoother_motion(this.__wbg_ptr, world.__wbg_ptr, body, fraction);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} half_life
     * @param {number | null} [snap_distance]
     */
    constructor(half_life, snap_distance) {
        const ret = wasm.rawsmoother_new(half_life, !isLikeNone(snap_distance), isLikeNone(snap_distance) ? 0 : snap_distance);
        this.__wbg_ptr = ret;
        RawSmootherFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) RawSmoother.prototype[Symbol.dispose] = RawSmoother.prototype.free;

export class RawSnapshot {
    static __wrap(ptr) {
        const obj = Object.create(RawSnapshot.prototype);
        obj.__wbg_ptr = ptr;
        RawSnapshotFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawSnapshotFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawsnapshot_free(ptr, 0);
    }
    /**
     * @param {Uint8Array | number[]} delta
     * @returns {RawSnapshot}
     */
    applyDelta(delta) {
        const ptr0 = passArray8ToWasm0(delta, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawsnapshot_applyDelta(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawSnapshot.__wrap(ret[0]);
    }
    /**
     * @returns {bigint}
     */
    checksum() {
        const ret = wasm.rawsnapshot_checksum(this.__wbg_ptr);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @returns {RawSnapshot}
     */
    copy() {
        const ret = wasm.rawsnapshot_copy(this.__wbg_ptr);
        return RawSnapshot.__wrap(ret);
    }
    /**
     * @param {RawSnapshot} base
     * @returns {Uint8Array}
     */
    deltaFrom(base) {
        _assertClass(base, RawSnapshot);
        const ret = wasm.rawsnapshot_deltaFrom(this.__wbg_ptr, base.__wbg_ptr);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
    /**
     * @param {RawSnapshot} other
     * @returns {string[]}
     */
    diff(other) {
        _assertClass(other, RawSnapshot);
        const ret = wasm.rawsnapshot_diff(this.__wbg_ptr, other.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {Uint8Array | number[]} bytes
     * @returns {RawSnapshot}
     */
    static fromBytes(bytes) {
        const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawsnapshot_fromBytes(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawSnapshot.__wrap(ret[0]);
    }
    /**
     * As `apply_delta`, on a base of its own. If this runs out of memory, all that it allocated is garbage.
     * @param {Uint8Array | number[]} delta
     * @param {Uint8Array | number[]} base
     * @returns {RawSnapshot}
     */
    static fromDelta(delta, base) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray8ToWasm0(delta, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(base, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.rawsnapshot_fromDelta(ptr0, len0, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawSnapshot.__wrap(ret[0]);
    }
    /**
     * @param {number} rules
     * @returns {string}
     */
    hashUnder(rules) {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.rawsnapshot_hashUnder(this.__wbg_ptr, rules);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @returns {string}
     */
    hash() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.rawsnapshot_hash(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @returns {number}
     */
    tick() {
        const ret = wasm.rawsnapshot_tick(this.__wbg_ptr);
        return ret;
    }
    /**
     * @returns {Uint8Array}
     */
    toBytes() {
        const ret = wasm.rawsnapshot_toBytes(this.__wbg_ptr);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
}
if (Symbol.dispose) RawSnapshot.prototype[Symbol.dispose] = RawSnapshot.prototype.free;

export class RawWorld {
    static __wrap(ptr) {
        const obj = Object.create(RawWorld.prototype);
        obj.__wbg_ptr = ptr;
        RawWorldFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawWorldFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawworld_free(ptr, 0);
    }
    /**
     * @param {Float64Array | number[]} def
     * @returns {number}
     */
    addJoint(def) {
        const ptr0 = passArrayF64ToWasm0(def, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_addJoint(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * Returns the shape's index.
     * @param {number} id
     * @param {Float64Array | number[]} def
     * @returns {number}
     */
    addShape(id, def) {
        const val2 = +id;
        const ptr0 = passArrayF64ToWasm0(def, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_addShape(this.__wbg_ptr, val2, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0];
    }
    /**
     * @param {string} name
     * @param {Uint8Array | number[]} bytes
     */
    attach(name, bytes) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        wasm.rawworld_attach(this.__wbg_ptr, ptr0, len0, ptr1, len1);
    }
    /**
     * @returns {number}
     */
    bodyCount() {
        const ret = wasm.rawworld_bodyCount(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * 0 if there is no such body.
     * @param {number} id
     * @param {BodyPart} part
     * @returns {number}
     */
    body(id, part) {
        const ret = wasm.rawworld_body(this.__wbg_ptr, id, part);
        return ret >>> 0;
    }
    /**
     * Gives a world that has just been restored the events that led to its state, as `events` wrote them.
     * @param {Float64Array | number[]} events
     */
    carryEvents(events) {
        const ptr0 = passArrayF64ToWasm0(events, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.rawworld_carryEvents(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * Without a shape it is a ray.
     * @param {Float64Array | number[] | null | undefined} shape
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null | undefined} seen
     * @param {boolean} all
     * @returns {number}
     */
    cast(shape, x, y, to_x, to_y, seen, all) {
        const val3 = +x;
        const val4 = +y;
        const val5 = +to_x;
        const val6 = +to_y;
        const val7 = +all;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = isLikeNone(shape) ? 0 : passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.rawworld_cast(this.__wbg_ptr, ptr0, len0, val3, val4, val5, val6, ptr1, len1, val7);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * The address of a count and that many numbers, good until the next call: the id and motion of each body
     * that has changed, with NaN for the motion of one that is gone.
     * @param {boolean} with_motion
     * @returns {number}
     */
    changes(with_motion) {
        const ret = wasm.rawworld_changes(this.__wbg_ptr, with_motion);
        return ret >>> 0;
    }
    /**
     * @returns {bigint}
     */
    checksum() {
        const ret = wasm.rawworld_checksum(this.__wbg_ptr);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {Float64Array | number[]} def
     * @returns {RawWorld}
     */
    static create(def) {
        const ptr0 = passArrayF64ToWasm0(def, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_create(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawWorld.__wrap(ret[0]);
    }
    /**
     * The address of an [answer](super::answer): the count of lines, and then for each polyline its count of lines,
     * its colour, its body and its points.
     *
     * `view` is two corners, or empty.
     * @param {Float64Array | number[]} view
     * @param {boolean} shapes
     * @param {boolean} joints
     * @param {boolean} contacts
     * @param {boolean} bounds
     * @returns {number}
     */
    debugLines(view, shapes, joints, contacts, bounds) {
        const val2 = +shapes;
        const val3 = +joints;
        const val4 = +contacts;
        const val5 = +bounds;
        const ptr0 = passArrayF64ToWasm0(view, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_debugLines(this.__wbg_ptr, ptr0, len0, val2, val3, val4, val5);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @param {Float64Array | number[]} edit
     */
    editBody(id, edit) {
        const val2 = +id;
        const ptr0 = passArrayF64ToWasm0(edit, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_editBody(this.__wbg_ptr, val2, ptr0, len0);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {number} id
     * @param {Float64Array | number[]} edit
     */
    editJoint(id, edit) {
        const val2 = +id;
        const ptr0 = passArrayF64ToWasm0(edit, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_editJoint(this.__wbg_ptr, val2, ptr0, len0);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {Float64Array | number[]} command
     */
    editWorld(command) {
        const ptr0 = passArrayF64ToWasm0(command, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_editWorld(this.__wbg_ptr, ptr0, len0);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @returns {Float64Array}
     */
    events() {
        const ret = wasm.rawworld_events(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {string} name
     * @param {boolean} is_joint
     * @returns {number | undefined}
     */
    find(name, is_joint) {
        const val2 = +is_joint;
        const ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_find(this.__wbg_ptr, ptr0, len0, val2);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
    /**
     * Takes the proxy's shapes and its body, and returns its body. Without an angle the remote body is gone.
     * @param {Float64Array | number[]} shapes
     * @param {number | null | undefined} body
     * @param {number} x
     * @param {number} y
     * @param {number | null} [angle]
     * @returns {number | undefined}
     */
    followWithProxy(shapes, body, x, y, angle) {
        const val2 = +(isLikeNone(body) ? Number.MAX_SAFE_INTEGER : (body) >>> 0);
        const val3 = +x;
        const val4 = +y;
        const val5 = +(isLikeNone(angle) ? 0 : angle);
        const ptr0 = passArrayF64ToWasm0(shapes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_followWithProxy(this.__wbg_ptr, ptr0, len0, val2, val3, val4, !isLikeNone(angle), val5);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] === Number.MAX_SAFE_INTEGER ? undefined : ret[0];
    }
    /**
     * @param {Uint8Array | number[]} bytes
     * @returns {RawWorld}
     */
    static fromScene(bytes) {
        const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_fromScene(ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawWorld.__wrap(ret[0]);
    }
    /**
     * @param {RawSnapshot} snapshot
     * @returns {RawWorld}
     */
    static fromSnapshot(snapshot) {
        _assertClass(snapshot, RawSnapshot);
        const ret = wasm.rawworld_fromSnapshot(snapshot.__wbg_ptr);
        return RawWorld.__wrap(ret);
    }
    /**
     * @param {number} id
     * @param {boolean} is_joint
     * @returns {boolean}
     */
    has(id, is_joint) {
        const ret = wasm.rawworld_has(this.__wbg_ptr, id, is_joint);
        return ret !== 0;
    }
    /**
     * @returns {string}
     */
    hash() {
        let deferred1_0;
        let deferred1_1;
        try {
            const ret = wasm.rawworld_hash(this.__wbg_ptr);
            deferred1_0 = ret[0];
            deferred1_1 = ret[1];
            return getStringFromWasm0(ret[0], ret[1]);
        } finally {
            wasm.__wbindgen_free(deferred1_0, deferred1_1, 1);
        }
    }
    /**
     * @param {boolean} of_joints
     * @returns {Float64Array}
     */
    ids(of_joints) {
        const ret = wasm.rawworld_ids(this.__wbg_ptr, of_joints);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @returns {boolean}
     */
    isRecording() {
        const ret = wasm.rawworld_isRecording(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    jointSettings(id) {
        const ret = wasm.rawworld_jointSettings(this.__wbg_ptr, id);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * Its kind and its state.
     * @param {number} id
     * @returns {number}
     */
    joint(id) {
        const ret = wasm.rawworld_joint(this.__wbg_ptr, id);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * Has this body listed among the next changes.
     * @param {number} id
     */
    markChanged(id) {
        wasm.rawworld_markChanged(this.__wbg_ptr, id);
    }
    /**
     * Returns the movement, then its ground if it has one, and its hits.
     * @param {number} id
     * @param {Float64Array | number[]} numbers
     * @returns {number}
     */
    moveCharacter(id, numbers) {
        const val2 = +id;
        const ptr0 = passArrayF64ToWasm0(numbers, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_moveCharacter(this.__wbg_ptr, val2, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {number} id
     * @param {boolean} is_joint
     * @returns {string | undefined}
     */
    name(id, is_joint) {
        const ret = wasm.rawworld_name(this.__wbg_ptr, id, is_joint);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * @returns {number}
     */
    nextId() {
        const ret = wasm.rawworld_nextId(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * Without a shape it is the box between the two points.
     * @param {Float64Array | number[] | null | undefined} shape
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    overlap(shape, x, y, to_x, to_y, seen) {
        const val3 = +x;
        const val4 = +y;
        const val5 = +to_x;
        const val6 = +to_y;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = isLikeNone(shape) ? 0 : passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.rawworld_overlap(this.__wbg_ptr, ptr0, len0, val3, val4, val5, val6, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * For each body: its id, x, y and angle; 0, 1, 2 or 3 if it is static, kinematic, dynamic or asleep; and a
     * digest of its shapes. Then x and y of both anchors of each joint.
     * @returns {Float64Array}
     */
    picture() {
        const ret = wasm.rawworld_picture(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * @param {number} id
     * @param {number} x
     * @param {number} y
     * @returns {number}
     */
    point(id, x, y) {
        const ret = wasm.rawworld_point(this.__wbg_ptr, id, x, y);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @returns {Float64Array}
     */
    poses() {
        const ret = wasm.rawworld_poses(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
    }
    /**
     * The address of its x and y, or 0 if there is no such body. It is the commonest read, so it takes no detour.
     * @param {number} id
     * @returns {number}
     */
    position(id) {
        const ret = wasm.rawworld_position(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} bound
     * @returns {number}
     */
    randomBelow(bound) {
        const ret = wasm.rawworld_randomBelow(this.__wbg_ptr, bound);
        return ret >>> 0;
    }
    /**
     * @returns {number}
     */
    random() {
        const ret = wasm.rawworld_random(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {number} through
     * @returns {Uint8Array | undefined}
     */
    replay(through) {
        const ret = wasm.rawworld_replay(this.__wbg_ptr, through);
        let v1;
        if (ret[0] !== 0) {
            v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * @param {RawSnapshot} snapshot
     */
    restore(snapshot) {
        _assertClass(snapshot, RawSnapshot);
        wasm.rawworld_restore(this.__wbg_ptr, snapshot.__wbg_ptr);
    }
    /**
     * @param {RawSnapshot} snapshot
     */
    saveInto(snapshot) {
        _assertClass(snapshot, RawSnapshot);
        wasm.rawworld_saveInto(this.__wbg_ptr, snapshot.__wbg_ptr);
    }
    /**
     * @returns {number}
     */
    settings() {
        const ret = wasm.rawworld_settings(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {RawSnapshot}
     */
    snapshot() {
        const ret = wasm.rawworld_snapshot(this.__wbg_ptr);
        return RawSnapshot.__wrap(ret);
    }
    /**
     * @param {Float64Array | number[]} def
     * @returns {number}
     */
    spawn(def) {
        const ptr0 = passArrayF64ToWasm0(def, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_spawn(this.__wbg_ptr, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {number | null} [window]
     */
    startRecording(window) {
        wasm.rawworld_startRecording(this.__wbg_ptr, isLikeNone(window) ? Number.MAX_SAFE_INTEGER : (window) >>> 0);
    }
    /**
     * An input of the scene that is refused, say because the game has removed its body, is thrown only after
     * the step has been taken without it. The world would otherwise be stuck on that tick.
     */
    step() {
        const ret = wasm.rawworld_step(this.__wbg_ptr);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    stopRecording() {
        wasm.rawworld_stopRecording(this.__wbg_ptr);
    }
    /**
     * @returns {number}
     */
    tick() {
        const ret = wasm.rawworld_tick(this.__wbg_ptr);
        return ret;
    }
}
if (Symbol.dispose) RawWorld.prototype[Symbol.dispose] = RawWorld.prototype.free;

/**
 * @enum {0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}
 */
export const ScalarFunction = Object.freeze({
    Sin: 0, "0": "Sin",
    Cos: 1, "1": "Cos",
    Tan: 2, "2": "Tan",
    Asin: 3, "3": "Asin",
    Acos: 4, "4": "Acos",
    Atan2: 5, "5": "Atan2",
    Exp: 6, "6": "Exp",
    Ln: 7, "7": "Ln",
    Pow: 8, "8": "Pow",
    Hypot: 9, "9": "Hypot",
});

/**
 * @enum {0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}
 */
export const VectorFunction = Object.freeze({
    Normalize: 0, "0": "Normalize",
    WithLength: 1, "1": "WithLength",
    ClampLength: 2, "2": "ClampLength",
    MoveTowards: 3, "3": "MoveTowards",
    Rotate: 4, "4": "Rotate",
    AngleTo: 5, "5": "AngleTo",
    ProjectOnto: 6, "6": "ProjectOnto",
    Reflect: 7, "7": "Reflect",
});

/**
 * @param {Uint8Array | number[]} bytes
 * @returns {bigint}
 */
export function checksum(bytes) {
    const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.checksum(ptr0, len0);
    return BigInt.asUintN(64, ret);
}

/**
 * @returns {number}
 */
export function rulesVersion() {
    const ret = wasm.rulesVersion();
    return ret >>> 0;
}

/**
 * @param {ScalarFunction} _function
 * @param {number} first
 * @param {number} second
 * @returns {number}
 */
export function scalarFunction(_function, first, second) {
    const ret = wasm.scalarFunction(_function, first, second);
    return ret;
}

/**
 * Returns a vector. An angle is its x.
 * @param {VectorFunction} _function
 * @param {number} x
 * @param {number} y
 * @param {number} other_x
 * @param {number} other_y
 * @param {number} scalar
 * @returns {Float64Array}
 */
export function vectorFunction(_function, x, y, other_x, other_y, scalar) {
    const ret = wasm.vectorFunction(_function, x, y, other_x, other_y, scalar);
    var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
    wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
    return v1;
}
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg_Error_208446807d0d1e30: function(arg0, arg1) {
            const ret = Error(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg___wbindgen_string_get_7ce8eee7fd327545: function(arg0, arg1) {
            const obj = arg1;
            const ret = typeof(obj) === 'string' ? obj : undefined;
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg___wbindgen_throw_4c88d8bf264fd984: function(arg0, arg1) {
            throw new Error(getStringFromWasm0(arg0, arg1));
        },
        __wbg_accepts_c8dc05c615fa97ae: function(arg0, arg1, arg2, arg3, arg4) {
            const ret = arg0.accepts(getStringFromWasm0(arg1, arg2), getArrayU8FromWasm0(arg3, arg4));
            return ret;
        },
        __wbg_answer_8d203f738e62d3ba: function(arg0, arg1, arg2, arg3, arg4) {
            arg0.answer(getStringFromWasm0(arg1, arg2), getArrayU8FromWasm0(arg3, arg4));
        },
        __wbg_bytes_de0f84a23ed603d6: function(arg0, arg1, arg2) {
            const ret = arg1.bytes(arg2 >>> 0);
            const ptr1 = passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_checksum_45f9e4713910e6d1: function(arg0, arg1) {
            const ret = arg0.checksum(arg1 >>> 0);
            return ret;
        },
        __wbg_cue_8eff107b51b4e96d: function(arg0, arg1, arg2) {
            arg0.cue(arg1 >>> 0, arg2);
        },
        __wbg_desync_a50f3349f588e587: function(arg0, arg1, arg2, arg3, arg4, arg5) {
            arg0.desync(arg1, getArrayU8FromWasm0(arg2, arg3), getArrayU8FromWasm0(arg4, arg5));
        },
        __wbg_load_fc334ec41ba6d1c4: function(arg0, arg1, arg2) {
            const ret = arg0.load(getArrayU8FromWasm0(arg1, arg2));
            return ret;
        },
        __wbg_report_8b6a2db5817115e9: function(arg0, arg1, arg2, arg3, arg4) {
            arg0.report(getStringFromWasm0(arg1, arg2), arg3 >>> 0, arg4);
        },
        __wbg_restore_7ffd874e29111480: function(arg0, arg1) {
            arg0.restore(arg1 >>> 0);
        },
        __wbg_save_e5f17b43c04870d5: function(arg0, arg1) {
            arg0.save(arg1 >>> 0);
        },
        __wbg_send_2826d27002df3068: function(arg0, arg1, arg2, arg3, arg4) {
            arg0.send(getStringFromWasm0(arg1, arg2), getArrayU8FromWasm0(arg3, arg4));
        },
        __wbg_setPlayer_63061ca4ed24fa92: function(arg0, arg1, arg2, arg3, arg4, arg5) {
            arg0.setPlayer(arg1 >>> 0, getStringFromWasm0(arg2, arg3), getArrayU8FromWasm0(arg4, arg5));
        },
        __wbg_step_e112157a0fea2320: function(arg0, arg1, arg2) {
            arg0.step(arg1, arg2 >>> 0);
        },
        __wbindgen_generic_0000000000000001: function(arg0, arg1) {
            // Cast intrinsic for `Ref(String) -> Externref`.
            const ret = getStringFromWasm0(arg0, arg1);
            return ret;
        },
        __wbindgen_init_externref_table: function() {
            const table = wasm.__wbindgen_externrefs;
            table.set(0, undefined);
            table.set(1024, undefined);
            table.set(1025, null);
            table.set(1026, true);
            table.set(1027, false);
        },
    };
    return {
        __proto__: null,
        "./isostep_bg.js": import0,
    };
}

const RawFixedStepFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawfixedstep_free(ptr, 1));
const RawInputQueueFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawinputqueue_free(ptr, 1));
const RawInterpolatorFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawinterpolator_free(ptr, 1));
const RawLedgerFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawledger_free(ptr, 1));
const RawMatchFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawmatch_free(ptr, 1));
const RawPredictorFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawpredictor_free(ptr, 1));
const RawReplayFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawreplay_free(ptr, 1));
const RawSmootherFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawsmoother_free(ptr, 1));
const RawSnapshotFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawsnapshot_free(ptr, 1));
const RawWorldFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawworld_free(ptr, 1));

function addToExternrefTable0(obj) {
    const idx = wasm.__externref_table_alloc();
    wasm.__wbindgen_externrefs.set(idx, obj);
    return idx;
}

function _assertClass(instance, klass) {
    if (!(instance instanceof klass)) {
        throw new Error(`expected instance of ${klass.name}`);
    }
}

function getArrayF64FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getFloat64ArrayMemory0().subarray(ptr / 8, ptr / 8 + len);
}

function getArrayJsValueFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    const mem = getDataViewMemory0();
    const result = [];
    for (let i = ptr; i < ptr + 4 * len; i += 4) {
        result.push(wasm.__wbindgen_externrefs.get(mem.getUint32(i, true)));
    }
    wasm.__externref_drop_slice(ptr, len);
    return result;
}

function getArrayU8FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint8ArrayMemory0().subarray(ptr / 1, ptr / 1 + len);
}

let cachedDataViewMemory0 = null;
function getDataViewMemory0() {
    if (cachedDataViewMemory0 === null || cachedDataViewMemory0.buffer.detached === true || (cachedDataViewMemory0.buffer.detached === undefined && cachedDataViewMemory0.buffer !== wasm.memory.buffer)) {
        cachedDataViewMemory0 = new DataView(wasm.memory.buffer);
    }
    return cachedDataViewMemory0;
}

let cachedFloat64ArrayMemory0 = null;
function getFloat64ArrayMemory0() {
    if (cachedFloat64ArrayMemory0 === null || cachedFloat64ArrayMemory0.byteLength === 0) {
        cachedFloat64ArrayMemory0 = new Float64Array(wasm.memory.buffer);
    }
    return cachedFloat64ArrayMemory0;
}

function getStringFromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return decodeText(getUint8ArrayMemory0().subarray(ptr, ptr + len));
}

let cachedUint8ArrayMemory0 = null;
function getUint8ArrayMemory0() {
    if (cachedUint8ArrayMemory0 === null || cachedUint8ArrayMemory0.byteLength === 0) {
        cachedUint8ArrayMemory0 = new Uint8Array(wasm.memory.buffer);
    }
    return cachedUint8ArrayMemory0;
}

function isLikeNone(x) {
    return x === undefined || x === null;
}

function passArray8ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 1, 1) >>> 0;
    getUint8ArrayMemory0().set(arg, ptr / 1);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayF64ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 8, 8) >>> 0;
    getFloat64ArrayMemory0().set(arg, ptr / 8);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
}

function passArrayJsValueToWasm0(array, malloc) {
    const ptr = malloc(array.length * 4, 4) >>> 0;
    for (let i = 0; i < array.length; i++) {
        const add = addToExternrefTable0(array[i]);
        getDataViewMemory0().setUint32(ptr + 4 * i, add, true);
    }
    WASM_VECTOR_LEN = array.length;
    return ptr;
}

function passStringToWasm0(arg, malloc, realloc) {
    if (realloc === undefined) {
        const buf = cachedTextEncoder.encode(arg);
        const ptr = malloc(buf.length, 1) >>> 0;
        getUint8ArrayMemory0().subarray(ptr, ptr + buf.length).set(buf);
        WASM_VECTOR_LEN = buf.length;
        return ptr;
    }

    let len = arg.length;
    let ptr = malloc(len, 1) >>> 0;

    const mem = getUint8ArrayMemory0();

    let offset = 0;

    for (; offset < len; offset++) {
        const code = arg.charCodeAt(offset);
        if (code > 0x7F) break;
        mem[ptr + offset] = code;
    }
    if (offset !== len) {
        if (offset !== 0) {
            arg = arg.slice(offset);
        }
        ptr = realloc(ptr, len, len = offset + arg.length * 3, 1) >>> 0;
        const view = getUint8ArrayMemory0().subarray(ptr + offset, ptr + len);
        const ret = cachedTextEncoder.encodeInto(arg, view);

        offset += ret.written;
        ptr = realloc(ptr, len, offset, 1) >>> 0;
    }

    WASM_VECTOR_LEN = offset;
    return ptr;
}

function takeFromExternrefTable0(idx) {
    const value = wasm.__wbindgen_externrefs.get(idx);
    wasm.__externref_table_dealloc(idx);
    return value;
}

let cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
cachedTextDecoder.decode();
const MAX_SAFARI_DECODE_BYTES = 2146435072;
let numBytesDecoded = 0;
function decodeText(bytes) {
    numBytesDecoded += bytes.length;
    if (numBytesDecoded >= MAX_SAFARI_DECODE_BYTES) {
        cachedTextDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
        cachedTextDecoder.decode();
        numBytesDecoded = bytes.length;
    }
    return cachedTextDecoder.decode(bytes);
}

const cachedTextEncoder = new TextEncoder();

if (!('encodeInto' in cachedTextEncoder)) {
    cachedTextEncoder.encodeInto = function (arg, view) {
        const buf = cachedTextEncoder.encode(arg);
        view.set(buf);
        return {
            read: arg.length,
            written: buf.length
        };
    };
}

let WASM_VECTOR_LEN = 0;

let wasmModule, wasmInstance, wasm;
function __wbg_finalize_init(instance, module) {
    wasmInstance = instance;
    wasm = instance.exports;
    wasmModule = module;
    cachedDataViewMemory0 = null;
    cachedFloat64ArrayMemory0 = null;
    cachedUint8ArrayMemory0 = null;
    wasm.__wbindgen_start();
    return wasm;
}

async function __wbg_load(module, imports) {
    if (typeof Response === 'function' && module instanceof Response) {
        if (!module.ok) {
            throw new Error(`failed to fetch Wasm: ${module.status} ${module.statusText} fetching '${module.url}'`);
        }

        if (typeof WebAssembly.instantiateStreaming === 'function') {
            try {
                return await WebAssembly.instantiateStreaming(module, imports);
            } catch (e) {
                const validResponse = expectedResponseType(module.type);

                if (validResponse && module.headers.get('Content-Type') !== 'application/wasm') {
                    console.warn("`WebAssembly.instantiateStreaming` failed because your server does not serve Wasm with `application/wasm` MIME type. Falling back to `WebAssembly.instantiate` which is slower. Original error:\n", e);

                } else { throw e; }
            }
        }

        const bytes = await module.arrayBuffer();
        return await WebAssembly.instantiate(bytes, imports);
    } else {
        const instance = await WebAssembly.instantiate(module, imports);

        if (instance instanceof WebAssembly.Instance) {
            return { instance, module };
        } else {
            return instance;
        }
    }

    function expectedResponseType(type) {
        switch (type) {
            case 'basic': case 'cors': case 'default': return true;
        }
        return false;
    }
}

function initSync(module) {
    if (wasm !== undefined) return wasm;


    if (module !== undefined) {
        if (Object.getPrototypeOf(module) === Object.prototype) {
            ({module} = module)
        } else {
            console.warn('using deprecated parameters for `initSync()`; pass a single object instead')
        }
    }

    const imports = __wbg_get_imports();
    if (!(module instanceof WebAssembly.Module)) {
        module = new WebAssembly.Module(module);
    }
    const instance = new WebAssembly.Instance(module, imports);
    return __wbg_finalize_init(instance, module);
}

let __wbg_init_promise;
async function __wbg_init(module_or_path) {
    if (wasm !== undefined) return wasm;
    if (__wbg_init_promise === undefined) {
        __wbg_init_promise = __wbg_init_once(module_or_path);
        __wbg_init_promise.catch(() => { __wbg_init_promise = undefined; });
    }
    return __wbg_init_promise;
}

async function __wbg_init_once(module_or_path) {

    if (module_or_path !== undefined) {
        if (Object.getPrototypeOf(module_or_path) === Object.prototype) {
            ({module_or_path} = module_or_path)
        } else {
            console.warn('using deprecated parameters for the initialization function; pass a single object instead')
        }
    }

    if (module_or_path === undefined) {
        module_or_path = new URL('isostep_bg.wasm', import.meta.url);
    }
    const imports = __wbg_get_imports();

    if (typeof module_or_path === 'string' || (typeof Request === 'function' && module_or_path instanceof Request) || (typeof URL === 'function' && module_or_path instanceof URL)) {
        module_or_path = fetch(module_or_path);
    }

    const { instance, module } = await __wbg_load(await module_or_path, imports);

    return __wbg_finalize_init(instance, module);
}

export { initSync, __wbg_init as default };
