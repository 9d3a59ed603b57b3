// The page of `isostep view`: loads the module, shows what the address names, and follows changes to the files.

import { start } from '../../../../wasm-harness/js/internal/module.js';
import { type Data, fromBase64, type Item } from './data.js';
import { byId, element, update } from './dom.js';
import { openGallery } from './gallery.js';
import { Screen } from './screen.js';
import { watch } from './watch.js';

/** The address of the list, for when the bare address opens an item. */
const LIST = '#/';
const STOPPED = 'isostep view has stopped, or cannot be reached. This page still works, and keeps trying to follow changes to the files.';

let data = JSON.parse(byId('data').textContent) as Data;
let screen: Screen | undefined;
let closeGallery: (() => void) | undefined;
let galleryScroll = 0;

/** A mistake in a file comes with the line that has it, and a caret under the place. */
function warn(messages: string[]): void {
  const blocks = messages.flatMap((message) => {
    const [, sentence = message, line, indent] = /^(.*)\n(.*)\n( *)\^$/s.exec(message) ?? [];
    if (line === undefined) return [element('p', {}, sentence)];
    // Letters of other scripts are wider than spaces in any font, so the caret follows a hidden copy of the line's start.
    const caret = element('span', { className: 'caret' }, '^');
    caret.dataset.before = [...line].slice(0, indent.length).join('');
    return [element('p', {}, sentence), element('pre', {}, `${line}\n`, caret)];
  });
  update(byId('errors'), blocks);
}

function wanted(): Item | undefined {
  const named = data.items.find(({ name }) => location.hash === `#${encodeURIComponent(name)}`);
  const opensAtOnce = data.items.length === 1 || (data.items[0].sources.length > 1 && location.hash !== LIST);
  return named ?? (opensAtOnce ? data.items[0] : undefined);
}

/** The item as the chosen player sees it. Another item opens on the whole match. */
function asSeen(item: Item): Item {
  const seer = byId<HTMLSelectElement>('seer');
  const view = item.name === screen?.item.name && seer.selectedIndex > 0 && item.views.find(([player]) => player === seer.value);
  return view ? { ...item, sources: [view[1]] } : item;
}

function changeSeer(): void {
  const { tick } = screen!.stage.playback;
  show();
  screen!.stage.playback.goTo(tick);
}

function show(): void {
  const [item, old] = [wanted(), screen];
  if (closeGallery) galleryScroll = scrollY;
  closeGallery?.();
  byId('gallery').hidden = item !== undefined;
  byId('screen').hidden = item === undefined;
  byId('list').hidden = data.items.length === 1;
  document.title = `${item?.name ?? (data.isGallery ? 'Gallery' : 'Files')} · isostep`;
  screen = item && new Screen(asSeen(item), data, old?.item.name === item.name ? old : undefined);
  old?.close();
  closeGallery = item ? undefined : openGallery(data);
  if (!item) scrollTo(0, galleryScroll);
  else if (item.name !== old?.item.name) scrollTo(0, 0);
  if (item && !old) byId('canvas').focus({ preventScroll: true, focusVisible: false } as FocusOptions);
}

function reload(fresh: Data): void {
  const hasChanged = JSON.stringify(data.sources) !== JSON.stringify(fresh.sources);
  data = fresh;
  warn(data.errors);
  if (hasChanged) show();
}

addEventListener('error', ({ message }) => warn([message]));
addEventListener('unhandledrejection', ({ reason }) => warn([String(reason)]));
await start(await WebAssembly.compile(fromBase64(byId('module').textContent)));
byId('loading').remove();
// Both screens are in one document, so the browser would restore the place of one in the other.
history.scrollRestoration = 'manual';
addEventListener('hashchange', show);
byId('seer').addEventListener('change', changeSeer);
warn(data.errors);
show();
if (data.revision !== null && !data.isGallery) watch(data.revision, reload, (isUp) => warn(isUp ? data.errors : [STOPPED]));
