import type { FrameId, ServerFrame } from "../../api/frames.ts";
import { LIMITS } from "../../api/limits.ts";
import { problemOf, type Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited } from "../../platform/settings.ts";
import { within } from "../../platform/time.ts";
import { EXPIRED } from "../../platform/tokens.ts";
import type { Viewer } from "../../rules/game/seats.ts";
import { type Match, seatOf } from "../../rules/referee/match.ts";
import { hangUp, openSockets, tell } from "../base/sockets.ts";
import { isReached, present, type Scene, type Until } from "./snapshot.ts";

/** What a socket carries through hibernation. */
export interface Listener {
  player: string | null;
  /** Of the player's token. */
  expiresAt: number | null;
  since: number;
  /** Set when the Worker is holding a request: it hears one view, when this is reached. */
  until?: Until;
  /** Why it is sent no views until it sends a good token. */
  muted?: "crowded" | "unauthenticated";
}

export const CROWDED: Refusal = {
  code: "quota_exceeded",
  detail: `This match has its ${LIMITS.spectatorsPerMatch} spectators. Read it without wait, or send auth if you have a seat.`,
  retryAfter: 10,
};

/** A browser cannot show its token before it connects, so a full gallery still has a doorway for the seats. */
const DOORWAY = { sockets: 32, ms: 5000 };
const TRY_LATER = 1013;

export function listenerOf(socket: WebSocket): Listener {
  return socket.deserializeAttachment() as Listener;
}

export function sendFrame(socket: WebSocket, frame: ServerFrame): void {
  tell(socket, JSON.stringify(frame));
}

export function sendError(socket: WebSocket, id: FrameId, refusal: Refusal, requestId?: string): void {
  sendFrame(socket, { type: "error", id, problem: problemOf(refusal, requestId) });
}

/** Everyone who is waiting on a match. Seats come first: they are never turned away for a spectator. */
export class Audience {
  private readonly lingering = new Set<() => void>();

  constructor(
    private readonly ctx: DurableObjectState,
    private readonly env: Env,
  ) {}

  /** Holds a request here for a moment. Longer waits belong in the Worker, where they cost nothing. */
  async linger(ms: number, reached: () => boolean): Promise<void> {
    let check = () => {};
    await within<true>(ms, (done) => {
      check = () => reached() && done(true);
      this.lingering.add(check);
    });
    this.lingering.delete(check);
  }

  isFullFor(match: Match, player: string | null, except?: WebSocket): boolean {
    if (seatOf(match, player) || !isLimited(this.env)) return false;
    const watching = this.among((each) => each.muted !== "crowded" && !seatOf(match, each.player), except);
    return watching.length >= LIMITS.spectatorsPerMatch;
  }

  /** Gives a socket its place, on connecting and again on each auth. */
  place(socket: WebSocket, listener: Listener, scene: Scene): void {
    const before = socket.deserializeAttachment() as Listener | null;
    // Renewing a token changes no count, and counting reads every socket.
    const renewing = before !== null && before.player === listener.player && !before.muted;
    if (!renewing && this.isFullFor(scene.match, listener.player, socket)) {
      this.keepInDoorway(socket, listener);
      return;
    }
    socket.serializeAttachment(listener);
    if (!renewing && seatOf(scene.match, listener.player)) {
      // The newest wins, because the oldest is most likely a connection that dropped unnoticed.
      const rivals = this.among((each) => each.player === listener.player, socket);
      this.shed(rivals, LIMITS.listenersPerSeat - 1, "This seat has newer connections");
    }
    this.update(socket, scene, new Map());
  }

  announce(scene: Scene): void {
    for (const check of this.lingering) check();
    const views = new Map<Viewer, string>();
    for (const socket of openSockets(this.ctx)) this.update(socket, scene, views);
  }

  private update(socket: WebSocket, scene: Scene, views: Map<Viewer, string>): void {
    const listener = listenerOf(socket);
    const { player, expiresAt, until, muted } = listener;
    if (muted || (until && !isReached(scene.match, player, until))) return;
    if (expiresAt !== null && Date.now() >= expiresAt) {
      socket.serializeAttachment({ ...listener, muted: "unauthenticated" } satisfies Listener);
      sendError(socket, null, EXPIRED);
      return;
    }
    const viewer = seatOf(scene.match, player);
    const view = views.get(viewer) ?? JSON.stringify(present(scene, viewer));
    views.set(viewer, view);
    // A held request is sent the bare view, which is its reply.
    tell(socket, until ? view : `{"type":"view","view":${view}}`);
    if (until) hangUp(socket, 1000, "Answered");
  }

  private keepInDoorway(socket: WebSocket, listener: Listener): void {
    socket.serializeAttachment({ ...listener, muted: "crowded" } satisfies Listener);
    sendError(socket, null, CROWDED);
    this.shed(
      this.among((each) => each.muted === "crowded", socket),
      DOORWAY.sockets - 1,
      "The gallery is full",
    );
    setTimeout(() => {
      const waiting = openSockets(this.ctx).includes(socket) && listenerOf(socket).muted === "crowded";
      if (waiting) hangUp(socket, TRY_LATER, "The gallery is full");
    }, DOORWAY.ms);
  }

  private among(test: (listener: Listener) => boolean, except?: WebSocket): WebSocket[] {
    return openSockets(this.ctx).filter((socket) => socket !== except && test(listenerOf(socket)));
  }

  private shed(sockets: WebSocket[], keep: number, reason: string): void {
    const newestFirst = sockets.sort((x, y) => listenerOf(y).since - listenerOf(x).since);
    for (const socket of newestFirst.slice(keep)) hangUp(socket, TRY_LATER, reason);
  }
}
