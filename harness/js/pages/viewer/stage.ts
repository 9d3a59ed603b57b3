// One open item: its clock, camera and chosen body, and the painting of each frame.

import type { Body, Vector } from '../../../../wasm-harness/js/api.js';
import { Camera } from '../shared/camera.js';
import { middleOf, Painter } from '../shared/painter.js';
import { type Action, bodyAt, move, pull } from './edits.js';
import { Forecast } from './forecast.js';
import type { Gestures } from './gestures.js';
import { nameOf } from './inspector.js';
import { type BodyRef, refTo } from './pairing.js';
import type { Playback } from './playback.js';
import type { Track } from './track.js';

/** The milliseconds of a frame that go to simulating, and those that a forecast may take when a drag begins. */
const [SEEK_TIME, FORECAST_TIME, FIRST_FORECAST_TIME] = [25, 10, 150];
/** A seek that has taken this many seconds shows how far it has got. */
const LONG_SEEK = 0.25;
/** The length of a contact's normal, in metres. */
const NORMAL = 0.25;

/** A body under the pointer. `held` is the point on it, and `at` is where the pointer has been dragged to on the canvas. */
interface Grip {
  body: BodyRef;
  held: Vector;
  at?: Vector;
}

function paintContacts(painter: Painter, track: Track): void {
  const [{ world }, color] = [track, painter.colors.contact];
  const length = NORMAL * world.settings.unitsPerMeter;
  const moving = world.bodies().filter(({ type }) => type !== 'static');
  // Both bodies of a contact list it.
  const contacts = moving.flatMap((body) => track.contactsOf(body).filter(({ other }) => other.type === 'static' || other.id < body.id));
  painter.lines(contacts.flatMap(({ point: { x, y }, normal }) => [x, y, x + length * normal.x, y + length * normal.y]), { color, width: 1.5 });
  painter.dots(contacts.flatMap(({ point }) => [point.x, point.y]), 2, color);
}

