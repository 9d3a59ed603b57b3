import { existsSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.ISOSTEP_CHROMIUM || candidates.find(existsSync);
  if (!found) throw new Error('this test needs Chromium, on PATH or named in ISOSTEP_CHROMIUM');
  return found;
}

/** Starts Chromium for as long as the test lasts. Returns the way to open a page, and the pages' errors. */
export async function startBrowser(test) {
  // Chromium's own background requests go to this proxy, which refuses them. Loopback is never proxied.
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const args = ['--disable-gpu', '--disable-quic', `--proxy-server=127.0.0.1:${proxy.address().port}`];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  test.after(() => browser.close());
  const errors = [];
  const open = async (url, { prepare, ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1100, height: 600 }, ...options });
    page.on('pageerror', (error) => errors.push(error));
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
  return { open, errors };
}
