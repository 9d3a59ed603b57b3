import { init } from 'isostep';
import { connect } from 'isostep/client';
import { chase, ROOM, VERSION } from '../game.js';
import { Painter } from './draw.js';
import { element, network, predicting, show, showCue, showRoom, showScores } from './page.js';
import { Interpolation, type Sprite, spritesOf } from './sprites.js';
import { heldKeys } from './steering.js';

const READOUT_MS = 500;
/** A guest stops predicting when the host's ticks are late. The page says so after this many frames without a step. */
const STALLED_FRAMES = 30;
/** Corrections further than this, in pixels, are jumps and not slides. */
const SNAP_DISTANCE = 120;

await init();

const painter = new Painter(element<HTMLCanvasElement>('arena'));
show({ status: 'Connecting' });
let refusal: string | undefined;
const connection = await connect({
  definition: chase,
  version: VERSION,
  code: ROOM,
  snapDistance: SNAP_DISTANCE,
  simulate: network,
  onClose: ({ code, message }) => (refusal = code === 'ended' ? undefined : message),
});
const { guest } = connection;
let interpolation = new Interpolation();
let framesWithoutStep = 0;
let lastReadout = { now: 0, stats: guest.stats };

function draw(now: number, steps: number): void {
  if (!guest.room) return;
  for (const notice of guest.drainNotices()) if (predicting()) painter.note(notice, now);
  const predicted = spritesOf(guest.room, (body) => guest.pose(body));
  const interpolated = interpolation.sprites(guest.confirmed, now);
  const [sprites, others] = predicting() ? [predicted, interpolated] : [interpolated, predicted];
  const mine = (all: Sprite[]) => all.filter((sprite) => sprite.kind === 'players').find(({ entity }) => entity.id === guest.player);
  painter.paint({ sprites, me: guest.player, ghost: mine(others)?.pose, now });
  showRoom(guest.room.state.id, now);
  showCue(mine(sprites)?.entity);
  // For anything that wants to watch, such as the browser tests.
  dispatchEvent(new CustomEvent('drawn', { detail: { steps, me: mine(sprites), sprites } }));
}

function readOut(now: number): void {
  const [{ delay, jitter, loss }, { stats }] = [network, guest];
  const rate = (key: 'bytesReceived' | 'bytesSent') => ((stats[key] - lastReadout.stats[key]) / (now - lastReadout.now)).toFixed(1);
  show({ delayValue: `${delay} ms`, jitterValue: `${jitter} ms`, lossValue: `${Math.round(100 * loss)} %` });
  show({ tick: stats.confirmedTick, agreed: stats.checksums - stats.desyncs, disagreed: stats.desyncs });
  show({ rollbacks: stats.rollbacks, ahead: stats.predictedTick - stats.confirmedTick, down: rate('bytesReceived') });
  show({ behind: Math.round(interpolation.interpolator.delay), roundTrip: Math.round(stats.roundTrip), up: rate('bytesSent') });
  element('disagreed').classList.toggle('bad', stats.desyncs > 0);
  showScores([...(guest.room?.collections.players ?? [])], guest.player);
  lastReadout = { now, stats };
}

function status(): string {
  if (guest.status === 'closed') return `The server has ended this game (${refusal ?? guest.closeReason}). Reload to play again.`;
  if (connection.trouble) return `Reconnecting: ${connection.trouble}`;
  if (guest.status === 'silent') return 'Waiting for the host: it is not answering';
  if (guest.status === 'connecting') return 'Connecting';
  return guest.status === 'playing' && framesWithoutStep < STALLED_FRAMES ? '' : 'Waiting for the host';
}

function frame(): void {
  requestAnimationFrame(frame);
  const [now, before] = [performance.now(), guest.stats];
  guest.update(now, heldKeys());
  const steps = guest.stats.predictedTick - before.predictedTick;
  framesWithoutStep = steps === 0 ? framesWithoutStep + 1 : 0;
  show({ status: status() });
  // A server that has started again may be at an earlier tick.
  if (guest.stats.joins > before.joins) interpolation = new Interpolation();
  draw(now, steps);
  if (now - lastReadout.now >= READOUT_MS) readOut(now);
}

frame();