export class Stage implements Gestures {
  readonly camera: Camera;
  readonly layers = { contacts: false, bounds: false };
  isPlaying = false;
  isFollowing = false;
  speed = 1;
  chosen: BodyRef | undefined;
  /** Whether the tracks have got to the tick that is wanted. */
  hasArrived = false;
  #wantsCloseUp = false;
  #forecast: Forecast | undefined;
  #secondsSeeking = 0;
  #pressed: BodyRef | undefined;
  #grip: Grip | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    readonly playback: Playback,
  ) {
    const { view, yDown } = playback.tracks[0].source;
    this.camera = new Camera(canvas, view, yDown);
    const { followed } = playback.item;
    if (followed !== null) this.chosen = { side: 0, body: followed };
    this.isFollowing = this.#wantsCloseUp = this.chosen !== undefined;
  }

  /** The chosen body in each run. */
  get bodies(): (Body | undefined)[] {
    return this.chosen ? this.playback.bodies(this.chosen) : [];
  }

  get isSeekLong(): boolean {
    return this.#secondsSeeking > LONG_SEEK;
  }

  /** Goes on from the stage that showed the same item before a file of it was saved again. */
  takeOver(old: Stage): void {
    const { isPlaying, isFollowing, speed, chosen, camera } = old;
    const translations = this.playback.tracks.map((track, side) => track.takeOver(old.playback.tracks[side]));
    const body = chosen && translations[chosen.side](chosen.body);
    this.chosen = chosen && body !== undefined ? { ...chosen, body } : undefined;
    // A scene that was playing starts again, since that is where most changes show.
    if (!isPlaying) this.goTo(old.playback.tick);
    Object.assign(this, { isPlaying, isFollowing, speed });
    Object.assign(this.layers, old.layers);
    [this.camera.view, this.camera.yDown, this.#wantsCloseUp] = [camera.view, camera.yDown, false];
  }

  /** Ends a seek on the tick that it has got to. */
  stopSeeking(): void {
    this.goTo(this.playback.reached);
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
    const { view, yDown } = this.playback.tracks[0].source;
    [this.camera.view, this.camera.yDown, this.isFollowing] = [view, yDown, false];
  }

  undoEdits(): void {
    for (const track of this.playback.tracks) track.undoEdits();
    this.#forecast = undefined;
  }

  /** Moves the chosen body by so many pixels. */
  nudge(right: number, down: number): void {
    if (!this.chosen || !this.playback.canEdit || !this.playback.catchUp(SEEK_TIME)) return;
    const body = this.bodies.find((own) => own);
    if (!body) return;
    const { x, y } = this.camera.toCanvas(body.position);
    this.#edit(this.chosen, move({ x: 0, y: 0 }, this.camera.toWorld({ x: x + right, y: y + down })));
  }

  press(at: Vector, slack: number): boolean {
    const point = this.camera.toWorld(at);
    const found = this.playback.present.map((track) => track && bodyAt(track.world, point, slack / this.camera.scale.x));
    const body = found.find((own) => own && own.type !== 'static') ?? found.find((own) => own);
    this.#pressed = body && refTo(body, found.indexOf(body));
    // Scenery fills much of the picture, so dragging it pans.
    if (!body || body.type === 'static' || !this.playback.canEdit || !this.hasArrived) return false;
    this.#grip = { body: this.#pressed!, held: body.localPoint(point) };
    return true;
  }

  drag(to: Vector): void {
    if (!this.#grip) return;
    [this.#grip.at, this.chosen, this.isFollowing] = [to, this.#grip.body, false];
    if (!this.isPlaying) this.#edit(this.#grip.body, move(this.#grip.held, this.camera.toWorld(to)));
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
    this.#secondsSeeking = this.hasArrived ? 0 : this.#secondsSeeking + seconds;
    if (this.isSeekLong) this.#paint();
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
      if (grip?.at && playback.catchUp(SEEK_TIME)) playback.edit(grip.body, pull(grip.held, this.camera.toWorld(grip.at)));
      playback.goTo(playback.tick + 1);
    }
    this.isPlaying = playback.tick < playback.last;
  }

  /** Keeps the forecast from before the first edit of this tick, to compare with. */
  #edit(body: BodyRef, action: Action): void {
    if (!this.playback.catchUp(SEEK_TIME)) return;
    const track = this.playback.present[0];
    if (!track || this.isPlaying) return this.playback.edit(body, action);
    const before = this.#forecast?.before ?? this.#forecast ?? new Forecast(track);
    if (!this.#forecast?.before) before.extend(FIRST_FORECAST_TIME);
    this.playback.edit(body, action);
    this.#forecast = new Forecast(track, before);
  }

  #paint(): void {
    const { camera, playback, layers } = this;
    const [pictures, bodies] = [playback.pictures(), this.bodies];
    const side = bodies.findIndex((own) => own);
    const body = bodies[side];
    const placed = body && pictures[side].bodies.get(body.id);
    if (placed && this.isFollowing) camera.lookAt(middleOf(placed));
    if (placed && this.#wantsCloseUp) camera.closeUp(placed);
    this.#wantsCloseUp &&= !this.hasArrived;

    const [painter, track] = [new Painter(camera), playback.present.find((own) => own)];
    const { colors } = painter;
    const meter = playback.tracks[0].world.settings.unitsPerMeter;
    painter.grid(meter);
    painter.overlay(pictures);
    painter.scaleBar(meter);
    const boxes = layers.bounds && track?.world.debugLines({ shapes: false, joints: false, bounds: true }).vertices;
    if (boxes) painter.lines(boxes, { color: colors.bounds });
    if (track && layers.contacts) paintContacts(painter, track);
    if (!placed || !body) return;
    if (side === 0) this.#forecast?.paint(painter, body.id);
    painter.focus(placed, nameOf(body));
    painter.dots(playback.tracks[side].contactsOf(body).flatMap(({ point }) => [point.x, point.y]), 3, colors.ink);
    if (!this.#grip?.at) return;
    const [from, to] = [body.worldPoint(this.#grip.held), camera.toWorld(this.#grip.at)];
    painter.lines([from.x, from.y, to.x, to.y], { color: colors.focus, width: 2, dashed: true });
  }
}
