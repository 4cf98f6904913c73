import { type Json, toJson } from "../../api/json.ts";
import { LIMITS } from "../../api/limits.ts";
import type { ExportedEntry } from "../../api/player-export.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { TournamentChange } from "../../api/tournament-options.ts";
import type { TournamentPreview, TournamentSummary, TournamentView } from "../../api/tournaments.ts";
import { randomHex } from "../../platform/secrets.ts";
import { isLimited } from "../../platform/settings.ts";
import { openTournament, runCommand } from "../../rules/tournament/commands.ts";
import { previewOf } from "../../rules/tournament/start.ts";
import type { Command, CommandResult, LegReport, Structure, Tournament } from "../../rules/tournament/tournament.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import { Actor } from "../base/actor.ts";
import { acceptSocket, closeQuietly, openSockets, refuseSocket, sendQuietly, socketParamsOf } from "../base/sockets.ts";
import { matchActor } from "../base/stubs.ts";
import { TaskQueue } from "../base/task-queue.ts";
import type { Terms } from "../match/start.ts";
import { TOURNAMENT_BACKUP } from "./backup.ts";
import { CardCache } from "./card-cache.ts";
import { type EntryResult, enterPlayers, findEntry } from "./entering.ts";
import type { EntryRequest } from "./entry-details.ts";
import { loadoutToPlay } from "./next-match-config.ts";
import { refusalForEarlyCheckIn, refusalForStartTime, withChange } from "./options.ts";
import { TournamentRunner } from "./runner.ts";
import { type StoredTournament, type TournamentConfig, TournamentStorage } from "./storage.ts";
import { type EntrantPlace, previewView, summaryView, tournamentView } from "./view.ts";

export type { EntryResult };

export const NO_TOURNAMENT: Refusal = { code: "not_found", detail: "There is no tournament with that id." };
const TOO_LATE: Refusal = {
  code: "wrong_status",
  detail: "A match that depends on this pairing has started, so its result stands.",
};
const TOO_MANY_LONG_POLLS: Refusal = {
  code: "quota_exceeded",
  detail: "This tournament has too many long polls. Read it without wait.",
  retryAfter: 10,
};
const GAME_GONE: Refusal = {
  code: "wrong_status",
  detail:
    "The server no longer hosts a version of the game that can play this tournament. Ask the operator, or cancel.",
};
const HAS_STARTED: Refusal = {
  code: "wrong_status",
  detail: "A tournament that has started cannot be deleted. Cancel it, or take it off the public list.",
};

/** The Durable Object of one tournament. The Worker authorizes each command before it gets here. */
export class TournamentActor extends Actor {
  protected override readonly backupHooks = TOURNAMENT_BACKUP;
  private readonly storage = new TournamentStorage(this.ctx.storage);
  private readonly cardCache = new CardCache(this.env.DB);
  private readonly queue = new TaskQueue();
  private runner = this.runnerFor(this.storage.load());
  private readonly cachedViews = new Map<boolean, { version: number; cards: unknown; json: Json<TournamentView> }>();
  private readonly cachedPreviews = new Map<boolean, { of: Tournament; result: CommandResult }>();

  /** Idempotent. */
  create(
    requested: Omit<TournamentConfig, "salt" | "createdAt">,
    structure: Structure,
    subscribers: Subscriber[],
  ): Outcome<TournamentConfig> {
    if (!this.runner) {
      const createdAt = Date.now();
      const refusal = refusalForStartTime(requested.startsAt, createdAt);
      if (refusal) return refuse(refusal);
      const config = { ...requested, salt: randomHex(16), createdAt };
      const notes = {
        version: 1,
        sequence: 0,
        subscribers: subscribers.map((each) => ({ ...each, from: 0 })),
        cursors: {},
        tops: {},
        unmade: {},
        barred: [],
      };
      this.runner = this.runnerFor(
        this.storage.save(null, { config, tournament: openTournament(structure), details: new Map(), notes }),
      );
    }
    const config = this.config();
    return config.ok && config.value.requestHash !== requested.requestHash ? refuse(KEY_REUSED) : config;
  }

  config(): Outcome<TournamentConfig> {
    this.runner?.catchUp();
    return this.runner ? accept(this.runner.stored.config) : refuse(NO_TOURNAMENT);
  }

