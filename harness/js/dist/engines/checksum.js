// A quick 64-bit hash of an adapter's state, which tells apart the same states as `digest` does.
import { childrenOf, ownKeys } from './children.js';
import { DEPTH_LIMIT, walk } from './fields.js';
const number = new Float64Array(1);
const words = new Int32Array(number.buffer);
/** The two halves of the hash so far. */
let [low, high] = [0, 0];
function add(word) {
    low = Math.imul(low ^ word, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca6b);
    high ^= high >>> 13;
}
function addText(text) {
    add(text.length);
    for (let at = 0; at < text.length; at++)
        add(text.charCodeAt(at));
}
/** Returns false if something cannot be read. */
function addValue(value, depth) {
    if (typeof value === 'number' && !Number.isNaN(value)) {
        number[0] = value;
        add(-1);
        add(words[0]);
        add(words[1]);
        return true;
    }
    if (typeof value === 'function' || typeof value === 'symbol')
        return false;
    if (typeof value !== 'object' || value === null) {
        addText(`${typeof value} ${value}`);
        return true;
    }
    if (depth > DEPTH_LIMIT)
        return false;
    const prototype = Object.getPrototypeOf(value);
    const isList = prototype === Array.prototype && Reflect.ownKeys(value).length === value.length + 1;
    const isRecord = prototype === Object.prototype && !(Symbol.iterator in value);
    const children = isList || isRecord ? [] : childrenOf(value);
    if (typeof children === 'string')
        return false;
    // Each child is hashed with its key, and the hashes are summed, so that the order of keys does not count.
    const [lowBefore, highBefore] = [low, high];
    let [lowSum, highSum, readable] = [0, 0, true];
    const addChild = (key, child) => {
        low = high = 1;
        addText(key);
        readable &&= addValue(child, depth + 1);
        add(-2);
        lowSum = (lowSum + low) | 0;
        highSum = (highSum + high) | 0;
    };
    if (isList)
        for (let at = 0; at < value.length; at++)
            addChild(`${at}`, value[at]);
    if (isRecord)
        for (const key of ownKeys(value))
            addChild(String(key), Reflect.get(value, key));
    for (const [key, child] of children)
        addChild(key, child);
    [low, high] = [lowBefore, highBefore];
    add(lowSum);
    add(highSum);
    return readable;
}
export function checksum(state) {
    low = high = 1;
    // The slow walk throws an error that says what cannot be read, and where.
    if (!addValue(state, 0))
        walk(state, { enter() { }, leaf() { }, leave() { } });
    return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
