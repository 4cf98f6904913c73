import { LIMITS } from "../../api/limits.ts";
import { type Card, placeholderCard } from "../../api/players.ts";
import { accept, type Outcome, type Refusal, refuse } from "../../api/problems.ts";
import type { Env } from "../../platform/env.ts";
import { randomHex } from "../../platform/secrets.ts";
import { isLimited } from "../../platform/settings.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Habits } from "../../rules/bots/habits.ts";
import { iso } from "../../rules/game/schemas.ts";
import { type Opponent, ratingAt } from "../../rules/ladder/rating.ts";
import { type RatingScope, ratingIn } from "../../rules/ladder/seasons.ts";
import type { Queueing } from "../../rules/ladder/tally.ts";
import type { Origin } from "../../rules/referee/match.ts";
import { DEFAULT_REGION, type Region } from "../../rules/regions.ts";
import { type Account, cardOf } from "../../store/players.ts";
import { type AccountCheck, checkAccount } from "./account.ts";
import { BLOCKED, blockedIds } from "./blocks.ts";
import { ratedMatchesMovedIn } from "./fair-play.ts";
import { withEvents } from "./feed-log.ts";
import { type Invitation, refusalToInvite } from "./invitations.ts";
import type { Matchmaking } from "./matchmaking.ts";
import { refusalOfUnowned } from "./ownership.ts";
import {
  type ActiveMatch,
  type LadderMeeting,
  ORPHAN_MS,
  type PlayerData,
  type PlayerStorage,
  type Role,
} from "./storage.ts";

/** A player's place in a match that is about to be made or joined. */
export interface EntryRequest extends AccountCheck, Invitation {
  origin: Origin;
  role: Role;
  /** The other player, in a match that blocks apply to. */
  opponent?: string;
  /** Where the player's own request came from. */
  region?: Region;
  /** For a custom ruleset: the key whose players may use it. */
  keyId?: string;
  /** Stands for the Idempotency-Key of the player's request. */
  request?: string;
  /** The items of their loadout. Unlike `owns`, these are not checked again in a repeat. */
  requiredItems?: string[];
  /** For a join, where only the match knows which loadout will be played. */
  withInventory?: boolean;
  /** For a bot match: the game whose habits the bot is told. */
  game?: string;
  ladder?: RatingScope & {
    ticketId: string;
    opponent: string;
    minOpponentMatches: number;
    ratedPerDay: number;
    notAfter: number;
  };
}

export interface Entered {
  card: Card;
  region: Region | null;
  keyId: string | null;
  /** Pass this to `undo` if the match is not made or joined after all. */
  attempt?: string;
  /** The match that this Idempotency-Key made before. The player has not been entered in the new one. */
  repeatOf?: string;
  habits?: Habits[];
  inventory?: string[];
  /** For a challenge: whom the player has blocked. */
  blocks?: string[];
  ladder?: { loadout: unknown; rating: Opponent; rated: boolean; queueing: Queueing };
}

export const NOT_YOUR_RULESET: Refusal = {
  code: "forbidden",
  detail: "Only the key that stored that ruleset, or its own players, may make matches with it.",
};
const TICKET_GONE: Refusal = { code: "wrong_status", detail: "The ticket is no longer waiting." };

const TOO_MANY_MATCHES: Refusal = {
  code: "quota_exceeded",
  detail: `You have ${LIMITS.unfinishedMatches} unfinished matches. Finish or resign one; GET /v1/players/me lists them.`,
  retryAfter: 30,
};
const ATTEMPTS_KEPT = 100;
/** A lobby enters a player in a match only once. Undoing that, and nothing else, puts their ticket back in the queue. */
const LADDER_ATTEMPT = "ladder";

/** Keeps a player's list of unfinished matches, and holds them to their quotas. */
export class Entering {
  /** By match, what the latest attempt changed. If this is lost, a recount removes what should have been undone. */
  private readonly attempts = new Map<string, { attempt: string; before?: ActiveMatch; isBotMatch: boolean }>();

  constructor(
    private readonly env: Env,
    private readonly storage: PlayerStorage,
    private readonly matchmaking: Matchmaking,
  ) {}

  /** Called before the match is written, so that no match is ever missing from the list. Idempotent. */
  enter(playerId: string, entry: EntryRequest): Outcome<Entered> {
    const { data } = this.storage;
    const { matchId, origin, role, request, game, ladder } = entry;
    const checked = checkAccount(data, entry);
    // A tournament's match goes ahead without a deleted player, who then forfeits it.
    if (!checked.ok)
      return origin === "tournament" ? accept({ card: placeholderCard(playerId), region: null, keyId: null }) : checked;
    const account = { ...checked.value, region: entry.region ?? checked.value.region };
    if (entry.keyId !== undefined && entry.keyId !== account.keyId) return refuse(NOT_YOUR_RULESET);
    const entered: Entered = { card: cardOf(account), region: account.region, keyId: account.keyId };
    const repeatOf = request && this.storage.matchFor(request);
    if (repeatOf) return accept({ ...entered, repeatOf });
    const blocks = blockedIds(data);
    if (entry.opponent && blocks.includes(entry.opponent)) return refuse(BLOCKED);
    const unowned = refusalOfUnowned(data.items, entry.requiredItems);
    if (unowned) return refuse(unowned);
    if (ladder) return this.enterLadderMatch(account, entered, matchId, ladder);

    const before = data.matches.find((each) => each.matchId === matchId);
    const isBotMatch = origin === "bot" && !before;
    const practice = isBotMatch ? this.countBotMatch() : accept(data.practice);
    if (!practice.ok) return practice;
    const refusal = origin === "tournament" ? null : this.overQuota(role, entry);
    if (refusal) return refuse(refusal);
    const matches = this.matchesWith(account, matchId, role, entry.from);
    if (matches !== data.matches || account.region !== checked.value.region) {
      const remember = request ? () => this.storage.addRequest(request, matchId) : undefined;
      this.storage.write({ account, matches, practice: practice.value }, remember);
    }
    const attempt = randomHex(8);
    if (this.attempts.size >= ATTEMPTS_KEPT) this.attempts.clear();
    this.attempts.set(matchId, { attempt, before, isBotMatch });
    return accept({
      ...entered,
      attempt,
      ...(origin === "challenge" && { blocks }),
      ...(entry.withInventory && { inventory: data.items }),
      ...(origin === "bot" && game && { habits: habitsIn(data, game) }),
    });
  }

