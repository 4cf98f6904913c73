import { DurableObject } from "cloudflare:workers";
import type { Ticket } from "../../api/ladder.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { isLimited } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import { type Habits, MATCHES_REMEMBERED } from "../../rules/bots/habits.ts";
import type { Region } from "../../rules/regions.ts";
import { lobbyActor } from "../base/stubs.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { isSameRequest, type QueueRequest } from "../lobby/tickets.ts";
import { type ActiveMatch, type PlayerData, PlayerStorage, type Role, type Seating } from "./storage.ts";

/** So that a late repeat of an earlier request is known for what it is. */
const TICKETS_REMEMBERED = 10;
/** After this, meeting the last opponent again is no instant rematch. */
const JUST_MET_MS = 30 * 60_000;

const RECOUNTS_PER_SECOND = 2;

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
  private readonly storage = new PlayerStorage(this.ctx.storage);
  private readonly recounts = new TokenBucket(RECOUNTS_PER_SECOND);
  private queueing: Promise<unknown> = Promise.resolve();

  /** Called before the match is written, so that no match is ever missing here. Safe to repeat. */
  enter(place: Seating): Outcome<null> {
    const refusal = this.overQuota(place.role, place.matchId);
    if (refusal) return refuse(refusal);
    this.engage(place);
    return accept(null);
  }

  /** Takes no notice of the quota, for a match that a lobby or a tournament has already decided on. */
  engage(place: Seating): void {
    this.storage.write({ matches: this.matchesWith(place) });
  }

  /** Enters a match against a bot, and gives what the bots remember of this player. Safe to repeat. */
  practise(place: Seating, game: string): Outcome<Habits[]> {
    const { matches, practice } = this.storage.data;
    if (matches.some(({ matchId }) => matchId === place.matchId)) return accept(this.habits(game));
    const now = Date.now();
    const day = Math.floor(now / DAY_MS);
    const played = practice.day === day ? practice.matches : 0;
    if (isLimited(this.env) && played >= LIMITS.botMatchesPerDay) {
      const detail = `You have had today's ${LIMITS.botMatchesPerDay} bot matches. The count starts again at midnight UTC.`;
      return refuse({ code: "quota_exceeded", detail, retryAfter: Math.ceil(((day + 1) * DAY_MS - now) / 1000) });
    }
    const refusal = this.overQuota(place.role);
    if (refusal) return refuse(refusal);
    this.storage.write({ matches: this.matchesWith(place), practice: { day, matches: played + 1 } });
    return accept(this.habits(game));
  }

  /** Enters a ladder match, and says whether these two are still under `cap` rated ones in a day. Safe to repeat. */
  meet(matchId: string, region: Region, opponent: string, cap: number): boolean {
    const at = Date.now();
    const meetings = this.storage.data.meetings.filter((meeting) => meeting.at > at - DAY_MS);
    const repeat = meetings.find((meeting) => meeting.matchId === matchId);
    if (repeat) return repeat.rated;
    const rated = meetings.filter((meeting) => meeting.opponent === opponent && meeting.rated).length < cap;
    this.storage.write({
      matches: this.matchesWith({ matchId, region, role: "seated" }),
      meetings: [{ matchId, opponent, rated, at }, ...meetings],
    });
    return rated;
  }

  /** From a match's outbox. Safe to repeat, and it stores nothing for an account that has been deleted. */
  finish(matchId: string, game: string, played: Habits): void {
    const { habits } = this.storage.data;
    const known = habits[game] ?? [];
    const isNews = Object.keys(played).length > 0 && !known.some(([id]) => id === matchId);
    const latest = known.concat([[matchId, played]]).slice(-MATCHES_REMEMBERED);
    this.without([matchId], isNews ? { habits: { ...habits, [game]: latest } } : null);
  }

  leave(matchIds: string[]): void {
    this.without(matchIds, null);
  }

  /** Newest first. Some may be over or never have been made: the match itself has the last word. */
  matches(): ActiveMatch[] {
    return this.storage.data.matches;
  }

  /** A recount asks every match, so a flood of refused requests must not each start one. */
  mayRecount(): boolean {
    return this.recounts.take(Date.now());
  }

  /** Of the latest matches, oldest first. */
  habits(game: string): Habits[] {
    return (this.storage.data.habits[game] ?? []).map(([, habits]) => habits);
  }

  /** One at a time, since other calls get in while a lobby is being asked, and each bracket has its own. */
  enqueue(application: QueueRequest): Promise<Outcome<Ticket>> {
    const turn = this.queueing.then(() => this.takeTicket(application));
    this.queueing = turn.catch(() => undefined);
    return turn;
  }

  /** The latest, which may have ended. */
  ticketId(): string | null {
    return this.storage.data.ticketIds[0] ?? null;
  }

  forget(): Promise<void> {
    return this.storage.erase();
  }

  private async takeTicket(application: QueueRequest): Promise<Outcome<Ticket>> {
    const { id, entrant } = application;
    const ids = this.storage.data.ticketIds;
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
    this.storage.write({ ticketIds: [id, ...ids].slice(0, TICKETS_REMEMBERED) });
    const [latest] = this.storage.data.meetings;
    const lastOpponent = latest && Date.now() - latest.at < JUST_MET_MS ? latest.opponent : null;
    return lobbyActor(this.env, id).add({ ...application, entrant: { ...entrant, lastOpponent } });
  }

  private overQuota(role: Role, matchId?: string): Refusal | null {
    const { most, detail } = QUOTAS[role];
    const counted = this.matches().filter((each) => each.role === role);
    const over = isLimited(this.env) && counted.length >= most && !counted.some((each) => each.matchId === matchId);
    return over ? { code: "quota_exceeded", detail, retryAfter: 30 } : null;
  }

  /** An invitation can become a seat, but never the other way round. */
  private matchesWith(place: Seating): ActiveMatch[] {
    const matches = this.matches();
    if (!matches.some(({ matchId }) => matchId === place.matchId)) return [{ ...place, at: Date.now() }, ...matches];
    return matches.map((each) =>
      each.matchId === place.matchId && each.role === "invited" ? { ...each, role: place.role } : each,
    );
  }

  private without(matchIds: string[], change: Partial<PlayerData> | null): void {
    const matches = this.matches().filter(({ matchId }) => !matchIds.includes(matchId));
    if (!this.storage.isBlank && (change || matches.length < this.matches().length))
      this.storage.write({ ...change, matches });
  }
}
