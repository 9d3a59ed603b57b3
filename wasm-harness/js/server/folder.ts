import { access, constants, mkdir, open, readdir, readFile, rename } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Store } from './store.js';

const MAX_SAVES = 100_000;

/** Saves as the files `room-CODE.save` of a folder, which it makes if need be. */
export async function folderStore(path: string): Promise<Store> {
  const folder = resolve(path);
  await mkdir(folder, { recursive: true });
  await access(folder, constants.W_OK);
  const nameOf = (code: string) => `room-${code}.save`;
  const fileOf = (code: string) => join(folder, nameOf(code));
  const names = new Set((await readdir(folder)).filter((name) => name.endsWith('.save')));

  async function flushed(file: string, bytes?: Uint8Array): Promise<void> {
    // A save holds the game's secrets.
    const handle = await open(file, bytes ? 'w' : 'r', 0o600);
    try {
      if (bytes) await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
  }

  return {
    read: (code) => readFile(fileOf(code)).catch((error: NodeJS.ErrnoException) => (error.code === 'ENOENT' ? undefined : Promise.reject(error))),
    async write(code, bytes) {
      await flushed(`${fileOf(code)}.partial`, bytes);
      await rename(`${fileOf(code)}.partial`, fileOf(code));
      // The new name outlives a power cut only once the folder is flushed too. Windows cannot open a folder.
      if (process.platform !== 'win32') await flushed(folder);
      names.add(nameOf(code));
    },
    async setAside(code) {
      await rename(fileOf(code), `${fileOf(code)}.damaged-${Date.now()}`);
      names.delete(nameOf(code));
    },
    get isFull() {
      return names.size >= MAX_SAVES;
    },
  };
}
