import { FixedStep, init } from 'isostep';
import { TICK_RATE } from '../game.js';
import { decodeUpdate } from '../protocol.js';
import { Painter } from './draw.js';
import { Link } from './link.js';
import { conditions, element, heldKeys, predicting, show, showScores } from './page.js';
import { Referee } from './referee.js';
import { Session, type Sprite } from './session.js';

const RECONNECT_MS = 500;
const READOUT_MS = 250;

await init();

const token = Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16)).join('');
const painter = new Painter(element<HTMLCanvasElement>('arena'));
const timer = new FixedStep({ tickRate: TICK_RATE });
const referee = new Referee();
const bytes = { down: 0, up: 0 };
let link: Link | undefined;
let session: Session | undefined;
let [lastFrame, lastReadout, nextAttempt] = [performance.now(), 0, 0];

function connect(): Link {
  const have = referee.have === null ? '' : `&have=${referee.have}`;
  return new Link(`${location.origin.replace('http', 'ws')}/play?token=${token}${have}`, conditions, {
    message(data) {
      const update = decodeUpdate(data);
      bytes.down += data.byteLength;
      session ??= new Session(update.you, referee);
      session.receive(update, performance.now());
      show({ status: '' });
    },
    closed(reason) {
      session?.free();
      [session, link, nextAttempt] = [undefined, undefined, performance.now() + RECONNECT_MS];
      show({ status: `Reconnecting: ${reason || 'the server is away'}` });
    },
  });
}

function play(session: Session, steps: number): void {
  for (let step = 0; step < steps; step++) session.play(heldKeys());
  const report = JSON.stringify(session.report());
  bytes.up += report.length;
  link?.send(report);
}

function draw(session: Session, now: number, steps: number): void {
  for (const notice of session.advance(now, now - lastFrame)) if (predicting()) painter.note(notice, now);
  const [predicted, interpolated] = [session.predicted(timer.fraction), session.interpolated()];
  const [sprites, others] = predicting() ? [predicted, interpolated] : [interpolated, predicted];
  const mine = (all: Sprite[]) => all.find(({ entity }) => entity.id === session.me)?.pose;
  painter.paint({ sprites, me: session.me, ghost: mine(others), now });
  // For anything that wants to watch, such as the browser test.
  dispatchEvent(new CustomEvent('drawn', { detail: { steps, pose: mine(sprites) } }));
}

function readOut(seconds: number): void {
  const { delay, jitter, loss } = conditions();
  show({ delayValue: `${delay} ms`, jitterValue: `${jitter} ms`, lossValue: `${loss} %` });
  show({ down: (bytes.down / 1000 / seconds).toFixed(1), up: (bytes.up / 1000 / seconds).toFixed(1) });
  show({ agreed: referee.agreed, disagreed: referee.disagreed, taken: referee.taken, tick: referee.have ?? 0 });
  element('disagreed').classList.toggle('bad', referee.disagreed > 0);
  bytes.down = bytes.up = 0;
  if (!session) return;
  const { predictor, interpolator, me } = session;
  show({ rollbacks: predictor.rollbacks, ahead: predictor.ticksAhead, behind: Math.round(interpolator.delay) });
  showScores([...referee.room.collections.players], me);
}

function frame(): void {
  requestAnimationFrame(frame);
  const now = performance.now();
  const steps = timer.advance(now - lastFrame);
  if (now >= nextAttempt) link ??= connect();
  if (session && steps > 0) play(session, steps);
  if (session?.hasState) draw(session, now, steps);
  if (now - lastReadout >= READOUT_MS) {
    readOut((now - lastReadout) / 1000);
    lastReadout = now;
  }
  lastFrame = now;
}

frame();
