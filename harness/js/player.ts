// Plays scenes back in the HTML report. The data comes from src/report/page/playback.rs.

interface Paint {
  fill: string;
  stroke: string;
}

/** A body's shapes as SVG paths, one for each way of painting. */
interface Figure {
  solid: string[];
  sensor: string[];
  lines: string;
  paint: Paint;
}

/** Lists the bodies that changed since the frame before: index, figure (-1 once gone), x, y, angle. */
type Frame = number[];

interface Playback {
  /** Width and height of the view, whose centre is the origin. */
  size: [number, number];
  yDown: boolean;
  tickRate: number;
  /** Scene units and radians for each step of a frame's whole numbers. */
  quantum: [number, number];
  figures: Figure[];
  sensorPaint: Paint;
  jointColor: string;
  /** For each end, a body's index and a point on it. */
  joints: [number, number, number][][];
  ticks: number[];
  frames: Frame[];
  ghost: Frame[];
  /** The largest distance between a body and its ghost in each frame, as text. */
  gaps: string[];
  start: number;
}

interface Placed {
  figure: number;
  x: number;
  y: number;
  angle: number;
}

const GHOST = '#e0293c';

function placesAt({ quantum: [length, turn] }: Playback, frames: Frame[], index: number) {
  const latest = new Map<number, [Frame, number]>();
  for (const frame of frames.slice(0, index + 1)) {
    for (let at = 0; at < frame.length; at += 5) latest.set(frame[at], [frame, at]);
  }
  const places = new Map<number, Placed>();
  for (const [body, [frame, at]] of latest) {
    const [figure, x, y, angle] = frame.slice(at + 1, at + 5);
    if (figure >= 0) places.set(body, { figure, x: x * length, y: y * length, angle: angle * turn });
  }
  return places;
}

function painter(canvas: HTMLCanvasElement, data: Playback) {
  const context = canvas.getContext('2d')!;
  const toPaths = (paths: string[]) => paths.map((path) => new Path2D(path));
  const figures = data.figures.map(({ solid, sensor, lines, paint }) => {
    return { solid: toPaths(solid), sensor: toPaths(sensor), lines: new Path2D(lines), paint };
  });

  function paintAll(paths: Path2D[], { fill, stroke }: Paint) {
    [context.fillStyle, context.strokeStyle] = [fill, stroke];
    for (const path of paths) {
      context.fill(path);
      context.stroke(path);
    }
  }

  function drawBody({ figure, x, y, angle }: Placed, asGhost: boolean) {
    const { solid, sensor, lines, paint } = figures[figure];
    const ghostly = asGhost ? { fill: `${GHOST}14`, stroke: GHOST } : undefined;
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.setLineDash([4 * context.lineWidth, 3 * context.lineWidth]);
    paintAll(sensor, ghostly ?? data.sensorPaint);
    context.setLineDash([]);
    paintAll(solid, ghostly ?? paint);
    context.stroke(lines);
    context.restore();
  }

  function drawJoints(places: Map<number, Placed>) {
    const path = new Path2D();
    for (const ends of data.joints.filter((joint) => joint.every(([body]) => places.has(body)))) {
      const points = ends.map(([body, u, v]) => {
        const { x, y, angle } = places.get(body)!;
        return [x + u * Math.cos(angle) - v * Math.sin(angle), y + u * Math.sin(angle) + v * Math.cos(angle)];
      });
      path.moveTo(points[0][0], points[0][1]);
      path.lineTo(points[1][0], points[1][1]);
      for (const [x, y] of points) {
        path.moveTo(x, y);
        path.arc(x, y, 1.5 * context.lineWidth, 0, 2 * Math.PI);
      }
    }
    paintAll([path], { fill: data.jointColor, stroke: data.jointColor });
  }

  return (index: number) => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const scale = Math.min(canvas.width / data.size[0], canvas.height / data.size[1]);
    context.setTransform(scale, 0, 0, data.yDown ? scale : -scale, canvas.width / 2, canvas.height / 2);
    context.lineWidth = devicePixelRatio / scale;
    context.lineJoin = 'round';
    const places = placesAt(data, data.frames, index);
    places.forEach((placed) => drawBody(placed, false));
    drawJoints(places);
    for (const [body, ghost] of placesAt(data, data.ghost, index)) {
      // Faint where it lies on its body, so that the eye goes to those that have parted.
      const real = places.get(body);
      const together =
        real && Math.hypot(real.x - ghost.x, real.y - ghost.y) < context.lineWidth && Math.cos(real.angle - ghost.angle) > 0.998;
      context.globalAlpha = together ? 0.15 : 1;
      drawBody(ghost, true);
    }
  };
}

function setUp(player: HTMLElement) {
  const data: Playback = JSON.parse(player.dataset.playback!);
  const [canvas, button] = [player.querySelector('canvas')!, player.querySelector('button')!];
  const [slider, readout] = [player.querySelector('input')!, player.querySelector('output')!];
  const gap = player.querySelector('.gap');
  const draw = painter(canvas, data);
  const last = data.ticks.length - 1;
  let animation: number | undefined;

  function show(index: number) {
    slider.valueAsNumber = index;
    readout.value = `tick ${data.ticks[index]}`;
    if (gap) gap.textContent = index < data.gaps.length ? `up to ${data.gaps[index]} apart` : '';
    draw(index);
  }

  function pause() {
    if (animation !== undefined) cancelAnimationFrame(animation);
    animation = undefined;
    button.textContent = 'Play';
  }

  function play() {
    const from = data.ticks[slider.valueAsNumber < last ? slider.valueAsNumber : 0];
    const began = performance.now();
    const advance = () => {
      const tick = from + ((performance.now() - began) / 1000) * data.tickRate;
      const index = data.ticks.findLastIndex((candidate) => candidate <= tick);
      if (index !== slider.valueAsNumber) show(index);
      if (index === last) pause();
      else animation = requestAnimationFrame(advance);
    };
    button.textContent = 'Pause';
    advance();
  }

  slider.max = String(last);
  button.addEventListener('click', () => (animation === undefined ? play() : pause()));
  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  show(data.start);
  new ResizeObserver(() => show(slider.valueAsNumber)).observe(canvas);
}

document.querySelectorAll<HTMLElement>('.player').forEach(setUp);
