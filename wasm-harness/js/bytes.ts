/** A `Uint8Array` with an ordinary buffer of its own, spelt so that every version of TypeScript reads it so. */
export type Bytes = ReturnType<Uint8Array['slice']>;

/**
 * - `damaged`: cut short, altered, too large or of something else.
 * - `newer`: written by a later isostep.
 * - `impossible`: whole, but no world or room could be in that state.
 * - `mismatch`: a delta from another base, or a room with a collection that the definition lacks.
 */
export type ReadErrorCode = 'damaged' | 'newer' | 'impossible' | 'mismatch';

/** Why a snapshot, a delta or a saved room was refused. */
export class ReadError extends Error {
  override readonly name: string = 'ReadError';
  readonly code: ReadErrorCode;

  constructor(code: ReadErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
