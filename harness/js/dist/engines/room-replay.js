// Plays a room's match replay. ReplayRequest and the replies mirror src/engine/replay.rs.
import { fromHex } from './fields.js';
import { hashOf } from './room-rules.js';
/** The one that is open. */
let replay;
function stateOf(rules, saved) {
    const room = rules.wake(saved);
    const state = JSON.parse(rules.state(room));
    room.free();
    return state;
}
function viewOf(rules, player) {
    const view = replay.room.viewOf(player);
    const state = stateOf(rules, view);
    view.free();
    return [player, state];
}
function play(rules, tick, wantsState, wantsViews) {
    // Unlike a step, a seek goes on after an error of the rules, as the match did.
    replay.seek(tick);
    const { room, inputs, commands } = replay;
    const players = Object.entries(inputs).map(([name, input]) => ({
        name,
        input: JSON.stringify(input),
        commands: commands.filter(({ player }) => player === name).map(({ value }) => JSON.stringify(value)),
    }));
    const views = wantsState && wantsViews && rules.definition.view ? players.map(({ name }) => viewOf(rules, name)) : [];
    return { hash: hashOf(room), players, state: wantsState ? JSON.parse(rules.state(room)) : null, views };
}
function carryOut(rules, request) {
    if (request.action === 'read')
        return { state: stateOf(rules, fromHex(request.bytes)) };
    if (request.action === 'open') {
        const { isostep, definition } = rules;
        replay = new isostep.MatchReplay(definition, fromHex(request.bytes), { version: request.version ?? rules.version, allowMismatch: true });
        const { firstTick, length, rulesVersion } = replay;
        return { firstTick, lastTick: firstTick + length, rulesVersion, isOlder: rulesVersion < isostep.rulesVersion() };
    }
    const { from, until, stateAt, views } = request;
    const ticks = Array.from({ length: until - from + 1 }, (_, index) => play(rules, from + index, stateAt.includes(from + index), views));
    return { ticks, firstMismatch: replay.firstMismatch };
}
export function answerReplay(rules, request) {
    try {
        return JSON.stringify(carryOut(rules, request));
    }
    catch (error) {
        if (error instanceof rules.isostep.ReadError)
            return JSON.stringify({ unreadable: error.message });
        throw error;
    }
}
