// Durable Objects in miniflare. The worker is bundled as Wrangler bundles it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { WebSocket } from 'ws';
import { playThroughRestart, scratchFolder } from '../guests.js';
import { playFogThroughRestart } from './fog.js';
import { freePort, ROOT } from './installed.js';

const workerOf = (game, file) => `
  import { cloudflareRooms } from 'isostep/cloudflare';
  import { ${game} } from '${file}';

  const { DurableRoom, route } = cloudflareRooms({ definition: ${game}, saveInterval: 600_000 });
  export { DurableRoom };
  export default { fetch: (request, env) => route(request, env.ROOMS) };`;

async function playOnDurableObject(t, contents, playThrough) {
  const [folder, port] = [scratchFolder(), await freePort()];
  await esbuild.build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    plugins: [{ name: 'upload', setup: (build) => build.onResolve({ filter: /\.wasm$/ }, () => ({ path: './engine.wasm', external: true })) }],
    outfile: join(folder, 'main.js'),
  });
  copyFileSync(join(ROOT, 'wasm/isostep_bg.wasm'), join(folder, 'engine.wasm'));
  async function launch() {
    const worker = new Miniflare(convertV4MiniflareOptions({
      host: '127.0.0.1',
      port,
      cf: false,
      compatibilityDate: '2026-06-01',
      modulesRoot: folder,
      modules: [{ type: 'ESModule', path: join(folder, 'main.js') }, { type: 'CompiledWasm', path: join(folder, 'engine.wasm') }],
      durableObjects: { ROOMS: { className: 'DurableRoom', useSQLite: true } },
      resourcePersistencePath: join(folder, 'storage'),
    }));
    await worker.ready;
    return worker;
  }
  let worker = await launch();
  t.after(() => worker.dispose());
  const url = `http://127.0.0.1:${port}/`;
  await playThrough(t, { url }, async () => {
    await worker.dispose();
    worker = await launch();
  });
  assert.equal((await fetch(`${url}health`)).status, 200);
  await assert.rejects(once(new WebSocket(url, { origin: 'https://other.example' }), 'open'), /403/);
}

test('a room on a Durable Object goes on after a restart', (t) => playOnDurableObject(t, workerOf('shop', '../shop.js'), playThroughRestart));
test('so does the shooter, with its views', (t) => playOnDurableObject(t, workerOf('fog', '../../examples/fog/dist/game.js'), playFogThroughRestart));
