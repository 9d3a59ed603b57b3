// The contract between a program and the runtime that hosts it.

/** What every runtime offers a program. */
export interface Host {
  /** Reads one of the program's own files. */
  read(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** A URL for `import()` of a file in one of the program's mounted folders. */
  url(mount: string, path: string): string;
  /** What to give `import()` for the copy of a package that the module at the URL `from` would import. */
  resolve(name: string, from: string): string;
}

/** Answers one request. A throw is reported as the platform's failure. */
export type Handler = (request: Uint8Array) => Uint8Array | Promise<Uint8Array>;

/** The default export of a program's `main.mjs`. */
export type Program = (host: Host) => Promise<Handler>;
