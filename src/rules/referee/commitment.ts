import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";
import type { AnySeat } from "../game/seats.ts";

/** The move and salt that a commitment is the hash of. */
export interface Opening {
  move: string;
  salt: string;
}

export function sha256Hex(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** RFC 8785: sorted keys and no spaces, so that equal values hash alike in any language. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

/** The hash includes the match, step and seat, so that a commitment cannot be copied or replayed elsewhere. */
export function commitmentOf(matchId: string, step: number, seat: AnySeat, { move, salt }: Opening): string {
  return sha256Hex(`tiltyard:1|${matchId}|${step}|${seat}|${move}|${salt}`);
}

export function loadoutCommitmentOf(matchId: string, seat: AnySeat, loadout: unknown, salt: string): string {
  return sha256Hex(`tiltyard:1|${matchId}|loadout|${seat}|${canonicalJson(loadout)}|${salt}`);
}

export function diceCommitmentOf(matchId: string, secret: string): string {
  return sha256Hex(`tiltyard:1|${matchId}|dice|${secret}`);
}
