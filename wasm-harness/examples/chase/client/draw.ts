import type { Entity, Notice, Pose, WorldEvent } from 'isostep';
import { ARENA, type Player, RADIUS, SHIELD_TICKS, WALLS } from '../game.js';
import type { Sprite } from './sprites.js';

export const SEAT_COLOURS = ['#4cc9f0', '#80ed99', '#c77dff', '#ff9e5e', '#ff8fc7', '#e9ecef', '#7b8cff', '#c5e063'];
const SPARK_MS = 350;
/** How long a catch is shown. */
const CATCH_TICKS = 60;
const TILE = 60;

export interface Picture {
  sprites: Sprite[];
  me?: string;
  /** Where the other way of drawing would put the local player. */
  ghost?: Pose;
  now: number;
}

export class Painter {
  readonly #pen: CanvasRenderingContext2D;
  /** Impacts on show, with the time at which each was delivered. */
  readonly #sparks = new Map<WorldEvent, number>();

  constructor(canvas: HTMLCanvasElement) {
    const scale = Math.min(2, Math.ceil(devicePixelRatio));
    [canvas.width, canvas.height] = [ARENA.width * scale, ARENA.height * scale];
    this.#pen = canvas.getContext('2d', { alpha: false })!;
    this.#pen.scale(scale, scale);
  }

  /** A spark starts once however often its tick is resimulated, and goes out if a correction undoes it. */
  note({ status, event }: Notice, now: number): void {
    if (status === 'delivered' && event.type === 'hit') this.#sparks.set(event, now);
    if (status === 'cancelled') this.#sparks.delete(event);
  }

  paint({ sprites, me, ghost, now }: Picture): void {
    this.#arena();
    this.#pen.setLineDash([4, 4]);
    if (ghost) this.#ring(ghost.x, ghost.y, RADIUS.player, '#ffffff55');
    this.#pen.setLineDash([]);
    for (const sprite of sprites) {
      this.#pen.save();
      this.#pen.translate(sprite.pose.x, sprite.pose.y);
      if (sprite.kind === 'coins') this.#coin(now);
      if (sprite.kind === 'crates') this.#crate(sprite.entity.side, sprite.pose.angle);
      if (sprite.kind === 'hunters') this.#hunter(sprite.entity.prey !== null, sprite.pose.angle, now);
      if (sprite.kind === 'players') this.#player(sprite.entity, sprite.entity.id === me, sprite.pose.y < TILE);
      this.#pen.restore();
    }
    for (const { kind, entity } of sprites) if (kind === 'players') this.#catch(entity, entity.id === me);
    for (const [event, since] of this.#sparks) {
      const age = (now - since) / SPARK_MS;
      if (age >= 1 || event.type !== 'hit') this.#sparks.delete(event);
      else this.#spark(event.point.x, event.point.y, age);
    }
  }

