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
import type { Subscriber } from "../../store/webhooks.ts";
import type { Alarm } from "../base/alarm.ts";
import { Outbox } from "../base/outbox.ts";
import type { TaskQueue } from "../base/task-queue.ts";
import type { Terms } from "../match/start.ts";
import { withSubscribers } from "../webhook/messages.ts";
import { destinationsOf, laneOf, NOTICES, type OutboxContext } from "./destinations.ts";
import type { EntryDetails } from "./entry-details.ts";
import { derivedMatchId } from "./match-ids.ts";
import {
  type MatchCommand,
  type StoredTournament,
  type TournamentEvent,
  type TournamentStorage,
  topOf,
} from "./storage.ts";
import { playableTerms } from "./terms.ts";
import { pairingView, tournamentView } from "./view.ts";

/** A round of up to this many matches is made in moments, so a command's reply can wait to list them. */
const FEW_MATCHES = 32;
const MAKING_MS = 2000;

function legsOut({ pairings }: Tournament): string[] {
  return pairings.flatMap(({ legs }) => legs.filter(({ report }) => report === null).map(({ key }) => key));
}

/** A tournament that exists: it puts each command to the rules, stores what follows, and has the outbox carry it out. */
export class TournamentRunner implements OutboxContext {
  private readonly outbox: Outbox;
  private readonly matchIds: Map<string, string>;
  readonly done = new Set<number>();
  private readonly waiting = new Set<(value: null) => void>();

  constructor(
    readonly env: Env,
    readonly records: TournamentStorage,
    private readonly alarm: Alarm,
    private readonly queue: TaskQueue,
    private readonly announce: (version: number) => void,
    public stored: StoredTournament,
  ) {
    this.matchIds = new Map(records.restoredMatchIds());
    this.outbox = new Outbox(
      {
        label: `tournament:${stored.config.id}`,
        destinations: () => destinationsOf(this),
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

  /** A new version, because a match is listed only from now on. */
  made(legKeys: string[]): void {
    const { notes } = this.stored;
    if (!legKeys.some((key) => key in notes.unmade)) return;
    const left = Object.entries(notes.unmade).filter(([key]) => !legKeys.includes(key));
    this.write({ ...this.stored, notes: { ...notes, version: notes.version + 1, unmade: Object.fromEntries(left) } });
    this.announce(this.stored.notes.version);
    if (left.length > 0) return;
    for (const wake of this.waiting) wake(null);
    this.waiting.clear();
  }

  async calledOff(legKey: string): Promise<void> {
    await this.queue.run(() => this.run({ type: "report", legKey, report: { kind: "void" } }));
  }

  async waitForMatches(): Promise<void> {
    const count = Object.keys(this.stored.notes.unmade).length;
    if (count > 0 && count <= FEW_MATCHES) await waitForCallback<null>(MAKING_MS, (done) => this.waiting.add(done));
  }

  currentTerms(): Terms | null {
    return playableTerms(this.env.games, this.stored);
  }

  /** Starts it if its time has come, and pauses it if its game is gone. Every request calls this, as alarms can be late. */
  catchUp(): void {
    const isPlayable = this.currentTerms() !== null;
    if (this.startsAt() <= Date.now() && (!isPlayable || this.run({ type: "start" }))) this.run({ type: "cancel" });
    if (!isPlayable && this.stored.tournament.status === "running") this.run({ type: "pause" });
    this.scheduleNext();
  }

  /** An endpoint registered since the tournament was made hears of it from the organizer's next command. */
  subscribe(subscribers: Subscriber[]): void {
    const { notes } = this.stored;
    const current = notes.subscribers.filter(({ id }) => subscribers.some((each) => each.id === id));
    const all = withSubscribers(
      current,
      subscribers.map((each) => ({ ...each, from: topOf(notes) })),
    );
    if (all.length > current.length || current.length < notes.subscribers.length) {
      this.write({ ...this.stored, notes: { ...notes, subscribers: all } });
    }
  }

  /** Null means that it stands, now or from before. */
  run(command: Command): Refusal | null {
    const progress = runCommand(this.stored.tournament, command);
    if ("code" in progress) return progress;
    this.commit(command, progress, this.stored.details);
    return null;
  }

  /** Keeps what the rules made of a command. The tournament must not have changed since they were asked. */
  commit(
    command: Command,
    { tournament, effects }: Exclude<CommandResult, TournamentRefusal>,
    details: Map<string, EntryDetails>,
  ): void {
    if (tournament === this.stored.tournament && details === this.stored.details) return;
    const orders: MatchCommand[] = effects.filter((effect) => effect.type === "make" || effect.type === "stop");
    // Nobody may be a no-show during a pause, so the matches not yet started are called off, to be made again.
    if (command.type === "pause") {
      orders.push(
        ...legsOut(tournament).map((legKey) => ({
          type: "stop" as const,
          legKey,
          winner: null,
          unlessStarted: true as const,
        })),
      );
    }
    const { notes } = this.stored;
    const notices = effects
      .flatMap((effect) => this.noticeOf(effect, tournament) ?? [])
      .map((notice, i) => ({ ...notice, at: Date.now(), sequence: notes.sequence + i + 1 }));
    const bars = command.type === "remove" && command.status === "disqualified" && tournament.status === "registering";
    const barred = bars ? [...notes.barred, command.playerId] : notes.barred;
    const heard = notes.subscribers.length > 0 ? notices : [];
    const isNews =
      command.type !== "enter" || this.shown(this.stored) !== this.shown({ ...this.stored, tournament, details });
    this.write(
      {
        ...this.stored,
        tournament,
        details,
        notes: { ...notes, version: notes.version + Number(isNews), sequence: notes.sequence + notices.length, barred },
      },
      [
        ...orders.map((order): [string, MatchCommand] => [laneOf(order.legKey), order]),
        ...heard.map((notice): [string, TournamentEvent] => [NOTICES, notice]),
      ],
    );
    this.announce(this.stored.notes.version);
  }

  /** All that anyone can see. A change outside it, such as to a loadout, keeps the version and so wakes no watcher. */
  private shown(stored: StoredTournament): string {
    return JSON.stringify(tournamentView(stored, { cards: new Map(), details: stored.details }, this.matchIdOf));
  }

  private noticeOf(effect: Effect, tournament: Tournament): Omit<TournamentEvent, "at" | "sequence"> | null {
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
    this.stored = this.records.save(this.stored, next, journal);
    this.scheduleNext();
  }

  private scheduleNext(): void {
    const now = Date.now();
    this.outbox.flush(now);
    this.alarm.fireBy(Math.min(this.startsAt(), this.outbox.dueAt(now)));
  }
}
