import { type Json, toJson } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import type { MatchView } from "../../api/matches.ts";
import type { InvalidSubmission } from "../../api/moves.ts";
import type { Card } from "../../api/players.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { VoidedMatch } from "../../api/voids.ts";
import { randomHex } from "../../platform/secrets.ts";
import { isLimited } from "../../platform/settings.ts";
import { botId, type Level } from "../../rules/game/bot-levels.ts";
import { iso } from "../../rules/game/schemas.ts";
import { type AnySeat, type ByAnySeat, mapSeats, type Seat, seatsIn } from "../../rules/game/seats.ts";
import { hasMoved } from "../../rules/ladder/conduct.ts";
import { awaitsArrival } from "../../rules/referee/clock.ts";
import { judgeJoin, judgeResignation } from "../../rules/referee/judge.ts";
import {
  type Entry,
  type Match,
  outcomeOf,
  type Setup,
  type Submission,
  seatOf,
  statusOf,
} from "../../rules/referee/match.ts";
import type { TeamTranscript } from "../../rules/referee/transcript.ts";
import type { Owner } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { FALLBACK_MS } from "../base/outbox.ts";
import { runInTurns } from "../base/slice-scheduler.ts";
import { acceptSocket, closeQuietly, openSockets, refuseSocket, socketParamsOf } from "../base/sockets.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { BLOCKED } from "../player/blocks.ts";
import { MATCH_BACKUP } from "./backup.ts";
import type { SentMove } from "./bot-queue.ts";
import { challengerJoin, judgeBot, waitingChallenger } from "./challenges.ts";
import { type Connection, Connections, TOO_MANY_SPECTATORS } from "./connections.ts";
import { dryRunStart } from "./dry-run.ts";
import { measureAndHold } from "./even-delay.ts";
import { FrameHandler } from "./frame-handler.ts";
import { loadoutForJoin } from "./loadouts.ts";
import { type Dependencies, type JoiningPlayer, MatchRunner, NO_SEAT } from "./runner.ts";
import { isReached, matchViewOf, type WaitCondition } from "./snapshot.ts";
import { newBot } from "./start.ts";
import { botsOf, type MatchContext, MatchStorage, type Notes } from "./storage.ts";

/** A match to be made. Whoever has a loadout here is seated at once; the others must join. */
export interface NewMatch {
  setup: Omit<Setup, "createdAt">;
  fixture: MatchContext;
  requestHash: string | null;
  cards: Card[];
  loadouts: Partial<ByAnySeat<unknown>>;
  /** Whose webhooks get its events. */
  owners: Owner[];
  ratings?: Notes["ratings"];
  /** After this it is not made, because its players may have stopped waiting for it. */
  notAfter?: number;
  /** For an open challenge: whom its maker has blocked. */
  blocks?: string[];
}

export interface MatchReply {
  id: string;
  isOver: boolean;
  /** Whether the caller has a seat, and has moved. */
  hasMoved: boolean;
  view: Json<MatchView>;
  /** False if the caller asked to wait and it has not happened yet. */
  reached: boolean;
}

export type SocketParams = Omit<Connection, "since" | "muted" | "seen">;

export const NO_MATCH: Refusal = { code: "not_found", detail: "There is no match with that id." };
const TOO_LATE: Refusal = { code: "unavailable", detail: "The match was asked for too late to be made." };
const BUSY: Refusal = { code: "rate_limited", detail: "This match has too many readers. Use wait or the socket." };
/** A quick opponent answers within this, which saves the Worker opening a socket. */
const BRIEF_WAIT_MS = 250;
/** Waiting here is billed, so it is only for a seat that was itself this quick. */
const QUICK_MS = 1000;

function joining(seat: AnySeat, player: string, loadout: unknown, at: number): Entry {
  return { type: "join", at, seat, player, loadout, salt: randomHex(16) };
}

/** One for each match. The referee and the game judge each request. This object stores the result and broadcasts it. */
export class MatchActor extends Actor {
  protected override readonly backupHooks = MATCH_BACKUP;
  private readonly connections = new Connections(this.ctx, this.env, this.wakeUp);
  private readonly frames = new FrameHandler(this.env, this.connections);
  private readonly readers = new TokenBucket(LIMITS.spectatorReadsPerSecond);
  private readonly dependencies: Dependencies = {
    env: this.env,
    storage: new MatchStorage(this.ctx.storage),
    alarm: this.wakeUp,
    broadcast: (snapshot) => this.connections.broadcast(snapshot),
  };
  private loaded: MatchRunner | null = null;

