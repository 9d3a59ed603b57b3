// Plays a room's definition behind the protocol of games. Request mirrors what src/engine/game/session.rs sends.
import { fromHex, toHex } from './fields.js';
import './impure.js';
import { takeTurn } from './room-peer.js';
import { relayOf } from './room-relay.js';
import { answerReplay } from './room-replay.js';
import { hashOf, Rules } from './room-rules.js';
import { tryChanges } from './room-trials.js';
import { calls, startRun, watch } from './watch.js';
let relay;
/** A player's move at the room's tick, as it reaches the rules. */
function moveOf(rules, room, player, seed) {
    const move = rules.move(room, player, seed);
    return rules.isScripted ? (relay ??= relayOf(rules))(move) : move;
}
/** What the rules get in the step from `tick`. */
function movesAt(rules, room, tick, { players, seed }) {
    const [inputs, commands] = [{}, []];
    for (const { name, from } of players.filter(({ from, until }) => from <= tick && tick < until)) {
        // As in a match, a player is in before their first input arrives.
        const { input, command } = tick > from ? moveOf(rules, room, name, seed) : { input: null, command: undefined };
        inputs[name] = input;
        if (command !== undefined)
            commands.push({ player: name, value: command });
    }
    return [inputs, commands];
}
function answerTrials(rules, request) {
    const { from } = request.trials;
    const room = rules.wake(fromHex(from.bytes));
    try {
        const moves = movesAt(rules, room, from.tick, request);
        return tryChanges(rules, room, request.trials, () => room.step(...structuredClone(moves)));
    }
    catch (error) {
        throw new Error(`at tick ${from.tick}, ${String(error)}`, { cause: error });
    }
    finally {
        room.free();
    }
}
async function run(rules, request) {
    const [hashes, digests, saves, states] = [[], [], [], []];
    const save = (room) => watch('save', () => room.sleep());
    let tick = request.from?.tick ?? 0;
    try {
        let room = request.from ? rules.wake(fromHex(request.from.bytes)) : rules.create(request.seed);
        for (;;) {
            hashes.push(hashOf(room));
            if (request.digests)
                digests.push(await rules.digest(room));
            if (request.saveAt.includes(tick))
                saves.push(toHex(save(room)));
            if (request.stateAt.includes(tick))
                states.push(rules.state(room));
            if (tick >= request.until)
                break;
            if (request.roundTrip) {
                const saved = save(room);
                room.free();
                room = rules.wake(saved);
            }
            const moves = movesAt(rules, room, tick++, request);
            watch('step', () => room.step(...moves));
        }
        room.free();
    }
    catch (error) {
        throw new Error(`at tick ${tick}, ${String(error)}`, { cause: error });
    }
    const reply = JSON.stringify({ hashes, digests, saves, calls: calls(), isMatch: true, hasView: rules.hasView, flaw: rules.flaw });
    return `{"states":[${states.join()}],${reply.slice(1)}`;
}
/** Answers the harness's requests. The first loads the module, so that its extremes apply to that too. */
export function serve(loadModule, loadPackage) {
    let rules;
    async function load() {
        // The module comes first, as it would in the game, where it may capture `Math` before isostep is loaded.
        const exports = await watch('import', loadModule);
        const isostep = await loadPackage('isostep');
        await isostep.init();
        return new Rules(isostep, exports);
    }
    return async (bytes) => {
        const request = JSON.parse(new TextDecoder().decode(bytes));
        if ('until' in request)
            startRun(request);
        rules ??= await load();
        if ('trials' in request)
            return new TextEncoder().encode(answerTrials(rules, request));
        if ('replay' in request)
            return new TextEncoder().encode(answerReplay(rules, request.replay));
        return new TextEncoder().encode('turn' in request ? takeTurn(rules, request.seed, request.turn) : await run(rules, request));
    };
}