  /** Returns the view as JSON, which is serialized once for all readers of the same version. */
  async read(keyId: string | null): Promise<Outcome<{ version: number; json: Json<TournamentView> }>> {
    const runner = await this.serialized((each) => accept(each));
    if (!runner.ok) return runner;
    const { stored, matchIdOf } = runner.value;
    const cards = await this.cardCache.of(stored.tournament.entrants.map(({ playerId }) => playerId));
    const [{ version }, isOrganizer] = [stored.notes, keyId === stored.config.keyId];
    let cached = this.cachedViews.get(isOrganizer);
    if (cached?.version !== version || cached.cards !== cards) {
      const view = tournamentView(stored, { cards, details: isOrganizer ? stored.details : undefined }, matchIdOf);
      cached = { version, cards, json: toJson(view) };
      this.cachedViews.set(isOrganizer, cached);
    }
    return accept({ version, json: cached.json });
  }

  /** Null if there is no tournament. It has reached D1 by the time that this returns. */
  async summary(): Promise<TournamentSummary | null> {
    const runner = await this.serialized((each) => accept(each));
    if (!runner.ok) return null;
    await runner.value.listing.update();
    return summaryView(runner.value.stored);
  }

  /** The pairings that a start would make now. */
  async preview(keyId: string | null, checkedInOnly: boolean): Promise<Outcome<TournamentPreview>> {
    const outcome = await this.serialized(({ stored }) => accept(stored));
    if (!outcome.ok) return outcome;
    const { config, tournament, details } = outcome.value;
    let cached = this.cachedPreviews.get(checkedInOnly);
    if (cached?.of !== tournament) cached = { of: tournament, result: previewOf(tournament, checkedInOnly) };
    this.cachedPreviews.set(checkedInOnly, cached);
    if ("code" in cached.result) return refuse(cached.result);
    const cards = await this.cardCache.of(tournament.entrants.map(({ playerId }) => playerId));
    return accept(
      previewView(cached.result.tournament, { cards, details: keyId === config.keyId ? details : undefined }),
    );
  }

  /** `rules` is the game and ruleset that the change names, if it names either. */
  change(change: TournamentChange, rules: Omit<Terms, "options"> | null): Promise<Outcome<null>> {
    return this.serializedAndListed(async (runner) => {
      const changed = await withChange(this.env, runner.stored, change, rules);
      if (!changed.ok) return changed;
      runner.reconfigure(changed.value.config, changed.value.tournament);
      return accept(null);
    });
  }

  delete(): Promise<Outcome<null>> {
    return this.serialized(async (runner) => {
      if (runner.stored.tournament.pairings.length > 0) return refuse(HAS_STARTED);
      await runner.delete();
      this.runner = null;
      this.cachedViews.clear();
      this.notifyLongPolls(Number.POSITIVE_INFINITY);
      return accept(null);
    });
  }

  /** Enters all the players or none. `dryRun` only validates, so that a refused roster creates no accounts. */
  enter(requests: EntryRequest[], defaultLoadout: unknown, dryRun?: true): Promise<Outcome<EntryResult[]>> {
    return this.serializedAndListed((runner) => enterPlayers(runner, requests, defaultLoadout, dryRun));
  }

  checkIn(playerId: string, checkedIn: boolean): Promise<Outcome<EntryResult>> {
    return this.serialized((runner) => {
      const refusal =
        refusalForEarlyCheckIn(runner.stored, Date.now()) ?? runner.run({ type: "checkIn", playerId, checkedIn });
      return refusal ? refuse(refusal) : findEntry(runner.stored, playerId);
    });
  }

  /** Only for the player themselves, since it has their loadout. */
  ownEntry(playerId: string): Promise<Outcome<EntrantPlace & { loadout: unknown }>> {
    return this.serialized(({ stored }) => {
      const entry = findEntry(stored, playerId);
      return entry.ok
        ? accept({ ...entry.value.entrant, loadout: loadoutToPlay(this.env.games, stored, playerId) })
        : entry;
    });
  }

  /** Runs a command. `subscribers` are the current webhook endpoints of the organizer and the operator. */
  async command(
    command: Exclude<Command, { type: "enter" | "checkIn" | "restructure" | "report" }>,
    subscribers: Subscriber[],
  ): Promise<Outcome<null>> {
    const outcome = await this.serializedAndListed(async (runner) => {
      if ((command.type === "start" || command.type === "resume") && !runner.nextMatchConfig())
        return refuse(GAME_GONE);
      const result = runCommand(runner.stored.tournament, command);
      if ("code" in result) return refuse(result);
      const undone = result.effects.flatMap((effect) =>
        effect.type === "stop" && effect.undone ? [runner.matchIdOf(effect.legKey)] : [],
      );
      if (!(await this.callOff(undone))) return refuse(TOO_LATE);
      runner.subscribe(subscribers);
      runner.commit(command, result, runner.stored.details);
      return accept(null);
    });
    if (outcome.ok) await this.runner?.waitForMatches();
    return outcome;
  }

