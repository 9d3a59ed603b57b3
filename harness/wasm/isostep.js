/* @ts-self-types="./isostep.d.ts" */

export class RawCapture {
    static __wrap(ptr) {
        const obj = Object.create(RawCapture.prototype);
        obj.__wbg_ptr = ptr;
        RawCaptureFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawCaptureFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawcapture_free(ptr, 0);
    }
}
if (Symbol.dispose) RawCapture.prototype[Symbol.dispose] = RawCapture.prototype.free;

/**
 * The parts of a desync report.
 */
export class RawDesync {
    static __wrap(ptr) {
        const obj = Object.create(RawDesync.prototype);
        obj.__wbg_ptr = ptr;
        RawDesyncFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawDesyncFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawdesync_free(ptr, 0);
    }
    /**
     * @returns {Uint8Array}
     */
    get host() {
        const ret = wasm.__wbg_get_rawdesync_host(this.__wbg_ptr);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
    /**
     * @returns {Uint8Array}
     */
    get local() {
        const ret = wasm.__wbg_get_rawdesync_local(this.__wbg_ptr);
        var v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v1;
    }
    /**
     * @returns {number}
     */
    get tick() {
        const ret = wasm.__wbg_get_rawdesync_tick(this.__wbg_ptr);
        return ret;
    }
}
if (Symbol.dispose) RawDesync.prototype[Symbol.dispose] = RawDesync.prototype.free;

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

export class RawGuest {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawGuestFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawguest_free(ptr, 0);
    }
    /**
     * @returns {RawCloseReason | undefined}
     */
    closeReason() {
        const ret = wasm.rawguest_closeReason(this.__wbg_ptr);
        return __wbindgen_enum_RawCloseReason[ret];
    }
    /**
     * @param {any} command
     * @returns {number}
     */
    command(command) {
        const ret = wasm.rawguest_command(this.__wbg_ptr, command);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0];
    }
    /**
     * @param {Uint8Array | number[]} room
     * @returns {Uint8Array}
     */
    handOver(room) {
        const ptr0 = passArray8ToWasm0(room, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawguest_handOver(this.__wbg_ptr, ptr0, len0);
        if (ret[3]) {
            throw takeFromExternrefTable0(ret[2]);
        }
        var v2 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v2;
    }
    /**
     * @param {number} body
     * @returns {Float64Array | undefined}
     */
    interpolated(body) {
        const ret = wasm.rawguest_interpolated(this.__wbg_ptr, body);
        let v1;
        if (ret[0] !== 0) {
            v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        }
        return v1;
    }
    /**
     * @param {any} game
     */
    leave(game) {
        wasm.rawguest_leave(this.__wbg_ptr, game);
    }
    /**
     * @returns {string | undefined}
     */
    name() {
        const ret = wasm.rawguest_name(this.__wbg_ptr);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * @param {any} inputs
     * @param {string} version
     * @param {boolean} lockstep
     * @param {number | null | undefined} max_prediction
     * @param {number} max_state_bytes
     */
    constructor(inputs, version, lockstep, max_prediction, max_state_bytes) {
        const val2 = +lockstep;
        const val3 = +(isLikeNone(max_prediction) ? 0 : max_prediction);
        const val4 = +max_state_bytes;
        const ptr0 = passStringToWasm0(version, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawguest_new(inputs, ptr0, len0, val2, !isLikeNone(max_prediction), val3, val4);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        RawGuestFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @returns {number}
     */
    progress() {
        const ret = wasm.rawguest_progress(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @param {Uint8Array | number[]} packet
     */
    receive(packet) {
        const ptr0 = passArray8ToWasm0(packet, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.rawguest_receive(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @param {number} ticks
     */
    setInputDelay(ticks) {
        wasm.rawguest_setInputDelay(this.__wbg_ptr, ticks);
    }
    /**
     * @returns {number}
     */
    stats() {
        const ret = wasm.rawguest_stats(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {RawGuestStatus}
     */
    status() {
        const ret = wasm.rawguest_status(this.__wbg_ptr);
        return __wbindgen_enum_RawGuestStatus[ret];
    }
    /**
     * @param {any} game
     * @param {number} now
     * @param {any} input
     */
    update(game, now, input) {
        const ret = wasm.rawguest_update(this.__wbg_ptr, game, now, input);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
}
if (Symbol.dispose) RawGuest.prototype[Symbol.dispose] = RawGuest.prototype.free;

export class RawHost {
    static __wrap(ptr) {
        const obj = Object.create(RawHost.prototype);
        obj.__wbg_ptr = ptr;
        RawHostFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawHostFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawhost_free(ptr, 0);
    }
    /**
     * @returns {number}
     */
    commandCount() {
        const ret = wasm.rawhost_commandCount(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {string} player
     * @param {any} command
     */
    command(player, command) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_command(this.__wbg_ptr, ptr0, len0, command);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {any} game
     * @param {number} tick
     * @param {number} tick_rate
     * @param {RawHostSetup} setup
     * @returns {RawHost}
     */
    static create(game, tick, tick_rate, setup) {
        const val2 = +tick;
        const val3 = +tick_rate;
        _assertClass(setup, RawHostSetup);
        var ptr0 = setup.__destroy_into_raw();
        const ret = wasm.rawhost_create(game, val2, val3, ptr0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawHost.__wrap(ret[0]);
    }
    /**
     * @returns {number}
     */
    fraction() {
        const ret = wasm.rawhost_fraction(this.__wbg_ptr);
        return ret;
    }
    /**
     * @returns {boolean}
     */
    isPaused() {
        const ret = wasm.rawhost_isPaused(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @param {string} player
     * @param {RawRole} role
     */
    join(player, role) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_join(this.__wbg_ptr, ptr0, len0, (__wbindgen_enum_RawRole.indexOf(role) + 1 || 4) - 1);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {string} player
     */
    leave(player) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        wasm.rawhost_leave(this.__wbg_ptr, ptr0, len0);
    }
    /**
     * @returns {number}
     */
    nextUpdate() {
        const ret = wasm.rawhost_nextUpdate(this.__wbg_ptr);
        return ret;
    }
    pause() {
        wasm.rawhost_pause(this.__wbg_ptr);
    }
    /**
     * @returns {any[]}
     */
    players() {
        const ret = wasm.rawhost_players(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {string} player
     * @param {Uint8Array | number[]} packet
     */
    receive(player, packet) {
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArray8ToWasm0(packet, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        wasm.rawhost_receive(this.__wbg_ptr, ptr0, len0, ptr1, len1);
    }
    /**
     * @returns {Uint8Array | undefined}
     */
    replay() {
        const ret = wasm.rawhost_replay(this.__wbg_ptr);
        let v1;
        if (ret[0] !== 0) {
            v1 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * @param {any} game
     * @param {Uint8Array | number[]} bytes
     * @param {RawHostSetup} setup
     * @returns {RawHost}
     */
    static restore(game, bytes, setup) {
        let ptr0, len0, ptr1;
        try {
            ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            _assertClass(setup, RawHostSetup);
            ptr1 = setup.__destroy_into_raw();
        } catch (e) {
            if (ptr1) wasm.__wbg_rawhostsetup_free(ptr1, 1);
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.rawhost_restore(game, ptr0, len0, ptr1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return RawHost.__wrap(ret[0]);
    }
    resume() {
        wasm.rawhost_resume(this.__wbg_ptr);
    }
    /**
     * @param {Uint8Array | number[]} room
     * @returns {Uint8Array}
     */
    save(room) {
        const ptr0 = passArray8ToWasm0(room, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_save(this.__wbg_ptr, ptr0, len0);
        var v2 = getArrayU8FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        return v2;
    }
    /**
     * @param {string} player
     * @param {any} input
     */
    setInput(player, input) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_setInput(this.__wbg_ptr, ptr0, len0, input);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {number} speed
     */
    setSpeed(speed) {
        const ret = wasm.rawhost_setSpeed(this.__wbg_ptr, speed);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @returns {number}
     */
    speed() {
        const ret = wasm.rawhost_speed(this.__wbg_ptr);
        return ret;
    }
    /**
     * @param {string} player
     * @returns {number | undefined}
     */
    stats(player) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_stats(this.__wbg_ptr, ptr0, len0);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
    /**
     * @param {any} game
     */
    step(game) {
        wasm.rawhost_step(this.__wbg_ptr, game);
    }
    /**
     * @param {string} player
     * @param {any} message
     */
    tell(player, message) {
        const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawhost_tell(this.__wbg_ptr, ptr0, len0, message);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {any} game
     * @param {number} now
     */
    update(game, now) {
        wasm.rawhost_update(this.__wbg_ptr, game, now);
    }
    /**
     * @returns {any[]}
     */
    waitingFor() {
        const ret = wasm.rawhost_waitingFor(this.__wbg_ptr);
        var v1 = getArrayJsValueFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
}
if (Symbol.dispose) RawHost.prototype[Symbol.dispose] = RawHost.prototype.free;

/**
 * What a new host and a restored one are both made with.
 */
export class RawHostSetup {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawHostSetupFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawhostsetup_free(ptr, 0);
    }
    /**
     * @param {any} inputs
     * @param {string} version
     * @param {string} secret
     * @param {Float64Array | number[]} settings
     */
    constructor(inputs, version, secret, settings) {
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passStringToWasm0(version, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(secret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passArrayF64ToWasm0(settings, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 8, 8); }
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.rawhostsetup_new(inputs, ptr0, len0, ptr1, len1, ptr2, len2);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        RawHostSetupFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
}
if (Symbol.dispose) RawHostSetup.prototype[Symbol.dispose] = RawHostSetup.prototype.free;

/**
 * Each call first catches up with the world, which costs little when nothing has changed.
 */
export class RawIdentities {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawIdentitiesFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawidentities_free(ptr, 0);
    }
    /**
     * @param {RawWorld} world
     * @param {bigint} identity
     * @returns {number | undefined}
     */
    body(world, identity) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_body(this.__wbg_ptr, world.__wbg_ptr, identity);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
    /**
     * @param {RawWorld} world
     * @param {bigint} identity
     * @returns {number | undefined}
     */
    joint(world, identity) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_joint(this.__wbg_ptr, world.__wbg_ptr, identity);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
    /**
     * @param {RawWorld} world
     */
    constructor(world) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_new(world.__wbg_ptr);
        this.__wbg_ptr = ret;
        RawIdentitiesFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {RawWorld} world
     * @param {number} id
     * @param {number | null} [shape]
     * @returns {bigint}
     */
    ofBody(world, id, shape) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_ofBody(this.__wbg_ptr, world.__wbg_ptr, id, isLikeNone(shape) ? 0xFFFFFF : shape);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {RawWorld} world
     * @param {number} id
     * @returns {bigint}
     */
    ofJoint(world, id) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_ofJoint(this.__wbg_ptr, world.__wbg_ptr, id);
        return BigInt.asUintN(64, ret);
    }
    /**
     * @param {RawWorld} world
     * @param {bigint} identity
     * @returns {number | undefined}
     */
    shape(world, identity) {
        _assertClass(world, RawWorld);
        const ret = wasm.rawidentities_shape(this.__wbg_ptr, world.__wbg_ptr, identity);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
}
if (Symbol.dispose) RawIdentities.prototype[Symbol.dispose] = RawIdentities.prototype.free;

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
     * @param {number} since_tick
     */
    distrustIds(since_tick) {
        wasm.rawledger_distrustIds(this.__wbg_ptr, since_tick);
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
     * @param {RawWorld} world
     * @param {string[]} keys
     * @param {any[]} events
     * @param {Float64Array | number[]} pairs
     */
    recordIn(world, keys, events, pairs) {
        _assertClass(world, RawWorld);
        let ptr0, len0, ptr1, len1, ptr2, len2;
        try {
            ptr0 = passArrayJsValueToWasm0(keys, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passArrayJsValueToWasm0(events, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
            ptr2 = passArrayF64ToWasm0(pairs, wasm.__wbindgen_malloc);
            len2 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr2) { wasm.__wbindgen_free(ptr2, len2 * 8, 8); }
            if (ptr1) { wasm.__externref_drop_slice(ptr1, len1); wasm.__wbindgen_free(ptr1, len1 * 4, 4); }
            if (ptr0) { wasm.__externref_drop_slice(ptr0, len0); wasm.__wbindgen_free(ptr0, len0 * 4, 4); }
            throw e;
        }
        wasm.rawledger_recordIn(this.__wbg_ptr, world.__wbg_ptr, ptr0, len0, ptr1, len1, ptr2, len2);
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

export class RawMatchReplay {
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawMatchReplayFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawmatchreplay_free(ptr, 0);
    }
    /**
     * @returns {any}
     */
    commands() {
        const ret = wasm.rawmatchreplay_commands(this.__wbg_ptr);
        return ret;
    }
    /**
     * @returns {number}
     */
    facts() {
        const ret = wasm.rawmatchreplay_facts(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {number | undefined}
     */
    firstMismatch() {
        const ret = wasm.rawmatchreplay_firstMismatch(this.__wbg_ptr);
        return ret[0] === 0 ? undefined : ret[1];
    }
    /**
     * @param {any} game
     */
    index(game) {
        const ret = wasm.rawmatchreplay_index(this.__wbg_ptr, game);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * @param {any} game
     * @param {Uint8Array | number[]} bytes
     * @param {any} inputs
     * @param {string} version
     * @param {boolean} allow_mismatch
     */
    constructor(game, bytes, inputs, version, allow_mismatch) {
        const val3 = +allow_mismatch;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = passStringToWasm0(version, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 1, 1); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 1, 1); }
            throw e;
        }
        const ret = wasm.rawmatchreplay_new(game, ptr0, len0, inputs, ptr1, len1, val3);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        this.__wbg_ptr = ret[0];
        RawMatchReplayFinalization.register(this, this.__wbg_ptr, this);
        return this;
    }
    /**
     * @param {any} game
     * @param {number} tick
     */
    seek(game, tick) {
        const ret = wasm.rawmatchreplay_seek(this.__wbg_ptr, game, tick);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
    }
    /**
     * Gives the game the players of the present tick, which a seek may have reached without a step.
     * @param {any} game
     */
    sendPlayers(game) {
        wasm.rawmatchreplay_sendPlayers(this.__wbg_ptr, game);
    }
    /**
     * @param {any} game
     * @returns {boolean}
     */
    step(game) {
        const ret = wasm.rawmatchreplay_step(this.__wbg_ptr, game);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] !== 0;
    }
}
if (Symbol.dispose) RawMatchReplay.prototype[Symbol.dispose] = RawMatchReplay.prototype.free;

export class RawPlacement {
    static __wrap(ptr) {
        const obj = Object.create(RawPlacement.prototype);
        obj.__wbg_ptr = ptr;
        RawPlacementFinalization.register(obj, obj.__wbg_ptr, obj);
        return obj;
    }
    __destroy_into_raw() {
        const ptr = this.__wbg_ptr;
        this.__wbg_ptr = 0;
        RawPlacementFinalization.unregister(this);
        return ptr;
    }
    free() {
        const ptr = this.__destroy_into_raw();
        wasm.__wbg_rawplacement_free(ptr, 0);
    }
}
if (Symbol.dispose) RawPlacement.prototype[Symbol.dispose] = RawPlacement.prototype.free;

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
     * @param {RawCue} cue
     * @param {number} elapsed
     */
    follow(world, cue, elapsed) {
        _assertClass(world, RawWorld);
        wasm.rawsmoother_follow(this.__wbg_ptr, world.__wbg_ptr, (__wbindgen_enum_RawCue.indexOf(cue) + 1 || 6) - 1, elapsed);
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

/**
 * Calls take it by `&`, as they do a [world](super::world::RawWorld).
 */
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
     * Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
     */
    clear() {
        wasm.rawsnapshot_clear(this.__wbg_ptr);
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

/**
 * Calls take it by `&`. After a trap the glue's own `&mut` borrow would never end, and it could not be cleared.
 */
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
     * @param {number} id
     * @returns {number}
     */
    bodyContacts(id) {
        const ret = wasm.rawworld_bodyContacts(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @returns {number}
     */
    bodyCount() {
        const ret = wasm.rawworld_bodyCount(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @returns {Uint32Array}
     */
    bodyIds() {
        const ret = wasm.rawworld_bodyIds(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodyMotion(id) {
        const ret = wasm.rawworld_bodyMotion(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {string | undefined}
     */
    bodyName(id) {
        const ret = wasm.rawworld_bodyName(this.__wbg_ptr, id);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
    }
    /**
     * @param {number} id
     * @param {number} x
     * @param {number} y
     * @returns {number}
     */
    bodyPoint(id, x, y) {
        const ret = wasm.rawworld_bodyPoint(this.__wbg_ptr, id, x, y);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodyPosition(id) {
        const ret = wasm.rawworld_bodyPosition(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodySensorOverlaps(id) {
        const ret = wasm.rawworld_bodySensorOverlaps(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodySettings(id) {
        const ret = wasm.rawworld_bodySettings(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * The index and definition of each.
     * @param {number} id
     * @returns {number}
     */
    bodyShapes(id) {
        const ret = wasm.rawworld_bodyShapes(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodyState(id) {
        const ret = wasm.rawworld_bodyState(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodyType(id) {
        const ret = wasm.rawworld_bodyType(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @param {number} id
     * @returns {number}
     */
    bodyUserData(id) {
        const ret = wasm.rawworld_bodyUserData(this.__wbg_ptr, id);
        return ret >>> 0;
    }
    /**
     * @returns {RawCapture}
     */
    capture() {
        const ret = wasm.rawworld_capture(this.__wbg_ptr);
        return RawCapture.__wrap(ret);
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
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    castRayAll(x, y, to_x, to_y, seen) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +to_x;
        const val5 = +to_y;
        var ptr0 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_castRayAll(this.__wbg_ptr, val2, val3, val4, val5, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    castRay(x, y, to_x, to_y, seen) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +to_x;
        const val5 = +to_y;
        var ptr0 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_castRay(this.__wbg_ptr, val2, val3, val4, val5, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {Float64Array | number[]} shape
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    castShapeAll(shape, x, y, to_x, to_y, seen) {
        const val3 = +x;
        const val4 = +y;
        const val5 = +to_x;
        const val6 = +to_y;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.rawworld_castShapeAll(this.__wbg_ptr, ptr0, len0, val3, val4, val5, val6, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {Float64Array | number[]} shape
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    castShape(shape, x, y, to_x, to_y, seen) {
        const val3 = +x;
        const val4 = +y;
        const val5 = +to_x;
        const val6 = +to_y;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.rawworld_castShape(this.__wbg_ptr, ptr0, len0, val3, val4, val5, val6, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * The address of an [answer](super::answer): each `changed_body`, and its `motion` if it still exists.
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
     * Frees all that it holds, even if a trapped call keeps the glue from freeing the object.
     */
    clear() {
        wasm.rawworld_clear(this.__wbg_ptr);
    }
    /**
     * For each body that the other world has too, its id here and then there.
     * @param {RawWorld} other
     * @returns {Uint32Array}
     */
    counterparts(other) {
        _assertClass(other, RawWorld);
        const ret = wasm.rawworld_counterparts(this.__wbg_ptr, other.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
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
     * The address of an [answer](super::answer): the count of lines, and then for each polyline its `polyline`
     * layout and its points.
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
     * @returns {bigint}
     */
    digestOfGenerator() {
        const ret = wasm.rawworld_digestOfGenerator(this.__wbg_ptr);
        return BigInt.asUintN(64, ret);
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
     * @param {RawPlacement} placement
     */
    exchange(placement) {
        _assertClass(placement, RawPlacement);
        wasm.rawworld_exchange(this.__wbg_ptr, placement.__wbg_ptr);
    }
    /**
     * The outlines of a body, as JSON.
     * @param {number} id
     * @returns {string}
     */
    figure(id) {
        let deferred2_0;
        let deferred2_1;
        try {
            const ret = wasm.rawworld_figure(this.__wbg_ptr, id);
            var ptr1 = ret[0];
            var len1 = ret[1];
            if (ret[3]) {
                ptr1 = 0; len1 = 0;
                throw takeFromExternrefTable0(ret[2]);
            }
            deferred2_0 = ptr1;
            deferred2_1 = len1;
            return getStringFromWasm0(ptr1, len1);
        } finally {
            wasm.__wbindgen_free(deferred2_0, deferred2_1, 1);
        }
    }
    /**
     * @param {string} name
     * @returns {number | undefined}
     */
    findBody(name) {
        const ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_findBody(this.__wbg_ptr, ptr0, len0);
        return ret === Number.MAX_SAFE_INTEGER ? undefined : ret;
    }
    /**
     * @param {string} name
     * @returns {number | undefined}
     */
    findJoint(name) {
        const ptr0 = passStringToWasm0(name, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_findJoint(this.__wbg_ptr, ptr0, len0);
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
     * @returns {boolean}
     */
    hasBody(id) {
        const ret = wasm.rawworld_hasBody(this.__wbg_ptr, id);
        return ret !== 0;
    }
    /**
     * @param {number} id
     * @returns {boolean}
     */
    hasJoint(id) {
        const ret = wasm.rawworld_hasJoint(this.__wbg_ptr, id);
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
     * @returns {boolean}
     */
    isRecording() {
        const ret = wasm.rawworld_isRecording(this.__wbg_ptr);
        return ret !== 0;
    }
    /**
     * @returns {Uint32Array}
     */
    jointIds() {
        const ret = wasm.rawworld_jointIds(this.__wbg_ptr);
        var v1 = getArrayU32FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 4, 4);
        return v1;
    }
    /**
     * @param {number} id
     * @returns {string | undefined}
     */
    jointName(id) {
        const ret = wasm.rawworld_jointName(this.__wbg_ptr, id);
        let v1;
        if (ret[0] !== 0) {
            v1 = getStringFromWasm0(ret[0], ret[1]);
            wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
        }
        return v1;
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
    jointState(id) {
        const ret = wasm.rawworld_jointState(this.__wbg_ptr, id);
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
     * The `count` nearest shapes, without the first `skipped` of them.
     * @param {number} x
     * @param {number} y
     * @param {number} reach
     * @param {number} count
     * @param {number} skipped
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    nearest(x, y, reach, count, skipped, seen) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +reach;
        const val5 = +count;
        const val6 = +skipped;
        var ptr0 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_nearest(this.__wbg_ptr, val2, val3, val4, val5, val6, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @returns {number}
     */
    nextId() {
        const ret = wasm.rawworld_nextId(this.__wbg_ptr);
        return ret >>> 0;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} to_x
     * @param {number} to_y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    overlapBox(x, y, to_x, to_y, seen) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +to_x;
        const val5 = +to_y;
        var ptr0 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_overlapBox(this.__wbg_ptr, val2, val3, val4, val5, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {number} x
     * @param {number} y
     * @param {number} radius
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    overlapCircle(x, y, radius, seen) {
        const val2 = +x;
        const val3 = +y;
        const val4 = +radius;
        var ptr0 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
        var len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_overlapCircle(this.__wbg_ptr, val2, val3, val4, ptr0, len0);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {Float64Array | number[]} shape
     * @param {number} x
     * @param {number} y
     * @param {Float64Array | number[] | null} [seen]
     * @returns {number}
     */
    overlapShape(shape, x, y, seen) {
        const val3 = +x;
        const val4 = +y;
        let ptr0, len0, ptr1, len1;
        try {
            ptr0 = passArrayF64ToWasm0(shape, wasm.__wbindgen_malloc);
            len0 = WASM_VECTOR_LEN;
            ptr1 = isLikeNone(seen) ? 0 : passArrayF64ToWasm0(seen, wasm.__wbindgen_malloc);
            len1 = WASM_VECTOR_LEN;
        } catch (e) {
            if (ptr1) { wasm.__wbindgen_free(ptr1, len1 * 8, 8); }
            if (ptr0) { wasm.__wbindgen_free(ptr0, len0 * 8, 8); }
            throw e;
        }
        const ret = wasm.rawworld_overlapShape(this.__wbg_ptr, ptr0, len0, val3, val4, ptr1, len1);
        if (ret[2]) {
            throw takeFromExternrefTable0(ret[1]);
        }
        return ret[0] >>> 0;
    }
    /**
     * @param {number} ticks
     * @returns {RawPlacement}
     */
    pastPlacement(ticks) {
        const ret = wasm.rawworld_pastPlacement(this.__wbg_ptr, ticks);
        return RawPlacement.__wrap(ret);
    }
    /**
     * For each body: its `pose` and its `appearance`, whose look is 0, 1, 2 or 3 if it is static, kinematic,
     * dynamic or asleep. Then x and y of both anchors of each joint.
     * @returns {Float64Array}
     */
    picture() {
        const ret = wasm.rawworld_picture(this.__wbg_ptr);
        var v1 = getArrayF64FromWasm0(ret[0], ret[1]).slice();
        wasm.__wbindgen_free(ret[0], ret[1] * 8, 8);
        return v1;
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
     * @param {string} secret
     * @param {boolean} is_new
     */
    prepareForViews(secret, is_new) {
        const val2 = +is_new;
        const ptr0 = passStringToWasm0(secret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_prepareForViews(this.__wbg_ptr, ptr0, len0, val2);
        if (ret[1]) {
            throw takeFromExternrefTable0(ret[0]);
        }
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
    /**
     * The world of a guest who joins with this view.
     * @param {Uint32Array | number[]} listed
     * @returns {RawSnapshot}
     */
    viewOf(listed) {
        const ptr0 = passArray32ToWasm0(listed, wasm.__wbindgen_malloc);
        const len0 = WASM_VECTOR_LEN;
        const ret = wasm.rawworld_viewOf(this.__wbg_ptr, ptr0, len0);
        return RawSnapshot.__wrap(ret);
    }
}
if (Symbol.dispose) RawWorld.prototype[Symbol.dispose] = RawWorld.prototype.free;

/**
 * Whether an allocation has failed in the present call.
 * @returns {boolean}
 */
export function allocationFailed() {
    const ret = wasm.allocationFailed();
    return ret !== 0;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} to_x
 * @param {number} to_y
 * @returns {number}
 */
export function angleTo(x, y, to_x, to_y) {
    const ret = wasm.angleTo(x, y, to_x, to_y);
    return ret;
}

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
 * @param {number} x
 * @param {number} y
 * @param {number} max
 * @returns {number}
 */
export function clampLength(x, y, max) {
    const ret = wasm.clampLength(x, y, max);
    return ret >>> 0;
}

/**
 * Stops noting, and with `sweep` frees the noted blocks.
 *
 * # Safety
 * With `sweep`, nothing may use those blocks again.
 * @param {boolean} sweep
 */
export function closeJournal(sweep) {
    wasm.closeJournal(sweep);
}

/**
 * 52 bits from which the text cannot be worked out.
 * @param {string} text
 * @returns {number}
 */
export function digestOfSecret(text) {
    const ptr0 = passStringToWasm0(text, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.digestOfSecret(ptr0, len0);
    return ret;
}

/**
 * Makes the worlds and snapshots that a trapped call had borrowed usable again.
 */
export function endBorrows() {
    wasm.endBorrows();
}

/**
 * @param {number} cosine
 * @returns {number}
 */
export function fixedAcos(cosine) {
    const ret = wasm.fixedAcos(cosine);
    return ret;
}

/**
 * @param {number} sine
 * @returns {number}
 */
export function fixedAsin(sine) {
    const ret = wasm.fixedAsin(sine);
    return ret;
}

/**
 * @param {number} y
 * @param {number} x
 * @returns {number}
 */
export function fixedAtan2(y, x) {
    const ret = wasm.fixedAtan2(y, x);
    return ret;
}

/**
 * @param {number} radians
 * @returns {number}
 */
export function fixedCos(radians) {
    const ret = wasm.fixedCos(radians);
    return ret;
}

/**
 * @param {number} power
 * @returns {number}
 */
export function fixedExp(power) {
    const ret = wasm.fixedExp(power);
    return ret;
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {number}
 */
export function fixedHypot(x, y) {
    const ret = wasm.fixedHypot(x, y);
    return ret;
}

/**
 * @param {number} value
 * @returns {number}
 */
export function fixedLn(value) {
    const ret = wasm.fixedLn(value);
    return ret;
}

/**
 * @param {number} base
 * @param {number} exponent
 * @returns {number}
 */
export function fixedPow(base, exponent) {
    const ret = wasm.fixedPow(base, exponent);
    return ret;
}

/**
 * @param {number} radians
 * @returns {number}
 */
export function fixedSin(radians) {
    const ret = wasm.fixedSin(radians);
    return ret;
}

/**
 * @param {number} radians
 * @returns {number}
 */
export function fixedTan(radians) {
    const ret = wasm.fixedTan(radians);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAcos(x) {
    const ret = wasm.floatAcos(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAcosh(x) {
    const ret = wasm.floatAcosh(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAsin(x) {
    const ret = wasm.floatAsin(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAsinh(x) {
    const ret = wasm.floatAsinh(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAtan(x) {
    const ret = wasm.floatAtan(x);
    return ret;
}

/**
 * @param {number} y
 * @param {number} x
 * @returns {number}
 */
export function floatAtan2(y, x) {
    const ret = wasm.floatAtan2(y, x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatAtanh(x) {
    const ret = wasm.floatAtanh(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatCbrt(x) {
    const ret = wasm.floatCbrt(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatCos(x) {
    const ret = wasm.floatCos(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatCosh(x) {
    const ret = wasm.floatCosh(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatExp(x) {
    const ret = wasm.floatExp(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatExpm1(x) {
    const ret = wasm.floatExpm1(x);
    return ret;
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {number}
 */
export function floatHypot(x, y) {
    const ret = wasm.floatHypot(x, y);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatLog(x) {
    const ret = wasm.floatLog(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatLog10(x) {
    const ret = wasm.floatLog10(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatLog1p(x) {
    const ret = wasm.floatLog1p(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatLog2(x) {
    const ret = wasm.floatLog2(x);
    return ret;
}

/**
 * @param {number} base
 * @param {number} exponent
 * @returns {number}
 */
export function floatPow(base, exponent) {
    const ret = wasm.floatPow(base, exponent);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatSin(x) {
    const ret = wasm.floatSin(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatSinh(x) {
    const ret = wasm.floatSinh(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatTan(x) {
    const ret = wasm.floatTan(x);
    return ret;
}

/**
 * @param {number} x
 * @returns {number}
 */
export function floatTanh(x) {
    const ret = wasm.floatTanh(x);
    return ret;
}

/**
 * By how many bytes the last call raised the most that has been in use, if the headroom is lacking. Otherwise 0.
 * @returns {number}
 */
export function growthPastHeadroom() {
    const ret = wasm.growthPastHeadroom();
    return ret >>> 0;
}

export function installPanicHook() {
    wasm.installPanicHook();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} target_x
 * @param {number} target_y
 * @param {number} step
 * @returns {number}
 */
export function moveTowards(x, y, target_x, target_y, step) {
    const ret = wasm.moveTowards(x, y, target_x, target_y, step);
    return ret >>> 0;
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {number}
 */
export function normalize(x, y) {
    const ret = wasm.normalize(x, y);
    return ret >>> 0;
}

/**
 * Starts noting the blocks of at least `least_size` bytes.
 * @param {number} least_size
 */
export function openJournal(least_size) {
    wasm.openJournal(least_size);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} direction_x
 * @param {number} direction_y
 * @returns {number}
 */
export function projectOnto(x, y, direction_x, direction_y) {
    const ret = wasm.projectOnto(x, y, direction_x, direction_y);
    return ret >>> 0;
}

/**
 * What a bot holds at a tick, for a definition's `inputs`.
 * @param {any} inputs
 * @param {number} seed
 * @param {string} player
 * @param {number} tick
 * @returns {any}
 */
export function randomInput(inputs, seed, player, tick) {
    const val2 = +seed;
    const val3 = +tick;
    const ptr0 = passStringToWasm0(player, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.randomInput(inputs, val2, ptr0, len0, val3);
    if (ret[2]) {
        throw takeFromExternrefTable0(ret[1]);
    }
    return takeFromExternrefTable0(ret[0]);
}

/**
 * @param {Uint8Array | number[]} bytes
 * @returns {RawDesync}
 */
export function readDesync(bytes) {
    const ptr0 = passArray8ToWasm0(bytes, wasm.__wbindgen_malloc);
    const len0 = WASM_VECTOR_LEN;
    const ret = wasm.readDesync(ptr0, len0);
    if (ret[2]) {
        throw takeFromExternrefTable0(ret[1]);
    }
    return RawDesync.__wrap(ret[0]);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} normal_x
 * @param {number} normal_y
 * @returns {number}
 */
export function reflect(x, y, normal_x, normal_y) {
    const ret = wasm.reflect(x, y, normal_x, normal_y);
    return ret >>> 0;
}

/**
 * Follows the dropping of whatever ran out of memory.
 */
export function resetHeadroom() {
    wasm.resetHeadroom();
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radians
 * @returns {number}
 */
export function rotate(x, y, radians) {
    const ret = wasm.rotate(x, y, radians);
    return ret >>> 0;
}

/**
 * @returns {number}
 */
export function rulesVersion() {
    const ret = wasm.rulesVersion();
    return ret >>> 0;
}

/**
 * The place and message of the last panic, once.
 * @returns {string | undefined}
 */
export function takePanic() {
    const ret = wasm.takePanic();
    let v1;
    if (ret[0] !== 0) {
        v1 = getStringFromWasm0(ret[0], ret[1]);
        wasm.__wbindgen_free(ret[0], ret[1] * 1, 1);
    }
    return v1;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} length
 * @returns {number}
 */
export function withLength(x, y, length) {
    const ret = wasm.withLength(x, y, length);
    return ret >>> 0;
}
function __wbg_get_imports() {
    const import0 = {
        __proto__: null,
        __wbg_Error_208446807d0d1e30: function(arg0, arg1) {
            const ret = Error(getStringFromWasm0(arg0, arg1));
            return ret;
        },
        __wbg___wbindgen_boolean_get_4f1baf9a00be3c74: function(arg0) {
            const v = arg0;
            const ret = typeof(v) === 'boolean' ? v : undefined;
            return isLikeNone(ret) ? 0xFFFFFF : ret ? 1 : 0;
        },
        __wbg___wbindgen_is_null_or_undefined_fb96af93c75460ae: function(arg0) {
            const ret = arg0 == null;
            return ret;
        },
        __wbg___wbindgen_is_object_8b968c3ab8e96595: function(arg0) {
            const val = arg0;
            const ret = typeof(val) === 'object' && val !== null;
            return ret;
        },
        __wbg___wbindgen_is_undefined_be5b34249ff1fc15: function(arg0) {
            const ret = arg0 === undefined;
            return ret;
        },
        __wbg___wbindgen_number_get_934b640d0889af78: function(arg0, arg1) {
            const obj = arg1;
            const ret = typeof(obj) === 'number' ? obj : undefined;
            getDataViewMemory0().setFloat64((arg0 >>> 0) + 8 * 1, isLikeNone(ret) ? 0 : ret, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, !isLikeNone(ret), true);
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
        __wbg_bytes_4495541975ce3254: function(arg0, arg1, arg2) {
            const ret = arg1.bytes(arg2 >>> 0);
            var ptr1 = isLikeNone(ret) ? 0 : passArray8ToWasm0(ret, wasm.__wbindgen_malloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_canSave_8aca37bdf2edcd25: function(arg0, arg1) {
            const ret = arg0.canSave(arg1);
            return ret;
        },
        __wbg_capture_fd559b82104de4ab: function(arg0) {
            const ret = arg0.capture();
            let ptr1 = 0;
            if (!isLikeNone(ret)) {
                _assertClass(ret, RawCapture);
                ptr1 = ret.__destroy_into_raw();
            }
            return ptr1;
        },
        __wbg_checkCommand_9e4c3f920b352857: function(arg0, arg1, arg2, arg3) {
            const ret = arg0.checkCommand(getStringFromWasm0(arg1, arg2), arg3);
            return ret;
        },
        __wbg_checkInput_e99d4376d03a3dce: function(arg0, arg1, arg2, arg3) {
            const ret = arg0.checkInput(getStringFromWasm0(arg1, arg2), arg3);
            return ret;
        },
        __wbg_checksInputs_2faf685c724ae24e: function(arg0) {
            const ret = arg0.checksInputs;
            return ret;
        },
        __wbg_checksum_45f9e4713910e6d1: function(arg0, arg1) {
            const ret = arg0.checksum(arg1 >>> 0);
            return ret;
        },
        __wbg_cue_6e9f36bf39a4eb67: function(arg0, arg1, arg2) {
            arg0.cue(__wbindgen_enum_RawCue[arg1], arg2);
        },
        __wbg_desync_9b86ba10b863fdc2: function(arg0, arg1, arg2) {
            arg0.desync(getArrayU8FromWasm0(arg1, arg2));
        },
        __wbg_entries_3e5ae24fd8675696: function(arg0, arg1) {
            const ret = Object.entries(arg1);
            const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_fail_92f39d127d73a3d6: function(arg0, arg1, arg2) {
            arg0.fail(getStringFromWasm0(arg1, arg2));
        },
        __wbg_fromEntries_33c37918b4df5ecd: function(arg0, arg1) {
            var v0 = getArrayJsValueFromWasm0(arg0, arg1);
            wasm.__wbindgen_free(arg0, arg1 * 4, 4);
            const ret = Object.fromEntries(v0);
            return ret;
        },
        __wbg_from_0e75448585b9ccc3: function(arg0, arg1) {
            var v0 = getArrayJsValueFromWasm0(arg0, arg1);
            wasm.__wbindgen_free(arg0, arg1 * 4, 4);
            const ret = Array.from(v0);
            return ret;
        },
        __wbg_from_edfcf4ed9145d56c: function(arg0, arg1) {
            const ret = Array.from(arg1);
            const ptr1 = passArrayJsValueToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_hasView_86517039086130b0: function(arg0) {
            const ret = arg0.hasView();
            return ret;
        },
        __wbg_isArray_181eee9e42397260: function(arg0) {
            const ret = Array.isArray(arg0);
            return ret;
        },
        __wbg_load_fc334ec41ba6d1c4: function(arg0, arg1, arg2) {
            const ret = arg0.load(getArrayU8FromWasm0(arg1, arg2));
            return ret;
        },
        __wbg_message_b96b251f5e9199a4: function(arg0, arg1) {
            arg0.message(arg1);
        },
        __wbg_place_23c0ee8f5b0def34: function(arg0, arg1) {
            arg0.place(RawPlacement.__wrap(arg1));
        },
        __wbg_raise_c407dae525891bca: function(arg0, arg1) {
            arg0.raise(arg1);
        },
        __wbg_report_8fa581745f38e1f8: function(arg0, arg1, arg2, arg3, arg4, arg5) {
            arg0.report(getStringFromWasm0(arg1, arg2), __wbindgen_enum_RawHostEvent[arg3], arg4, __wbindgen_enum_RawCloseReason[arg5]);
        },
        __wbg_restore_7ffd874e29111480: function(arg0, arg1) {
            arg0.restore(arg1 >>> 0);
        },
        __wbg_save_27ae2ccc94efefc2: function(arg0, arg1) {
            const ret = arg0.save(arg1 >>> 0);
            return ret;
        },
        __wbg_selectViews_f9d76d2558a51daa: function(arg0, arg1, arg2) {
            var v0 = getArrayJsValueFromWasm0(arg1, arg2);
            wasm.__wbindgen_free(arg1, arg2 * 4, 4);
            arg0.selectViews(v0);
        },
        __wbg_send_2826d27002df3068: function(arg0, arg1, arg2, arg3, arg4) {
            arg0.send(getStringFromWasm0(arg1, arg2), getArrayU8FromWasm0(arg3, arg4));
        },
        __wbg_setLag_d2f548df46df7460: function(arg0, arg1, arg2) {
            arg0.setLag(arg1 >>> 0, arg2);
        },
        __wbg_setPlayerCount_1a9f0c9d9e2fecd0: function(arg0, arg1) {
            arg0.setPlayerCount(arg1 >>> 0);
        },
        __wbg_setPlayer_499e59b4c33ad1a4: function(arg0, arg1, arg2, arg3, arg4) {
            arg0.setPlayer(arg1 >>> 0, getStringFromWasm0(arg2, arg3), arg4);
        },
        __wbg_set_code_2ae329dc0b218dfd: function(arg0, arg1, arg2) {
            arg0.code = getStringFromWasm0(arg1, arg2);
        },
        __wbg_show_d6fe3ae2fb4b790b: function(arg0, arg1, arg2, arg3, arg4, arg5, arg6) {
            var v0 = getArrayF64FromWasm0(arg4, arg5).slice();
            wasm.__wbindgen_free(arg4, arg5 * 8, 8);
            const ret = arg0.show(RawSnapshot.__wrap(arg1), getArrayU8FromWasm0(arg2, arg3), v0, arg6);
            return ret;
        },
        __wbg_step_553cfb4475be2e7c: function(arg0, arg1, arg2) {
            const ret = arg0.step(arg1, arg2);
            return ret;
        },
        __wbg_useFormat1_fa3112798534b333: function(arg0) {
            arg0.useFormat1();
        },
        __wbg_viewBodies_5b150b230a1b07df: function(arg0, arg1, arg2) {
            const ret = arg1.viewBodies(arg2 >>> 0);
            const ptr1 = passArray32ToWasm0(ret, wasm.__wbindgen_malloc);
            const len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbg_viewText_a7aeb42d8513780e: function(arg0, arg1, arg2) {
            const ret = arg1.viewText(arg2 >>> 0);
            var ptr1 = isLikeNone(ret) ? 0 : passStringToWasm0(ret, wasm.__wbindgen_malloc, wasm.__wbindgen_realloc);
            var len1 = WASM_VECTOR_LEN;
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 1, len1, true);
            getDataViewMemory0().setInt32((arg0 >>> 0) + 4 * 0, ptr1, true);
        },
        __wbindgen_generic_0000000000000001: function(arg0) {
            // Cast intrinsic for `F64 -> Externref`.
            const ret = arg0;
            return ret;
        },
        __wbindgen_generic_0000000000000002: function(arg0, arg1) {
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

const __wbindgen_enum_RawCloseReason = ["left", "protocol", "rules", "version", "badPacket", "badState", "removed", "timeout", "desync"];


const __wbindgen_enum_RawCue = ["beforeLastStep", "beforeCorrection", "afterCorrection", "joined", "elapsed"];


const __wbindgen_enum_RawGuestStatus = ["connecting", "playing", "paused", "waiting", "silent", "closed"];


const __wbindgen_enum_RawHostEvent = ["connected", "silent", "resumed", "desync", "refused", "closed"];


const __wbindgen_enum_RawRole = ["player", "spectator", "local"];
const RawCaptureFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawcapture_free(ptr, 1));
const RawDesyncFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawdesync_free(ptr, 1));
const RawFixedStepFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawfixedstep_free(ptr, 1));
const RawGuestFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawguest_free(ptr, 1));
const RawHostFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawhost_free(ptr, 1));
const RawHostSetupFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawhostsetup_free(ptr, 1));
const RawIdentitiesFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawidentities_free(ptr, 1));
const RawInputQueueFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawinputqueue_free(ptr, 1));
const RawInterpolatorFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawinterpolator_free(ptr, 1));
const RawLedgerFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawledger_free(ptr, 1));
const RawMatchReplayFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawmatchreplay_free(ptr, 1));
const RawPlacementFinalization = (typeof FinalizationRegistry === 'undefined')
    ? { register: () => {}, unregister: () => {} }
    : new FinalizationRegistry(ptr => wasm.__wbg_rawplacement_free(ptr, 1));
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

function getArrayU32FromWasm0(ptr, len) {
    ptr = ptr >>> 0;
    return getUint32ArrayMemory0().subarray(ptr / 4, ptr / 4 + len);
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

let cachedUint32ArrayMemory0 = null;
function getUint32ArrayMemory0() {
    if (cachedUint32ArrayMemory0 === null || cachedUint32ArrayMemory0.byteLength === 0) {
        cachedUint32ArrayMemory0 = new Uint32Array(wasm.memory.buffer);
    }
    return cachedUint32ArrayMemory0;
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

function passArray32ToWasm0(arg, malloc) {
    const ptr = malloc(arg.length * 4, 4) >>> 0;
    getUint32ArrayMemory0().set(arg, ptr / 4);
    WASM_VECTOR_LEN = arg.length;
    return ptr;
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
    cachedUint32ArrayMemory0 = null;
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
