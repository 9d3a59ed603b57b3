// The `js` blocks of each page, in order, are one program. It must run, and its assertions must hold.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

const ROOT = join(import.meta.dirname, '../../..');

for (const page of ['docs/matches.md', 'docs/mover.md', 'docs/prediction.md', 'docs/matter.md', 'docs/rooms.md', 'wasm-harness/README.md']) {
  test(`the code of ${page} runs`, () => {
    const blocks = readFileSync(join(ROOT, page), 'utf8').matchAll(/^```js\r?\n(.*?)^```/gms);
    const input = Array.from(blocks, ([, code]) => code).join('\n');
    assert.match(input, /from 'isostep'/);
    const options = { input, cwd: import.meta.dirname, encoding: 'utf8' };
    const { status, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  });
}
