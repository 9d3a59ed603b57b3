import { integer, shortText, tickOf } from '../internal/check.js';
import { guard } from '../internal/guard.js';
import { wasm } from '../internal/module.js';
import { checkPlain } from '../internal/plain.js';

/** A number that is clamped to its range, and rounded to `min` plus a multiple of `step`, by default 0.01. */
export interface AxisDef {
  min: number;
  max: number;
  step?: number;
}

/**
 * Declares a game's input, or one of its fields. A `'button'` is a boolean. An `'axis'` is a number from -1 to 1, in
 * hundredths. An array is a choice among its items. An object groups fields, to any depth.
 */
export type InputDef =
  | 'button'
  | 'axis'
  | AxisDef
  | readonly (string | number | boolean | null)[]
  | { readonly [field: string]: InputDef };

/** The input that the rules get for a declaration that is written `as const`. */
export type InputOf<Def> = Def extends 'button'
  ? boolean
  : Def extends 'axis' | AxisDef
    ? number
    : Def extends readonly (infer Option)[]
      ? Option
      : { -readonly [Field in keyof Def]: InputOf<Def[Field]> };

/**
 * A bot's input for a declaration. Each field holds its value for some ticks, as a player's would. The same arguments
 * always give the same input.
 */
export function randomInput<const Def extends InputDef>(inputs: Def, seed: number, player: string, tick: number): InputOf<Def> {
  checkPlain(inputs, 'inputs');
  const given = [integer(seed, 'seed', 0, Number.MAX_SAFE_INTEGER), shortText(player, 'player'), tickOf(tick)] as const;
  return guard(() => wasm().randomInput(inputs, ...given) as InputOf<Def>);
}
