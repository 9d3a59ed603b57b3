// Notes which of the runtime's unportable functions a game calls, and decides when one gives a false result.
/** After this many false results in one call the real ones return, so that a loop that waits for one ends. */
const READS_PER_CALL = 20_000;
const LARGEST_RANDOM = 1 - 2 ** -53;
let extreme = null;
let replaced = new Set();
let [reads, readsInCall] = [0, 0];
/** For each function of the game, the sources that it has read. */
const sources = new Map();
let current = null;
/** Starts a run, in which the sources named give extreme results. */
export function startRun(plan) {
    [extreme, replaced, reads] = [plan.extreme, new Set(plan.replaced), 0];
    // What was read while the game loaded bears on every run.
    for (const caller of sources.keys())
        if (caller !== 'import')
            sources.delete(caller);
}
/** What was read since the run started. */
export const calls = () => [...sources].flatMap(([caller, read]) => [...read].map((source) => `${caller}() calls ${source}`)).sort();
/** Calls a function of the game. An asynchronous one is watched until its promise settles. */
export function watch(name, call) {
    if (!sources.has(name))
        sources.set(name, new Set());
    [current, readsInCall] = [sources.get(name), 0];
    let result;
    try {
        return (result = call());
    }
    finally {
        const done = () => (current = null);
        if (result instanceof Promise)
            result.then(done, done);
        else
            done();
    }
}
export const isWatching = (name) => current === sources.get(name);
export const isMixed = () => extreme === 'mixed';
/** How many false results this run has given. */
export const readCount = () => reads;
/** Notes a read. Returns a fraction in [0, 1) to answer it with, or null for the real result. */
export function read(source) {
    if (current === null)
        return null;
    current.add(source);
    if (extreme === null || !replaced.has(source) || ++readsInCall > READS_PER_CALL)
        return null;
    reads++;
    if (extreme !== 'mixed')
        return extreme === 'low' ? 0 : LARGEST_RANDOM;
    const bits = Math.imul(reads ^ (Math.imul(reads, 0x9e3779b1) >>> 15), 0x85ebca6b) >>> 0;
    return [0, LARGEST_RANDOM, 0.5, bits / 2 ** 32][(bits >>> 13) % 4];
}
