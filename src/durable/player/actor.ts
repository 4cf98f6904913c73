import type { Ticket } from "../../api/ladder.ts";
import { LIMITS } from "../../api/limits.ts";
import { accept, KEY_REUSED, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import { isLimited } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import { type Habits, MATCHES_REMEMBERED } from "../../rules/bots/habits.ts";
import type { Origin } from "../../rules/referee/match.ts";
import { Actor } from "../base/actor.ts";
import { lobbyActor } from "../base/stubs.ts";
import { TaskQueue } from "../base/task-queue.ts";
import { TokenBucket } from "../base/token-bucket.ts";
import { isSameRequest, type QueueRequest } from "../lobby/tickets.ts";
import type { LadderMeeting } from "./storage.ts";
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

interface LadderPairing {
  opponent: string;
  ratedPerDay: number;
}

export interface Entrance extends Seating {
  origin: Origin;
  game: string;
  ladder?: LadderPairing;
}

export interface Entered {
  /** Whether a ladder match may be rated, as far as this player goes. */
  rated: boolean;
  /** For a bot match: what the bots remember of this player. */
  habits: Habits[];
}

/** One for each player, off the move path. It knows their unfinished matches, their one ticket and their habits. */
export class PlayerActor extends Actor {
  private readonly storage = new PlayerStorage(this.ctx.storage);
  private readonly recounts = new TokenBucket(RECOUNTS_PER_SECOND);
  private readonly queueing = new TaskQueue();

  /** Called before the match is written, so that no match is ever missing here. Idempotent. */
  enter({ origin, game, ladder, ...seating }: Entrance): Outcome<Entered> {
    const { matchId, role } = seating;
    const isNew = !this.matches().some((each) => each.matchId === matchId);
    const practice = origin === "bot" && isNew ? this.countBotMatch() : accept(this.storage.data.practice);
    if (!practice.ok) return practice;
    // A lobby checked the quota when the player queued, and a tournament's matches must be played.
    const refusal = origin === "ladder" || origin === "tournament" ? null : this.overQuota(role, matchId);
    if (refusal) return refuse(refusal);
    const meetings = ladder ? this.meetingsWith(matchId, ladder) : this.storage.data.meetings;
    this.storage.write({ matches: this.matchesWith(seating), practice: practice.value, meetings });
    const rated = meetings.some((meeting) => meeting.matchId === matchId && meeting.rated);
    return accept({ rated, habits: origin === "bot" ? this.habits(game) : [] });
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
    return this.queueing.run(() => this.takeTicket(application));
  }

  /** The latest, which may have ended. */
  ticketId(): string | null {
    return this.storage.data.ticketIds[0] ?? null;
  }

  forget(): Promise<void> {
    return this.storage.erase();
  }

  protected onAlarm(): void {}

  private countBotMatch(): Outcome<PlayerData["practice"]> {
    const { practice } = this.storage.data;
    const now = Date.now();
    const day = Math.floor(now / DAY_MS);
    const played = practice.day === day ? practice.matches : 0;
    if (!isLimited(this.env) || played < LIMITS.botMatchesPerDay) return accept({ day, matches: played + 1 });
    const detail = `You have had today's ${LIMITS.botMatchesPerDay} bot matches. The count starts again at midnight UTC.`;
    return refuse({ code: "quota_exceeded", detail, retryAfter: Math.ceil(((day + 1) * DAY_MS - now) / 1000) });
  }

  /** The last day's ladder matches, including this one. */
  private meetingsWith(matchId: string, { opponent, ratedPerDay }: LadderPairing): LadderMeeting[] {
    const at = Date.now();
    const meetings = this.storage.data.meetings.filter((meeting) => meeting.at > at - DAY_MS);
    if (meetings.some((meeting) => meeting.matchId === matchId)) return meetings;
    const rated = meetings.filter((meeting) => meeting.opponent === opponent && meeting.rated).length < ratedPerDay;
    return [{ matchId, opponent, rated, at }, ...meetings];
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