  /** Called by a match's outbox, with how the match ended. Idempotent. */
  async report(legKey: string, report: LegReport): Promise<void> {
    await this.serialized((runner) => accept(runner.run({ type: "report", legKey, report })));
  }

  /** Called by a deleted player's outbox. Idempotent. */
  async forgetPlayer(playerId: string): Promise<void> {
    // Without catching up first, so that a start which is overdue does not pair the player.
    await this.queue.run(() => this.runner?.forgetPlayer(playerId));
    this.cardCache.clear();
  }

  /** For a tournament from a release that did not list entrants in D1. */
  async indexEntrants(): Promise<void> {
    await this.runner?.indexEntrants();
    this.cardCache.clear();
  }

  /** For a player's export. The ref is left out, since it is the organizer's private label. */
  entryOf(playerId: string): ExportedEntry | null {
    const stored = this.runner?.stored;
    const entrant = stored?.tournament.entrants.find((each) => each.playerId === playerId);
    if (!stored || !entrant) return null;
    const { id, conditions } = stored.config;
    const loadout = stored.details.get(playerId)?.ownLoadout;
    return { id, name: conditions.name, status: entrant.status, seed: entrant.seed, loadout };
  }

  /** The id of a pairing's current match. */
  currentMatch(pairingId: string): Promise<Outcome<string>> {
    return this.serialized(({ stored, matchIdOf }) => {
      const pairing = stored.tournament.pairings.find(({ id }) => id === pairingId);
      if (!pairing) return refuse({ code: "not_found", detail: "This tournament has no pairing with that id." });
      const leg = pairing.legs.find(({ report }) => report === null);
      return leg && !(leg.key in stored.notes.unmade)
        ? accept(matchIdOf(leg.key))
        : refuse({ code: "wrong_status", detail: "The pairing has no match under way." });
    });
  }

  /** Opens a socket for the Worker's long poll. It gets one message when the version passes `after`. */
  override fetch(request: Request): Response {
    if (!this.runner) return refuseSocket(NO_TOURNAMENT);
    if (isLimited(this.env) && openSockets(this.ctx).length >= LIMITS.watchersPerTournament)
      return refuseSocket(TOO_MANY_LONG_POLLS);
    const [socket, response] = acceptSocket(this.ctx);
    socket.serializeAttachment(socketParamsOf<{ after: number }>(request).after);
    this.notifyLongPolls(this.runner.stored.notes.version, [socket]);
    return response;
  }

  protected async onAlarm(): Promise<void> {
    await this.serialized(() => accept(null));
  }

  private runnerFor(stored: StoredTournament | null): TournamentRunner | null {
    return (
      stored &&
      new TournamentRunner(
        this.env,
        this.storage,
        this.wakeUp,
        this.queue,
        (version) => this.notifyLongPolls(version),
        stored,
      )
    );
  }

  private notifyLongPolls(version: number, sockets = openSockets(this.ctx)): void {
    for (const socket of sockets.filter((each) => version > each.deserializeAttachment())) {
      sendQuietly(socket, String(version));
      closeQuietly(socket);
    }
  }

  /**
   * Calls off these matches, or returns false if one has started. It checks them all first, so that a refusal normally
   * calls none off. A match that starts after the check refuses the second call.
   */
  private async callOff(matchIds: string[]): Promise<boolean> {
    const started = await Promise.all(matchIds.map((id) => matchActor(this.env, id).isTooLateToCallOff()));
    if (started.includes(true)) return false;
    return (
      await Promise.all(matchIds.map((id) => matchActor(this.env, id).rule(null, { unlessStarted: true })))
    ).every(Boolean);
  }

  /** Also waits briefly for D1, so that the caller finds their own change in the lists. */
  private async serializedAndListed<T>(
    act: (runner: TournamentRunner) => Outcome<T> | Promise<Outcome<T>>,
  ): Promise<Outcome<T>> {
    const outcome = await this.serialized(act);
    if (outcome.ok) await this.runner?.listing.waitForUpdate();
    return outcome;
  }

  /** Runs calls one at a time, because a ruling awaits its matches between reading and writing the state. */
  private serialized<T>(act: (runner: TournamentRunner) => Outcome<T> | Promise<Outcome<T>>): Promise<Outcome<T>> {
    return this.queue.run(() => {
      this.runner?.catchUp();
      return this.runner ? act(this.runner) : refuse(NO_TOURNAMENT);
    });
  }
}
