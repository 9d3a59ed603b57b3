// What the command puts in the page. It is written by harness/src/view.

import type { View } from '../shared/camera.js';
import type { BodyRef } from './pairing.js';

/** Each tick on which a value changes, ascending, with its new JSON text, or null if it is gone. */
export type Timeline = [tick: number, value: string | null][];

/** What one player of a match did. */
export interface Player {
  name: string;
  input: Timeline;
  commands: Timeline;
}

/** One file, or what one player saw of a match. */
export interface Source {
  name: string;
  /** `stored` is a match or a replay of older rules, which this module cannot simulate. It comes as a list of states. */
  kind: 'scene' | 'snapshot' | 'replay' | 'stored';
  /** The file in base64. For `stored`, a snapshot of the first tick. */
  bytes: string;
  first: number;
  /** The last tick of a replay. A scene or a snapshot can go on, and this is where its slider ends at first. */
  last: number;
  /** The ticks after the first whose recorded state is known. */
  keyframes: number[];
  /** For `stored`: each of those states in base64, as a delta from the first. */
  deltas: string[];
  /** For a match: the game's own fields, by path. */
  fields: [string, Timeline][];
  view: View;
  yDown: boolean;
}

export interface Table {
  title: string;
  header: string[];
  rows: string[][];
  leftOut: number;
}

/** Where two runs first differ. */
export interface Parting {
  tick: number;
  /** The body that it is about. */
  body: BodyRef | null;
  tables: Table[];
}

/** Something to open: one file, or two overlaid. */
export interface Item {
  name: string;
  about: string;
  /** Indices into `Data.sources`. */
  sources: number[];
  parting: Parting | null;
  /** The name of a body for the camera to follow. */
  followed: string | null;
  notes: string[];
  /** For a match: the players of each source, or of all if they are the same. */
  players: Player[][];
  /** Each player who sees only a part of the match, and the index of the source with that part. */
  views: [player: string, source: number][];
}

export interface Data {
  isGallery: boolean;
  sources: Source[];
  items: Item[];
  /** Why files that were saved since could not be read. */
  errors: string[];
  /** Counts the changes to the files. It is null in a page that was written to disk. */
  revision: number | null;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
