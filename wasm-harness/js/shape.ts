import type { Outline, ShapeProperties } from './generated/types.js';

/** A shape as it is read back: options with every default filled in. */
export type Shape = Outline & ShapeProperties;
