// The colours of pictures, for light and dark pages.

export type Paint = readonly [fill: string, stroke: string];

export interface Palette {
  static: Paint;
  kinematic: Paint;
  /** Neighbours get different shades, so that a heap can be read. */
  dynamic: Paint[];
  asleep: Paint;
  sensor: Paint;
  ghost: Paint;
  joint: string;
  focus: string;
  grid: string;
  ink: string;
  paper: string;
}

const LIGHT: Palette = {
  static: ['#cfd5de', '#5b6675'],
  kinematic: ['#a7e3bd', '#1f7a47'],
  dynamic: [['#9cc9fa', '#1f5fae'], ['#93dcec', '#11708a'], ['#b9bdfb', '#4a4fbd'], ['#cbe2fc', '#2f6fba']],
  asleep: ['#ece8da', '#968c6b'],
  sensor: ['#f59e0b24', '#c96f05'],
  ghost: ['#e0293c12', '#e0293c'],
  joint: '#a21caf',
  focus: '#ea580c',
  grid: '#1c24300f',
  ink: '#1c2430',
  paper: '#fbfcfd',
};

const DARK: Palette = {
  static: ['#333c4a', '#8793a5'],
  kinematic: ['#1d6b45', '#67e0a0'],
  dynamic: [['#2363b8', '#8ec2ff'], ['#13748c', '#78dff2'], ['#4b4dbd', '#b4b7ff'], ['#2c5285', '#a5cdfb']],
  asleep: ['#46443b', '#aaa283'],
  sensor: ['#f59e0b24', '#f5b042'],
  ghost: ['#ff6b7a12', '#ff6b7a'],
  joint: '#f0a0fb',
  focus: '#ffb454',
  grid: '#e6eaf00a',
  ink: '#e6eaf0',
  paper: '#10151c',
};

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');

export function palette(): Palette {
  return darkScheme.matches ? DARK : LIGHT;
}
