import { existsSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

function find(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] || candidates.find(existsSync);
  if (!found) throw new Error(`this test needs ${names[0]}, on PATH or named in ${variable}`);
  return found;
}

/** Each starts a browser whose own background requests go to a proxy on this port. Loopback is never proxied. */
const LAUNCHERS = {
  chromium: (port) =>
    chromium.launch({
      executablePath: find('ISOSTEP_CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
      args: ['--disable-gpu', '--disable-quic', `--proxy-server=127.0.0.1:${port}`],
    }),
  // This channel is the stock Firefox, driven through WebDriver BiDi. It cannot emulate media features page by page,
  // so all its pages ask for reduced motion. Playwright 1.65 sends a command that Firefox ESR 153 lacks, hence its pin.
  firefox: (port) =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: find('ISOSTEP_FIREFOX', ['firefox-esr', 'firefox']),
      firefoxUserPrefs: {
        'ui.prefersReducedMotion': 1,
        'network.proxy.type': 1,
        'network.proxy.http': '127.0.0.1',
        'network.proxy.http_port': port,
        'network.proxy.ssl': '127.0.0.1',
        'network.proxy.ssl_port': port,
      },
    }),
};

export const BROWSERS = Object.keys(LAUNCHERS);

/** Starts a browser for as long as the test lasts. Returns the way to open a page, and the pages' errors. */
export async function startBrowser(test, name = 'chromium') {
  // It refuses every request.
  const proxy = createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const browser = await LAUNCHERS[name](proxy.address().port);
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

/** Keeps a picture, if ISOSTEP_SCREENSHOTS names a folder for it. */
export async function screenshot(page, name) {
  const folder = process.env.ISOSTEP_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}
