// The side panel of a match: what each player does, and the game's own state.

import type { Player, Source, Timeline } from './data.js';
import { element } from './dom.js';
import { fieldList } from './inspector.js';
import type { Track } from './track.js';

/** The panel lists at most this many fields, and this many characters of a value. */
const [MOST_FIELDS, MOST_CHARACTERS] = [60, 200];
const collator = new Intl.Collator('en', { numeric: true });
const sortedFields = new WeakMap<Source, Source['fields']>();

/** The last change up to a tick. */
function changeAt(timeline: Timeline, tick: number): Timeline[number] | undefined {
  let [low, high] = [0, timeline.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeline[middle][0] <= tick) low = middle + 1;
    else high = middle;
  }
  return timeline[low - 1];
}

function shown(json: string | null | undefined): string | undefined {
  // The spaces let a long value wrap.
  const text = json?.replace(/"(?:[^"\\]|\\.)*"|[,:]/g, (part) => (part.length === 1 ? `${part} ` : part));
  return text && text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

/** A command lasts one tick, which is easily passed, so the last one stays on view. */
function movesOf(player: Player | undefined, tick: number): Record<string, string | undefined> {
  const [givenAt, commands] = changeAt(player?.commands ?? [], tick) ?? [];
  return {
    input: shown(changeAt(player?.input ?? [], tick)?.[1]) ?? 'not in the match',
    'last command': commands ? `tick ${givenAt}: ${shown(commands)}` : undefined,
  };
}

export function playersPanel(sides: Player[][], tick: number): HTMLElement[] {
  return [...new Set(sides.flat().map(({ name }) => name))].flatMap((name) => [
    element('h4', {}, name),
    fieldList(sides.map((players) => movesOf(players.find((player) => player.name === name), tick))),
  ]);
}

/** `state` comes first, since entities and events are many. */
function fieldsOf(source: Source): Source['fields'] {
  const rank = (path: string) => Number(!path.startsWith('state'));
  const sorted = sortedFields.get(source) ?? [...source.fields].sort(([a], [b]) => rank(a) - rank(b) || collator.compare(a, b));
  sortedFields.set(source, sorted);
  return sorted;
}

/** The fields whose paths hold `filter`, on the tick that each track shows. */
export function statePanel(tracks: (Track | undefined)[], filter: string): HTMLElement[] {
  const sides = tracks.map((track) => {
    const fields = (track ? fieldsOf(track.source) : []).filter(([path]) => path.toLowerCase().includes(filter.toLowerCase()));
    const values = fields.map(([path, timeline]) => [path, changeAt(timeline, track!.world.tick)?.[1]] as const);
    return new Map(values.filter(([, value]) => value));
  });
  const paths = [...new Set(sides.flatMap((values) => [...values.keys()]))];
  const listed = sides.map((values) => Object.fromEntries(paths.slice(0, MOST_FIELDS).map((path) => [path, shown(values.get(path))])));
  const rest = paths.length > MOST_FIELDS ? `and ${paths.length - MOST_FIELDS} more, which the filter finds` : paths.length === 0 && 'None.';
  return [fieldList(listed), ...(rest ? [element('p', {}, rest)] : [])];
}
