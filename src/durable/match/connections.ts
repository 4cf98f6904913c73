import type { FrameId, ServerFrame } from "../../api/frames.ts";
import { LIMITS } from "../../api/limits.ts";
import { problemOf, type Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited } from "../../platform/settings.ts";
import { waitForCallback } from "../../platform/time.ts";
import { EXPIRED } from "../../platform/tokens.ts";
import type { AnySeat, Viewer } from "../../rules/game/seats.ts";
import { type Match, seatOf } from "../../rules/referee/match.ts";
import type { Alarm } from "../base/alarm.ts";
import { closeQuietly, openSockets, sendQuietly } from "../base/sockets.ts";
import { delayFor, isReached, type MatchSnapshot, matchSeenBy, matchViewOf, type WaitCondition } from "./snapshot.ts";

/** What a socket carries through hibernation. */
export interface Connection {
  player: string | null;
  /** Of the player's token. */
  expiresAt: number | null;
  since: number;
  /** Set for a long poll, which is sent one view when this condition is reached. */
  until?: WaitCondition;
  /** Why it is sent no views until it sends a good token. */
  muted?: "crowded" | "unauthenticated";
  /** For a delayed spectator: the version that they were last sent. */
  seen?: number;
}

export const TOO_MANY_SPECTATORS: Refusal = {
  code: "quota_exceeded",
  detail: `This match has its ${LIMITS.spectatorsPerMatch} spectators. Read it without wait, or send auth if you have a seat.`,
  retryAfter: 10,
};

/** A browser cannot send its token until it has connected. So at the spectator limit, sockets are still accepted briefly. */
const OVERFLOW = { sockets: 32, ms: 5000 };
const TRY_LATER = 1013;
/** Each update of delayed spectators may take an alarm, and a live step changes many times a second. */
const MIN_DELAYED_UPDATE_MS = 250;

export function connectionOf(socket: WebSocket): Connection {
  return socket.deserializeAttachment() as Connection;
}

export function sendFrame(socket: WebSocket, frame: ServerFrame): void {
  sendQuietly(socket, JSON.stringify(frame));
}

export function sendError(socket: WebSocket, id: FrameId, refusal: Refusal, requestId?: string): void {
  sendFrame(socket, { type: "error", id, problem: problemOf(refusal, requestId) });
}

/** A match's sockets and long polls. The spectator limit never keeps a player out. */
export class Connections {
  private readonly briefWaits = new Set<() => void>();

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly env: Env,
    private readonly alarm: Alarm,
  ) {}

  /** Waits here for a moment. Longer waits belong in the Worker, where they cost nothing. */
  async waitBriefly(ms: number, reached: () => boolean): Promise<void> {
    let check = () => {};
    await waitForCallback<true>(ms, (done) => {
      check = () => reached() && done(true);
      this.briefWaits.add(check);
    });
    this.briefWaits.delete(check);
  }

  isFullFor(match: Match, player: string | null, except?: WebSocket): boolean {
    if (seatOf(match, player) || !isLimited(this.env)) return false;
    const watching = this.among((each) => each.muted !== "crowded" && !seatOf(match, each.player), except);
    return watching.length >= LIMITS.spectatorsPerMatch;
  }

  /** Admits a socket as a player or a spectator, on connecting and again after each auth frame. */
  place(socket: WebSocket, connection: Connection, snapshot: MatchSnapshot): void {
    const before = socket.deserializeAttachment() as Connection | null;
    // Renewing a token changes no count, and counting reads every socket.
    const renewing = before !== null && before.player === connection.player && !before.muted;
    if (!renewing && this.isFullFor(snapshot.match, connection.player, socket)) {
      this.holdInOverflow(socket, connection);
      return;
    }
    socket.serializeAttachment(connection);
    if (!renewing && seatOf(snapshot.match, connection.player)) {
      // The newest wins, because the oldest is most likely a connection that dropped unnoticed.
      const others = this.among((each) => each.player === connection.player, socket);
      this.closeOldest(others, LIMITS.listenersPerSeat - 1, "This seat has newer connections");
    }
    this.update(socket, snapshot, new Map());
  }

  broadcast(snapshot: MatchSnapshot): void {
    for (const check of this.briefWaits) check();
    const views = new Map<Viewer<AnySeat>, string>();
    for (const socket of openSockets(this.ctx)) this.update(socket, snapshot, views);
  }

  /** Sends delayed spectators what the passing of time has revealed. */
  updateDelayed(snapshot: MatchSnapshot): void {
    if (!delayFor(snapshot, null)) return;
    const views = new Map<Viewer<AnySeat>, string>();
    for (const socket of this.among(({ player }) => !seatOf(snapshot.match, player)))
      this.update(socket, snapshot, views);
  }

  private update(socket: WebSocket, snapshot: MatchSnapshot, views: Map<Viewer<AnySeat>, string>): void {
    const connection = connectionOf(socket);
    const { player, expiresAt, until, muted } = connection;
    if (muted) return;
    const viewer = seatOf(snapshot.match, player);
    const delay = delayFor(snapshot, viewer);
    const now = Date.now();
    if (delay) this.alarm.fireBy(Math.max(delay.nextChangeAt(snapshot.match, now), now + MIN_DELAYED_UPDATE_MS));
    if (until && !isReached(snapshot, player, until)) return;
    const { version } = matchSeenBy(snapshot, viewer);
    // Even a repeated view would show a delayed spectator that somebody has just moved.
    if (delay && version === connection.seen) return;
    if (expiresAt !== null && now >= expiresAt) {
      socket.serializeAttachment({ ...connection, muted: "unauthenticated" } satisfies Connection);
      sendError(socket, null, EXPIRED);
      return;
    }
    if (delay) socket.serializeAttachment({ ...connection, seen: version } satisfies Connection);
    const view = views.get(viewer) ?? JSON.stringify(matchViewOf(snapshot, viewer));
    views.set(viewer, view);
    // A long poll is sent the bare view, which is its reply.
    sendQuietly(socket, until ? view : `{"type":"view","view":${view}}`);
    if (until) closeQuietly(socket, 1000, "Answered");
    else if (viewer) snapshot.evenDelay?.viewSent(viewer, version, now);
  }

  private holdInOverflow(socket: WebSocket, connection: Connection): void {
    socket.serializeAttachment({ ...connection, muted: "crowded" } satisfies Connection);
    sendError(socket, null, TOO_MANY_SPECTATORS);
    this.closeOldest(
      this.among((each) => each.muted === "crowded", socket),
      OVERFLOW.sockets - 1,
      "The match has too many spectators",
    );
    setTimeout(() => {
      const waiting = openSockets(this.ctx).includes(socket) && connectionOf(socket).muted === "crowded";
      if (waiting) closeQuietly(socket, TRY_LATER, "The match has too many spectators");
    }, OVERFLOW.ms);
  }

  private among(test: (connection: Connection) => boolean, except?: WebSocket): WebSocket[] {
    return openSockets(this.ctx).filter((socket) => socket !== except && test(connectionOf(socket)));
  }

  private closeOldest(sockets: WebSocket[], keep: number, reason: string): void {
    const newestFirst = sockets.sort((x, y) => connectionOf(y).since - connectionOf(x).since);
    for (const socket of newestFirst.slice(keep)) closeQuietly(socket, TRY_LATER, reason);
  }
}
