// The page of `isostep view`: loads the module, shows what the address names, and follows changes to the files.

import { start } from '../../../../wasm-harness/js/internal/module.js';
import { type Data, fromBase64, type Item } from './data.js';
import { byId, element, update } from './dom.js';
import { openGallery } from './gallery.js';
import { Screen } from './screen.js';

/** The milliseconds between asking the command whether a file has changed. */
const POLL_PERIOD = 300;
/** The address of the list, for when the bare address opens an item. */
const LIST = '#/';

let data = JSON.parse(byId('data').textContent) as Data;
let screen: Screen | undefined;
let closeGallery: (() => void) | undefined;

function warn(messages: string[]): void {
  update(byId('errors'), messages.map((message) => element('p', {}, message)));
}

function wanted(): Item | undefined {
  const named = data.items.find(({ name }) => location.hash === `#${encodeURIComponent(name)}`);
  const opensAtOnce = data.items.length === 1 || (data.items[0].sources.length > 1 && location.hash !== LIST);
  return named ?? (opensAtOnce ? data.items[0] : undefined);
}

function show(): void {
  const [item, old] = [wanted(), screen];
  closeGallery?.();
  byId('gallery').hidden = item !== undefined;
  byId('screen').hidden = item === undefined;
  byId('list').hidden = data.items.length === 1;
  document.title = `${item?.name ?? (data.isGallery ? 'Gallery' : 'Files')} · isostep`;
  screen = item && new Screen(item, data, old?.item.name === item.name ? old : undefined);
  old?.close();
  closeGallery = item ? undefined : openGallery(data);
  if (item && !old) byId('canvas').focus({ preventScroll: true, focusVisible: false } as FocusOptions);
}

async function watch(): Promise<void> {
  const response = await fetch(`changes?since=${data.revision}`).catch(() => undefined);
  // Each run of the command has an address of its own, so it will not come back.
  if (!response?.ok) return warn(['isostep view has stopped. This page still works, but no longer follows changes to the files.']);
  if (response.status === 200) {
    const [old, fresh] = [data, (await response.json()) as Data];
    data = fresh;
    warn(fresh.errors);
    if (JSON.stringify(old.sources) !== JSON.stringify(fresh.sources)) show();
  }
  setTimeout(watch, POLL_PERIOD);
}

addEventListener('error', ({ message }) => warn([message]));
addEventListener('unhandledrejection', ({ reason }) => warn([String(reason)]));
await start(await WebAssembly.compile(fromBase64(byId('module').textContent)));
byId('loading').remove();
addEventListener('hashchange', show);
warn(data.errors);
show();
if (data.revision !== null && !data.isGallery) void watch();
