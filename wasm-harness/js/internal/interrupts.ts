/**
 * The key under which `Room` lets a server's watchdog reach the engine. It is a registered symbol, since the server
 * is an ES module and may be using the CommonJS build of the engine.
 */
export const INTERRUPTS = Symbol.for('isostep.interrupts');

export interface Interrupts {
  /** `isLate` is asked now and then. Once it says so, every call of the engine throws, until this is called again. */
  refuseCallsWhen(isLate: (() => boolean) | undefined): void;
  /** Does what `finally` blocks would have done, had the rules not been ended from outside. */
  unwind(): void;
}
