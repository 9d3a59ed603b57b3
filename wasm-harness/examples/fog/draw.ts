// Draws all that the guest has. The fog is only paint: what lies under it was never sent.

import type { Entity, Guest, Vector, WorldEvent } from 'isostep';
import { aimFrom } from './controls.js';
import { ahead, ARENA, CATEGORY, type Controls, type FogRoom, FULL_HEALTH, type Kinds, type Play, type Player } from './game.js';
import { RADIUS, SIGHT, type State, WALLS } from './game.js';

type FogGuest = Guest<Kinds, Controls, State, WorldEvent, Play>;

const COLORS = { fog: '#0b0e16', floor: '#232b40', wall: '#5b6788', me: '#4cc9f0', foe: '#ff5c75', card: '#ffd60a', shot: '#ffffff' };
/** A shot is drawn for so many ticks. */
const FLASH_TICKS = 3;

const canvas = document.querySelector('canvas')!;
const pen = canvas.getContext('2d')!;

function write(id: string, text: string): void {
  const element = document.getElementById(id)!;
  if (element.textContent !== text) element.textContent = text;
}

export function say(status: string): void {
  write('status', status);
}

function disc({ x, y }: Vector, radius: number, color: string): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function line(from: Vector, to: Vector, width: number, color: string): void {
  [pen.lineWidth, pen.strokeStyle] = [width, color];
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

/** How far one sees from a point in a direction. */
function reach(room: FogRoom, eye: Vector, degrees: number): Vector {
  const end = ahead(eye, degrees, SIGHT);
  return room.world.castRay(eye, end, { mask: CATEGORY.wall })?.point ?? end;
}

function drawSight(room: FogRoom, eye: Vector): void {
  pen.fillStyle = COLORS.floor;
  pen.beginPath();
  for (let degrees = 0; degrees < 360; degrees++) {
    const { x, y } = reach(room, eye, degrees);
    pen.lineTo(x, y);
  }
  pen.fill();
}

function drawPlayer(guest: FogGuest, player: Entity<Player>, pose: Vector): void {
  const isMe = player.id === guest.player;
  const color = isMe ? COLORS.me : COLORS.foe;
  // The player is drawn at the predicted tick, and everyone else at the confirmed one.
  const age = (isMe ? guest.stats.predictedTick : guest.stats.confirmedTick) - player.firedAt;
  if (age <= FLASH_TICKS) line(pose, reach(guest.room!, pose, player.aim), 0.08, COLORS.shot);
  line(pose, ahead(pose, player.aim, 2 * RADIUS.player), 0.25, color);
  disc(pose, RADIUS.player, color);
  const bar = { x: pose.x - 0.6, y: pose.y - 0.9 };
  line(bar, ahead(bar, 0, (1.2 * player.health) / FULL_HEALTH), 0.15, color);
}

export function draw(guest: FogGuest): void {
  const { room } = guest;
  if (!room) return;
  const { players, cards, mines } = room.collections;
  const drawn = Array.from(players, (player) => ({ player, pose: guest.pose(room.body('players', player.id)!) }));
  const me = drawn.find(({ player }) => player.id === guest.player);

  const scale = canvas.width / ARENA.width;
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.fillStyle = COLORS.fog;
  pen.fillRect(0, 0, ARENA.width, ARENA.height);
  if (me) {
    aimFrom(me.pose);
    drawSight(room, me.pose);
  }
  pen.fillStyle = COLORS.wall;
  for (const [x, y, width, height] of WALLS) pen.fillRect(x - width / 2, y - height / 2, width, height);
  for (const card of cards) disc(card, RADIUS.card, COLORS.card);
  for (const mine of mines) disc(mine, RADIUS.mine, `${COLORS.me}55`);
  for (const { player, pose } of drawn) drawPlayer(guest, player, pose);

  write('hand', me?.player.hand?.map((card, at) => `${at + 1}: ${card}`).join('   ') ?? '');
  const { [guest.player!]: mine = 0, ...others } = room.state.kills;
  write('kills', `You ${mine}, others ${Object.values(others).sort((a, b) => b - a).join(' ') || 'not here yet'}`);
  // For anything that wants to watch, such as the browser tests.
  dispatchEvent(new CustomEvent('drawn', { detail: { guest, drawn } }));
}
