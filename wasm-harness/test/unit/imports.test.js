import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

const DIST = join(import.meta.dirname, '../../../dist');

/** The first cycle among modules, given what each imports. */
function findCycle(imports) {
  const cleared = new Set();
  function visit(module, path) {
    if (path.includes(module)) return [...path.slice(path.indexOf(module)), module];
    if (cleared.has(module)) return undefined;
    for (const next of imports.get(module) ?? []) {
      const cycle = visit(next, [...path, module]);
      if (cycle) return cycle;
    }
    return void cleared.add(module);
  }
  return [...imports.keys()].map((module) => visit(module, [])).find(Boolean);
}

// The compiled files have lost their imports of types, which may go round.
test('no modules import each other at run time', () => {
  const files = readdirSync(DIST, { recursive: true }).filter((file) => file.endsWith('.js'));
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(join(DIST, file), 'utf8'))
      .importedFiles.map(({ fileName }) => relative(DIST, join(DIST, dirname(file), fileName)));
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  assert.equal(findCycle(imports)?.join(' -> '), undefined);

  imports.get('handle.js').push('world.js');
  assert.ok(findCycle(imports).includes('handle.js'), 'a cycle would be noticed');
});
