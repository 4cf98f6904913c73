import type { Refusal } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { waitForCallback } from "../../platform/time.ts";
import { runCommand } from "../../rules/tournament/commands.ts";
import { standingsOf } from "../../rules/tournament/standings.ts";
import type {
  Command,
  CommandResult,
  Effect,
  Tournament,
  TournamentRefusal,
} from "../../rules/tournament/tournament.ts";
import { findDeleted } from "../../store/players.ts";
import { recordEntries } from "../../store/tournament-entries.ts";
import type { Subscriber } from "../../store/webhooks.ts";
import type { Alarm } from "../base/alarm.ts";
import { Outbox } from "../base/outbox.ts";
import type { TaskQueue } from "../base/task-queue.ts";
import type { Terms } from "../match/start.ts";
import { withSubscribers } from "../webhook/messages.ts";
import { destinationsOf, EVENTS_LANE, laneOf, type OutboxContext } from "./destinations.ts";
import type { EntryDetails } from "./entry-details.ts";
import { changesListing, Listing, listingVersionOf } from "./listing.ts";
import { derivedMatchId } from "./match-ids.ts";
import { nextMatchConfig } from "./next-match-config.ts";
import {
  lastJournalPosition,
  type MatchCommand,
  type StoredTournament,
  type TournamentConfig,
  type TournamentEvent,
  type TournamentStorage,
} from "./storage.ts";
import { pairingView, tournamentView } from "./view.ts";

/** Up to this many matches are created quickly enough for a command to wait, so that its reply can list them. */
const MAX_MATCHES_AWAITED = 32;
const MATCH_CREATION_WAIT_MS = 2000;

function legsInPlay({ pairings }: Tournament): string[] {
  return pairings.flatMap(({ legs }) => legs.filter(({ report }) => report === null).map(({ key }) => key));
}

/**
 * Runs a tournament: applies each command with the rules, stores the result, and sends the effects through the outbox.
 */
export class TournamentRunner implements OutboxContext {
  private readonly outbox: Outbox;
  private readonly matchIds: Map<string, string>;
  readonly listing: Listing;
  private isDeleted = false;
  readonly done = new Set<number>();
  /** The entrants whom D1 is known to list. */
  private readonly indexed = new Set<string>();
  private readonly waiting = new Set<(value: null) => void>();

  constructor(
    readonly env: Env,
    readonly storage: TournamentStorage,
    private readonly alarm: Alarm,
    private readonly queue: TaskQueue,
    private readonly notifyLongPolls: (version: number) => void,
    public stored: StoredTournament,
  ) {
    this.matchIds = new Map(storage.restoredMatchIds());
    this.listing = new Listing(env, () => this.stored);
    this.outbox = new Outbox(
      {
        label: `tournament:${stored.config.id}`,
        destinations: () => (this.isDeleted ? [] : destinationsOf(this)),
        save: (cursors) => this.write({ ...this.stored, notes: { ...this.stored.notes, cursors } }),
      },
      stored.notes.cursors,
    );
  }

  readonly matchIdOf = (legKey: string): string => {
    const id = this.matchIds.get(legKey) ?? derivedMatchId(this.env, this.stored.config, legKey);
    this.matchIds.set(legKey, id);
    return id;
  };

  /** Records that these legs' matches exist. The view lists them from now on, so the version goes up. */
  onMatchesCreated(legKeys: string[]): void {
    const { notes } = this.stored;
    if (!legKeys.some((key) => key in notes.unmade)) return;
    const left = Object.entries(notes.unmade).filter(([key]) => !legKeys.includes(key));
    this.write({ ...this.stored, notes: { ...notes, version: notes.version + 1, unmade: Object.fromEntries(left) } });
    this.notifyLongPolls(this.stored.notes.version);
    if (left.length > 0) return;
    for (const wake of this.waiting) wake(null);
    this.waiting.clear();
  }

  async onCalledOff(legKey: string): Promise<void> {
    await this.queue.run(() => this.run({ type: "report", legKey, report: { kind: "void" } }));
  }