  private get runner(): MatchRunner | null {
    const stored = this.loaded ? null : this.dependencies.storage.load();
    if (stored) this.loaded = MatchRunner.load(this.dependencies, stored);
    return this.loaded;
  }

  /** Idempotent: a match that exists is left as it is. */
  async create(
    {
      setup,
      fixture,
      requestHash,
      cards,
      loadouts,
      owners,
      ratings,
      blocks = [],
      notAfter = Number.POSITIVE_INFINITY,
    }: NewMatch,
    caller: string | null,
    until?: WaitCondition,
  ): Promise<Outcome<MatchReply>> {
    const joinsAt = (at: number) =>
      seatsIn(setup.players).flatMap((seat) => {
        const player = setup.players[seat];
        return player && seat in loadouts ? [joining(seat, player, loadouts[seat], at)] : [];
      });
    const choices =
      fixture.bot && !this.runner
        ? await runInTurns(dryRunStart(this.env, { ...setup, createdAt: 0 }, joinsAt(0), botsOf(fixture)))
        : undefined;
    if (!this.runner) {
      const createdAt = Date.now();
      if (createdAt > notAfter) return refuse(TOO_LATE);
      const entries = joinsAt(createdAt);
      const stored = {
        setup: { ...setup, createdAt },
        fixture,
        requestHash,
        notes: { cards, lookups: [{ owners, at: createdAt }], subscribers: [], ratings, cursors: {} },
        entries,
        steps: [],
      };
      this.dependencies.storage.blocks = blocks;
      const runner = MatchRunner.create(this.dependencies, stored, choices);
      this.loaded = runner;
      // Joining, the first move and the end would each set an earlier alarm. In a quick match, this one covers all three.
      if (!runner.match.step) this.wakeUp.fireBy(createdAt + FALLBACK_MS);
      // So would a step with a default move, which has no reserve. No step can run out before this.
      else this.wakeUp.fireBy(createdAt + setup.options.stepSeconds * 1000);
      runner.runClock();
    }
    return this.repeat(requestHash, caller, until) as Promise<Outcome<MatchReply>>;
  }

  /** Answers a repeat of the request that made the match. Null if there is no match. */
  repeat(
    requestHash: string | null,
    caller: string | null,
    until?: WaitCondition,
  ): Promise<Outcome<MatchReply>> | null {
    if (!this.runner) return null;
    return this.handleRequest(caller, until, (runner) => (runner.requestHash === requestHash ? null : KEY_REUSED));
  }

  /** Judged by this object's own clock, as `create` is, so that "never" is final. */
  wasMade(notAfter: number): "yes" | "not yet" | "never" {
    if (this.runner) return "yes";
    return Date.now() > notAfter ? "never" : "not yet";
  }

  view(player: string | null, until?: WaitCondition): Promise<Outcome<MatchReply>> {
    return this.isOverReadLimit(player) ? Promise.resolve(refuse(BUSY)) : this.handleRequest(player, until, () => null);
  }

  /** Without a `joiner` it only judges, for a player whose own quota has refused the join. */
  join(
    playerId: string,
    joiner: (JoiningPlayer & { blocks?: string[]; inventory?: string[] }) | null,
    loadout: unknown,
    until?: WaitCondition,
    wanted?: AnySeat,
  ): Promise<Outcome<MatchReply>> {
    return this.handleRequest(playerId, until, (runner, now) => {
      const verdict = judgeJoin(runner.match, playerId, wanted);
      if ("code" in verdict) return verdict;
      if (verdict.repeat) return null;
      const challenger = waitingChallenger(runner.match);
      if (this.dependencies.storage.blocks.includes(playerId) || (challenger && joiner?.blocks?.includes(challenger)))
        return BLOCKED;
      const parsed = loadoutForJoin(runner.match.game, runner.fixture, verdict.seat, loadout, joiner?.inventory);
      if (!parsed.ok) return parsed.refusal;
      if (joiner) runner.join(joining(verdict.seat, playerId, parsed.value, now), joiner);
      return null;
    });
  }

  /** Idempotent. */
  seatBot(player: string, seat: AnySeat, level: Level): Promise<Outcome<MatchReply>> {
    return this.handleRequest(player, undefined, (runner, now) => {
      const { match } = runner;
      const verdict = judgeBot(match, player, seat, level);
      if (verdict === "accept") {
        const loadout = match.game.normalize(challengerJoin(match)?.loadout);
        runner.seatBot(joining(seat, botId(level), loadout, now), newBot(seat, level));
      }
      return typeof verdict === "string" ? null : verdict;
    });
  }

