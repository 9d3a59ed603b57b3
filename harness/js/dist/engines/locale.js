// Stands between a game and whatever depends on the player's language or time zone.
import { read } from './watch.js';
/** What another locale might have given: the other order, other text, another hour. */
function alter(result) {
    if (typeof result === 'number')
        return -result;
    if (typeof result === 'string')
        return `~${result}~`;
    if (Array.isArray(result))
        return result.map(alter);
    if (result?.constructor !== Object)
        return result;
    return Object.fromEntries(Object.entries(result).map(([key, value]) => [key, alter(value)]));
}
function wrap(real, source, change = alter) {
    return new Proxy(real, {
        apply(_, self, given) {
            const result = real.apply(self, given);
            return read(source) === null ? result : change(result);
        },
    });
}
/** Replaces a method or a getter, where the runtime has it. */
function replace(owner, name, source, change = alter) {
    const { get, value } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
    if (typeof value === 'function')
        Object.defineProperty(owner, name, { value: wrap(value, source, change) });
    if (!get)
        return;
    Object.defineProperty(owner, name, {
        get() {
            // A collator's `compare` and a formatter's `format` are getters that return functions.
            const result = get.call(this);
            if (typeof result === 'function')
                return wrap(result, source);
            return read(source) === null ? result : change(result);
        },
    });
}
for (const { prototype } of [String, Number, BigInt, Date]) {
    for (const name of Object.getOwnPropertyNames(prototype))
        if (/locale/i.test(name))
            replace(prototype, name, name);
}
for (const name of ['getTimezoneOffset', 'getHours', 'getDay', 'getDate']) {
    replace(Date.prototype, name, `Date.${name}`, (result) => result + 1);
}
for (const kind of Object.getOwnPropertyNames(Intl)) {
    const { prototype } = Reflect.get(Intl, kind);
    // A `Locale` only describes the tag that it was made from.
    if (!prototype || kind === 'Locale')
        continue;
    for (const name of Object.getOwnPropertyNames(prototype))
        if (name !== 'constructor')
            replace(prototype, name, `Intl.${kind}`);
}
if (typeof navigator === 'object') {
    for (const name of ['language', 'languages'])
        replace(Object.getPrototypeOf(navigator), name, `navigator.${name}`);
}