  /** Does nothing if the player has been entered in that match again since, as that attempt may have succeeded. */
  undo(matchId: string, attempt: string): void {
    if (attempt === LADDER_ATTEMPT) {
      this.matchmaking.release(matchId);
      return;
    }
    const latest = this.attempts.get(matchId);
    if (latest?.attempt !== attempt) return;
    this.attempts.delete(matchId);
    const { matches, practice } = this.storage.data;
    const current = matches.find((each) => each.matchId === matchId);
    if (!current || current.role === latest.before?.role) return;
    this.storage.write({
      matches: matches.flatMap((each) => (each === current ? (latest.before ?? []) : each)),
      practice: { ...practice, matches: Math.max(0, practice.matches - Number(latest.isBotMatch)) },
    });
  }

  overQuota(role: Role, entry?: Invitation): Refusal | null {
    if (!isLimited(this.env)) return null;
    if (role === "invited" && entry) return refusalToInvite(this.storage, entry);
    const seated = this.storage.data.matches.filter((each) => each.role === "seated");
    const isIn = seated.some(({ matchId }) => matchId === entry?.matchId);
    return !isIn && seated.length >= LIMITS.unfinishedMatches ? TOO_MANY_MATCHES : null;
  }

  /** The quota was checked when the player queued. */
  private enterLadderMatch(
    account: Account,
    entered: Entered,
    matchId: string,
    { ticketId, opponent, minOpponentMatches, ratedPerDay, notAfter, ...scope }: NonNullable<EntryRequest["ladder"]>,
  ): Outcome<Entered> {
    const claim = this.matchmaking.claim(ticketId, matchId, notAfter);
    if (!claim) return refuse(TICKET_GONE);
    const at = Date.now();
    const { meetings, ratings } = this.storage.data;
    const today = meetings.filter((meeting) => meeting.at > at - DAY_MS);
    const rated = today.filter((meeting) => meeting.opponent === opponent && meeting.rated).length < ratedPerDay;
    const meeting: LadderMeeting = { matchId, opponent, rated, at };
    this.storage.write({
      tickets: claim.tickets,
      // The feed holds this back until the match exists. Writing it then would cost a row.
      feed: withEvents(this.storage.data.feed, [{ type: "match.started", at: iso(at), matchId }]),
      matches: this.matchesWith(account, matchId, "seated").map((each) =>
        each.matchId === matchId ? { ...each, unmoved: true } : each,
      ),
      meetings: [meeting, ...today],
    });
    const queueing = { archetype: claim.search.archetype, waitMs: at - (claim.tickets[0]?.createdAt ?? at) };
    const isNewcomer = ratedMatchesMovedIn(this.storage.data) < minOpponentMatches;
    const rating = { ...ratingAt(ratingIn(ratings, scope), at), ...(isNewcomer && { isNewcomer }) };
    return accept({
      ...entered,
      attempt: LADDER_ATTEMPT,
      ladder: { loadout: claim.search.loadout, rating, rated, queueing },
    });
  }

  private countBotMatch(): Outcome<PlayerData["practice"]> {
    const { practice } = this.storage.data;
    const now = Date.now();
    const day = Math.floor(now / DAY_MS);
    const played = practice.day === day ? practice.matches : 0;
    if (!isLimited(this.env) || played < LIMITS.botMatchesPerDay) return accept({ day, matches: played + 1 });
    const detail = `You have had today's ${LIMITS.botMatchesPerDay} bot matches. The count starts again at midnight UTC.`;
    return refuse({ code: "quota_exceeded", detail, retryAfter: Math.ceil(((day + 1) * DAY_MS - now) / 1000) });
  }

  /** The same list if nothing changes. An invitation can become a seat, but never the other way round. */
  private matchesWith({ region }: Account, matchId: string, role: Role, from?: Invitation["from"]): ActiveMatch[] {
    const { matches } = this.storage.data;
    const known = matches.find((each) => each.matchId === matchId);
    if (!known) return [{ matchId, region: region ?? DEFAULT_REGION, role, at: Date.now(), from }, ...matches];
    const entry = { ...known, role: known.role === "seated" ? known.role : role, at: Date.now() };
    // A late retry renews the time, or a recount could drop the entry just before the match is written.
    if (entry.role === known.role && entry.at - known.at < ORPHAN_MS / 2) return matches;
    return matches.map((each) => (each === known ? entry : each));
  }
}

/** Of the latest matches, oldest first. */
export function habitsIn({ habits }: PlayerData, game: string): Habits[] {
  return (habits[game] ?? []).map(([, each]) => each);
}
