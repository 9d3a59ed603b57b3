// The repository's Markdown pages, and the code blocks in them.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

const GENERATED = new Set(['.git', 'dist', 'node_modules', 'target']);
const FENCE = /^( *)```(.*)\n([^]*?)^\1```$/gm;

/** Every file of the sources, by its path from the root. */
export function files(folder = '') {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !GENERATED.has(name))
    .flatMap((entry) => (entry.isDirectory() ? files(`${folder}${entry.name}/`) : `${folder}${entry.name}`));
}

export const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

/** A page's code blocks. `info` is what follows the opening fence, and `before` is the page up to there. */
export function codeBlocks(page) {
  const text = read(page);
  return Array.from(text.matchAll(FENCE), ({ 2: info, 3: code, index }) => ({ info, code, before: text.slice(0, index) }));
}

/** A page without its code blocks. */
export const prose = (page) => read(page).replace(FENCE, '');