  async submit(
    player: string,
    sent: Submission | InvalidSubmission,
    until?: WaitCondition,
  ): Promise<Outcome<MatchReply>> {
    if (this.isOverReadLimit(player)) return refuse(BUSY);
    const holdMs = this.runner && sent.type === "input" ? measureAndHold(this.runner, player) : 0;
    if (holdMs > 0) await scheduler.wait(holdMs);
    return this.handleRequest(player, until, (runner, now) => runner.submit(player, sent, now), { player, sent });
  }

  resign(player: string): Promise<Outcome<MatchReply>> {
    return this.handleRequest(player, undefined, (runner, at) => {
      const seat = seatOf(runner.match, player);
      if (!seat) return NO_SEAT;
      const verdict = judgeResignation(runner.match, seat);
      if (verdict === "accept") runner.write([{ type: "resign", seat, at }]);
      return typeof verdict === "string" ? null : verdict;
    });
  }

  /**
   * Applies a player's blocks or ban to a challenge that is waiting for an answer, and leaves any other match alone.
   * Returns false if there is no match. Idempotent.
   */
  reviewChallenge(playerId: string, { blocks, banned }: { blocks: string[]; banned: boolean }): boolean {
    const { runner } = this;
    if (!runner) return false;
    if (runner.match.setup.origin === "bot") return true;
    const at = runner.runClock();
    const [challenger, seat] = [waitingChallenger(runner.match), seatOf(runner.match, playerId)];
    if (!challenger || !seat) return true;
    const others = Object.values(runner.match.seats).map(({ player }) => player);
    const isChallenger = challenger === playerId;
    // Only a block between the challenger and another player calls it off, so two guests cannot do that to a third.
    const isBlocked = (isChallenger ? others : [challenger]).some((each) => each && blocks.includes(each));
    if ((banned && isChallenger) || isBlocked) runner.write([{ type: "resign", seat, at }]);
    else if (isChallenger && others.includes(null)) this.dependencies.storage.saveBlocks(blocks);
    return true;
  }

  tournamentId(): string | undefined {
    return this.runner?.fixture.leg?.tournamentId;
  }

  /** For a tournament's entrant whose account was deleted. Idempotent. */
  eraseRef(playerId: string): void {
    const fixture = this.runner?.fixture;
    if (!fixture?.leg) return;
    delete fixture.leg.refs[playerId];
    this.dependencies.storage.saveFixture(fixture);
  }

  /** Whether it has started, or has ended other than by being called off. */
  isTooLateToCallOff(): boolean {
    const match = this.upToDateMatch();
    return match !== undefined && statusOf(match) !== "open" && outcomeOf(match).abortReason !== "ruling";
  }

  /**
   * An organizer ends the match. Returns false if it was left alone because of `unlessStarted`. With `quietly` it does
   * not report back: calls back and forth between two objects nest, and the platform limits their depth. Idempotent.
   */
  rule(winner: Seat | null, { unlessStarted, quietly }: { unlessStarted?: true; quietly?: true }): boolean {
    const at = this.runner?.runClock();
    if (unlessStarted && this.isTooLateToCallOff()) return false;
    if (at === undefined || this.runner?.match.ending) return true;
    this.runner?.write([{ type: "ruling", winner, at }], quietly && { stoppedByTournament: true });
    return true;
  }

  /** For the operator. Idempotent. */
  abort(): Promise<Outcome<MatchReply>> {
    return this.handleRequest(null, undefined, (runner, at) => {
      if (outcomeOf(runner.match).result)
        return { code: "match_over", detail: "The match has a result. Void it instead." };
      if (!runner.match.ending) runner.write([{ type: "ruling", winner: null, at }]);
      return null;
    });
  }

  /** For the operator. Idempotent. The void is stored first, so it is carried out even if this fails to answer. */
  async void(): Promise<Outcome<VoidedMatch>> {
    const match = this.upToDateMatch();
    if (!match) return refuse(NO_MATCH);
    if (!outcomeOf(match).result)
      return refuse({
        code: "wrong_status",
        detail: "Only a match with a result can be voided. Abort one that is unfinished.",
      });
    const { at, refunds } = await (this.runner as MatchRunner).void();
    if (refunds) return accept({ matchId: match.setup.id, voidedAt: iso(at), refunds });
    return refuse({ code: "unavailable", detail: "The match is voided, but a refund is still on its way. Ask again." });
  }

  grace(seconds: number): Promise<Outcome<MatchReply>> {
    return this.handleRequest(null, undefined, (runner, at) => {
      if (!awaitsArrival(runner.match))
        return { code: "wrong_status", detail: "Nobody is late: the match is under way, or over." };
      runner.write([{ type: "grace", seconds, at }]);
      return null;
    });
  }

