// One open item: its clock, camera and chosen body, and the painting of each frame.

import type { Body, Vector } from '../../../../wasm-harness/js/api.js';
import { Camera } from '../shared/camera.js';
import { middleOf, Painter } from '../shared/painter.js';
import { bodyAt, move, pull } from './edits.js';
import { Forecast } from './forecast.js';
import type { Gestures } from './gestures.js';
import { nameOf } from './inspector.js';
import type { Playback } from './playback.js';
import type { Edit } from './track.js';

/** The milliseconds of a frame that go to simulating, and those that a forecast may take when a drag begins. */
const [SEEK_TIME, FORECAST_TIME, FIRST_FORECAST_TIME] = [25, 10, 150];

/** A body under the pointer. `held` is the point on it, and `at` is where the pointer has been dragged to on the canvas. */
interface Grip {
  id: number;
  held: Vector;
  at?: Vector;
}

export class Stage implements Gestures {
  readonly camera: Camera;
  readonly layers = { contacts: false, bounds: false };
  isPlaying = false;
  isFollowing = false;
  speed = 1;
  /** The id of the chosen body. */
  chosen: number | undefined;
  /** Whether the tracks have got to the tick that is wanted. */
  hasArrived = false;
  #wantsCloseUp = false;
  #forecast: Forecast | undefined;
  #pressed: number | undefined;
  #grip: Grip | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly playback: Playback,
  ) {
    const { view, yDown } = playback.tracks[0].source;
    this.camera = new Camera(canvas, view, yDown);
    this.chosen = playback.star;
    this.isFollowing = this.#wantsCloseUp = this.chosen !== undefined;
  }

  /** The chosen body in each run. */
  get bodies(): (Body | undefined)[] {
    return this.playback.present.map((track) => (this.chosen === undefined ? undefined : track?.world.body(this.chosen)));
  }

  /** The bodies of this tick in either run, in order of id. */
  everyBody(): Body[] {
    const all = this.playback.present.flatMap((track) => track?.world.bodies() ?? []);
    return [...new Map(all.map((body) => [body.id, body])).values()].sort((a, b) => a.id - b.id);
  }

  goTo(tick: number): void {
    [this.isPlaying, this.#forecast] = [false, undefined];
    this.playback.goTo(tick);
  }

  togglePlay(): void {
    const { playback, isPlaying } = this;
    this.goTo(!isPlaying && playback.tick === playback.last ? playback.first : playback.tick);
    this.isPlaying = !isPlaying;
  }

  /** Opens on the tick and the body at which two runs part. */
  showParting(): void {
    const { parting } = this.playback.item;
    if (!parting) return;
    this.goTo(parting.tick);
    this.chosen = parting.body ?? undefined;
    this.#wantsCloseUp = true;
  }

  fit(): void {
    [this.camera.view, this.isFollowing] = [this.playback.tracks[0].source.view, false];
  }

  undoEdits(): void {
    for (const track of this.playback.tracks) track.undoEdits();
    this.#forecast = undefined;
  }

  /** Moves the chosen body by so many pixels. */
  nudge(right: number, down: number): void {
    this.playback.catchUp(Infinity);
    const body = this.bodies.find((own) => own);
    if (!body || !this.playback.canEdit) return;
    const { x, y } = this.camera.toCanvas(body.position);
    this.#edit(move(body.id, { x: 0, y: 0 }, this.camera.toWorld({ x: x + right, y: y + down })));
  }

  press(at: Vector, slack: number): boolean {
    const point = this.camera.toWorld(at);
    const found = this.playback.present.map((track) => track && bodyAt(track.world, point, slack / this.camera.scale.x));
    const body = found.find((own) => own && own.type !== 'static') ?? found.find((own) => own);
    this.#pressed = body?.id;
    // Scenery fills much of the picture, so dragging it pans.
    if (!body || body.type === 'static' || !this.playback.canEdit) return false;
    this.#grip = { id: body.id, held: body.localPoint(point) };
    return true;
  }

  drag(to: Vector): void {
    if (!this.#grip) return;
    [this.#grip.at, this.chosen, this.isFollowing] = [to, this.#grip.id, false];
    if (!this.isPlaying) this.#edit(move(this.#grip.id, this.#grip.held, this.camera.toWorld(to)));
  }

  release(isClick: boolean): void {
    if (isClick) this.chosen = this.#pressed;
    this.#grip = undefined;
  }

  pan(right: number, down: number): void {
    this.isFollowing = false;
    this.camera.pan(right, down);
  }

  zoom(factor: number, around?: Vector): void {
    this.camera.zoom(factor, around);
  }

  /** Lets so many seconds pass, and paints. Returns whether it needs another frame. */
  frame(seconds: number): boolean {
    const { playback } = this;
    if (this.isPlaying && this.hasArrived) this.#play(seconds);
    this.hasArrived = playback.catchUp(SEEK_TIME);
    if (!this.hasArrived) return true;
    const track = playback.present[0];
    const wantsForecast = !this.isPlaying && this.chosen !== undefined && track?.canSimulate;
    const isComplete = !wantsForecast || (this.#forecast ??= new Forecast(track)).extend(FORECAST_TIME);
    this.#paint();
    return this.isPlaying || !isComplete;
  }

  #play(seconds: number): void {
    const [{ playback }, grip] = [this, this.#grip];
    for (let due = playback.ticksDue(seconds, this.speed); due > 0; due--) {
      if (grip?.at) playback.edit(pull(grip.id, grip.held, this.camera.toWorld(grip.at)));
      playback.goTo(playback.tick + 1);
    }
    this.isPlaying = playback.tick < playback.last;
  }

  /** Keeps the forecast from before the first edit of this tick, to compare with. */
  #edit(edit: Edit): void {
    this.playback.catchUp(Infinity);
    const track = this.playback.present[0];
    if (!track || this.isPlaying) return this.playback.edit(edit);
    const before = this.#forecast?.before ?? this.#forecast ?? new Forecast(track);
    if (!this.#forecast?.before) before.extend(FIRST_FORECAST_TIME);
    this.playback.edit(edit);
    this.#forecast = new Forecast(track, before);
  }

  #paint(): void {
    const { camera, playback, layers } = this;
    const [pictures, body] = [playback.pictures(), this.bodies.find((own) => own)];
    const placed = body && pictures.map(({ bodies }) => bodies.get(body.id)).find((own) => own);
    if (placed && this.isFollowing) camera.lookAt(middleOf(placed));
    if (placed && this.#wantsCloseUp) camera.closeUp(placed);
    this.#wantsCloseUp = false;

    const [painter, world] = [new Painter(camera), playback.present.find((track) => track)?.world];
    const { colors } = painter;
    const meter = playback.tracks[0].world.unitsPerMeter;
    painter.grid(meter);
    painter.overlay(pictures);
    painter.scaleBar(meter);
    const layer = (name: keyof typeof layers) => world!.debugLines({ shapes: false, joints: false, [name]: true }).vertices;
    if (world && layers.bounds) painter.lines(layer('bounds'), { color: colors.ink, opacity: 0.35 });
    if (world && layers.contacts) painter.lines(layer('contacts'), { color: colors.ghost[1], width: 1.5 });
    if (!placed || !body) return;
    this.#forecast?.paint(painter, body.id);
    painter.focus(placed, nameOf(body));
    painter.dots(body.contacts().flatMap(({ point }) => [point.x, point.y]), 3, colors.ink);
    if (!this.#grip?.at) return;
    const [from, to] = [body.worldPoint(this.#grip.held), camera.toWorld(this.#grip.at)];
    painter.lines([from.x, from.y, to.x, to.y], { color: colors.focus, width: 2, dashed: true });
  }
}
