import type { Bytes } from '../bytes.js';
import type { RoomSnapshot } from '../room/snapshot.js';

/** What a room's `tick` gets in a match: each player's input, or null while they have none, in order of joining. */
export type Inputs<Input> = Record<string, Input | null>;

/**
 * Why a guest is out of a match for good.
 *
 * - `left`: it called `leave`.
 * - `protocol`, `rules`: the two have different versions of isostep.
 * - `version`: they have different versions of the game, or different declared inputs.
 * - `badPacket`: one side sent a malformed packet, or the guest something that `checkInput` or `checkCommand` refused.
 * - `badState`: the host's room does not fit the guest's definition, or is too large.
 * - `removed`: the host called `leave` for it.
 * - `timeout`: it did not return to a restored host in time.
 * - `desync`: it desynced again after five repairs within a minute, so its rules are not the host's.
 */
export type CloseReason = 'left' | 'protocol' | 'rules' | 'version' | 'badPacket' | 'badState' | 'removed' | 'timeout' | 'desync';

/**
 * Something that happened to a guest. Later versions may add types.
 *
 * - `connected`: it has shaken hands, for the first time or again, and the room is on its way.
 * - `silent`: it has not been heard for two seconds. It stays in the match, and its input is cleared.
 * - `resumed`: it is heard again.
 * - `desync`: it says that its checksum of `tick` differed, and a repair is on its way.
 * - `refused`: the rules threw `error` on its input or command, so the host played the tick again without that.
 * - `closed`: it is out of the match. Its name is kept, to tell it why, until it is left or joined again.
 */
export type HostEvent =
  | { type: 'connected' | 'silent' | 'resumed'; player: string }
  | { type: 'desync'; player: string; tick: number }
  | { type: 'refused'; player: string; error: unknown }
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
  /** Presses and releases that got no tick, because they kept coming faster than the ticks. */
  skippedInputs: number;
  /** Inputs and commands that were left out because the rules threw on them. */
  refused: number;
  /** The repairs that it has been sent. */
  desyncs: number;
  bytesReceived: number;
  bytesSent: number;
}

/**
 * - `connecting`: it is shaking hands or receiving the room, for the first time or again.
 * - `playing`: it follows the match.
 * - `paused`: the host has paused the match.
 * - `waiting`: the match waits for a slow player.
 * - `silent`: the host has not been heard for two seconds. The guest keeps trying.
 * - `closed`: it has stopped for good. See `closeReason`.
 */
export type GuestStatus = 'connecting' | 'playing' | 'paused' | 'waiting' | 'silent' | 'closed';

/** A guest's figures. The counts are for its whole life, and times are in milliseconds. */
export interface GuestStats {
  /** The last tick simulated with the host's own inputs. */
  confirmedTick: number;
  /** The tick that `room` is at. */
  predictedTick: number;
  /**
   * How often it guessed wrong and went back, and the ticks simulated again for that. With a view it goes back for every
   * frame, and `rollbacks` counts those that moved a predicted entity.
   */
  rollbacks: number;
  resimulatedTicks: number;
  /** How many frames of its view it has played. */
  frames: number;
  /** How many of the host's checksums it has compared, and how many of those were not its own. */
  checksums: number;
  desyncs: number;
  /** How often it has joined: once, and once more for each reconnection. */
  joins: number;
  /** Presses and releases that got no tick, because they kept coming faster than the ticks. */
  skippedInputs: number;
  /** Its inputs and commands that the host left out because the rules threw on them. */
  refused: number;
  /** How far `room` is behind where it should be. It grows on a device that is too slow, and in an outage. */
  lag: number;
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
  /** One file for a player to send in. `readDesync` reads it, and a `MatchReplay` of it plays the ticks that led here. */
  report: Bytes;
}
