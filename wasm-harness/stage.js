// Readies the package for tsc: clears old output, and fills wasm/ from the committed module and its glue.
// ISOSTEP_WASM names another module, which has its glue beside it.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const root = join(import.meta.dirname, '..');
const source = dirname(process.env.ISOSTEP_WASM || join(root, 'harness/wasm/isostep_bg.wasm'));
const read = (name) => readFileSync(join(source, name));

// Bundlers copy the file that this expression names, so it leaves the glue, which every entry point imports.
const MODULE_URL = "new URL('isostep_bg.wasm', import.meta.url)";
const [module, glue] = [read('isostep_bg.wasm'), String(read('isostep.js'))];
assert.ok(glue.includes(MODULE_URL), 'the glue finds its module in a new way');

const files = {
  'isostep_bg.wasm': module,
  'isostep_bg.d.wasm.ts': 'declare const module: WebAssembly.Module;\nexport default module;\n',
  'isostep.js': glue.replace(MODULE_URL, 'undefined'),
  'isostep.d.ts': read('isostep.d.ts'),
  'url.js': `export const moduleUrl = () => ${MODULE_URL};\n`,
  'url.d.ts': 'export const moduleUrl: () => URL;\n',
  // A function, since webpack copies a constant to where it is used and keeps it too.
  'base64.js': `export function moduleText() { return '${module.toString('base64')}'; }\n`,
  'base64.d.ts': 'export function moduleText(): string;\n',
  // finish.js writes the value.
  'build-id.d.ts': 'export const BUILD_ID: string;\n',
};

rmSync(join(root, 'dist'), { recursive: true, force: true });
mkdirSync(join(root, 'wasm'), { recursive: true });
for (const [name, content] of Object.entries(files)) writeFileSync(join(root, 'wasm', name), content);
