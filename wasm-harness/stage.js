// Readies the package for tsc: clears old output, and copies in the committed module and its glue.
// ISOSTEP_WASM names another module, which has its glue beside it.

import { cpSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

const here = import.meta.dirname;
const source = dirname(process.env.ISOSTEP_WASM || join(here, '../harness/wasm/isostep_bg.wasm'));

rmSync(join(here, 'dist'), { recursive: true, force: true });
for (const name of ['isostep_bg.wasm', 'isostep.js', 'isostep.d.ts']) {
  cpSync(join(source, name), join(here, 'wasm', name));
}
