// Playing chase in a page.

import { until } from './chase-process.js';

export const count = async (page, id) => Number(await page.textContent(`#${id}`));

/** Waits until an element's text fits a pattern. */
export function shows(page, id, pattern) {
  return until(async () => pattern.test(await page.textContent(`#${id}`)), `#${id} to show ${pattern}`);
}

/** The next frame that has the local player. */
export function drawn(page) {
  return page.evaluate(() => new Promise((resolve) => addEventListener('drawn', ({ detail }) => detail.me && resolve(detail))));
}

export async function confirmMore(page, checksums) {
  const goal = (await count(page, 'agreed')) + checksums;
  await until(async () => (await count(page, 'agreed')) >= goal, `${checksums} more checksums`);
}

/** Arranges a room in which the first player gets one coin at once, and nothing else happens. */
export function peaceful(room) {
  for (const name of ['hunters', 'coins']) for (const { id } of room.collections[name]) room.collections[name].remove(id);
  room.collections.coins.add({ x: 70, y: 70, taken: 0 });
}
