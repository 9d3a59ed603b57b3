// The shooter example, whose guests have views, on any kind of server.

import assert from 'node:assert/strict';
import { fog } from '../../examples/fog/dist/game.js';
import { play, until } from '../guests.js';

const handOf = ({ guest }) => guest.confirmed?.collections.players.get(guest.player)?.hand;

/** One player plays a card, `restart` ends their server and starts another, and both still have their own hands. */
export async function playFogThroughRestart(t, options, restart) {
  const enter = (more) => play(t, { ...options, definition: fog, input: { x: 0, y: 0, aim: 0, fire: false }, ...more });
  const ann = await enter();
  const bob = await enter({ code: ann.code });
  await until(() => handOf(ann) && handOf(bob) && Object.keys(ann.guest.confirmed.state.kills).length === 2);
  const number = ann.guest.command({ card: 0 });
  await until(() => ann.guest.confirmedCommands >= number);
  const [before, { joins }] = [{ player: bob.guest.player, card: handOf(bob)[0] }, ann.guest.stats];
  bob.quit();
  await restart(ann.code);
  await until(() => ann.guest.stats.joins > joins, 'Ann to join again');
  const reloaded = await enter({ code: ann.code, token: bob.token });
  assert.deepEqual({ player: reloaded.guest.player, card: handOf(reloaded)[0] }, before);
  assert.equal(ann.guest.confirmedCommands, number);
  for (const { guest } of [ann, reloaded]) {
    const { frames } = guest.stats;
    await until(() => guest.stats.frames > frames + 5, 'more frames');
    const { players, cards } = guest.room.collections;
    assert.deepEqual([...players].filter(({ hand }) => hand).map(({ id }) => id), [guest.player]);
    assert.ok([...cards].every(({ face }) => face === undefined));
  }
}
