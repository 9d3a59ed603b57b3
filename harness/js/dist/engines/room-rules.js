// A user's room module and their own copy of isostep: new rooms, the bots' moves, and the state by field.
import { digest, toHex } from './fields.js';
import { watch } from './watch.js';
/** Numbers in [0, 1) that depend only on the key. Baselines depend on them, so they never change. */
function randomOf(key) {
    let state = 0;
    for (let at = 0; at < key.length; at++)
        state = Math.imul(state ^ key.charCodeAt(at), 0x01000193) + 1;
    return () => {
        let bits = (state = (state + 0x9e3779b9) | 0);
        bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
        bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
        return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
    };
}
export const hashOf = (room) => room.checksum().toString(16).padStart(16, '0');
/** JSON that keeps -0 and `undefined`. */
export const toJson = (state) => JSON.stringify(state, (_, value) => (Object.is(value, -0) ? '-0' : value === undefined ? '(undefined)' : value));
export class Rules {
    isostep;
    exports;
    definition;
    constructor(isostep, exports) {
        this.isostep = isostep;
        this.exports = exports;
        if (typeof exports.default !== 'object' || exports.default === null) {
            throw new Error("the module's default export must be a room's definition: add `export default definition`");
        }
        this.definition = exports.default;
    }
    get version() {
        return typeof this.exports.VERSION === 'string' ? this.exports.VERSION : '';
    }
    get hasView() {
        return this.definition.view !== undefined;
    }
    /** Whether the user's own bots play. Their moves may be anything. */
    get isScripted() {
        return Boolean(this.exports.bot ?? this.exports.command);
    }
    get takesInputs() {
        return (this.definition.tick?.length ?? 0) > 1;
    }
    /** Why runs of this room prove nothing. Rules that take no inputs need no bot. */
    get flaw() {
        const isPlayed = this.definition.inputs ?? this.isScripted;
        return isPlayed || !this.takesInputs ? null : 'nobody played, since the room has neither `inputs` nor an exported `bot`';
    }
    /** A definition that has a seed of its own keeps it. */
    create(seed) {
        return watch('create', () => new this.isostep.Room({ ...this.definition, seed: this.definition.seed ?? seed }));
    }
    wake(saved) {
        return watch('restore', () => this.isostep.Room.wake(this.definition, saved));
    }
    /** What a player's bot does at the room's tick. */
    move(room, player, seed) {
        const { definition, isostep, exports } = this;
        const { tick } = room.world;
        const ask = (name) => {
            const once = () => {
                const random = randomOf(`${name} ${seed} ${tick} ${player}`);
                // Bots run on every platform, so they get the same `Math` as the rules.
                return structuredClone(watch(name, () => isostep.deterministic(random, () => exports[name]?.(room, player, random))));
            };
            const answer = once();
            // A bot with a memory would play otherwise after a restore, which would look like a fault of the game.
            if (tick % 4 === 0 && JSON.stringify(once()) !== JSON.stringify(answer)) {
                throw new Error(`${name}() must depend only on the room, the player and its random numbers`);
            }
            return answer;
        };
        // An input that the rules do not take still makes the guests guess wrong, and roll back.
        const undeclared = this.takesInputs ? null : tick >> 4;
        const unscripted = () => (definition.inputs ? isostep.randomInput(definition.inputs, seed, player, tick) : undeclared);
        return { input: exports.bot ? (ask('bot') ?? null) : unscripted(), command: exports.command && ask('command') };
    }
    /** All that must match, as JSON. The command compares the world's snapshot body by body. */
    state(room) {
        const collections = Object.entries(room.collections).map(([name, entities]) => [name, [...entities]]);
        const snapshot = room.world.snapshot();
        const state = {
            state: room.state,
            collections: Object.fromEntries(collections.map(([name, all]) => [name, Object.fromEntries(all.map((own) => [own.id, own]))])),
            order: Object.fromEntries(collections.map(([name, all]) => [name, all.map(({ id }) => id).join()])),
            world: toHex(snapshot.toBytes()),
        };
        snapshot.free();
        return toJson(state);
    }
    /** What a baseline stores. A save's bytes change with their format, and the world's hash only with the rules. */
    digest(room) {
        const fieldsOf = (entity) => Object.fromEntries(Object.entries(entity));
        const collections = Object.entries(room.collections).map(([name, entities]) => [name, Array.from(entities, fieldsOf)]);
        return digest({ state: room.state, collections: Object.fromEntries(collections), world: room.world.hash() });
    }
}
