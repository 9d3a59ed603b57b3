// Stands between a game and the runtime's random numbers and clocks, to note their use or give extreme values.
// It is imported before the game, so a reference that the game keeps, as in `const { random } = Math`, is ours too.
/** After this many reads in one call the real values return, so that a loop that waits for one ends. */
const READS_PER_CALL = 20_000;
const LARGEST_RANDOM = 1 - 2 ** -53;
/** In milliseconds: the year 2100, and a little over an hour. */
const [FAR_FUTURE, LEAP] = [4_102_444_800_000, 3_999_999];
let extreme = null;
let caller = null;
let [reads, readsInCall] = [0, 0];
const calls = new Set();
/** Starts a run. */
export function setExtreme(wanted) {
    [extreme, reads] = [wanted, 0];
    // What was read while the adapter loaded bears on every run.
    for (const call of calls)
        if (!call.startsWith('import'))
            calls.delete(call);
}
/** What was read since the run started. */
export const impureCalls = () => [...calls].sort();
/** Calls a function of the adapter. An asynchronous one is watched until its promise settles. */
export function watch(name, call) {
    [caller, readsInCall] = [name, 0];
    let result;
    try {
        return (result = call());
    }
    finally {
        const done = () => (caller = null);
        if (result instanceof Promise)
            result.then(done, done);
        else
            done();
    }
}
/** Notes a read. Returns a fraction in [0, 1) to answer it with, or null for the real value. */
function read(source) {
    if (caller === null)
        return null;
    calls.add(`${caller}() calls ${source}`);
    if (extreme === null || ++readsInCall > READS_PER_CALL)
        return null;
    reads++;
    if (extreme !== 'mixed')
        return extreme === 'low' ? 0 : LARGEST_RANDOM;
    const bits = Math.imul(reads ^ (Math.imul(reads, 0x9e3779b1) >>> 15), 0x85ebca6b) >>> 0;
    return [0, LARGEST_RANDOM, 0.5, bits / 2 ** 32][(bits >>> 13) % 4];
}
/** In milliseconds, or null for the real time. */
function time(source) {
    const fraction = read(source);
    return fraction === null ? null : Math.round(fraction * (FAR_FUTURE + reads * LEAP));
}
/** Replaces a method, where the runtime has it, by one that falls back on the real one. */
function replace(owner, name, fake) {
    const real = owner && Reflect.get(owner, name);
    if (typeof real !== 'function')
        return;
    const value = new Proxy(real, { apply: (_, __, given) => fake(...given) ?? real.apply(owner, given) });
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}
replace(Math, 'random', () => read('Math.random'));
replace(Date, 'now', () => time('Date.now'));
replace(performance, 'now', () => time('performance.now'));
replace(crypto, 'getRandomValues', (array) => {
    const fraction = read('crypto.getRandomValues');
    if (fraction === null)
        return null;
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).fill(256 * fraction);
    return array;
});
replace(crypto, 'randomUUID', () => {
    const fraction = read('crypto.randomUUID');
    return fraction === null ? null : 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replaceAll('x', Math.floor(16 * fraction).toString(16));
});
const { process } = globalThis;
replace(process?.hrtime, 'bigint', () => {
    const now = time('process.hrtime');
    return now === null ? null : BigInt(now) * 1000000n;
});
replace(process, 'hrtime', ([since] = [0]) => {
    const now = time('process.hrtime');
    return now === null ? null : [Math.floor(now / 1000) - since, 0];
});
globalThis.Date = new Proxy(Date, {
    construct(real, given, target) {
        const now = given.length === 0 ? time('new Date') : null;
        return Reflect.construct(real, now === null ? given : [now], target);
    },
    apply: () => new Date().toString(),
});
// A test of `value.constructor === Date` must still hold.
Date.prototype.constructor = Date;
