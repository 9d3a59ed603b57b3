// The screen of one open item. It runs the stage's frames, and keeps the page in step with it.

import { darkScheme } from '../shared/palette.js';
import { connectControls } from './controls.js';
import type { Data, Item } from './data.js';
import { byId, element, prefersStillness, update } from './dom.js';
import { watchGestures } from './gestures.js';
import { bodyPanel, differencePanel, nameOf, SIDES, worldPanel } from './inspector.js';
import { playersPanel, statePanel } from './match-panel.js';
import { Playback } from './playback.js';
import { Stage } from './stage.js';

/** The milliseconds between updates of the side panel during play. */
const PANEL_PERIOD = 150;
/** After any of these the stage may have changed. */
const INPUTS = ['click', 'input', 'change', 'keydown', 'pointermove', 'pointerup', 'pointercancel', 'wheel', 'focusout'];

export class Screen {
  readonly stage: Stage;
  readonly #closing = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#wake());
  /** The tick at the end of the slider. It grows when a scene is played past it. */
  #end: number;
  #request: number | undefined;
  #lastFrame: number | undefined;
  #lastPanel = -Infinity;
  /** While a pointer is down on the panel, it stands still, so that the click lands on what was pressed. */
  #isPanelHeld = false;

  /** `old` is the screen of the same item before its file was saved again, which this one goes on from. */
  constructor(
    readonly item: Item,
    readonly data: Data,
    old?: Screen,
  ) {
    const [canvas, { signal }] = [byId<HTMLCanvasElement>('canvas'), this.#closing];
    const stage = (this.stage = new Stage(canvas, new Playback(item, data)));
    this.#end = Math.max(...stage.playback.tracks.map(({ source }) => source.last));
    stage.isPlaying = !item.parting && stage.playback.tracks[0].source.kind !== 'snapshot' && !prefersStillness.matches;
    if (old) stage.takeOver(old.stage);
    else stage.showParting();

    this.#showItem();
    connectControls(stage, signal);
    watchGestures(canvas, stage, signal);
    for (const type of INPUTS) addEventListener(type, (event) => this.#notice(event), { signal, passive: true });
    byId('fields').addEventListener('pointerdown', ({ button }) => (this.#isPanelHeld = button === 0), { signal });
    darkScheme.addEventListener('change', () => this.#wake(), { signal });
    this.#resizes.observe(canvas);
  }

  close(): void {
    this.#closing.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#request ?? 0);
    this.stage.playback.free();
  }

  #notice(event: Event): void {
    if (['pointerup', 'pointercancel'].includes(event.type)) this.#isPanelHeld = false;
    if (event.type !== 'pointermove' || (event as PointerEvent).buttons !== 0) this.#wake();
  }

  #wake(): void {
    this.#request ??= requestAnimationFrame((now) => {
      this.#request = undefined;
      const needsMore = this.stage.frame((now - (this.#lastFrame ?? now)) / 1000);
      this.#lastFrame = needsMore ? now : undefined;
      this.#showControls();
      if (this.stage.hasArrived && !this.#isPanelHeld && (!this.stage.isPlaying || now - this.#lastPanel > PANEL_PERIOD)) {
        this.#lastPanel = now;
        this.#showPanel();
      }
      if (needsMore) this.#wake();
    });
  }

  #showItem(): void {
    const { item, stage } = this;
    const { tracks } = stage.playback;
    byId('title').textContent = item.name;
    byId('about').textContent = item.about;
    byId('canvas').setAttribute('aria-label', `The world of ${item.name}`);
    byId<HTMLSelectElement>('speed').value = String(stage.speed);
    byId('parting').hidden = byId('mark').hidden = byId('differences').hidden = !item.parting;
    byId('parting').textContent = `Go to tick ${item.parting?.tick}, where they part`;
    update(byId('tables'), differencePanel(item.parting?.tables ?? []));
    const key = tracks.map(({ source }, side) => element('span', { className: `side ${SIDES[side]}` }, source.name));
    update(byId('key'), tracks.length > 1 ? key : []);
    byId('match').hidden = item.players.length === 0;
    byId('seer').hidden = item.views.length === 0;
    const seers = item.views.map(([player, source]) => {
      return element('option', { value: player, selected: source === item.sources[0] }, `As ${player} sees it`);
    });
    byId('seer').replaceChildren(byId('seer').firstChild!, ...seers);
  }

  #showControls(): void {
    const { stage, item } = this;
    const { first, last, tick, editedAt } = stage.playback;
    if (tick > this.#end && stage.hasArrived) this.#end = Math.min(last, first + 2 * (tick - first));
    const [slider, field] = [byId<HTMLInputElement>('slider'), byId<HTMLInputElement>('tick')];
    Object.assign(slider, { min: first, max: this.#end, value: tick });
    slider.setAttribute('aria-valuetext', `tick ${tick}`);
    if (!field.matches('.typed') && field.value !== String(tick)) field.value = String(tick);
    byId('seeking').hidden = !stage.isSeekLong;
    if (stage.isSeekLong) byId('progress').textContent = `At tick ${stage.playback.reached} of ${tick}`;
    byId('mark').style.setProperty('--at', String(((item.parting?.tick ?? first) - first) / (this.#end - first || 1)));
    byId('play').setAttribute('aria-label', stage.isPlaying ? 'Pause' : 'Play');
    byId('screen').setAttribute('aria-busy', String(!stage.hasArrived));
    byId('undo').hidden = editedAt === Infinity;
    for (const [id, isOn] of Object.entries({ ...stage.layers, follow: stage.isFollowing })) {
      byId(id).setAttribute('aria-pressed', String(isOn));
    }
  }

  #showPanel(): void {
    const { stage } = this;
    const { playback, bodies, chosen } = stage;
    update(byId('fields'), chosen === undefined ? worldPanel(playback.present) : bodyPanel(bodies, playback.tracks, !stage.isPlaying));
    const [list, body] = [byId<HTMLSelectElement>('chosen'), bodies.find((own) => own)];
    if (document.activeElement !== list) {
      const name = body ? nameOf(body) : typeof chosen?.body === 'string' ? chosen.body : `#${chosen?.body}`;
      list.replaceChildren(list.firstChild!, ...(chosen ? [element('option', { value: JSON.stringify(chosen) }, name)] : []));
      list.selectedIndex = chosen ? 1 : 0;
    }
    byId('hint').hidden = chosen !== undefined || this.item.players.length > 0;
    if (this.item.players.length > 0) {
      update(byId('players'), playersPanel(this.item.players, playback.tick));
      update(byId('state'), statePanel(playback.present, byId<HTMLInputElement>('filter').value));
    }
    update(byId('notes'), this.#notes().map((note) => element('p', {}, note)));
  }

  #notes(): string[] {
    const { tracks, present, tick, editedAt } = this.stage.playback;
    const ofTracks = tracks.flatMap(({ source: { name, first }, last, world, problem }, side) => {
      if (!present[side]) return `${name} ${tick < first ? `starts at tick ${first}` : `ends at tick ${last}`}.`;
      if (world.tick !== tick) return `${name}: this tick is not stored, so the one before it that is stored is shown.`;
      return problem ? `${name}: ${problem}` : [];
    });
    const edited = editedAt === Infinity ? [] : [`You edited tick ${editedAt}. From there on this is not the file's own run.`];
    if (tracks.some((track) => track.hasLostEdits)) edited.push('Some of your edits no longer apply, since their body or tick is gone.');
    return [...this.item.notes, ...ofTracks, ...edited];
  }
}
