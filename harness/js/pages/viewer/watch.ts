// Asks the command whether the files on view have changed.

import type { Data } from './data.js';

/** In milliseconds: the wait between questions, that after a failure, and the longest that an answer may take. */
const [PERIOD, RETRY_PERIOD, TIME_LIMIT] = [300, 1000, 30_000];
/** Fewer failures in a row than this are not worth a message. */
const QUIET_FAILURES = 2;

/** `undefined` if nothing has changed. */
async function changesSince(revision: number | null): Promise<Data | undefined> {
  const response = await fetch(`changes?since=${revision}`, { signal: AbortSignal.timeout?.(TIME_LIMIT) });
  if (!response.ok) throw new Error(response.statusText);
  return response.status === 200 ? ((await response.json()) as Data) : undefined;
}

/** Never gives up, since a laptop wakes and a forwarded port comes back. `onLink` hears when it is lost or found. */
export function watch(revision: number | null, onChange: (data: Data) => void, onLink: (isUp: boolean) => void): void {
  let failures = 0;

  function succeed(data: Data | undefined): void {
    setTimeout(ask, PERIOD);
    if (failures > QUIET_FAILURES) onLink(true);
    failures = 0;
    if (!data) return;
    revision = data.revision;
    onChange(data);
  }

  function fail(): void {
    setTimeout(ask, RETRY_PERIOD);
    if (failures++ === QUIET_FAILURES) onLink(false);
  }

  function ask(): void {
    void changesSince(revision).then(succeed, fail);
  }

  ask();
}
