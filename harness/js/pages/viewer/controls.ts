// The buttons, slider and keys that drive a stage.

import type { Body } from '../../../../wasm-harness/js/api.js';
import { byId, element } from './dom.js';
import { nameOf } from './inspector.js';
import type { BodyRef } from './pairing.js';
import type { Stage } from './stage.js';

/** The pixels that one press of a key pans or moves a body by, and the factor that one zooms by. */
const [PAN_STEP, MOVE_STEP, ZOOM_STEP] = [40, 8, 1.4];
/** The list of bodies is cut off here. Clicks and the bracket keys reach the others. */
const MOST_OPTIONS = 3000;
const DIRECTIONS: Record<string, [number, number] | undefined> = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

/** The bodies of this tick, and the index of the chosen one or -1. */
function listBodies(stage: Stage): [[Body, BodyRef][], number] {
  const [all, { bodies }] = [stage.playback.everyBody(), stage];
  return [all, all.findIndex(([body]) => bodies.includes(body))];
}

function chooseNext(stage: Stage, way: 1 | -1): void {
  const [all, index] = listBodies(stage);
  stage.chosen = all.at(index < 0 ? Math.min(0, way) : (index + way) % all.length)?.[1];
}

/** By the id of the button that does it. */
function actions(stage: Stage): Record<string, (times: number) => void> {
  const { playback, layers } = stage;
  return {
    play: () => stage.togglePlay(),
    start: () => stage.goTo(playback.first),
    end: () => stage.goTo(Number(byId<HTMLInputElement>('slider').max)),
    back: (times) => stage.goTo(playback.tick - times),
    forward: (times) => stage.goTo(playback.tick + times),
    closer: () => stage.zoom(ZOOM_STEP),
    farther: () => stage.zoom(1 / ZOOM_STEP),
    fit: () => stage.fit(),
    follow: () => (stage.isFollowing = !stage.isFollowing),
    contacts: () => (layers.contacts = !layers.contacts),
    bounds: () => (layers.bounds = !layers.bounds),
    previous: () => chooseNext(stage, -1),
    next: () => chooseNext(stage, 1),
    stop: () => stage.stopSeeking(),
    deselect: () => (stage.isSeekLong ? stage.stopSeeking() : (stage.chosen = undefined)),
    parting: () => stage.showParting(),
    undo: () => stage.undoEdits(),
  };
}

const KEYS: Record<string, string | undefined> = {
  ' ': 'play', home: 'start', end: 'end', arrowleft: 'back', arrowright: 'forward', '+': 'closer', '=': 'closer',
  '-': 'farther', 0: 'fit', f: 'follow', c: 'contacts', b: 'bounds', '[': 'previous', ']': 'next', escape: 'deselect',
  p: 'parting', u: 'undo',
};

/** Whether the key is the browser's, or belongs to the control that has the focus. */
function isTaken(event: KeyboardEvent): boolean {
  const target = document.activeElement ?? document.body;
  // Many keyboards type a bracket with AltGr or Option.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !(event.altKey && '[]'.includes(event.key));
  return isShortcut || target.matches('select, [type=number], [type=search]') || (event.key === ' ' && target.matches('button, summary'));
}

function press(stage: Stage, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  // These are no part of a number. Leaving the field goes to the tick that was typed.
  if (event.target === byId('tick') && [' ', 'enter', 'escape'].includes(key)) byId('canvas').focus({ preventScroll: true });
  const [direction, action] = [DIRECTIONS[key], KEYS[key]];
  if (isTaken(event) || !(direction ?? action)) return;
  event.preventDefault();
  if (!direction) actions(stage)[action!](event.shiftKey ? 10 : 1);
  else if (event.shiftKey) stage.nudge(MOVE_STEP * direction[0], MOVE_STEP * direction[1]);
  else stage.pan(-PAN_STEP * direction[0], -PAN_STEP * direction[1]);
}

/** Connects the controls to a stage, until the signal ends that. */
export function connectControls(stage: Stage, signal: AbortSignal): void {
  const on = (id: string, type: string, act: (control: HTMLInputElement) => void) =>
    byId(id).addEventListener(type, (event) => act(event.target as HTMLInputElement), { signal });
  for (const [id, act] of Object.entries(actions(stage))) byId(id)?.addEventListener('click', () => act(1), { signal });
  addEventListener('keydown', (event) => press(stage, event), { signal });
  on('slider', 'input', ({ valueAsNumber }) => stage.goTo(valueAsNumber));
  // The field follows the tick on view, except while something is typed in it.
  const commit = (field: HTMLInputElement) => {
    if (!Number.isNaN(field.valueAsNumber)) stage.goTo(field.valueAsNumber);
    field.classList.remove('typed');
  };
  on('tick', 'focus', () => stage.goTo(stage.playback.tick));
  on('tick', 'input', (field) => field.classList.add('typed'));
  on('tick', 'change', commit);
  on('tick', 'blur', (field) => field.matches('.typed') && commit(field));
  on('speed', 'change', ({ value }) => (stage.speed = Number(value)));
  on('chosen', 'change', ({ value }) => (stage.chosen = value ? (JSON.parse(value) as BodyRef) : undefined));
  // A world may have thousands of bodies, so they are listed only when the list is about to open.
  on('chosen', 'focus', (list) => {
    const [all, chosen] = listBodies(stage);
    const options = all.flatMap(([body, ref], index) => {
      return index < MOST_OPTIONS || index === chosen ? [element('option', { value: JSON.stringify(ref) }, nameOf(body))] : [];
    });
    // A chosen body that is not there on this tick keeps its entry.
    const kept = chosen < 0 ? [...list.children].filter((option) => option.matches(':checked:not(:first-child)')) : [];
    list.replaceChildren(list.firstChild!, ...kept, ...options);
    const selected = kept[0] ?? options.find((option) => option.value === JSON.stringify(all[chosen]?.[1]));
    list.value = selected?.getAttribute('value') ?? '';
  });
  on('fields', 'click', (target) => {
    if (target.matches('button')) stage.chosen = JSON.parse(target.value) as BodyRef;
  });
}
