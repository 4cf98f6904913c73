import { Buffer } from "node:buffer";
import { authFrameSchema, type FrameId, frameIdSchema, seenFrameSchema } from "../../api/frames.ts";
import { LIMITS } from "../../api/limits.ts";
import { readSubmission } from "../../api/moves.ts";
import { accept, invalidField, type Outcome, type Refusal, refuse, validate } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { logFailure } from "../../platform/log.ts";
import { isLimited } from "../../platform/settings.ts";
import { EXPIRED, readToken } from "../../platform/tokens.ts";
import { seatOf } from "../../rules/referee/match.ts";
import { closeQuietly } from "../base/sockets.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { type Connection, type Connections, connectionOf, sendError, sendFrame } from "./connections.ts";
import { measureAndHold } from "./even-delay.ts";
import type { MatchRunner } from "./runner.ts";

type Frame = Record<string, unknown>;

const TOO_FAST: Refusal = { code: "rate_limited", detail: `Send at most ${LIMITS.framesPerSecond} frames a second.` };
const NO_TOKEN: Refusal = { code: "unauthenticated", detail: 'Send {"type": "auth", "token": …} before a move.' };
/** Frames over the rate, in a row, after which a socket is closed. A spectator has no reason to send many. */
const MAX_EXCESS_FRAMES = { seat: 200, spectator: 10 };
const POLICY_VIOLATION = 1008;

function parse(message: string | ArrayBuffer): Outcome<Frame> {
  if (typeof message !== "string")
    return refuse({ code: "malformed_json", detail: "Frames are JSON text, not binary." });
  if (Buffer.byteLength(message) > LIMITS.frameBytes) {
    return refuse({ code: "too_large", detail: `A frame holds at most ${LIMITS.frameBytes} bytes.` });
  }
  try {
    const frame: unknown = JSON.parse(message);
    const isObject = typeof frame === "object" && frame !== null && !Array.isArray(frame);
    return isObject ? accept(frame as Frame) : refuse(invalidField("", "A frame is a JSON object with a type"));
  } catch {
    return refuse({ code: "malformed_json", detail: "The frame is neither JSON nor the text ping." });
  }
}

/** Handles the frames that clients send on a match's socket. Every frame gets an ack, a view or an error, except a `seen` with no id. */
export class FrameHandler {
  private readonly senders = new WeakMap<WebSocket, { budget: TokenBucket; excess: number; last: Promise<void> }>();
  /** Shared by all spectators, so that they cannot keep the match too busy to take a move. */
  private readonly spectatorFrames = new TokenBucket(LIMITS.spectatorFramesPerSecond);

  constructor(
    private readonly env: Env,
    private readonly connections: Connections,
  ) {}

  receive(runner: MatchRunner, socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    // A socket's first frame is free, since it may be the auth of a seat.
    const isSpectatorFrame =
      this.senders.has(socket) && !seatOf(runner.match, connectionOf(socket).player) && isLimited(this.env);
    if (isSpectatorFrame && !this.spectatorFrames.take(Date.now())) {
      closeQuietly(socket, POLICY_VIOLATION, "Too many frames from spectators");
      return Promise.resolve();
    }
    const sender = this.senders.get(socket) ?? {
      budget: new TokenBucket(LIMITS.framesPerSecond),
      excess: 0,
      last: Promise.resolve(),
    };
    this.senders.set(socket, sender);
    const parsed = parse(message);
    const id = (parsed.ok ? frameIdSchema.safeParse(parsed.value.id).data : null) ?? null;
    sender.excess = sender.budget.take(Date.now()) || !isLimited(this.env) ? 0 : sender.excess + 1;
    if (sender.excess > 0) {
      const maxExcess = seatOf(runner.match, connectionOf(socket).player)
        ? MAX_EXCESS_FRAMES.seat
        : MAX_EXCESS_FRAMES.spectator;
      if (sender.excess > maxExcess) closeQuietly(socket, POLICY_VIOLATION, "Too many frames");
      else this.sendRefusal(runner, socket, id, TOO_FAST);
      return sender.last;
    }
    // Measured on arrival, since this frame may have to wait behind an input that is being held back.
    const frame: Frame = parsed.ok ? parsed.value : {};
    const holdMs = runner.evenDelay ? measureAndHold(runner, connectionOf(socket).player, frame) : 0;
    const heldUntil = Date.now() + holdMs;
    // In order, so that a move sent right behind its auth is not judged before it.
    sender.last = sender.last.then(async () => {
      try {
        if (frame.type === "input" && heldUntil > Date.now()) await scheduler.wait(heldUntil - Date.now());
        const refusal = parsed.ok ? await this.answer(runner, socket, id, parsed.value) : parsed.refusal;
        if (refusal) this.sendRefusal(runner, socket, id, refusal);
      } catch (error) {
        this.sendRefusal(
          runner,
          socket,
          id,
          { code: "unavailable", detail: "The frame could not be handled. Send it again." },
          error,
        );
      }
    });
    return sender.last;
  }

  private sendRefusal(runner: MatchRunner, socket: WebSocket, id: FrameId, refusal: Refusal, cause?: unknown): void {
    const requestId = crypto.randomUUID();
    logFailure(
      cause ? "error" : "warn",
      "frame",
      { requestId, matchId: runner.match.setup.id, code: refusal.code },
      cause,
    );
    sendError(socket, id, refusal, requestId);
  }

  private async answer(runner: MatchRunner, socket: WebSocket, id: FrameId, frame: Frame): Promise<Refusal | null> {
    const { type } = frame;
    if (type === "auth") return this.authenticate(runner, socket, id, frame);
    if (type === "seen") {
      const valid = validate(seenFrameSchema, frame);
      if (valid.ok && id !== null) sendFrame(socket, { type: "ack", id });
      return valid.ok ? null : valid.refusal;
    }
    if (type !== "commitment" && type !== "move" && type !== "input") {
      return invalidField("type", "Expected auth, commitment, move, input or seen");
    }
    const { player, expiresAt } = connectionOf(socket);
    if (player === null) return NO_TOKEN;
    if (expiresAt !== null && Date.now() >= expiresAt) return EXPIRED;
    const sent = readSubmission(type, frame);
    const refusal = await runner.withClock((now) => runner.submit(player, sent, now), { player, sent });
    if (!refusal) sendFrame(socket, { type: "ack", id });
    return refusal;
  }

  private async authenticate(
    runner: MatchRunner,
    socket: WebSocket,
    id: FrameId,
    frame: Frame,
  ): Promise<Refusal | null> {
    const auth = validate(authFrameSchema, frame);
    if (!auth.ok) return auth.refusal;
    const claims = await readToken(this.env, auth.value.token);
    const connection = connectionOf(socket);
    if (!claims.ok) {
      // A bad credential never gets a spectator's view, which its sender could take for their own.
      if (connection.player === null)
        socket.serializeAttachment({ muted: "unauthenticated", ...connection } satisfies Connection);
      return claims.refusal;
    }
    await runner.refreshCards();
    await runner.withClock(() => null);
    const { playerId: player, expiresAt } = claims.value;
    this.connections.place(socket, { player, expiresAt, since: connection.since }, runner);
    if (id !== null) sendFrame(socket, { type: "ack", id });
    return null;
  }
}
