// How each kind of file starts a world and takes it on.

import { Snapshot, World } from '../../../../wasm-harness/js/api.js';
import { guard } from '../../../../wasm-harness/js/internal/guard.js';
import { INNER, wasm } from '../../../../wasm-harness/js/internal/module.js';
import { Family, Saved } from '../../../../wasm-harness/js/internal/saved.js';
import { fromBase64, type Source } from './data.js';

export interface Script {
  /** A new world on the first tick. */
  open(): World;
  /** Takes one step, and returns what is wrong with its result. Without it only recorded states can be shown. */
  step?(world: World): string | undefined;
  /** The recorded state of a keyframe. The caller frees it. */
  recorded?(tick: number): Snapshot;
  free?(): void;
}

const NOT_AS_RECORDED =
  'this tick is simulated, and does not match the recorded hash. An edit went unrecorded, or its machine stepped differently.';

function plainStep(world: World): string | undefined {
  const { tick } = world;
  try {
    world.step();
    return undefined;
  } catch (error) {
    // A scene's input that is refused is thrown after the step has been taken without it.
    if (world.tick === tick) throw error;
    return (error as Error).message;
  }
}

function replay(bytes: Uint8Array, first: number): Script {
  const [raw, family] = [guard(() => wasm().RawReplay.open(bytes)), new Family()];
  const recorded = (tick: number) => Snapshot[INNER](new Saved(guard(() => raw.state(tick)!), family));
  return {
    open: () => World.fromSnapshot(recorded(first)),
    step: (world) => (world[INNER].edit((own) => raw.step(own)) ? undefined : NOT_AS_RECORDED),
    recorded,
    free: () => raw.free(),
  };
}

export function scriptOf({ kind, bytes: text, first, keyframes, deltas }: Source): Script {
  const bytes = fromBase64(text);
  if (kind === 'scene') return { open: () => World.fromScene(bytes), step: plainStep };
  if (kind === 'replay') return replay(bytes, first);
  const start = Snapshot.fromBytes(bytes);
  const open = () => World.fromSnapshot(start);
  if (kind === 'snapshot') return { open, step: plainStep };
  return { open, recorded: (tick) => start.applyDelta(fromBase64(deltas[keyframes.indexOf(tick)])) };
}