  /**
   * Lists the entrants in D1, and then drops those who are deleted. A deletion writes and reads in the opposite order, so
   * one of the two always sees the other.
   */
  async indexEntrants(): Promise<void> {
    const ids = this.stored.tournament.entrants.map(({ playerId }) => playerId).filter((id) => !this.indexed.has(id));
    if (ids.length === 0) return;
    await recordEntries(this.env.DB, this.stored.config, ids);
    const deleted = await findDeleted(this.env.DB, ids);
    for (const id of ids) if (!deleted.includes(id)) this.indexed.add(id);
    for (const id of deleted) await this.queue.run(() => this.forgetPlayer(id));
  }

  /** Removes or withdraws a deleted player, and erases their ref and own loadout, here and in their matches. Idempotent. */
  forgetPlayer(playerId: string): void {
    this.indexed.delete(playerId);
    const { tournament } = this.stored;
    const entrant = tournament.entrants.find((each) => each.playerId === playerId);
    if (!entrant) return;
    const command = { type: "remove", playerId, status: "withdrawn" } as const;
    const removal = entrant.status === "in" || entrant.status === "waiting" ? runCommand(tournament, command) : null;
    // A tournament that is over refuses, and keeps its standings.
    const result = removal && !("code" in removal) ? removal : { tournament, effects: [] };
    const entry = this.stored.details.get(playerId);
    if (result.tournament === tournament && !entry?.ref && entry?.ownLoadout === undefined) return;
    const details = new Map(this.stored.details);
    if (!entry || !result.tournament.entrants.some((each) => each.playerId === playerId)) details.delete(playerId);
    else details.set(playerId, { ...entry, ref: null, ownLoadout: undefined });
    const legKeys = entry?.ref ? this.storage.legKeysOf(playerId) : [];
    this.commit(
      command,
      result,
      details,
      legKeys.map((legKey) => ({ type: "eraseRef", legKey, playerId })),
    );
  }

  async waitForMatches(): Promise<void> {
    const count = Object.keys(this.stored.notes.unmade).length;
    if (count > 0 && count <= MAX_MATCHES_AWAITED)
      await waitForCallback<null>(MATCH_CREATION_WAIT_MS, (done) => this.waiting.add(done));
  }

  nextMatchConfig(): Terms | null {
    return nextMatchConfig(this.env.games, this.stored);
  }

  /**
   * Starts the tournament if it is due, and pauses it if its game is gone. Every request calls this, since alarms can
   * be late.
   */
  catchUp(): void {
    const isPlayable = this.nextMatchConfig() !== null;
    if (this.startsAt() <= Date.now() && (!isPlayable || this.run({ type: "start" }))) this.run({ type: "cancel" });
    if (!isPlayable && this.stored.tournament.status === "running") this.run({ type: "pause" });
    this.scheduleNext();
  }

  /**
   * Updates the subscribers. An endpoint registered after the tournament was created gets events from the next command
   * on.
   */
  subscribe(subscribers: Subscriber[]): void {
    const { notes } = this.stored;
    const current = notes.subscribers.filter(({ id }) => subscribers.some((each) => each.id === id));
    const all = withSubscribers(
      current,
      subscribers.map((each) => ({ ...each, from: lastJournalPosition(notes) })),
    );
    if (all.length > current.length || current.length < notes.subscribers.length) {
      this.write({ ...this.stored, notes: { ...notes, subscribers: all } });
    }
  }

  /** Stores new options, and the tournament as they leave it. */
  reconfigure(config: TournamentConfig, tournament: Tournament): void {
    const { stored } = this;
    if (config === stored.config && tournament === stored.tournament) return;
    this.write({ ...stored, config, tournament, notes: { ...stored.notes, version: stored.notes.version + 1 } });
    this.notifyLongPolls(this.stored.notes.version);
  }

  /** D1 goes first, so that a failure there leaves the tournament whole. */
  async delete(): Promise<void> {
    await this.listing.delete();
    this.isDeleted = true;
    this.alarm.postponeTo(Number.POSITIVE_INFINITY);
    await this.storage.drop();
  }

  /** Returns null if the command was accepted or is a duplicate. */
  run(command: Command): Refusal | null {
    const result = runCommand(this.stored.tournament, command);
    if ("code" in result) return result;
    this.commit(command, result, this.stored.details);
    return null;
  }

