import { connect } from 'isostep/client';
import { heldControls, onPlay } from './controls.js';
import { draw, say } from './draw.js';
import { fog, VERSION } from './game.js';

const query = new URLSearchParams(location.search);
const simulate = { delay: Number(query.get('delay')), loss: Number(query.get('loss')) };
const options = { definition: fog, version: VERSION, code: query.get('room'), simulate };
const connection = await connect(options).catch((error: Error) => (say(error.message), Promise.reject(error)));
const { guest, code } = connection;
query.set('room', code);
history.replaceState(null, '', `?${query}`);

onPlay((card) => guest.status === 'playing' && !connection.spectator && guest.command({ card }));
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  guest.update(performance.now(), heldControls());
  say(connection.trouble ?? (guest.status === 'playing' ? '' : guest.status));
  draw(guest);
});
