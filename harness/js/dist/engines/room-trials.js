// Makes the trials of the search for leaks. Moment and the reply mirror src/engine/trials.rs.
import { toHex } from './fields.js';
import { changesOf, ownFields } from './room-changes.js';
import { SECRET } from './room-peer.js';
import { toJson } from './room-rules.js';
/** The time between the updates of a guest that joins, in milliseconds, and how many it may take. */
const FRAME = 50;
const MAX_FRAMES = 1000;
function look(room, { name }) {
    const view = room.viewOf(name);
    // Motion is left to the world, where the command tells it from the game's own fields.
    const each = Object.entries(view.collections).map(([kind, all]) => [kind, [...all].map((own) => [own.id, ownFields(own)])]);
    const outline = each.map(([, all]) => all.map(([id, fields]) => [id, fields.map(([key]) => key)]));
    const collections = each.map(([kind, all]) => [kind, Object.fromEntries(all.map(([id, fields]) => [id, Object.fromEntries(fields)]))]);
    const text = toJson({ state: view.state, collections: Object.fromEntries(collections), world: toHex(view.world.toBytes()) });
    view.free();
    return { outline: JSON.stringify(outline), view: text };
}
/** All that a real host sends while the viewer's guest joins. */
function packetsOf({ isostep, definition }, room, { name, spectator }) {
    const packets = [];
    const send = (_, bytes) => {
        packets.push(toHex(bytes));
        guest.receive(bytes);
    };
    const host = new isostep.Host({ room, send, secret: SECRET });
    const guest = new isostep.Guest({ definition, send: (bytes) => host.receive(name, bytes) });
    try {
        host.pause();
        host.join(name, { spectator });
        for (let frame = 0; frame < MAX_FRAMES; frame++) {
            guest.update(FRAME * frame);
            if (guest.room)
                return packets.join();
            host.update(FRAME * frame);
        }
        throw new Error(`${name} could not join: ${guest.closeReason ?? guest.status}`);
    }
    finally {
        const own = guest.room;
        for (const each of [host, guest, own])
            each?.free();
    }
}
/** A game need not cope with a state that its rules never make. */
function attempt(see) {
    try {
        return see();
    }
    catch {
        return undefined;
    }
}
const [VOID, SAME] = ['"void"', '"same"'];
function compare(unchanged, changed) {
    if (changed?.outline !== unchanged.outline)
        return VOID;
    return changed.view === unchanged.view && changed.packets === unchanged.packets ? SAME : `{"differs":${changed.view}}`;
}
/** `step` takes the room's next step, with the same inputs each time. */
export function tryChanges(rules, room, { viewer, round }, step) {
    // Editing a hidden body wakes its neighbours, which is no leak.
    for (const body of room.world.bodies())
        if (body.type === 'dynamic')
            body.wake();
    const [start, view] = [room.snapshot(), room.viewOf(viewer.name)];
    const lookNow = (change = () => { }) => {
        room.restore(start);
        change();
        return { ...look(room, viewer), packets: packetsOf(rules, room, viewer) };
    };
    const lookLater = () => {
        step();
        return look(room, viewer);
    };
    const changes = changesOf(room, view, viewer.name, round);
    const [now, later] = [lookNow(), lookLater()];
    if (compare(now, lookNow()) !== SAME)
        throw new Error('view() must depend only on the room and the player');
    const trials = changes.map(({ cause, way, isStepped, make }) => {
        const sight = compare(now, attempt(() => lookNow(make)));
        const stepped = isStepped && sight !== VOID ? compare(later, attempt(lookLater)) : null;
        return `{"cause":${JSON.stringify(cause)},"way":${way},"now":${sight},"later":${stepped}}`;
    });
    for (const each of [start, view])
        each.free();
    return `{"now":${now.view},"later":${later.view},"trials":[${trials.join()}],"hasFixedSeed":${rules.definition.seed !== undefined}}`;
}