  #arena(): void {
    this.#box(0, 0, ARENA.width, ARENA.height, '#1b2233');
    for (let y = 0; y < ARENA.height; y += TILE) {
      for (let x = y % (2 * TILE); x < ARENA.width; x += 2 * TILE) this.#box(x, y, TILE, TILE, '#1f273b');
    }
    for (const [shift, inset, colour] of [[5, 0, '#0004'], [0, 0, '#66769f'], [0, 3, '#46537a']] as const) {
      for (const [x, y, width, height] of WALLS) {
        const [left, top] = [x - width / 2 + shift + inset, y - height / 2 + shift + inset];
        this.#box(left, top, width - 2 * inset, height - 2 * inset, colour);
      }
    }
  }

  #coin(now: number): void {
    this.#disc(0, 0, RADIUS.coin + 7, '#ffd60a1c');
    this.#pen.scale(0.7 + 0.3 * Math.sin(now / 180), 1);
    this.#disc(0, 0, RADIUS.coin, '#ffd60a');
    this.#ring(0, 0, RADIUS.coin - 3.5, '#c99700');
  }

  #crate(side: number, angle: number): void {
    const [pen, half] = [this.#pen, side / 2];
    pen.rotate(angle);
    this.#box(-half, -half, side, side, '#c08b52');
    this.#box(4 - half, 4 - half, side - 8, side - 8, '#8a5c30');
    [pen.strokeStyle, pen.lineWidth] = ['#c08b52', 4];
    pen.beginPath();
    for (const sign of [-1, 1]) {
      pen.moveTo(3 - half, sign * (half - 3));
      pen.lineTo(half - 3, sign * (3 - half));
    }
    pen.stroke();
  }

  #hunter(hunting: boolean, angle: number, now: number): void {
    const pen = this.#pen;
    if (hunting) this.#disc(0, 0, RADIUS.hunter + 12, '#ff385522');
    pen.fillStyle = hunting ? '#ff3855' : '#b23a55';
    pen.beginPath();
    for (let corner = 0; corner < 20; corner++) {
      const [reach, turn] = [RADIUS.hunter + (corner % 2 ? -3 : 4), (corner * Math.PI) / 10 + now / 500];
      pen.lineTo(reach * Math.cos(turn), reach * Math.sin(turn));
    }
    pen.fill();
    pen.rotate(angle);
    this.#disc(0, 0, 12, '#2b0a14');
    this.#disc(3, 0, 7.5, hunting ? '#fff3b0' : '#e8d5da');
    this.#disc(6, 0, 3.5, '#2b0a14');
  }

  #player({ seat, way, shield }: Entity<Player>, isMe: boolean, isAtTop: boolean): void {
    const [pen, look] = [this.#pen, way];
    this.#disc(3, 4, RADIUS.player, '#0005');
    this.#disc(0, 0, RADIUS.player, SEAT_COLOURS[seat] ?? '#fff');
    for (const side of [-5.5, 5.5]) {
      this.#disc(side + 2 * look.x, 2 * look.y - 2, 4.5, '#fff');
      this.#disc(side + 4 * look.x, 4 * look.y - 2, 2.2, '#10141f');
    }
    if (shield > 0) this.#disc(0, 0, RADIUS.player + 9, '#bde0fe33');
    if (shield > 0) this.#ring(0, 0, RADIUS.player + 8, '#bde0fe', 4, shield / SHIELD_TICKS);
    [pen.fillStyle, pen.font, pen.textAlign] = ['#e6ebf7', '600 16px system-ui, sans-serif', 'center'];
    pen.fillText(isMe ? 'you' : `P${seat + 1}`, 0, isAtTop ? RADIUS.player + 26 : -RADIUS.player - 14);
  }

  /** A burst where a player was caught, and a red flash for that player. It follows the state, so it rolls back. */
  #catch({ caughtAt, shield }: Entity<Player>, isMe: boolean): void {
    const age = (SHIELD_TICKS - shield) / CATCH_TICKS;
    if (!caughtAt || age >= 1) return;
    if (isMe) this.#box(0, 0, ARENA.width, ARENA.height, `rgb(255 56 85 / ${0.45 * (1 - age)})`);
    this.#ring(caughtAt.x, caughtAt.y, 20 + 70 * age, `rgb(255 243 176 / ${1 - age})`, 8);
  }

  #spark(x: number, y: number, age: number): void {
    for (let ray = 0; ray < 7; ray++) {
      const reach = 4 + 20 * age;
      this.#disc(x + reach * Math.cos(ray * 0.9), y + reach * Math.sin(ray * 0.9), 2.5 * (1 - age), '#ffe8a3');
    }
  }

  #box(x: number, y: number, width: number, height: number, colour: string): void {
    this.#pen.fillStyle = colour;
    this.#pen.fillRect(x, y, width, height);
  }

  #disc(x: number, y: number, radius: number, colour: string): void {
    this.#pen.fillStyle = colour;
    this.#pen.beginPath();
    this.#pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.#pen.fill();
  }

  #ring(x: number, y: number, radius: number, colour: string, width = 2, share = 1): void {
    const pen = this.#pen;
    [pen.strokeStyle, pen.lineWidth] = [colour, width];
    pen.beginPath();
    pen.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
    pen.stroke();
  }
}
