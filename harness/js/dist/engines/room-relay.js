// Gives a bot's move as a room's rules would get it in a match: its input checked, clamped and rounded.
const PLAYER = 'bot';
/** Passes each move through a real host, whose room does nothing but note what arrives. */
export function relayOf({ isostep, definition }) {
    let arrived;
    const room = new isostep.Room({
        bodies: {},
        inputs: definition.inputs,
        tick: (_, inputs, commands) => void (arrived = { input: inputs[PLAYER], command: commands[0]?.value }),
    });
    const host = new isostep.Host({ room, send: () => { }, secret: '' });
    host.join(PLAYER, { local: true });
    return ({ input, command }) => {
        host.setInput(PLAYER, input);
        if (command !== undefined)
            host.command(PLAYER, command);
        host.step();
        return arrived;
    };
}
