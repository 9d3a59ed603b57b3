// The colours of pictures. They are in the page's style sheet, where the command puts those of the engine's debug lines.

const NAMES = [
  'static', 'kinematic', 'dynamic', 'asleep', 'sensor', 'joint', 'contact', 'bounds', 'ghost', 'focus', 'ink', 'paper',
] as const;

/** Each colour is `#rrggbb`. */
export type Palette = Record<(typeof NAMES)[number], string>;

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');

export function palette(): Palette {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()])) as Palette;
}

/** A colour of the palette with an opacity from 0 to 1. */
export function tint(color: string, opacity: number): string {
  return color + Math.round(255 * opacity).toString(16).padStart(2, '0');
}
