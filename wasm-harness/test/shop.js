// A game for the tests of servers: each command buys something, once.

export const shop = {
  state: { bought: [], deal: 0 },
  inputs: { x: 'axis' },
  bodies: { players: () => ({ linearDamping: 2, shapes: [{ circle: 0.5 }] }) },
  setup: (_, room) => (room.state.deal = Math.random()),
  tick(room, inputs, commands) {
    const { players } = room.collections;
    for (const { id } of [...players]) if (!Object.hasOwn(inputs, id)) players.remove(id);
    for (const [id, input] of Object.entries(inputs)) {
      if (!players.get(id)) players.add({ id, x: 0, y: 9 * Math.random(), since: room.world.tick });
      if (input) room.body('players', id).applyForce([input.x, Math.sin(room.world.tick)]);
    }
    for (const { value } of commands) room.state.bought.push(value);
  },
};
