import type { RoomSnapshot } from '../room/snapshot.js';

/** What a room's `tick` gets in a match: each player's input, or null before the first, in order of joining. */
export type Inputs<Input> = Record<string, Input | null>;

/**
 * Why a guest is out of a match for good.
 *
 * - `left`: it called `leave`.
 * - `protocol`, `rules`: the two have different versions of isostep.
 * - `version`: they have different versions of the game.
 * - `badPacket`: one side sent a malformed packet, or the guest an input that `checkInput` refused.
 * - `badState`: the host's room does not fit the guest's definition, or is too large.
 */
export type CloseReason = 'left' | 'protocol' | 'rules' | 'version' | 'badPacket' | 'badState';

/** @internal By their codes in the engine. */
export const CLOSE_REASONS: readonly CloseReason[] = ['left', 'protocol', 'rules', 'version', 'badPacket', 'badState'];

/**
 * Something that happened to a guest. Later versions may add types.
 *
 * - `connected`: it has shaken hands, for the first time or again, and the room is on its way.
 * - `silent`: it has not been heard for two seconds. It stays in the match, with its last input.
 * - `resumed`: it is heard again.
 * - `desync`: it says that its checksum of `tick` differed, and a repair is on its way.
 * - `closed`: it is out of the match. Its name is kept, to tell it why, until it is left or joined again.
 */
export type HostEvent =
  | { type: 'connected' | 'silent' | 'resumed'; player: string }
  | { type: 'desync'; player: string; tick: number }
  | { type: 'closed'; player: string; reason: CloseReason };

/** The host's figures for one guest. Times are in milliseconds. */
export interface SeatStats {
  /** Whether it has a session, and has been sent the room. */
  connected: boolean;
  /** As the guest reports it. */
  roundTrip: number;
  /** Since it was last heard. */
  silence: number;
  /** Inputs that arrived after their tick, and were used on a later one. */
  lateInputs: number;
  /** The repairs that it has been sent. */
  desyncs: number;
  bytesReceived: number;
  bytesSent: number;
}

/**
 * - `connecting`: it is shaking hands or receiving the room, for the first time or again.
 * - `playing`: it follows the match.
 * - `silent`: the host has not been heard for two seconds. The guest keeps trying.
 * - `closed`: it has stopped for good. See `closeReason`.
 */
export type GuestStatus = 'connecting' | 'playing' | 'silent' | 'closed';

/** A guest's figures. The counts are for its whole life, and times are in milliseconds. */
export interface GuestStats {
  /** The last tick simulated with the host's own inputs. */
  confirmedTick: number;
  /** The tick that `room` is at. */
  predictedTick: number;
  /** How often it guessed wrong and went back, and the ticks simulated again for that. */
  rollbacks: number;
  resimulatedTicks: number;
  /** How many of the host's checksums it has compared, and how many of those were not its own. */
  checksums: number;
  desyncs: number;
  /** How often it has joined: once, and once more for each reconnection. */
  joins: number;
  /** The median of the last second. */
  roundTrip: number;
  /** Since the host was last heard. */
  silence: number;
  bytesReceived: number;
  bytesSent: number;
  /** Damaged packets, which it has ignored. */
  badPackets: number;
}

/** A tick at which a guest's room was not the host's. The guest has been repaired since. */
export interface Desync {
  /** The tick of both rooms: the first whose checksums differed, unless the host had it no longer. */
  tick: number;
  local: RoomSnapshot;
  host: RoomSnapshot;
  /** A line for each field that differs, with the guest's value first. */
  differences: string[];
}