  /** What a rematch is made from: the same terms, seats and loadouts. Loadouts are secret, so never return this. */
  async termsFor(
    player: string,
  ): Promise<Outcome<{ setup: Setup; seat: AnySeat; loadouts: ByAnySeat<unknown>; rematchId: string | null }>> {
    const match = await this.matchAfterBot();
    if (!match) return refuse(NO_MATCH);
    const seat = seatOf(match, player);
    if (!seat) return refuse(NO_SEAT);
    if (!match.ending)
      return refuse({ code: "wrong_status", detail: "The match is not over. Finish or resign it first." });
    const players = mapSeats(match.seats, (each) => each.player);
    const { rematchId } = match;
    const loadouts = mapSeats(match.seats, (each) => each.joined?.loadout);
    return accept({ setup: { ...match.setup, players }, seat, loadouts, rematchId });
  }

  /** Adds the rematch's id to this match's views, for an opponent who is still connected. */
  async offerRematch(matchId: string): Promise<void> {
    await this.handleRequest(null, undefined, (runner, at) => {
      if (runner.match.rematchId === null) runner.write([{ type: "rematch", matchId, at }]);
      return null;
    });
  }

  async transcript(): Promise<Outcome<Json<TeamTranscript>>> {
    const match = await this.matchAfterBot();
    if (!match) return refuse(NO_MATCH);
    if (!match.ending) return refuse({ code: "not_found", detail: "A match has no transcript until it is over." });
    return accept((this.runner as MatchRunner).transcript());
  }

  override async fetch(request: Request): Promise<Response> {
    const { runner } = this;
    if (!runner) return refuseSocket(NO_MATCH);
    const params = socketParamsOf<SocketParams>(request);
    // A long poll's request has just refreshed the names, and the move that ends a match must not wait for them again.
    if (!params.until || runner.cards.length === 0) await runner.refreshCards();
    const connection = { ...params, since: await runner.withClock((now) => now) };
    // At the spectator limit only an anonymous socket is accepted, briefly, since it may still authenticate as a player.
    const known = connection.until !== undefined || connection.player !== null;
    if (known && this.connections.isFullFor(runner.match, connection.player)) return refuseSocket(TOO_MANY_SPECTATORS);
    if (!connection.until) this.ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
    const [socket, response] = acceptSocket(this.ctx);
    this.connections.place(socket, connection, runner);
    return response;
  }

  override async webSocketMessage(socket: WebSocket, message: string | ArrayBuffer): Promise<void> {
    if (this.runner) await this.frames.receive(this.runner, socket, message);
  }

  protected async onAlarm(): Promise<void> {
    if (this.runner && this.runner.keptUntil <= Date.now()) await this.forget();
    else await this.runner?.withClock(() => null);
    if (this.runner) this.connections.updateDelayed(this.runner);
  }

  private forget(): Promise<void> {
    for (const socket of openSockets(this.ctx)) closeQuietly(socket, 1000, "The match is no longer kept");
    this.loaded = null;
    return this.ctx.storage.deleteAll();
  }

  private upToDateMatch(): Match | undefined {
    this.runner?.runClock();
    return this.runner?.match;
  }

  /** As `upToDateMatch`, but a bot that must move after a deadline thinks in slices. */
  private async matchAfterBot(): Promise<Match | undefined> {
    await this.runner?.withClock(() => null);
    return this.runner?.match;
  }

  private isOverReadLimit(player: string | null): boolean {
    return (
      this.runner !== null &&
      !seatOf(this.runner.match, player) &&
      isLimited(this.env) &&
      !this.readers.take(Date.now())
    );
  }

  /** `act` reads, decides and writes with no await, so nothing can come between. */
  private async handleRequest(
    player: string | null,
    until: WaitCondition | undefined,
    act: (runner: MatchRunner, now: number) => Refusal | null,
    move?: SentMove,
  ): Promise<Outcome<MatchReply>> {
    const { runner } = this;
    if (!runner) return refuse(NO_MATCH);
    await runner.refreshCards();
    const { isQuick, refusal } = await runner.withClock(
      (now) => ({ isQuick: now - runner.match.since < QUICK_MS, refusal: act(runner, now) }),
      move,
    );
    if (refusal) return refuse(refusal);
    const reached = () => !until || isReached(runner, player, until);
    const seat = seatOf(runner.match, player);
    if (isQuick && seat && !reached()) await this.connections.waitBriefly(BRIEF_WAIT_MS, reached);
    const { setup, ending } = runner.match;
    return accept({
      id: setup.id,
      isOver: ending !== null,
      hasMoved: seat !== null && hasMoved(runner.match, seat),
      view: toJson(matchViewOf(runner, seat)),
      reached: reached(),
    });
  }
}