  /** Stores the result of `runCommand`. The tournament must not have changed since that call. */
  commit(
    command: Command,
    { tournament, effects }: Exclude<CommandResult, TournamentRefusal>,
    allDetails: Map<string, EntryDetails>,
    extraCommands: MatchCommand[] = [],
  ): void {
    if (tournament === this.stored.tournament && allDetails === this.stored.details) return;
    const details = this.detailsOfEntrants(tournament, allDetails);
    const matchCommands: MatchCommand[] = [
      ...extraCommands,
      ...effects.filter((effect) => effect.type === "make" || effect.type === "stop"),
    ];
    // Nobody should be a no-show during a pause, so matches that have not started are called off until it resumes.
    if (command.type === "pause") {
      matchCommands.push(
        ...legsInPlay(tournament).map((legKey) => ({
          type: "stop" as const,
          legKey,
          winner: null,
          unlessStarted: true as const,
        })),
      );
    }
    const { notes } = this.stored;
    const events = effects
      .flatMap((effect) => this.eventOf(effect, tournament) ?? [])
      .map((event, i) => ({ ...event, at: Date.now(), sequence: notes.sequence + i + 1 }));
    const bars = command.type === "remove" && command.status === "disqualified" && tournament.status === "registering";
    const barred = bars ? [...notes.barred, command.playerId] : notes.barred;
    const eventsToSend = notes.subscribers.length > 0 ? events : [];
    const isVisibleChange =
      command.type !== "enter" ||
      this.visibleState(this.stored) !== this.visibleState({ ...this.stored, tournament, details });
    this.write(
      {
        ...this.stored,
        tournament,
        details,
        notes: {
          ...notes,
          version: notes.version + Number(isVisibleChange),
          sequence: notes.sequence + events.length,
          barred,
          entriesVersion: (notes.entriesVersion ?? 0) + Number(command.type === "enter"),
        },
      },
      [
        ...matchCommands.map((matchCommand): [string, MatchCommand] => [laneOf(matchCommand.legKey), matchCommand]),
        ...eventsToSend.map((event): [string, TournamentEvent] => [EVENTS_LANE, event]),
      ],
    );
    this.notifyLongPolls(this.stored.notes.version);
  }

  /** Forgets those who were taken off the list, before the start or by it. */
  private detailsOfEntrants({ entrants }: Tournament, details: Map<string, EntryDetails>): Map<string, EntryDetails> {
    if (entrants.length >= details.size) return details;
    const remaining = new Set(entrants.map(({ playerId }) => playerId));
    for (const id of this.indexed) if (!remaining.has(id)) this.indexed.delete(id);
    return new Map([...details].filter(([id]) => remaining.has(id)));
  }

  /** Everything that a reader can see. Other changes, such as to a loadout, keep the version and wake no long poll. */
  private visibleState(stored: StoredTournament): string {
    return JSON.stringify(tournamentView(stored, { cards: new Map(), details: stored.details }, this.matchIdOf));
  }

  private eventOf(effect: Effect, tournament: Tournament): Omit<TournamentEvent, "at" | "sequence"> | null {
    const { type } = effect;
    if (type === "make" || type === "stop") return null;
    if ("pairing" in effect) {
      const { a, b } = effect.pairing;
      return {
        type,
        about: [a, b].filter((id) => id !== null),
        data: { pairing: pairingView(effect.pairing, this.matchIdOf) },
      };
    }
    const about = tournament.entrants.map(({ playerId }) => playerId);
    return { type, about, data: type === "tournament.finished" ? { standings: standingsOf(tournament) } : {} };
  }

  private startsAt(): number {
    const { config, tournament } = this.stored;
    return (tournament.status === "registering" && config.startsAt) || Number.POSITIVE_INFINITY;
  }

  private write(next: StoredTournament, journal?: [string, MatchCommand | TournamentEvent][]): void {
    // A send that was under way must not create the tables again.
    if (this.isDeleted) return;
    const listingVersion = listingVersionOf(next.notes) + Number(changesListing(this.stored, next));
    this.stored = this.storage.save(this.stored, { ...next, notes: { ...next.notes, listingVersion } }, journal);
    this.scheduleNext();
  }

  private scheduleNext(): void {
    const now = Date.now();
    this.outbox.flush(now);
    this.alarm.fireBy(Math.min(this.startsAt(), this.outbox.dueAt(now)));
  }
}
