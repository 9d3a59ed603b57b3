// `Math` as a room's rules see it. Importing this wraps each function that engines may round differently, so that
// `const { sin } = Math` in a later module is covered too. Outside the rules a wrapper calls what it replaced.

import { wasm } from '../internal/module.js';

type MathFunction = (...numbers: number[]) => number;

/** What `Math.random` calls. It is set only while rules run. */
let draw: (() => number) | undefined;

const UNARY = {
  sin: (x) => wasm().floatSin(x),
  cos: (x) => wasm().floatCos(x),
  tan: (x) => wasm().floatTan(x),
  asin: (x) => wasm().floatAsin(x),
  acos: (x) => wasm().floatAcos(x),
  atan: (x) => wasm().floatAtan(x),
  sinh: (x) => wasm().floatSinh(x),
  cosh: (x) => wasm().floatCosh(x),
  tanh: (x) => wasm().floatTanh(x),
  asinh: (x) => wasm().floatAsinh(x),
  // libm gives a number for some arguments below -1.
  acosh: (x) => (x >= 1 ? wasm().floatAcosh(x) : NaN),
  atanh: (x) => wasm().floatAtanh(x),
  exp: (x) => wasm().floatExp(x),
  expm1: (x) => wasm().floatExpm1(x),
  log: (x) => wasm().floatLog(x),
  log1p: (x) => wasm().floatLog1p(x),
  log2: (x) => wasm().floatLog2(x),
  log10: (x) => wasm().floatLog10(x),
  cbrt: (x) => wasm().floatCbrt(x),
} satisfies Partial<Record<keyof Math, MathFunction>>;

function exactPow(base: number, exponent: number): number {
  // C gives 1 for these, and JavaScript NaN.
  return Math.abs(base) === 1 && !Number.isFinite(+exponent) ? NaN : wasm().floatPow(base, exponent);
}

function exactHypot(numbers: number[]): number {
  return numbers.reduce((length, next) => wasm().floatHypot(length, next), 0);
}

function wrappers(): [name: string, wrapper: MathFunction][] {
  const { atan2, pow, hypot, random } = Math;
  const unary = Object.entries(UNARY).map(([name, exact]): [string, MathFunction] => {
    const native = Math[name as keyof typeof UNARY];
    return [name, (x) => (draw === undefined ? native(x) : exact(x))];
  });
  const others: Record<string, MathFunction> = {
    atan2: (y, x) => (draw === undefined ? atan2(y, x) : wasm().floatAtan2(y, x)),
    pow: (base, exponent) => (draw === undefined ? pow(base, exponent) : exactPow(base, exponent)),
    hypot: (...numbers) => (draw === undefined ? hypot(...numbers) : exactHypot(numbers)),
    random: () => (draw === undefined ? random() : draw()),
  };
  return [...unary, ...Object.entries(others)];
}

const math = Math as unknown as Record<string, MathFunction>;
const WRAPPERS = wrappers().map(([name, wrapper]) => ({ name, wrapper }));
// A frozen `Math` refuses this without an error.
for (const { name, wrapper } of WRAPPERS) Reflect.set(math, name, wrapper);

/** Makes `Math` exact, with this source for `Math.random`. Returns the way back. */
export function useExactMath(random: () => number): () => void {
  const outer = draw;
  // A page may have put in a function of its own since, such as a seeded `Math.random`.
  const foreign = WRAPPERS.filter(({ name, wrapper }) => math[name] !== wrapper).map(({ name, wrapper }) => {
    const own = math[name];
    Reflect.set(math, name, wrapper);
    return { name, own };
  });
  draw = random;
  return () => {
    draw = outer;
    for (const { name, own } of foreign) Reflect.set(math, name, own);
  };
}
