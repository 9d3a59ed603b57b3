// Every relative link of a Markdown page leads to a file and a heading, and every page that the sources name exists.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { files, prose, read, ROOT } from '../pages.js';

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const headings = Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, text]) => text);
  return headings.map((text) => text.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

/** Where a page's links lead, as paths from the root. */
function linksOf(page) {
  const targets = Array.from(prose(page).replace(/`.*?`/g, '').matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g), ([, target]) => target);
  return targets.map((target) => (target.startsWith('#') ? page + target : posix.join(posix.dirname(page), target)));
}

function resolves(target) {
  const [path, anchor] = target.split('#');
  return existsSync(join(ROOT, path)) && (anchor === undefined || anchorsOf(path).includes(anchor));
}

const broken = (paths, targetsOf) =>
  paths.flatMap((path) => targetsOf(path).filter((target) => !resolves(target)).map((target) => `${path}: ${target}`));

const [pages, sources] = [/\.md$/, /\.(md|rs|[cm]?[jt]s|py|html|toml|yml)$/].map((kind) => files().filter((path) => kind.test(path)));

test('links and anchors resolve', () => {
  assert.deepEqual(broken(pages, linksOf), []);
});

test('the pages that comments and messages name exist', () => {
  assert.deepEqual(broken(sources, (path) => read(path).match(/\bdocs\/[\w-]+\.md(#[\w-]+)?/g) ?? []), []);
});

test('the README lists every page of the manual', () => {
  const listed = linksOf('README.md');
  assert.deepEqual(pages.filter((page) => page.startsWith('docs/') && !listed.includes(page)), []);
});
