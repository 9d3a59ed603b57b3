// Completes the package after tsc: the id of the module's build, the CommonJS build and the ways into the types.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { buildIdOf } from '../dist/load/build-id.js';

const at = (path) => join(import.meta.dirname, '..', path);
const write = (path, text) => writeFileSync(at(path), `${text}\n`);

const id = await buildIdOf(await WebAssembly.compile(readFileSync(at('wasm/isostep_bg.wasm'))));
write('wasm/build-id.js', `export const BUILD_ID = '${id}';`);

// One set of types serves both module systems, or a `World` of one would not be a `World` of the other. It is marked
// as CommonJS, since an ES module may import that and not the other way round.
write('dist/types/package.json', '{ "type": "commonjs" }');
write('dist/index.d.ts', "export * from './types/index.js';");

// In a Node that cannot require an ES module, `import` leads here, so that there is still one engine.
write('dist/node-cjs.js', "export * from './index.cjs';");

await build({
  input: at('dist/node.js'),
  cwd: at('.'),
  platform: 'node',
  external: [/wasm\/base64\.js$/],
  makeAbsoluteExternalsRelative: false,
  transform: { define: { 'import.meta.url': 'wasmFolder' } },
  output: {
    file: at('dist/index.cjs'),
    format: 'cjs',
    strict: true,
    paths: (id) => (id.endsWith('base64.js') ? '../wasm/base64.js' : id),
    // Jest's jsdom environment hides the text codecs.
    intro: [
      "const { TextDecoder, TextEncoder } = globalThis.TextEncoder ? globalThis : require('node:util');",
      "const wasmFolder = typeof __dirname === 'string' ? require('node:url').pathToFileURL?.(`${__dirname}/../wasm/`).href : undefined;",
    ].join('\n'),
  },
});
