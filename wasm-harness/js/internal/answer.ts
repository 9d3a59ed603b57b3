// Reads the numbers that a call has left in wasm memory. src/api/answer.rs is the other end.

let memory: WebAssembly.Memory;
let heap = new Float64Array(0);

export function readAnswersFrom(engine: WebAssembly.Memory): void {
  [memory, heap] = [engine, new Float64Array(0)];
}

/** All of wasm memory. It is good until the next call to the engine. */
function numbers(): Float64Array {
  // Growing the memory empties every view of it.
  return heap.length > 0 ? heap : (heap = new Float64Array(memory.buffer));
}

/** A copy of the numbers that follow their count at `address`. */
export function answerAt(address: number): number[] {
  const all = numbers();
  const first = (address >>> 3) + 1;
  const copy = new Array<number>(all[first - 1] | 0);
  for (let index = 0; index < copy.length; index++) copy[index] = all[first + index];
  return copy;
}

/** The two numbers at `address`. */
export function vectorAt(address: number): { x: number; y: number } {
  const all = numbers();
  return { x: all[address >>> 3], y: all[(address >>> 3) + 1] };
}
