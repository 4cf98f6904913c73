import { DurableObject } from "cloudflare:workers";
import type { Ticket } from "../api/ladder.ts";
import { LIMITS } from "../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../api/problems.ts";
import type { Env } from "../platform/env.ts";
import { isLimited } from "../platform/settings.ts";
import { type Habits, MATCHES_REMEMBERED } from "../rules/bots/habits.ts";
import type { Region } from "../rules/regions.ts";
import { lobbyActor } from "./actors.ts";
import { type Application, isSameRequest } from "./lobby/tickets.ts";
import { Tables } from "./tables.ts";

export type Role = "seated" | "invited";

export type Place = { matchId: string; region: Region; role: Role };
export type Engagement = Place & { at: number };

const FORMATS = [
  `
  CREATE TABLE matches (matchId TEXT PRIMARY KEY, region TEXT NOT NULL, role TEXT NOT NULL, at INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE meetings (n INTEGER PRIMARY KEY, matchId TEXT NOT NULL, opponent TEXT NOT NULL, rated INTEGER NOT NULL, at INTEGER NOT NULL);
  CREATE TABLE tickets (one INTEGER PRIMARY KEY, ids TEXT NOT NULL);
  CREATE TABLE habits (game TEXT PRIMARY KEY, matches TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE practice (one INTEGER PRIMARY KEY, day INTEGER NOT NULL, matches INTEGER NOT NULL);`,
];

/** So that a late repeat of an earlier request is known for what it is. */
const TICKETS_REMEMBERED = 10;
const DAY_MS = 86_400_000;
/** After this, meeting the last opponent again is no instant rematch. */
const JUST_MET_MS = 30 * 60_000;

const QUOTAS: Record<Role, { most: number; detail: string }> = {
  seated: {
    most: LIMITS.unfinishedMatches,
    detail: `You have ${LIMITS.unfinishedMatches} unfinished matches. Finish or resign one; GET /v1/players/me lists them.`,
  },
  invited: {
    most: LIMITS.invitations,
    detail: `That player has ${LIMITS.invitations} unanswered invitations. Try again when they have answered one.`,
  },
};

/** One for each player, off the move path. It knows their unfinished matches, their one ticket and their habits. */
export class PlayerActor extends DurableObject<Env> {
  private readonly tables = new Tables(this.ctx.storage, FORMATS);
  private queueing: Promise<unknown> = Promise.resolve();

  /** Called before the match is written, so that no match is ever missing here. Safe to repeat. */
  enter(place: Place): Outcome<null> {
    const refusal = this.overQuota(place.role, place.matchId);
    if (refusal) return refuse(refusal);
    this.engage(place);
    return accept(null);
  }

  /** Enters a match against a bot, and gives what the bots remember of this player. Safe to repeat. */
  practise(place: Place, game: string): Outcome<Habits[]> {
    if (!this.matches().some(({ matchId }) => matchId === place.matchId)) {
      const now = Date.now();
      const day = Math.floor(now / DAY_MS);
      const played =
        this.tables.query<{ matches: number }>("SELECT matches FROM practice WHERE day = ?", day)[0]?.matches ?? 0;
      if (isLimited(this.env) && played >= LIMITS.botMatchesPerDay) {
        const detail = `You have had today's ${LIMITS.botMatchesPerDay} bot matches. The count starts again at midnight UTC.`;
        return refuse({ code: "quota_exceeded", detail, retryAfter: Math.ceil(((day + 1) * DAY_MS - now) / 1000) });
      }
      const entered = this.enter(place);
      if (!entered.ok) return entered;
      this.tables.write("INSERT OR REPLACE INTO practice VALUES (1, ?, ?)", day, played + 1);
    }
    return accept(this.habits(game));
  }

  /** Of the latest matches, oldest first. */
  habits(game: string): Habits[] {
    return this.remembered(game).map(([, habits]) => habits);
  }

  /** From a match's outbox. Safe to repeat, and it stores nothing for an account that has been deleted. */
  finish(matchId: string, game: string, habits: Habits): void {
    this.leave([matchId]);
    const known = this.remembered(game);
    if (Object.keys(habits).length === 0 || known.some(([id]) => id === matchId)) return;
    const latest = [...known, [matchId, habits]].slice(-MATCHES_REMEMBERED);
    this.tables.query("INSERT OR REPLACE INTO habits VALUES (?, ?)", game, JSON.stringify(latest));
  }

