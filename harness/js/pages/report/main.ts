// Plays scenes back in the HTML report.

import { Camera } from '../shared/camera.js';
import { Painter } from '../shared/painter.js';
import { darkScheme } from '../shared/palette.js';
import { type Recording, unpack } from './frames.js';

function setUp(player: HTMLElement): void {
  const data = JSON.parse(player.dataset.playback!) as Recording;
  const { ticks, focus } = data;
  const [canvas, slider, readout] = [player.querySelector('canvas')!, player.querySelector('input')!, player.querySelector('output')!];
  const [button, zoom, parting, gap] = ['.play', '.zoom', '.parting', '.gap'].map((name) => player.querySelector(name));
  const picturesAt = unpack(data);
  let [shown, isClose, isDragged] = [data.start, focus !== null, false];
  let animation: number | undefined;

  function show(index: number): void {
    shown = index;
    slider.valueAsNumber = ticks[index];
    slider.setAttribute('aria-valuetext', (readout.value = `tick ${ticks[index]}`));
    if (gap) gap.textContent = data.gaps[index];
    if (zoom) zoom.textContent = isClose ? 'Whole scene' : 'Close-up';
    const pictures = picturesAt(index);
    const camera = new Camera(canvas, { center: [0, 0], size: data.size }, data.yDown);
    const body = focus && pictures.map(({ bodies }) => bodies.get(focus.body)).find((own) => own);
    if (body && isClose) camera.closeUp(body);
    const painter = new Painter(camera);
    painter.grid(data.meter);
    painter.overlay(pictures);
    painter.scaleBar(data.meter);
    if (body) painter.focus(body, focus.name);
  }

  function pause(): void {
    if (animation !== undefined) cancelAnimationFrame(animation);
    animation = undefined;
    button!.textContent = 'Play';
  }

  function play(): void {
    const [from, began] = [ticks[shown < ticks.length - 1 ? shown : 0], performance.now()];
    const advance = () => {
      const tick = from + ((performance.now() - began) / 1000) * data.tickRate;
      const index = ticks.findLastIndex((candidate) => candidate <= tick);
      if (index !== shown) show(index);
      if (index === ticks.length - 1) pause();
      else animation = requestAnimationFrame(advance);
    };
    button!.textContent = 'Pause';
    advance();
  }

  /** Not every tick has a frame. A drag takes the nearest, and a key takes the next one in its direction. */
  function slide(): void {
    const tick = slider.valueAsNumber;
    const [before, after] = [ticks.findLastIndex((own) => own <= tick), ticks.findIndex((own) => own >= tick)];
    const goesOn = isDragged ? ticks[after] - tick < tick - ticks[before] : tick > ticks[shown];
    pause();
    show(goesOn ? after : before);
  }

  button!.addEventListener('click', () => (animation === undefined ? play() : pause()));
  slider.addEventListener('input', slide);
  slider.addEventListener('pointerdown', () => (isDragged = true));
  for (const type of ['keydown', 'change']) slider.addEventListener(type, () => (isDragged = false));
  zoom?.addEventListener('click', () => {
    isClose = !isClose;
    show(shown);
  });
  parting?.addEventListener('click', () => {
    pause();
    show(data.start);
  });
  darkScheme.addEventListener('change', () => show(shown));
  new ResizeObserver(() => show(shown)).observe(canvas);
  show(shown);
}

document.querySelectorAll<HTMLElement>('.player').forEach(setUp);
