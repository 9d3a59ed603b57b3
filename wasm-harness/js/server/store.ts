/** Where rooms are kept while they sleep, or while no server runs. Calls for one code never overlap. */
export interface Store {
  read: (code: string) => Promise<Uint8Array | undefined>;
  /** Replaces the save whole or not at all, and resolves once a crash can no longer lose it. */
  write: (code: string, bytes: Uint8Array) => Promise<void>;
  /** Moves a damaged save to where a person can find it, and `read` cannot. */
  setAside: (code: string) => Promise<void>;
  /** Whether it has no space for another room. */
  readonly isFull?: boolean;
}

const MEMORY_BYTES = 256 * 2 ** 20;

/** @internal For a server without saves. When it is over its size it forgets the rooms that have slept longest. */
export class MemoryStore implements Store {
  readonly #saves = new Map<string, Uint8Array>();
  #bytes = 0;

  async read(code: string): Promise<Uint8Array | undefined> {
    return this.#saves.get(code);
  }

  async write(code: string, bytes: Uint8Array): Promise<void> {
    this.#forget(code);
    for (const oldest of this.#saves.keys()) {
      if (this.#bytes + bytes.length <= MEMORY_BYTES) break;
      this.#forget(oldest);
    }
    this.#saves.set(code, bytes);
    this.#bytes += bytes.length;
  }

  async setAside(code: string): Promise<void> {
    this.#forget(code);
  }

  #forget(code: string): void {
    this.#bytes -= this.#saves.get(code)?.length ?? 0;
    this.#saves.delete(code);
  }
}