  private remembered(game: string): [matchId: string, habits: Habits][] {
    return JSON.parse(
      this.tables.query<{ matches: string }>("SELECT matches FROM habits WHERE game = ?", game)[0]?.matches ?? "[]",
    );
  }

  leave(matchIds: string[]): void {
    this.tables.query(
      "DELETE FROM matches WHERE matchId IN (SELECT value FROM json_each(?))",
      JSON.stringify(matchIds),
    );
  }

  /** Newest first. Some may be over or never have been made: the match itself has the last word. */
  matches(): Engagement[] {
    return this.tables.query<Engagement>("SELECT * FROM matches ORDER BY at DESC");
  }

  /** Enters a ladder match, and says whether these two are still under `cap` rated ones in a day. Safe to repeat. */
  meet(matchId: string, region: Region, opponent: string, cap: number): boolean {
    const now = Date.now();
    this.engage({ matchId, region, role: "seated" });
    this.tables.write("DELETE FROM meetings WHERE at <= ?", now - DAY_MS);
    const met = this.tables.query<{ matchId: string; rated: number }>(
      "SELECT matchId, rated FROM meetings WHERE opponent = ?",
      opponent,
    );
    const repeat = met.find((meeting) => meeting.matchId === matchId);
    if (repeat) return repeat.rated === 1;
    const rated = met.filter((meeting) => meeting.rated).length < cap;
    this.tables.write(
      "INSERT INTO meetings (matchId, opponent, rated, at) VALUES (?, ?, ?, ?)",
      matchId,
      opponent,
      Number(rated),
      now,
    );
    return rated;
  }

  /** One at a time, since other calls get in while a lobby is being asked, and each bracket has its own. */
  enqueue(application: Application): Promise<Outcome<Ticket>> {
    const turn = this.queueing.then(() => this.takeTicket(application));
    this.queueing = turn.catch(() => undefined);
    return turn;
  }

  /** The latest, which may have ended. */
  ticketId(): string | null {
    return this.ticketIds()[0] ?? null;
  }

  forget(): Promise<void> {
    return this.tables.drop();
  }

  /** Newest first. */
  private ticketIds(): string[] {
    return JSON.parse(this.tables.query<{ ids: string }>("SELECT ids FROM tickets")[0]?.ids ?? "[]") as string[];
  }

  private async takeTicket(application: Application): Promise<Outcome<Ticket>> {
    const { id, entrant } = application;
    const ids = this.ticketIds();
    const peek = async (ticketId?: string) => {
      const outcome =
        ticketId === undefined ? null : await lobbyActor(this.env, ticketId).peek(ticketId, entrant.playerId);
      return outcome?.ok === false && outcome.refusal.code === "not_found" ? null : outcome;
    };
    const twin = ids.find((each) => isSameRequest(each, id));
    if (await peek(twin)) return twin === id ? lobbyActor(this.env, id).add(application) : refuse(KEY_REUSED);
    const last = await peek(ids[0]);
    if (last && !last.ok) return last;
    if (last?.value.status === "waiting") {
      return refuse({
        code: "already_queued",
        detail: `Your ticket ${ids[0]} is still waiting. Hold it, or cancel it first.`,
      });
    }
    const refusal = this.overQuota("seated");
    if (refusal) return refuse(refusal);
    this.tables.write(
      "INSERT OR REPLACE INTO tickets VALUES (1, ?)",
      JSON.stringify([id, ...ids].slice(0, TICKETS_REMEMBERED)),
    );
    const [latest] = this.tables.query<{ opponent: string; at: number }>(
      "SELECT opponent, at FROM meetings ORDER BY n DESC LIMIT 1",
    );
    const lastOpponent = latest && Date.now() - latest.at < JUST_MET_MS ? latest.opponent : null;
    return lobbyActor(this.env, id).add({ ...application, entrant: { ...entrant, lastOpponent } });
  }

  private overQuota(role: Role, matchId?: string): Refusal | null {
    const { most, detail } = QUOTAS[role];
    const counted = this.matches().filter((each) => each.role === role);
    const over = isLimited(this.env) && counted.length >= most && !counted.some((each) => each.matchId === matchId);
    return over ? { code: "quota_exceeded", detail, retryAfter: 30 } : null;
  }

  /** Takes no notice of the quota, for a match that a lobby or a tournament has already decided on. */
  engage({ matchId, region, role }: Place): void {
    this.tables.write(
      "INSERT INTO matches VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET role = excluded.role WHERE role = 'invited'",
      matchId,
      region,
      role,
      Date.now(),
    );
  }
}
