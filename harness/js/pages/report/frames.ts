// Reads the frames that harness/src/report/page/playback.rs packs.

import { type FigureData, figureOf, place } from '../shared/figure.js';
import type { Look, Picture, Placed } from '../shared/painter.js';

/** Lists the bodies that changed since the frame before: index, figure (-1 once gone), x, y, angle. */
type Changes = number[];

export interface Recording {
  /** Width and height of the view, whose centre is the origin. */
  size: [number, number];
  yDown: boolean;
  meter: number;
  tickRate: number;
  /** Scene units and radians for each step of a frame's whole numbers. */
  quantum: [number, number];
  figures: { type: Look; paths: FigureData }[];
  /** For each end, a body's index and a point on it. */
  joints: [number, number, number][][];
  /** The tick of each frame. */
  ticks: number[];
  frames: Changes[];
  ghost: Changes[];
  /** How the two runs differ in each frame, in words. */
  gaps: string[];
  /** The frame to open on. */
  start: number;
  /** The body on which the runs part. */
  focus: { body: number; name: string } | null;
}

/** Returns the way to get the run's picture and the ghost's for a frame. */
export function unpack(data: Recording): (index: number) => Picture[] {
  const [length, turn] = data.quantum;
  const figures = data.figures.map(({ type, paths }) => ({ look: type, figure: figureOf(paths) }));

  function picture(frames: Changes[], index: number): Picture {
    const latest = new Map<number, [Changes, number]>();
    for (const frame of frames.slice(0, index + 1)) {
      for (let at = 0; at < frame.length; at += 5) latest.set(frame[at], [frame, at]);
    }
    const bodies = new Map<number, Placed>();
    for (const [id, [frame, at]] of latest) {
      const [figure, x, y, angle] = frame.slice(at + 1, at + 5);
      if (figure >= 0) bodies.set(id, { id, ...figures[figure], x: x * length, y: y * length, angle: angle * turn });
    }
    const ends = data.joints.filter((joint) => joint.every(([id]) => bodies.has(id))).flat();
    const anchors = ends.map(([id, x, y]) => place(bodies.get(id)!, bodies.get(id)!.angle, { x, y }));
    return { bodies, anchors: anchors.flatMap(({ x, y }) => [x, y]) };
  }

  return (index) => [picture(data.frames, index), picture(data.ghost, index)];
}
